# Values above 0, whose standard deviation is their mean.
exponential_family <- function() {
  new_family("exponential", "positive",
    check = check_no_zeros,
    variance = function(mean, law) mean^2,
    divergence = function(a, b, law, other) scale_divergence(a / b),
    expectation = function(fun, means, law) expected_weight(fun, means, stats::qexp),
    count_limits = function(means, size, quantile, law) cbind(means, means),
    level_variance = function(law) 1
  )
}

#' @param x (network) Must have no observed 0.
#' @param trials (NULL) Not used.
#' @noRd
check_no_zeros <- function(x, trials) {
  zeros <- x$facts$observed - x$facts$links
  if (zeros > 0) {
    # A sample this large holds about 50 zeros, or all dyads.
    dyads <- call_core(core_sbm_sample_dyads(x, NULL, 50 * x$facts$observed / zeros, 0L))
    zero <- lapply(dyads, `[`, match(0, dyads$value))
    abort_input(c(
      "The exponential family needs values above 0, but {describe_cell(x, zero$row, zero$column)}
       holds 0.",
      i = "For zeros among positive weights, use {.code family = \"hurdle\"}."
    ))
  }
}
