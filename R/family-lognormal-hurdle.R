# Zeros, and lognormal weights. A mean weight is exp(the mean of the logs + their variance / 2).
lognormal_hurdle_family <- function() {
  two_part_family("lognormal_hurdle",
    label = "lognormal hurdle", dispersion = "variance of the logs",
    weights = list(
      variance = expm1,
      quantile = function(p, variance) stats::qlnorm(p, -variance / 2, sqrt(variance)),
      information = function(variance) 1 / variance,
      score = function(ratio, variance) log(ratio) / variance + 1 / 2,
      divergence = function(ratio, variance) log(ratio)^2 / (2 * variance)
    ),
    common_variance = function(law, links) law$dispersion^2 / (2 * links)
  )
}
