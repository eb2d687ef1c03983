test_that("the statistics equal their matrix formulas", {
  set.seed(1)
  for (x in drawn_shapes(25)) {
    x <- observe_dyads(x, rho = 0.8)
    y <- replace(as.matrix(x), is.na(as.matrix(x)), 0)
    paths <- if (x$type == "bipartite") {
      y %*% t(y) %*% y - y * (outer(rowSums(y), colSums(y), `+`) - 1)
    } else {
      y %*% y * (1 - diag(25))
    }
    statistics <- network_statistics(x, "bernoulli")
    expect_equal(statistics[["clustering"]], sum(paths * y) / sum(paths))
    expect_equal(statistics[[1]], sd(rowSums(y)))
    if (x$type == "directed") expect_equal(statistics[["reciprocity"]], sum(y * t(y)) / sum(y))
  }
})

test_that("a sample of the paths gives nearly the clustering of all", {
  set.seed(2)
  x <- draw_network(two_blocks(), 300)
  y <- replace(as.matrix(x), is.na(as.matrix(x)), 0)
  paths <- y %*% y * (1 - diag(300))
  clustering <- network_statistics(x, "bernoulli")[["clustering"]]
  expect_equal(clustering, sum(paths * y) / sum(paths), tolerance = 0.04)
})

test_that("a network without links has no reciprocity or clustering", {
  statistics <- network_statistics(as_network(matrix(0, 4, 4), type = "directed"), "bernoulli")
  expect_identical(unname(statistics), c(0, 0, 0, 0, NA, NA))
})
