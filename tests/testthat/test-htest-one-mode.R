uneven_ties <- function(size, density, type = "directed", spread = 0.5) {
  weights <- rlnorm(size, -spread^2 / 2, spread)
  y <- matrix(runif(size^2) < density * outer(weights, weights), size) + 0
  diag(y) <- 0
  if (type == "undirected") y <- y * upper.tri(y) + t(y * upper.tri(y))
  as_network(y, type = type)
}

test_that("motifs are compared as their copies over the density to the power of their links", {
  set.seed(1)
  webs <- list(a = uneven_ties(9, 0.5), b = uneven_ties(8, 0.3))
  values <- compare_networks(webs, statistic = "motifs")$values
  expect_equal(ncol(values), 13)
  for (name in names(webs)) {
    y <- replace(as.matrix(webs[[name]]), diag(nrow(webs[[name]])) == 1, 0)
    ijk <- as.matrix(expand.grid(rep(list(seq_len(nrow(y))), 3)))
    ijk <- ijk[apply(ijk, 1, anyDuplicated) == 0, ]
    tie <- function(from, to) y[ijk[, c(from, to)]]
    density <- mean(tie(1, 2))
    expect_equal(values[name, "021D"], 3 * mean(tie(1, 2) * tie(1, 3)) / density^2)
    expect_equal(values[name, "030T"], 6 * mean(tie(1, 2) * tie(2, 3) * tie(1, 3)) / density^3)
  }
})

test_that("a difference in density alone is no difference in motifs, and one in hubs is", {
  set.seed(2)
  for (type in c("directed", "undirected")) {
    p <- function(other) {
      compare_networks(uneven_ties(120, 0.3, type, 0.1), other, "motifs", replicates = 999)$p.value
    }
    expect_lte(sum(replicate(10, p(uneven_ties(120, 0.1, type, 0.1))) <= 0.05), 2)
    expect_lt(p(uneven_ties(120, 0.1, type, 0.6)), 0.05)
  }
})

test_that("groups, pairs and regressions take the values of heterogeneity() and the density", {
  set.seed(3)
  webs <- replicate(8, uneven_ties(30, 0.2, spread = 0.8), FALSE)
  own <- t(sapply(webs, function(x) {
    c(coef(heterogeneity(x))[c("F2", "G2")], lambda = sum(as.matrix(x), na.rm = TRUE) / (30 * 29))
  }))
  groups <- compare_networks(webs, statistic = colnames(own), groups = rep(1:2, 4))
  expect_equal(unname(groups$values), unname(own))
  pair <- compare_networks(webs[[1]], webs[[2]], colnames(own))
  expect_equal(tidy(pair)$estimate, unname(own[1, ] / own[2, ]))
  fit <- regress_networks(webs, cbind(F2, G2, lambda) ~ x, data.frame(x = 1:8))
  expect_equal(colnames(fit$values), c("log(F2)", "log(G2)", "lambda"))
  expect_equal(unname(coef(fit)), c(coef(lm(cbind(log(own[, 1:2]), own[, 3]) ~ I(1:8)))))
  plain <- regress_networks(webs, I(F2) ~ x, data.frame(x = 1:8))
  expect_equal(unname(coef(plain)), unname(coef(lm(own[, 1] ~ I(1:8)))))
})

test_that("the larger group's networks are drawn down to the smaller's nodes", {
  set.seed(4)
  webs <- lapply(rep(c(20, 60), 3), uneven_ties, 0.3)
  for (statistic in c("G2", "motifs")) {
    result <- compare_networks(webs, statistic = statistic, groups = rep(1:2, 3), thinnings = 5)
    expect_match(result$notes, "at most 20 nodes", all = FALSE)
  }
})

test_that("networks of different types are not compared", {
  set.seed(5)
  ties <- uneven_ties(20, 0.3)
  both <- uneven_ties(20, 0.3, "undirected")
  refusal <- expect_error(compare_networks(ties, both), "both", class = "exchnet_error")
  expect_match(conditionMessage(refusal), "undirected")
  result <- compare_networks(list(a = both, b = ties, c = uneven_ties(20, 0.3)))
  expect_equal(rownames(result$values), c("b", "c"))
  expect_match(result$notes, "a: Left out. It is undirected", all = FALSE)
  expect_error(compare_networks(both, both, "G2"), "F2", class = "exchnet_error")
  expect_error(compare_networks(ties, ties, method = "bedd"), "bipartite", class = "exchnet_error")
})
