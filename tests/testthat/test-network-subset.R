test_that("a network is indexed as its matrix is", {
  y <- replace(meadow, 5, NA)
  x <- as_network(cbind(y, Total = 7:9), effort = list(rows = 1:3, dyads = meadow + 1)) |>
    suppressMessages()
  for (i in list(3:2, -1, rownames(y)[c(3, 1)], c(TRUE, FALSE, TRUE))) {
    part <- validate_network(x[i, 4:2])
    rows <- stats::setNames(1:3, rownames(y))[i]
    expect_equal(as.matrix(part), y[i, 4:2])
    expect_equal(network_exposure(part), network_exposure(x)[rows, 4:2])
    expect_equal(unname(part$margins$rows$Total), (7:9)[rows])
  }
  expect_equal(as.matrix(x[, 2]), y[, 2, drop = FALSE])
  expect_identical(x[], x)
  for (i in list(4, c(-1, 2), NA, "Viola", c(1, 1), FALSE, c(TRUE, FALSE), 1.5, list(1), NULL)) {
    expect_error(x[i, ], class = "exchnet_error_input")
  }
})

test_that("a one-mode network keeps one set of nodes", {
  blogs <- example_network("french_blogs")
  expect_equal(as.matrix(blogs[30:1, ]), as.matrix(blogs)[30:1, 30:1])
  expect_equal(blogs[, 30:1]$nodes$rows$party, blogs$nodes$rows$party[30:1])
  expect_error(blogs[1:3, 2:4], "one set of nodes", class = "exchnet_error")
})
