test_that("limits are symmetric on the term's scale", {
  result <- new_estimates(
    c(a = 0.2, b = 0.2), covariance = diag(0.01, 2), scale = c("log", "logit")
  )
  limits <- unname(confint(result))
  reach <- qnorm(c(0.025, 0.975)) * 0.1
  expect_equal(log(limits[1, ]), log(0.2) + reach / 0.2)
  expect_equal(qlogis(limits[2, ]), qlogis(0.2) + reach / 0.16)
})

test_that("a share at or past the edge of its range still has an interval inside it", {
  deleted <- cbind(0, 1, c(-0.2, 0.1, -0.1))
  result <- new_estimates(
    c(never = 0, always = 1, below = -0.05),
    list(rows = replicate_part(deleted)), jackknife_method,
    scale = "logit", lower = 0, upper = 1, rule = "motif",
    rule_data = motif_rules(rep(0.01, 3), rep(2, 3))$rule_data
  )
  limits <- unname(confint(result))
  expect_equal(limits[1, ], c(0, poisson.test(0)$conf.int[2] * 0.01))
  expect_equal(limits[2, ], 1 - rev(limits[1, ]))
  expect_equal(coef(result)[["below"]], 0)
  expect_gt(limits[3, 2], 0.1)
  expect_output(print(result), "below: The unbiased estimate was cut")
})
