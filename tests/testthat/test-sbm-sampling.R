# The fit's block of each planted block.
planted_order <- function(fit, x) {
  unname(apply(table(x$origin$labels, fit$labels$rows), 1, which.max))
}

test_that("double-standard sampling biases the ignorable fit, and not its own", {
  set.seed(61)
  model <- three_blocks()
  x <- observe_dyads(draw_network(model, 400), "double-standard", c(0.3, 0.8))
  own <- fit_sbm(x, sampling = "double-standard")
  ignorable <- fit_sbm(x, sampling = "dyad")
  error <- function(fit) fit$means[planted_order(fit, x), planted_order(fit, x)] - model$means
  expect_equal(own$design$parameters$rho, c(zero = 0.3, one = 0.8), tolerance = 0.05)
  expect_lt(max(abs(error(own))), 0.03)
  expect_gt(min(error(ignorable)), 0.05)
  expect_gt(glance(own)$joint_icl, glance(ignorable)$joint_icl)
  expect_true(all(own$unseen_means < own$means))
  expect_output(print(fit_sbm(x, 1, sampling = "double-standard")), "cannot tell")
})

test_that("the double standard's covariance is the inverse curvature of its likelihood", {
  set.seed(62)
  x <- observe_dyads(draw_network(three_blocks(), 300), "double-standard", c(0.3, 0.8))
  fit <- fit_sbm(x, sampling = "double-standard", labels = x$origin$labels)
  y <- as.matrix(x)
  dyads <- labelled_dyads(replace(fit, "network", list(as_network(replace(y, is.na(y), 2)))))
  outcomes <- table(dyads$pair, dyads$value)
  loss <- function(p) {
    seen <- cbind((1 - p[1:6]) * p[7], p[1:6] * p[8])
    -sum(outcomes * log(pmax(cbind(seen, 1 - rowSums(seen)), 1e-300)))
  }
  estimate <- c(coef(fit)[1:6], fit$design$parameters$rho)
  expect_equal(stats::optim(estimate, loss)$value, loss(estimate))
  curvature <- stats::optimHess(estimate, loss, control = list(ndeps = rep(1e-5, 8)))
  ratio <- vcov(fit, "asymptotic")[1:6, 1:6] / solve(curvature)[1:6, 1:6]
  expect_equal(unname(ratio), matrix(1, 6, 6), tolerance = 0.05)
})

test_that("block designs recover their rates, and use them to find blocks", {
  set.seed(63)
  full <- draw_network(three_blocks(), 400)
  rates <- matrix(c(0.8, 0.3, 0.5, 0.3, 0.4, 0.2, 0.5, 0.2, 0.6), 3)
  fit <- fit_sbm(observe_dyads(full, "block-dyad", rates), sampling = "block-dyad")
  order <- planted_order(fit, full)
  expect_equal(fit$design$parameters$rho[order, order], rates, tolerance = 0.03)

  x <- observe_dyads(full, "block-node", c(0.9, 0.2, 0.5))
  fit <- fit_sbm(x, sampling = "block-node")
  expect_equal(fit$design$parameters$rho[planted_order(fit, x)], c(0.9, 0.2, 0.5), tolerance = 0.12)
  criteria <- vapply(c("node", "dyad"), function(design) {
    glance(fit_sbm(x, 3, sampling = design))$joint_icl
  }, numeric(1))
  expect_true(all(diff(c(glance(fit)$joint_icl, criteria)) < 0))

  flat <- draw_network(sbm_model(c(0.5, 0.5), matrix(0.3, 2, 2)), 80)
  x <- observe_dyads(flat, "block-dyad", 0.2 + 0.6 * diag(2))
  expect_equal(error_rate(fit_sbm(x, sampling = "block-dyad"), flat$origin$labels), 0)
})

test_that("degree sampling recovers its coefficients, and corrects the means", {
  set.seed(64)
  results <- replicate(40, {
    full <- draw_network(two_blocks(), 200)
    x <- observe_dyads(full, "degree", coefficients = c(-9, 0.2))
    fits <- lapply(c("degree", "node"), function(design) fit_sbm(x, 2, sampling = design))
    whole <- fit_sbm(full, 2)$means
    c(fits[[1]]$design$parameters$coefficients, vapply(fits, function(f) mean(f$means - whole), 1))
  })
  average <- unname(rowMeans(results))
  expect_equal(average[1] / -9, 1, tolerance = 0.15)
  expect_equal(average[2] / 0.2, 1, tolerance = 0.15)
  expect_lt(abs(average[3]), average[4] / 3)
})

