test_that("the indices of the nodes equal those of bipartite 2.24", {
  published <- utils::read.csv(test_path("fixtures", "bipartite-nodes.csv"), row.names = 1)
  webs <- c(
    example_network("vazquez2003"),
    sapply(c("small1976", "memmott1999", "junker2013"), example_network, simplify = FALSE)
  )
  nodes <- node_indices(webs, c("degree", "strength", "d_prime", "partner_diversity"))
  # The mean of each side's squared values.
  found <- tapply(nodes$estimate^2, list(nodes$network, paste0(nodes$term, "_", nodes$side)), mean)
  expect_equal(found[rownames(published), names(published)], as.matrix(published), tolerance = 1e-9)
})

test_that("c and z follow from the modules", {
  set.seed(1)
  y <- random_counts(8, 14)
  labels <- block_labels(find_modules(y, replicates = 0))
  by_module <- t(rowsum(t(y), labels$columns))
  inside <- by_module[cbind(1:8, labels$rows)]
  z <- stats::ave(inside, labels$rows, FUN = function(own) (own - mean(own)) / stats::sd(own))
  nodes <- subset(node_indices(y, c("c", "z")), side == "rows")
  expect_equal(nodes$estimate, unname(c(1 - rowSums(by_module^2) / rowSums(y)^2, z)))
})

test_that("a node's interval is the jackknife's over the dates, unless it was seen too seldom", {
  set.seed(2)
  counts <- random_dates(6)
  counts[1, , 3:6] <- 0
  counts[1, 1:2, 1:2] <- 5
  counts[2, , ] <- 0
  without <- vapply(1:6, function(date) shannon(over_dates(counts, -date)[3, ]), 1)
  nodes <- node_indices(dated_web(counts), "partner_diversity")
  expect_equal(nodes$std.error[3], jackknife_error(without))
  expect_equal(is.na(nodes$estimate[1:2]), c(FALSE, TRUE))
  expect_true(all(is.na(nodes$conf.low[1:2])))
  expect_match(nodes$reason[1], "fewer than 3 sampling units")
  expect_output(print(nodes), "intervals over sampling units.*has no link")
})

test_that("a node's completeness is its partners over Chao's bound", {
  y <- rbind(a = c(1, 1, 1, 2, 5), b = c(3, 3, 0, 0, 0))
  expect_equal(node_indices(y, "completeness")$estimate[1:2], c(5 / (5 + 0.9 * 9 / 2), 1))
  expect_match(node_indices(y > 0, c("d_prime", "completeness"))$reason, "needs counts")
})
