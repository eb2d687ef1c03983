visits <- data.frame(
  plant = c("Rosa", "Rosa", "Salix", "Salix ", "Bellis"),
  insect = c("Apis", "Apis", "Apis", "Bombus", ""),
  site = c("hill", "shore", "hill", "hill", "hill")
)

test_that("pairs equal xtabs() on random tables, with any number of threads", {
  set.seed(5)
  for (rows in c(5, 500, 6e5)) {
    pairs <- data.frame(
      a = sample(c(1:700, 5e8L), rows, TRUE), b = sample(1500, rows, TRUE), count = rpois(rows, 2)
    )
    build <- function() as_network(pairs, from = "a", to = "b", type = "bipartite")
    expected <- as.matrix(stats::xtabs(count ~ a + b, pairs, sparse = TRUE))
    expect_equal(as.matrix(build()), `dimnames<-`(expected, unname(dimnames(expected))))
    expect_identical(withr::with_options(list(exchnet.threads = 1), build()), build())
  }
})

test_that("a blank partner keeps its node, and is counted", {
  expect_message(x <- as_network(visits), "1 row with a blank partner")
  expect_equal(
    as.matrix(x),
    rbind(Bellis = c(Apis = 0, Bombus = 0), Rosa = c(2, 0), Salix = c(1, 1))
  )
})

test_that("each site has its own nodes", {
  sites <- suppressMessages(as_network(visits, by = "SITE"))
  expect_equal(lapply(sites, dim), list(hill = c(3L, 2L), shore = c(1L, 1L)))
  visits$site[2] <- NA
  expect_error(suppressMessages(as_network(visits, by = "site")), "row 2", class = "exchnet_error")
})

test_that("a pair is unobserved only if all its rows are", {
  pairs <- data.frame(a = c("x", "x", "y"), b = "z", n = c(NA, 3, NA))
  expect_message(x <- as_network(pairs), "both NA and a value")
  expect_equal(c(as.matrix(x)), c(3, NA))
})

test_that("an undirected list holds each pair once or twice, but not a mixture", {
  once <- data.frame(from = c("a", "c"), to = c("b", "b"), weight = 2:3)
  twice <- rbind(once, stats::setNames(once[c(2, 1, 3)], names(once)))
  expected <- matrix(c(0, 2, 0, 2, 0, 3, 0, 3, 0), 3, dimnames = list(letters[1:3], letters[1:3]))
  expect_equal(as.matrix(as_network(once, type = "undirected")), expected)
  expect_equal(as.matrix(as_network(twice, type = "undirected")), expected)
  expect_error(as_network(twice[1:3, ], type = "undirected"), class = "exchnet_error_ambiguous")
})

test_that("a survey's rows are its respondents", {
  survey <- data.frame(id = 1:3, friend1 = c(2, 4, NA), friend2 = c(3, NA, NA))
  x <- suppressMessages(as_network(survey, "id", c("friend1", "friend2"), type = "directed"))
  expect_equal(
    unname(as.matrix(x)), rbind(c(0, 1, 1, 0), c(0, 0, 0, 1), c(0, 0, 0, 0), c(NA, NA, NA, 0))
  )
})

test_that("a last row of totals is no node", {
  pairs <- data.frame(plant = c("a", "b", "Total"), insect = c("x", "x", NA), n = c(1, 2, 3))
  expect_message(x <- as_network(pairs), "margin.*Total.*weight 3")
  expect_equal(rownames(x), c("a", "b"))
})
