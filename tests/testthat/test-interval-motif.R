test_that("all 44 intervals cover on small sparse webs, where most motifs are seldom seen", {
  withr::local_seed(1)
  alpha <- 1 + sqrt(2)
  # Under product form, a matrix of links has the chance of its nodes' moments multiplied together.
  chance <- function(factors) {
    degrees <- c(tabulate(factors[, "row"]), tabulate(factors[, "column"]))
    0.9^nrow(factors) / prod(alpha * degrees + 1)
  }
  truth <- vapply(motif_polynomials(motif_table()), function(polynomial) {
    sum(polynomial$coefficients * vapply(polynomial$monomials, chance, 1))
  }, 1)
  covered <- replicate(300, {
    y <- stats::rbinom(280, 1, 0.9 * outer(stats::runif(14), stats::runif(20))^alpha)
    limits <- confint(motif_frequencies(matrix(y, 14), type = "bipartite"))
    limits[, 1] <= truth & truth <= limits[, 2]
  })
  expect_gte(min(rowMeans(covered)), least_rate(300, 0.95))
})

test_that("the upper limit of a motif that cannot occur falls as the web grows", {
  nested <- function(size) outer(seq_len(size), seq_len(size + 1), ">=")
  upper <- vapply(c(20, 80), function(size) confint(motif_frequencies(nested(size)))[10, 2], 1)
  expect_identical(coef(motif_frequencies(nested(20)))[["motif10"]], 0)
  expect_lt(upper[2], upper[1] / 3)
})

test_that("one outlying node lowers the degrees of freedom, and even nodes do not", {
  even <- matrix(rep(c(-1, 1), 10))
  flat <- matrix(0, 20)
  expect_equal(heavy_tailed_df(even, flat), 19)
  expect_lt(heavy_tailed_df(replace(even, 1, 100), flat), 3)
  expect_identical(heavy_tailed_df(flat, flat), Inf)
})
