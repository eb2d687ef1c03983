people <- data.frame(name = c("a", "b", "c"), sex = c("f", "m", "f"), age = c(30, 41, 25))
ties <- matrix(c(0, 1, 0, 1, 0, 1, 0, 1, 0), 3, dimnames = list(people$name, people$name))
values_of <- function(covariates, x) covariate_values(dyad_covariates(covariates, x), 1:2, c(3, 3))

test_that("a formula's terms have the values that their names say", {
  x <- as_network(ties, nodes = people)
  expect_equal(
    values_of(~ same(sex) + absdiff(age) + log(age) + sex, x),
    cbind(
      "same(sex)" = c(1, 0), "absdiff(age)" = c(5, 16), "log(age)" = log(c(30, 41) * 25), sexm = 0:1
    )
  )
  x <- as_network(ties, nodes = people, type = "directed")
  expect_equal(values_of(~age, x), cbind(sender_age = c(30, 41), receiver_age = 25))

  nodes <- list(
    rows = data.frame(name = c("p", "q"), depth = c(2, 9)),
    columns = data.frame(name = people$name, tongue = c(1, 5, 7))
  )
  x <- as_network(matrix(1, 2, 3, dimnames = list(c("p", "q"), people$name)), nodes = nodes)
  expect_equal(
    values_of(~ absdiff(depth, tongue) + depth, x),
    cbind("absdiff(depth, tongue)" = c(5, 2), depth = c(2, 9))
  )
  expect_equal(dim(node_covariates(~depth, x, "columns")), c(3, 0))
})

test_that("matrices and vectors are matched to the nodes by name", {
  x <- as_network(ties, type = "directed")
  distance <- matrix(1:9, 3, dimnames = dimnames(ties))
  expect_equal(values_of(list(d = distance[3:1, c(2, 3, 1)]), x), cbind(d = c(7, 8)))
  expect_equal(node_covariates(list(v = c(c = 3, a = 1, b = 2)), x), cbind(v = c(1, 2, 3)))
})

test_that("a covariate explains what would otherwise be blocks, whatever its units", {
  set.seed(71)
  place <- stats::runif(70)
  y <- matrix(stats::rbinom(4900, 1, stats::plogis(1.5 - 6 * abs(outer(place, place, "-")))), 70)
  expect_gt(fit_sbm(y, type = "directed")$blocks[["rows"]], 2)
  fit <- fit_sbm(y, type = "directed", covariates = ~ absdiff(place))
  expect_equal(fit$blocks[["rows"]], 1)
  limits <- confint(fit, "absdiff(place)")
  expect_true(limits[1] < -6 && -6 < limits[2])
  far <- list(1e6 + 1000 * abs(outer(place, place, "-")))
  moved <- fit_sbm(y, 1, type = "directed", covariates = far)
  expect_equal(1000 * unname(confint(moved, "covariate1")), unname(limits), tolerance = 1e-5)
})

test_that("blocks that a stronger covariate hides are found", {
  set.seed(72)
  group <- rep(1:2, 30)
  blocks <- rep(1:3, each = 20)
  means <- exp(2 * outer(group, group, "==") + 0.8 * outer(blocks, blocks, "==") - 1)
  y <- matrix(stats::rnbinom(3600, 3, mu = means), 60)
  fit <- fit_sbm(y, type = "directed", covariates = ~ same(group))
  expect_equal(error_rate(fit, blocks), 0)
  expect_equal(unname(fit$effects), 2, tolerance = 0.05)
})

test_that("bad covariates are refused", {
  x <- as_network(ties, nodes = people)
  refused <- function(covariates, pattern) {
    expect_error(fit_sbm(x, covariates = covariates), pattern, class = "exchnet_error_input")
  }
  refused(~ same(height), "\"sex\", \"age\"")
  refused(~ absdiff(sex), "numbers")
  refused(~ offset(age), "adds up")
  refused(y ~ age, "one-sided")
  refused(~ age + I(2 * age), "follows from")
  refused(list(matrix(1, 3, 3)), "constant")
  refused(list(matrix(1:9, 3)), "symmetric")
  refused(list(diag(2)), "3 x 3")
  refused(list(matrix(NA_real_, 3, 3)), "row \"a\", column \"b\"")
})
