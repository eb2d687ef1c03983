test_that("shuffles keep the values, the mask and the returned ties", {
  set.seed(1)
  for (type in network_types) {
    whole <- lapply(9:10, draw_network, model = family_model("poisson", type))
    for (x in c(whole, lapply(whole, observe_dyads, rho = 0.8))) {
      fit <- fit_sbm(x, 1)
      dealt <- (if (is_uniform(fit)) link_dealer else stratum_dealer)(fit)()
      before <- unname(observed_values(x))
      after <- 0 * before
      after[cbind(dealt$row, dealt$column)] <- dealt$value
      if (type == "undirected") after <- after + t(after)
      expect_equal(is.na(after), is.na(before))
      expect_equal(sort(after), sort(before))
      expect_false(identical(after, before))
      if (type == "directed") expect_equal(sort(after * t(after)), sort(before * t(before)))
    }
  }
})

test_that("ties that are merely returned make no blocks", {
  set.seed(2)
  y <- matrix(stats::rbinom(1e4, 1, 0.05), 100) * upper.tri(diag(100))
  x <- as_network(y + t(y), type = "directed")
  expect_gt(fit_sbm(x, criterion = "icl")$blocks[["rows"]], 1)
  fit <- fit_sbm(x)
  expect_equal(fit$blocks[["rows"]], 1)
  expect_output(print(fit), "shuffled values")
  expect_gt(anova(fit, replicates = 19)$p.value, 0.05)
})

test_that("anova() finds planted blocks, and refuses known ones", {
  set.seed(3)
  x <- draw_network(family_model("poisson"), 30)
  expect_equal(anova(fit_sbm(x, 1), replicates = 19)$p.value, 0.05)
  expect_error(anova(fit_sbm(x, labels = rep(1:2, 15))), class = "exchnet_error_unsupported")
})

test_that("the default criterion resolves cliques that the ICL merges", {
  set.seed(4)
  cliques <- rep(1:30, 10)
  y <- outer(cliques, cliques, "==") - diag(300)
  fit <- fit_sbm(y, type = "undirected")
  expect_equal(error_rate(fit, cliques), 0)
  expect_lt(fit_sbm(y, type = "undirected", criterion = "icl")$blocks[["rows"]], 30)
  pairs <- 30 * 31 / 2
  expect_equal(fit$evidence, fit$bound - pairs * (1 + log1p(1350 / pairs) / 2) - 29 * log(300) / 2)
})
