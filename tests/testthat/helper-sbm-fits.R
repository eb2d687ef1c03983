# A fit of two clear blocks, with a fifth of the dyads hidden.
small_fit <- function(type = "undirected", family = "poisson", ...) {
  proportions <- if (type == "bipartite") list(c(0.5, 0.5), c(0.5, 0.5)) else c(0.5, 0.5)
  means <- matrix(c(0.8, 0.1, 0.1, 0.6), 2) * if (family == "bernoulli") 1 else 4
  trials <- if (family == "binomial") 4
  presence <- if (is_hurdle(family)) means / 4
  dispersion <- if (family == "lognormal_hurdle") 0.5
  model <- sbm_model(proportions, means, family, type, dispersion, trials, presence)
  x <- draw_network(model, if (type == "bipartite") c(30, 40) else 40)
  fit_sbm(observe_dyads(x, rho = 0.8), blocks = 2, family = family, trials = trials, ...)
}
