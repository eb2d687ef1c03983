# The independent parts of a covariance, one for each unit of replication.

# A result keeps a part's replicates up to this many numbers (80 kB), so that its size does not
# follow that of a large network. No limit or standard error depends on their being kept.
most_kept_replicates <- 1e4

#' The part that leaving out each unit in turn gives, by the jackknife
#' @param replicates (numeric matrix) The estimates without each unit: a row for each unit, and a
#'   column for each term.
#' @param df (numeric) The degrees of freedom: one number, or one for each term.
#' @noRd
replicate_part <- function(replicates, df = max(nrow(replicates) - 1, 1)) {
  kept <- if (length(replicates) <= most_kept_replicates) replicates
  covariance_part(core_jackknife_covariance(replicates), df, kept)
}

#' A part whose covariance is at hand
#' @param covariance (numeric matrix) A row and a column for each term.
#' @inheritParams replicate_part
#' @param replicates (numeric matrix or NULL) What it was made from, if that is to be kept.
#' @noRd
covariance_part <- function(covariance, df = Inf, replicates = NULL) {
  list(covariance = covariance, df = df, replicates = replicates)
}

#' The two parts of the jackknife over nodes
#' @param values (list) The leave-one-out values `rows` and `columns`.
#' @param terms (character or NULL) Which of their columns; NULL for all.
#' @noRd
node_parts <- function(values, terms = NULL) {
  lapply(values[c("rows", "columns")], function(replicates) {
    replicate_part(if (is.null(terms)) replicates else replicates[, terms, drop = FALSE])
  })
}
