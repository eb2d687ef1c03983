# The mean and the first-order variance of a function of some nodes' blocks, by listing them all.
over_blocks <- function(shares, nodes, fun) {
  blocks <- as.matrix(expand.grid(rep(list(seq_along(shares)), nodes)))
  terms <- apply(blocks, 1, function(own) fun(own) * prod(shares[own]))
  effects <- rowSums(apply(blocks, 2, function(own) tapply(terms, own, sum) / shares - sum(terms)))
  c(sum(terms), sum(shares * effects^2))
}

mean_and_variance <- function(model, kernel) {
  theory <- ustat_theory(model, kernel, size = 100)
  unname(c(coef(theory), 100 * vcov(theory)))
}

test_that("one-mode theory equals a sum over all the nodes' blocks", {
  withr::local_seed(1)
  shares <- c(0.2, 0.3, 0.5)
  p <- matrix(runif(9), 3)
  directed <- sbm_model(shares, p, "poisson", "directed")
  expect_equal(
    mean_and_variance(directed, ~ Y[1, 2]^2 * Y[2, 1] * Y[3, 2] * Y[3, 4] * Y[4, 1]),
    over_blocks(shares, 4, function(z) {
      m <- p[z, z]
      (m[1, 2] + m[1, 2]^2) * m[2, 1] * m[3, 2] * m[3, 4] * m[4, 1]
    })
  )
  expect_equal(
    mean_and_variance(sbm_model(shares, p, type = "directed"), "030C"),
    over_blocks(shares, 3, function(z) {
      2 * prod(p[cbind(z, z[c(2, 3, 1)])], 1 - p[cbind(z[c(2, 3, 1)], z)])
    })
  )
  p <- (p + t(p)) / 2
  undirected <- sbm_model(shares, p)
  expect_equal(mean_and_variance(undirected, "G15"), over_blocks(shares, 5, function(z) {
    12 * prod(p[cbind(z, z[c(2:5, 1)])], 1 - p[cbind(z, z[c(3:5, 1:2)])])
  }))
  # Both orders name the same tie.
  expect_equal(
    mean_and_variance(undirected, ~ Y[1, 2] * Y[2, 1]), mean_and_variance(undirected, "lambda")
  )
  expect_error(ustat_theory(undirected, ~ Y[1, 1] * Y[1, 2], 10), class = "exchnet_error")
})

test_that("degree models have the moments of their weights", {
  terms <- c("F2", "G2", "correlation")
  against <- bedd_model(0.1, f = qexp, g = function(u) qexp(1 - u), type = "directed")
  expect_equal(
    unname(coef(ustat_theory(against, terms, 50))), c(2, 2, 1 - pi^2 / 6), tolerance = 1e-3
  )
  steps <- bedd_model(1, f = function(u) 1 + (u > 0.3), g = function(u) 3 - (u > 0.77),
                      type = "directed")
  blocks <- sbm_model(c(0.3, 0.47, 0.23), outer(c(1, 2, 2) / 1.7, c(3, 3, 2) / 2.77), "poisson")
  expect_equal(tidy(ustat_theory(steps, terms, 50)), tidy(ustat_theory(blocks, terms, 50)))
  # A triangle has the mean lambda^3 F2^3, to which each node brings the square of its weight.
  gamma <- bedd_model(0.5, f = qexp, type = "undirected")
  expect_equal(
    mean_and_variance(gamma, ~ Y[1, 2] * Y[2, 3] * Y[1, 3]), c(1, 9 * (24 - 4) / 4),
    tolerance = 1e-6
  )
  expect_true(ustat_theory(bedd_model(0.2, type = "undirected"), "G8", 50)$degenerate)
})

test_that("one-mode draws have the mean and the spread that the theory gives", {
  withr::local_seed(2)
  models <- list(
    bedd_model(0.5, 1.5, 2, type = "directed"), bedd_model(0.5, 1.5, type = "undirected"),
    graphon_model(function(u, v) u * (1 + v^2), 0.2, "bernoulli", type = "directed"),
    graphon_model(function(u, v) u + v, 0.3, "bernoulli", type = "undirected")
  )
  for (model in models) {
    paths <- replicate(150, {
      y <- as.matrix(draw_network(model, 100))
      (sum(colSums(y) * rowSums(y)) - sum(y * t(y))) / (100 * 99 * 98)
    })
    theory <- tidy(ustat_theory(model, ~ Y[1, 2] * Y[2, 3], 100))
    expect_lt(abs(mean(paths) - theory$estimate), 4 * theory$std.error / sqrt(150))
    expect_equal(sd(paths) / theory$std.error, 1, tolerance = 0.2)
  }
})

test_that("a large one-mode graphon is drawn sparsely, and an undirected model is symmetric", {
  withr::local_seed(3)
  for (type in c("directed", "undirected")) {
    x <- draw_network(graphon_model(function(u, v) u + v, 0.005, type = type), 2000)
    expect_true(is.list(x$values))
    y <- as.matrix(x)
    expect_equal(c(isSymmetric(y), sum(diag(y))), c(type == "undirected", 0))
    expect_equal(sum(y) / (0.01 * 1999 * sum(x$origin$positions)), 1, tolerance = 0.04)
  }
  expect_error(graphon_model(function(u, v) u, type = "undirected"), "symmetric")
  expect_error(bedd_model(G2 = 2, type = "undirected"), "one weight")
})

test_that("a study of a one-mode model knows the truth of its terms", {
  withr::local_seed(4)
  model <- bedd_model(0.15, 1.5, 1.5, family = "bernoulli", type = "directed")
  study <- simulation_study(model, 40, 30, list(heterogeneity, motif_frequencies))
  expect_equal(study$truth[1:3], c(1.5, 1.5, 1))
  common <- study[study$term %in% c("021D", "021C", "030T"), ]
  expect_equal(common$mean, common$truth, tolerance = 0.1)
})
