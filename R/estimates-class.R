#' Estimates with intervals
#'
#' [heterogeneity()], [weight_moments()], [ustat()], [motif_frequencies()] and [delta_method()]
#' return an `exchnet_estimates` object. Given a list of networks they return one such object
#' whose table has a `network` column.
#'
#' The default variance is the two-way jackknife's: the variance over deleted rows plus the
#' variance over deleted columns. `vcov()` and `std.error` give it unadjusted, on the estimate's
#' own scale. The limits use a t quantile on Satterthwaite's degrees of freedom from those two
#' parts. They are set on the log scale for a positive quantity and on the logit scale for a share,
#' and are cut to the quantity's range, so they are not `estimate +/- 2 * std.error`. F2 and G2
#' have a further allowance for heavy tails: see [heterogeneity_interval].
#'
#' A value that the network cannot give is `NA`; `print()` says why, and the table holds the same
#' sentence in its `reason` column.
#'
#' @param x,object (`exchnet_estimates`) The estimates.
#' @param parm (character or integer) The terms wanted; all by default.
#' @param level,conf.level (number) The confidence level; by default the one that the estimates
#'   were made with.
#' @param digits (integer) Significant digits to print.
#' @param row.names,optional Ignored; part of the generic.
#' @param ... Ignored.
#' @return `coef()` gives a named vector, `vcov()` a matrix, and `confint()` a matrix with a row for
#'   each term. For a list of networks these are named `network:term`, and the covariance between
#'   networks is 0. `as.data.frame()` and `tidy()` give the columns `term`, `estimate`,
#'   `std.error`, `conf.low`, `conf.high` and `reason`. `plot()` gives a ggplot object.
#' @examples
#' unevenness <- heterogeneity(example_network("memmott1999"))
#' unevenness
#' confint(unevenness, level = 0.8)
#' tidy(unevenness)
#' plot(unevenness)
#' @family estimates
#' @name exchnet_estimates
NULL

#' Build estimates from leave-one-out values, a covariance, or both
#'
#' Limits are worked out when asked for, which keeps this cheap inside simulations.
#' @param estimate (named numeric) The raw estimates.
#' @param rows,columns (matrix or NULL) The estimates without each node: a row for each node.
#' @param covariance (matrix or NULL) Covariance that does not come from the jackknife.
#' @param level (number) The default confidence level.
#' @param title (string) What was estimated.
#' @param scale (character) For each term, "identity", "log" or "logit": where its limits are set.
#' @param lower,upper (numeric) The range of each term.
#' @param resolution (numeric) For each term, how much one event that was not seen would move it.
#'   It gives a width to an interval that has little or no variance to go by.
#' @param reason (character) For each term, NA or why a value is missing.
#' @param extra (named list or NULL) More columns for the table.
#' @param notes (character) Sentences to print under the table.
#' @param parts (named list) In place of `covariance`, its independent parts: each a `covariance`
#'   with its `df`.
#' @param calibration (named list or NULL) For F2 and G2, what their own limits are made from.
#' @noRd
new_estimates <- function(estimate, rows = NULL, columns = NULL, covariance = NULL, level = 0.95,
                          title = "Estimates", scale = "identity", lower = -Inf, upper = Inf,
                          resolution = 0, reason = NA, extra = NULL, notes = character(),
                          parts = list(), calibration = NULL) {
  size <- length(estimate)
  if (!is.null(covariance)) parts$given <- list(covariance = covariance, df = Inf)
  total <- core_add_parts(estimate, rows, columns, parts)
  reason <- rep(as.character(reason), length.out = size)
  if (any(total$unknown)) {
    estimate[!is.finite(estimate)] <- NA_real_
    unexplained <- total$unknown & is.na(reason)
    reason[unexplained] <- missing_reason(estimate, total$variance, total$jackknife)[unexplained]
  }
  clipped <- estimate
  if (any(estimate < lower | estimate > upper, na.rm = TRUE)) {
    clipped[] <- pmin.int(pmax.int(estimate, lower), upper)
  }
  result <- list(
    format = 1L, title = title, method = if (total$jackknife) "jackknife" else "bedd",
    level = level, estimate = clipped, raw = estimate, covariance = total$covariance,
    parts = total$parts, df = total$df, scale = rep(scale, length.out = size),
    lower = rep(lower, length.out = size), upper = rep(upper, length.out = size),
    resolution = rep(resolution, length.out = size), reason = reason, extra = extra, notes = notes,
    calibration = calibration
  )
  class(result) <- "exchnet_estimates"
  result
}

#' Why each term would lack an interval
#' @param estimate,variance (numeric) One value for each term.
#' @param jackknife (flag) Whether the variance is the jackknife's.
#' @noRd
missing_reason <- function(estimate, variance, jackknife) {
  no_variance <- if (jackknife) {
    "No interval: too few nodes or links for the estimate to exist without each node in turn."
  } else {
    "No interval: the plug-in variance is not positive. Use method = \"jackknife\"."
  }
  reason <- rep_len(no_variance, length(estimate))
  reason[is.infinite(variance)] <- "No interval: the variance overflows. Rescale the values."
  reason[is.na(estimate)] <- "The network has too few nodes or links to give this value."
  reason
}
