switched <- function(y, count, type = "directed") {
  x <- as_network(y, type = type)
  lapply(core_switch(x, count), function(values) {
    unname(as.matrix(new_network(values, type, x$dim, x$mask)))
  })
}

kept_counts <- function(y) {
  y[is.na(y)] <- 0
  c(rowSums(y), colSums(y), rowSums(y * t(y)))
}

test_that("switching keeps degrees, mutual ties and unobserved dyads, dense or sparse", {
  withr::local_seed(1)
  for (nodes in c(12, 40, 600)) {
    y <- matrix(rbinom(nodes^2, 1, min(0.3, 1.5 / sqrt(nodes), 1000 / nodes^2)), nodes)
    y[cbind(1:5, 6:10)] <- y[cbind(6:10, 1:5)] <- 1
    y[sample(nodes^2, nodes)] <- NA
    diag(y) <- NA
    for (drawn in switched(y, 3)) {
      expect_equal(kept_counts(drawn), kept_counts(y))
      expect_equal(sum(drawn, na.rm = TRUE), sum(drawn[!is.na(y)]))
      expect_lt(sum(drawn * y, na.rm = TRUE), 0.8 * sum(y, na.rm = TRUE))
    }
    y <- pmax(y, t(y))
    drawn <- switched(y, 1, "undirected")[[1]]
    expect_equal(drawn, t(drawn))
    expect_equal(kept_counts(drawn), kept_counts(y))
  }
})

test_that("switching is uniform over all the networks that brute force lists", {
  withr::local_seed(2)
  expect_uniform <- function(y, type) {
    cells <- which(if (type == "directed") row(y) != col(y) else upper.tri(y))
    alike <- utils::combn(cells, sum(y[cells]), function(chosen) {
      other <- replace(0 * y, chosen, 1)
      if (type == "undirected") other <- other + t(other)
      if (all(kept_counts(other) == kept_counts(y))) toString(other[cells]) else NA_character_
    })
    drawn <- vapply(switched(y, 600, type), function(other) toString(other[cells]), "")
    expect_setequal(drawn, alike[!is.na(alike)])
    expect_gt(stats::chisq.test(table(drawn))$p.value, 0.001)
  }
  with_links <- function(nodes, from, to) replace(matrix(0, nodes, nodes), cbind(from, to), 1)
  expect_uniform(with_links(3, 1:3, c(2, 3, 1)), "directed")
  expect_uniform(with_links(5, c(1, 2, 3, 4, 1), c(2, 3, 4, 5, 5)), "directed")
  expect_uniform(with_links(4, 1:2, 3:4), "directed")
  path <- with_links(6, 1:5, 2:6)
  expect_uniform(path + t(path), "undirected")
})
