#' How uneven are the nodes?
#'
#' F2 is the mean squared weight of a row, with weights scaled to a mean of 1, and G2 is the same
#' for the columns. Each is 1 when all nodes of that side expect the same total, and is 1 plus the
#' squared coefficient of variation otherwise. The estimates multiply distinct cells only, so the
#' noise of the counts does not inflate them as it does the variance of the row totals.
#'
#' F2 is the ratio of the U-statistics `"h1"` and `"h2"` of [ustat()], and G2 that of `"h3"` and
#' `"h2"`. An estimate below 1 is reported as 1; `coef(x, unbiased = TRUE)` gives it uncut. See
#' [heterogeneity_interval] for how the default interval is set, and [calibration] for its coverage.
#'
#' The interval covers the value among species like those listed. Species that were never seen are
#' mostly rare, and a community that has many of them is more uneven than its listed species, by an
#' amount that no interval here allows for. So keep any rows and columns of zeros.
#'
#' @section One-mode networks:
#' An undirected network has F2 alone: the mean of `Y[1,2] * Y[1,3]` over that of `Y[1,2] * Y[3,4]`.
#' In a directed network F2 is for the out-degrees (the rows) and G2 for the in-degrees. In a food
#' web whose links point from prey to predator, those are vulnerability and generality. The term
#' `correlation` is that of a node's two weights, and is free of the counts' noise too. It is `NA`
#' unless both F2 and G2 are above 1. Its limits are those of [one_mode_intervals].
#'
#' @inheritSection ustat Missing dyads and effort
#' @param x (network) A network, anything that [as_network()] takes, or a list of those.
#' @param method (string) `"jackknife"` assumes only that rows, and columns, are exchangeable.
#'   `"bedd"` gives the plug-in variance and normal interval of Le Minh (2021), which assume Poisson
#'   counts or 0/1 values with a mean of product form, and cover too rarely on overdispersed counts.
#'   It is for bipartite networks only.
#' @param level (number) The confidence level.
#' @param type (string or NULL) As for [as_network()].
#' @param over (string) What the interval allows for: that other `"species"` might have been drawn
#'   from the community, or that other `"samples"` of this site would give other counts. The second
#'   is usually far narrower: see [site_intervals].
#' @return An [exchnet_estimates] object with the terms `F2` and `G2`; for a directed network also
#'   `correlation`, and for an undirected one `F2` alone.
#' @references Le Minh, T. (2021). U-statistics on bipartite exchangeable networks.
#'   \doi{10.48550/arXiv.2103.12597}
#' @examples
#' web <- example_network("memmott1999")
#' heterogeneity(web)
#' heterogeneity(list(meadow = web, forest = example_network("Safariland")))
#' @family estimates
#' @export
heterogeneity <- function(x, method = "jackknife", level = 0.95, type = NULL, over = "species") {
  check_choice(method, estimate_methods)
  check_over(over, method)
  check_level(level)
  if (is_network_list(x)) {
    estimator <- function(web) heterogeneity(web, method, level, over = over)
    return(estimates_by_network(x, estimator, type))
  }
  x <- weighted_web(x, type, "heterogeneity()", one_mode = TRUE)
  check_method_fits(method, x)
  if (x$type != "bipartite") {
    return(degree_heterogeneity(x, level, over))
  }
  title <- "Heterogeneity of rows (F2) and columns (G2)"
  terms <- c("F2", "G2")
  if (over == "samples") {
    return(weights_over_samples(x, 2L, terms, level, title))
  }
  if (method == "jackknife") {
    return(jackknife_weights(x, 2L, terms, level, title))
  }
  moments <- plug_in_moments(x, 4L, "heterogeneity()")
  values <- moments$second %||% weight_values(x, 2L, nodes = FALSE)
  plug_in_weights(x, values, moments, 2L, terms, level, title)
}

