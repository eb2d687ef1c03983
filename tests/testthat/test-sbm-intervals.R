for (type in network_types) {
  for (family in setdiff(model_families, "lognormal_hurdle")) {
    test_that(paste("known labels give the estimates and errors of glm():", type, family), {
      set.seed(41)
      x <- observe_dyads(draw_network(family_model(family, type), 30), rho = 0.7)
      z <- random_covariate(x)
      for (covariates in list(NULL, list(z = z))) {
        fit <- fit_family(x, family, labels = x$origin$labels, covariates = covariates)
        dyads <- labelled_dyads(fit)
        dyads$z <- z[cbind(dyads$row, dyads$column)]
        presence <- 1
        presence_variance <- 0
        if (family == "hurdle") {
          presence <- c(tapply(dyads$value > 0, dyads$pair, mean))
          presence_variance <- (1 - presence) / (presence * c(table(dyads$pair)))
          dyads <- dyads[dyads$value > 0, ]
        }
        model <- reference_glm(fit, dyads, names(covariates))
        errors <- sqrt(diag(stats::vcov(model, dispersion = reference_dispersion(fit))))
        pairs <- seq_len(nlevels(dyads$pair))
        levels <- stats::coef(model)[pairs]
        unit <- presence * (family_trials(family) %||% 1)
        table <- tidy(fit, method = "asymptotic")
        expect_equal(
          table$estimate[pairs], unname(unit * model$family$linkinv(levels)), tolerance = 1e-5
        )
        expected <- unit * model$family$mu.eta(levels) * sqrt(errors[pairs]^2 + presence_variance)
        expect_equal(table$std.error[pairs], unname(expected), tolerance = 1e-4)
        effect <- table[table$term == "z", ]
        expect_equal(effect$estimate, unname(stats::coef(model)[-pairs]), tolerance = 1e-4)
        expect_equal(effect$std.error, unname(errors[-pairs]), tolerance = 1e-4)
      }
    })
  }
}

test_that("effort is glm()'s offset, by node or by dyad", {
  set.seed(42)
  for (family in c("poisson", "negative_binomial", "bernoulli", "exponential")) {
    x <- draw_network(family_model(family, "bipartite"), c(20, 25))
    for (effort in list(list(rows = stats::runif(20, 1, 9)), matrix(stats::runif(500, 1, 9), 20))) {
      y <- as_network(x, effort = effort)
      fit <- fit_sbm(y, family = family, labels = x$origin$labels)
      dyads <- labelled_dyads(fit)
      dyads$effort <- c(network_exposure(y))
      model <- reference_glm(fit, dyads, "offset(log(effort))")
      wald <- stats::coef(model) + outer(
        sqrt(diag(stats::vcov(model, dispersion = 1))), stats::qnorm(c(0.025, 0.975))
      )
      limits <- confint(fit, 1:4, method = "asymptotic")
      expect_equal(unname(limits), unname(model$family$linkinv(wald)), tolerance = 1e-5)
      fitted <- sbm_dyad_means(fit, dyads$row, dyads$column)
      expect_equal(fitted, unname(stats::fitted(model)), tolerance = 1e-5)
      priors <- unlist(Map(`[`, fit$proportions, fit$labels))
      expect_equal(fit$loglik, sum(log_density(fit, dyads$value, fitted), log(priors)))
    }
  }
})

test_that("the shared parameters maximise the likelihood", {
  set.seed(43)
  for (family in dispersed_families) {
    x <- draw_network(family_model(family), 30)
    for (covariates in list(NULL, list(random_covariate(x)))) {
      fit <- fit_sbm(x, family = family, labels = x$origin$labels, covariates = covariates)
      dyads <- dyad_frame(x)
      means <- sbm_dyad_means(fit, dyads$row, dyads$column)
      presence <- fit$presence[dyad_pairs(fit, dyads$row, dyads$column)]
      best <- stats::optimize(function(shared) {
        sum(log_density(replace(fit, "dispersion", shared), dyads$value, means, presence))
      }, c(0.1, 10), maximum = TRUE, tol = 1e-8)
      expect_equal(fit$dispersion, best$maximum, tolerance = 1e-4)
    }
  }
})

