test_that("labels are drawn from the posterior with the block means integrated out", {
  # The marginal likelihood of a block pair's values, under Jeffreys's prior on its mean.
  marginals <- list(
    bernoulli = function(y) lbeta(sum(y) + 0.5, sum(1 - y) + 0.5),
    poisson = function(y) lgamma(sum(y) + 0.5) - (sum(y) + 0.5) * log(length(y)),
    exponential = function(y) lgamma(length(y)) - length(y) * log(sum(y))
  )
  set.seed(101)
  free <- 1:6
  all <- as.matrix(expand.grid(rep(list(1:2), length(free))))
  for (family in names(marginals)) {
    x <- draw_network(family_model(family, contrast = 1.2), 24)
    truth <- x$origin$labels
    fit <- fit_sbm(x, 2, family, labels = replace(truth, free, NA))
    dyads <- dyad_frame(x)
    weights <- apply(all, 1, function(guess) {
      z <- replace(truth, free, guess)
      pairs <- split(dyads$value, z[dyads$row] + z[dyads$column])
      sum(vapply(pairs, marginals[[family]], numeric(1)), lgamma(tabulate(z) + 4))
    })
    exact <- colSums(proportions(exp(weights - max(weights))) * (all == 1))
    expect_gte(sum(exact > 0.1 & exact < 0.9), 2)
    drawn <- posterior_draws(fit)$labels$rows
    expect_true(all(drawn[-free, ] == truth[-free]))
    expect_lt(max(abs(rowMeans(drawn[free, ] == 1) - exact)), 0.07)
  }
})

test_that("the sampler runs once for all of a fit's methods, and never for the fit", {
  set.seed(103)
  runs <- 0
  count <- function() runs <<- runs + 1
  package <- asNamespace("exchnet")
  suppressMessages(trace("core_sbm_draws", as.call(list(count)), print = FALSE, where = package))
  withr::defer(suppressMessages(untrace("core_sbm_draws", where = package)))
  x <- observe_dyads(draw_network(two_blocks(), 50), rho = 0.6)
  fit <- fit_sbm(x, 2)
  expect_equal(runs, 0)
  for (method in list(confint, vcov, predict, tidy, summary, missing_links)) method(fit)
  dyad <- lapply(network_dyads(x, observed = FALSE), `[`, 1)
  expect_equal(predict(fit, data.frame(dyad)), predict(fit)[dyad$row, dyad$column])
  expect_equal(runs, 1)
  confint(fit_sbm(x, 2))
  expect_equal(runs, 2)
})

test_that("the draws predict hidden links better than the memberships do", {
  set.seed(102)
  full <- example_network("french_blogs")
  fit <- fit_sbm(observe_dyads(full, rho = 0.7))
  hidden <- network_dyads(fit$network, observed = FALSE)
  linked <- as.matrix(full)[cbind(hidden$row, hidden$column)] == 1
  auc <- function(observed) {
    ranks <- rank(sbm_dyad_means(fit, hidden$row, hidden$column, observed = observed))
    (mean(ranks[linked]) - (sum(linked) + 1) / 2) / sum(!linked)
  }
  expect_gt(auc(FALSE), max(auc(NA), 0.88))
})
