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
  limits <- confint(delta_method(moments, list(~ 2 * a / b^-2, ~ a - b, ~ log(a * b))))
  expect_equal(sqrt(prod(limits[1, ])), 4)
  expect_equal(unname(rowMeans(limits[2:3, ])), c(1, log(2)))
})

test_that("a monotone function of one term gets that term's limits, at every level", {
  web <- example_network("Safariland")
  moments <- heterogeneity(web)
  formulas <- list(~F2, ~ 1 / F2, ~ sqrt(G2 - 1), ~ log(F2))
  for (level in c(0.6, 0.99)) {
    own <- unname(confint(moments, level = level))
    expect_equal(
      unname(confint(delta_method(moments, formulas), level = level)),
      rbind(own[1, ], 1 / own[1, 2:1], sqrt(own[2, ] - 1), log(own[1, ]))
    )
  }
  back <- delta_method(delta_method(moments, list(even = ~ 1 / F2)), list(F2 = ~ 1 / even))
  expect_equal(confint(back), confint(moments, "F2"))

  motifs <- motif_frequencies(web)
  unseen <- names(which(coef(motifs) == 0))[[1]]
  percent <- delta_method(motifs, reformulate(paste("100 *", unseen)))
  expect_equal(c(confint(percent)), 100 * c(confint(motifs, unseen)))
  expect_gt(confint(percent)[[2]], 0)
})

test_that("any other function of one term gets the image of the term's interval", {
  normal <- new_estimates(c(a = 1), covariance = diag(1))
  high <- 1 + qnorm(0.975)
  limits <- unname(confint(delta_method(normal, list(~ a^2, ~ sqrt(a), ~ 1 / a))))
  expect_equal(limits[1:2, ], rbind(c(0, high^2), c(0, sqrt(high))), tolerance = 1e-6)
  expect_true(limits[3, 1] < -1e9 && limits[3, 2] > 1e9)
  first_order <- confint(delta_method(normal, ~ a^2, scale = "identity"))
  expect_equal(c(first_order), 1 + 2 * qnorm(c(0.025, 0.975)))
})
