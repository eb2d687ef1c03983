test_that("the pairing is the best of all permutations", {
  set.seed(1)
  orders <- as.matrix(expand.grid(rep(list(1:5), 5)))
  orders <- orders[apply(orders, 1, anyDuplicated) == 0, ]
  for (case in 1:60) {
    size <- sample(5, 2, replace = TRUE)
    gain <- matrix(rpois(prod(size), sample(c(1, 20), 1)), size[1])
    padded <- matrix(0, 5, 5)
    padded[seq_len(size[1]), seq_len(size[2])] <- gain
    partner <- best_assignment(gain)
    expect_equal(anyDuplicated(partner[!is.na(partner)]), 0)
    expect_equal(
      sum(gain[cbind(seq_len(size[1]), partner)], na.rm = TRUE),
      max(apply(orders, 1, function(order) sum(padded[cbind(1:5, order)])))
    )
  }
})

test_that("the adjusted Rand index equals its definition over pairs of nodes", {
  set.seed(2)
  a <- sample(3, 40, replace = TRUE)
  b <- ifelse(runif(40) < 0.6, a, sample(4, 40, replace = TRUE))
  same_a <- c(dist(a)) == 0
  same_b <- c(dist(b)) == 0
  chance <- mean(same_a) * mean(same_b) + mean(!same_a) * mean(!same_b)
  expect_equal(compare_labels(a, b)$ari, (mean(same_a == same_b) - chance) / (1 - chance))
  expect_equal(compare_labels(rep(1, 5), rep("x", 5))$ari, 1)
  expect_equal(compare_labels(1:5, 5:1)$ari, 1)
  expect_equal(compare_labels(rep(1, 4), c(1, 1, 2, 2))$ari, 0)
})

test_that("nodes are matched by name, and those left out are counted", {
  a <- c(p = 1, q = 1, r = 2, s = 2, t = NA)
  result <- compare_labels(a, c(s = "x", r = "x", q = "x", p = "y", u = "y"))
  expect_equal(c(result$distance, result$nodes, result$omitted), c(1, 4, 2))
  expect_equal(result$matching, c(`1` = "y", `2` = "x"))
  expect_output(print(result), "1 of 4 nodes differ.*Left out.*2")
})

test_that("a bipartite grouping is compared side by side", {
  result <- compare_labels(list(c(1, 1, 2), 1:2), list(columns = c(1, 1), rows = c(2, 2, 1)))
  expect_equal(result$distance, c(rows = 0, columns = 1))
  expect_output(print(result), "0 of 3 rows.*1 of 2 columns")
})

test_that("groupings that cannot be compared are refused", {
  expect_error(compare_labels(1:3, 1:4), "3 nodes", class = "exchnet_error")
  expect_error(compare_labels(c(a = 1), c(b = 1)), "No node", class = "exchnet_error")
  expect_error(compare_labels(c(a = 1, a = 2), c(a = 1)), "both named", class = "exchnet_error")
  expect_error(compare_labels(list(1, 1), 1), "side", class = "exchnet_error")
  expect_error(compare_labels(diag(2), 1:4), class = "exchnet_error")
  expect_error(compare_labels(1:2000, 1:2000), class = "exchnet_error_limit")
})
