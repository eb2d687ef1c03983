test_that("the power is one minus the paper's equation (21)", {
  variance <- function(second) {
    f <- power_moment(second, 1:4)
    f[4] + f[2] * (4 * f[2]^2 - f[2] - 4 * f[3])
  }
  shift <- 1 / sqrt(variance(3) / 30 + variance(2) / 60)
  result <- compare_power(bedd_model(1, 3, 2), bedd_model(1, 2, 2), c(30, 40), c(60, 80), 0.01)
  expect_equal(result$power, 1 - diff(pnorm(qnorm(c(0.005, 0.995)), shift)))
  expect_output(print(result), "Power at 30 x 40 and 60 x 80")
})

test_that("the sizes needed are the smallest that give the power", {
  at <- function(size) {
    compare_power(bedd_model(1, 2, 3), bedd_model(1, 2, 2), size, statistic = "G2", power = 0.9)
  }
  needed <- at(NULL)$needed_x
  expect_gte(at(needed)$power, 0.9)
  expect_lt(at(needed - 1)$power, 0.9)
})

test_that("equal models have power alpha, and a degenerate variance gives none", {
  equal <- compare_power(bedd_model(1, 3, 2), bedd_model(5, 3, 1), 50)
  expect_equal(equal$power, 0.05)
  expect_equal(equal$needed_x, c(NA_real_, NA_real_))
  expect_output(print(equal), "do not differ")
  even <- compare_power(bedd_model(), bedd_model(), 50)
  expect_identical(even$power, NA_real_)
  expect_match(even$reason, "degenerate")
  expect_error(compare_power(bedd_model(function() 1), bedd_model(), 9), class = "exchnet_error")
})
