test_that("h1, h2 and F2 have the paper's closed forms", {
  f <- power_moment(3, 1:4)
  g <- power_moment(2, 1:4)
  theory <- ustat_theory(bedd_model(1.5, 3, 2), c("h1", "F2", "h2", "h4", "h6"), c(30, 70))
  expect_equal(
    coef(theory),
    c(h1 = 1.5^2 * 3, F2 = 3, h2 = 1.5^2, h4 = 1.5^4 * f[4] * 4, h6 = 1.5^3 * f[3] * 2),
    tolerance = 1e-9
  )
  delta <- (f[4] + f[2] * (4 * f[2]^2 - f[2] - 4 * f[3])) / 30
  expect_equal(
    vcov(theory)[cbind(c("h1", "h2", "h1", "F2"), c("h1", "h2", "h2", "F2"))],
    c(
      1.5^4 * ((f[4] - f[2]^2) / 30 + 4 * f[2]^2 * (g[2] - 1) / 70),
      1.5^4 * (4 * (f[2] - 1) / 30 + 4 * (g[2] - 1) / 70),
      1.5^4 * (2 * (f[3] - f[2]) / 30 + 4 * f[2] * (g[2] - 1) / 70),
      delta
    ),
    tolerance = 1e-9
  )
  expect_equal(c(vcov(delta_method(theory, ~ h1 / h2))), delta, tolerance = 1e-9)
})

test_that("motif 5 has the paper's closed form", {
  f <- power_moment(2, 1:4)
  g <- power_moment(1.5, 1:4)
  lambda <- 0.1
  mean <- lambda^3 * f[2] * g[2] * (1 - lambda * f[2] * g[2])
  side <- function(f, g) {
    4 * lambda^6 * g[2]^2 * (
      lambda^2 * f[4] * f[2]^2 * g[2]^2 - lambda * f[4] * f[2] * g[2] -
        lambda * f[3] * f[2]^2 * g[2] + f[3] * f[2] / 2 + f[4] / 4 + f[2]^3 / 4
    ) - 4 * mean^2
  }
  model <- bedd_model(lambda, 2, 1.5, family = "bernoulli")
  theory <- ustat_theory(model, c("h7", "motif5"), c(30, 70))
  expect_equal(unname(coef(theory)), c(1, 4) * mean, tolerance = 1e-9)
  variance <- side(f, g) / 30 + side(g, f) / 70
  expect_equal(unname(vcov(theory)), outer(c(1, 4), c(1, 4)) * variance, tolerance = 1e-9)
})

test_that("kernels that are not in the paper match their Monte Carlo mean and variance", {
  set.seed(1)
  kernels <- list(a = ~ (Y[1, 1] > 0) * Y[1, 2] * log1p(Y[2, 1]), b = ~ Y[1, 1]^2 * (Y[2, 1] == 0))
  model <- bedd_model(2, 1.5, 1.3, family = "negative_binomial", dispersion = 4)
  theory <- ustat_theory(model, kernels, c(90, 130))
  draws <- t(replicate(600, {
    kernel_values(draw_network(model, c(90, 130)), kernels, nodes = FALSE)$estimate
  }))
  expect_lt(max(abs(colMeans(draws) - coef(theory)) / sqrt(diag(vcov(theory)) / 600)), 3.5)
  # The sample variance has a relative error of sqrt(2 / 600) = 0.06.
  expect_lt(max(abs(cov(draws) / vcov(theory) - 1)), 0.2)
})

test_that("every shape of kernel equals a sum over all placings of its nodes in blocks", {
  set.seed(2)
  shares <- list(c(0.3, 0.7), c(0.2, 0.3, 0.5))
  means <- matrix(runif(6), 2)
  theory <- ustat_theory(sbm_model(shares, means), paste0("motif", 1:44), c(10, 20))
  motifs <- motif_table()
  for (motif in 1:44) {
    links <- motifs$links[[motif]]
    side <- rep(1:2, dim(links))
    placings <- as.matrix(expand.grid(lapply(shares, seq_along)[side]))
    mass <- apply(placings, 1, function(z) prod(mapply(`[`, shares[side], z)))
    value <- motifs$labelings[motif] *
      apply(placings, 1, function(z) prod(dbinom(links, 1, means[z[side == 1], z[side == 2]])))
    mean <- sum(mass * value)
    variances <- vapply(1:2, function(one) {
      given <- function(node) rowsum(mass * value, placings[, node]) / shares[[one]] - mean
      sum(shares[[one]] * Reduce(`+`, lapply(which(side == one), given))^2)
    }, numeric(1))
    expect_equal(coef(theory)[[motif]], mean)
    expect_equal(vcov(theory)[motif, motif], sum(variances / c(10, 20)))
  }
})

