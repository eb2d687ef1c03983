# A fit and its intervals, with the nodes put back in their first order.
fit_in_order <- function(y, rows, columns, seed, covariate = NULL, ...) {
  set.seed(seed)
  fit <- fit_sbm(y[rows, columns], covariates = covariate[rows, columns], ...)
  labels <- list(fit$labels$rows[order(rows)], fit$labels$columns[order(columns)])
  list(labels = labels, icl = fit$icl, table = tidy(fit))
}

test_that("the order of named nodes changes nothing that a seed gives", {
  set.seed(111)
  web <- as.matrix(example_network("memmott1999"))
  web[sample(length(web), 100)] <- NA
  z <- matrix(stats::rnorm(length(web)), nrow(web))
  cases <- list(
    list(web), list(web > 0), list(web, family = "poisson", degree_corrected = TRUE),
    list(web, covariate = z, blocks = 2)
  )
  for (case in cases) {
    fits <- replicate(2, simplify = FALSE, {
      orders <- list(rows = sample(nrow(web)), columns = sample(ncol(web)))
      withr::with_preserve_seed(do.call(fit_in_order, c(case, orders, seed = 1)))
    })
    expect_equal(fits[[2]], fits[[1]])
  }
})

test_that("nor does that of unnamed nodes, in any shape or when dyads are sampled", {
  set.seed(112)
  for (type in network_types) {
    for (nodes in c(40, if (type == "directed") 500)) {
      model <- family_model("negative_binomial", type, 1.3)
      y <- as.matrix(observe_dyads(draw_network(model, nodes), rho = 0.9))
      rows <- sample(nodes)
      columns <- if (type == "bipartite") sample(nodes) else rows
      expect_equal(
        fit_in_order(y, rows, columns, 1, type = type, blocks = 2),
        fit_in_order(y, seq_len(nodes), seq_len(nodes), 1, type = type, blocks = 2)
      )
    }
  }
})
