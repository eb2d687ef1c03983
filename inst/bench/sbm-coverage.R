# Coverage of the 95% intervals of block means, proportions and effects, from the package's own
# starts, with two blocks given.
#
#   Rscript inst/bench/sbm-coverage.R [replicates [setting ...]]
#
# Two blocks hold 0.4 and 0.6 of the nodes. Each line gives the lowest and the highest coverage
# among the terms. A fit that loses a block, or gives no interval, counts as a miss.
library(exchnet)

shares <- c(0.4, 0.6)
chances <- matrix(c(0.4, 0.1, 0.1, 0.3), 2)

setting <- function(draw, means, ...) list(draw = draw, means = means, arguments = list(...))

sampled <- function(nodes, rho) {
  model <- sbm_model(shares, chances)
  setting(function() observe_dyads(draw_network(model, nodes), rho = rho), chances)
}

overdispersed <- function(type, size, ...) {
  sides <- if (type == "bipartite") list(shares, shares) else shares
  model <- sbm_model(sides, 10 * chances, "negative_binomial", type, dispersion = 1)
  setting(function() draw_network(model, size), 10 * chances, ...)
}

# Half of the pairs have the same tie in both directions.
draw_returned <- function(nodes) {
  x <- draw_network(sbm_model(shares, chances, type = "directed"), nodes)
  y <- as.matrix(x)
  copied <- lower.tri(y) & runif(length(y)) < 0.5
  y[copied] <- t(y)[copied]
  replace(as_network(y, type = "directed"), "origin", list(x$origin))
}

draw_with_covariate <- function(nodes) {
  labels <- sample.int(2, nodes, TRUE, shares)
  people <- data.frame(name = seq_len(nodes), age = runif(nodes))
  linear <- qlogis(chances[labels, labels]) - abs(outer(people$age, people$age, "-"))
  y <- matrix(rbinom(nodes^2, 1, plogis(linear)), nodes, dimnames = list(people$name, people$name))
  replace(as_network(y, type = "directed", nodes = people), "origin", list(list(labels = labels)))
}

settings <- list(
  "n60-rho0.5" = sampled(60, 0.5),
  "n100-rho0.3" = sampled(100, 0.3),
  "n100-rho0.5" = sampled(100, 0.5),
  "n200-rho0.5" = sampled(200, 0.5),
  "overdispersed" = overdispersed("undirected", 50),
  "overdispersed-web" = overdispersed("bipartite", c(30, 40)),
  "overdispersed-as-poisson" = overdispersed("undirected", 50, family = "poisson"),
  "returned-ties" = setting(function() draw_returned(80), chances),
  "covariate" = setting(function() draw_with_covariate(50), chances, covariates = ~ absdiff(age))
)

# The true value of each term, in the numbering of the fit's blocks.
true_terms <- function(fit, x, means) {
  found <- block_labels(fit)
  planted <- x$origin$labels
  order <- function(found, planted) if (mean(found == planted) >= 0.5) 1:2 else 2:1
  orders <- if (is.list(found)) Map(order, found, planted) else list(order(found, planted))
  means <- t(means[orders[[1]], orders[[length(orders)]]])
  if (x$type == "undirected") means <- means[lower.tri(means, diag = TRUE)]
  c(means, shares[unlist(orders)], rep(-1, length(fit$effects)))
}

cover <- function(setting, replicates) {
  runs <- lapply(seq_len(replicates), function(replicate) {
    x <- setting$draw()
    fit <- do.call(fit_sbm, c(list(x, blocks = 2), setting$arguments))
    if (any(fit$blocks < 2)) {
      return(NULL)
    }
    truth <- true_terms(fit, x, setting$means)
    # Terms are compared by planted block, whatever number the fit gave it.
    sapply(c("robust", "asymptotic"), function(method) {
      table <- tidy(fit, method = method)
      hit <- (table$conf.low <= truth & truth <= table$conf.high) %in% TRUE
      tapply(hit, paste(sub("\\[.*", "", table$term), truth), mean)
    })
  })
  Reduce(`+`, Filter(Negate(is.null), runs)) / replicates
}

arguments <- commandArgs(TRUE)
replicates <- if (length(arguments) > 0) as.integer(arguments[1]) else 500
for (name in if (length(arguments) > 1) arguments[-1] else names(settings)) {
  set.seed(2024)
  coverage <- cover(settings[[name]], replicates)
  cat(sprintf(
    "%-26s default %.3f to %.3f (lowest: %s)   asymptotic %.3f to %.3f\n", name,
    min(coverage[, 1]), max(coverage[, 1]), rownames(coverage)[which.min(coverage[, 1])],
    min(coverage[, 2]), max(coverage[, 2])
  ))
}
