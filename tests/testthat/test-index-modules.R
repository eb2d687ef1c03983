test_that("the modularity is the greatest of all partitions, and that of the labels", {
  set.seed(1)
  partitions <- as.matrix(expand.grid(1, 1:2, 1:3, 1:4, 1:5))
  for (k in 1:15) {
    y <- random_counts(5, 8)
    excess <- y - outer(rowSums(y), colSums(y)) / sum(y)
    # Given the rows' modules, each column takes its best.
    best <- max(apply(partitions, 1, function(rows) sum(apply(rowsum(excess, rows), 2, max))))
    modules <- find_modules(y, replicates = 0)
    labels <- block_labels(modules)
    expect_equal(modules$modularity, best / sum(y))
    expect_equal(barber(y, labels$rows, labels$columns), modules$modularity)
    expect_equal(sum(tidy(modules)$modularity), modules$modularity)
  }
})

test_that("planted modules are found, stable and significant", {
  set.seed(2)
  inside <- outer(rep(1:3, 5), rep(1:3, 8), "==")
  y <- rbind(array(stats::rnbinom(360, 2, mu = ifelse(inside, 4, 0.1)), dim(inside)), 0)
  modules <- find_modules(y, replicates = 99)
  nodes <- augment(modules)
  expect_equal(nrow(unique(cbind(nodes$module[-16], c(rep(1:3, 5), rep(1:3, 8))))), 3)
  expect_equal(which(is.na(nodes$module)), 16)
  expect_gt(mean(nodes$stability, na.rm = TRUE), 0.85)
  expect_equal(glance(modules)$p.value, 0.01)
  expect_s3_class(ggplot2::ggplot_build(plot(modules)), "ggplot_built")
})

test_that("clumping alone is not taken for modules, as it is against r2dtable", {
  set.seed(3)
  y <- as.matrix(example_network("small1976"))
  results <- replicate(12, {
    shuffled <- array(sample(y), dim(y))
    modules <- find_modules(shuffled, replicates = 39)
    independent <- find_modules(shuffled, "r2dtable", 39)
    c(modules$p.value, independent$p.value, mean(tidy(modules)$stability))
  })
  expect_lte(sum(results[1, ] <= 0.05), 2)
  expect_true(all(results[2, ] <= 0.05))
  expect_lt(mean(results[3, ]), 0.7)
})

test_that("what cannot be tested says so, and what cannot be found is refused", {
  set.seed(4)
  y <- random_counts()
  expect_output(print(find_modules(y / 3, replicates = 19)), "No test.*counts")
  skipped <- find_modules(y, replicates = 0)
  expect_true(is.na(skipped$p.value) && all(is.na(augment(skipped)$stability)))
  expect_error(find_modules(replace(y, which(y == 0)[1], NA)), "not observed")
  expect_equal(find_modules(matrix(1, 2, 3), replicates = 19)[c("modularity", "p.value")],
               list(modularity = 0, p.value = 1))
})
