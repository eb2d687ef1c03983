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
  expect_match(compare_networks(x, y, "motifs")$notes, "visits.*does not make effort equal")
  expect_match(compare_networks(x, y, "lambda")$notes, "cannot be told")
  expect_match(compare_networks(x > 2, y > 4)$notes[1], "0/1 data")
  expect_match(compare_networks(x / 3, y)$notes, "Only counts")
})

test_that("webs with units are brought to the same number, and poor ones are left out by name", {
  set.seed(4)
  counts <- lapply(c(a = 6, b = 7, c = 2, d = 4, e = 6, f = 8, g = 6, h = 9), random_dates)
  result <- compare_networks(
    lapply(counts, dated_web),
    statistic = "interaction_diversity", groups = rep(1:2, each = 4)
  )
  at <- function(size) {
    vapply(counts, function(own) {
      diversity <- function(dates) shannon(over_dates(own, dates))
      if (dim(own)[3] < size) NA else mean(combn(dim(own)[3], size, diversity))
    }, 1)
  }
  expect_equal(result$values[, 1], at(2))
  # Without the poorer group, the usual number is 6, and a web of 2 falls under half of it.
  mixed <- compare_networks(
    lapply(counts, dated_web),
    statistic = "interaction_diversity", groups = c(1, 1, 1, 2, 2, 2, 1, 2)
  )
  expect_equal(mixed$values[, 1], at(4))
  expect_match(mixed$notes, "under half the usual number of sampling units: c[.]", all = FALSE)
})

test_that("effort that is known to differ is refused, and the advice works", {
  set.seed(5)
  webs <- Map(as_network, replicate(8, random_counts(), FALSE), effort = rep(c(10, 30), each = 4))
  compare <- function(...) compare_networks(webs, groups = rep(1:2, each = 4), ...)
  expect_error(compare(statistic = "nodf"), "3-fold", class = "exchnet_error_ambiguous")
  expect_error(regress_networks(webs, nodf ~ x, data.frame(x = 1:8)), "fold")
  expect_match(compare(statistic = "nodf", standardise = list(visits = 30))$method, "at 30 visits")
  expect_equal(
    unname(compare(statistic = "nodf", standardise = FALSE)$values[, 1]),
    unname(coef(network_indices(webs, "nodf")))
  )
  expect_s3_class(compare(statistic = "F2"), "htest")
  expect_s3_class(compare_networks(webs, statistic = "nodf", groups = rep(1:2, 4)), "htest")
})

test_that("two sites are compared over their samples, at the same number", {
  set.seed(6)
  webs <- lapply(c(5, 8), function(dates) dated_web(random_dates(dates)))
  own <- tidy(network_indices(webs, "h2", list(samples = 5)))
  result <- compare_networks(webs[[1]], webs[[2]], "h2")
  difference <- own$estimate[1] - own$estimate[2]
  below <- c(own$estimate[1] - own$conf.low[1], own$conf.high[2] - own$estimate[2])
  expect_equal(c(result$estimate[[1]], result$conf.int[1]), difference - c(0, sqrt(sum(below^2))))

  both <- compare_networks(webs[[1]], webs[[1]], c("F2", "motifs", "nodf"), over = "samples")
  expect_equal(both$values[1, "F2"], max(coef(heterogeneity(webs[[1]]))[["F2"]], 1))
  expect_equal(c(nrow(tidy(both)), both$p.value), c(46, 1))
  expect_error(compare_networks(webs, statistic = "h2", over = "species"), class = "exchnet_error")
})
