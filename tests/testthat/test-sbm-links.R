test_that("the links are the candidates with the largest predictions", {
  set.seed(3)
  for (type in network_types) {
    fit <- small_fit(type, degree_corrected = TRUE)
    y <- as.matrix(fit$network)
    dyads <- switch(type, bipartite = TRUE, directed = row(y) != col(y), row(y) < col(y))
    for (hidden in c(TRUE, FALSE)) {
      expected <- sort(predict(fit)[dyads & if (hidden) is.na(y) else y %in% 0], decreasing = TRUE)
      links <- missing_links(fit, if (hidden) "unobserved" else "zeros", Inf)
      expect_equal(links$expected, expected)
      expect_equal(search_rows(fit, hidden, 7)$expected, expected[1:7])
    }
  }
})

test_that("the search over rows stops early without missing a better dyad", {
  set.seed(4)
  x <- draw_network(sbm_model(c(0.5, 0.5), matrix(c(0.1, 0.01, 0.01, 0.05), 2), "poisson"), 1200)
  fit <- fit_sbm(x, blocks = 2, family = "poisson", degree_corrected = TRUE)
  expected <- missing_links(fit, n = 5)$expected
  withr::local_options(exchnet.max_cells = 3e5)
  expect_equal(search_rows(fit, FALSE, 5)$expected, expected)
})

test_that("with nothing unobserved, the zeros are ranked and labelled so", {
  expect_output(print(missing_links(fit_sbm(meadow))), "a ranking")
})
