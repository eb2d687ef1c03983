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
  precision <- list(
    error = sqrt(variance + family_of(fit)$link$slope(centre)^2 * shared), shared = shared,
    size = parts$size / ifelse(parts$model > 0, variance / parts$model, parts$inflation),
    quantile = stats::qt(tail, parts$df), law = parts$law
  )
  estimate <- fit$means[listed_pairs(fit)] / mean_unit(fit)
  own <- limits_around(estimate, fit, precision, method)
  drawn <- limits_around(centre, fit, precision, method)
  cbind(precision$error, pmin(own[, 1], drawn[, 1], estimate), pmax(own[, 2], drawn[, 2], estimate))
}

#' Limits around block means
#'
#' A mean's variance has a part that depends on it as a count's or a share's does, which gives
#' score limits, and a part that is constant on the link scale, which widens them there. See
#' `?sbm_methods`.
#' @param centre (numeric) The means.
#' @inheritParams block_means
#' @param precision (list) For each pair: its standard `error`, effective `size`, `quantile`,
#'   `law`, and the variance of its level that is `shared` with other parameters.
#' @noRd
limits_around <- function(centre, fit, precision, method) {
  family <- family_of(fit)
  size <- precision$size
  quantile <- precision$quantile
  law <- precision$law
  if (is_additive(family)) {
    return(centre + outer(quantile * precision$error, c(-1, 1)))
  }
  limits <- family$count_limits(centre, size, quantile, law)
  constant <- precision$shared + family$level_variance(law) / size
  level <- family$link$level(centre)
  slope <- family$link$slope(centre)
  reach <- sqrt((family$link$level(limits) - level)^2 + quantile^2 * constant)
  if (method == "asymptotic") reach[] <- quantile * precision$error / slope
  reach[, 1] <- -reach[, 1]
  # With next to no links, or no zeros, the link scale says nothing.
  events <- slope^2 * size / family$influence_variance(centre, law)
  inside <- which(events > 0.1 | !family$has_zeros)
  limits[, 2] <- family$empty_limit(limits[, 2], law)
  limits[inside, ] <- family$link$mean(level + reach)[inside, ]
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

#' The standard error and limits of each effect
#' @inheritParams mean_limits
#' @noRd
effect_limits <- function(fit, parts, tail) {
  errors <- sqrt(diag(parts$shared))[seq_along(fit$effects)]
  cbind(errors, fit$effects + outer(errors * stats::qt(tail, parts$effect_df), c(-1, 1)))
}
