# A matrix's mean and mean square with their leave-one-out values, by really deleting each node.
deleted_moments <- function(y, ...) {
  moments <- function(y) c(a = mean(y), b = mean(y^2))
  rows <- t(vapply(seq_len(nrow(y)), function(i) moments(y[-i, ]), numeric(2)))
  columns <- t(vapply(seq_len(ncol(y)), function(j) moments(y[, -j]), numeric(2)))
  new_estimates(moments(y), rows, columns, ...)
}

small_counts <- function(rows = 7, columns = 11) {
  matrix(stats::rpois(rows * columns, 3), rows)
}

moments_of_large <- function(x) {
  if (nrow(x) < 3) abort_input("This web is too small.")
  deleted_moments(as.matrix(x))
}
