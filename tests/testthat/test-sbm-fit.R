for (type in network_types) {
  for (family in model_families) {
    case <- paste(type, family)

    test_that(paste("the bound stays below the exact likelihood:", case), {
      set.seed(11)
      size <- if (type == "bipartite") c(4, 4) else 8
      x <- observe_dyads(draw_network(family_model(family, type, 2), size), rho = 0.85)
      fit <- fit_family(x, family, blocks = 2)
      exact <- enumerated_loglik(fit)
      expect_lte(fit$bound, exact + 1e-8)
      # Swapping the labels of each side doubles the likelihood at most.
      expect_gt(fit$bound, exact - 3)
    })

    test_that(paste("the bound never falls:", case), {
      set.seed(11)
      x <- observe_dyads(draw_network(family_model(family, type, 2.5), 30), rho = 0.7)
      for (covariates in list(NULL, list(random_covariate(x)))) {
        expect_rising_bound(fit_family(x, family, blocks = 1, covariates = covariates))
      }
    })

    test_that(paste("planted blocks are found, dense or sparse, with half hidden:", case), {
      set.seed(12)
      x <- observe_dyads(draw_network(family_model(family, type, 10), 90), rho = 0.5)
      dense <- as.matrix(x)
      fits <- lapply(list(dense, Matrix::Matrix(dense, sparse = TRUE)), function(y) {
        set.seed(1)
        fit_family(y, family, type = type)
      })
      expect_equal(unname(fits[[1]]$blocks), c(2L, 2L))
      expect_lte(error_rate(fits[[1]], x$origin$labels), 0.03)
      parts <- c("memberships", "means", "path")
      expect_equal(fits[[1]][parts], fits[[2]][parts])
    })

    test_that(paste("the ICL is the complete likelihood less the penalty:", case), {
      set.seed(13)
      x <- observe_dyads(draw_network(family_model(family, type), 25), rho = 0.8)
      fit <- fit_family(x, family, labels = x$origin$labels)
      expect_equal(fit$loglik, complete_loglik(fit, fit_labels(fit)))
      values <- (if (type == "undirected") 3 else 4) * (1 + is_hurdle(family)) +
        length(fit$dispersion)
      penalty <- values / 2 * log(nobs(fit)) + (1 + (type == "bipartite")) / 2 * log(25)
      expect_equal(fit$icl, fit$loglik - penalty)
    })
  }
}

test_that("the bound rises in one-mode Poisson fits to overdispersed counts", {
  set.seed(14)
  for (type in rep(c("undirected", "directed"), 10)) {
    model <- sbm_model(c(0.5, 0.5), 2 + diag(2), "negative_binomial", type, dispersion = 0.7)
    fit <- fit_sbm(observe_dyads(draw_network(model, 30), rho = 0.7), 1, "poisson")
    expect_rising_bound(fit, 4)
  }
})

test_that("the memberships are a fixed point of the E step, dyad by dyad", {
  set.seed(15)
  for (family in c("bernoulli", "negative_binomial", "gaussian")) {
    x <- draw_network(family_model(family, "directed", 2), 24)
    for (hidden in list(observe_dyads(x, "node", 0.7), observe_dyads(x, rho = 0.4))) {
      z <- random_covariate(x)
      for (covariates in list(NULL, list(z))) {
        control <- sbm_control(tolerance = 1e-14, max_iterations = 1e4)
        fit <- fit_sbm(hidden, 2, family, covariates = covariates, control = control)
        tau <- fit$memberships$rows
        scores <- matrix(log(fit$proportions$rows), 24, ncol(tau), byrow = TRUE)
        for (pair in seq_along(fit$means)) {
          at <- arrayInd(pair, fit$blocks)
          mean <- inverse_link(fit, fit$levels[pair] + sum(fit$effects) * z)
          terms <- matrix(log_density(fit, observed_values(hidden), mean), 24)
          terms <- pmax(replace(terms, is.na(terms), 0), -1e3)
          scores[, at[1]] <- scores[, at[1]] + terms %*% tau[, at[2]]
          scores[, at[2]] <- scores[, at[2]] + t(terms) %*% tau[, at[1]]
        }
        expect_equal(tau, proportions(exp(scores - apply(scores, 1, max)), 1), tolerance = 1e-4)
      }
    }
  }
})

