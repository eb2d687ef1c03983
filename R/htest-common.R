#' The network of a resampling test, which needs something to resample
#' @param x (any) What the user gave.
#' @param type (string or NULL) The user's `type`.
#' @param needed_by (string) The test's name.
#' @noRd
testable_network <- function(x, type, needed_by) {
  x <- one_network(x, type)
  check_bipartite(x, needed_by)
  if (min(x$dim) < 2L || x$facts$links == 0) {
    abort_input(c(
      "{needed_by} needs two rows, two columns and a link.",
      i = "This web is {x$dim[1]} x {x$dim[2]}, with {x$facts$links} link{?s}."
    ))
  }
  x
}

#' The p-value of a statistic among its replicates
#' @param statistics (numeric) The observed value, then the replicates.
#' @noRd
resampled_p_value <- function(statistics) {
  mean(statistics >= statistics[[1L]] - 1e-10 * max(abs(statistics)))
}

#' The mean of each dyad under product form; NA where it was not observed
#' @param x (network) The network.
#' @param fit (list) The weights of its `rows` and `columns`, which hold the nodes' effort.
#' @noRd
product_means <- function(x, fit) {
  means <- 0 * unname(as.matrix(x)) + outer(fit$rows, fit$columns)
  means * (x$effort$dyads %||% 1)
}

#' Pearson's residuals from product form
#' @param x (network) The network.
#' @param means (matrix) From `product_means()`: for a 0/1 web, those of the events.
#' @param overdispersion (number) The variance of a count is its mean plus this times its square.
#' @noRd
product_residuals <- function(x, means, overdispersion) {
  if (!x$facts$binary) {
    return((as.matrix(x) - means) / sqrt(means * (1 + overdispersion * means)))
  }
  chance <- -expm1(-means)
  (as.matrix(x) - chance) / sqrt(pmax(chance * exp(-means), .Machine$double.xmin))
}
