# Whole calls of fit_sbm(), beside the peers and at scale, with the same number of threads.
#
#   Rscript inst/bench/sbm-speed.R              every row but the peer graph-tool
#   Rscript inst/bench/sbm-speed.R peers        a group: peers, scale or threads
#   Rscript inst/bench/sbm-speed.R blogs sparse-1e6 graphtool-2e4
#
# Peer rows need missSBM, greed, blockmodels and sbm. A graphtool row needs a Python that has it,
# named by the variable PYTHON. A row that is named kind-nodes takes any number of nodes. Each
# row runs in a process of its own, so that its peak memory, which Linux reports, is its own.
library(exchnet)
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
common <- new.env()
sys.source(file.path(dirname(script), "sbm-common.R"), common)

groups <- list(
  peers = c(
    "blogs-hidden", "blogs", "planted-500", "planted-1000", "planted-2000", "fungus-tree",
    "memmott1999", "kato1990", "planted-bipartite"
  ),
  scale = c("sparse-2e4", outer(c("1e5", "1e6"), c("sparse", "few", "sampled"), function(n, kind) {
    paste0(kind, "-", n)
  })),
  threads = "threads-2e5"
)

seconds <- function(call) system.time(call)[["elapsed"]]

# The most memory that this process has held, in MB, since the last call.
peak_memory <- function() {
  if (!file.exists("/proc/self/status")) {
    return(NA_real_)
  }
  peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
  gc()
  try(writeLines("5", "/proc/self/clear_refs"), silent = TRUE)
  round(as.numeric(gsub("\\D", "", peak)) / 1024)
}

# The ratio is to the fastest peer. blockmodels is left out where missSBM runs, being slower, and
# greed on bipartite networks, where it fits another model.
peer_row <- function(name) {
  case <- common$benchmark_case(name, seed = 2024)
  peers <- if (case$x$type == "bipartite") "blockmodels" else setdiff(case$peers, "blockmodels")
  y <- as.matrix(case$x)
  fit_sbm(y, 1, family = case$family, type = case$x$type)
  peak_memory()
  runs <- vapply(1:5, function(seed) {
    set.seed(seed)
    time <- seconds({
      fit <- fit_sbm(y, family = case$family, type = case$x$type, criterion = "icl")
    })
    c(time, common$score_labels(case$x, block_labels(fit), case$family))
  }, numeric(2))
  memory <- peak_memory()
  theirs <- vapply(peers, function(peer) {
    loadNamespace(peer)
    time <- seconds(answer <- common$call_peer(peer, case))
    c(time, common$score_labels(case$x, answer$labels, case$family))
  }, numeric(2))
  fastest <- which.min(theirs[1, ])
  data.frame(
    row = name, seconds = median(runs[1, ]), peer = peers[fastest],
    peer_seconds = theirs[1, fastest], ratio = round(theirs[1, fastest] / median(runs[1, ])),
    peak_mb = memory, peer_peak_mb = peak_memory(), worst_score = round(min(runs[2, ]), 1),
    peer_score = round(max(theirs[2, ]), 1)
  )
}

# Ten equal blocks that hold 70% of 15 links a node. "sampled" then samples half of the nodes.
# "few" observes 15 dyads a node, at random, of a dense network of two blocks.
large_network <- function(kind, nodes, seed = 2024) {
  set.seed(seed)
  if (kind == "few") {
    labels <- sample.int(2, nodes, TRUE)
    pairs <- data.frame(from = rep(seq_len(nodes), 15), to = sample.int(nodes, 15 * nodes, TRUE))
    pairs <- pairs[pairs$from != pairs$to, ]
    pairs <- data.frame(from = do.call(pmin, pairs), to = do.call(pmax, pairs))
    pairs <- pairs[!duplicated(pairs$from + as.double(nodes) * pairs$to), ]
    pairs$link <- rbinom(nrow(pairs), 1, ifelse(labels[pairs$from] == labels[pairs$to], 0.8, 0.1))
    x <- as_network(
      pairs, "from", "to", "link", type = "undirected", nodes = seq_len(nodes), unlisted = NA
    )
    return(list(x = x, labels = labels))
  }
  means <- (10 + 200 * diag(10)) / nodes
  x <- draw_network(sbm_model(rep(0.1, 10), means, "bernoulli", "undirected"), nodes)
  list(x = if (kind == "sampled") observe_dyads(x, "node", 0.5) else x, labels = x$origin$labels)
}

