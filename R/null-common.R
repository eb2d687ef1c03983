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

#' The `values` and `exposure` of every dyad, as double matrices that are 0 where unobserved
#' @param x (network) The network.
#' @noRd
dense_table <- function(x) {
  exposure <- network_exposure(x)
  values <- unname(as.matrix(x)) + 0
  exposure[is.na(values)] <- 0
  values[is.na(values)] <- 0
  list(values = values, exposure = exposure)
}

#' How far counts vary beyond Poisson: the variance is mean + result x mean^2
#'
#' It maximises the negative binomial likelihood with Cox and Reid's adjustment for the fitted node
#' weights, which otherwise absorb much of the variance of a small web.
#' @param values,means (matrix) The counts and their fitted means.
#' @param rows_fitted (flag) Whether the rows have weights, as the columns do.
#' @noRd
overdispersion <- function(values, means, rows_fitted = TRUE) {
  linked <- which(values > 0)
  counts <- rle(sort(values[linked]))
  likelihood <- function(log_excess) {
    excess <- exp(log_excess)
    inflation <- log1p(excess * means)
    weights <- means / (1 + excess * means)
    information <- c(colSums(weights), if (rows_fitted) rowSums(weights))
    sum(counts$lengths * (counts$values * log_excess - lbeta(counts$values, 1 / excess))) -
      sum(values[linked] * inflation[linked]) - sum(inflation) / excess -
      sum(log(information[information > 0])) / 2
  }
  # Below this, even the largest mean has a Poisson variance to within 1%.
  least <- log(0.01 / max(means, 1))
  best <- stats::optimize(likelihood, c(least, log(100)), maximum = TRUE, tol = 0.01)$maximum
  if (best < least + 0.05) 0 else exp(best)
}
