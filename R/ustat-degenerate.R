# The jackknife counts k times the part of a variance that needs k nodes at once. A degenerate
# kernel has no part with k = 1, so its jackknife variance is 2 to 4 times too large.

# The quarters of a smaller web are too small to show that.
least_quartered_side <- 16L

# From this size on, two quarters that hold every node between them show it well enough.
least_large_side <- 100L

# A kernel that cannot be negative is degenerate only where nodes are alike: F2 or G2 is below this.
alike_moment <- 1.1

#' The jackknife's parts, with the variance of degenerate terms brought down to size
#'
#' With half the rows and half the columns, the part that needs k nodes grows 2^k times. So the
#' growth of the whole tells how many times it was counted.
#' @param parts (list) From `node_parts()`.
#' @param x (`exchnet_network`) The network.
#' @param suspects (logical) The terms that may be degenerate.
#' @param nodes (integer) For each term, the most nodes that a part of its variance can need.
#' @param measure (function) From a network to `node_parts()` of the suspects.
#' @return The `parts`, and `notes`.
#' @noRd
allow_for_degeneracy <- function(parts, x, suspects, nodes, measure) {
  if (!any(suspects) || min(x$dim) < least_quartered_side) {
    return(list(parts = parts))
  }
  variance <- function(parts) diag(parts$rows$covariance + parts$columns$covariance)
  firsts <- list(c(1L, 1L), c(2L, 2L), c(1L, 2L), c(2L, 1L))
  if (min(x$dim) >= least_large_side) firsts <- firsts[1:2]
  x$samples <- NULL
  quarters <- vapply(firsts, function(first) {
    variance(measure(sub_network(x, Map(seq.int, first, x$dim, by = 2L))))
  }, numeric(sum(suspects)))
  growth <- rowMeans(matrix(quarters, ncol = length(firsts))) / variance(parts)[suspects]
  kept <- rep(1, length(suspects))
  kept[suspects] <- counted_once(growth, nodes[suspects])
  for (side in names(parts)) {
    parts[[side]]$covariance <- parts[[side]]$covariance * tcrossprod(sqrt(kept))
  }
  remark <- "The kernel is degenerate here, so the jackknife variance was divided by %.1f."
  remarks <- ifelse(kept < 1, sprintf(remark, 1 / kept), NA)
  list(parts = parts, notes = label_remarks(remarks, names(suspects)))
}

#' The share of a jackknife variance that is real
#' @param growth (numeric) The variance in a quarter of the web, over that in the whole.
#' @inheritParams allow_for_degeneracy
#' @noRd
counted_once <- function(growth, nodes) {
  order <- pmin(pmax(log2(growth), 3), nodes)
  # A growth short of 2^order is read as a mixture with k = 1, which leaves the most variance.
  higher <- pmin((growth - 2) / (2^order - 2), 1)
  # Half way from a regular kernel's growth to the least of a degenerate one's.
  ifelse(is.finite(growth) & growth > 3, 1 - higher + higher / order, 1)
}
