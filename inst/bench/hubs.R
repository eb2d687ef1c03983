# Times the exports on networks with power-law degrees, beside another installed version such as
# 0.1.0. It needs callr. A call is given up after EXCHNET_BENCH_SECONDS, 120 by default.
# Usage: Rscript hubs.R [other version's library] [pattern of row names] [MovieLens's ratings.csv]
arguments <- c(commandArgs(TRUE), "", "", "")
most_seconds <- as.numeric(Sys.getenv("EXCHNET_BENCH_SECONDS", 120))

# Nodes have the weights i^-0.75 and one of four modules, inside which a link is 5 times as likely.
hub_counts <- function(size, links, one_mode = FALSE) {
  modules <- rep_len(lapply(size[c(TRUE, !one_mode)], sample.int, n = 4, replace = TRUE), 2)
  ends <- lapply(size, function(nodes) sample.int(nodes, 6 * links, TRUE, seq_len(nodes)^-0.75))
  inside <- modules[[1]][ends[[1]]] == modules[[2]][ends[[2]]]
  kept <- (inside | stats::runif(6 * links) < 0.2) & (!one_mode | ends[[1]] != ends[[2]])
  ends <- lapply(ends, `[`, kept)
  visits <- seq_len(which(!duplicated(ends[[1]] + size[1] * (ends[[2]] - 1)))[links])
  bursts <- 1 + stats::rnbinom(length(visits), 0.5, mu = 1)
  Matrix::sparseMatrix(ends[[1]][visits], ends[[2]][visits], x = bursts, dims = size)
}

# The same matrices go to both versions.
make_matrices <- function(scale) {
  size <- scale * c(2000, 5000)
  list(counts = hub_counts(size, 3e4 * scale), ties = hub_counts(size[c(1, 1)], 3e4 * scale, TRUE))
}

read_ratings <- function(file) {
  ratings <- utils::read.csv(file)
  ends <- lapply(ratings[c("userId", "movieId")], function(id) as.integer(factor(id)))
  list(counts = Matrix::sparseMatrix(ends[[1]], ends[[2]], x = ceiling(ratings$rating)))
}

# The calls' inputs, from the matrices `counts` and `ties`.
recipes <- alist(
  hours = function(side) stats::runif(dim(counts)[side], 1, 10), traps = hours(2),
  watched = function(...) as_network(counts, type = "bipartite", effort = list(...)),
  people = function(count) {
    data.frame(name = seq_len(count), age = stats::rnorm(count), club = sample(4, count, TRUE))
  },
  web = as_network(counts, type = "bipartite"),
  presence = as_network(1 * (counts > 0), type = "bipartite"),
  by_row = watched(rows = hours(1)), by_row_too = watched(rows = hours(1)),
  by_both = watched(rows = hours(1), columns = traps),
  by_both_too = watched(rows = hours(1), columns = 2 * traps),
  sampled = observe_dyads(web, "node", rho = 0.3), holed = observe_dyads(web, rho = 0.8),
  fewer = as_network(counts[-1, ], type = "bipartite"),
  arcs = as_network(1 * (ties > 0), type = "directed", nodes = people(nrow(ties))),
  friends = as_network(1 * (ties + Matrix::t(ties) > 0), type = "undirected"),
  pairs = as.data.frame(web), saved = write_network(web, tempfile())
)

# This runs in each version's session. An input is made when a call first names it.
prepare <- function(recipes, counts, ties = NULL) {
  library(exchnet)
  loadNamespace("Matrix")
  options(cli.progress_show_after = Inf)
  set.seed(1)
  own <- environment()
  for (name in names(recipes)) do.call(delayedAssign, list(name, recipes[[name]], own, own))
  assign("inputs", own, globalenv())
  invisible()
}

