test_that("forbidden pairs are never missing links, and say nothing of the design", {
  set.seed(1)
  y <- as.matrix(draw_network(family_model("bernoulli", "bipartite"), c(40, 50)))
  closed <- y == 0 & stats::runif(2000) < 0.4
  x <- as_network(y, forbidden = closed)
  expect_equal(attr(missing_links(fit_sbm(x)), "among"), "zeros")
  part <- observe_dyads(x, rho = 0.7)
  seen <- sum(!is.na(as.matrix(part)))
  fit <- fit_sbm(part)
  expect_equal(nrow(missing_links(fit, n = Inf)), sum(!closed) - seen)
  limits <- stats::prop.test(seen, sum(!closed), correct = FALSE)$conf.int
  expect_equal(unlist(tidy(fit, component = "sampling")[c(2, 4, 5)], use.names = FALSE),
               c(seen / sum(!closed), limits))
  by_blocks <- fit_sbm(part, 1, sampling = "block-dyad")
  expect_equal(c(by_blocks$design$parameters$rho), seen / sum(!closed))
  expect_equal(by_blocks$path$joint_icl, fit_sbm(part, 1)$path$joint_icl)
  by_nodes <- fit_sbm(observe_dyads(x, "node", rho = 0.5), 1)
  expect_equal(by_nodes$sampling, "node")
  expect_equal(c(by_nodes$means), mean(as.matrix(by_nodes$network), na.rm = TRUE))
})