test_that("with certain labels the means are the observed ones, and the methods agree", {
  set.seed(45)
  x <- observe_dyads(draw_network(two_blocks(), 500), rho = 0.5)
  fit <- fit_sbm(x)
  dyads <- labelled_dyads(fit)
  means <- block_means(fit)
  expect_named(means, c("from", "to", "estimate", "std.error", "conf.low", "conf.high", "dyads"))
  expect_equal(means$estimate, as.vector(tapply(dyads$value, dyads$pair, mean)), tolerance = 1e-5)
  expect_equal(means$dyads, as.vector(table(dyads$pair)), tolerance = 1e-5)
  asymptotic <- block_means(fit, method = "asymptotic")
  width <- function(table) table$conf.high - table$conf.low
  expect_equal(width(means) / width(asymptotic), rep(1, 3), tolerance = 0.005)
})

test_that("the default widens for uncertain labels, overdispersion and returned ties", {
  widening <- function(fit) {
    block_means(fit)$std.error / block_means(fit, method = "asymptotic")$std.error
  }
  set.seed(46)
  x <- observe_dyads(draw_network(two_blocks(), 60), rho = 0.5)
  expect_gt(mean(widening(fit_sbm(x, 2))), 1.1)

  x <- draw_network(family_model("negative_binomial"), 200)
  fit <- fit_sbm(x, family = "poisson", labels = x$origin$labels)
  expect_equal(widening(fit), sqrt(1 + block_means(fit)$estimate), tolerance = 0.05)

  x <- draw_network(two_blocks(), 200)
  fit <- fit_sbm(as.matrix(x), type = "directed", labels = x$origin$labels)
  expect_equal(widening(fit), sqrt(c(2, 1, 1, 2)), tolerance = 1e-6)
  expect_equal(stats::cov2cor(vcov(fit))["mean[1,2]", "mean[2,1]"], 1)
})

test_that("a sample of the dyads gives the sandwich of a large network", {
  set.seed(47)
  x <- draw_network(sbm_model(1, 0.5, "negative_binomial", "undirected", dispersion = 0.25), 1000)
  fit <- fit_sbm(x, 1, "poisson")
  values <- dyad_frame(x)$value
  expected <- stats::sd(values) / sqrt(length(values))
  expect_equal(block_means(fit)$std.error / expected, 1, tolerance = 0.01)
})

test_that("default intervals cover when labels are uncertain", {
  set.seed(48)
  covered <- replicate(40, {
    x <- observe_dyads(draw_network(two_blocks(), 100), rho = 0.3)
    fit <- fit_sbm(x, 2)
    truth <- c(0.4, 0.1, 0.3)[if (mean(fit$labels$rows == x$origin$labels) > 0.5) 1:3 else 3:1]
    limits <- confint(fit, 1:3)
    limits[, 1] <= truth & truth <= limits[, 2]
  })
  expect_gt(mean(covered), 0.88)
})

test_that("a pair with no links has an upper limit near the exact one", {
  y <- kronecker(diag(2), matrix(3, 10, 10))
  for (family in c("bernoulli", "poisson", "negative_binomial", "hurdle")) {
    fit <- fit_sbm(if (family == "bernoulli") y > 0 else y, 2, family)
    for (method in c("robust", "asymptotic")) {
      between <- block_means(fit, method = method)[2, ]
      expect_equal(c(between$estimate, between$conf.low), c(0, 0))
      exact <- -log(0.025) / 100 * if (family == "hurdle") 3 else 1
      expect_gt(between$conf.high, 0.95 * exact)
      expect_lt(between$conf.high, 1.2 * exact)
    }
  }
})

test_that("what the data cannot give is NA, with the reason", {
  set.seed(49)
  x <- draw_network(two_blocks(), 30)
  alone <- fit_sbm(x, labels = c(2, rep(1, 29)))
  expect_message(means <- block_means(alone), "mean\\[2,2\\]: No dyad")
  expect_equal(is.na(means$estimate), c(FALSE, FALSE, TRUE))
  group <- x$origin$labels
  confounded <- fit_sbm(x, labels = group, covariates = ~ same(group))
  expect_match(tidy(confounded)$reason[6], "cannot tell")
})

test_that("intervals are the same on every call, and leave R's generator alone", {
  set.seed(50)
  fit <- fit_sbm(example_network("Safariland"), 2)
  state <- .Random.seed
  first <- block_means(fit)
  forget_inference()
  expect_identical(block_means(unserialize(serialize(fit, NULL))), first)
  expect_identical(.Random.seed, state)
  expect_equal(unname(sqrt(diag(vcov(fit)))), tidy(fit)$std.error)
})
