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
#' @param parts (list) The covariance split by source, as from `covariance_parts()`.
#' @noRd
new_estimates <- function(estimate, rows = NULL, columns = NULL, covariance = NULL, level = 0.95,
                          title = "Estimates", scale = "identity", lower = -Inf, upper = Inf,
                          resolution = 0, reason = NA, extra = NULL, notes = character(),
                          parts = covariance_parts(rows, columns, covariance)) {
  terms <- names(estimate)
  size <- length(estimate)
  estimate[!is.finite(estimate)] <- NA_real_
  total <- rep_len(0, size^2)
  attributes(total) <- list(dim = c(size, size), dimnames = list(terms, terms))
  diagonal <- seq.int(1L, by = size + 1L, length.out = size)
  noise <- 0
  jackknife <- FALSE
  for (part in parts) {
    total <- total + c(part$covariance)
    noise <- noise + part$covariance[diagonal]^2 / part$df
    jackknife <- jackknife || is.finite(part$df)
  }
  variance <- total[diagonal]
  df <- variance^2 / noise
  df[!is.finite(df)] <- Inf

  reason <- rep_len(as.character(reason), size)
  unknown <- is.na(estimate) | !is.finite(variance) | (!jackknife & variance <= 0)
  if (any(unknown)) {
    total[unknown, ] <- total[, unknown] <- NA_real_
    unexplained <- unknown & is.na(reason)
    reason[unexplained] <- missing_reason(estimate, variance, jackknife)[unexplained]
  }
  lower <- rep_len(lower, size)
  upper <- rep_len(upper, size)
  clipped <- estimate
  clipped[] <- pmin.int(pmax.int(estimate, lower), upper)
  result <- list(
    format = 1L, title = title, method = if (jackknife) "jackknife" else "bedd", level = level,
    estimate = clipped, raw = estimate, covariance = total, parts = parts, df = df,
    scale = rep_len(scale, size), lower = lower, upper = upper,
    resolution = rep_len(resolution, size), reason = reason, extra = extra, notes = notes
  )
  class(result) <- "exchnet_estimates"
  result
}

#' The independent parts of a covariance, each with its degrees of freedom
#' @inheritParams new_estimates
#' @noRd
covariance_parts <- function(rows, columns, covariance) {
  parts <- list()
  jackknife <- function(values) {
    list(covariance = core_jackknife_covariance(values), df = max(dim(values)[[1L]] - 1, 1))
  }
  if (!is.null(rows)) parts$rows <- jackknife(rows)
  if (!is.null(columns)) parts$columns <- jackknife(columns)
  if (!is.null(covariance)) parts$given <- list(covariance = covariance, df = Inf)
  parts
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
