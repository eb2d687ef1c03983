test_that("a degenerate kernel gets the standard error that theory gives it", {
  set.seed(1)
  kernels <- list(star = ~ Y[1, 1] * Y[1, 2], cell = ~ Y[1, 1])
  results <- replicate(40, ustat(matrix(rnorm(2400), 40), kernels), simplify = FALSE)
  errors <- sqrt(rowMeans(vapply(results, function(result) diag(vcov(result)), numeric(2))))
  # Uncorrected, the two would be sqrt(3) and sqrt(2) times these.
  ratios <- errors / sqrt(c(2 / (40 * 60 * 59), 1 / 2400))
  expect_true(all(ratios > 0.9 & ratios < 1.25))
  expect_output(print(results[[1]]), "degenerate")
})

test_that("a regular kernel keeps the jackknife's variance", {
  set.seed(2)
  y <- matrix(rnorm(40, sd = 2) + rnorm(2400), 40)
  expect_equal(vcov(ustat(y, "h5"))[[1]], var(rowMeans(y)) / 40 + var(colMeans(y)) / 60)
})
