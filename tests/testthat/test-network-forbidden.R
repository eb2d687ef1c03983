forbidden_matrix <- function(x) {
  x <- validate_network(x)
  y <- as.matrix(x)
  array(is_forbidden(x, row(y), col(y)), dim(y), dimnames(y))
}

test_that("forbidden pairs are NA, and follow the network", {
  marks <- meadow == 0 & row(meadow) != 2
  x <- as_network(meadow, forbidden = marks[3:1, ])
  expect_equal(as.matrix(x), replace(meadow, marks, NA))
  expect_output(print(x), paste("no missing dyads,", sum(marks), "forbidden pairs"))
  table <- data.frame(rownames(meadow)[row(marks)[marks]], colnames(meadow)[col(marks)[marks]])
  expect_equal(as_network(as_network(meadow), forbidden = table), x)
  expect_equal(forbidden_matrix(t(x)), t(marks))
  expect_equal(forbidden_matrix(x[3:1, -1]), marks[3:1, -1])
  reversed <- as_network(x, nodes = list(rows = rownames(x)[3:1]))
  expect_equal(forbidden_matrix(reversed), marks[3:1, ])
  expect_equal(forbidden_matrix(pool_networks(list(x, reversed))), marks)
  expect_null(pool_networks(list(x, meadow))$forbidden)
  for (effort in list(NULL, 1:3)) {
    file <- write_network(as_network(x, effort = effort), withr::local_tempfile())
    expect_equal(forbidden_matrix(suppressMessages(read_network(file))), marks)
  }
})

test_that("an undirected pair is forbidden both ways, at each site that has it", {
  ties <- data.frame(from = c("a", "b", "a"), to = c("b", "c", "b"), site = c(1, 1, 2))
  webs <- as_network(ties, type = "undirected", by = "site", forbidden = data.frame("c", "a"))
  expect_equal(webs[[1]]$forbidden, list(row = c(3L, 1L), column = c(1L, 3L)))
  expect_null(webs[[2]]$forbidden)
})

test_that("a link on a forbidden pair, or pairs that do not fit, are errors", {
  expect_error(as_network(meadow, forbidden = meadow > 0), "has a link", class = "exchnet_error")
  for (bad in list(TRUE, meadow * NA, matrix(FALSE, 2, 2), data.frame("no", "such"))) {
    expect_error(as_network(meadow, forbidden = bad), "forbidden", class = "exchnet_error")
  }
})
