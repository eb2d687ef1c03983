test_that("labels are drawn from their posterior, found here by enumeration", {
  set.seed(101)
  x <- draw_network(family_model("poisson", contrast = 1.5), 12)
  truth <- x$origin$labels
  free <- c(2, 5, 9)
  fit <- fit_sbm(x, 2, "poisson", labels = replace(truth, free, NA))
  dyads <- dyad_frame(x)
  all <- as.matrix(expand.grid(1:2, 1:2, 1:2))
  weights <- apply(all, 1, function(guess) {
    z <- replace(truth, free, guess)
    means <- stats::ave(dyads$value, z[dyads$row] + z[dyads$column])
    exp(sum(stats::dpois(dyads$value, means, log = TRUE), lgamma(tabulate(z) + 4)))
  })
  drawn <- posterior_draws(fit)$labels$rows
  expect_true(all(drawn[-free, ] == truth[-free]))
  exact <- colSums(weights * (all == 1)) / sum(weights)
  expect_lt(max(abs(rowMeans(drawn[free, ] == 1) - exact)), 0.07)
})

test_that("the draws predict hidden links better than the memberships do", {
  set.seed(102)
  full <- example_network("french_blogs")
  fit <- fit_sbm(observe_dyads(full, rho = 0.7))
  hidden <- network_dyads(fit$network, observed = FALSE)
  linked <- as.matrix(full)[cbind(hidden$row, hidden$column)] == 1
  auc <- function(unobserved) {
    ranks <- rank(sbm_dyad_means(fit, hidden$row, hidden$column, unobserved = unobserved))
    (mean(ranks[linked]) - (sum(linked) + 1) / 2) / sum(!linked)
  }
  expect_gt(auc(TRUE), max(auc(FALSE), 0.88))
})
