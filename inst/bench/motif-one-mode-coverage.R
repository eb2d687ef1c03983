# Coverage of the 95% intervals on one-mode networks, and the size of the test of `expected`.
# Usage: Rscript inst/bench/motif-one-mode-coverage.R [replicates] [pattern of models, or size]
# The rule's form was chosen on the first three graphons, and on "core", "groups" and "food web";
# its clumps on the two real webs.
library(exchnet)

arguments <- commandArgs(TRUE)
replicates <- as.numeric(c(arguments, 1000)[1])
pattern <- c(arguments[-1], "")[1]
set.seed(31)
options(exchnet.threads = 1)

# A model has `traits` for some nodes, and the `chance` of a link between two lists of traits.
graphon <- function(weights, rate = 1.2) {
  list(
    traits = function(count) {
      out <- weights(count)
      cbind(out, ifelse(runif(count) < 0.5, out, weights(count)))
    },
    chance = function(from, to, nodes, directed) {
      1 - exp(-rate / sqrt(nodes) * from[, 1] * to[, 1 + directed])
    }
  )
}
blocks <- function(shares, means) {
  means <- matrix(means, length(shares), length(shares))
  list(
    traits = function(count) cbind(sample(length(shares), count, TRUE, shares)),
    chance = function(from, to, nodes, directed) {
      (if (directed) means else (means + t(means)) / 2)[cbind(from, to)] * min(1, sqrt(40 / nodes))
    }
  )
}
# Each species of a real web is a block.
real_web <- function(x) blocks(rep(1, nrow(x)), replace(as.matrix(x), diag(nrow(x)) == 1, 0) > 0)
models <- list(
  lognormal = graphon(function(count) rlnorm(count, -0.5, 1)),
  `Pareto 2.5` = graphon(function(count) 0.6 * runif(count)^-0.4),
  exponential = graphon(rexp),
  `Pareto 2, new` = graphon(function(count) 0.5 * runif(count)^-0.5, 2),
  `Weibull 0.7, new` = graphon(function(count) rweibull(count, 0.7, 0.79), 2),
  core = blocks(c(0.25, 0.75), c(0.7, 0.15, 0.3, 0.08)),
  groups = blocks(c(0.5, 0.3, 0.2), 0.05 + diag(0.4, 3)),
  `food web` = blocks(c(0.4, 0.4, 0.2), c(0.01, 0.01, 0.01, 0.45, 0.1, 0.02, 0.15, 0.5, 0.15)),
  `two groups, new` = blocks(c(0.4, 0.6), c(0.6, 0.1, 0.1, 0.3)),
  `real lake` = real_web(example_network("tuesday_lake")),
  `real stream` = real_web(example_network("layer2010")[[1]]),
  `alike: planted` = blocks(c(0.5, 0.5), 0.08 + diag(0.35, 2)),
  `alike: random` = blocks(1, 0.25)
)

draw <- function(model, nodes, directed) {
  traits <- model$traits(nodes)
  ends <- lapply(list(row, col), function(end) traits[end(diag(nodes)), , drop = FALSE])
  y <- matrix(rbinom(nodes^2, 1, model$chance(ends[[1]], ends[[2]], nodes, directed)), nodes)
  diag(y) <- 0L
  if (!directed) y[lower.tri(y)] <- t(y)[lower.tri(y)]
  as_network(y, type = if (directed) "directed" else "undirected")
}

# The true values are means of the chances among a million sets of three nodes.
true_values <- function(model, nodes, directed) {
  traits <- replicate(3, model$traits(1e6), simplify = FALSE)
  y <- function(from, to) model$chance(traits[[from]], traits[[to]], nodes, directed)
  moment <- mean(y(1, 2) * y(1, 3)) / mean(y(1, 2))^2
  if (!directed) {
    triangles <- mean(y(1, 2) * y(2, 3) * y(1, 3))
    return(c(G2 = triangles, transitivity = triangles / mean(y(1, 2) * y(1, 3)), F2 = moment))
  }
  one <- function(from, to) y(from, to) * (1 - y(to, from))
  none <- (1 - y(2, 3)) * (1 - y(3, 2))
  c(
    `021D` = 3 * mean(one(1, 2) * one(1, 3) * none),
    `021U` = 3 * mean(one(2, 1) * one(3, 1) * none),
    `021C` = 6 * mean(one(2, 1) * one(1, 3) * none),
    `030T` = 6 * mean(one(1, 2) * one(1, 3) * one(2, 3)), `F2 out` = moment
  )
}

intervals <- function(x) {
  with_limits <- function(result, terms) cbind(coef(result), confint(result))[terms, , drop = FALSE]
  motifs <- motif_frequencies(x, 3)
  if (x$type == "directed") {
    return(rbind(with_limits(motifs, c(1:3, 6)), with_limits(heterogeneity(x), 1)))
  }
  closed <- delta_method(motif_frequencies(x, 3, normalise = "size_class"), ~ 3 * G2 / (1 + 2 * G2))
  rbind(with_limits(motifs, 2), with_limits(closed, 1), with_limits(heterogeneity(x), 1))
}

# The width is the median, over the central 95% of the estimates. An interval of NA does not cover.
study <- function(model, nodes, responding) {
  do.call(cbind, lapply(c(FALSE, TRUE), function(directed) {
    truth <- true_values(model, nodes, directed)
    draws <- replicate(replicates, {
      x <- draw(model, nodes, directed)
      intervals(if (responding < 1) observe_dyads(x, "node", rho = responding) else x)
    })
    covered <- draws[, 2, ] <= truth & truth <= draws[, 3, ]
    spread <- apply(draws[, 1, ], 1, function(v) diff(quantile(v, c(0.025, 0.975), na.rm = TRUE)))
    width <- apply(draws[, 3, ] - draws[, 2, ], 1, median, na.rm = TRUE) / spread
    rbind(rowMeans(covered & !is.na(covered)), width)
  }))
}

settings <- expand.grid(
  responding = c(1, 0.7), nodes = c(30, 60, 200),
  model = grep(pattern, names(models), value = TRUE),
  stringsAsFactors = FALSE
)
cat("Coverage (width) of G2, transitivity, F2; and of 021D, 021U, 021C, 030T, F2 if directed\n")
for (k in seq_len(nrow(settings))) {
  own <- settings[k, ]
  result <- study(models[[own$model]], own$nodes, own$responding)
  cat(
    sprintf("%-17s %3d nodes, %3.0f%% respond:", own$model, own$nodes, 100 * own$responding),
    sprintf("%.3f (%.1f)", result[1, ], result[2, ]), "\n"
  )
}

# Given the degrees, the first two are uniform. The lognormal graphon is only nearly so.
logistic <- models$lognormal
logistic$chance <- function(from, to, nodes, directed) {
  plogis(log(1.2 / sqrt(nodes) * from[, 1] * to[, 1 + directed]))
}
nulls <- c(list(logistic = logistic), models[c("alike: random", "lognormal")])
for (name in names(nulls)[grepl(pattern, "size")]) {
  for (directed in c(FALSE, TRUE)) {
    rejected <- replicate(replicates, {
      ratios <- motif_frequencies(
        draw(nulls[[name]], 40, directed), 4 - directed,
        expected = TRUE, replicates = 39
      )
      any(as.data.frame(ratios)$p.adjusted <= 0.05, na.rm = TRUE)
    })
    cat(sprintf("Size of `expected`, %s, directed %s: %.3f\n", name, directed, mean(rejected)))
  }
}