calls <- alist(
  fit_sbm = fit_sbm(web), "fit_sbm, 0/1" = fit_sbm(presence), "fit_sbm, effort" = fit_sbm(by_row),
  "fit_sbm, directed" = fit_sbm(arcs),
  "fit_sbm, same()" = fit_sbm(arcs, covariates = ~ same(club)),
  "fit_sbm, node term" = fit_sbm(arcs, covariates = ~ age),
  motif_frequencies = motif_frequencies(presence),
  "motif_frequencies, 20% NA" = motif_frequencies(holed),
  "motif_frequencies, expected" = motif_frequencies(presence, expected = TRUE),
  "motif_frequencies, triads" = motif_frequencies(arcs),
  "motif_frequencies, graphlets" = motif_frequencies(friends),
  motif_positions = motif_positions(presence), heterogeneity = heterogeneity(web),
  "heterogeneity, 30% of nodes" = heterogeneity(sampled), weight_moments = weight_moments(web),
  ustat = ustat(web, paste0("h", 1:7)), fit_bedd = fit_bedd(web),
  test_product_form = test_product_form(web),
  "test_product_form, 0/1" = test_product_form(presence),
  "test_product_form, 99 replicates" = test_product_form(web, 99),
  test_homogeneity = test_homogeneity(web), "test_homogeneity, effort" = test_homogeneity(by_row),
  pool_networks = pool_networks(list(web, presence)),
  "pool_networks, effort by row" = pool_networks(list(by_row, by_row_too)),
  "pool_networks, effort on both sides" = pool_networks(list(by_both, by_both_too)),
  compare_networks = compare_networks(web, fewer),
  network_indices = network_indices(web), "network_indices, directed" = network_indices(arcs),
  node_indices = node_indices(web), "node_indices, directed" = node_indices(arcs),
  find_modules = find_modules(web), "find_modules, no test" = find_modules(web, replicates = 0),
  "find_modules, directed" = find_modules(arcs), completeness = completeness(web),
  extinction_curve = extinction_curve(web), turnover = turnover(list(web, presence)),
  as_network = as_network(pairs, type = "bipartite"), read_network = read_network(saved),
  write_network = write_network(web, tempfile()),
  observe_dyads = observe_dyads(web, "node", rho = 0.5)
)
calls <- calls[grep(arguments[2], names(calls))]

# Seconds; NA for a call that the version lacks or refuses, and Inf for one that was given up.
time_call <- function(call, session) {
  load <- function(call) {
    named <- intersect(all.vars(call), ls(globalenv()$inputs))
    !inherits(try(mget(named, globalenv()$inputs), TRUE), "try-error")
  }
  if (!session$run(load, list(call))) {
    return(NA_real_)
  }
  session$call(args = list(call), function(call) {
    set.seed(1)
    once <- function() system.time(suppressMessages(eval(call, globalenv()$inputs)))[["elapsed"]]
    # A quick call is timed again, once its code is loaded.
    tryCatch(if ((first <- once()) > 1) first else once(),
             error = function(error) NA_real_, interrupt = function(interrupt) Inf)
  })
  if (session$poll_process(1000 * most_seconds) == "timeout") session$interrupt()
  session$poll_process(-1)
  session$read()$result
}

time_version <- function(libraries, matrices) {
  session <- callr::r_session$new(callr::r_session_options(libpath = libraries), wait_timeout = 6e4)
  on.exit(session$close())
  session$run(prepare, c(list(recipes), matrices))
  vapply(calls, time_call, 0, session)
}

set.seed(1)
networks <- list("30,000 links" = make_matrices(1), "300,000 links" = make_matrices(10))
if (nzchar(arguments[3])) networks$MovieLens <- read_ratings(arguments[3])
shown <- function(seconds) {
  ifelse(is.na(seconds), "-", ifelse(seconds == Inf, paste(">", most_seconds), signif(seconds, 2)))
}
for (name in names(networks)) {
  now <- time_version(.libPaths(), networks[[name]])
  other <- now * NA
  if (nzchar(arguments[1])) other <- time_version(c(arguments[1], .libPaths()), networks[[name]])
  ratio <- signif(pmin(other, most_seconds) / now, 2)
  ratio <- ifelse(is.na(ratio) | now == Inf, "-", paste0(ifelse(other == Inf, "> ", ""), ratio))
  cat("\n|", name, "| Seconds | The other version | Ratio |\n|---|--:|--:|--:|\n")
  writeLines(paste("|", names(calls), "|", shown(now), "|", shown(other), "|", ratio, "|"))
}
