# What is compared between networks. A statistic is a list of:
# * `name`, and its `kind`: "weights", "motifs", "indices" or "function";
# * `prepare`, which checks a network for it, and `estimator`, from a network to its estimates;
# * the `terms` to take from those (NULL for all), whether each is compared as a `ratio`, and the
#   `floor` of such a term;
# * `values`, from a network to those terms alone, unless the core computes them in subsamples;
# * `method`, the `side` of F2 or G2, the `indices` as read, the user's functions that it `uses`,
#   and the `type` of network that it is for.

plain_numbers <- estimate_method("none", "intervals", zero_variance = FALSE)

weight_statistics <- c("lambda", "F2", "G2")

statistic_names <- function() c(weight_statistics, "motifs", names(web_index_traits))

#' The statistics that a user asks for; the indices are one
#' @inheritParams compare_networks
#' @param networks (named list) From `try_networks()`. The statistics are for their usual type.
#' @param plain (flag) Whether a function may return plain numbers.
#' @noRd
comparison_statistics <- function(statistic, networks, method = "jackknife", plain = TRUE) {
  if (is.function(statistic)) {
    return(list(new_statistic(
      "the given statistic", "function", identity, checked_statistic(statistic, plain),
      method = method, uses = list(statistic)
    )))
  }
  if (!is.character(statistic) || length(statistic) == 0L || anyDuplicated(statistic) > 0L) {
    abort_argument(statistic, "statistic", "a function, or distinct names of statistics")
  }
  for (name in statistic) check_choice(name, statistic_names(), "statistic")
  if (method == "bedd" && !all(statistic %in% weight_statistics)) {
    abort_unsupported("{.code method = \"bedd\"} compares only F2, G2 and lambda.")
  }
  is_index <- statistic %in% names(web_index_traits)
  types <- unlist(lapply(unname(networks), `[[`, "type")) %||% "bipartite"
  type <- types[[which.max(tabulate(match(types, types)))]]
  statistics <- c(
    lapply(statistic[!is_index], species_statistic, method, type),
    if (any(is_index)) list(index_statistic(statistic[is_index]))
  )
  lapply(statistics, c, type = type)
}

#' A network that a statistic can measure beside the others
#' @param x (network) The network.
#' @param statistic (list) One of `comparison_statistics()`.
#' @noRd
prepare_network <- function(x, statistic) {
  if (x$type != statistic$type %||% x$type) {
    abort_input(c(
      "It is {x$type}, and cannot be compared with a network that is {statistic$type}.",
      i = "If they are of one type, give it as {.arg type}."
    ))
  }
  statistic$prepare(x)
}

#' @param name,kind,prepare,estimator,ratio,floor,method,... (any) As at the top of this file.
#' @noRd
new_statistic <- function(name, kind, prepare, estimator, ratio = FALSE, floor = 0,
                          method = "jackknife", ...) {
  list(
    name = name, kind = kind, prepare = prepare, estimator = estimator, ratio = ratio,
    floor = floor, method = method, ...
  )
}

#' @param name (string) One of `weight_statistics`, or `"motifs"`.
#' @inheritParams compare_networks
#' @param type (string) That of the networks.
#' @noRd
species_statistic <- function(name, method, type) {
  force(method)
  if (type != "bipartite") {
    return(one_mode_statistic(name, method, type))
  }
  if (name == "motifs") {
    return(new_statistic(
      "the motif profile", "motifs", function(x) motif_web(x, NULL, "A comparison of motifs"),
      motif_frequencies,
      terms = motif_table()$term,
      values = function(x) pmin(pmax(motif_values(x, nodes = FALSE)$estimate, 0), 1)
    ))
  }
  side <- switch(name, F2 = 1L, G2 = 2L)
  estimator <- if (is.null(side)) {
    function(x) weight_moments(x, order = 2, method = method)
  } else {
    function(x) heterogeneity(x, method = method)
  }
  new_statistic(
    name, "weights", function(x) weighted_web(x, NULL, name), estimator,
    ratio = method != "bedd", floor = if (is.null(side)) 0 else 1, method = method, terms = name,
    side = side
  )
}

#' @param names (character) Indices. Those that cannot be 0 are compared as ratios.
#' @noRd
index_statistic <- function(names) {
  indices <- read_indices(names, web_index_traits)
  prepare <- function(x) {
    x <- site_web(x, NULL, "An index")
    obstacles <- index_obstacles(indices, x)
    if (!anyNA(obstacles)) abort_unsupported("{obstacles[1]}")
    x
  }
  new_statistic(
    toString(names), "indices", prepare, NULL,
    ratio = index_trait(indices, "lower") > 0, terms = names, indices = indices
  )
}

#' A user's statistic, made to return the estimates of one network or stop
#' @param statistic (function) The user's function.
#' @param plain (flag) Whether it may return plain numbers.
#' @noRd
checked_statistic <- function(statistic, plain) {
  force(statistic)
  force(plain)
  function(x) {
    value <- tryCatch(statistic(x), error = function(error) {
      if (inherits(error, "exchnet_error")) rlang::cnd_signal(error)
      abort_input(c(
        "{.arg statistic} failed: {conditionMessage(error)}",
        i = "It is given a network object; {.code as.matrix()} makes a matrix of it."
      ))
    })
    if (inherits(value, "exchnet_estimates") && !inherits(value, "exchnet_estimates_list")) {
      return(check_estimates(value))
    }
    if (!plain || !is.numeric(value) || length(value) == 0L) {
      abort_input(c(
        "{.arg statistic} must return one network's estimates, not {describe_value(value)}.",
        i = "Plain numbers have no variance, so they can be compared only between {.arg groups}."
      ))
    }
    check_cells(length(value)^2, "A statistic with so many terms")
    terms <- rlang::names2(value)
    terms <- make.unique(ifelse(nzchar(terms), terms, "value"))
    new_estimates(stats::setNames(as.double(value), terms), list(), plain_numbers)
  }
}

#' The values of the terms compared, on the scale of the comparison
#' @param values (numeric) On the estimates' own scale, with the terms varying fastest.
#' @param statistic (list) One of `comparison_statistics()`.
#' @noRd
comparison_scale <- function(values, statistic) {
  logged <- rep_len(statistic$ratio, length(values))
  values[logged] <- log(pmax(values[logged], statistic$floor))
  values
}

#' Average a quantity over the thinned copies of one network
#' @param copies (list) Their estimates.
#' @param extract (function) From estimates to an array, always of one shape.
#' @return That array; NA where most copies cannot give it.
#' @noRd
average_copies <- function(copies, extract) {
  values <- lapply(copies, extract)
  average <- values[[1L]]
  stacked <- matrix(unlist(values, use.names = FALSE), length(average))
  average[] <- rowMeans(stacked, na.rm = TRUE)
  average[rowMeans(is.na(stacked)) > 0.5] <- NA_real_
  average
}

#' The value of each term in each network, on the scale of the comparison
#' @param copies (named list) For each network, the estimates of its thinned copies.
#' @param statistic (list) One of `comparison_statistics()`.
#' @noRd
comparison_values <- function(copies, statistic) {
  terms <- statistic$terms %||% names(copies[[1L]][[1L]]$estimate)
  values <- do.call(rbind, lapply(copies, average_copies, function(one) {
    comparison_scale(one$estimate[terms], statistic)
  }))
  values[!is.finite(values)] <- NA_real_
  values
}
