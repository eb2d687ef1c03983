test_that("the covariance is the gradient's quadratic form, symbolic or not", {
  set.seed(1)
  moments <- deleted_moments(small_counts())
  a <- coef(moments)[["a"]]
  b <- coef(moments)[["b"]]
  gradient <- rbind(c(-b / a^2, 1 / a), c(-2 * a, 1))
  divide <- function(top, bottom) top / bottom
  for (ratio in list(~ b / a, ~ divide(b, a))) {
    result <- delta_method(moments, list(ratio = ratio, ~ b - a^2))
    expect_equal(coef(result), c(ratio = b / a, `b - a^2` = b - a^2))
    expect_equal(unname(vcov(result)), gradient %*% vcov(moments) %*% t(gradient))
  }
  expect_equal(confint(delta_method(moments, ~a)), confint(moments, "a"))
})

test_that("an unknown term spoils only the formulas that use it", {
  known <- new_estimates(c(a = 2, b = NA), covariance = diag(2))
  table <- as.data.frame(delta_method(known, list(~ 3 * a, ~ a * b, ~ log(-a), ~ sqrt(a - 2))))
  expect_equal(table$std.error, c(3, NA, NA, NA))
  expect_equal(is.na(table$reason), c(TRUE, FALSE, FALSE, FALSE))
})

test_that("bad formulas are classed errors", {
  moments <- deleted_moments(small_counts())
  for (formula in list("a", a ~ b, ~1, ~ a / absent, ~ c(a, b), list())) {
    expect_error(delta_method(moments, formula), class = "exchnet_error")
  }
  expect_error(delta_method(1, ~a), class = "exchnet_error")
})

test_that("only what cannot be negative gets limits on the log scale", {
  moments <- new_estimates(c(a = 2, b = 1), covariance = diag(2), scale = "log")
  limits <- confint(delta_method(moments, list(~ 2 * a / b^-2, ~ a - b, ~ log(a))))
  expect_equal(sqrt(prod(limits[1, ])), 4)
  expect_equal(unname(rowMeans(limits[2:3, ])), c(1, log(2)))
})
