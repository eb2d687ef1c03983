# What the block-model benchmarks share: the networks, the peers, and one score for all labels.

# The complete log-likelihood of the observed dyads at hard labels, less the ICL penalty.
score_labels <- function(x, labels, family) {
  y <- as.matrix(x)
  bipartite <- x$type == "bipartite"
  if (!bipartite) diag(y) <- NA
  if (!bipartite) labels <- list(labels, labels)
  labels <- lapply(labels, function(side) as.integer(factor(side)))
  by_pair <- function(values) t(rowsum(t(rowsum(values, labels[[1]])), labels[[2]]))
  seen <- !is.na(y)
  means <- by_pair(replace(y, !seen, 0)) / by_pair(seen + 0)
  means <- means[labels[[1]], labels[[2]], drop = FALSE][seen]
  terms <- if (family == "poisson") {
    stats::dpois(y[seen], means, log = TRUE)
  } else {
    stats::dbinom(y[seen], 1, means, log = TRUE)
  }
  share <- if (x$type == "undirected") 1 / 2 else 1
  blocks <- vapply(labels, max, integer(1))
  pairs <- if (x$type == "undirected") blocks[[1]] * (blocks[[1]] + 1) / 2 else prod(blocks)
  sides <- vapply(labels[seq_len(1 + bipartite)], function(side) {
    sizes <- tabulate(side)
    sum(sizes * log(sizes / length(side))) - (length(sizes) - 1) / 2 * log(length(side))
  }, numeric(1))
  share * sum(terms) + sum(sides) - pairs / 2 * log(share * sum(seen))
}

planted <- function(size, blocks, inside, between, observed = 1, type = "undirected") {
  means <- between + (inside - between) * diag(blocks)
  shares <- seq(2, 3, length.out = blocks)
  shares <- shares / sum(shares)
  if (type == "bipartite") shares <- list(shares, shares)
  x <- exchnet::draw_network(exchnet::sbm_model(shares, means, "bernoulli", type), size)
  if (observed < 1) exchnet::observe_dyads(x, rho = observed) else x
}

# Each case makes its network from `seed`. `sizes` is the range that missSBM needs.
benchmark_case <- function(name, seed = 1) {
  set.seed(seed)
  case <- function(x, peers, sizes = NULL, family = "bernoulli") {
    list(name = name, seed = seed, x = x, peers = peers, sizes = sizes, family = family)
  }
  example <- exchnet::example_network
  all <- c("missSBM", "greed", "blockmodels")
  switch(name,
    "blogs-hidden" = case(exchnet::observe_dyads(example("french_blogs"), rho = 0.7), all[1], 1:12),
    "blogs" = case(example("french_blogs"), all, 1:14),
    "planted-500" = case(planted(500, 5, 0.3, 0.05, 0.5), all[1], 1:8),
    "planted-1000" = case(planted(1000, 5, 0.2, 0.05, 0.5), all[1], 1:8),
    "planted-2000" = case(planted(2000, 5, 0.2, 0.05, 0.5), all[1], 1:8),
    "fungus-tree" = case(
      exchnet::as_network(unname(sbm::fungusTreeNetwork$fungus_tree) + 0), all[-1]
    ),
    "memmott1999" = case(example("memmott1999"), all[-1], family = "poisson"),
    "kato1990" = case(exchnet::as_network((as.matrix(example("kato1990")) > 0) + 0), all[-1]),
    "planted-bipartite" = case(planted(c(300, 600), 4, 0.25, 0.05, type = "bipartite"), all[3]),
    "weak" = case(planted(150, 3, 0.25, 0.08), all, 1:5),
    "weak-hidden" = case(planted(250, 4, 0.3, 0.08, 0.5), all[1], 1:6),
    "weak-bipartite" = case(planted(c(80, 120), 3, 0.32, 0.1, type = "bipartite"), all[-1]),
    stop("Unknown case: ", name)
  )
}

# The `labels` of a peer's best model, and missSBM's `predicted` links.
call_peer <- function(peer, case) {
  y <- unname(as.matrix(case$x)) + 0
  bipartite <- case$x$type == "bipartite"
  if (!bipartite) diag(y) <- 0
  if (peer == "missSBM") {
    control <- missSBM::missSBM_param(trace = FALSE)
    best <- missSBM::estimateMissSBM(y, case$sizes, "dyad", control = control)$bestModel
    return(list(labels = best$fittedSBM$memberships, predicted = as.matrix(best$imputedNetwork)))
  }
  if (peer == "greed") {
    model <- if (bipartite) greed::DcLbm() else greed::Sbm(type = "undirected")
    labels <- greed::clustering(suppressMessages(greed::greed(y, model = model)))
    return(list(labels = if (bipartite) split(labels, rep(1:2, dim(y))) else labels))
  }
  make <- if (case$family == "poisson") blockmodels::BM_poisson else blockmodels::BM_bernoulli
  cores <- getOption("exchnet.threads", 2)
  shape <- if (bipartite) "LBM" else "SBM_sym"
  model <- make(shape, y, verbosity = 0, plotting = "", ncores = cores)
  utils::capture.output(model$estimate())
  best <- model$memberships[[which.max(model$ICL)]]
  likeliest <- function(memberships) max.col(memberships, "first")
  list(labels = if (bipartite) lapply(list(best$Z1, best$Z2), likeliest) else likeliest(best$Z))
}

# With the variable EXCHNET_BENCH_CACHE set to a folder, a peer's answer is kept there.
cached_peer <- function(peer, case) {
  folder <- Sys.getenv("EXCHNET_BENCH_CACHE")
  file <- file.path(folder, sprintf("%s-%d-%s.rds", case$name, case$seed, peer))
  if (nzchar(folder) && file.exists(file)) {
    kept <- readRDS(file)
    if (identical(kept$values, as.matrix(case$x))) {
      return(kept)
    }
  }
  set.seed(case$seed)
  seconds <- system.time(answer <- call_peer(peer, case))
  answer <- c(answer, list(values = as.matrix(case$x), seconds = seconds))
  if (nzchar(folder)) saveRDS(answer, file)
  answer
}