test_that("the search finds the best labels of a tiny network", {
  set.seed(16)
  labels <- cbind(1, as.matrix(expand.grid(rep(list(1:2), 9))))[-1, ]
  gaps <- replicate(12, {
    x <- draw_network(family_model("poisson"), 10)
    dyads <- dyad_frame(x)
    best <- max(apply(labels, 1, function(z) {
      means <- stats::ave(dyads$value, z[dyads$row] + z[dyads$column])
      sum(stats::dpois(dyads$value, means, log = TRUE), log(tabulate(z)[z] / 10))
    }))
    best - select_blocks(fit_sbm(x, 1:2, "poisson", criterion = "icl"), 2)$loglik
  })
  expect_gt(min(gaps), -1e-8)
  # It is a local search, which misses on about one such network in forty.
  expect_lte(sum(gaps > 1e-8), 1)
})

test_that("the result depends on the seed alone, not on threads or vector instructions", {
  x <- example_network("french_blogs")
  run <- function(...) {
    withr::local_options(...)
    forget_inference()
    set.seed(17)
    fits <- list(fit_sbm(x), fit_sbm(x, 2, covariates = ~ same(party)))
    list(fits, block_means(fits[[1]]))
  }
  two <- run(exchnet.threads = 2)
  expect_identical(run(exchnet.threads = 1), two)
  portable <- run(exchnet.vectorised = FALSE)[[1]]
  for (k in 1:2) {
    expect_equal(portable[[k]]$memberships, two[[1]][[k]]$memberships, tolerance = 1e-5)
    expect_equal(portable[[k]]$bound, two[[1]][[k]]$bound)
  }
})

test_that("every form of the mask gives the same fit", {
  set.seed(18)
  for (type in network_types) {
    x <- observe_dyads(draw_network(family_model("poisson", type), 40), "node", 0.5)
    x <- as_network(x, effort = list(rows = stats::runif(40, 0.5, 2)))
    masks <- lapply(c("observed", "missing"), function(form) {
      c(list(form = form), call_core(core_dyads(x, form == "observed"))[c("start", "index")])
    })
    bounds <- vapply(c(list(x$mask), masks), function(mask) {
      set.seed(1)
      fit_sbm(replace(x, "mask", list(mask)), 2, "poisson")$bound
    }, numeric(1))
    expect_equal(unname(bounds), rep(bounds[[1]], 3))
  }
})

test_that("the default family follows the values, and overdispersion makes no false blocks", {
  set.seed(19)
  for (family in setdiff(model_families, c("binomial", "lognormal_hurdle"))) {
    fit <- fit_sbm(draw_network(family_model(family, "bipartite"), c(30, 40)))
    expect_equal(fit$family, family)
    expect_equal(unname(fit$blocks), c(2L, 2L))
  }
  noise <- matrix(stats::rnbinom(1200, 0.5, mu = 4), 30)
  expect_equal(unname(fit_sbm(noise)$blocks), c(1L, 1L))
  expect_gt(max(fit_sbm(noise, family = "poisson")$blocks), 2)
  far <- 1e9 + matrix(stats::rnorm(600), 20)
  expect_equal(fit_sbm(far, family = "gaussian")$dispersion, 1, tolerance = 0.2)
})

test_that("blocks are found where no smaller size shows them, and in a large sparse network", {
  set.seed(20)
  latin <- matrix(c(0.6, 0.1, 0.1, 0.1, 0.6, 0.1, 0.1, 0.1, 0.6), 3)
  x <- draw_network(sbm_model(list(rep(1 / 3, 3), rep(1 / 3, 3)), latin), c(45, 45))
  expect_equal(error_rate(fit_sbm(x), x$origin$labels), 0)
  x <- draw_network(sbm_model(rep(1 / 6, 6), (6 + 100 * diag(6)) / 4000), 4000)
  fit <- fit_sbm(x)
  expect_equal(fit$blocks[["rows"]], 6)
  expect_lt(error_rate(fit, x$origin$labels), 0.005)
})

test_that("effort and degree correction remove blocks of abundance", {
  set.seed(21)
  effort <- exp(stats::rnorm(30))
  modules <- list(rep(1:2, 15), rep(1:2, 20))
  means <- effort * (1 + 3 * outer(modules[[1]], modules[[2]], "=="))
  y <- matrix(stats::rpois(1200, means), 30)
  expect_gt(fit_sbm(y, family = "poisson")$blocks[["rows"]], 3)
  for (family in c("poisson", "negative_binomial")) {
    by_effort <- fit_sbm(as_network(y, effort = list(rows = effort)), family = family)
    expect_equal(error_rate(by_effort, modules), 0)
    expect_equal(sort(by_effort$means), c(1, 1, 4, 4), tolerance = 0.1)
    expect_equal(error_rate(fit_sbm(y, family = family, degree_corrected = TRUE), modules), 0)
  }
})

