uneven_web <- function(rows = 30, columns = 40, trait = numeric(rows)) {
  rate <- exp(outer(trait + stats::rnorm(rows, 0, 0.7), stats::rnorm(columns, 0, 0.7), "+") - 0.5)
  array(stats::rpois(length(rate), rate), dim(rate))
}

test_that("the regression is the mode of its posterior, and has that curvature", {
  set.seed(1)
  trait <- stats::rnorm(12)
  counts <- uneven_web(12, 15, trait)
  z <- matrix(stats::rnorm(180), 12)
  terms <- cbind(1, trait[row(z)], c(z), diag(12)[row(z), ], diag(15)[col(z), ])
  for (law in list(stats::poisson(), stats::binomial("cloglog"))) {
    binary <- law$family == "binomial"
    y <- if (binary) sign(counts) else counts
    fit <- fit_sbm(y, 1, if (!binary) "poisson", covariates = ~ trait + z, degree_corrected = TRUE)
    found <- regress_on_nodes(fit)
    precision <- rep(c(0, 1 / unlist(found$variances)), c(3, 12, 15))
    loss <- function(at) {
      sum(law$dev.resids(c(y), law$linkinv(c(terms %*% at)), rep(1, 180)), precision * at^2) / 2
    }
    best <- stats::optim(numeric(30), loss, method = "BFGS", hessian = TRUE,
                         control = list(reltol = 1e-14, maxit = 1000))
    ours <- unname(c(found$intercept, found$effects, unlist(found$nodes)))
    expect_equal(ours, best$par, tolerance = 1e-3)
    expect_equal(unname(found$covariance), solve(best$hessian)[2:3, 2:3], tolerance = 1e-2)
  }
})

test_that("sums over partners give the node effects that single dyads give", {
  set.seed(2)
  for (type in network_types) {
    y <- uneven_web(30, 30)
    if (type == "undirected") y <- y * upper.tri(y) + t(y * upper.tri(y))
    if (type != "bipartite") diag(y) <- 0
    x <- observe_dyads(as_network(y, type = type), rho = 0.8)
    fit <- fit_sbm(x, 1, "poisson", degree_corrected = TRUE)
    fit$labels <- both_sides(rep(1:2, 15))
    offsets <- matrix(c(0.3, -0.2, -0.2, 0.1), 2)
    problem <- sbm_problem(replace(fit, "node_effects", list(NULL)))
    by_sums <- call_core(core_sbm_node_effects(problem, part_labels(fit), offsets))
    problem$networks[[1]]$dyads <- dyad_terms(replace(fit, "node_effects", list(NULL)))
    expect_equal(call_core(core_sbm_node_effects(problem, part_labels(fit), offsets)), by_sums,
                 tolerance = 1e-3)
  }
})

test_that("a trait is estimable beside node effects, with nodes as its replicates", {
  set.seed(3)
  trait <- stats::rnorm(30)
  y <- uneven_web(trait = 0.8 * trait)
  by_nodes <- stats::coef(summary(stats::lm(log(rowSums(y) + 0.5) ~ trait)))["trait", ]
  for (corrected in c(FALSE, TRUE)) {
    fit <- fit_sbm(y, family = "poisson", covariates = ~trait, degree_corrected = corrected)
    row <- utils::tail(tidy(fit), 1)
    expect_equal(c(confint(fit, "trait")), c(row$conf.low, row$conf.high))
    expect_lt(abs(row$estimate - by_nodes[[1]]), by_nodes[[2]])
    expect_equal(row$std.error / by_nodes[[2]], 1, tolerance = 0.3)
  }
})

test_that("degree-corrected presence is at least one event, and no link is impossible", {
  set.seed(4)
  y <- sign(uneven_web())
  y[1, ] <- 0
  fit <- fit_sbm(y, degree_corrected = TRUE)
  expect_equal(unname(fit$blocks), c(1, 1))
  rate <- outer(fit$node_effects$rows, fit$node_effects$columns) * exp(fit$levels[1])
  expect_equal(unname(fitted(fit)), 1 - exp(-rate))
  expect_equal(fit$loglik, sum(stats::dbinom(y, 1, 1 - exp(-rate), log = TRUE)))
  expect_gt(min(fitted(fit)), 1e-3)
})

test_that("the summary's gains are those of nested regressions", {
  set.seed(5)
  trait <- stats::rnorm(30)
  y <- uneven_web(trait = trait)
  found <- summary(fit_sbm(y, 1, "poisson", covariates = ~trait))
  deviances <- stats::anova(stats::glm(c(y) ~ trait[row(y)], stats::poisson()))$Deviance
  expect_equal(found$explained$part, c("trait", "abundance", "blocks"))
  expect_equal(found$explained$gain[c(1, 3)], c(deviances[2] / 2, 0), tolerance = 1e-5)
  expect_output(print(found), "abundance")
})

test_that("leaving the zeros to sums changes neither the EM nor the node effects", {
  set.seed(6)
  for (type in network_types) {
    means <- matrix(c(0.16, 0.02, 0.02, 0.1), 2)
    shares <- if (type == "bipartite") list(c(0.5, 0.5), c(0.5, 0.5)) else c(0.5, 0.5)
    x <- observe_dyads(draw_network(sbm_model(shares, means, type = type), 120), rho = 0.9)
    fit <- fit_sbm(x, 2, degree_corrected = TRUE)
    expect_true(lists_only_links(fit))
    both <- function(fit, run) {
      problem <- sbm_problem(fit)
      by_links <- run(problem)
      problem$networks[[1]]$dyads <- dyad_terms(fit)
      expect_equal(by_links, run(problem), tolerance = 1e-4)
    }
    both(fit, function(problem) {
      found <- call_core(core_sbm_estimate(problem, part_labels(fit), fit$control))
      list(found$score, found$networks[[1]]$memberships)
    })
    both(replace(fit, "node_effects", list(NULL)), function(problem) {
      call_core(core_sbm_node_effects(problem, part_labels(fit), block_offsets(fit)))
    })
  }
})
