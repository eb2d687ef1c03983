test_that("F2 and G2 equal enumeration, and their variance that of deleting each node", {
  withr::local_seed(1)
  for (hidden in c(0, 0.2)) {
    for (kind in c("binary", "counts", "fractions")) {
      y <- replace(random_web(5, 7, kind), stats::runif(35) < hidden, NA)
      result <- heterogeneity(y)
      expect_equal(coef(result, unbiased = TRUE), brute_heterogeneity(y), tolerance = 1e-11)
      expect_equal(vcov(result), jackknife_by_deleting(y, brute_heterogeneity), tolerance = 1e-9)
      expect_equal(heterogeneity(Matrix::Matrix(y, sparse = TRUE)), result)
    }
  }
})

test_that("the nodes' means are over their observed rates", {
  withr::local_seed(2)
  y <- replace(random_web(5, 7), c(3, 11, 12), NA)
  nodes <- weight_values(as_network(y, effort = 1:5), 2L)$nodes
  rates <- y / 1:5
  expect_equal(nodes$rows$mean, rowMeans(rates, na.rm = TRUE))
  expect_equal(nodes$columns$square, colMeans(rates^2, na.rm = TRUE))
})

test_that("identical plants watched for different times have F2 = 1", {
  withr::local_seed(3)
  minutes <- seq(10, 80, length.out = 60)
  y <- matrix(stats::rpois(60 * 90, minutes / 10), 60)
  expect_gt(coef(heterogeneity(y))[["F2"]], 1.15)
  for (given in list(y, Matrix::Matrix(y, sparse = TRUE))) {
    result <- heterogeneity(as_network(given, effort = minutes))
    expect_equal(coef(result)[["F2"]], 1, tolerance = 0.005)
    expect_equal(coef(result), coef(heterogeneity(y / minutes)))
  }
})

test_that("the unit of the values does not matter", {
  withr::local_seed(4)
  y <- random_web(10, 12)
  wanted <- coef(weight_moments(y, 8))
  for (unit in c(1e-90, 1e6, 1e40)) {
    expect_each_close(coef(weight_moments(y * unit, 8)), wanted * c(unit, rep(1, 14)))
  }
})

test_that("a 0/1 web with uneven effort gives the values of its mean effort", {
  withr::local_seed(5)
  hours <- seq(1, 10, length.out = 80)
  rates <- outer(rep(c(0.1, 0.5), 40), rep(1, 300))
  y <- matrix(stats::rpois(24000, rates * hours) > 0, 80) + 0
  chance <- -expm1(-c(0.1, 0.5) * 5.5)
  efforts <- list(list(rows = hours), list(dyads = matrix(hours, 80, 300)))
  for (given in list(y, Matrix::Matrix(y, sparse = TRUE))) {
    for (effort in efforts) {
      result <- coef(weight_moments(as_network(given, effort = effort), 2))
      expect_equal(result[["F2"]], mean(chance^2) / mean(chance)^2, tolerance = 0.01)
      expect_equal(result[["lambda"]], mean(chance) / 5.5, tolerance = 0.02)
    }
  }
  expect_error(motif_frequencies(as_network(y, effort = hours)), class = "exchnet_error")
})

test_that("weight_moments() gives the stars over powers of the mean, and F2 as heterogeneity()", {
  withr::local_seed(6)
  y <- random_web(5, 7)
  result <- weight_moments(y, 3)
  expect_named(coef(result), c("lambda", "F2", "F3", "G2", "G3"))
  expect_equal(coef(result)[["lambda"]], mean(y))
  star <- brute_formula(y, 3, 1, "Y[1,1] * Y[2,1] * Y[3,1]")$estimate
  expect_equal(coef(result, unbiased = TRUE)[["G3"]], star / mean(y)^3)
  expect_equal(confint(result)[c("F2", "G2"), ], confint(heterogeneity(y)))
  uncut <- function(y) coef(weight_moments(y, 3), unbiased = TRUE)
  expect_equal(vcov(result), jackknife_by_deleting(y, uncut))
  expect_named(coef(weight_moments(y, 1)), "lambda")
  expect_match(as.data.frame(weight_moments(y, 6))$reason[11], "needs 6 x 1 nodes")
})

test_that("what cannot be estimated is refused, or is NA with a reason", {
  expect_error(heterogeneity(matrix(1:5, 1)), "2 rows", class = "exchnet_error")
  expect_error(heterogeneity(matrix(0, 3, 4)), "links", class = "exchnet_error")
  expect_error(heterogeneity(matrix(NA_real_, 3, 4)), class = "exchnet_error")
  expect_error(heterogeneity(matrix(-1:10, 3)), "-1", class = "exchnet_error")
  expect_error(weight_moments(1 - diag(4)), "bipartite", class = "exchnet_error")
  expect_error(heterogeneity(matrix(1:12, 3), method = "boot"), class = "exchnet_error")
  expect_error(weight_moments(matrix(1:12, 3), 9), class = "exchnet_error")
  expect_error(weight_moments(matrix(1:12, 3), trials = 20), class = "exchnet_error")

  one_row <- as.data.frame(heterogeneity(rbind(1:4, 0, 0)))
  expect_identical(one_row$estimate, c(NA_real_, NA_real_))
  expect_match(one_row$reason, "two observed links")
  tiny <- as.data.frame(heterogeneity(matrix(1:6, 2)))
  expect_false(anyNA(tiny$estimate))
  expect_identical(tiny$conf.low, c(NA_real_, NA_real_))
  expect_false(anyNA(tiny$reason))
})

test_that("a list of networks gives one table, with NA rows for an empty one", {
  webs <- list(a = matrix(1:20, 4), empty = matrix(0, 3, 4))
  table <- as.data.frame(heterogeneity(webs))
  expect_identical(is.na(table$estimate), table$network == "empty")
  expect_identical(nrow(as.data.frame(weight_moments(webs, 3))), 10L)
})
