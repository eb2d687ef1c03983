test_that("counts follow their law, in every range of means that has its own sampler", {
  set.seed(1)
  draws <- 40000
  for (mean in c(0.03, 0.7, 3.99, 7.9, 31.97, 45.3, 511, 550, 2047, 3000)) {
    fit <- function(law, quantile, distribution, ...) {
      values <- draw_values(rep(mean, draws), law)
      count_fit(values, function(p) quantile(p, ...), function(q) distribution(q, ...))
    }
    expect_gt(fit(value_law("poisson"), qpois, ppois, mean), 1e-4)
    for (size in c(0.3, 1, 6)) {
      expect_gt(fit(value_law("negative_binomial", size), qnbinom, pnbinom, size, mu = mean), 1e-4)
    }
    for (trials in ceiling(mean * c(1.2, 5))) {
      law <- value_law("binomial", trials = trials)
      expect_gt(fit(law, qbinom, pbinom, trials, mean / trials), 1e-4)
    }
  }
})

test_that("successive Poisson values are independent, though they share a clock", {
  set.seed(2)
  values <- draw_values(rep(0.06, 4e5), value_law("poisson"))
  expect_lt(abs(cor(values[-1], values[-4e5])), 4 / sqrt(4e5))
})

test_that("continuous values follow their law", {
  set.seed(3)
  fit <- function(law, ...) ks.test(draw_values(rep(2, 20000), law), ...)$p.value
  expect_gt(fit(value_law("gaussian", 9), "pnorm", 2, 3), 1e-3)
  expect_gt(fit(value_law("exponential"), "pexp", 1 / 2), 1e-3)
  expect_gt(fit(value_law("hurdle", 0.5), "pgamma", 0.5, 0.25), 1e-3)
})

test_that("screened values make up for the screen", {
  set.seed(4)
  for (mean in c(0.2, 20)) {
    law <- value_law("negative_binomial", 0.1)
    values <- c(draw_values(rep(mean, 30000), law, 0.5), numeric(30000))
    fit <- count_fit(
      values, function(p) qnbinom(p, 0.1, mu = mean), function(q) pnbinom(q, 0.1, mu = mean)
    )
    expect_gt(fit, 1e-3)
  }
})

test_that("a parameter that the family does not have is refused", {
  expect_error(bedd_model(dispersion = 2), "no `dispersion`", class = "exchnet_error")
  expect_error(bedd_model(trials = 2), "binomial", class = "exchnet_error")
  expect_error(bedd_model(family = "binomial"), "trials", class = "exchnet_error")
  expect_error(bedd_model(family = "gaussian"), "family", class = "exchnet_error")
  expect_error(draw_values(c(1, NaN), value_law("poisson")), "mean", class = "exchnet_error")
})
