# Variational memberships are too sure of themselves, so intervals and predictions of unobserved
# dyads use labels that are drawn from their posterior.

#' Draws of the `labels` of each side, with the `levels`, `presence` and `effects` that each gives
#'
#' Each is a matrix with a column for each draw. The draws follow from the fit alone.
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
posterior_draws <- function(fit) {
  problem <- sbm_problem(fit)
  found <- call_core(core_sbm_draws(problem, fit$labels, fit$key))
  levels <- matrix(found$levels, length(fit$means))
  effects <- matrix(found$effects, length(fit$effects), ncol(levels))
  for (draw in seq_len(ncol(levels) * !is.null(problem$dyads))) {
    own <- unstandardise(levels[, draw], effects[, draw], problem)
    levels[, draw] <- own$levels
    effects[, draw] <- own$effects
  }
  list(
    labels = Map(matrix, found$labels, fit$network$dim), levels = levels, effects = effects,
    presence = matrix(if (fit$family == "hurdle") found$presence else 1, nrow(levels), ncol(levels))
  )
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
  shares <- Map(function(labels, blocks) {
    t(matrix(apply(labels, 2, tabulate, blocks), blocks)) / nrow(labels)
  }, draws$labels, fit$blocks)
  list(
    means = t(inverse_link(fit, levels) * draws$presence[places, , drop = FALSE]),
    proportions = do.call(cbind, shares[if (fit$type == "bipartite") 1:2 else 1]),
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
  means <- inverse_link(fit, draws$levels) * draws$presence
  count <- min(ncol(means), ceiling(2e7 / prod(fit$network$dim)))
  total <- 0
  for (draw in round(seq(1, ncol(means), length.out = count))) {
    own <- matrix(means[, draw], fit$blocks[["rows"]])
    total <- total + own[draws$labels$rows[, draw], draws$labels$columns[, draw]]
  }
  total[cbind(row, column)] / count
}
