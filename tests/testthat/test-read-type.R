square <- function(values, rows = NULL, columns = rows) {
  matrix(values, 3, 3, dimnames = list(rows, columns))
}
symmetric <- c(0, 1, 2, 1, 0, 3, 2, 3, 0)
asymmetric <- c(0, 1, 2, 0, 0, 3, 2, 3, 0)

test_that("the type follows the documented table", {
  type_of <- function(...) as_network(square(...))$type
  expect_equal(as_network(unname(meadow))$type, "bipartite")
  expect_equal(type_of(symmetric, letters[1:3]), "undirected")
  expect_equal(type_of(asymmetric, letters[1:3]), "directed")
  expect_equal(type_of(symmetric), "undirected")
  expect_equal(type_of(symmetric, 1:3, paste0("V", 1:3)), "undirected")
  expect_equal(type_of(symmetric, letters[1:3], LETTERS[1:3]), "bipartite")
  expect_equal(type_of(symmetric, c("a", "b", "Unknown"), c("A", "B", "Unknown")), "bipartite")
  expect_equal(type_of(replace(symmetric, 2, NA), letters[1:3]), "directed")
})

test_that("columns are matched to rows in any order, and after make.names()", {
  y <- square(asymmetric, c("a b", "2c", "d"))
  shuffled <- y[, c(3, 1, 2)]
  expect_equal(as.matrix(as_network(shuffled)), y)
  expect_equal(as.matrix(as_network(data.frame(shuffled))), y)
})

test_that("an undecided type is asked for", {
  asks <- function(x) expect_error(as_network(x), "type", class = "exchnet_error_ambiguous")
  asks(square(asymmetric))
  asks(square(replace(symmetric, 2, NA)))
  asks(square(symmetric, letters[1:3], letters[2:4]))
  asks(square(symmetric, NULL, letters[1:3]))
  asks(data.frame(a = c("x", "y"), b = c("y", "z")))
})
