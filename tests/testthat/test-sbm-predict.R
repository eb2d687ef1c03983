test_that("fitted values average the block means over the memberships", {
  set.seed(1)
  for (type in network_types) {
    fit <- small_fit(type)
    expected <- unname(fit$memberships$rows %*% fit$means %*% t(fit$memberships$columns))
    if (type != "bipartite") diag(expected) <- 0
    expect_equal(fitted(fit), expected)
    expect_equal(predict(fit), expected)
    expect_equal(residuals(fit), as.matrix(fit$network) - expected)
    expect_equal(predict(fit, data.frame(to = 2:3, from = 1)), expected[1, 2:3])
    dyads <- augment(fit, "dyads")
    expect_equal(nrow(dyads), fit$network$facts$observed + fit$network$facts$missing)
    expect_equal(dyads$.fitted, expected[cbind(as.integer(dyads$from), as.integer(dyads$to))])
    expect_equal(augment(fit)$.block, unname(unlist(block_labels(fit))))
  }
})

test_that("Pearson residuals have variance 1 in every family", {
  set.seed(2)
  for (family in model_families) {
    residuals <- residuals(small_fit("bipartite", family), "pearson")
    expect_equal(mean(residuals^2, na.rm = TRUE), 1, tolerance = 0.25, info = family)
  }
})

test_that("a dyad without effort is predicted at the median effort", {
  effort <- replace(matrix(2, 3, 4), 2, 0)
  fit <- fit_sbm(as_network(meadow, effort = effort), blocks = 1, family = "poisson")
  expect_equal(predict(fit)[2, 1], sum(meadow) / 11)
  expect_error(predict(fit, data.frame("Viola", "Apis")), "Viola", class = "exchnet_error")
})
