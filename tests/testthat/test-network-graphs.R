test_that("a network survives the trip through igraph", {
  skip_if_not_installed("igraph")
  set.seed(7)
  for (type in network_types) {
    x <- as_network(random_values(type), type = type)
    back <- as_network(igraph::as.igraph(x))
    expect_equal(back$type, type)
    expect_equal(as.matrix(back), as.matrix(x))
  }
  blogs <- example_network("french_blogs")
  expect_equal(as_network(igraph::as.igraph(blogs))$nodes, blogs$nodes)
})

test_that("parallel edges add up", {
  skip_if_not_installed("igraph")
  graph <- igraph::make_graph(c(1, 2, 2, 1, 2, 3), directed = FALSE)
  expect_equal(as.matrix(as_network(graph)), matrix(c(0, 2, 0, 2, 0, 1, 0, 1, 0), 3))
})

test_that("objects of the package network keep their missing edges", {
  skip_if_not_installed("network")
  set.seed(8)
  for (type in network_types) {
    y <- sign(random_values(type))
    object <- network::network(y, directed = type == "directed", bipartite = type == "bipartite")
    expect_equal(as.matrix(as_network(object)), y)
  }
})
