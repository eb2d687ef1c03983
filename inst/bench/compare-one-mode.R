# False findings and power of comparisons between one-mode networks, for ?comparison_calibration.
# Usage: Rscript inst/bench/compare-one-mode.R [replicates]
library(exchnet)
options(width = 160)
replicates <- as.integer(c(commandArgs(TRUE), 400)[1])

with_ties <- function(y, type) {
  if (type == "undirected") y <- y * upper.tri(y) + t(y * upper.tri(y))
  as_network(replace(y + 0, row(y) == col(y), 0), type = type)
}
kernels <- list(
  hubs = function(size) tcrossprod(pmin(rlnorm(size, -0.18, 0.6), 2.5)),
  blocks = function(size) {
    blocks <- sample(3, size, TRUE, c(0.5, 0.3, 0.2))
    0.5 + 1.5 * outer(blocks, blocks, "==")
  },
  alike = function(size) matrix(1, size, size)
)
drawn <- function(kernel, type, size, density, silent = 0) {
  x <- with_ties(runif(size^2) < density * kernels[[kernel]](size), type)
  if (silent > 0) observe_dyads(x, "node", rho = 1 - silent) else x
}

# Two disjoint sets of a real network's nodes, of which the second may lose some of its ties.
halves <- function(x, share = 0.5, kept = 1) {
  y <- unname(as.matrix(x))
  first <- sample(nrow(y)) <= share * nrow(y)
  rest <- y[!first, !first]
  lapply(list(y[first, first] > 0, rest > 0 & runif(length(rest)) < kept), with_ties, x$type)
}

report <- function(name, webs) {
  set.seed(1)
  found <- replicate(replicates, {
    own <- webs()
    vapply(c(F2 = "F2", motifs = "motifs"), function(statistic) {
      tryCatch(
        compare_networks(own, statistic = statistic, replicates = 999)$p.value,
        exchnet_error = function(error) NA
      )
    }, 1)
  })
  rates <- rowMeans(found <= 0.05, na.rm = TRUE)
  cat(sprintf("%-60s F2 %.3f  motifs %.3f\n", name, rates[1], rates[2]))
}

pairs <- list(
  "60 and 60" = list(c(60, 0.15), c(60, 0.15)),
  "60 and 60, a third as dense" = list(c(60, 0.15), c(60, 0.05)),
  "30 and 120" = list(c(30, 0.15), c(120, 0.15)),
  "60 and 60, 30% silent" = list(c(60, 0.15, 0.3), c(60, 0.15, 0.3))
)
for (type in c("directed", "undirected")) {
  for (kernel in names(kernels)) {
    for (pair in names(pairs)) {
      report(paste(type, kernel, pair), function() {
        lapply(pairs[[pair]], function(own) do.call(drawn, c(kernel, type, as.list(own))))
      })
    }
  }
  report(paste("Power:", type, "hubs against alike, 60 and 60"), function() {
    lapply(c("hubs", "alike"), drawn, type, 60, 0.15)
  })
}

streams <- example_network("layer2010")
real <- list(
  blogs = example_network("french_blogs"), lake = example_network("tuesday_lake"),
  stream = streams[[which.max(network_table(streams)$rows)]]
)
for (name in names(real)) {
  report(paste(name, "in halves"), function() halves(real[[name]]))
  report(paste(name, "in halves, one with half its ties"), function() {
    halves(real[[name]], kept = 0.5)
  })
  report(paste(name, "a quarter against the rest"), function() halves(real[[name]], 0.25))
}

statistics <- c("F2", "G2", "motifs", "connectance", "mean_trophic_level", "omnivory")
values <- compare_networks(streams, statistic = statistics, groups = rep(1:2, 5))$values
values <- values[, apply(values, 2, function(own) mean(own > 0, na.rm = TRUE) > 0.5)]
slopes <- replicate(replicates, {
  fit <- tidy(regress_networks(streams, values ~ pH, data.frame(pH = runif(10))))
  fit$p.value[fit$term == "pH"] <= 0.05
})
cat("\nA junk gradient over ten streams\n")
print(stats::setNames(rowMeans(slopes, na.rm = TRUE), colnames(values)))
