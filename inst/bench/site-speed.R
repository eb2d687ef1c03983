# network_indices() and find_modules() against bipartite, which must be installed.
# Usage: Rscript inst/bench/site-speed.R [web ...]
# bipartite takes a minute for the modules of junker2013, and far longer for those of kato1990.
library(exchnet)
seconds <- function(call, repeats = 1) {
  stats::median(replicate(repeats, system.time(call())[["elapsed"]]))
}
report <- function(job, ours, theirs) {
  cat(sprintf("  %-44s %8.3f s against %7.1f s: %6.0f times\n", job, ours, theirs, theirs / ours))
}

# Without modularity, which would be nearly all of bipartite's time.
theirs <- c(
  "connectance", "links per species", "NODF", "weighted NODF", "H2", "generality", "vulnerability",
  "linkage density", "interaction evenness", "Shannon diversity", "niche overlap", "C score",
  "robustness"
)
ours <- setdiff(names(coef(network_indices(diag(2:3), type = "bipartite"))), "modularity")

set.seed(1)
for (name in if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE) else "junker2013") {
  y <- as.matrix(example_network(name))
  cat(name, "with", sum(y > 0), "links\n")
  report(
    "16 indices, ours with intervals", seconds(function() confint(network_indices(y, ours)), 5),
    seconds(function() bipartite::networklevel(y, theirs))
  )
  if (name == "kato1990") next
  modules <- system.time(found <- bipartite::computeModules(y))[["elapsed"]]
  report("modules", seconds(function() find_modules(y, replicates = 0), 5), modules)
  cat("  modularity", find_modules(y, replicates = 0)$modularity, "against", found@likelihood, "\n")
  report("999 null webs, against 10", seconds(function() find_modules(y)), 10 * modules)
}

# Hubs: node weights that fall as a power of their rank.
for (links in c(3e4, 3e5)) {
  ends <- lapply(links / c(15, 6), function(nodes) {
    sample(nodes, links, replace = TRUE, prob = seq_len(nodes)^-0.75)
  })
  web <- as_network(Matrix::sparseMatrix(ends[[1]], ends[[2]], x = 1 + stats::rpois(links, 1)))
  linear <- grep("nodf|overlap|c_score", ours, value = TRUE, invert = TRUE)
  cat(sprintf(
    "%d links: indices without pairs %.2f s, all 16 %.2f s, modules %.2f s\n", web$facts$links,
    seconds(function() network_indices(web, linear)),
    seconds(function() network_indices(web, ours)),
    seconds(function() find_modules(web, replicates = 0))
  ))
}
