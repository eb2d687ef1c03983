# Counts whose rates are gamma, with the size as their shape.
negative_binomial_family <- function() {
  new_family("negative_binomial", "counts",
    label = "negative binomial", dispersion = "size",
    variance = function(mean, law) mean + mean^2 / law$dispersion,
    divergence = function(a, b, law, other) {
      log_ratio_term(a, b) - (a + law$dispersion) * log1p((a - b) / (b + law$dispersion))
    },
    expectation = function(fun, means, law) {
      expected_count(fun, means, 1 / law$dispersion, function(count, mean) {
        stats::pnbinom(count, law$dispersion, mu = mean, lower.tail = FALSE)
      })
    },
    level_variance = function(law) 1 / law$dispersion,
    empty_limit = function(upper, law) law$dispersion * expm1(pmin(upper / law$dispersion, 50))
  )
}
