#' From levels to the mean of one trial, or of a hurdle's values above 0
#' @param fit (`exchnet_sbm`) A fit, or the fields that define its model.
#' @param levels (numeric) The levels.
#' @noRd
inverse_link <- function(fit, levels) family_of(fit)$link$mean(levels)

#' The trials that a block mean is for: all of them if every dyad has as many, else one
#' @inheritParams inverse_link
#' @noRd
mean_unit <- function(fit) if (is.matrix(fit$trials)) 1 else fit$trials %||% 1

#' The law of some dyads, with the `levels` and other parameters of each one's block pair
#' @inheritParams inverse_link
#' @param pairs (integer) Their places in a matrix of block pairs.
#' @param trials (numeric) Their trials.
#' @noRd
pair_law <- function(fit, pairs, trials = 1) {
  parameters <- fit[c("levels", family_of(fit)$pair_parameters)]
  c(value_law(fit$family, fit$dispersion, trials), lapply(parameters, `[`, pairs))
}

#' The same, for dyads at their nodes' labels
#' @inheritParams sbm_dyad_means
#' @noRd
dyad_law <- function(fit, row, column) {
  pair_law(fit, dyad_pairs(fit, row, column), dyad_trials(fit$trials, row, column))
}

#' The fitted means of dyads
#' @param fit (`exchnet_sbm`) The fit.
#' @param row,column (integer) The dyads.
#' @param hard (flag) Whether to use the labels, instead of averaging over the memberships.
#' @param observed (logical) Whether the dyads are known to be observed, or known not to be; NA for
#'   their mean without that knowledge.
#' @noRd
sbm_dyad_means <- function(fit, row, column, hard = FALSE, observed = NA) {
  given <- if (!is.na(observed)) fit[[if (observed) "seen_means" else "unseen_means"]]
  levels <- if (is.null(given)) fit$levels else family_of(fit)$link$level(given)
  means <- if (hard || has_dyad_terms(fit)) {
    term_means(fit, levels, row, column, hard)
  } else if (isFALSE(observed) && predicts_by_draws(fit)) {
    drawn_means(fit, row, column) * dyad_weights(fit, row, column)
  } else {
    average_over_blocks(fit, inverse_link(fit, levels) * (fit$presence %||% 1), row, column) *
      dyad_weights(fit, row, column)
  }
  if (is.null(fit$trials)) means else means * dyad_trials(fit$trials, row, column)
}

#' A value of each block pair, averaged over the blocks that some dyads' nodes may be in
#' @inheritParams sbm_dyad_means
#' @param values (matrix) Of the block pairs.
#' @noRd
average_over_blocks <- function(fit, values, row, column) {
  sent <- fit$memberships$rows %*% values
  total <- 0
  for (block in seq_len(ncol(sent))) {
    total <- total + sent[row, block] * fit$memberships$columns[column, block]
  }
  total
}

#' The means of one trial, where each dyad needs its own link function
#' @inheritParams sbm_dyad_means
#' @param levels (matrix) Of the block pairs.
#' @noRd
term_means <- function(fit, levels, row, column, hard) {
  weight <- dyad_weights(fit, row, column)
  shift <- c(covariate_values(fit$covariates, row, column) %*% fit$effects)
  link <- family_of(fit)$link
  mean_at <- function(pair) link$mean(levels[pair] + shift, weight) * (fit$presence[pair] %||% 1)
  if (hard) {
    return(mean_at(dyad_pairs(fit, row, column)))
  }
  total <- 0
  for (pair in seq_along(levels)) {
    blocks <- arrayInd(pair, fit$blocks)
    chance <- fit$memberships$rows[row, blocks[1]] * fit$memberships$columns[column, blocks[2]]
    total <- total + chance * mean_at(pair)
  }
  total
}

#' Where the labels put each dyad in a matrix of block pairs
#' @inheritParams sbm_dyad_means
#' @noRd
dyad_pairs <- function(fit, row, column) {
  fit$labels$rows[row] + (fit$labels$columns[column] - 1L) * fit$blocks[["rows"]]
}
