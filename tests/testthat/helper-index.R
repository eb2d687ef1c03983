# A small web of counts with no empty line.
random_counts <- function(rows = 6, columns = 9, visits = 1.5) {
  repeat {
    y <- matrix(stats::rnbinom(rows * columns, 0.7, mu = visits), rows)
    if (all(rowSums(y) > 0, colSums(y) > 0, max(y) > 1)) {
      return(`dimnames<-`(y, list(paste0("r", seq_len(rows)), paste0("c", seq_len(columns)))))
    }
  }
}

# A network from an array of rows, columns and dates. Empty cells list their species and date.
dated_web <- function(counts, ...) {
  names <- Map(function(prefix, size) sprintf("%s%02d", prefix, seq_len(size)), c("r", "c", "d"),
               dim(counts))
  visits <- as.data.frame(as.table(`dimnames<-`(counts, unname(names))))
  as_network(visits, 1, 2, "Freq", samples = "Var3", ...)
}

random_dates <- function(dates, rows = 6, columns = 9) {
  array(stats::rnbinom(rows * columns * dates, 0.3, mu = 0.6), c(rows, columns, dates))
}

without_empty <- function(y) y[rowSums(y) > 0, colSums(y) > 0, drop = FALSE]

over_dates <- function(counts, dates = TRUE) rowSums(counts[, , dates, drop = FALSE], dims = 2)

shannon <- function(counts) {
  shares <- counts[counts > 0] / sum(counts)
  -sum(shares * log(shares))
}

jackknife_error <- function(values) sqrt((length(values) - 1) * mean((values - mean(values))^2))

barber <- function(y, rows, columns) {
  sum((y - outer(rowSums(y), colSums(y)) / sum(y)) * outer(rows, columns, "==")) / sum(y)
}

# The webs that a null model draws, as a function of the matrix sees them.
null_webs <- function(y, null, replicates) {
  webs <- list()
  network_indices(y, list(kept = function(web) {
    webs[[length(webs) + 1]] <<- web
    1
  }), null = null, replicates = replicates, type = "bipartite")
  utils::tail(webs, replicates)
}
