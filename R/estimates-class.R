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
#' and are cut to the quantity's range, so they are not `estimate +/- 2 * std.error`. They have a
#' further allowance for heavy tails: see [heterogeneity_interval], [motif_interval] and [ustat()].
#' They cover the value among species like those listed, which leaves out any that were never seen.
#'
#' An estimate is cut to its range too, so that it lies within its limits.
#'
#' A value that the network cannot give is `NA`; `print()` says why, and the table holds the same
#' sentence in its `reason` column.
#'
#' @param x,object (`exchnet_estimates`) The estimates.
#' @param parm (character or integer) The terms wanted; all by default.
#' @param level,conf.level (number) The confidence level; by default the one that the estimates
#'   were made with.
#' @param unbiased (flag) Whether to give the estimates as they were before any cut to their range.
#'   Use those to average over many networks.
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

#' Build estimates from the independent parts of their covariance, and a rule for each term
#'
#' ```
#' new_estimates(
#'   c(connectance = 0.2, generality = 3.1),
#'   parts = list(samples = replicate_part(without_each_date), links = covariance_part(v, df = 12)),
#'   method = estimate_method("samples", "intervals over sampling dates"),
#'   scale = c("logit", "log"), lower = c(0, 1), upper = c(1, Inf)
#' )
#' ```
#'
#' The parts' covariances are added, and each term gets Satterthwaite's degrees of freedom. A term
#' whose estimate or variance is not finite gets NA covariances and a `reason`. Limits are worked
#' out when asked for, at any level, by the term's `rule`: to add one, see `interval_rule()`.
#' @param estimate (named numeric) The raw estimates.
#' @param parts (named list) For each unit of replication, such as "rows" or "samples", a
#'   `replicate_part()` or a `covariance_part()`.
#' @param method (list) From `estimate_method()`.
#' @param level (number) The default confidence level.
#' @param title (string) What was estimated.
#' @param scale (character) For each term, "identity", "log" or "logit": where a t interval is
#'   symmetric. This and the next three arguments, and `reason`, are recycled.
#' @param lower,upper (numeric) The range of each term, to which its estimate and limits are cut.
#' @param rule (character) For each term, the name of its rule in `interval_rule()`.
#' @param rule_data (list) For each term in order, what its rule needs besides; NULL for "t".
#' @param reason (character) For each term, NA or why a value is missing or not to be trusted.
#' @param extra (named list or NULL) More columns for the table.
#' @param notes (character) Sentences to print under the table.
#' @param covariance (matrix) Short for one part, of a covariance that is known exactly.
#' @noRd
new_estimates <- function(estimate, parts = list(given = covariance_part(covariance)),
                          method = plug_in_method, level = 0.95, title = "Estimates",
                          scale = "identity", lower = -Inf, upper = Inf, rule = "t",
                          rule_data = vector("list", length(estimate)), reason = NA, extra = NULL,
                          notes = character(), covariance) {
  size <- length(estimate)
  total <- core_add_parts(estimate, parts, method$zero_variance)
  reason <- rep_len(as.character(reason), size)
  if (any(total$unknown)) {
    estimate[!is.finite(estimate)] <- NA_real_
    unexplained <- total$unknown & is.na(reason)
    reason[unexplained] <- missing_reason(estimate, total$variance, method)[unexplained]
  }
  clipped <- estimate
  clipped[] <- pmin.int(pmax.int(estimate, lower), upper)
  result <- list(
    format = 2L, title = title, method = method, level = level, estimate = clipped, raw = estimate,
    covariance = total$covariance, parts = parts, df = total$df, scale = rep_len(scale, size),
    lower = rep_len(lower, size), upper = rep_len(upper, size), rule = rep_len(rule, size),
    rule_data = rule_data, reason = reason, extra = extra, notes = notes
  )
  class(result) <- "exchnet_estimates"
  result
}

#' How a variance was found
#' @param name (string) The method's name.
#' @param intervals (string) What `print()` calls its intervals, after the level.
#' @param failure (string) The reason given for a term that has an estimate and no variance.
#' @param zero_variance (flag) Whether a variance of 0 is a result. If not, it is a failure.
#' @noRd
estimate_method <- function(name, intervals,
                            failure = "No interval: too few units to give a variance.",
                            zero_variance = TRUE) {
  list(name = name, intervals = intervals, failure = failure, zero_variance = zero_variance)
}

jackknife_method <- estimate_method(
  "jackknife", "jackknife intervals, for species like those listed (not those never seen)",
  "No interval: too few nodes or links for the estimate to exist without each node in turn."
)

plug_in_method <- estimate_method(
  "bedd", "BEDD plug-in intervals",
  "No interval: the plug-in variance is not positive. Use method = \"jackknife\".",
  zero_variance = FALSE
)

#' Why each term would lack an interval
#' @param estimate,variance (numeric) One value for each term.
#' @param method (list) From `estimate_method()`.
#' @noRd
missing_reason <- function(estimate, variance, method) {
  reason <- rep_len(method$failure, length(estimate))
  reason[is.infinite(variance)] <- "No interval: the variance overflows. Rescale the values."
  reason[is.na(estimate)] <- "The network has too few nodes or links to give this value."
  reason
}
