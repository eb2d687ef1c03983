#' The standard error and limits of each block mean
#'
#' Where labels are uncertain, the draws' centre and the estimate differ, and neither is always the
#' nearer to the truth: the limits hold an interval around each.
#' @inheritParams block_means
#' @param parts (list) From `sbm_uncertainty()`.
#' @param tail (number) The probability below the upper limit.
#' @noRd
mean_limits <- function(fit, parts, tail, method) {
  centre <- parts$centre$means
  variance <- parts$own + colSums(parts$deviations$means^2)
  shared <- rowSums((parts$loadings %*% parts$shared) * parts$loadings)
  spread <- list(
    error = sqrt(variance + link_slope(fit, centre)^2 * shared), shared = shared,
    size = parts$size / ifelse(parts$model > 0, variance / parts$model, parts$inflation),
    quantile = stats::qt(tail, parts$df), presence = parts$presence
  )
  estimate <- fit$means[listed_pairs(fit)] / mean_unit(fit)
  own <- limits_around(estimate, fit, spread, method)
  drawn <- limits_around(centre, fit, spread, method)
  cbind(spread$error, pmin(own[, 1], drawn[, 1], estimate), pmax(own[, 2], drawn[, 2], estimate))
}

#' Limits around block means
#'
#' A mean's variance has a part that depends on it as a count's or a share's does, which gives
#' score limits, and a part that is constant on the link scale, which widens them there.
#' @param centre (numeric) The means.
#' @inheritParams block_means
#' @param spread (list) For each pair: its standard `error`, effective `size`, `quantile`, hurdle
#'   `presence`, and the variance of its level that is `shared` with other parameters.
#' @noRd
limits_around <- function(centre, fit, spread, method) {
  size <- spread$size
  quantile <- spread$quantile
  if (fit$family == "gaussian") {
    return(centre + outer(quantile * spread$error, c(-1, 1)))
  }
  limits <- switch(fit$family,
    exponential = cbind(centre, centre),
    hurdle = {
      positive <- ifelse(centre > 0, centre / spread$presence, exp(fit$levels[listed_pairs(fit)]))
      positive * score_limits(centre / positive, size, quantile)
    },
    score_limits(centre, size, quantile, uses_odds(fit))
  )
  constant <- spread$shared + switch(fit$family,
    negative_binomial = 1 / (fit$dispersion * size),
    exponential = 1 / size,
    hurdle = 1 / (fit$dispersion * size * spread$presence),
    0
  )
  level <- link(fit, centre)
  slope <- link_slope(fit, centre)
  reach <- sqrt((link(fit, limits) - level)^2 + quantile^2 * constant)
  if (method == "asymptotic") reach[] <- quantile * spread$error / slope
  reach[, 1] <- -reach[, 1]
  # With next to no links, or no zeros, the link scale says nothing.
  events <- slope^2 * size / sbm_variance(fit, centre, 1, spread$presence)
  inside <- which(events > 0.1 | fit$family == "exponential")
  limits[inside, ] <- inverse_link(fit, level + reach)[inside, ]
  if (fit$family == "negative_binomial") {
    empty <- setdiff(seq_along(level), inside)
    limits[empty, 2] <- fit$dispersion * expm1(pmin(limits[empty, 2] / fit$dispersion, 50))
  }
  limits
}

#' Wilson's limits for a share, or the same for a Poisson rate
#' @param mean (numeric) The estimates.
#' @param size (numeric) The trials, or the exposure.
#' @param quantile (numeric) Of the normal or t distribution.
#' @param share (flag) Whether the mean is at most 1.
#' @noRd
score_limits <- function(mean, size, quantile, share = TRUE) {
  pull <- quantile^2 / size
  middle <- mean + pull / 2
  upper <- middle + sqrt(pmax(pull * mean * (1 - share * mean), 0) + pull^2 / 4)
  # The lower root, in the form that does not cancel.
  limits <- cbind(mean^2 / upper, upper / (1 + share * pull))
  if (share) pmin(limits, 1) else limits
}

#' The standard error and limits of each block proportion
#' @param estimate (numeric) The proportions.
#' @param parts (list) From `sbm_uncertainty()`.
#' @param quantile (number) Of the normal distribution.
#' @param method (string) The user's.
#' @noRd
proportion_limits <- function(estimate, parts, quantile, method) {
  centre <- pmin(parts$centre$proportions, 1)
  variance <- centre * (1 - centre) / parts$nodes + colSums(parts$deviations$proportions^2)
  limits <- if (method == "asymptotic") {
    pmin(pmax(centre + outer(quantile * sqrt(variance), c(-1, 1)), 0), 1)
  } else {
    score_limits(centre, centre * (1 - centre) / variance, quantile)
  }
  limits[variance == 0, ] <- 1
  cbind(sqrt(variance), pmin(limits[, 1], estimate), pmax(limits[, 2], estimate))
}
