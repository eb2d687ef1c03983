test_that("moments are right for power, gamma, lognormal and step weights", {
  moments <- function(fun, second = NULL) side_moments(weight_side(fun, second, "f", "F2"), 1:4)
  expect_equal(moments(NULL, 3), power_moment(3, 1:4), tolerance = 1e-10)
  expect_equal(moments(NULL, 1.01), power_moment(1.01, 1:4), tolerance = 1e-10)
  expect_equal(moments(qexp), factorial(1:4), tolerance = 1e-7)
  expect_equal(moments(function(u) qlnorm(u, 0, sqrt(log(2)))), 2^choose(1:4, 2), tolerance = 1e-5)
  step <- (0.3137 + 0.6863 * 5^(1:4)) / (0.3137 + 0.6863 * 5)^(1:4)
  expect_equal(moments(function(u) ifelse(u < 0.3137, 1, 5)), step, tolerance = 1e-9)
  expect_equal(moments(function(u) 1), rep(1, 4))
})

test_that("an infinite moment is NA, and an infinite mean is refused", {
  pareto <- weight_side(function(u) (1 - u)^(-1 / 3), NULL, "f", "F2")
  expect_equal(side_moments(pareto, 2:3), c(4 / 3, NA), tolerance = 1e-4)
  expect_error(bedd_model(f = function(u) 1 / (1 - u)), "finite mean", class = "exchnet_error")
})

test_that("a faulty weight function is refused with what it did", {
  expect_error(bedd_model(f = qnorm), "not negative", class = "exchnet_error")
  expect_error(bedd_model(f = function(u) max(u)), "Vectorize", class = "exchnet_error")
  expect_error(bedd_model(g = function(u) stop("{oops}")), "{oops}", fixed = TRUE)
  expect_error(bedd_model(f = function(u) 0 * u), "everywhere", class = "exchnet_error")
})

test_that("a Gauss rule keeps the moments of its distribution", {
  set.seed(1)
  value <- rexp(200)
  rule <- gauss_rule(value, rep(1 / 200, 200), 5)
  expect_equal(colSums(rule$mass * outer(rule$value, 0:9, `^`)), colMeans(outer(value, 0:9, `^`)))
  expect_equal(gauss_rule(c(2, 2, 3), c(0.25, 0.25, 0.5), 5), list(value = 3:2, mass = c(0.5, 0.5)))
})