#' The mean value, and the moments of the row and column weights
#'
#' In the bipartite expected degree distribution (BEDD) model a cell has the mean
#' `lambda * f * g`, where the weight f of its row and the weight g of its column each have a mean
#' of 1. The moments `F2`, `F3`, ... of f and `G2`, `G3`, ... of g determine the model.
#'
#' By default the k-th moment comes from the stars with k leaves: the mean product of k distinct
#' cells of one row, over `lambda^k`. That holds for any distribution of the values. With
#' `method = "bedd"`, counts give every moment from a single 2 x 2 submatrix, through their falling
#' factorials (Theorem 3.4 of Le Minh, 2021); 0/1 values still need stars. Its variance for the k-th
#' moment needs the moments up to 2k, so on 0/1 values it exists up to k = 4. `F2` and `G2` are
#' always those of [heterogeneity()].
#'
#' High moments rest on the few largest nodes, which a web of ordinary size may well lack. They then
#' get no limits: see [heterogeneity_interval]. The interval of `lambda` is set as in [ustat()].
#'
#' @inheritSection ustat Missing dyads and effort
#' @inheritParams heterogeneity
#' @param x (network) A bipartite network, anything that [as_network()] takes, or a list of those.
#' @param order (integer) The highest moment, from 1 to 8.
#' @param trials (integer or NULL) With `method = "bedd"`, the number of trials if the counts are
#'   binomial. By default they are taken as Poisson.
#' @return An [exchnet_estimates] object with the terms `lambda`, `F2`, ..., `G2`, ...
#' @inherit heterogeneity references
#' @examples
#' weight_moments(example_network("memmott1999"), order = 3)
#' @family estimates
#' @export
weight_moments <- function(x, order = 4, method = "jackknife", level = 0.95, trials = NULL,
                           type = NULL, over = "species") {
  order <- check_count(order, max = most_leaves)
  check_choice(method, estimate_methods)
  check_over(over, method)
  check_level(level)
  if (!is.null(trials)) {
    check_count(trials)
    if (method != "bedd") abort_input("{.arg trials} is only for {.code method = \"bedd\"}.")
  }
  if (is_network_list(x)) {
    estimator <- function(web) weight_moments(web, order, method, level, trials, over = over)
    return(estimates_by_network(x, estimator, type))
  }
  x <- weighted_web(x, type, "weight_moments()")
  terms <- weight_terms(order)
  if (over == "samples") {
    return(weights_over_samples(x, order, terms, level, weight_moments_title))
  }
  if (method == "jackknife") {
    return(jackknife_weights(x, order, terms, level, weight_moments_title))
  }
  values <- bedd_weight_values(x, order, trials)
  moments <- plug_in_moments(x, 2L * order, "weight_moments()", trials)
  plug_in_weights(x, values, moments, order, terms, level, weight_moments_title)
}

samples_hint <- paste(
  "These intervals ask what other species would give. For what this site would give if it were",
  "sampled again, use over = \"samples\"."
)

weight_moments_title <- "Mean value and moments of the row (F) and column (G) weights"

#' Some of the moments, with intervals over the site's samples
#' @inheritParams weight_values
#' @param terms (character) Which.
#' @param level (number) The confidence level.
#' @param title (string) What they are.
#' @noRd
weights_over_samples <- function(x, order, terms, level, title) {
  measure <- function(web, share) weight_values(web, order, nodes = FALSE)$estimate[terms]
  values <- weight_values(x, order, nodes = FALSE)
  over_samples(
    x, measure, values$estimate[terms],
    scale = "log", notes = sampling_notes(x), level = level, title = title, lower = 0,
    reason = values$reason[match(terms, names(values$estimate))]
  )
}

#' Some terms of `weight_moments()`, with the jackknife covariance
#' @inheritParams weight_values
#' @param terms (character) The terms wanted.
#' @param level,title (number, string) As for `new_estimates()`.
#' @noRd
jackknife_weights <- function(x, order, terms, level, title) {
  values <- weight_values(x, order)
  assessed <- assess_heterogeneity(x, values)
  rules <- weight_rules(terms, assessed$data)
  is_mean <- terms == "lambda"
  if (any(is_mean)) {
    rules$rule[is_mean] <- "record"
    rules$rule_data[is_mean] <- record_data(values)[1L]
  }
  second <- sub("\\d", "2", terms)
  suspects <- stats::setNames(!is_mean & (values$estimate[second] < alike_moment) %in% TRUE, terms)
  jackknife <- allow_for_degeneracy(
    node_parts(values, terms), x, suspects, rep(3L, length(terms)),
    function(web) node_parts(weight_values(web, order), terms[suspects])
  )
  reason <- assessed$reason[terms]
  is_undetermined <- !is.na(reason) & is.finite(values$estimate[terms])
  unbounded <- rules$rule == "t" & terms != second
  rules$rule[unbounded] <- "none"
  reason[unbounded & is.na(reason)] <- out_of_reach
  new_estimates(
    values$estimate[terms], jackknife$parts, jackknife_method, level, title,
    scale = "log", lower = as.double(!is_mean), rule = rules$rule, rule_data = rules$rule_data,
    reason = reason,
    notes = c(jackknife$notes, if (any(is_undetermined)) samples_hint, sampling_notes(x))
  )
}

