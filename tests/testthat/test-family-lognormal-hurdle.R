test_that("a lognormal hurdle with known labels is lm() on the logs of the weights", {
  set.seed(121)
  for (type in network_types) {
    x <- observe_dyads(draw_network(family_model("lognormal_hurdle", type), 30), rho = 0.7)
    z <- random_covariate(x)
    for (covariates in list(NULL, list(z = z))) {
      fit <- fit_family(x, "lognormal_hurdle", labels = x$origin$labels, covariates = covariates)
      dyads <- labelled_dyads(fit)
      dyads$z <- z[cbind(dyads$row, dyads$column)]
      presence <- c(tapply(dyads$value > 0, dyads$pair, mean))
      links <- dyads[dyads$value > 0, ]
      model <- stats::lm(stats::reformulate(c("0", "pair", names(covariates)), "log(value)"), links)
      variance <- mean(stats::residuals(model)^2)
      expect_equal(fit$dispersion, variance, tolerance = 1e-5)
      pairs <- seq_along(presence)
      means <- presence * exp(stats::coef(model)[pairs] + variance / 2)
      squares <- variance * diag(summary(model)$cov.unscaled)
      relative <- squares[pairs] + variance^2 / (2 * nrow(links)) +
        (1 - presence) / (presence * c(table(dyads$pair)))
      table <- tidy(fit, method = "asymptotic")
      expect_equal(table$estimate[pairs], unname(means), tolerance = 1e-5)
      expect_equal(table$std.error[pairs], unname(means * sqrt(relative)), tolerance = 1e-4)
      effect <- table[table$term == "z", ]
      expect_equal(effect$estimate, unname(stats::coef(model)[-pairs]), tolerance = 1e-5)
      expect_equal(effect$std.error, unname(sqrt(squares[-pairs])), tolerance = 1e-4)
    }
  }
})

test_that("its weights, moments and divergence are the lognormal's", {
  set.seed(122)
  law <- value_law("lognormal_hurdle", 0.5)
  weights <- draw_values(rep(2, 20000), law)
  expect_gt(ks.test(weights, "plnorm", log(2) - 0.25, sqrt(0.5))$p.value, 1e-3)
  model <- sbm_model(list(1, 1), 2, "lognormal_hurdle", dispersion = 0.5, presence = 0.4)
  expect_equal(unname(coef(ustat_theory(model, ~ Y[1, 1]^2, 10))), 10 * exp(0.5), tolerance = 1e-6)
  gap <- function(y) log_density(law, y, 2, 0.4) - log_density(law, y, 3, 0.5)
  weighted <- function(y) exp(log_density(law, y, 2, 0.4)) * gap(y)
  expected <- weighted(0) + integrate(weighted, 0, Inf)$value
  expect_equal(divergence(law, 2, 3, 0.4, 0.5), expected, tolerance = 1e-5)
})

test_that("equal weights, and weights of any size, give a finite fit", {
  for (y in list(diag(4)[, -1], rbind(c(1e-30, 0, 3), c(1e30, 1, 2)))) {
    fit <- fit_sbm(y, 1, "lognormal_hurdle")
    expect_true(all(is.finite(c(fit$icl, confint(fit)))))
  }
})
