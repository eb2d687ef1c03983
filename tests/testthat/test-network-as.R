test_that("matrices, tables, Matrix objects and data frames give the same network", {
  sparse <- Matrix::Matrix(meadow, sparse = TRUE)
  inputs <- list(
    meadow, as.table(meadow), sparse, Matrix::Matrix(meadow, sparse = FALSE),
    as.data.frame(meadow), data.frame(plant = rownames(meadow), meadow, row.names = NULL),
    as.data.frame(as.table(meadow)), as_network(meadow)
  )
  for (input in inputs) expect_equal(as.matrix(as_network(input)), meadow)
  expect_false(is.matrix(as_network(sparse)$values))
  expect_equal(as.matrix(as_network(meadow > 0)), (meadow > 0) + 0)
  skip_if_not_installed("tibble")
  expect_equal(as.matrix(as_network(tibble::as_tibble(meadow, rownames = "plant"))), meadow)
})

test_that("a 3-d array and a list give named lists of networks", {
  webs <- array(c(meadow, 2 * meadow), c(3, 4, 2), c(dimnames(meadow), list(c("hill", "shore"))))
  expect_equal(lapply(as_network(webs), as.matrix), list(hill = meadow, shore = 2 * meadow))
  expect_named(as_network(list(meadow, b = meadow)), c("1", "b"))
  timed <- as_network(webs, effort = c(hill = 2, shore = 5))
  expect_equal(timed$shore$effort$rows, rep(5, 3))
  expect_error(as_network(list(a = meadow, a = meadow)), "both named", class = "exchnet_error")
})

test_that("bad input is refused with what was received", {
  refused <- function(x, pattern, ...) {
    expect_error(as_network(x, ...), pattern, class = "exchnet_error")
  }
  refused(replace(meadow, 5, "many"), "Rosa canina.*Bombus.*many")
  refused(replace(meadow, 5, Inf), "Rosa canina.*Bombus.*Inf")
  refused(replace(meadow, 5, NaN), "NaN")
  refused(replace(meadow, 5, 1e200), "1e\\+200")
  refused(Matrix::Matrix(replace(meadow, 5, -Inf), sparse = TRUE), "-Inf")
  refused(matrix(0, 0, 3), "0 rows")
  refused(meadow + 1i, "complex")
  refused(`rownames<-`(meadow, c("a", "b", "a")), "used twice")
  refused(`rownames<-`(meadow, c("a", NA, "c")), "no name")
  refused("web.csv", "read_network")
  refused(NULL, "NULL")
  refused(meadow, "type", type = "two-mode")
  refused(meadow, "from", from = "a", to = "b")
  refused(meadow, "unlisted", unlisted = NA)
})

test_that("names in messages stay text", {
  odd <- `rownames<-`(meadow, c("{stop('run')}", "b", "{stop('run')}"))
  expect_error(as_network(odd), "{stop('run')}", fixed = TRUE, class = "exchnet_error")
})

test_that("a network can be given another type, more nodes, or effort", {
  set.seed(1)
  y <- random_values("undirected")
  directed <- as_network(as_network(y), type = "directed")
  expect_equal(directed$type, "directed")
  expect_equal(as.matrix(directed), y)

  timed <- as_network(meadow, effort = 1:3)
  turned <- as_network(timed, nodes = list(rows = rev(rownames(meadow))))
  expect_equal(as.matrix(turned), meadow[3:1, ])
  expect_equal(turned$effort$rows, 3:1)
})
