test_that("models print their parameters", {
  expect_output(print(bedd_model(1, 3, 2)), "Poisson values\nlambda: 1\nF2: 3\nG2: 2$")
  expect_output(print(bedd_model(f = function(u) u)), "f was divided by its mean, 0.5")
  expect_output(print(graphon_model(two_modules, function() 1)), "Graphon.*random")
  expect_output(print(two_blocks("hurdle", presence = 0.5)), "0.4, 0.6.*positive value")
})

test_that("plots hold the model's functions and means", {
  curves <- ggplot2::layer_data(plot(bedd_model(1, 4 / 3)))
  expect_equal(curves$y[curves$group == 1], 2 * curves$x[curves$group == 1])
  tiles <- ggplot2::layer_data(plot(two_blocks()))
  expect_equal(tiles$xmax - tiles$xmin, c(0.4, 0.4, 0.6, 0.6))
  expect_equal(range(plot(graphon_model(two_modules, 2))$data$mean), c(1, 3))
})

test_that("simulate() with a seed repeats itself and leaves the random stream alone", {
  set.seed(1)
  before <- .Random.seed
  first <- simulate(two_blocks(), 2, seed = 5, size = 20)
  expect_identical(.Random.seed, before)
  expect_identical(simulate(two_blocks(), 2, seed = 5, size = 20), first)
  expect_false(identical(first[[1]]$values, first[[2]]$values))
  expect_error(simulate(two_blocks(), sizes = 20), "sizes", class = "exchnet_error")
})

test_that("a model survives serialisation, and an edited one is refused", {
  model <- bedd_model(1, 3, g = qexp)
  copy <- unserialize(serialize(model, NULL))
  expect_identical(simulate(copy, seed = 1, size = 9), simulate(model, seed = 1, size = 9))
  for (field in c("f", "family", "lambda", "dispersion")) {
    expect_error(draw_network(replace(model, field, "x"), 5), class = "exchnet_error")
  }
  edited <- replace(two_blocks(), "means", list(matrix(1)))
  expect_error(draw_network(edited, 50), class = "exchnet_error")
})

test_that("weights that are random, or that have changed with a variable, are refused", {
  shape <- 2
  model <- bedd_model(f = function(u) qgamma(u, shape))
  shape <- 3
  expect_error(draw_network(model, 5), "changed since", class = "exchnet_error")
  set.seed(1)
  expect_error(bedd_model(f = function(u) runif(length(u))), "random", class = "exchnet_error")
})
