test_that("the bound is the sum over all dyads, under every rule and shape", {
  set.seed(1)
  for (type in network_types) {
    for (rule in list(c("shared", "shared"), c("free", "free"), c("shared", "free"))) {
      networks <- planted_networks("bernoulli", type, c(-0.5, 0, 0.5))
      networks <- lapply(networks, observe_dyads, rho = 0.7)
      fit <- fit_joint_sbm(networks, blocks = 2, proportions = rule[1], density = rule[2])
      expect_equal(fit$bound, brute_joint_bound(fit), tolerance = 1e-7)
      found <- call_core(core_sbm_estimate(sbm_problem(fit), part_labels(fit), fit$control))
      expect_equal(sum(vapply(found$networks, `[[`, 0, "bound")), max(found$trace))
    }
  }
})

test_that("the EM never lowers the bound", {
  set.seed(2)
  counts <- planted_networks("negative_binomial", "directed", c(-0.5, 0, 0.5))
  expect_rising_bound(fit_joint_sbm(counts, blocks = 2, proportions = "free", density = "free"))
  expect_rising_bound(fit_joint_sbm(counts, blocks = 2, density = "free", degree_corrected = TRUE))
  expect_rising_bound(fit_joint_sbm(planted_layers()$networks, "labels", blocks = 2))
})

test_that("every family finds the same blocks in all networks, and their densities", {
  set.seed(3)
  for (family in model_families) {
    shifts <- c(-0.5, 0, 0.5)
    networks <- planted_networks(family, "bipartite", shifts)
    fit <- fit_joint_sbm(networks, family = family, trials = if (family == "binomial") 3)
    expect_equal(unname(fit$blocks), c(2, 2), info = family)
    expect_equal(fit$tying[["density"]], "free")
    expect_gt(joint_ari(fit, networks), 0.7)
    densities <- tidy(fit)[tidy(fit)$term == "density", ]
    expect_lt(max(abs(densities$estimate - shifts) / densities$std.error), 3.5)
  }
})

test_that("with clear blocks the estimates and their errors are those of glm()", {
  set.seed(4)
  for (family in c("poisson", "binomial")) {
    for (effort in c(FALSE, TRUE)) {
      networks <- lapply(planted_networks(family, "directed", c(0, 0.4, 0.8)), function(x) {
        as_network(x, effort = if (effort) matrix(runif(900, 1, 3), 30))
      })
      trials <- if (family == "binomial") 3
      fit <- fit_joint_sbm(networks, blocks = 2, family = family, density = "free", trials = trials)
      dyads <- joint_dyads(fit)
      response <- if (is.null(trials)) dyads$value else cbind(dyads$value, 3 - dyads$value)
      oracle <- glm(response ~ pair + network + offset(log(effort)), family, dyads)
      means <- block_means(fit, method = "asymptotic")
      cells <- data.frame(pair = paste(means$from, means$to), network = means$network, effort = 1)
      expected <- predict(oracle, cells, type = "response", se.fit = TRUE)
      expect_equal(means$estimate, (trials %||% 1) * unname(expected$fit), tolerance = 1e-3)
      expect_equal(means$std.error, (trials %||% 1) * unname(expected$se.fit), tolerance = 1e-3)
    }
  }
})

test_that("Gaussian values far from 0 keep their precision", {
  set.seed(5)
  networks <- lapply(planted_networks("gaussian", "bipartite", c(0, 1, 2)), function(x) {
    as.matrix(x) + 1e7
  })
  fit <- fit_joint_sbm(networks, blocks = 2, family = "gaussian")
  oracle <- lm(value - 1e7 ~ pair + network, joint_dyads(fit))
  expect_equal(fit$parts[[1]]$dispersion, mean(residuals(oracle)^2), tolerance = 1e-3)
})

