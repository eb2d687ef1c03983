test_that("the power functions have the moments asked for", {
  model <- bedd_model(2, F2 = 3, G2 = 1.5)
  expect_equal(integrate(model$f, 0, 1)$value, 1, tolerance = 1e-6)
  expect_equal(integrate(function(u) model$f(u)^2, 0, 1)$value, 3, tolerance = 1e-6)
  expect_equal(c(model$F2, model$G2), c(3, 1.5))
  expect_error(bedd_model(F2 = 0.5), "at least 1", class = "exchnet_error")
  expect_error(bedd_model(F2 = 2, f = qexp), "not both", class = "exchnet_error")
})

test_that("a probability above 1 is refused with the largest lambda that works", {
  # Both exponents are 1 + sqrt(2), so the largest lambda is (2 + sqrt(2))^-2 = 0.08578644.
  expect_error(bedd_model(0.1, 2, 2, family = "bernoulli"), "0.0857864", class = "exchnet_error")
  expect_s3_class(bedd_model((2 + sqrt(2))^-2, 2, 2, family = "bernoulli"), "exchnet_model")
  expect_error(bedd_model(1, 2, 2, family = "binomial", trials = 10), "0.857864")
  expect_error(bedd_model(1e-9, f = qexp, family = "bernoulli"), "unbounded")
  expect_error(graphon_model(two_modules, 0.7, "bernoulli"), "0.666666", class = "exchnet_error")
  expect_error(draw_network(bedd_model(function() 2, family = "bernoulli"), 5), "largest")
})

test_that("a random lambda is drawn for each network, and recorded", {
  set.seed(1)
  networks <- simulate(bedd_model(function() runif(1, 1, 50)), 5, size = 100)
  lambdas <- vapply(networks, function(x) x$origin$lambda, numeric(1))
  expect_length(unique(lambdas), 5)
  expect_equal(vapply(networks, function(x) mean(as.matrix(x)), 0), lambdas, tolerance = 0.01)
  expect_error(draw_network(bedd_model(rexp), 5), "no arguments", class = "exchnet_error")
})

test_that("a graphon without lambda gives the means themselves", {
  model <- graphon_model(function(u, v) u * v)
  expect_equal(model$lambda, 0.25)
  expect_equal(model$lambda * model$w(0.3, 0.5), 0.15)
})
