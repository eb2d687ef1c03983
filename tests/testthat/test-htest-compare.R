test_that("method = \"bedd\" is the paper's z test", {
  set.seed(1)
  x <- calibration_webs("power")(40, 50)
  y <- draw_network(bedd_model(1, F2 = 2, G2 = 2), c(60, 45))
  parts <- lapply(list(x, y), function(web) tidy(heterogeneity(web, method = "bedd"))[1, ])
  difference <- parts[[1]]$estimate - parts[[2]]$estimate
  error <- sqrt(parts[[1]]$std.error^2 + parts[[2]]$std.error^2)
  result <- compare_networks(x, y, method = "bedd", level = 0.9)
  expect_s3_class(result, "htest")
  expect_equal(result$statistic[["z"]], difference / error)
  expect_equal(result$p.value, 2 * pnorm(-abs(difference / error)))
  expect_equal(c(result$conf.int), difference + qnorm(c(0.05, 0.95)) * error)
})

test_that("the ratio's interval is built from each web's limits, and agrees with the p-value", {
  x <- example_network("memmott1999")
  y <- example_network("small1976")
  result <- compare_networks(x, y, thinnings = 0)
  reaches <- lapply(list(x, y), function(web) {
    own <- heterogeneity(web)
    lapply(c(own = FALSE, matched = TRUE), function(matched) {
      abs(log(vapply(one_sided_limits(own, 0.025, matched), `[`, 1, 1) / coef(own)[[1]]))
    })
  })
  # Only the smaller web gets an allowance, for the 12 of 25 rows that it lacks.
  smaller <- with(reaches[[2]], matched + 12 / 25 * pmax(own - matched, 0))
  reach <- unname(sqrt(reaches[[1]]$matched^2 + rev(smaller)^2))
  expect_equal(log(c(result$conf.int)), log(result$estimate[[1]]) + c(-1, 1) * reach)
  edge <- compare_networks(x, y, thinnings = 0, level = 1 - result$p.value)
  expect_equal(edge$conf.int[[1]], 1, tolerance = 0.01)
  swapped <- compare_networks(y, x, thinnings = 0)
  expect_equal(c(swapped$conf.int), 1 / rev(result$conf.int))
  expect_equal(compare_networks(x, x)$p.value, 1)
})

test_that("a list gives every pair, adjusted, and sets aside a web that is too small", {
  set.seed(2)
  draw <- calibration_webs("power")
  even <- matrix(rpois(3000, 1), 50)
  webs <- list(a = draw(50, 60), `{b}` = draw(60, 40), even = even)
  result <- compare_networks(c(webs, list(tiny = matrix(1:6, 2), none = "")))
  table <- tidy(result)
  expect_equal(paste(table$first, table$second), c("a {b}", "a even", "{b} even"))
  expect_equal(table$p.adjusted < 0.05, c(FALSE, TRUE, TRUE))
  expect_true(all(table$p.value <= table$p.adjusted & table$p.adjusted <= 3 * table$p.value))
  expect_equal(result$p.value, min(table$p.adjusted))
  expect_output(print(result), "tiny: Left out")
  expect_output(print(result), "none: Left out")
  expect_equal(10^ggplot2::layer_data(plot(result), 3)$x, table$estimate)
})

test_that("the adjustment is Tukey's for independent normal values of equal variance", {
  set.seed(3)
  pairs <- combn(5, 2)
  z <- seq(1, 3, length.out = 10)
  adjusted <- adjust_by_maximum(z > 0, pairs[1, ], pairs[2, ], rep(list(diag(1)), 5), 1e5)(z)
  expect_equal(adjusted, ptukey(z * sqrt(2), 5, Inf, lower.tail = FALSE), tolerance = 0.01)
})

test_that("motif profiles and a user's estimates are compared term by term", {
  set.seed(4)
  x <- draw_network(bedd_model(0.5, F2 = 3, G2 = 2), c(60, 70))
  y <- draw_network(bedd_model(0.5), c(50, 80))
  motifs <- compare_networks(x, y, "motifs", thinnings = 2)
  expect_equal(nrow(tidy(motifs)), 44)
  expect_lt(motifs$p.value, 0.01)
  expect_gt(compare_networks(x, x, "motifs")$p.value, 0.99)
  own <- compare_networks(x, y, function(web) ustat(web, "h1"), thinnings = 0)
  expect_equal(unname(own$estimate), unname(coef(ustat(x, "h1")) - coef(ustat(y, "h1"))))
})

test_that("the size holds under heavy tails with unequal sizes, and there is power", {
  set.seed(5)
  draw <- calibration_webs("lognormal")
  unequal <- function() compare_networks(draw(13, 22), draw(90, 100), thinnings = 2)
  expect_lte(rejection_rate(200, unequal), size_bound(200))
  models <- list(bedd_model(1, F2 = 3, G2 = 2), bedd_model(1, F2 = 2, G2 = 2))
  different <- function() compare_networks(lapply(models, draw_network, c(128, 128)))
  expect_gte(rejection_rate(100, different), 0.8)
})

test_that("bad calls are classed errors", {
  x <- small_counts()
  calls <- alist(
    compare_networks(x), compare_networks(list(x)), compare_networks(list(x, x), x),
    compare_networks(x, x, "F3"), compare_networks(x, x, "motifs", method = "bedd"),
    compare_networks(x, 0 * x), compare_networks(x, x, function(web) 1),
    compare_networks(x, x, function(web) stop("{no}")), compare_networks(x, x, strata = 1:2),
    compare_networks(list(x, x, x), groups = 1:2), compare_networks(list(x, x, x), groups = 1:3),
    compare_networks(list(a = x, b = x, c = x), groups = c(a = 1, b = 1, d = 2)),
    compare_networks(list(x, x, x), groups = c(1, 1, 2), strata = c(1, 1, 2)),
    compare_networks(as_network(x, effort = 2), x, "lambda")
  )
  for (call in calls) expect_error(eval(call), class = "exchnet_error")
})

test_that("overdispersed webs of one size with F2 = 1.5 and 8 are told apart", {
  set.seed(6)
  draw <- function(f2) {
    matrix(rnbinom(30 * 70, 1, mu = outer(rgamma(30, 1 / (f2 - 1)) * (f2 - 1), rexp(70))), 30)
  }
  power <- rejection_rate(60, function() compare_networks(draw(1.5), draw(8), thinnings = 0))
  expect_gte(power, least_rate(60, 0.9))
})

test_that("the heading's interval reaches no difference at the level of the adjusted p-value", {
  set.seed(7)
  webs <- lapply(c(2, 2, 2, 3.5), function(f2) draw_network(bedd_model(1, f2, 2), c(40, 50)))
  run <- function(level) withr::with_seed(1, compare_networks(webs, level = level, thinnings = 0))
  edge <- run(1 - run(0.95)$p.value)
  expect_lt(min(abs(log(edge$conf.int))), 0.01)
})