test_that("blocks are matched across many networks, and one may lack a block", {
  set.seed(6)
  means <- 0.05 + diag(c(0.7, 0.5, 0.3))
  networks <- lapply(1:12, function(k) draw_network(sbm_model(rep(1 / 3, 3), means), 40))
  expect_gt(joint_ari(fit_joint_sbm(networks), networks), 0.9)

  networks <- c(networks[1:2], list(draw_network(sbm_model(c(0.5, 0.5), means[-3, -3]), 80)))
  fit <- fit_joint_sbm(networks)
  expect_equal(fit$tying, c(proportions = "free", density = "shared"))
  held <- vapply(block_labels(fit), function(labels) length(unique(labels)), 0)
  expect_equal(unname(held), c(3, 3, 2))
  price <- sum((held - 1) * log(c(40, 40, 80)) / 2 + log(3 * choose(3, held))) + 3 * log(nobs(fit))
  expect_equal(fit$loglik - fit$icl, price)
})

test_that("degree correction finds modules that the networks share", {
  set.seed(7)
  labels <- rep(1:2, 30)
  for (family in c("poisson", "bernoulli")) {
    networks <- lapply(c(0.7, 1, 1.5), function(density) {
      rate <- density * outer(rlnorm(60, 0, 0.5), rlnorm(60, 0, 0.5)) *
        ifelse(outer(labels, labels, "=="), 0.5, 0.03)
      y <- matrix(rpois(3600, rate), 60)
      as_network(if (family == "poisson") y else sign(y), type = "bipartite")
    })
    fit <- fit_joint_sbm(networks, family = family, degree_corrected = TRUE)
    expect_equal(unname(fit$blocks), c(2, 2))
    for (own in block_labels(fit)) expect_gt(compare_labels(own$rows, labels)$ari, 0.8)
  }
})

test_that("listing only the links of a corrected 0/1 fit changes nothing", {
  set.seed(8)
  model <- function(k) sbm_model(c(0.5, 0.5), k * matrix(c(0.15, 0.01, 0.01, 0.1), 2))
  networks <- Map(function(k, effort) {
    as_network(draw_network(model(k), 90), effort = runif(90, 1, 2) * effort)
  }, c(0.8, 1.2), c(1, 3))
  fit <- fit_joint_sbm(networks, blocks = 2, density = "free", degree_corrected = TRUE)
  expect_true(lists_only_links(fit$parts[[2]]))
  dense <- map_parts(fit, utils::modifyList, list(list(common = list(sparse = FALSE))))
  expect_equal(coef(select_blocks(dense, 2)), coef(fit), tolerance = 1e-3)
})

test_that("layers together tell apart blocks that none does alone", {
  set.seed(9)
  planted <- planted_layers()
  fit <- fit_joint_sbm(planted$networks, "labels")
  expect_equal(vapply(fit$parts, `[[`, "", "family"), c(ties = "bernoulli", calls = "poisson"))
  seen <- rownames(planted$networks$calls)
  expect_equal(compare_labels(block_labels(fit)$nodes[seen], planted$labels)$ari, 1)
  expect_equal(fit$bound, brute_joint_bound(fit), tolerance = 1e-7)
})

test_that("named sets join networks of different shapes", {
  set.seed(10)
  plants <- stats::setNames(rep(1:2, 15), paste0("p", 1:30))
  web <- function(partners, chances) {
    y <- matrix(rbinom(30 * length(partners), 1, chances[plants, partners]), 30)
    `dimnames<-`(y, list(names(plants), paste0("a", seq_along(partners))))
  }
  networks <- list(
    bees = web(rep(1:3, 12), rbind(c(0.9, 0.05, 0.9), c(0.05, 0.9, 0.9))),
    ants = t(web(rep(1, 8), rbind(0.7, 0.1)))
  )
  sides <- list(ants = c("ant", "plant"), bees = c("plant", "bee"))
  fit <- fit_joint_sbm(networks, "labels", sides)
  expect_equal(fit$blocks, c(plant = 2, bee = 3, ant = 1))
  expect_equal(compare_labels(block_labels(fit)$plant, plants)$ari, 1)
  expect_equal(fit$bound, brute_joint_bound(fit), tolerance = 1e-7)
  expect_equal(select_blocks(fit, sbm_path(fit)[1, ])$blocks, c(plant = 1, bee = 1, ant = 1))
  fixed <- fit_joint_sbm(networks, "labels", sides, blocks = list(bee = 2))
  expect_equal(unique(sbm_path(fixed)$bee_blocks), 2)
})

