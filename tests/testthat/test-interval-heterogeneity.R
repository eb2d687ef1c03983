# Quick versions of inst/bench/calibration.R, on settings that the constants were not fitted to.
interval_record <- function(draw, truth, replicates = 400) {
  runs <- replicate(replicates, {
    result <- heterogeneity(draw(), type = "bipartite")
    cbind(coef(result), confint(result))
  })
  spread <- apply(log(pmax(runs[, 1, ], 0.01)), 1, quantile, c(0.025, 0.975))
  list(
    coverage = rowMeans(runs[, 2, ] <= truth & truth <= runs[, 3, ]),
    width = apply(log(runs[, 3, ] / runs[, 2, ]), 1, median) / (spread[2, ] - spread[1, ])
  )
}

test_that("the interval covers overdispersed and heavy-tailed webs, and is not too wide", {
  set.seed(1)
  for (weights in c("power", "gamma", "lognormal")) {
    draw <- calibration_webs(weights, "negative_binomial")
    record <- interval_record(function() draw(18, 35), c(3, 2))
    expect_gte(min(record$coverage), least_rate(400, if (weights == "lognormal") 0.9 else 0.95))
    expect_lte(max(record$width), 1.65)
  }
})

test_that("the interval covers with 30% of dyads missing, and on a resampled real web", {
  set.seed(2)
  draw <- calibration_webs("power")
  record <- interval_record(function() replace(draw(50, 70), runif(3500) < 0.3, NA), c(3, 2), 200)
  expect_gte(min(record$coverage), least_rate(200, 0.95))

  web <- unname(as.matrix(example_network("small1976")))
  truth <- vapply(list(rowSums(web), colSums(web)), function(r) mean(r^2) / mean(r)^2, 0)
  record <- interval_record(function() web[sample(13, 13, TRUE), sample(34, 34, TRUE)], truth)
  expect_gte(min(record$coverage), least_rate(400, 0.95))
  expect_lte(max(record$width), 2)
})

test_that("the limits are those of the documented formula", {
  web <- as.matrix(example_network("memmott1999"))
  f2 <- function(y) coef(heterogeneity(y))[["F2"]]
  jackknife <- function(values) var(log(values)) * (length(values) - 1)^2 / length(values)
  parts <- c(
    jackknife(vapply(1:25, function(i) f2(web[-i, ]), 0)),
    jackknife(vapply(1:79, function(j) f2(web[, -j]), 0))
  )
  reach <- qt(0.975, sum(parts)^2 / sum(parts^2 / c(24, 78))) * sqrt(sum(parts))
  w <- rowSums(web) / mean(rowSums(web))
  moment <- function(w) mean(w^2) / mean(w)^2
  growth <- log(moment(w)) / (-8 * log(mean(sqrt(w)))) + 3 / 5 + 0.8 * (1 - 1 / f2(web)) +
    0.25 * min(max(sqrt(79 * parts[2]), 1), 6) - 1
  change <- moment(c(w, max(w) * exp(growth))) / moment(w)
  power <- exp(0.6 * sqrt(parts[1]) - 3.5 / 25) * (f2(web) / moment(w))^1.4
  expect_equal(
    unname(confint(heterogeneity(web))[1, ]), f2(web) * c((1 + reach)^-power, exp(reach) * change)
  )
})

test_that("the interval covers on very sparse webs, where noise swamps the totals", {
  set.seed(4)
  draw <- calibration_webs("power", lambda = 0.02)
  record <- interval_record(function() draw(150, 200), c(3, 2), 200)
  expect_gte(min(record$coverage), least_rate(200, 0.95))
})

test_that("intervals are nested, start at 1 or more, and ignore units and orientation", {
  set.seed(3)
  web <- calibration_webs("lognormal")(15, 25)
  result <- heterogeneity(web)
  limits <- sapply(c(1e-9, 0.3, 0.8, 0.95, 0.999999), function(level) confint(result, 1, level))
  expect_equal(limits[, 1], rep(coef(result)[[1]], 2), tolerance = 1e-6)
  expect_true(all(diff(limits[1, ]) <= 0, diff(limits[2, ]) > 0, limits >= 1))
  expect_equal(confint(heterogeneity(web * 1e-7)), confint(result))
  expect_equal(confint(heterogeneity(t(web)))[2:1, ], confint(result), ignore_attr = TRUE)
})

test_that("a value that one cell hides is said to be undetermined, and only then", {
  result <- heterogeneity(example_network("Safariland"))
  expect_lt(coef(result, unbiased = TRUE)[["G2"]], 1)
  expect_equal(coef(result)[["G2"]], 1)
  expect_equal(confint(result)[["G2", 1]], 1)
  expect_match(tidy(result)$reason[2], "cannot determine.*Aristotelia chilensis.*Policana")
  expect_output(print(result), "cannot determine")
  expect_true(all(is.na(tidy(heterogeneity(example_network("memmott1999")))$reason)))
})
