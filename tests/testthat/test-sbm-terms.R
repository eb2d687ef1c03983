test_that("formulas take interactions, transformations and matrices together", {
  tube <- c(2, 9)
  tongue <- c(1, 5, 7)
  distance <- matrix(1:6, 2)
  x <- as_network(matrix(1, 2, 3))
  formula <- ~ tube * tongue + log(distance) + I(tube > tongue) + sqrt(absdiff(tube, tongue)) +
    scale(tube):log(tube)
  terms <- dyad_covariates(formula, x)
  rows <- tube[row(distance)]
  columns <- tongue[col(distance)]
  expect_equal(
    unname(covariate_values(terms, c(row(distance)), c(col(distance)))),
    unname(cbind(
      rows, columns, log(1:6), rows > columns, sqrt(abs(rows - columns)), rows * columns,
      scale(tube)[row(distance)] * log(rows)
    ))
  )
  expect_equal(unname(which(is_trait(terms))), c(1, 2, 7))
})

test_that("a missing trait leaves its node's dyads out", {
  set.seed(1)
  y <- matrix(stats::rpois(300, 1), 15)
  trait <- c(NA, stats::rnorm(14))
  expect_message(fit <- fit_sbm(y, 1, covariates = ~trait), "20 of 300")
  known <- trait[-1]
  expect_equal(unname(confint(fit, "trait")),
               unname(confint(fit_sbm(y[-1, ], 1, covariates = ~known), "known")), tolerance = 1e-2)
  expect_equal(attr(missing_links(fit), "among"), "zeros")
})