test_that("a list of one network gives the fit of fit_sbm()", {
  web <- example_network("Safariland")
  for (share in c("means", "labels")) {
    expect_equal(
      withr::with_seed(1, fit_joint_sbm(list(web), share)), withr::with_seed(1, fit_sbm(web))
    )
  }
})

test_that("neither the threads nor the order of the nodes changes a fit", {
  sites <- example_network("vazquez2003")[1:3]
  turned <- lapply(sites, function(x) x[rev(seq_len(nrow(x))), rev(seq_len(ncol(x)))])
  for (share in c("means", "labels")) {
    run <- function(networks, threads) {
      withr::local_options(exchnet.threads = threads)
      tidy(withr::with_seed(1, fit_joint_sbm(networks, share)))
    }
    expect_equal(run(turned, 2), run(sites, 1))
  }
})

test_that("shuffled sites have no blocks", {
  set.seed(11)
  sites <- lapply(example_network("vazquez2003")[1:4], function(x) {
    matrix(sample(as.matrix(x)), nrow(x))
  })
  expect_equal(unname(fit_joint_sbm(sites)$blocks), c(1, 1))
})

test_that("networks that do not go together are refused by name", {
  set.seed(12)
  web <- as.matrix(example_network("Safariland"))
  ties <- planted_networks()[[1]]
  refused <- function(pattern, ...) {
    expect_error(fit_joint_sbm(...), pattern, class = "exchnet_error")
  }
  refused("\"b\" is undirected", list(a = web, b = ties))
  refused("\"b\" is one-mode", list(a = web, b = ties), "labels")
  refused("\"b\".*no links", list(a = web, b = 0 * web))
  refused("network \"b\" is among the rows", list(a = web, b = t(web)), "labels")
  refused("\"b\" is unnamed", list(a = web, b = unname(web)), "labels")
  refused("\"2\" is of 8 rows", list(unname(web), unname(web)[-1, ]), "labels")
  refused("\"b\" is with effort", list(a = web, b = as_network(web, effort = 1:9)))
  refused("\"b\".*bernoulli", list(a = sign(web), b = web), family = "bernoulli")
  refused("\"b\".*two different", list(a = web, b = web), "labels", list(c("x", "y"), "x"))
  refused("no other has", list(a = web, b = web), "labels", list(c("x", "y"), c("u", "v")))
  biased <- observe_dyads(ties, "double-standard", rho = c(0.3, 0.9))
  refused("\"b\".*double-standard", list(a = ties, b = biased))
  refused("list of networks", web)
  refused("`sides` is for", list(web, web), sides = list("a", "a"))
  refused("are for", list(web, web), "labels", density = "free")
  refused("without `covariates`", list(web, web), covariates = ~x)
  refused("one for each", list(web, web), "labels", family = rep("poisson", 3))
})

test_that("a damaged joint fit is refused by the core", {
  set.seed(13)
  fit <- fit_joint_sbm(planted_layers()$networks, "labels", blocks = 2)
  edits <- list(list(tie = 1L), list(tie = 7L), list(sets = 3L), list(members = list(rows = 1:3)))
  for (edit in edits) {
    damaged <- fit
    damaged$places[[2]] <- utils::modifyList(fit$places[[2]], edit)
    expect_error(draw_parts(damaged), "do not go together", class = "exchnet_error")
  }
})
