test_that("the methods agree with one another", {
  set.seed(1)
  result <- deleted_moments(small_counts(), level = 0.9, extra = list(count = c(3, 4)))
  table <- as.data.frame(result)
  expect_named(
    table, c("term", "estimate", "std.error", "conf.low", "conf.high", "count", "reason")
  )
  expect_equal(table$estimate, unname(coef(result)))
  expect_equal(table$std.error, unname(sqrt(diag(vcov(result)))))
  expect_equal(cbind(table$conf.low, table$conf.high), unname(confint(result)))
  expect_equal(colnames(confint(result)), c("5 %", "95 %"))
  expect_equal(tidy(result), table)
  expect_true(all(tidy(result, conf.level = 0.99)$conf.high > table$conf.high))
  expect_equal(ggplot2::layer_data(plot(result))$xmax, table$conf.high)
})

test_that("bad arguments are classed errors", {
  result <- deleted_moments(small_counts())
  expect_error(confint(result, "z"), class = "exchnet_error")
  expect_error(confint(result, 3), class = "exchnet_error")
  expect_error(confint(result, level = 95), class = "exchnet_error")
  result$format <- 3L
  expect_error(coef(result), class = "exchnet_error")
})
