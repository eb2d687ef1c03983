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

test_that("an undirected network is subsampled a link at a time, and stays symmetric", {
  set.seed(2)
  web <- small_counts(12, 12)
  x <- as_network(web + t(web), type = "undirected")
  settings <- copy_settings(x, list(visits = 50), 0.1, list(drop = TRUE, most = c(Inf, Inf)), 5L)
  for (copy in map_subsamples(x, settings, identity)) {
    expect_true(isSymmetric(as.matrix(copy)))
    expect_equal(copy$facts$total, 50)
  }
})

test_that("the core's F2, G2 and lambda of a subsample are those of its network", {
  set.seed(3)
  y <- replace(random_counts(9, 12, 3), c(5, 40, 77), NA)
  x <- as_network(y, effort = 1:9)
  settings <- copy_settings(x, list(visits = 60), 0.3, list(drop = TRUE, most = c(6, Inf)), 4L)
  for (name in c("lambda", "F2", "G2")) {
    set.seed(1)
    fast <- subsample_values(x, comparison_statistics(name, list(x))[[1]], settings)
    set.seed(1)
    slow <- map_subsamples(x, settings, function(web) weight_moments(web, 2)$raw[[name]])
    expect_equal(c(fast), unlist(slow))
  }
})

test_that("very many visits are drawn exactly, and in proportion", {
  set.seed(4)
  y <- matrix(c(6, 3, 1, 0, 2, 8) * 1e8, 2)
  indices <- list(all = sum, first = function(y) y[1])
  found <- network_indices(y, indices, list(visits = 1e8), replicates = 0)
  expect_identical(coef(found)[["all"]], 1e8)
  expect_equal(coef(found)[["first"]], 3e7, tolerance = 1e-4)
})
