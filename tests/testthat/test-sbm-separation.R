test_that("the margin and the distinctness follow the paper's definitions", {
  result <- sbm_diagnostics(two_blocks())
  kl <- function(p, q) sum(dbinom(0:1, 1, p) * log(dbinom(0:1, 1, p) / dbinom(0:1, 1, q)))
  each_way <- c(max(kl(0.4, 0.1), kl(0.1, 0.3)), max(kl(0.1, 0.4), kl(0.3, 0.1)))
  expect_equal(result$distinctness, min(each_way))
  # Both blocks have the mean 0.22, though they are easy to tell apart.
  expect_equal(result$margin, 0)
  expect_output(print(result), "choice of partners")

  same_rows <- matrix(c(1, 1, 2, 2), 2)
  directed <- sbm_diagnostics(sbm_model(c(0.4, 0.6), same_rows))
  expect_equal(directed$margin, c(rows = 0, columns = 1))
  expect_equal(directed$distinctness, 1 - log(2))
  web <- sbm_diagnostics(sbm_model(c(0.4, 0.6), same_rows, type = "bipartite"))
  expect_equal(web$distinctness, c(rows = 0, columns = 1 - log(2)))
  expect_output(print(sbm_diagnostics(sbm_model(1, 0.5))), "one block")
})

test_that("each family's divergence equals its sum or integral", {
  over_counts <- function(density) sum(exp(density(2)) * (density(2) - density(3)))
  over_line <- function(density, from) {
    integrate(function(y) exp(density(y, 1)) * (density(y, 1) - density(y, 2)), from, Inf)$value
  }
  kl <- function(...) divergence(value_law(...), 2, 3, 0.4, 0.5)
  expect_equal(kl("poisson"), over_counts(function(mu) dpois(0:99, mu, TRUE)))
  expect_equal(kl("binomial", trials = 5), over_counts(function(mu) dbinom(0:5, 5, mu / 5, TRUE)))
  expect_equal(kl("negative_binomial", 2), over_counts(function(mu) dnbinom(0:199, 2, , mu, TRUE)))
  expect_equal(kl("gaussian", 4), over_line(function(y, k) dnorm(y, k + 1, 2, TRUE), -Inf))
  expect_equal(kl("exponential"), over_line(function(y, k) dexp(y, 1 / (k + 1), TRUE), 0))
  hurdle <- function(y, k) log(c(0.4, 0.5)[k]) + dgamma(y, 2, 2 / c(5, 6)[k], log = TRUE)
  expect_equal(kl("hurdle", 2), 0.6 * log(0.6 / 0.5) + over_line(hurdle, 0), tolerance = 1e-6)
})

test_that("symmetries equal a count over all permutations", {
  set.seed(1)
  orders <- arrangements(5, 5)
  for (case in 1:30) {
    means <- matrix(rbinom(25, 1, 0.2), 5)
    if (case %% 2 == 0) means <- pmax(means, t(means))
    fixed <- apply(orders, 1, function(order) all(means[order, order] == means))
    expect_equal(sbm_diagnostics(sbm_model(rep(0.2, 5), means))$symmetries, sum(fixed))
  }
})

test_that("known groups of symmetries are found", {
  count <- function(...) sbm_diagnostics(sbm_model(...))$symmetries
  expect_equal(count(c(1, 1, 4) / 6, matrix(c(0, 0.7, 0.2, 0.7, 0, 0.2, 0.2, 0.2, 0.2), 3)), 2)
  expect_equal(count(c(0.4, 0.6), diag(2)), 1)
  expect_equal(count(rep(1 / 20, 20), diag(20) / 2 + 0.1), factorial(20))
  ring <- outer(1:12, 1:12, function(a, b) abs(a - b) %in% c(1, 11)) + 0
  expect_equal(count(rep(1 / 12, 12), ring), 24)
  expect_equal(count(rep(1 / 3, 3), diag(3), type = "bipartite"), 6)
})
