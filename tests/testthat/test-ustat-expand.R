expanded <- function(formula, ...) expand_kernel(as_kernel(formula), ...)

test_that("like terms are gathered, and a function of one cell becomes a layer that is 0 at 0", {
  square <- expanded(~ (Y[1, 1] + Y[1, 2]) * (Y[1, 1] - Y[1, 2]))
  expect_identical(square$coefficients, c(1, -1))
  shifted <- expanded(~ exp(Y[1, 1]) * exp(Y[2, 1]))
  expect_length(shifted$coefficients, 4)
  expect_length(shifted$layers, 2)
  expect_equal(shifted$layers[[2]](0:2), exp(0:2) - 1)
  expect_null(expanded(~ pmin(Y[1, 1], Y[1, 2]) + Y[2, 2]))
})

test_that("without zeros in the data, a function need not exist at 0 and loses no digits", {
  y <- matrix(40:51, 3)
  expect_equal(coef(ustat(y, ~ log(Y[1, 1])))[[1]], mean(log(y)))
  expect_each_close(coef(ustat(y, ~ exp(-Y[1, 1]))), mean(exp(-y)))
  expect_equal(coef(ustat(replace(y, 1, NA), ~ 1 / Y[1, 1]))[[1]], mean(1 / y[-1]))
})

test_that("a kernel that cancels to nothing or to a constant has that value", {
  y <- matrix(0:11, 3)
  kernels <- list(none = ~ Y[1, 1] - Y[1, 1], two = ~ 2 * Y[1, 1]^0, odd = ~ Y[1, 1] - Y[2, 2])
  expect_identical(coef(ustat(y, kernels)), c(none = 0, two = 2, odd = 0))
})

test_that("an expansion past the limits is refused", {
  long <- ~ (1 + Y[1, 1] + Y[1, 2] + Y[2, 1] + Y[2, 2] + Y[3, 1] + Y[3, 2] + Y[3, 3])^30
  expect_error(expanded(long), "5,000 terms", class = "exchnet_error_limit")
  expect_error(expanded(~ (Y[1, 1]^60)^60), "degree", class = "exchnet_error_limit")
  star <- paste(sprintf("(Y[1,%d] + (Y[1,%d] > %d))", 1:8, 1:8, 1:8), collapse = " * ")
  expect_error(engine_formula(matrix(1:20, 2), star), "200,000", class = "exchnet_error_limit")
})