rand_index <- function(found, truth) compare_labels(unname(found), unname(truth))$ari

# The median time of three networks, and the worst of everything else.
scale_row <- function(kind, nodes) {
  runs <- vapply(2024:2026, function(seed) {
    case <- large_network(kind, nodes, seed)
    peak_memory()
    time <- seconds(fit <- fit_sbm(case$x, sampling = if (kind == "sampled") "node" else "dyad"))
    c(time, peak_memory(), case$x$facts$links, rand_index(block_labels(fit), case$labels))
  }, numeric(4))
  data.frame(
    row = paste0(kind, "-", format(nodes, scientific = FALSE)), links = runs[3, 1],
    seconds = median(runs[1, ]), peak_mb = max(runs[2, ]), rand_index = round(min(runs[4, ]), 4)
  )
}

threads_row <- function(nodes) {
  x <- large_network("sparse", nodes)$x
  time <- function(threads, vectorised = TRUE) {
    options(exchnet.threads = threads, exchnet.vectorised = vectorised)
    set.seed(1)
    seconds(fit_sbm(x))
  }
  # The best of three, in turns, so that a slow spell of the machine does not fall on one alone.
  runs <- replicate(3, c(one_thread = time(1), two_threads = time(2)))
  times <- c(apply(runs, 1, min), two_portable = time(2, FALSE))
  data.frame(nodes = nodes, as.list(times), speedup = round(times[[1]] / times[[2]], 2))
}

graph_tool_row <- function(nodes) {
  case <- large_network("sparse", nodes)
  ours <- seconds(fit <- fit_sbm(case$x))
  files <- c(tempfile(), tempfile())
  links <- exchnet:::network_links(case$x)
  pairs <- cbind(links$row, links$column)[links$row < links$column, ] - 1L
  write.table(pairs, files[1], row.names = FALSE, col.names = FALSE)
  program <- file.path(dirname(script), "sbm-graph-tool.py")
  arguments <- c(program, files, case$x$dim[1], getOption("exchnet.threads", 2))
  theirs <- as.numeric(system2(Sys.getenv("PYTHON", "python3"), shQuote(arguments), stdout = TRUE))
  data.frame(
    nodes = nodes, seconds = ours, peer_seconds = theirs, ratio = round(theirs / ours),
    rand_index = rand_index(block_labels(fit), case$labels),
    peer_rand_index = rand_index(scan(files[2], quiet = TRUE), case$labels)
  )
}

measure <- function(name) {
  if (name %in% groups$peers) {
    return(peer_row(name))
  }
  parts <- strsplit(name, "-", fixed = TRUE)[[1]]
  nodes <- as.numeric(parts[2])
  switch(parts[1],
    threads = threads_row(nodes),
    graphtool = graph_tool_row(nodes),
    sparse = , few = , sampled = scale_row(parts[1], nodes),
    stop("Unknown row: ", name)
  )
}

wanted <- commandArgs(TRUE)
if (identical(wanted[1], "--one")) {
  saveRDS(suppressMessages(measure(wanted[2])), wanted[3])
} else {
  if (length(wanted) == 0) wanted <- names(groups)
  wanted <- unlist(lapply(wanted, function(name) c(groups, stats::setNames(name, name))[[name]]))
  rows <- lapply(wanted, function(name) {
    file <- tempfile()
    system2(file.path(R.home("bin"), "Rscript"), shQuote(c(script, "--one", name, file)))
    readRDS(file)
  })
  options(width = 130)
  for (same in split(rows, vapply(rows, function(row) toString(names(row)), ""))) {
    table <- do.call(rbind, same)
    print(table, row.names = FALSE)
    if (!is.null(table$peer_score)) {
      cat("Geometric mean of the ratios:", round(exp(mean(log(table$ratio)))), "\n")
    }
  }
}
