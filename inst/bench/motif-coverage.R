# Coverage of the default 95% interval of all 44 motifs, and of F2 with missing dyads.
# Usage: Rscript inst/bench/motif-coverage.R [replicates]
library(exchnet)

replicates <- as.numeric(c(commandArgs(TRUE), 1000)[1])
set.seed(20)
options(width = 120)

# Links have the chance top * (u v)^alpha, for uniform u and v. The true shares are exact.
power_setting <- function(rows, columns, alpha, top, hidden = 0) {
  chance <- function(factors) {
    degrees <- c(tabulate(factors[, "row"]), tabulate(factors[, "column"]))
    top^nrow(factors) / prod(alpha * degrees + 1)
  }
  truth <- vapply(exchnet:::motif_polynomials(exchnet:::motif_table()), function(polynomial) {
    sum(polynomial$coefficients * vapply(polynomial$monomials, chance, 1))
  }, 1)
  list(truth = truth, draw = function() {
    y <- matrix(rbinom(rows * columns, 1, top * outer(runif(rows), runif(columns))^alpha), rows)
    replace(y, runif(length(y)) < hidden, NA)
  })
}

# Rows and columns are drawn with replacement. The truth is the mean of the unbiased estimates.
resampled_setting <- function(name) {
  y <- unname(as.matrix(example_network(name)))
  list(draw = function() y[sample(nrow(y), replace = TRUE), sample(ncol(y), replace = TRUE)])
}

figure_5 <- function(size, ...) power_setting(size, size, 1 + sqrt(2), 0.9, ...)
settings <- list(
  "Figure 5, 16" = figure_5(16), "Figure 5, 32" = figure_5(32), "Figure 5, 64" = figure_5(64),
  "32, 30% NA" = figure_5(32, hidden = 0.3), "13 x 22" = power_setting(13, 22, 1, 0.9),
  "even, 20 x 30" = power_setting(20, 30, 0, 0.15),
  memmott1999 = resampled_setting("memmott1999"), Safariland = resampled_setting("Safariland")
)

results <- lapply(settings, function(setting) {
  draws <- replicate(replicates, {
    result <- motif_frequencies(setting$draw(), type = "bipartite")
    cbind(coef(result), confint(result))
  })
  truth <- if (is.null(setting$truth)) rowMeans(draws[, 1, ]) else setting$truth
  spread <- apply(draws[, 1, ], 1, function(values) diff(quantile(values, c(0.025, 0.975))))
  covered <- draws[, 2, ] <= truth & truth <= draws[, 3, ]
  cbind(
    coverage = rowMeans(covered & !is.na(covered)),
    width = apply(draws[, 3, ] - draws[, 2, ], 1, median, na.rm = TRUE) / spread
  )
})
coverage <- sapply(results, function(result) result[, "coverage"])
print(round(coverage, 3))
print(round(rbind(
  least = apply(coverage, 2, min), median = apply(coverage, 2, median),
  "below 0.92" = colSums(coverage < 0.92),
  "width / spread" = sapply(results, function(result) median(result[, "width"]))
), 3))

model <- bedd_model(lambda = 1, F2 = 3, G2 = 2)
covered <- replicate(replicates, {
  limits <- confint(heterogeneity(observe_dyads(draw_network(model, c(60, 90)), rho = 0.6)))
  limits["F2", 1] <= 3 && 3 <= limits["F2", 2]
})
cat(sprintf("F2 at 60 x 90 with 40%% of the dyads missing: %.3f\n", mean(covered)))
