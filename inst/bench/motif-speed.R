# motif_frequencies(), with its intervals, and motif_positions() against bmotif.
# Usage: Rscript inst/bench/motif-speed.R [ratings.csv]
# The file is MovieLens's ml-latest-small. Without bmotif, the baseline is the times that version
# 2.0.2 took on a two-core AMD EPYC machine, and the ratios mean little on another.
library(exchnet)

set.seed(1)
random_web <- function(density) {
  chances <- density * outer(runif(200, 0.2, 1.8), runif(400, 0.2, 1.8))
  matrix(rbinom(200 * 400, 1, pmin(chances, 1)), 200)
}
webs <- c(
  sapply(c("memmott1999", "junker2013", "kato1990"), function(name) {
    as.matrix(example_network(name))
  }, simplify = FALSE),
  list("200 x 400, 10%" = random_web(0.1), "200 x 400, 30%" = random_web(0.3),
       "200 x 400, 50%" = random_web(0.5))
)
recorded <- cbind(counts = c(0.016, 0.14, 1.34, 7.2, 7.2, 7.2), positions = c(0.9, 34, rep(NA, 4)))
has_peer <- requireNamespace("bmotif", quietly = TRUE)
cat("Baseline:", if (has_peer) "bmotif, in this run" else "recorded times of bmotif 2.0.2", "\n")

seconds <- function(call, repeats) {
  call()
  system.time(for (k in seq_len(repeats)) call())[["elapsed"]] / repeats
}
ours <- list(counts = function(y) confint(motif_frequencies(y)), positions = motif_positions)
theirs <- list(
  counts = function(y) {
    bmotif::mcount(y, six_node = TRUE, normalisation = FALSE, mean_weight = FALSE,
                   standard_dev = FALSE)
  },
  positions = function(y) bmotif::node_positions(y, six_node = TRUE, weights_method = "none")
)

for (k in seq_along(webs)) {
  for (job in names(ours)) {
    baseline <- recorded[k, job]
    if (is.na(baseline)) next
    if (has_peer) baseline <- system.time(theirs[[job]](webs[[k]]))[["elapsed"]]
    times <- vapply(1:2, function(threads) {
      options(exchnet.threads = threads)
      seconds(function() ours[[job]](webs[[k]]), if (k <= 3) 30 else 5)
    }, 1)
    cat(sprintf(
      "%-15s %-9s bmotif %.3f s; 1 thread %.4f s (x %.0f); 2 threads %.4f s (x %.0f)\n",
      names(webs)[k], job, baseline, times[1], baseline / times[1], times[2], baseline / times[2]
    ))
  }
}

for (file in commandArgs(TRUE)) {
  x <- read_network(file, from = "userId", to = "movieId", weight = "rating", type = "bipartite")
  time <- system.time(confint(motif_frequencies(x)))[["elapsed"]]
  status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
  cat(sprintf("MovieLens: %.1f s.", time), grep("^VmHWM", status, value = TRUE), "\n")
}
