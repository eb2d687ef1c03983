# Counts of independent events.
poisson_family <- function() {
  new_family("poisson", "counts",
    label = "Poisson", sums_effort = TRUE,
    variance = function(mean, law) mean,
    divergence = function(a, b, law, other) log_ratio_term(a, b) - a + b,
    expectation = function(fun, means, law) {
      expected_count(fun, means, 0, function(count, mean) {
        stats::ppois(count, mean, lower.tail = FALSE)
      })
    }
  )
}
