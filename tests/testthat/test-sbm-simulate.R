test_that("simulated networks keep the mask, and have the fitted means", {
  set.seed(5)
  for (family in model_families) {
    for (degree_corrected in c(FALSE, if (family != "gaussian") TRUE)) {
      fit <- small_fit("directed", family, degree_corrected = degree_corrected)
      drawn <- lapply(simulate(fit, 100), as.matrix)
      expect_equal(is.na(drawn[[1]]), is.na(as.matrix(fit$network)))
      gap <- Reduce(`+`, drawn) / 100 - fitted(fit)
      expect_lt(mean(abs(gap), na.rm = TRUE) / mean(fitted(fit)), 0.15, label = family)
      expect_lt(abs(mean(gap, na.rm = TRUE)) / mean(fitted(fit)), 0.02, label = family)
    }
  }
})

test_that("a seed fixes the draw, and an undirected one is symmetric", {
  set.seed(6)
  fit <- small_fit("undirected", "bernoulli", degree_corrected = TRUE)
  expect_identical(simulate(fit, seed = 1), simulate(fit, seed = 1))
  expect_true(isSymmetric(as.matrix(simulate(fit)[[1]])))
})