test_that("each family gives its own moments and chance of a zero", {
  moments <- function(...) {
    kernels <- list(~ Y[1, 1]^2, ~ Y[1, 1] == 0)
    unname(coef(ustat_theory(sbm_model(list(1, 1), 2, ...), kernels, 10)))
  }
  expect_equal(moments("poisson"), c(6, exp(-2)))
  expect_equal(moments("binomial", trials = 5), c(5.2, 0.6^5))
  expect_equal(moments("negative_binomial", dispersion = 0.5), c(14, sqrt(0.2)))
  expect_equal(moments("gaussian", dispersion = 3), c(7, 0), tolerance = 1e-6)
  expect_equal(moments("exponential"), c(8, 0))
  expect_equal(moments("hurdle", dispersion = 2, presence = 0.4), c(15, 0.6))
})

test_that("heavy tails and graphons are integrated accurately", {
  lognormal <- function(u) qlnorm(u, -log(2) / 2, sqrt(log(2)))
  theory <- ustat_theory(bedd_model(1, f = lognormal), c("F2", "motif1"), 50)
  linked <- integrate(function(u) 1 - exp(-lognormal(u)), 0, 1, rel.tol = 1e-9)$value
  expect_equal(unname(coef(theory)), c(2, linked), tolerance = 1e-6)
  expect_equal(vcov(theory)[1, 1], (64 + 2 * (16 - 2 - 32)) / 50, tolerance = 1e-5)
  cycle <- ~ Y[1, 1] * Y[1, 2] * Y[2, 1] * Y[2, 2]
  expect_equal(unname(coef(ustat_theory(graphon_model(two_modules), cycle, 9))), 1 + 0.5^4)
  product <- graphon_model(function(u, v) u * v^2, 2)
  same <- bedd_model(2, f = function(u) u, g = function(v) v^2)
  expect_equal(vcov(ustat_theory(product, cycle, 9)), vcov(ustat_theory(same, cycle, 9)))
})

test_that("a degenerate or infinite variance is reported", {
  even <- ustat_theory(bedd_model(1, 1, 2), c("F2", "G2"), 50)
  expect_equal(even$degenerate, c(F2 = TRUE, G2 = FALSE))
  expect_output(print(even), "F2: The variance is degenerate")
  product_form <- ~ Y[1, 1] * Y[2, 2] * (Y[1, 1] - Y[1, 2] - 1)
  expect_true(ustat_theory(bedd_model(1, 3, 2), product_form, 50)$degenerate)
  pareto <- ustat_theory(bedd_model(f = function(u) (1 - u)^(-1 / 3)), c("h5", "F2", "F4"), 50)
  expect_equal(unname(is.na(coef(pareto))), c(FALSE, FALSE, TRUE))
  expect_equal(unname(is.na(diag(vcov(pareto)))), c(FALSE, TRUE, TRUE))
  expect_output(print(pareto), "F2: The variance is undefined")
})

test_that("a random lambda must be conditioned on, and other requests are refused", {
  model <- bedd_model(function() rexp(1), 3, 2)
  expect_equal(coef(ustat_theory(model, "h2", 50, lambda = 3)), c(h2 = 9))
  expect_error(ustat_theory(model, "h2", 50), "origin", class = "exchnet_error")
  expect_error(ustat_theory(two_blocks(), "h2", 50), "self-loop")
  expect_error(ustat_theory(bedd_model(), max, 50), "sum of products", class = "exchnet_error")
  expect_error(ustat_theory(bedd_model(), "h9", 50), class = "exchnet_error")
})
