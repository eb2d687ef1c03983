test_that("pooling adds counts and effort, and pairs that never meet are NA", {
  hill <- as_network(meadow[1:2, 1:3], effort = c(10, 20))
  shore <- as_network(meadow[2:3, 2:4], effort = 5)
  pooled <- pool_networks(list(hill, shore))
  meetings <- rbind(c(1, 1, 1, NA), c(1, 2, 2, 1), c(NA, 1, 1, 1))
  expect_equal(as.matrix(pooled), meadow * meetings)
  expect_equal(pooled$effort$dyads, rbind(c(10, 10, 10, 0), c(20, 25, 25, 5), c(0, 5, 5, 5)))
})

test_that("networks without effort count as one unit each", {
  expect_null(pool_networks(list(meadow, meadow))$effort)
  expect_equal(pool_networks(list(meadow, meadow[1:2, ]))$effort$rows, c(2, 2, 1))
  set.seed(6)
  y <- random_values("undirected", hidden = 0)
  expect_equal(as.matrix(pool_networks(list(y, y))), 2 * y)
})

test_that("unlike networks are not pooled", {
  for (other in list(as_network(meadow, effort = 2), matrix(1, 3, 3), unname(meadow))) {
    expect_error(pool_networks(list(meadow, other)), "cannot be pooled", class = "exchnet_error")
  }
})

test_that("whole networks of the same nodes pool sparsely, whatever the nodes' order", {
  set.seed(1)
  y <- matrix(rpois(36, 1), 6, dimnames = list(letters[1:6], letters[1:6]))
  y <- (y + t(y)) * (1 - diag(6))
  pooled <- pool_networks(list(y, y[6:1, 6:1]))
  expect_equal(as.matrix(pooled), 2 * y)
  expect_identical(pooled$type, "undirected")
  huge <- draw_network(bedd_model(1e-5), c(5e4, 6e4))
  expect_equal(pool_networks(list(huge, huge))$facts$total, 2 * huge$facts$total)
})
