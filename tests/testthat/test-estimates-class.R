test_that("the jackknife of a mean is the variance of the row means plus that of the columns", {
  set.seed(1)
  y <- small_counts()
  parts <- c(var(rowMeans(y)) / 7, var(colMeans(y)) / 11)
  result <- deleted_moments(y)
  expect_equal(vcov(result)[["a", "a"]], sum(parts))
  df <- sum(parts)^2 / sum(parts^2 / c(6, 10))
  expect_equal(
    unname(confint(result, "a", level = 0.8)[1, ]), mean(y) + qt(c(0.1, 0.9), df) * sqrt(sum(parts))
  )
  added <- deleted_moments(y, covariance = diag(2))
  expect_equal(vcov(added), vcov(result) + diag(2))
})

test_that("a term without a variance is NA with a reason, and leaves the others alone", {
  deleted <- cbind(1:3, c(1, NaN, 2), 1:3)
  result <- new_estimates(c(a = 2, b = 1, c = NaN), deleted, deleted)
  table <- as.data.frame(result)
  expect_equal(is.na(table$conf.low), c(FALSE, TRUE, TRUE))
  expect_equal(is.na(table$reason), c(TRUE, FALSE, FALSE))
  expect_false(any(is.nan(unlist(table[2:5]))))
  expect_output(print(result), "b: No interval")
})

test_that("a plug-in variance gives a normal interval, or none if it is not positive", {
  result <- new_estimates(c(a = 2, b = 1), covariance = diag(c(4, -1)))
  expect_equal(unname(confint(result)[1, ]), 2 + qnorm(c(0.025, 0.975)) * 2)
  expect_match(as.data.frame(result)$reason[2], "not positive")
})
