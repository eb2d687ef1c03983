random_links <- function(nodes, density = 0.2, type = "directed", weighted = FALSE) {
  y <- matrix(rbinom(nodes^2, 1, density) * if (weighted) rpois(nodes^2, 2) + 1 else 1, nodes)
  if (type == "undirected") y[lower.tri(y)] <- t(y)[lower.tri(y)]
  diag(y) <- 0
  y
}

solved_levels <- function(y) {
  diets <- t(y) / pmax(colSums(y), 1e-300)
  levels <- solve(diag(nrow(y)) - diets, rep(1, nrow(y)))
  spread <- rowSums(diets * outer(levels - 1, levels, "-")^2)
  list(level = levels, omnivory = ifelse(colSums(y) > 0, spread, NA))
}

of_nodes <- function(x, index) node_indices(x, index)$estimate

food_chain <- function(...) {
  ends <- do.call(rbind, strsplit(c(...), ""))
  suppressMessages(as_network(data.frame(from = ends[, 1], to = ends[, 2]), type = "directed"))
}

test_that("one-mode indices equal igraph's", {
  skip_if_not_installed("igraph")
  withr::local_seed(1)
  for (type in c("directed", "undirected")) {
    y <- random_links(40, 0.2, type, weighted = TRUE)
    x <- as_network(y, type = type)
    graph <- igraph::graph_from_adjacency_matrix(y, type, weighted = TRUE)
    plain <- igraph::graph_from_adjacency_matrix(1 * (y + t(y) > 0), "undirected")
    found <- coef(network_indices(x, c("connectance", "reciprocity", "transitivity")))
    expect_equal(unname(found), c(
      igraph::edge_density(graph), if (type == "directed") igraph::reciprocity(graph) else NA,
      igraph::transitivity(plain)
    ))
    expect_equal(of_nodes(x, "degree"), as.double(igraph::degree(graph)))
    expect_equal(of_nodes(x, "strength"), igraph::strength(graph))
    expect_equal(of_nodes(x, "transitivity"), igraph::transitivity(plain, "local"))
    modules <- find_modules(x, replicates = 0)
    weights <- igraph::E(graph)$weight
    expect_equal(modules$modularity, igraph::modularity(graph, block_labels(modules), weights))
    expect_equal(sum(tidy(modules)$modularity), modules$modularity)
  }
  expect_gte(modules$modularity, max(igraph::cluster_louvain(graph)$modularity) - 1e-12)
})

test_that("trophic levels and omnivory solve their equations, with loops or without", {
  withr::local_seed(2)
  for (nodes in c(15, 60, 400)) {
    for (loops in c(FALSE, TRUE)) {
      y <- random_links(nodes, 6 / nodes, weighted = TRUE)
      y[1, ] <- 1
      y[, 1:2] <- 0
      if (!loops) y[lower.tri(y)] <- 0
      y[2, 3] <- 1
      x <- as_network(y, type = "directed")
      truth <- solved_levels(y)
      expect_equal(trophic_levels(x), truth$level)
      expect_equal(
        unname(coef(network_indices(x, c("mean_trophic_level", "omnivory"), replicates = 0))),
        c(mean(truth$level), mean(truth$omnivory, na.rm = TRUE))
      )
      if (nodes > 60) next
      expect_equal(of_nodes(x, c("trophic_level", "omnivory")), unlist(truth, use.names = FALSE))
      expect_equal(of_nodes(x, c("out_degree", "in_degree")), c(rowSums(y > 0), colSums(y > 0)))
    }
  }
  ring <- matrix(0, 1000, 1000)
  ring[cbind(1:1000, c(2:1000, 2))] <- 1
  ring <- ring[1000:1, 1000:1]
  expect_equal(trophic_levels(as_network(ring, type = "directed")), solved_levels(ring)$level)
})

test_that("a web without levels says why, and self-loops change nothing", {
  loop <- food_chain("ab", "bc", "ca")
  expect_match(tidy(network_indices(loop, "omnivory"))$reason, "no basal species, one without")
  partly <- food_chain("ab", "cd", "dc", "de", "be")
  expect_match(tidy(network_indices(partly, "mean_trophic_level"))$reason, "3 nodes are fed by")
  levels <- node_indices(partly, "trophic_level")
  expect_equal(levels$estimate[order(levels$node)], c(1, 2, NA, NA, NA))
  expect_match(levels$reason[levels$node == "e"], "fed by a loop")
  expect_equal(of_nodes(food_chain("aa", "ab", "bb", "bc"), "trophic_level"), 1:3)
})

