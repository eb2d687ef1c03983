#' Whether a fit's levels are log odds
#' @param fit (`exchnet_sbm`) A fit, or the fields that define its model.
#' @noRd
uses_odds <- function(fit) fit$family %in% c("bernoulli", "binomial")

#' From levels to the mean of one trial, or of a hurdle's values above 0; `link()` goes back
#' @inheritParams uses_odds
#' @param x (numeric) Levels, or means.
#' @noRd
inverse_link <- function(fit, x) {
  if (uses_odds(fit)) stats::plogis(x) else if (fit$family == "gaussian") x else exp(x)
}

link <- function(fit, x) {
  if (uses_odds(fit)) stats::qlogis(x) else if (fit$family == "gaussian") x else log(x)
}

#' The trials that a block mean is for: all of them if every dyad has as many, else one
#' @inheritParams uses_odds
#' @noRd
mean_unit <- function(fit) if (is.matrix(fit$trials)) 1 else fit$trials %||% 1

#' The block means that a fit's levels stand for
#' @inheritParams uses_odds
#' @noRd
block_mean_matrix <- function(fit) {
  mean_unit(fit) * inverse_link(fit, fit$levels) * (fit$presence %||% 1)
}

#' The fitted means of dyads
#' @param fit (`exchnet_sbm`) The fit.
#' @param row,column (integer) The dyads.
#' @param hard (flag) Whether to use the labels, instead of averaging over the memberships.
#' @param unobserved (flag) Whether to give the mean of a dyad that is known not to be observed.
#' @noRd
sbm_dyad_means <- function(fit, row, column, hard = FALSE, unobserved = FALSE) {
  levels <- fit$levels
  if (unobserved && !is.null(fit$unseen_means)) levels <- link(fit, fit$unseen_means)
  means <- if (hard || has_dyad_terms(fit)) {
    term_means(fit, levels, row, column, hard)
  } else if (unobserved && predicts_by_draws(fit)) {
    drawn_means(fit, row, column) * dyad_weights(fit, row, column)
  } else {
    sent <- fit$memberships$rows %*% (inverse_link(fit, levels) * (fit$presence %||% 1))
    total <- 0
    for (block in seq_len(ncol(sent))) {
      total <- total + sent[row, block] * fit$memberships$columns[column, block]
    }
    total * dyad_weights(fit, row, column)
  }
  if (is.null(fit$trials)) means else means * dyad_trials(fit$trials, row, column)
}

#' The means of one trial, where each dyad needs its own link function
#' @inheritParams sbm_dyad_means
#' @param levels (matrix) Of the block pairs.
#' @noRd
term_means <- function(fit, levels, row, column, hard) {
  weight <- dyad_weights(fit, row, column)
  shift <- c(covariate_values(fit$covariates, row, column) %*% fit$effects)
  mean_at <- function(pair) {
    if (uses_odds(fit)) {
      return(stats::plogis(levels[pair] + shift + log(weight)))
    }
    inverse_link(fit, levels[pair] + shift) * weight * (fit$presence[pair] %||% 1)
  }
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

#' The variance of dyads, given their blocks
#' @param fit (`exchnet_sbm`) The fit.
#' @param mean (numeric) Their means.
#' @param trials (numeric) Their binomial trials.
#' @param presence (numeric) For a hurdle, their chances of a value above 0.
#' @noRd
sbm_variance <- function(fit, mean, trials = 1, presence = 1) {
  switch(fit$family,
    poisson = mean,
    negative_binomial = mean + mean^2 / fit$dispersion,
    gaussian = fit$dispersion + 0 * mean,
    exponential = mean^2,
    hurdle = ifelse(presence > 0, mean^2 * ((1 + 1 / fit$dispersion) / presence - 1), 0 * mean),
    mean * (1 - mean / trials)
  )
}
