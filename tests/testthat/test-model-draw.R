test_that("each shape and family has its block means and variances", {
  set.seed(1)
  for (type in network_types) {
    means <- matrix(c(0.8, 0.2, if (type == "undirected") 0.2 else 0.05, 0.5), 2)
    for (family in model_families) {
      model <- sbm_model(
        c(0.4, 0.6), means, family, type,
        dispersion = switch(family, lognormal_hurdle = 0.25, if (family %in% dispersed_families) 2),
        trials = if (family == "binomial") 3, presence = if (is_hurdle(family)) 0.3
      )
      x <- as_network(draw_network(model, if (type == "bipartite") c(150, 200) else 200))
      labels <- both_sides(x$origin$labels)
      y <- as.matrix(x)
      dyads <- switch(type, undirected = upper.tri(y), directed = row(y) != col(y), TRUE)
      mu <- means[labels$rows, labels$columns][dyads]
      variance <- switch(family,
        bernoulli = mu * (1 - mu), poisson = mu, binomial = mu * (1 - mu / 3), gaussian = 2,
        negative_binomial = mu + mu^2 / 2, exponential = mu^2, hurdle = mu^2 * (1.5 / 0.3 - 1),
        lognormal_hurdle = mu^2 * (exp(0.25) / 0.3 - 1)
      )
      scores <- (y[dyads] - mu) / sqrt(variance)
      expect_lt(max(abs(tapply(scores, mu, function(z) sum(z) / sqrt(length(z))))), 4)
      expect_equal(mean(scores^2), 1, tolerance = 0.12)
      expect_equal(isSymmetric(y), type == "undirected")
    }
  }
})

test_that("dense Poisson cells are independent with their own means, in light and heavy columns", {
  set.seed(9)
  weights <- list(rows = c(0, rep(c(0.1, 1, 2.5), 100)), columns = rep(c(0.5, 2, 30), 100))
  labels <- lapply(weights, function(side) rep(1L, length(side)))
  y <- draw_from_blocks(labels, matrix(1), value_law("poisson"), "bipartite", weights)$values
  mu <- outer(weights$rows, weights$columns)
  expect_true(all(y[1, ] == 0))
  for (mean in unique(c(mu[-1, ]))) {
    fit <- count_fit(y[mu == mean], function(p) qpois(p, mean), function(q) ppois(q, mean))
    expect_gt(fit, 1e-3)
  }
  expect_equal(mean(colSums(y - mu)^2 / colSums(mu)), 1, tolerance = 0.25)
})

test_that("sparse draws have the right totals for each node, with heavy tails too", {
  set.seed(2)
  for (family in c("poisson", "negative_binomial")) {
    model <- bedd_model(0.03, f = qlnorm, g = function(u) qgamma(u, 0.5), family = family)
    x <- as_network(draw_network(model, c(700, 900)))
    expect_type(x$values, "list")
    y <- as.matrix(x)
    mu <- 0.03 * outer(x$origin$weights$rows, x$origin$weights$columns)
    variance <- mu + (family != "poisson") * mu^2
    present <- if (family == "poisson") 1 - exp(-mu) else mu / (1 + mu)
    for (part in split(seq_along(mu), findInterval(mu, c(0.003, 0.03, 0.3, 2)))) {
      expect_lt(abs(total_z(y[part], mu[part], variance[part])), 4)
      expect_lt(abs(total_z(y[part] > 0, present[part], (present * (1 - present))[part])), 4)
    }
    expect_equal(mean(rowSums(y - mu)^2 / rowSums(variance)), 1, tolerance = 0.25)
  }
})

test_that("sparse one-mode draws keep their block rates, with certain and impossible links", {
  set.seed(3)
  means <- matrix(c(1, 0, 0.02, 0, 0.05, 0.01, 0.02, 0.01, 0.03), 3)
  for (type in c("undirected", "directed")) {
    x <- as_network(draw_network(sbm_model(c(0.05, 0.45, 0.5), means, type = type), 600))
    expect_type(x$values, "list")
    y <- as.matrix(x)
    mu <- means[x$origin$labels, x$origin$labels]
    off <- row(y) != col(y)
    rates <- as.vector(tapply(y[off], mu[off], mean))
    expect_lt(max(abs(rates - sort(unique(c(means))))), 0.004)
    expect_true(all(y[off & mu == 1] == 1) && all(y[mu == 0] == 0))
    expect_lt(abs(total_z(y[upper.tri(y)], mu[upper.tri(y)], (mu * (1 - mu))[upper.tri(y)])), 4)
  }
})

test_that("a network of ten billion dyads is drawn sparsely, and a dense one is refused", {
  set.seed(4)
  x <- draw_network(sbm_model(1, 2e-5), 1e5)
  expect_lt(abs(x$facts$links - 2e-5 * choose(1e5, 2)), 4 * sqrt(1e5))
  expect_error(draw_network(two_blocks(), 1e5), class = "exchnet_error_limit")
  expect_error(draw_network(bedd_model(1e-20), 2e9), class = "exchnet_error_limit")
})

test_that("graphon draws have their means, dense and sparse", {
  set.seed(5)
  for (lambda in c(2, 0.02)) {
    x <- as_network(draw_network(graphon_model(two_modules, lambda), c(500, 400)))
    expect_equal(is.list(x$values), lambda < 1)
    mu <- lambda * outer(x$origin$positions$rows, x$origin$positions$columns, two_modules)
    for (part in split(seq_along(mu), mu > lambda)) {
      expect_lt(abs(total_z(as.matrix(x)[part], mu[part], mu[part])), 4)
    }
  }
})

test_that("counts too large for an integer are kept", {
  set.seed(6)
  expect_equal(mean(as.matrix(draw_network(bedd_model(1e12), 10))), 1e12, tolerance = 1e-6)
})

test_that("draws given labels and weights respect them", {
  set.seed(7)
  weights <- rep(c(1, 3), 100)
  law <- value_law("hurdle", 2)
  mu <- 2 * outer(weights, weights)
  x <- draw_from_blocks(rep(1L, 200), matrix(2), law, "undirected", weights, matrix(0.5))
  y <- as.matrix(as_network(x))[upper.tri(mu)]
  expect_equal(as.vector(tapply(y, mu[upper.tri(mu)], mean)), c(2, 6, 18), tolerance = 0.06)
  expect_equal(mean(y > 0), 0.5, tolerance = 0.03)
})

test_that("the seed decides a draw, and the number of threads does not", {
  for (model in list(bedd_model(1, 3, 2), bedd_model(0.01, 3, 2), graphon_model(two_modules))) {
    draws <- lapply(1:2, function(threads) {
      withr::local_options(exchnet.threads = threads)
      set.seed(8)
      draw_network(model, c(300, 800))
    })
    expect_identical(draws[[1]], draws[[2]])
  }
})

test_that("a size that does not suit the model is refused", {
  for (size in list(NULL, 1, c(5, 6), 2.5, NA, "9", 1:3)) {
    expect_error(draw_network(two_blocks(), size), "size", class = "exchnet_error")
  }
  expect_equal(dim(draw_network(bedd_model(), c(columns = 3, rows = 2))), 2:3)
})
