test_that("a sub-network keeps the values, missing dyads, names and effort of its nodes", {
  set.seed(1)
  for (missing in c(0, 0.1, 0.9)) {
    web <- replace(small_counts(), runif(77) < missing, NA)
    dimnames(web) <- list(letters[1:7], LETTERS[1:11])
    x <- as_network(web, effort = matrix(runif(77), 7))
    part <- as_network(sub_network(x, list(c(2L, 3L, 7L), 4:9), kept = 0.5))
    expect_equal(as.matrix(part), web[c(2, 3, 7), 4:9])
    expect_equal(network_exposure(part), network_exposure(x)[c(2, 3, 7), 4:9] / 2)
  }
})

test_that("thinning keeps its share of the counts, and an undirected network symmetric", {
  set.seed(2)
  web <- small_counts(40, 40)
  x <- as_network(web + t(web), type = "undirected")
  thinned <- as.matrix(sub_network(x, list(1:40, 1:40), thin_links(network_links(x), 0.3, TRUE)))
  expect_true(isSymmetric(thinned))
  expect_equal(sum(thinned, na.rm = TRUE) / 2 / x$facts$total, 0.3, tolerance = 0.05)
})
