# Pieces that several families are made of.

#' `a log(a / b)`, which is 0 where `a` is
#' @param a,b (numeric) Not negative.
#' @noRd
log_ratio_term <- function(a, b) ifelse(a == 0, 0, a * log(a / b))

#' The divergence between two laws of the successes in some trials
#' @param a,b (numeric) Their means.
#' @param trials (numeric) The trials.
#' @noRd
share_divergence <- function(a, b, trials = 1) {
  log_ratio_term(a, b) + log_ratio_term(pmax(trials - a, 0), pmax(trials - b, 0))
}

#' The divergence between two gamma laws of shape 1
#' @param ratio (numeric) The first mean over the second.
#' @noRd
scale_divergence <- function(ratio) ratio - 1 - log(ratio)

#' A family of zeros and weights: each block pair has a `presence`, the chance of a weight
#'
#' The level is the log of the mean weight. A weight's `ratio` is its value over that mean.
#' @param name (string) As in `new_family()`.
#' @param weights (list of functions) Each also takes the `dispersion`: the `variance` of a ratio,
#'   its `quantile` at `p`, the `information` of a weight on the level, a `ratio`'s `score` for the
#'   level, and the `divergence` between two laws whose means are in a `ratio`.
#' @param ... More arguments of `new_family()`.
#' @noRd
two_part_family <- function(name, weights, ...) {
  # The variance of a dyad whose weight has the relative variance `excess`.
  with_zeros <- function(mean, law, excess) {
    ifelse(law$presence > 0, mean^2 * ((1 + excess) / law$presence - 1), 0 * mean)
  }
  effect_scores <- function(value, mean, law) {
    score <- weights$score(value * law$presence / mean, law$dispersion)
    list(
      score = ifelse(value > 0 & mean > 0, score, 0),
      information = weights$information(law$dispersion) * (value > 0)
    )
  }
  new_family(name, "nonnegative", ...,
    pair_parameters = "presence",
    variance = function(mean, law) with_zeros(mean, law, weights$variance(law$dispersion)),
    divergence = function(a, b, law, other) {
      ratio <- ifelse(a > 0 & b > 0, a * other$presence / (b * law$presence), 1)
      share_divergence(law$presence, other$presence) +
        law$presence * weights$divergence(ratio, law$dispersion)
    },
    expectation = function(fun, means, law) {
      expected_weight(fun, means, function(p) weights$quantile(p, law$dispersion), law$presence)
    },
    influence = function(value, mean, law) {
      level <- effect_scores(value, mean, law)$score / weights$information(law$dispersion)
      ifelse(law$presence > 0, mean * (((value > 0) + level) / law$presence - 1), 0)
    },
    influence_variance = function(mean, law) {
      with_zeros(mean, law, 1 / weights$information(law$dispersion))
    },
    effect_scores = effect_scores,
    count_limits = function(means, size, quantile, law) {
      weight <- ifelse(means > 0, means / law$presence, exp(law$levels))
      weight * score_limits(means / weight, size, quantile)
    },
    level_variance = function(law) 1 / (weights$information(law$dispersion) * law$presence)
  )
}
