test_that("r2dtable webs keep the margins, with the cells' hypergeometric moments", {
  set.seed(1)
  y <- random_counts(3, 4, 8)
  webs <- null_webs(y, "r2dtable", 600)
  margins <- function(web) c(rowSums(web), colSums(web))
  expect_true(all(sapply(webs, margins) == margins(y)))
  cell <- sapply(webs, `[`, 1)
  chances <- stats::dhyper(0:sum(y), sum(y[1, ]), sum(y[-1, ]), sum(y[, 1]))
  expected <- sum(0:sum(y) * chances)
  expect_equal(mean(cell), expected, tolerance = 0.06)
  expect_equal(stats::var(cell), sum((0:sum(y) - expected)^2 * chances), tolerance = 0.2)
})

test_that("vaznull webs keep the total and the links, and every node", {
  set.seed(2)
  for (y in list(random_counts(), as.matrix(example_network("Safariland")), diag(2:6))) {
    kept <- function(web) c(sum(web), sum(web > 0), dim(web))
    expect_true(all(sapply(null_webs(y, "vaznull", 50), kept) == kept(y)))
  }
  y <- as.matrix(example_network("small1976"))
  totals <- rowMeans(sapply(null_webs(y, "vaznull", 50), rowSums))
  expect_gt(stats::cor(totals, rowSums(y)), 0.95)
})

test_that("curveball webs are uniform over those with the same degrees", {
  set.seed(3)
  y <- rbind(c(1, 1, 0, 0), c(1, 0, 1, 0), c(0, 0, 0, 1))
  grids <- as.matrix(expand.grid(rep(list(0:1), 12)))
  alike <- apply(grids, 1, function(cells) {
    web <- matrix(cells, 3)
    all(rowSums(web) == rowSums(y), colSums(web) == colSums(y))
  })
  drawn <- table(sapply(null_webs(y, "curveball", 600), toString))
  expect_setequal(names(drawn), apply(grids[alike, ], 1, toString))
  expect_gt(stats::chisq.test(drawn)$p.value, 0.001)
})

test_that("abundance webs keep the totals on average, and the clumping", {
  set.seed(4)
  y <- as.matrix(example_network("small1976"))
  webs <- null_webs(y, "abundance", 100)
  information <- function(web) shannon(rowSums(web)) + shannon(colSums(web)) - shannon(web)
  expect_equal(mean(sapply(webs, information)), information(y), tolerance = 0.05)
  totals <- sapply(webs, function(web) rowSums(web)[rownames(y)])
  expect_equal(rowSums(totals, na.rm = TRUE) / 100, rowSums(y), tolerance = 0.05)
})

test_that("the columns of a test are those of its null webs", {
  set.seed(5)
  y <- random_counts()
  seen <- numeric()
  corner <- function(web) (seen[[length(seen) + 1]] <<- web[1, 1])
  table <- tidy(network_indices(y, list(corner = corner), null = "r2dtable", replicates = 39))
  drawn <- utils::tail(seen, 39)
  expect_equal(c(table$null.mean, table$null.sd), c(mean(drawn), stats::sd(drawn)))
  expect_equal(table$z, (y[1, 1] - mean(drawn)) / stats::sd(drawn))
  expect_equal(table$p.value, min(1, (1 + min(sum(drawn >= y[1, 1]), sum(drawn <= y[1, 1]))) / 20))
})

test_that("a null that cannot be drawn gives NA, and says why", {
  set.seed(6)
  y <- random_counts()
  tested <- function(x, null) network_indices(x, c("nodf", "generality"), NULL, null, 19)
  expect_equal(is.na(tidy(tested(y, "curveball"))$p.value), c(FALSE, TRUE))
  expect_equal(is.na(tidy(tested(y / 3, TRUE))$p.value), c(FALSE, TRUE))
  expect_output(print(tested(y / 3, TRUE)), "needs counts")
  expect_output(print(tested(as_network(y, effort = 1:6), TRUE)), "unequal\\s+effort")
  expect_error(tested(y, "swap"), "curveball", class = "exchnet_error_input")
})
