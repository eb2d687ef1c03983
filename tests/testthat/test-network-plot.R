test_that("the plot holds every cell, with the unobserved ones as NA", {
  y <- replace(meadow, 2, NA)
  cells <- plot(as_network(y))$data
  expect_equal(matrix(cells$value, 3), unname(y[c(3, 1, 2), c(3, 2, 4, 1)]))
})

test_that("a large network is binned without losing its mean", {
  set.seed(11)
  y <- random_values("bipartite", hidden = 0, size = c(1000, 20))
  cells <- plot(as_network(y))$data
  expect_equal(nrow(cells), 500 * 20)
  expect_equal(mean(cells$value), mean(y))
})

test_that("observed dyads are counted by bin for every form of mask", {
  set.seed(12)
  ties <- data.frame(from = 1:2, to = 3:4)
  networks <- c(
    lapply(c(0.1, 0.9), function(hidden) as_network(random_values("directed", hidden, c(9, 9)))),
    list(as_network(ties, type = "undirected", nodes = 1:9, respondents = 1:3))
  )
  bin <- rep(1:3, 3)
  for (x in networks) {
    observed <- `diag<-`(!is.na(as.matrix(x)), FALSE) + 0
    expect_equal(observed_by_bin(x, bin, bin), unname(t(rowsum(t(rowsum(observed, bin)), bin))))
  }
})
