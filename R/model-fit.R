#' Fit an expected-degree model to a web
#'
#' Estimates `lambda` and the weight functions `f` and `g` of a [bedd_model()], to simulate webs
#' like this one or to plan a comparison with [compare_power()].
#'
#' `lambda` is the mean observed value, per unit of effort if the network has effort. `f` is the
#' quantile function of the rows' means, over `lambda`. Sampling noise pulls those means apart, so
#' they are shrunk towards 1 until their second moment is the F2 of [heterogeneity()]; they are
#' never stretched. `g` comes from the columns in the same way. Missing dyads are taken to be
#' missing completely at random.
#'
#' If the network has effort, the model's `effort` is that of its average dyad: the mean observed
#' value over `lambda`. Every dyad of a drawn web has the mean that this much effort gives, and
#' [ustat_theory()] and [compare_power()] describe such webs. So the unit of effort changes
#' `lambda` and nothing else. The drawn webs carry no effort of their own.
#'
#' The negative binomial size is that of [test_product_form()], from at most the 1,000 heaviest rows
#' and columns. In a 0/1 web the product of two large weights often gives a probability above 1. The
#' fitted model caps it, and says how much that takes away.
#'
#' @param x (network) A bipartite network of counts or 0/1 values, or anything that [as_network()]
#'   takes.
#' @param family (string or NULL) As in [bedd_model()]. `NULL` takes binomial if `trials` is given,
#'   Bernoulli for 0/1 values, negative binomial for counts that are clearly overdispersed, and
#'   otherwise Poisson.
#' @param trials (integer) The number of binomial trials.
#' @param type (string or NULL) As in [as_network()].
#' @return An [exchnet_model], which also holds the network's `size` and the `weights` of its `rows`
#'   and `columns`, by name. The weight of a node with no observed dyad is `NA`.
#' @examples
#' model <- fit_bedd(example_network("memmott1999"))
#' model
#' head(sort(model$weights$rows, decreasing = TRUE), 3)
#' draw_network(model)
#' @family models
#' @export
fit_bedd <- function(x, family = NULL, trials = NULL, type = NULL) {
  x <- weighted_web(x, type, "fit_bedd()")
  check_values(x, "counts", "fit_bedd()")
  law <- fit_value_law(x, family, trials)
  values <- weight_values(x, 2L)
  weights <- Map(function(nodes, second, side) {
    stats::setNames(shrink_weights(nodes$mean, second), node_names(x, side))
  }, values$nodes, values$estimate[c("F2", "G2")], names(values$nodes))
  sides <- lapply(weights, function(weight) empirical_side(weight[!is.na(weight)]))
  model <- new_bedd_model(values$estimate[["lambda"]], sides$rows, sides$columns, law, TRUE)
  if (!is.null(x$effort)) {
    model$effort <- sum(network_links(x)$value) / x$facts$observed / model$lambda
  }
  grid <- latent_grid(model, model$lambda)
  lost <- 1 - sum(grid$means * outer(grid$rows, grid$columns)) / dyad_mean(model, model$lambda)
  model$notes <- c(
    sprintf("Fitted to a %s web.", describe_size(x$dim)),
    sprintf("lambda is for one unit of effort. Drawn dyads get %.4g units.", model[["effort"]]),
    if (lost > 1e-6) {
      sprintf("Probabilities are capped at 1, which lowers the mean by %.2g%%.", 100 * lost)
    }
  )
  model$size <- x$dim
  model$weights <- weights
  model
}

#' @param means (numeric) The nodes' means; NaN for a node with no observed dyad.
#' @param second (number) The second moment wanted; NA leaves them as they are.
#' @return Weights of mean 1.
#' @noRd
shrink_weights <- function(means, second) {
  weights <- replace(means / mean(means, na.rm = TRUE), is.na(means), NA)
  kept <- max(second - 1, 0) / mean((weights - 1)^2, na.rm = TRUE)
  1 + (weights - 1) * sqrt(min(kept, 1, na.rm = TRUE))
}

#' @param x (network) A web of counts.
#' @inheritParams fit_bedd
#' @noRd
fit_value_law <- function(x, family, trials) {
  defaults <- default_families(x$facts, trials)
  law <- as_value_law(family %||% defaults[1], NULL, trials, count_families)
  check_values(x, family_of(law)$values, "fit_bedd()")
  if (x$facts$maximum > largest_mean(law)) {
    abort_input("{.arg trials} is {trials}, but the largest count is {x$facts$maximum}.")
  }
  if (is.null(law$dispersion)) {
    return(law)
  }
  heaviest <- sub_network(x, heaviest_nodes(x, 1000))
  fit <- call_core(core_product_fit(heaviest, numeric(), min(heaviest$dim) > 1))
  excess <- fit$overdispersion
  # For Poisson counts the excess has the variance 2 / sum(means^2).
  squares <- sum(product_means(heaviest, fit)^2, na.rm = TRUE)
  if (is.null(family) && excess * sqrt(squares / 2) < 3) {
    return(value_law(defaults[2]))
  }
  value_law(law$family, min(1 / excess, 1e8))
}
