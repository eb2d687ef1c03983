observed_cells <- function(x) !is.na(as.matrix(x))

test_that("dyad designs observe at their rates, and change no value", {
  set.seed(1)
  for (x in drawn_shapes()) {
    y <- as.matrix(x)
    off <- x$type == "bipartite" | row(y) != col(y)
    labels <- both_sides(x$origin$labels)
    rates <- matrix(c(0.9, 0.2, if (x$type == "undirected") 0.2 else 0.6, 0.4), 2)
    check <- function(hidden, chance) {
      seen <- observed_cells(as_network(hidden))
      chance <- array(chance, dim(y))[off]
      expect_lt(max(abs(tapply(seen[off] - chance, chance, mean))), 0.04)
      expect_equal(as.matrix(hidden)[seen & off], y[seen & off])
      if (x$type == "undirected") expect_true(isSymmetric(seen))
    }
    for (rho in c(0.1, 0.8, 1)) check(observe_dyads(x, rho = rho), rho)
    check(observe_dyads(x, "block-dyad", rates), rates[labels$rows, labels$columns])
    for (rho in list(c(0.2, 0.9), c(0.9, 0.3))) {
      check(observe_dyads(x, "double-standard", rho), rho[y + 1])
    }
  }
})

test_that("a sampled node reveals its dyads; in a directed network, its outgoing ones", {
  set.seed(2)
  for (x in drawn_shapes(40)) {
    seen <- observed_cells(observe_dyads(x, "node", 0.4))
    if (x$type != "bipartite") diag(seen) <- TRUE
    rows <- rowSums(!seen) == 0
    columns <- colSums(!seen) == 0 & x$type != "directed"
    expected <- outer(rows, columns, `|`)
    if (x$type != "bipartite") diag(expected) <- TRUE
    expect_equal(seen, expected, ignore_attr = TRUE)
    expect_lt(abs(mean(rows) - 0.4), 0.25)
  }
})

test_that("nodes are sampled by block and by degree, and a huge network stays sparse", {
  set.seed(3)
  x <- draw_network(sbm_model(c(0.5, 0.5), diag(c(1, 2)) / 1e4), 5e4)
  by_block <- observe_dyads(x, "block-node", c(0.2, 0.7))$mask$rows
  expect_equal(as.vector(tapply(by_block, x$origin$labels, mean)), c(0.2, 0.7), tolerance = 0.03)
  by_degree <- observe_dyads(x, "degree", coefficients = c(-2, 0.5))$mask$rows
  fit <- glm(by_degree ~ diff(x$values$start), family = binomial)
  expect_equal(unname(coef(fit)), c(-2, 0.5), tolerance = 0.04)
  expect_equal(observe_dyads(x, rho = 1e-4)$facts$observed, 1e-4 * choose(5e4, 2), tolerance = 0.02)
  expect_error(observe_dyads(x, rho = 0.5), class = "exchnet_error_limit")
})

test_that("each snowball wave adds the partners of the one before", {
  for (type in network_types) {
    set.seed(4)
    x <- draw_network(sbm_model(1, 0.02, type = type), 100)
    y <- replace(as.matrix(x), is.na(as.matrix(x)), 0)
    waves <- lapply(1:3, function(waves) {
      set.seed(5)
      unname(designs$snowball$draw(x, list(rho = 0.05, waves = waves))[node_sides(x)])
    })
    for (wave in 2:3) {
      before <- waves[[wave - 1]]
      last <- length(before)
      expect_equal(waves[[wave]][[last]], before[[last]] | drop(before[[1]] %*% y) > 0)
      if (last == 2) expect_equal(waves[[wave]][[1]], before[[1]] | drop(y %*% before[[2]]) > 0)
    }
    expect_gt(sum(waves[[3]][[1]]), sum(waves[[1]][[1]]))
  }
})

test_that("missing dyads stay missing, names are kept, and labels are matched by name", {
  y <- matrix(c(1, NA, 3, 4, 5, 6), 2, dimnames = list(c("a", "b"), c("x", "y", "z")))
  expect_equal(as.matrix(observe_dyads(y, rho = 1)), y)
  labels <- list(c(b = 1, a = 2), c(1, 1, 1))
  hidden <- observe_dyads(y, "block-dyad", c(1, 0), labels = labels)
  expect_equal(as.matrix(hidden), replace(y, row(y) == 1, NA))
  expect_equal(hidden$origin$design, list(name = "block-dyad", rho = c(1, 0)))
})

test_that("arguments that do not suit the design are refused", {
  set.seed(6)
  x <- draw_network(two_blocks(), 30)
  refused <- function(text, ...) expect_error(observe_dyads(...), text, class = "exchnet_error")
  refused("rho", x)
  refused("at most 1", x, rho = 1.5)
  refused("not `waves`", x, rho = 0.5, waves = 2)
  refused("2 probabilities", x, "double-standard", 0.5)
  refused("2 probabilities", x, "block-node", 0.5)
  refused("symmetric", x, "block-dyad", matrix(1:4 / 4, 2))
  refused("labels", as.matrix(x), "block-node", c(0.5, 0.5))
  refused("coefficients", x, "degree", 0.5)
  refused("0 or 1", matrix(1:6, 2), "degree", coefficients = c(0, 1))
})

test_that("covariates drive the sampling of nodes and of dyads through a logistic model", {
  set.seed(7)
  nodes <- data.frame(name = paste0("n", 1:600), age = rnorm(600), sex = rep(c("f", "m"), 300))
  y <- matrix(0, 600, 600, dimnames = list(nodes$name, nodes$name))
  x <- as_network(y, nodes = nodes)
  recovered <- function(fit, truth) max(abs(coef(fit) - truth) / sqrt(diag(vcov(fit))))

  seen <- observed_cells(observe_dyads(x, "covar-node", covariates = ~age, coefficients = c(-1, 2)))
  sampled <- rowSums(seen) >= 599
  expect_lt(recovered(glm(sampled ~ nodes$age, family = binomial), c(-1, 2)), 3.5)

  seen <- observed_cells(observe_dyads(
    x, "covar-dyad",
    covariates = ~ same(sex) + absdiff(age), coefficients = c(0.5, 1, -2)
  ))
  some <- which(upper.tri(y) & col(y) <= 150)
  same <- outer(nodes$sex, nodes$sex, `==`)[some]
  apart <- abs(outer(nodes$age, nodes$age, `-`))[some]
  expect_lt(recovered(glm(seen[some] ~ same + apart, family = binomial), c(0.5, 1, -2)), 3.5)
  expect_error(observe_dyads(x, "covar-node", coefficients = 1:2), class = "exchnet_error")
})