test_that("known labels hold, and the others are found", {
  set.seed(22)
  x <- draw_network(three_blocks(), 120)
  truth <- x$origin$labels
  known <- replace(truth, -match(c(1, 3), truth), NA)
  fit <- fit_sbm(x, labels = known)
  expect_lt(mean(fit$labels$rows != truth), 0.05)
  wrong <- replace(truth, 1, truth[1] %% 3 + 1)
  expect_equal(unname(block_labels(fit_sbm(x, labels = wrong))), wrong)
  named <- stats::setNames(c("b", "a"), match(c(1, 3), truth))
  expect_equal(unname(block_labels(fit_sbm(x, labels = named))[names(named)]), c(2L, 1L))
})

test_that("a node with no observed dyad gets the prior, and is flagged", {
  set.seed(23)
  y <- as.matrix(draw_network(family_model("bernoulli"), 50))
  y[7, ] <- y[, 7] <- NA
  fit <- fit_sbm(y)
  expect_equal(which(fit$isolated$rows), 7)
  expect_equal(fit$memberships$rows[7, ], fit$proportions$rows, tolerance = 1e-3)
  expect_output(print(fit), "no observed dyad.*\"7\"")
})

test_that("a fit says when it has not converged, has lost blocks, or has hit its limit", {
  set.seed(24)
  blogs <- example_network("french_blogs")
  expect_output(print(fit_sbm(blogs, 6, control = sbm_control(max_iterations = 1))), "not converge")
  expect_output(print(fit_sbm(blogs, control = sbm_control(max_blocks = 3))), "max_blocks")
  fit <- fit_sbm(kronecker(diag(2), matrix(1, 6, 6)), 5)
  expect_equal(fit$blocks[["rows"]], 2)
  expect_output(print(fit), "3 blocks emptied")
})

test_that("a list of networks gives a list of fits, and a refusal names its network", {
  set.seed(25)
  webs <- list(a = example_network("Safariland"), b = example_network("small1976"))
  fits <- fit_sbm(webs, list(rows = 2, columns = 1:2))
  expect_equal(vapply(fits, function(fit) fit$blocks[["rows"]], 1L), c(a = 2L, b = 2L))
  table <- tidy(fits, conf.level = 0.8)
  expect_equal(table[table$network == "b", -1], tidy(fits$b, 0.8), ignore_attr = "row.names")
  expect_equal(glance(fits[2:1])$icl, c(fits$b$icl, fits$a$icl))
  expect_equal(c(table(augment(fits)$network)), c(a = sum(dim(webs$a)), b = sum(dim(webs$b))))
  expect_output(print(fits), "^\\$a\nBlock model")
  webs$c <- matrix(0, 3, 4)
  expect_error(fit_sbm(webs), "\"c\".*no links", class = "exchnet_error")
})

test_that("adding a constant to Gaussian values moves their means and nothing else", {
  set.seed(26)
  x <- draw_network(family_model("gaussian", "bipartite"), c(30, 40))
  z <- random_covariate(x)
  effort <- matrix(stats::runif(1200, 1, 2), 30)
  both <- list(z = list(z), effort = effort)
  for (terms in list(both["z"], both["effort"], both)) {
    fits <- lapply(c(0, 1e7), function(constant) {
      y <- as.matrix(x) + z / 2 + constant * (terms$effort %||% 1)
      fit_sbm(as_network(y, effort = terms$effort), 2, "gaussian", covariates = terms$z)
    })
    expect_equal(fits[[2]]$dispersion, fits[[1]]$dispersion, tolerance = 1e-5)
    expect_equal(fits[[2]]$means - 1e7, fits[[1]]$means, tolerance = 1e-5)
    expect_equal(tidy(fits[[2]])$std.error, tidy(fits[[1]])$std.error, tolerance = 1e-3)
    found <- lapply(fits, function(fit) sbm_diagnostics(fit, 0)[c("margin", "distinctness")])
    expect_equal(found[[2]], found[[1]], tolerance = 1e-4)
  }
})
