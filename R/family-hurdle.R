# Zeros, and gamma weights.
hurdle_family <- function() {
  two_part_family("hurdle", dispersion = "gamma shape", weights = list(
    variance = function(shape) 1 / shape,
    quantile = function(p, shape) stats::qgamma(p, shape, shape),
    information = function(shape) shape,
    score = function(ratio, shape) shape * (ratio - 1),
    divergence = function(ratio, shape) shape * scale_divergence(ratio)
  ))
}
