# Slow, obvious versions of the U-statistics, which share no code with the engine.

ordered_picks <- function(items, picked) {
  grid <- as.matrix(expand.grid(rep(list(seq_len(items)), picked)))
  unname(grid[apply(grid, 1, anyDuplicated) == 0, , drop = FALSE])
}

# `kernel` takes cell(row, column), which gives that cell of every ordered submatrix.
brute_ustat <- function(y, rows, columns, kernel) {
  row_picks <- ordered_picks(nrow(y), rows)
  column_picks <- ordered_picks(ncol(y), columns)
  pairs <- expand.grid(row = seq_len(nrow(row_picks)), column = seq_len(nrow(column_picks)))
  row_picks <- row_picks[pairs$row, , drop = FALSE]
  column_picks <- column_picks[pairs$column, , drop = FALSE]
  values <- kernel(function(row, column) y[cbind(row_picks[, row], column_picks[, column])])
  without <- function(node, picks) mean(values[rowSums(picks == node) == 0], na.rm = TRUE)
  list(
    estimate = mean(values, na.rm = TRUE),
    rows = vapply(seq_len(nrow(y)), without, 1, row_picks),
    columns = vapply(seq_len(ncol(y)), without, 1, column_picks)
  )
}

# `text` is the right side of a formula.
brute_formula <- function(y, rows, columns, text) {
  code <- str2lang(gsub("Y\\[(\\d), ?(\\d)\\]", "cell(\\1, \\2)", text))
  brute_ustat(y, rows, columns, function(cell) eval(code))
}

brute_heterogeneity <- function(y) {
  mean_of <- function(text) brute_formula(y, 2, 2, text)$estimate
  c(F2 = mean_of("Y[1,1] * Y[1,2]"), G2 = mean_of("Y[1,1] * Y[2,1]")) / mean_of("Y[1,1] * Y[2,2]")
}

# Each value must be right relative to itself, not on average.
expect_each_close <- function(got, wanted, tolerance = 1e-9, floor = 0) {
  got <- as.numeric(unlist(got))
  wanted <- as.numeric(unlist(wanted))
  testthat::expect_identical(is.na(got), is.na(wanted))
  error <- abs(got - wanted) / pmax(abs(wanted), floor)
  testthat::expect_lte(max(error[got != wanted], 0, na.rm = TRUE), tolerance)
}

engine_formula <- function(x, text, nodes = TRUE) {
  x <- as_network(x, type = "bipartite")
  values <- kernel_values(x, stats::as.formula(paste("~", text)), nodes)
  values[intersect(c("estimate", "rows", "columns"), names(values))]
}

# A product over a random set of cells, of functions that are 0 at 0.
random_product <- function(rows, columns) {
  shapes <- c("%s", "%s", "%s^2", "(%s > 1)", "log1p(abs(%s))")
  cells <- sprintf("Y[%d,%d]", row(matrix(0, rows, columns)), col(matrix(0, rows, columns)))
  kept <- c(stats::runif(length(cells) - 1) < stats::runif(1, 0.4, 1.1), TRUE)
  paste(sprintf(sample(shapes, sum(kept), replace = TRUE), cells[kept]), collapse = " * ")
}

random_web <- function(rows, columns, kind = "counts") {
  cells <- rows * columns
  linked <- stats::runif(cells) < stats::runif(1, 0.5, 0.95)
  matrix(linked * switch(kind,
    binary = 1L,
    counts = 1L + stats::rpois(cells, 1.5),
    fractions = stats::rexp(cells),
    signed = stats::rnorm(cells)
  ), rows)
}

jackknife_by_deleting <- function(y, statistic) {
  side <- function(values) stats::cov(values) * (nrow(values) - 1)^2 / nrow(values)
  side(do.call(rbind, lapply(seq_len(nrow(y)), function(i) statistic(y[-i, ])))) +
    side(do.call(rbind, lapply(seq_len(ncol(y)), function(j) statistic(y[, -j]))))
}

# Looks at every set of nodes, and matches it against every reordering of every motif.
brute_motifs <- function(y) {
  table <- motif_table()
  counts <- numeric(44)
  positions <- list(rows = matrix(0, nrow(y), 148), columns = matrix(0, ncol(y), 148))
  for (motif in table$motif) {
    links <- table$links[[motif]]
    row_orders <- ordered_picks(nrow(links), nrow(links))
    column_orders <- ordered_picks(ncol(links), ncol(links))
    orders <- expand.grid(row = seq_len(nrow(row_orders)), column = seq_len(nrow(column_orders)))
    forms <- mapply(function(row, column) {
      paste(links[row_orders[row, ], column_orders[column, ]], collapse = "")
    }, orders$row, orders$column)
    for (rows in utils::combn(nrow(y), nrow(links), simplify = FALSE)) {
      for (columns in utils::combn(ncol(y), ncol(links), simplify = FALSE)) {
        found <- match(paste(as.integer(y[rows, columns] > 0), collapse = ""), forms)
        if (is.na(found)) next
        counts[motif] <- counts[motif] + 1
        held <- cbind(rows, table$row_positions[[motif]][row_orders[orders$row[found], ]])
        positions$rows[held] <- positions$rows[held] + 1
        order <- column_orders[orders$column[found], ]
        held <- cbind(columns, table$column_positions[[motif]][order])
        positions$columns[held] <- positions$columns[held] + 1
      }
    }
  }
  list(counts = counts, positions = positions)
}
