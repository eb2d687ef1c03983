survivors <- function(y, order) {
  vapply(0:nrow(y), function(gone) {
    mean(colSums(y[setdiff(order, order[seq_len(gone)]), , drop = FALSE]) > 0)
  }, 1)
}

test_that("the curve is the mean over all orders that are allowed", {
  set.seed(1)
  orders <- as.matrix(expand.grid(rep(list(1:5), 5)))
  orders <- orders[apply(orders, 1, anyDuplicated) == 0, ]
  for (k in 1:3) {
    y <- random_counts(5, 8, 0.8)
    curves <- apply(orders, 1, survivors, y = y)
    by <- function(turn) {
      rowMeans(curves[, !apply(orders, 1, function(order) is.unsorted(turn[order])), drop = FALSE])
    }
    found <- function(order) extinction_curve(y, order = order)$surviving
    expect_equal(found("random"), rowMeans(curves))
    expect_equal(found("most_linked"), by(-rowSums(y > 0)))
    expect_equal(found("least_linked"), by(rowSums(y > 0)))
    expect_equal(found("rarest"), by(rowSums(y)))
    expect_equal(found(c("r4", "r2")), by(c(3, 2, 3, 1, 3)))
    expect_equal(extinction_curve(t(y), "columns")$surviving, rowMeans(curves))
    area <- mean(rowMeans(curves)[-1] + rowMeans(curves)[-6]) / 2
    expect_equal(coef(network_indices(y, "robustness_columns"))[[1]], area)
  }
})

test_that("the band is the jackknife's over the dates", {
  set.seed(2)
  counts <- random_dates(6, 4, 12) * stats::rbinom(288, 1, 0.5)
  counts[, 1, ] <- 1
  without <- vapply(1:6, function(date) {
    survivors(without_empty(over_dates(counts, -date)), 1:4)[3]
  }, 1)
  curve <- extinction_curve(dated_web(counts), order = sprintf("r%02d", 1:4))
  expect_equal(curve$std.error[3], jackknife_error(without))
  expect_equal(ggplot2::layer_data(plot(curve))$ymax, curve$conf.high)
})

test_that("bad orders, missing dyads and unequal effort are refused", {
  set.seed(3)
  y <- random_counts()
  expect_error(extinction_curve(y, order = "degree"), "most_linked", class = "exchnet_error")
  expect_error(extinction_curve(replace(y, which(y == 0)[1], NA)), "not observed")
  expect_error(extinction_curve(as_network(y, effort = 1:6)), "effort differs")
})
