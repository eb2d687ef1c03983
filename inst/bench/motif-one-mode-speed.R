# Triads and orbits against igraph and orca: equal counts on real networks, then time and memory on
# networks with hubs. The peers have one thread, so the ratio on one thread is the fair one.
# Usage: Rscript inst/bench/motif-one-mode-speed.R [real] [triads] [orbits] [large] [webs.csv]
# The file has the columns web, prey and predator.
library(exchnet)

arguments <- commandArgs(TRUE)
files <- grep("[.]csv$", arguments, value = TRUE)
parts <- setdiff(arguments, files)
if (length(parts) == 0) parts <- c("real", "triads", "orbits", "large")
set.seed(1)

# Node i has the weight i^-power.
hub_links <- function(nodes, links, directed, power = 0.75) {
  ends <- replicate(2, sample.int(nodes, 1.3 * links, TRUE, seq_len(nodes)^-power))
  if (!directed) ends <- cbind(pmin(ends[, 1], ends[, 2]), pmax(ends[, 1], ends[, 2]))
  kept <- which(ends[, 1] != ends[, 2] & !duplicated(ends[, 1] * (nodes + 1) + ends[, 2]))
  matrix(sample.int(nodes)[ends[kept[seq_len(links)], ]], links)
}
network_of <- function(ends, directed) {
  if (!directed) ends <- rbind(ends, ends[, 2:1])
  y <- Matrix::sparseMatrix(ends[, 1], ends[, 2], x = 1, dims = rep(max(ends), 2))
  as_network(y, type = if (directed) "directed" else "undirected")
}
triads <- function(x) as.data.frame(motif_frequencies(x))$count
census <- function(graph) igraph::triad_census(graph)[4:16]

race <- function(job, ends, ours, theirs) {
  peer <- system.time(wanted <- theirs())[["elapsed"]]
  times <- vapply(1:2, function(threads) {
    options(exchnet.threads = threads)
    time <- system.time(got <- ours())[["elapsed"]]
    stopifnot(all(got == wanted))
    time
  }, 1)
  cat(sprintf(
    "%s, %d links, largest degree %d: peer %.2f s; 1 thread %.3f s (x %.1f); 2 threads %.3f s\n",
    job, nrow(ends), max(tabulate(ends)), peer, times[1], peer / times[1], times[2]
  ))
}

if ("real" %in% parts) {
  webs <- c(example_network("layer2010"), list(example_network("tuesday_lake")))
  for (file in files) {
    pairs <- read.csv(file)
    tables <- split(pairs[c("prey", "predator")], pairs$web)
    webs <- c(webs, lapply(tables, as_network, type = "directed"))
  }
  for (web in webs) {
    y <- replace(unname(as.matrix(web) > 0), diag(nrow(web)) == 1, FALSE)
    ends <- which((y | t(y)) & upper.tri(y), arr.ind = TRUE)
    stopifnot(
      triads(web) == census(igraph::graph_from_adjacency_matrix(y)),
      motif_positions(network_of(ends, FALSE)) == orca::count5(ends)
    )
  }
  cat("Triads equal igraph's, and orbits orca's, in", length(webs), "food webs\n")
}

if ("triads" %in% parts) {
  for (size in list(c(2e4, 1e5, 0.5), c(2e4, 1e5, 0.75), c(6e4, 3e5, 0.5))) {
    ends <- hub_links(size[1], size[2], TRUE, size[3])
    x <- network_of(ends, TRUE)
    graph <- igraph::graph_from_edgelist(ends)
    race("Triads with intervals, igraph", ends, function() triads(x), function() census(graph))
  }
}

if ("orbits" %in% parts) {
  for (size in list(c(200, 6e3, 0.1), c(5e3, 2.5e4, 0.5), c(5e3, 2.5e4, 0.75), c(2e4, 1e5, 0.5))) {
    ends <- hub_links(size[1], size[2], FALSE, size[3])
    x <- network_of(ends, FALSE)
    race("Orbits, orca", ends, function() motif_positions(x), function() orca::count5(ends))
  }
}

if ("large" %in% parts) {
  for (directed in c(TRUE, FALSE)) {
    x <- network_of(hub_links(1e6, 1e7, directed), directed)
    invisible(gc())
    time <- system.time(confint(motif_frequencies(x, 3)))[["elapsed"]]
    # Linux keeps the peak of the whole process, which includes R and the making of the input.
    status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
    cat(sprintf("Three nodes with intervals, 1e7 %s links: %.1f s.", x$type, time),
        grep("^VmHWM", status, value = TRUE), "\n")
  }
}
