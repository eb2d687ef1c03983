test_that("values and NAs survive in every type, dense and sparse, whatever the mask's form", {
  set.seed(2)
  forms <- character()
  for (type in network_types) {
    for (hidden in c(0, 0.01, 0.5, 0.99, 1)) {
      y <- random_values(type, hidden, sample(30:40, 2))
      dyads <- if (type == "bipartite") TRUE else row(y) != col(y)
      copies <- if (type == "undirected") 2 else 1
      for (input in list(y, Matrix::Matrix(y, sparse = TRUE))) {
        x <- as_network(input, type = type)
        forms <- union(forms, x$mask$form)
        expect_equal(as.matrix(x), y)
        expect_equal(as.matrix(t(x)), t(y))
        expect_equal(as.matrix(as_sparse_matrix(x)), y)
        expect_equal(x$facts$missing, sum(is.na(y[dyads])) / copies)
        expect_equal(x$facts$total, sum(y, na.rm = TRUE) / copies)
      }
    }
  }
  expect_setequal(forms, c("complete", "missing", "bits", "observed"))
})

test_that("the diagonal of a one-mode network is ignored", {
  y <- matrix(c(Inf, 1, 2, 1, NA, 0, 2, 0, 7), 3)
  x <- as_network(y)
  expect_equal(as.matrix(x), `diag<-`(y, 0))
  expect_equal(x$facts[c("links", "missing")], list(links = 2, missing = 0))
})

test_that("an asymmetric network is undirected only through symmetrize", {
  set.seed(3)
  y <- random_values("directed")
  expect_error(as_network(y, type = "undirected"), "symmetrize", class = "exchnet_error")
  folded <- function(rule) as.matrix(as_network(y, symmetrize = rule))
  expect_equal(folded("either"), pmax(y, t(y), na.rm = TRUE))
  expect_equal(folded("both"), pmin(y, t(y)))
  expect_equal(folded("sum"), y + t(y))
})

test_that("someone who did not answer has unobserved ties, not none", {
  ties <- data.frame(from = c("a", "a", "b"), to = c("b", "c", "d"))
  answer <- function(...) unname(as.matrix(as_network(ties, respondents = c("a", "b"), ...)))
  expect_equal(
    answer(type = "directed"),
    rbind(c(0, 1, 1, 0), c(0, 0, 0, 1), c(NA, NA, 0, NA), c(NA, NA, NA, 0))
  )
  either <- rbind(c(0, 1, 1, 0), c(1, 0, 0, 1), c(1, 0, 0, NA), c(0, 1, NA, 0))
  expect_equal(answer(type = "undirected"), either)
  expect_equal(answer(symmetrize = "either"), either)
  expect_equal(which(!is.na(answer(symmetrize = "both"))), c(1, 2, 5, 6, 11, 16))
  expect_error(
    as_network(ties, type = "directed", respondents = "a"), "\"b\" has a link",
    class = "exchnet_error"
  )
})

test_that("a huge network with few observed or sampled dyads stays small", {
  pairs <- data.frame(from = c(1L, 5L), to = c(9L, 70000L), weight = c(1, 0))
  build <- function(...) as_network(pairs, type = "directed", nodes = 1:1e5, ...)
  few <- build(unlisted = NA)
  expect_equal(few$facts[c("observed", "links")], list(observed = 2, links = 1))
  expect_equal(build(respondents = 1:10)$facts$observed, 10 * (1e5 - 1))
  expect_lt(object.size(few[c("values", "mask")]), 1e6)
  expect_error(as.matrix(few), "limit", class = "exchnet_error_limit")
})

test_that("the facts are the same with and without vector instructions", {
  set.seed(4)
  y <- matrix(rpois(701 * 403, 1) + 1, 701)
  y[length(y)] <- 0.5
  expected <- list(
    links = length(y), total = sum(y), minimum = 0.5, maximum = max(y), whole = FALSE
  )
  for (vectorised in c(TRUE, FALSE)) {
    withr::local_options(exchnet.vectorised = vectorised)
    expect_equal(as_network(y)$facts[names(expected)], expected)
  }
})