test_that("ignorable designs give the same blocks, and report their own parameters", {
  set.seed(65)
  age <- stats::rnorm(120)
  full <- draw_network(two_blocks(), 120)
  x <- observe_dyads(full, "covar-node", covariates = ~age, coefficients = c(0, 1.5))
  fits <- lapply(c("dyad", "node", "snowball", "covar-node"), function(design) {
    fit_sbm(x, 2, sampling = design, sampling_covariates = if (design == "covar-node") ~age)
  })
  for (fit in fits) expect_equal(fit$means, fits[[1]]$means, tolerance = 1e-4)
  sampled <- rowSums(is.na(observed_values(x))) == 1
  model <- stats::glm(sampled ~ age, "binomial")
  expect_equal(fits[[4]]$design$parameters$coefficients, stats::coef(model))
  expect_equal(glance(fits[[4]])$joint_icl, fits[[4]]$icl - stats::BIC(model) / 2)
  expect_equal(fits[[2]]$design$parameters$rho, mean(sampled))
  expect_equal(fits[[1]]$design$parameters$rho, nobs(fits[[1]]) / choose(120, 2))
  expect_true(is.na(glance(fits[[3]])$joint_icl))

  x <- observe_dyads(full, "covar-dyad", covariates = ~ absdiff(age), coefficients = c(1, -1))
  fit <- fit_sbm(x, 2, sampling = "covar-dyad", sampling_covariates = ~ absdiff(age))
  expect_equal(unname(fit$design$parameters$coefficients), c(1, -1), tolerance = 0.1)
})

test_that("every design fits every shape, with a bound that rises", {
  set.seed(66)
  for (type in network_types) {
    full <- draw_network(family_model("bernoulli", type), 50)
    for (design in c("node", "block-node", "degree", "block-dyad", "double-standard")) {
      x <- observe_dyads(full, if (designs[[design]]$samples_nodes) "node" else "dyad", 0.7)
      fit <- fit_sbm(x, sampling = design)
      expect_lte(error_rate(fit, full$origin$labels), 0.06)
      expect_rising_bound(fit)
      expect_false(anyNA(unlist(fit$design$parameters)))
    }
  }
})

test_that("a mask that the design cannot have made is refused, naming a dyad", {
  for (type in network_types) {
    y <- matrix(1, 4, 4)
    y[2:4, 2:4] <- NA
    y[3, 4] <- y[4, 3] <- 0
    expect_error(
      fit_sbm(y, sampling = "node", type = type),
      if (type == "directed") "row 2, column 1" else "row 3, column 4",
      class = "exchnet_error_input"
    )
  }
  web <- example_network("Safariland")
  expect_error(fit_sbm(web, sampling = "degree"), "0 or 1", class = "exchnet_error_input")
  expect_error(fit_sbm(web, sampling = "covar-dyad"), "need\\s+them", class = "exchnet_error")
  expect_error(
    fit_sbm(as.matrix(web) > 0, sampling = "double-standard", degree_corrected = TRUE),
    class = "exchnet_error_unsupported"
  )
})

# The arguments of observe_dyads() for each design, on a network whose nodes have an `age`.
design_settings <- function(age, bipartite) {
  rates <- c(0.4, 0.8)
  list(
    "dyad" = list(rho = 0.6), "node" = list(rho = 0.5), "snowball" = list(rho = 0.06),
    "covar-dyad" = list(covariates = ~ absdiff(age), coefficients = c(1, -1)),
    "covar-node" = list(covariates = ~age, coefficients = c(0, 1)),
    "double-standard" = list(rho = c(0.3, 0.9)), "block-dyad" = list(rho = 0.3 + 0.5 * diag(2)),
    "block-node" = list(rho = if (bipartite) list(rates, rates) else rates),
    "degree" = list(coefficients = c(-6, 0.2))
  )
}

