# A two-block model of each family, with means in the ratio of `contrast` to 1.
family_model <- function(family, type = "undirected", contrast = 5) {
  shares <- c(0.4, 0.6)
  chances <- matrix(c(0.7, 0.6 / contrast, 0.6 / contrast, 0.5), 2)
  sbm_model(
    if (type == "bipartite") list(shares, shares) else shares,
    chances * if (family == "bernoulli") 1 else 4, family, type,
    trials = family_trials(family), presence = if (is_hurdle(family)) chances
  )
}

is_hurdle <- function(family) endsWith(family, "hurdle")

dispersed_families <- names(Filter(function(family) !is.null(family$dispersion), families))

family_trials <- function(family) if (family == "binomial") 5

fit_family <- function(x, family, ...) {
  fit_sbm(x, family = family, trials = family_trials(family), ...)
}

# The observed dyads, an undirected one once: row, column and value.
dyad_frame <- function(x) {
  y <- as.matrix(x)
  keep <- !is.na(y) & switch(x$type, undirected = upper.tri(y), directed = row(y) != col(y), TRUE)
  data.frame(row = row(y)[keep], column = col(y)[keep], value = y[keep])
}

# The log density of values by R's own functions, for a fit's family and shared parameter.
log_density <- function(fit, value, mean, presence = NULL) {
  shared <- fit$dispersion
  switch(fit$family,
    bernoulli = stats::dbinom(value, 1, mean, log = TRUE),
    binomial = stats::dbinom(value, fit$trials, mean / fit$trials, log = TRUE),
    poisson = stats::dpois(value, mean, log = TRUE),
    negative_binomial = stats::dnbinom(value, shared, mu = mean, log = TRUE),
    gaussian = stats::dnorm(value, mean, sqrt(shared), log = TRUE),
    exponential = stats::dexp(value, 1 / mean, log = TRUE),
    hurdle = {
      scale <- ifelse(presence > 0, mean / presence, 1) / shared
      weight <- stats::dgamma(value, shared, scale = scale, log = TRUE)
      ifelse(value > 0, log(presence) + weight, log1p(-presence))
    },
    lognormal_hurdle = {
      centre <- log(ifelse(presence > 0, mean / presence, 1)) - shared / 2
      weight <- stats::dlnorm(value, centre, sqrt(shared), log = TRUE)
      ifelse(value > 0, log(presence) + weight, log1p(-presence))
    }
  )
}

# The complete log-likelihood of any labels at a fit's parameters, dyad by dyad.
complete_loglik <- function(fit, labels, dyads = dyad_frame(fit$network)) {
  labels <- both_sides(labels)
  pairs <- cbind(labels[[1]][dyads$row], labels[[2]][dyads$column])
  sides <- if (fit$type == "bipartite") 1:2 else 1
  sum(log_density(fit, dyads$value, fit$means[pairs], fit$presence[pairs])) +
    sum(log(unlist(Map(`[`, fit$proportions[sides], labels[sides]))))
}

# The exact log-likelihood at a fit's parameters, summed over all labellings.
enumerated_loglik <- function(fit) {
  sides <- if (fit$type == "bipartite") 1:2 else 1
  side <- rep(sides, fit$network$dim[sides])
  all <- as.matrix(expand.grid(lapply(fit$blocks[side], seq_len)))
  dyads <- dyad_frame(fit$network)
  terms <- apply(all, 1, function(labels) {
    complete_loglik(fit, split(labels, side)[c(1, max(sides))], dyads)
  })
  max(terms) + log(sum(exp(terms - max(terms))))
}

# The dyads with their `pair`, a factor in the order of `block_means()`.
labelled_dyads <- function(fit) {
  dyads <- dyad_frame(fit$network)
  from <- fit$labels$rows[dyads$row]
  to <- fit$labels$columns[dyads$column]
  code <- if (fit$type == "undirected") 100 * pmin(from, to) + pmax(from, to) else 100 * from + to
  cbind(dyads, pair = factor(code))
}

# R's own regression of the values on the block pairs, with its tightest convergence.
reference_glm <- function(fit, dyads, terms = NULL) {
  family <- switch(fit$family,
    bernoulli = , binomial = stats::binomial(), poisson = stats::poisson(),
    gaussian = stats::gaussian(), exponential = , hurdle = stats::Gamma("log"),
    negative_binomial = glm_negative_binomial(fit$dispersion)
  )
  response <- if (fit$family == "binomial") quote(cbind(value, 5 - value)) else quote(value)
  formula <- stats::reformulate(c("0", "pair", terms), response)
  stats::glm(formula, family, dyads, control = list(epsilon = 1e-13, maxit = 200))
}

glm_negative_binomial <- function(size) {
  family <- stats::poisson()
  family$family <- "negative binomial"
  family$variance <- function(mu) mu + mu^2 / size
  family$dev.resids <- function(y, mu, wt) {
    at <- function(mean) stats::dnbinom(y, size, mu = mean, log = TRUE)
    2 * wt * (at(y) - at(mu))
  }
  family
}

reference_dispersion <- function(fit) {
  switch(fit$family, gaussian = fit$dispersion, hurdle = 1 / fit$dispersion, 1)
}

random_covariate <- function(x) {
  values <- matrix(stats::rnorm(prod(x$dim), 2), x$dim[1])
  if (x$type == "undirected") (values + t(values)) / 2 else values
}

error_rate <- function(fit, truth) max(unlist(compare_labels(fit_labels(fit), truth)$error_rate))

fit_labels <- function(fit) if (fit$type == "bipartite") fit$labels else fit$labels$rows

three_blocks <- function() {
  sbm_model(c(0.2, 0.3, 0.5), matrix(c(0.6, 0.1, 0.05, 0.1, 0.4, 0.1, 0.05, 0.1, 0.25), 3))
}

# Runs the EM of a fit's model from random labels, until three traces have five points or more.
# A trace starts again when a block empties, so some are short.
expect_rising_bound <- function(fit, blocks = 3) {
  control <- sbm_control(tolerance = 1e-12, max_iterations = 8)
  traces <- list()
  while (sum(lengths(traces) >= 5) < 3 && length(traces) < 200) {
    start <- lapply(part_labels(fit), lapply, function(labels) {
      sample(rep_len(seq_len(blocks), length(labels)))
    })
    found <- call_core(core_sbm_estimate(sbm_problem(fit), start, control))
    traces <- c(traces, list(found$trace))
  }
  testthat::expect_equal(sum(lengths(traces) >= 5), 3)
  testthat::expect_gte(min(unlist(lapply(traces, diff))), -1e-7)
}
