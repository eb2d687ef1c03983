# Any numbers, with one variance.
gaussian_family <- function() {
  new_family("gaussian", "any",
    label = "Gaussian", link = identity_link, dispersion = "variance",
    check = function(x, trials) {
      facts <- x$facts
      if (facts$links == facts$observed && facts$minimum == facts$maximum) {
        abort_input("The gaussian family needs values that vary, and all are {facts$minimum}.")
      }
    },
    variance = function(mean, law) law$dispersion + 0 * mean,
    divergence = function(a, b, law, other) (a - b)^2 / (2 * law$dispersion),
    expectation = function(fun, means, law) {
      grid <- adaptive_grid(function(p) abs(stats::qnorm(p)))
      errors <- stats::qnorm(grid$point, 0, sqrt(law$dispersion))
      vapply(means, function(mean) sum(grid$mass * fun(mean + errors)), numeric(1))
    }
  )
}
