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

#' The fitted means of dyads
#' @param fit (`exchnet_sbm`) The fit.
#' @param row,column (integer) The dyads.
#' @param hard (flag) Whether to use the labels, instead of averaging over the memberships.
#' @param unobserved (flag) Whether to give the mean of a dyad that is known not to be observed.
#' @noRd
sbm_dyad_means <- function(fit, row, column, hard = FALSE, unobserved = FALSE) {
  levels <- fit$levels
  if (unobserved && !is.null(fit$unseen_means)) levels <- link(fit, fit$unseen_means)
  weight <- dyad_weights(fit, row, column)
  shift <- if (length(fit$effects) == 0) {
    0
  } else {
    c(covariate_values(fit$covariates, row, column) %*% fit$effects)
  }
  mean_at <- function(pair) {
    linear <- levels[pair] + shift
    if (uses_odds(fit)) {
      return(stats::plogis(linear + log(weight)))
    }
    inverse_link(fit, linear) * weight * (fit$presence[pair] %||% 1)
  }
  memberships <- fit$memberships
  means <- 0
  if (hard) {
    means <- mean_at(dyad_pairs(fit, row, column))
  } else if (has_dyad_terms(fit)) {
    for (pair in seq_along(levels)) {
      blocks <- arrayInd(pair, fit$blocks)
      chance <- memberships$rows[row, blocks[1]] * memberships$columns[column, blocks[2]]
      means <- means + chance * mean_at(pair)
    }
  } else {
    sent <- memberships$rows %*% (inverse_link(fit, levels) * (fit$presence %||% 1))
    for (block in seq_len(ncol(sent))) {
      means <- means + sent[row, block] * memberships$columns[column, block]
    }
    means <- means * weight
  }
  if (is.null(fit$trials)) means else means * dyad_trials(fit$trials, row, column)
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
