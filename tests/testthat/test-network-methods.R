test_that("a network says what it is", {
  x <- as_network(replace(meadow, 2, NA), effort = 1:3)
  expect_output(
    print(x),
    "A bipartite network: 3 rows x 4 columns, 7 links, total 30, 1 missing dyad, with effort."
  )
  expect_equal(summary(x)$sides$max_degree, c(4, 2))
  expect_output(print(summary(x)), "whole numbers, from 0 to 12")
  expect_equal(t(x)$effort$columns, 1:3)
})

test_that("a network survives the trip through a data frame", {
  set.seed(9)
  for (type in network_types) {
    y <- random_values(type)
    for (unlisted in c(0, NA)) {
      pairs <- as.data.frame(as_network(y, type = type), unlisted = unlisted)
      expect_equal(as.matrix(as_network(pairs, type = type, unlisted = unlisted)), y)
    }
  }
})

test_that("a survey's summary gives the response rate, and only the respondents' degrees", {
  ties <- data.frame(from = c("a", "a", "b"), to = c("b", "c", "d"))
  for (type in c("directed", "undirected")) {
    found <- summary(as_network(ties, type = type, respondents = c("a", "b"), nodes = letters[1:5]))
    expect_equal(found$sides$without_links[1], 0)
    expect_output(print(found), "Response rate: 40%")
  }
})
