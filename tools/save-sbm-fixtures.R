# Saves a small fit of every family and design, with its numbers, by whichever exchnet is installed.
# Usage: Rscript tools/save-sbm-fixtures.R <new file>
library(exchnet)

path <- commandArgs(TRUE)[1]
if (is.na(path) || file.exists(path)) stop("Name a new file: saved fixtures are never rewritten.")
set.seed(1)
chances <- matrix(c(0.7, 0.15, 0.15, 0.4), 2)
age <- stats::rnorm(24)
draw <- function(family, ...) draw_network(sbm_model(c(0.4, 0.6), chances, family, ...), 24)

laws <- list(
  poisson = list(), binomial = list(trials = 3), negative_binomial = list(),
  gaussian = list(dispersion = 0.2), exponential = list(), hurdle = list(presence = chances)
)
by_family <- Map(function(family, law) {
  x <- observe_dyads(do.call(draw, c(family, law)), rho = 0.8)
  fit_sbm(x, 2, family, trials = law$trials, covariates = if (family == "poisson") ~age)
}, names(laws), laws)

designs <- list(
  dyad = list(rho = 0.7), node = list(rho = 0.6), snowball = list(rho = 0.2),
  "covar-dyad" = list(covariates = ~ absdiff(age), coefficients = c(2, -1)),
  "covar-node" = list(covariates = ~age, coefficients = c(0.5, 1)),
  "double-standard" = list(rho = c(0.5, 0.9)), "block-dyad" = list(rho = 0.5 + 0.4 * diag(2)),
  "block-node" = list(rho = c(0.4, 0.8)), degree = list(coefficients = c(-2, 0.3))
)
by_design <- Map(function(design, settings) {
  x <- do.call(observe_dyads, c(list(draw("bernoulli"), design), settings))
  fit_sbm(x, 2, sampling = design, sampling_covariates = settings$covariates)
}, names(designs), designs)

saveRDS(compress = "xz", file = path, lapply(c(by_family, by_design), function(fit) {
  list(fit = fit, table = tidy(fit), hidden = predict(fit)[is.na(as.matrix(fit$network))])
}))
