# draw_network() and the study of Figure 1 of "U-statistics on bipartite exchangeable networks",
# each against plain R in the same run, on one thread.
# Usage: Rscript inst/bench/models-speed.R [draws | sparse | study] [replicates of the study]
library(exchnet)

parts <- if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE)[1] else c("draws", "sparse", "study")
replicates <- as.numeric(c(commandArgs(TRUE)[-1], 100)[1])
options(exchnet.threads = 1)
set.seed(1)
seconds <- function(call, times = 3) min(replicate(times, system.time(call())[["elapsed"]]))

plain_draw <- function(model, size) {
  means <- outer(model$lambda * model$f(runif(size[1])), model$g(runif(size[2])))
  matrix(rpois(length(means), means), size[1])
}

if ("draws" %in% parts) {
  cases <- list(
    "lambda 1, power weights" = bedd_model(1, 3, 2),
    "lambda 0.01, power weights" = bedd_model(0.01, 3, 2),
    "lambda 0.2, gamma weights" = bedd_model(0.2, f = qexp, g = qexp),
    "lambda 5, lognormal weights" = bedd_model(5, f = qlnorm, g = qlnorm),
    "lambda 50, power weights" = bedd_model(50, 3, 2)
  )
  for (name in names(cases)) {
    plain <- seconds(function() plain_draw(cases[[name]], c(2000, 3000)))
    ours <- seconds(function() draw_network(cases[[name]], c(2000, 3000)), 7)
    cat(sprintf("%-28s plain R %.3f s, ours %.3f s, ratio %.1f\n", name, plain, ours, plain / ours))
  }
}

if ("sparse" %in% parts) {
  # Ten equal blocks hold 70% of the links, and a node has 30 on average.
  for (nodes in c(1e5, 1e6)) {
    model <- sbm_model(rep(0.1, 10), (diag(200, 10) + 10) / nodes)
    taken <- system.time(x <- draw_network(model, nodes))[["elapsed"]]
    by_node <- seconds(function() observe_dyads(x, "node", 0.5), 1)
    by_dyad <- seconds(function() observe_dyads(x, "dyad", 30 / nodes), 1)
    cat(sprintf(
      "%.0e nodes, %.0f links: draw %.2f s, node sampling %.2f s, dyad sampling %.2f s\n",
      nodes, x$facts$links, taken, by_node, by_dyad
    ))
  }
}

# The sum of a[i, j] * b[i, k] over j != k: by the paper's matrix product, and from row sums.
row_pairs <- list(
  "the paper's matrix products" = function(a, b) {
    products <- if (identical(a, b)) crossprod(a) else crossprod(a, b)
    sum(products) - sum(diag(products))
  },
  "row and column sums" = function(a, b) sum(rowSums(a) * rowSums(b)) - sum(a * b)
)

plain_interval <- function(y, pairs) {
  m <- nrow(y)
  n <- ncol(y)
  falling <- y * (y - 1)
  total <- sum(y)
  squares <- sum(falling) + total
  in_rows <- pairs(y, y)
  in_columns <- sum(colSums(y)^2) - squares
  h2 <- (total^2 - in_rows - in_columns - squares) / (m * (m - 1) * n * (n - 1))
  h3 <- in_columns / (m * (m - 1) * n)
  h4 <- pairs(falling, falling) / (m * n * (n - 1))
  h6 <- pairs(falling, y) / (m * n * (n - 1))
  f2 <- in_rows / (m * n * (n - 1)) / h2
  variance <- (h4 / h3^2 + f2 * (4 * f2^2 - f2 - 4 * h6 / (total / (m * n) * h3))) / m
  f2 + c(-1, 1) * qnorm(0.975) * sqrt(if (isTRUE(variance > 0)) variance else NA)
}

if ("study" %in% parts) {
  model <- bedd_model(1, 3, 2)
  sides <- 2^(2:10)
  paper <- function(x) heterogeneity(x, method = "bedd")
  x <- draw_network(model, c(60, 50))
  ours <- seconds(function() simulation_study(model, sides, replicates, paper))
  cat(sprintf("Figure 1, %d replicates: %.2f s\n", replicates, ours))
  cat("  BLAS:", extSoftVersion()[["BLAS"]], "\n")
  for (name in names(row_pairs)) {
    pairs <- row_pairs[[name]]
    stopifnot(all.equal(plain_interval(as.matrix(x) + 0, pairs), unname(confint(paper(x))["F2", ])))
    # The products take seconds for each replicate, so fewer are timed.
    timed <- if (grepl("products", name)) 1 else replicates
    plain <- replicates / timed * seconds(function() {
      for (n in rep(sides, timed)) plain_interval(plain_draw(model, c(n, n)) + 0, pairs)
    })
    cat(sprintf("  plain R with %-28s %.1f s, ratio %.1f\n", name, plain, plain / ours))
  }
}
