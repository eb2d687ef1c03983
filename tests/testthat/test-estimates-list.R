test_that("a list gives one table, with NA rows and the reason for a refused network", {
  set.seed(1)
  webs <- list(`{one}` = small_counts(), tiny = small_counts(2, 3), two = small_counts())
  result <- estimates_by_network(webs, moments_of_large)
  table <- as.data.frame(result)
  expect_equal(table$network, rep(names(webs), each = 2))
  expect_equal(table[5:6, -1], as.data.frame(deleted_moments(webs$two)), ignore_attr = TRUE)
  expect_equal(table$reason[3:4], rep("This web is too small.", 2))
  expect_equal(vcov(result)[["{one}:a", "two:a"]], 0)
  expect_equal(rownames(confint(result)), names(coef(result)))
  expect_output(print(result), "tiny: a, b: This web is too small")
  expect_equal(nlevels(ggplot2::layer_data(plot(result))$PANEL), 2)
})

test_that("a list of nothing but refused networks is an error", {
  expect_error(estimates_by_network(list(small_counts(2, 3)), moments_of_large), "too small")
})

test_that("a list inside the list is refused like any other unusable item", {
  web <- small_counts()
  table <- as.data.frame(heterogeneity(list(web, list(web, web))))
  expect_match(table$reason[3:4], "not a list")
})