#' The `rule` and `rule_data` of the moments of the weights
#' @param terms (character) Their names.
#' @param data (named list) From `assess_heterogeneity()`.
#' @noRd
weight_rules <- function(terms, data) {
  own <- ifelse(terms %in% c("F2", "G2"), "heterogeneity", "moment")
  list(
    rule = ifelse(terms %in% names(data), own, "t"),
    rule_data = lapply(terms, function(term) data[[term]])
  )
}

#' Some terms of `weight_moments()`, with the plug-in covariance
#' @inheritParams jackknife_weights
#' @param values (list) Each term's `estimate` and `reason`, by name.
#' @param moments (list) From `plug_in_moments()`.
#' @noRd
plug_in_weights <- function(x, values, moments, order, terms, level, title) {
  at <- match(terms, names(values$estimate))
  covariance <- weight_covariance(moments, values$estimate, order, x$dim)[at, at, drop = FALSE]
  new_estimates(
    values$estimate[at],
    covariance = covariance, method = plug_in_method, level = level, title = title,
    reason = plug_in_reason(values$reason[at], covariance), notes = sampling_notes(x)
  )
}

#' A network whose weights can be estimated
#' @inheritParams observed_web
#' @noRd
weighted_web <- function(x, type, needed_by, one_mode = FALSE) {
  x <- observed_web(x, type, needed_by, one_mode)
  check_values(x, "nonnegative", needed_by)
  if (min(x$dim) < 2L) {
    abort_input(c(
      "{needed_by} needs at least 2 rows and 2 columns, not {x$dim[1]} x {x$dim[2]}.",
      i = "Give the whole web, with a row or a column for each species."
    ))
  }
  if (x$facts$links == 0) {
    abort_input(c(
      "{needed_by} needs some links, and every observed value of this network is 0.",
      i = "Check that the weights were read from the right column."
    ))
  }
  x
}

#' The names of the terms of `weight_moments()`
#' @param order (integer) The highest moment.
#' @noRd
weight_terms <- function(order) {
  c("lambda", sprintf("%s%d", rep(c("F", "G"), each = order - 1L), seq_len(order)[-1L]))
}

#' The layer of the rates, divided by a `unit` if they are extreme
#'
#' The moments have no unit, and extreme values would overflow or vanish in their products.
#' @param x (`exchnet_network`) A network with no negative value.
#' @noRd
moderate_layer <- function(x) {
  layer <- rate_layer(x)
  unit <- if (is.null(x$effort)) x$facts$maximum else max(layer$values, 0)
  is_extreme <- unit > 1e15 || (unit > 0 && unit < 1e-15)
  if (is_extreme) c(new_layer(layer$values / unit), unit = unit) else c(layer, unit = 1)
}

#' lambda and the moments of the weights, from stars
#' @param x (`exchnet_network`) A network with no negative value.
#' @param order (integer) The highest moment.
#' @param nodes (flag) Whether the leave-one-out values, and the nodes' own means, are wanted.
#' @param factorials (list or NULL) Without `nodes`, the argument of `factorial_products()`. Those
#'   are found in the same pass.
#' @return For each term, by name, its `estimate` and NA or a `reason`. `stars` has the mean of a
#'   `cell`, and of the stars of 2, 3, ... leaves on the `rows` and on the `columns`; `products` has
#'   those of the `factorials`. With `nodes`, also `rows`, `columns` and `nodes`.
#' @noRd
weight_values <- function(x, order, nodes = TRUE, factorials = NULL) {
  layers <- list(moderate_layer(x))
  unit <- layers[[1L]]$unit
  key <- paste("weights", order)
  if (!is.null(factorials)) {
    scaled <- !is.null(x$effort) || unit != 1
    if (scaled) layers[[2L]] <- new_layer(1 / (unit * call_core(core_stored_exposure(x))))
    key <- paste(key, factorials$key, scaled)
  }
  plan <- remembered(key, list(
    kernels = core_kernels(factorial_products(factorials, scaled), order),
    terms = weight_terms(order)
  ))
  values <- call_core(core_weight_moments(plan$kernels, x, layers, nodes, order, unit))
  names(values$estimate) <- plan$terms
  if (nodes) dimnames(values$rows) <- dimnames(values$columns) <- list(NULL, plan$terms)
  values$reason <- rep.int(NA_character_, 2L * order - 1L)
  lost <- !is.finite(values$estimate)
  if (any(lost)) {
    leaves <- seq_len(order)[-1L]
    ones <- rep_len(1L, order - 1L)
    stars <- c(values$stars$cell, values$stars$rows, values$stars$columns)
    values$reason <- engine_reason(stars, c(1L, ones, leaves), c(1L, leaves, ones), x)
    values$reason[lost & is.na(values$reason)] <-
      "This needs two observed links that share neither their row nor their column."
  }
  names(values$reason) <- plan$terms
  values
}
