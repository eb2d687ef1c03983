test_that("ten times the effort is no difference by default, though it is as sampled", {
  set.seed(1)
  poor <- calibration_webs("power", lambda = 0.1)
  rich <- calibration_webs("power", lambda = 1)
  rate <- function(thinnings) {
    rejection_rate(60, function() {
      x <- seen_only(poor(128, 128))
      compare_networks(x, seen_only(rich(128, 128)), thinnings = thinnings, type = "bipartite")
    })
  }
  expect_lte(rate(2), size_bound(60))
  expect_gt(rate(0), size_bound(60))
})

test_that("the share kept undoes a known thinning, on each basis", {
  set.seed(2)
  rich <- seen_only(calibration_webs("gamma", lambda = 2)(150, 200))
  poor <- seen_only(array(rbinom(rich, rich, 0.1), dim(rich)))
  for (statistic in list("F2", "G2", function(x) ustat(x, "h1"))) {
    kept <- compare_networks(poor, rich, statistic, thinnings = 1)$kept
    expect_equal(log(kept), log(c(poor = 1, rich = 0.1)), tolerance = 0.05)
  }
  result <- compare_networks(as_network(poor, effort = 3), as_network(rich, effort = 30), "lambda")
  expect_equal(unname(result$kept), c(1, 0.1))
  expect_equal(unname(result$estimate), 1, tolerance = 0.1)
})

test_that("the result says what was done about effort", {
  set.seed(3)
  x <- cbind(small_counts(), 0)
  y <- rbind(small_counts() * 2, 0)
  listed_rows <- rbind(cbind(small_counts(), diag(7)), 0)
  expect_match(compare_networks(listed_rows, y, "F2")$notes, "No thinning was needed")
  expect_match(compare_networks(listed_rows, y, "G2")$notes[1], "thinned")
  expect_match(compare_networks(x, y)$notes, "No thinning was needed")
  expect_match(compare_networks(x, y, "motifs")$notes, "thinned to the same count per dyad")
  expect_match(compare_networks(x, y, "lambda")$notes, "cannot be told")
  expect_match(compare_networks(x > 2, y > 4)$notes[1], "0/1 data")
  expect_match(compare_networks(x / 3, y)$notes, "Only counts")
})
