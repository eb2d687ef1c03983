# Variational memberships are too sure of themselves, so intervals and predictions of unobserved
# dyads use labels that are drawn from their posterior.

#' Draws of the labels: the `sizes` of each side's blocks, the `levels`, `presence` and `effects`
#'
#' Each is a matrix with a column for each draw. The `labels` are kept where predictions need them.
#' A part of a joint fit is handed its `draws`.
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
posterior_draws <- function(fit) {
  fit[["draws"]] %||% once_per_fit(fit, "draws", {
    draws <- draw_parts(fit)[[1]]
    if (!predicts_by_draws(fit)) draws$labels <- NULL
    draws
  })
}

#' The same for each part, all with their `labels`
#' @inheritParams is_joint
#' @noRd
draw_parts <- function(fit) {
  problem <- sbm_problem(fit)
  Map(function(relation, found) {
    draws <- unstandardise(found$parameters$levels, found$effects, relation)
    draws$presence <- found$parameters$presence
    c(draws, found[c("sizes", "labels")])
  }, problem$networks, call_core(core_sbm_draws(problem, part_labels(fit), fit$key)))
}

#' Whether any label could be other than it is
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
has_free_labels <- function(fit) {
  any(mapply(function(known, blocks) {
    blocks > 1 && (is.null(known) || anyNA(known$code))
  }, fit$known, fit$blocks))
}

#' The estimates under each draw of the labels: a line for each draw
#'
#' The `means` are at the fit's own effects, for the dyads that their pair holds.
#' @param fit (`exchnet_sbm`) The fit.
#' @param loadings (matrix) From `known_label_variance()`.
#' @noRd
drawn_estimates <- function(fit, loadings) {
  draws <- posterior_draws(fit)
  places <- listed_pairs(fit)
  levels <- draws$levels[places, , drop = FALSE]
  if (length(fit$effects) > 0) levels <- levels + loadings %*% (draws$effects - fit$effects)
  presence <- draws$presence[places, , drop = FALSE] %||% 1
  shares <- Map(function(sizes, nodes) t(sizes) / nodes, draws$sizes, count_proportion_nodes(fit))
  list(
    means = t(inverse_link(fit, levels) * presence),
    proportions = do.call(cbind, shares[node_sides(fit)]),
    effects = t(draws$effects)
  )
}

#' Whether the unobserved dyads are predicted by an average over draws of the labels
#'
#' In a larger network, or with dyad terms, the memberships serve: the draws would cost too much.
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
predicts_by_draws <- function(fit) {
  prod(fit$network$dim) <= 1e6 && is.null(fit$unseen_means) && !has_dyad_terms(fit) &&
    has_free_labels(fit)
}

#' The block mean of each dyad, averaged over draws of the labels
#' @param fit (`exchnet_sbm`) The fit.
#' @param row,column (integer) The dyads.
#' @noRd
drawn_means <- function(fit, row, column) {
  draws <- posterior_draws(fit)
  means <- inverse_link(fit, draws$levels) * (draws$presence %||% 1)
  count <- min(ncol(means), ceiling(2e7 / prod(fit$network$dim)))
  rows <- unique(row)
  columns <- unique(column)
  total <- 0
  for (draw in round(seq(1, ncol(means), length.out = count))) {
    own <- matrix(means[, draw], fit$blocks[["rows"]])
    total <- total +
      own[draws$labels$rows[rows, draw], draws$labels$columns[columns, draw], drop = FALSE]
  }
  total[cbind(match(row, rows), match(column, columns))] / count
}
