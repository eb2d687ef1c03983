#' The confidence limits of every term
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @param level (number) The confidence level.
#' @return A matrix with a row for each term and two columns.
#' @noRd
estimate_limits <- function(x, level) {
  limits <- one_sided_limits(x, (1 - level) / 2)
  cbind(limits$low, limits$high)
}

#' The limits that each leave out a given probability
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @param tails (numeric) Probabilities up to 0.5.
#' @return `low` and `high`, each with a row for each term and a column for each of `tails`.
#' @noRd
one_sided_limits <- function(x, tails) {
  x <- unclass(x)
  size <- length(x$estimate)
  tail <- rep(tails, each = size)
  centre <- rep_len(x$estimate, length(tail))
  reach <- stats::qt(tail, x$df, lower.tail = FALSE) * standard_errors(x)
  low <- centre - reach
  high <- centre + reach

  logged <- which(x$scale == "log" & centre > 0)
  ratio <- exp(reach[logged] / centre[logged])
  low[logged] <- centre[logged] / ratio
  high[logged] <- centre[logged] * ratio

  shares <- which(x$scale == "logit" & centre > 0 & centre < 1)
  if (length(shares) > 0L) {
    odds <- stats::qlogis(centre[shares])
    shift <- reach[shares] / (centre[shares] * (1 - centre[shares]))
    low[shares] <- stats::plogis(odds - shift)
    high[shares] <- stats::plogis(odds + shift)
  }

  # A Poisson count of 0 is consistent with a mean of up to -log(tail) events.
  unseen <- -log(tail) * x$resolution
  high <- pmin.int(pmax.int(high, centre + unseen), x$upper)
  low <- pmax.int(pmin.int(low, x$upper - unseen), x$lower)

  dim(low) <- dim(high) <- c(size, length(tails))
  for (term in names(x$calibration)) {
    row <- match(term, names(x$estimate))
    limits <- heterogeneity_limits(x$calibration[[term]], tails)
    low[row, ] <- limits$low
    high[row, ] <- limits$high
  }
  list(low = low, high = high)
}

#' The standard error of every term, without names
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @noRd
standard_errors <- function(x) {
  size <- length(x$estimate)
  sqrt(pmax.int(x$covariance[seq.int(1L, by = size + 1L, length.out = size)], 0))
}

#' Confidence limits as `confint()` gives them
#' @param limits (matrix) A line for each term.
#' @param terms (character) Their names.
#' @param level (number) The confidence level.
#' @param parm (any, or missing) Must be the names or positions of terms.
#' @noRd
select_limits <- function(limits, terms, level, parm) {
  dimnames(limits) <- list(terms, paste(signif(50 + c(-50, 50) * level, 6), "%"))
  if (missing(parm)) {
    return(limits)
  }
  known <- if (is.character(parm)) terms else if (is.numeric(parm)) seq_along(terms)
  if (is.null(known) || !all(parm %in% known)) {
    abort_input(c(
      "{.arg parm} must give the names or positions of terms.",
      i = "The terms are {.val {terms}}."
    ))
  }
  limits[parm, , drop = FALSE]
}
