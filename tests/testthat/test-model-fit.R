test_that("the fit recovers lambda, the weights and the family", {
  set.seed(1)
  for (family in c("poisson", "negative_binomial")) {
    size <- if (family != "poisson") 2
    x <- draw_network(bedd_model(2, 3, 2, family = family, dispersion = size), c(150, 200))
    truth <- lapply(x$origin$weights, function(weight) weight / mean(weight))
    for (seen in list(x, observe_dyads(x, rho = 0.6))) {
      model <- fit_bedd(seen)
      expect_equal(model$family, family)
      expect_equal(model$dispersion, size, tolerance = 0.1)
      expect_equal(model$lambda, mean(as.matrix(seen), na.rm = TRUE))
      expect_equal(lapply(model$weights, unname), truth, tolerance = 0.2)
      expect_equal(c(F2 = model$F2, G2 = model$G2), coef(heterogeneity(seen)), tolerance = 0.01)
    }
  }
  expect_equal(dim(draw_network(model)), c(150, 200))
  expect_equal(coef(ustat_theory(model, "F3")), c(F3 = mean(model$weights$rows^3)))
})

test_that("noise and unequal effort do not pass for uneven nodes", {
  set.seed(2)
  minutes <- rep(c(1, 8), 30)
  y <- matrix(rpois(60 * 80, 0.1 * minutes), 60)
  model <- fit_bedd(as_network(y, effort = minutes))
  expect_equal(model$lambda, 0.1, tolerance = 0.1)
  expect_lt(max(model$F2, model$G2), 1.05)
})

test_that("a 0/1 web with hubs gives a model that can be drawn from, and says that it is capped", {
  web <- as.matrix(example_network("memmott1999")) > 0
  model <- fit_bedd(web)
  expect_output(print(model), "Bernoulli.*capped")
  expect_named(model$weights$rows, rownames(web))
  expect_true(draw_network(model)$facts$binary)
})

test_that("unobserved nodes have no weight, and unsuitable values are refused", {
  y <- matrix(c(1, 2, NA, 3, 1, NA, 0, 5, NA, 2, 2, NA), 3)
  expect_identical(unname(fit_bedd(y)$weights$rows[3]), NA_real_)
  expect_error(fit_bedd(y / 2), "counts", class = "exchnet_error")
  expect_error(fit_bedd(y, "bernoulli"), "0 or 1", class = "exchnet_error")
  expect_error(fit_bedd(y, trials = 4), "largest count is 5", class = "exchnet_error")
})

test_that("webs drawn from a fit are like the web, whatever the unit of effort", {
  set.seed(3)
  y <- as.matrix(example_network("memmott1999"))
  minutes <- stats::runif(nrow(y), 20, 100)
  models <- lapply(c(1, 1 / 60, 60), function(unit) {
    fit_bedd(as_network(y, effort = list(rows = minutes * unit)))
  })
  totals <- lapply(models, function(model) {
    vapply(simulate(model, 300, seed = 1), function(x) sum(as.matrix(x)), numeric(1))
  })
  expect_equal(mean(totals[[1]]) / sum(y), 1, tolerance = 0.1)
  for (k in 2:3) {
    expect_equal(totals[[k]], totals[[1]], tolerance = 0.05)
    expect_equal(vcov(ustat_theory(models[[k]], "F2")), vcov(ustat_theory(models[[1]], "F2")),
      tolerance = 1e-4
    )
  }
  expect_equal(coef(ustat_theory(models[[2]], "lambda")), c(lambda = mean(y)))
})
