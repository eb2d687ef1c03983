test_that("a high moment that the web cannot bound has no limits, by any route", {
  web <- example_network("memmott1999")
  moments <- weight_moments(web, 3)
  star <- ustat(web, list(star = ~ Y[1, 1] * Y[1, 2] * Y[1, 3], "h5"))
  tables <- list(
    tidy(moments)[c(3, 5), ], tidy(star)[1, ], tidy(delta_method(star, ~ star / h5^3)),
    tidy(delta_method(moments, ~ log(F3)))
  )
  for (table in tables) {
    expect_true(all(is.na(table[c("conf.low", "conf.high")]), is.finite(table$estimate)))
    expect_match(table$reason, "high moment")
  }
})

test_that("the third moments of a large, nearly even web have limits, and they cover", {
  set.seed(1)
  limits <- function() {
    means <- 2 * outer(rlnorm(150, -log(1.08) / 2, sqrt(log(1.08))), runif(60, 0.5, 1.5))
    confint(weight_moments(matrix(rpois(9000, means), 150), 3), c("F3", "G3"))
  }
  expect_gte(min(coverage_rate(100, c(1.08^3, 1.25), limits)), least_rate(100, 0.95))
})
