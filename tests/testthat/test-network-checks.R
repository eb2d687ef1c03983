test_that("a network edited by hand is refused, not trusted", {
  set.seed(10)
  x <- as_network(Matrix::Matrix(random_values("undirected"), sparse = TRUE))
  edits <- list(
    list(dim = c(100L, 100L)), list(type = "round"), list(format = 2L), list(nodes = "none"),
    list(values = list(index = x$values$index + 50L)), list(values = list(value = 1)),
    list(values = list(value = seq_along(x$values$value) + 0)), list(mask = list(form = "nodes")),
    list(effort = list(rows = rep(-1, nrow(x))))
  )
  for (edit in edits) {
    expect_error(as_network(utils::modifyList(x, edit)), class = "exchnet_error_input")
  }
})

test_that("values outside a kind are named", {
  x <- as_network(replace(meadow, 5, 2.5))
  expect_error(check_values(x, "counts", "This"), "Rosa canina.*2.5", class = "exchnet_error")
  expect_error(check_values(x, "binary", "This"), "Bellis.*3", class = "exchnet_error")
  expect_identical(check_values(x, "nonnegative", "This"), x)
})