for (design in names(designs)) {
  test_that(paste("the recorded design is fitted, and every method follows it:", design), {
    set.seed(67)
    kinds <- if (designs[[design]]$follows_values) rep("bernoulli", 3) else model_families
    for (k in seq_along(kinds)) {
      type <- rep_len(network_types, k)[k]
      settings <- design_settings(stats::rnorm(80), type == "bipartite")[[design]]
      full <- draw_network(family_model(kinds[k], type), 80)
      x <- do.call(observe_dyads, c(list(full, design), settings))
      fit <- fit_family(x, kinds[k], blocks = 2)
      expect_equal(fit$sampling, design)
      residuals <- residuals(fit, "pearson")[!is.na(observed_values(x))]
      expect_lt(abs(mean(residuals)), 0.02)
      expect_equal(mean(residuals^2), 1, tolerance = 0.3)
      expect_equal(residuals(fit), as.matrix(x) - fitted(fit))
      hidden <- is.na(as.matrix(x))
      error <- predict(fit)[hidden] - as.matrix(full)[hidden]
      expect_lt(abs(sum(error)) / max(sum(hidden), 500), 0.25 * mean(fitted(fit)))
      totals <- vapply(simulate(fit, 30), function(y) {
        c(sum(network_links(y)$value), y$facts$observed)
      }, numeric(2))
      expected <- c(sum(network_links(x)$value), x$facts$observed)
      expect_equal(rowMeans(totals) / expected, c(1, 1), tolerance = 0.05)
      expect_false(anyNA(c(confint(fit), vcov(fit), missing_links(fit)$expected, logLik(fit))))
    }
  })
}

test_that("diagnostics accept a true model under designs that follow the values", {
  set.seed(68)
  for (design in c("double-standard", "degree")) {
    rejected <- replicate(5, {
      full <- draw_network(family_model("bernoulli"), 80)
      x <- do.call(observe_dyads, c(list(full, design), design_settings(0, FALSE)[[design]]))
      sbm_diagnostics(fit_sbm(x, 2), 40)$checks$p.value <= 0.05
    })
    expect_lt(mean(rejected), 0.2)
  }
})

test_that("a recorded design outlasts later hiding, and gives way to `sampling`", {
  set.seed(69)
  blogs <- example_network("french_blogs")
  density <- blogs$facts$links / blogs$facts$observed
  x <- observe_dyads(blogs, "double-standard", c(0.3, 0.9))
  for (hidden in list(x, observe_dyads(x, rho = 0.8))) {
    fit <- fit_sbm(hidden, 6)
    fitted <- drop(fit$proportions$rows %*% fit$means %*% fit$proportions$rows)
    expect_equal(fitted / density, 1, tolerance = 0.25)
    expect_equal(c(fit_sbm(hidden, 1)$means) / density, 1, tolerance = 0.06)
  }
  expect_equal(c(fit_sbm(x, 1, sampling = "dyad")$means), x$facts$links / x$facts$observed)
  expect_error(fit_sbm(x, degree_corrected = TRUE), "biased", class = "exchnet_error_unsupported")
  twice <- observe_dyads(observe_dyads(blogs, rho = 0.9), "node", 0.5)
  expect_equal(expect_silent(fit_sbm(twice, 1))$sampling, "dyad")
})

test_that("a sampled node of a directed network may reveal its column too", {
  set.seed(1)
  full <- draw_network(sbm_model(c(0.5, 0.5), matrix(c(0.6, 0.1, 0.2, 0.4), 2)), 80)
  x <- observe_dyads(full, "block-node", rho = c(0.3, 0.7), incoming = TRUE)
  y <- observed_values(x)
  sampled <- rowSums(is.na(y)) == 1
  expect_equal(is.na(y), !outer(sampled, sampled, "|") | diag(80) == 1, ignore_attr = TRUE)
  by_dyads <- fit_sbm(y, 2, type = "directed")
  by_nodes <- fit_sbm(y, 2, sampling = "node", type = "directed")
  expect_equal(by_nodes$bound, by_dyads$bound, tolerance = 1e-7)
  expect_equal(by_nodes$design$parameters$rho, mean(sampled))
  rates <- tapply(sampled, full$origin$labels, mean)
  expect_equal(sort(fit_sbm(x, 2)$design$parameters$rho), sort(c(rates)),
    tolerance = 0.02, ignore_attr = TRUE
  )
  expect_error(fit_sbm(x, 2, sampling = "degree"), "cannot have observed", class = "exchnet_error")
  expect_error(observe_dyads(full, rho = 0.5, incoming = TRUE), class = "exchnet_error")
})
