test_that("fits of every family and design in format 1 give the numbers that they gave", {
  saved <- readRDS(test_path("fixtures", "sbm-format-1.rds"))
  expect_setequal(vapply(saved, function(case) case$fit$sampling, ""), names(designs))
  for (case in saved) {
    fit <- case$fit
    hidden <- is.na(as.matrix(fit$network))
    expect_equal(c(fit$format, check_fit(fit)$format), c(1, 2))
    expect_equal(tidy(fit), case$table, tolerance = 1e-6)
    expect_equal(predict(fit)[hidden], case$hidden, tolerance = 1e-6)
    expect_lt(abs(mean(residuals(fit, "pearson"), na.rm = TRUE)), 0.05)
    expect_equal(select_blocks(fit, 2)$means, fit$means, tolerance = 1e-6)
  }
})
