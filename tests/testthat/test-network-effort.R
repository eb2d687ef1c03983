exposure <- function(...) network_exposure(as_network(...))

test_that("effort finds its side by name, else by length", {
  by_row <- matrix(1:3, 3, 4)
  expect_equal(exposure(meadow, effort = 1:3), by_row)
  named <- c(Salix = 3, Viola = 9, Bellis = 1, "Rosa canina" = 2)
  expect_equal(exposure(meadow, effort = named), by_row)
  expect_equal(exposure(meadow, effort = 1:4), matrix(1:4, 3, 4, byrow = TRUE))
  expect_equal(exposure(meadow, effort = list(rows = 1:3, columns = 1:4)), outer(1:3, 1:4))
  expect_equal(exposure(meadow, effort = (meadow + 1)[3:1, ]), unname(meadow + 1))
  expect_equal(exposure(matrix(1, 3, 3), effort = 4), matrix(4, 3, 3))
  expect_error(exposure(meadow[, 1:3], effort = 1:3), class = "exchnet_error_ambiguous")
})

test_that("effort can be a column of the table or of the nodes", {
  pairs <- data.frame(plant = c("a", "a", "b"), insect = c("x", "y", "x"), minutes = c(5, 5, 9))
  expect_equal(as_network(pairs, effort = "minutes")$effort$rows, c(5, 9))
  nodes <- list(columns = data.frame(name = c("y", "x"), traps = 2:3))
  expect_equal(as_network(pairs[1:2], nodes = nodes, effort = "traps")$effort$columns, 2:3)
  pairs$minutes <- 1:3
  expect_error(as_network(pairs, effort = "minutes"), class = "exchnet_error_ambiguous")
  expect_equal(exposure(pairs, effort = "minutes", unlisted = NA), matrix(c(1, 3, 2, 0), 2))
})

test_that("no effort means not observed, and bad effort is refused", {
  y <- rbind(meadow, Viola = 0)
  x <- as_network(y, type = "bipartite", effort = list(rows = c(1, 1, 1, 0)))
  expect_equal(as.matrix(x), rbind(meadow, Viola = NA))
  for (effort in list(c(1, 0, 1), c(1, -1, 1), c(1, NA, 1), 1:5, "hours", c(Salix = 1), TRUE)) {
    expect_error(as_network(meadow, effort = effort), "effort", class = "exchnet_error")
  }
})

test_that("undirected effort multiplies for nodes, equal or not, and one number is the whole", {
  y <- matrix(1, 3, 3)
  expect_equal(exposure(y, effort = rep(10, 3)), matrix(100, 3, 3))
  expect_equal(exposure(y, effort = c(10.001, 10, 10)), matrix(100, 3, 3), tolerance = 1e-3)
  nodes <- data.frame(name = 1:3, hours = 10)
  expect_equal(exposure(y, nodes = nodes, effort = "hours"), matrix(100, 3, 3))
  expect_equal(exposure(y, effort = list(columns = 10)), matrix(10, 3, 3))
  for (effort in list(10, c(10.001, 10, 10))) {
    directed <- as_network(y, type = "directed", effort = effort)
    expect_equal(exposure(directed, type = "undirected"), matrix(10, 3, 3), tolerance = 1e-3)
  }
})
