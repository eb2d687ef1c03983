test_that("the jackknife of a mean is the variance of the row means plus that of the columns", {
  set.seed(1)
  y <- small_counts()
  parts <- c(var(rowMeans(y)) / 7, var(colMeans(y)) / 11)
  result <- deleted_moments(y)
  expect_equal(vcov(result)[["a", "a"]], sum(parts))
  df <- sum(parts)^2 / sum(parts^2 / c(6, 10))
  expect_equal(
    unname(confint(result, "a", level = 0.8)[1, ]), mean(y) + qt(c(0.1, 0.9), df) * sqrt(sum(parts))
  )
  added <- deleted_moments(y, more = list(known = covariance_part(diag(2))))
  expect_equal(vcov(added), vcov(result) + diag(2))
})

test_that("a term without a variance is NA with a reason, and leaves the others alone", {
  deleted <- cbind(1:3, c(1, NaN, 2), 1:3)
  parts <- list(rows = replicate_part(deleted))
  result <- new_estimates(c(a = 2, b = 1, c = NaN), parts, jackknife_method)
  table <- as.data.frame(result)
  expect_equal(is.na(table$conf.low), c(FALSE, TRUE, TRUE))
  expect_equal(is.na(table$reason), c(TRUE, FALSE, FALSE))
  expect_false(any(is.nan(unlist(table[2:5]))))
  expect_output(print(result), "b: No interval")
})

test_that("a plug-in variance gives a normal interval, or none if it is not positive", {
  result <- new_estimates(c(a = 2, b = 1), covariance = diag(c(4, -1)))
  expect_equal(unname(confint(result)[1, ]), 2 + qnorm(c(0.025, 0.975)) * 2)
  expect_match(as.data.frame(result)$reason[2], "not positive")
})

test_that("any units may make the parts, with degrees of freedom for each term", {
  set.seed(1)
  dates <- matrix(rnorm(12), 6)
  without <- t(vapply(1:6, function(date) colMeans(dates[-date, ]), numeric(2)))
  method <- estimate_method("samples", "intervals over sampling dates")
  means <- c(a = mean(dates[, 1]), b = mean(dates[, 2]))
  result <- new_estimates(means, list(samples = replicate_part(without)), method)
  expect_equal(unname(confint(result)[2, ]), c(t.test(dates[, 2])$conf.int))
  expect_equal(result$parts$samples$replicates, without)
  expect_output(print(delta_method(result, ~ a - b)), "95% intervals over sampling dates")
  expect_equal(
    unname(confint(delta_method(result, ~ a - b))[1, ]),
    c(t.test(dates[, 1], dates[, 2], paired = TRUE)$conf.int)
  )
  difference <- delta_method(result, ~ a - b)$parts$samples$replicates
  expect_equal(c(difference), without[, 1] - without[, 2])

  links <- new_estimates(c(a = 0, b = 0), list(links = covariance_part(diag(2), c(3, 30))), method)
  expect_equal(unname(confint(links)[, 2]), qt(0.975, c(3, 30)))
  expect_equal(confint(delta_method(links, ~ a + b))[[2]], qt(0.975, 3) * sqrt(2))
})

test_that("a result does not grow with a large network", {
  set.seed(1)
  tall <- heterogeneity(small_counts(2e4, 3))
  expect_lt(length(serialize(tall, NULL)), 5000)
  expect_equal(dim(tall$parts$columns$replicates), c(3, 2))
})
