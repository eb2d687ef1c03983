test_that("a U-statistic's upper limit is that of the documented record", {
  y <- as.matrix(example_network("memmott1999"))
  record <- function(means) {
    influence <- (means - mean(means)) / (length(means) - 1)
    above <- sort(influence - min(influence), decreasing = TRUE)
    top <- ceiling(sqrt(length(means)))
    above[[1]] * 20^min(mean(log(above[1:top] / above[[top + 1]])), 3 / 4) + min(influence)
  }
  result <- ustat(y, "h5")
  student <- confint(delta_method(result, ~h5, scale = "log"))
  rise <- (record(rowMeans(y)) + record(colMeans(y))) / mean(y)
  expect_equal(c(confint(result)), c(student) * c(1, 1 + rise))
  expect_equal(c(confint(result)), c(confint(weight_moments(y, 2), "lambda")))
  expect_equal(c(confint(result, level = 1e-9)), rep(mean(y), 2), tolerance = 1e-6)
})

test_that("kernels, and formulas in several terms, cover under lognormal weights", {
  set.seed(1)
  draw <- calibration_webs("lognormal", "negative_binomial", lambda = 2)
  coverage <- coverage_rate(200, c(12, 4, 3, 1.5), function() {
    web <- draw(30, 40)
    own <- ustat(web, c("h1", "h2"))
    ratios <- list(delta_method(own, ~ h1 / h2), delta_method(heterogeneity(web), ~ F2 / G2))
    do.call(rbind, lapply(c(list(own), ratios), confint))
  })
  expect_gte(min(coverage), least_rate(200, 0.9))
})

test_that("a formula in motifs that were never seen has limits of some width", {
  motifs <- motif_frequencies(example_network("Safariland"))
  unseen <- names(which(coef(motifs) == 0))[1:2]
  own <- unname(confint(motifs, unseen)[, 2])
  formulas <- lapply(c("+", "*"), function(sign) reformulate(paste(unseen, collapse = sign)))
  expect_equal(unname(confint(delta_method(motifs, formulas))[, 2]), c(sum(own), prod(own)))
})
