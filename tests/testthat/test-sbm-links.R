test_that("the links are all the candidates, with their predictions, in order", {
  set.seed(3)
  for (type in network_types) {
    fit <- small_fit(type, degree_corrected = TRUE)
    y <- as.matrix(fit$network)
    dyads <- switch(type, bipartite = TRUE, directed = row(y) != col(y), row(y) < col(y))
    for (hidden in c(TRUE, FALSE)) {
      expected <- sort(predict(fit)[dyads & if (hidden) is.na(y) else y %in% 0], decreasing = TRUE)
      links <- missing_links(fit, if (hidden) "unobserved" else "zeros", Inf)
      expect_equal(sort(links$expected, decreasing = TRUE), expected)
      expect_false(is.unsorted(-links[[if (hidden) "probability" else "score"]]))
      expect_equal(search_rows(fit, hidden, 7)$expected, expected[1:7])
    }
  }
})

test_that("the search over rows stops early without missing a better dyad", {
  set.seed(4)
  x <- draw_network(sbm_model(c(0.5, 0.5), matrix(c(0.1, 0.01, 0.01, 0.05), 2), "poisson"), 1200)
  fit <- fit_sbm(x, blocks = 2, family = "poisson", degree_corrected = TRUE)
  expected <- sort(predict(fit)[as.matrix(x) == 0 & upper.tri(diag(1200))], decreasing = TRUE)[1:5]
  withr::local_options(exchnet.max_cells = 3e5)
  expect_equal(search_rows(fit, FALSE, 5)$expected, expected)
})

test_that("with nothing unobserved, the zeros are ranked and labelled so", {
  expect_output(print(missing_links(fit_sbm(meadow))), "a ranking")
})

test_that("a plain fit's probabilities are calibrated, and follow the nodes", {
  set.seed(5)
  chances <- 1 - exp(-exp(outer(stats::rnorm(60), stats::rnorm(80), "+") - 1.5))
  y <- array(stats::rbinom(4800, 1, chances), dim(chances), list(1:60, 1:80))
  links <- missing_links(fit_sbm(observe_dyads(y, rho = 0.7)), n = Inf)
  truth <- chances[cbind(as.integer(links$from), as.integer(links$to))]
  expect_gt(stats::cor(links$probability, truth), 0.9)
  expect_equal(stats::coef(stats::lm(truth ~ links$probability))[[2]], 1, tolerance = 0.1)
})