test_that("two nodes, no links and the wrong type give NA with the reason, or an error", {
  pair <- tidy(network_indices(food_chain("ab"), null = TRUE, replicates = 19))
  expect_equal(pair$estimate, c(0.5, 0, NA, 0, 1.5, 0))
  expect_false(anyNA(pair$reason))
  expect_equal(unname(block_labels(find_modules(food_chain("ab")))), c(1, 1))
  expect_error(network_indices(matrix(0, 3, 3), type = "directed"), "needs some links")
  lake <- example_network("tuesday_lake")
  expect_match(tidy(network_indices(lake, c("omnivory", "h2")))$reason[2], "is for bipartite")
  mixed <- node_indices(lake, c("d_prime", "degree"))
  expect_equal(mixed$estimate, c(rep(NA, lake$dim[1]), of_nodes(lake, "degree")))
  expect_error(node_indices(example_network("Safariland"), "trophic_level"), "is for directed")
  expect_error(completeness(lake), "is for bipartite")
  expect_match(find_modules(lake, "vaznull", 19)$reason, "not for directed")
})

test_that("an undirected link is left out whole, with its date or alone", {
  withr::local_seed(3)
  dates <- replicate(6, random_links(12, 0.12, "undirected"))
  seen <- which(dates > 0 & c(upper.tri(dates[, , 1])), arr.ind = TRUE)
  x <- as_network(data.frame(seen), 1, 2, type = "undirected", samples = "dim3")
  closure <- function(y) {
    y <- 1 * (y > 0)
    sum(y * y %*% y) / sum(rowSums(y) * (rowSums(y) - 1))
  }
  without <- vapply(1:6, function(date) closure(over_dates(dates, -date)), 0)
  found <- tidy(network_indices(x, list("transitivity", own = closure)))
  expect_equal(found$estimate, rep(closure(over_dates(dates)), 2))
  expect_equal(found$std.error, rep(jackknife_error(without), 2))

  bare <- as_network(over_dates(dates), type = "undirected")
  job <- core_job(bare, "transitivity")
  replicates <- core_resample(bare, job, list(), 0, deletion_groups(bare))
  y <- over_dates(dates)
  expect_equal(c(replicates$links), vapply(which(y > 0 & upper.tri(y)), function(cell) {
    closure(pmin(replace(y, cell, 0), t(replace(y, cell, 0))))
  }, 0))
})

test_that("connectance and reciprocity go by the dyads that were observed", {
  withr::local_seed(4)
  y <- random_links(20, 0.4)
  y[1:5, ] <- NA
  diag(y) <- NA
  x <- as_network(y, type = "directed")
  found <- tidy(network_indices(x, c("connectance", "reciprocity", "transitivity")))
  expect_equal(found$estimate, c(mean(y, na.rm = TRUE), mean(t(y)[which(y > 0)], na.rm = TRUE), NA))
})

test_that("the switching null finds planted modules, and keeps degrees and values", {
  withr::local_seed(5)
  x <- draw_network(sbm_model(rep(1 / 3, 3), 0.03 + diag(0.4, 3), type = "directed"), 45)
  modules <- find_modules(x, replicates = 39)
  expect_equal(c(modules$null, modules$p.value), c("switching", 1 / 40))
  expect_equal(sum(table(augment(modules)$module, x$origin$labels) > 0), 3)
  expect_s3_class(plot(modules), "ggplot")
  kept <- list("reciprocity", total = function(y) sum(y^2), degrees = function(y) {
    sum(rowSums(y > 0)^2 * colSums(y > 0))
  })
  y <- random_links(20, weighted = TRUE)
  tested <- tidy(network_indices(y, kept, null = TRUE, replicates = 19, type = "directed"))
  expect_equal(tested$null.sd, c(0, 0, 0))
})

test_that("an index that hangs on a few links has an interval though every date saw them", {
  visits <- data.frame(
    from = c("a", "b", "b", "c", "a"), to = c("b", "a", "c", "d", "d"), date = rep(1:9, each = 5)
  )
  x <- as_network(visits, "from", "to", type = "directed", samples = "date")
  terms <- c("reciprocity", "connectance")
  over_links <- tidy(network_indices(as.matrix(x), terms, type = "directed"))$std.error
  expect_equal(tidy(network_indices(x, terms))$std.error, c(over_links[1] * sqrt(4 / 12), NA))
})
