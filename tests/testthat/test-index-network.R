published <- utils::read.csv(test_path("fixtures", "bipartite-indices.csv"), row.names = 1)

test_that("the indices equal those of bipartite 2.24 on eleven of its webs", {
  set.seed(1)
  webs <- c(
    example_network("vazquez2003"),
    sapply(c("small1976", "memmott1999", "junker2013"), example_network, simplify = FALSE)
  )
  for (k in seq_along(webs)) {
    expected <- unlist(published[names(webs)[k], ])
    found <- coef(network_indices(webs[[k]], names(expected), replicates = 0))
    exact <- setdiff(names(expected), c("h2", "modularity"))
    expect_lt(max(abs(found[exact] / expected[exact] - 1)), 1e-9)
    expect_equal(found[["h2"]], expected[["h2"]], tolerance = 0.001)
    expect_gt(found[["modularity"]], expected[["modularity"]] - 1e-9)
  }
})

test_that("pairwise indices equal their definitions, in any form of the web", {
  set.seed(2)
  for (k in 1:10) {
    y <- random_counts(sample(3:8, 1), 9) / sample(c(1, 3), 1)
    pairs <- utils::combn(nrow(y), 2, function(two) {
      a <- y[two[1], ]
      b <- y[two[2], ]
      p <- a / sum(a)
      q <- b / sum(b)
      c(2 * sum(p * q) / sum(p^2 + q^2), sum(a > 0 & b == 0) * sum(b > 0 & a == 0))
    })
    found <- coef(network_indices(y, replicates = 0))
    expect_equal(unname(found[c("niche_overlap_rows", "c_score_rows")]), rowMeans(pairs))
    padded <- Matrix::Matrix(rbind(cbind(y, none = 0), nobody = 0), sparse = TRUE)
    expect_equal(coef(network_indices(padded, replicates = 0)), found)
    turned <- coef(network_indices(t(y), replicates = 0))
    expect_equal(unname(turned[c("generality", "nodf", "c_score_columns")]),
                 unname(found[c("vulnerability", "nodf", "c_score_rows")]))
  }
})

test_that("H2' of fractional weights takes the bound of independence", {
  y <- matrix(c(3, 1, 0, 1, 2, 2) / 4, 2)
  most <- shannon(rowSums(y)) + shannon(colSums(y))
  least <- shannon(c(4, 4, 1))
  expect_equal(coef(network_indices(y, "h2")), c(h2 = (most - shannon(y)) / (most - least)))
})

test_that("a user's function is resampled as the same index is", {
  set.seed(3)
  own <- list("interaction_diversity", own = shannon)
  for (x in list(random_counts(), dated_web(random_dates(3)), dated_web(random_dates(7)))) {
    table <- tidy(network_indices(x, own))
    expect_equal(table[1, c(2, 3, 5)], table[2, c(2, 3, 5)], ignore_attr = TRUE)
  }
  expect_error(network_indices(x, list(a = range)), "one number", class = "exchnet_error")
  expect_error(network_indices(x, list(a = function(y) stop("{oops}"))), "{oops}", fixed = TRUE)
  expect_error(network_indices(x, list("h2", sum)), "needs a name", class = "exchnet_error")
})

test_that("what a web cannot give is NA with the reason", {
  set.seed(4)
  y <- random_counts()
  reasons <- function(...) with(tidy(network_indices(...)), setNames(reason, term)[is.na(estimate)])
  expect_named(reasons(y > 0), c("weighted_nodf", "h2"))
  expect_match(reasons(y > 0), "only 0 and 1")
  expect_error(network_indices(y, "nestedness"), "nodf", class = "exchnet_error_input")
  expect_error(network_indices(0 * y), "has none", class = "exchnet_error_input")
  expect_error(network_indices(example_network("french_blogs"), "h2"), class = "exchnet_error")

  zeros <- which(y == 0)[1:3]
  hidden <- replace(y, zeros, NA)
  expect_equal(coef(network_indices(hidden))[["connectance"]], mean(hidden > 0, na.rm = TRUE))
  expect_length(reasons(hidden), 16)
  expect_match(reasons(hidden), "3 of them were not observed")
  expect_length(reasons(rbind(y, unwatched = NA)), 0)

  forbidden <- coef(network_indices(as_network(y, forbidden = is.na(hidden))))
  expect_equal(forbidden[["connectance"]], mean(hidden > 0, na.rm = TRUE))
  expect_equal(forbidden[["nodf"]], coef(network_indices(y))[["nodf"]])
})

test_that("unequal effort gives rates, and equal effort changes nothing", {
  set.seed(5)
  y <- random_counts()
  found <- coef(network_indices(as_network(y, effort = 1:6 * 1.5)))
  weighted <- c("h2", "modularity", "generality", "interaction_diversity")
  expect_equal(found[weighted], coef(network_indices(y / (1:6 * 1.5), weighted)))
  expect_true(all(is.na(found[c("connectance", "nodf", "robustness_rows")])))
  expect_equal(coef(network_indices(as_network(y, effort = 30))), coef(network_indices(y)))
})

test_that("a list gives one table, and the threads do not change it", {
  webs <- list(a = example_network("memmott1999"), b = matrix(0, 2, 3), c = diag(3)[, 1:2])
  run <- function(threads) {
    withr::local_options(exchnet.threads = threads)
    set.seed(6)
    tidy(network_indices(webs, c("nodf", "modularity"), null = TRUE, replicates = 19))
  }
  expect_equal(run(1)$network, rep(names(webs), each = 2))
  expect_identical(run(1), run(2))
})

test_that("a job past the limit is refused", {
  hub <- Matrix::sparseMatrix(c(rep(1, 2e5), 2), c(1:2e5, 1), x = 2)
  expect_error(network_indices(hub, "nodf"), "replicates = 0", class = "exchnet_error_limit")
})
