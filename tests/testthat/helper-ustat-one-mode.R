# Slow, obvious versions of the one-mode U-statistics, which share no code with the engine.

random_one_mode <- function(nodes, type, kind = "counts") {
  y <- random_web(nodes, nodes, kind)
  diag(y) <- 0L
  if (type == "undirected") y[lower.tri(y)] <- t(y)[lower.tri(y)]
  y
}

# `text` is the right side of a formula.
brute_one_mode <- function(y, nodes, text) {
  picks <- ordered_picks(nrow(y), nodes)
  cell <- function(row, column) y[cbind(picks[, row], picks[, column])]
  code <- str2lang(gsub("Y\\[(\\d), ?(\\d)\\]", "cell(\\1, \\2)", text))
  values <- eval(code, list(cell = cell))
  without <- function(node) mean(values[rowSums(picks == node) == 0], na.rm = TRUE)
  list(estimate = mean(values, na.rm = TRUE), rows = vapply(seq_len(nrow(y)), without, 1))
}

engine_one_mode <- function(x, text) {
  kernel_values(x, stats::as.formula(paste("~", text)))[c("estimate", "rows")]
}

# A product over some cells, of functions that are 0 at 0.
product_of_cells <- function(from, to) {
  shapes <- sample(c("%s", "%s", "%s^2", "(%s > 1)", "log1p(abs(%s))"), length(from), TRUE)
  paste(sprintf(shapes, sprintf("Y[%d,%d]", from, to)), collapse = " * ")
}

# Looks at every ordered set of nodes.
brute_one_mode_motifs <- function(y, type) {
  table <- motif_table(6L, type, least = 0L)
  positions <- matrix(0, nrow(y), max(unlist(table$row_positions)))
  counts <- numeric(length(table$motif))
  for (motif in seq_along(table$motif)) {
    links <- table$links[[motif]]
    picks <- ordered_picks(nrow(y), nrow(links))
    cells <- which(!is.na(links), arr.ind = TRUE)
    for (k in seq_len(nrow(cells))) {
      same <- (y[picks[, cells[k, ], drop = FALSE]] > 0) == links[cells[k, , drop = FALSE]]
      picks <- picks[same, , drop = FALSE]
    }
    picks <- picks[!duplicated(rowSums(2^picks)), , drop = FALSE]
    counts[motif] <- nrow(picks)
    for (node in seq_len(nrow(links))) {
      position <- table$row_positions[[motif]][node]
      positions[, position] <- positions[, position] + tabulate(picks[, node], nrow(y))
    }
  }
  list(counts = counts[table$motif > 0], positions = positions)
}

# A 0/1 matrix whose nodes have exponential weights.
weighted_graph <- function(nodes, type, rate = 0.3) {
  weights <- stats::rexp(nodes)
  y <- matrix(stats::rbinom(nodes^2, 1, 1 - exp(-rate * outer(weights, weights))), nodes)
  diag(y) <- 0L
  if (type == "undirected") y[lower.tri(y)] <- t(y)[lower.tri(y)]
  y
}
