test_that("counts and positions equal brute force", {
  withr::local_seed(1)
  for (type in c("directed", "undirected")) {
    for (density in c(0.3, 0.6, 0.85)) {
      y <- matrix(stats::rbinom(64, 1, density), 8) * (1 - diag(8))
      if (type == "undirected") y[lower.tri(y)] <- t(y)[lower.tri(y)]
      wanted <- brute_one_mode_motifs(y, type)
      expect_identical(motif_values(as_network(y, type = type))$count, wanted$counts)
      expect_identical(unname(motif_positions(y, type = type)), wanted$positions)
    }
  }
})

test_that("triads are named as in the census, and each position has the links that the help says", {
  skip_if_not_installed("igraph")
  withr::local_seed(2)
  y <- weighted_graph(60, "directed")
  table <- as.data.frame(motif_frequencies(y, type = "directed"))
  expect_equal(table$count, igraph::triad_census(igraph::graph_from_adjacency_matrix(y))[4:16])
  expect_identical(table$term[c(1:3, 6, 13)], c("021D", "021U", "021C", "030T", "300"))
  expect_equal(table$estimate, table$count / choose(60, 3))
  omnivory <- matrix(c(0, 0, 0, 1, 0, 0, 1, 1, 0), 3)
  held <- motif_positions(omnivory, type = "directed")
  expect_identical(colnames(held)[max.col(held)], paste0("position", 14:16))
})

test_that("graphlets and orbits have the usual numbers", {
  orbits <- function(from, to) {
    y <- matrix(0, 5, 5)
    y[cbind(c(from, to), c(to, from))] <- 1
    held <- motif_positions(y, type = "undirected")
    counts <- as.data.frame(motif_frequencies(y, type = "undirected"))
    list(counts$term[max(which(counts$count > 0))], unname(max.col(held > 0, "last")) - 1)
  }
  expect_identical(orbits(1:4, 2:5), list("G9", c(15, 16, 17, 16, 15)))
  expect_identical(orbits(rep(1, 4), 2:5), list("G11", c(23, 22, 22, 22, 22)))
  expect_identical(orbits(c(1:4, rep(5, 4)), c(2:4, 1, 1:4)), list("G27", c(68, 68, 68, 68, 69)))
  expect_identical(sort(unique(unlist(motif_table(5L, "undirected", 0L)$row_positions))), 1:73)
})

test_that("the covariance of the shares is that of deleting each node", {
  withr::local_seed(3)
  y <- weighted_graph(14, "undirected", 1)
  for (normalise in c("node_sets", "size_class")) {
    shares <- function(y) motif_frequencies(y, 4, normalise = normalise, type = "undirected")
    without <- t(vapply(1:14, function(node) coef(shares(y[-node, -node])), numeric(8)))
    expect_equal(vcov(shares(y)), stats::cov(without) * 13^2 / 14)
  }
})

test_that("a motif that was not seen has room for a clump of copies", {
  y <- matrix(0, 20, 20)
  y[1:5, 6:20] <- 1
  limits <- confint(motif_frequencies(y, type = "directed")) * choose(20, 3)
  expect_equal(limits[c("030C", "111D"), 2], -log(0.025) * c(`030C` = 7.5, `111D` = 7.5))
})

test_that("the expectation keeps degrees and mutual ties, and planted triangles exceed it", {
  withr::local_seed(4)
  group <- rep(1:6, 8)
  y <- matrix(stats::rbinom(48^2, 1, 0.03 + 0.5 * outer(group, group, "==")), 48) * (1 - diag(48))
  table <- as.data.frame(motif_frequencies(y, expected = TRUE, replicates = 99, type = "directed"))
  rownames(table) <- table$term
  # Pairs of mutual ties at a node, and pairs of one-way links out of one.
  for (pairs in list(
    c(`201` = 1, `210` = 1, `300` = 3), c(`021D` = 1, `030T` = 1, `120D` = 1)
  )) {
    own <- table[names(pairs), ]
    expect_equal(sum(own$expected * pairs), sum(own$count * pairs))
  }
  expect_gt(table["210", "ratio.low"], 1)
  expect_lte(table["210", "p.adjusted"], 0.05)
})

test_that("the plot draws each motif's links under its name", {
  withr::local_seed(5)
  triads <- motif_frequencies(weighted_graph(20, "directed"), type = "directed")
  graphlets <- motif_frequencies(weighted_graph(20, "undirected"), type = "undirected")
  drawn <- function(...) ggplot2::ggplot_build(plot(...))$data
  expect_identical(nrow(drawn(graphlets, motifs = 29)[[3]]), 10L)
  layers <- drawn(triads, motifs = c("021C", "300"))
  expect_identical(nrow(layers[[3]]), 8L)
  expect_identical(layers[[5]]$label, c("021C", "300"))
  mixed <- motif_frequencies(list(as_network(1 - diag(4), type = "directed"), matrix(1, 2, 3)))
  expect_error(plot(mixed), "several types", class = "exchnet_error")
})

test_that("what has no motifs is refused", {
  for (count in list(motif_frequencies, motif_positions)) {
    expect_error(count(1 - diag(2), type = "directed"), "2 nodes", class = "exchnet_error")
    expect_error(count(diag(0, 5), type = "undirected"), "0 links", class = "exchnet_error")
    expect_error(count(1 - diag(5), 4, type = "directed"), "3 nodes", class = "exchnet_error")
  }
  small <- as.data.frame(motif_frequencies(1 - diag(4), type = "undirected"))
  expect_identical(unique(small$reason[9:29]), "This needs 5 nodes, and the network has 4.")
})

test_that("positions under a large scattered mask allow for each node's own observed dyads", {
  withr::local_seed(7)
  y <- weighted_graph(600, "directed", 0.02)
  seen <- matrix(stats::runif(600^2) > 0.3, 600) & diag(600) == 0
  x <- as_network(replace(y, !seen & diag(600) == 0, NA), type = "directed")
  rooted <- list(c(single_monomial(c(1L, 1L, 2L), c(2L, 3L, 3L)), root = 3L))
  ends <- function(y) colSums(y * (y %*% y))
  got <- run_engine(x, "a test of ends", rooted, list(link_layer(x)), exact = TRUE)$rows
  expect_each_close(got, ends(y * seen) / ends(seen * 1) * choose(599, 2), tolerance = 0.01)
})
