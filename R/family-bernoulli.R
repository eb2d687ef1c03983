# 0 or 1: one trial.
bernoulli_family <- function() {
  shared <- c("link", "largest_mean", "variance", "divergence", "count_limits")
  do.call(new_family, c(binomial_family()[shared], list(
    name = "bernoulli", values = "binary", label = "Bernoulli",
    expectation = function(fun, means, law) {
      values <- fun(c(0, 1))
      structure(values[1] + means * diff(values), degree = 1)
    }
  )))
}

# The law by which dyads are picked, each with a chance of its own.
coin_law <- function() value_law("bernoulli")
