# motif_frequencies(), with its intervals, and motif_positions() against bmotif.
# Usage: Rscript inst/bench/motif-speed.R [ratings.csv]
# The file is MovieLens's ml-latest-small. bmotif, which has one thread, is in CRAN's archive:
# remotes::install_version("bmotif", "2.0.2"). Without it, only exchnet is timed.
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
has_peer <- requireNamespace("bmotif", quietly = TRUE)
# bmotif's positions need more than 24 GB on the larger webs.
peer_webs <- list(counts = names(webs), positions = c("memmott1999", "junker2013"))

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
    is_raced <- has_peer && names(webs)[k] %in% peer_webs[[job]]
    baseline <- if (is_raced) system.time(theirs[[job]](webs[[k]]))[["elapsed"]] else NA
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

# Node i of each side has the weight i^-0.75.
hub_web <- function(rows, columns, links) {
  ends <- lapply(c(rows, columns), function(nodes) {
    sample.int(nodes)[sample.int(nodes, 1.5 * links, TRUE, seq_len(nodes)^-0.75)]
  })
  kept <- which(!duplicated(ends[[1]] * (columns + 1) + ends[[2]]))[seq_len(links)]
  y <- Matrix::sparseMatrix(ends[[1]][kept], ends[[2]][kept], x = 1, dims = c(rows, columns))
  as_network(y, type = "bipartite")
}
small <- hub_web(2000, 5000, 3e4)
large <- hub_web(2e4, 5e4, 3e5)
hidden <- observe_dyads(small, rho = 0.8)
sampled <- observe_dyads(large, "node", rho = 0.3)
times <- c(seconds(function() ours$counts(small), 5), system.time(ours$counts(large))[["elapsed"]])
cat(sprintf(
  "With hubs: 30,000 links %.2f s; 300,000 links %.1f s (x %.0f); 30,000 with 20%% NA %.2f s\n",
  times[1], times[2], times[2] / times[1], seconds(function() ours$counts(hidden), 1)
))
cat(sprintf(
  "F2 and G2, 300,000 links: %.3f s; with 30%% of the nodes sampled %.3f s\n",
  seconds(function() heterogeneity(large), 10), seconds(function() heterogeneity(sampled), 10)
))

for (file in commandArgs(TRUE)) {
  x <- read_network(file, from = "userId", to = "movieId", weight = "rating", type = "bipartite")
  time <- system.time(confint(motif_frequencies(x)))[["elapsed"]]
  status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
  cat(sprintf("MovieLens: %.1f s.", time), grep("^VmHWM", status, value = TRUE), "\n")
  time <- system.time(motif_frequencies(x, expected = TRUE, replicates = 49))[["elapsed"]]
  cat(sprintf("MovieLens, with 49 of the 499 webs of `expected`: %.1f s\n", time))
}
