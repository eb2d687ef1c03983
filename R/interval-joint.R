# A function of several terms. A node that takes one term to its limit takes the others part of the
# way to theirs, by their correlation with it. The function is read at each such point, with the
# terms' own limits and with Student's, and the difference is added to its own Student's limits.

#' The data of the rule
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @param used (integer) The terms that the formula uses.
#' @param formula (formula) One-sided.
#' @noRd
joint_data <- function(x, used, formula) {
  errors <- standard_errors(x)[used]
  pulls <- unname(x$covariance[used, used]) / tcrossprod(errors)
  pulls[!is.finite(pulls)] <- 0
  diag(pulls) <- 1
  # Terms that do not vary, such as motifs never seen, may move alone or together.
  c(formula_data(x, used, formula), list(pulls = cbind(pulls, errors == 0)))
}

#' Student's limits, moved out by as much as the terms' own allowances move the formula
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @noRd
joint_limits <- function(terms, tails) {
  limits <- lapply(t_limits(terms, tails), matrix, length(terms$data))
  for (k in which(!is.na(terms$error))) {
    source <- terms$data[[k]]
    own <- limits_by_rule(source$rule, source$term, tails)
    plain <- limits_by_rule(rep("t", length(source$rule)), source$term, tails)
    logged <- terms$scale[[k]] == "log" && terms$estimate[[k]] > 0
    for (tail in seq_along(tails)) {
      near <- pulled_values(source, plain, plain, tail)
      together <- pulled_values(source, own, own, tail)
      alone <- pulled_values(source, own, plain, tail)
      # Allowances are too rough to cancel in full, as they would in a ratio: half is let cancel.
      far <- c(together, if (logged) sqrt(together * alone) else (together + alone) / 2)
      ends <- c(limits$low[k, tail], limits$high[k, tail])
      moved <- if (logged) outer(ends, far / near) else outer(ends, far - near, "+")
      reached <- range(ends, far, moved[is.finite(moved)], na.rm = TRUE)
      if (anyNA(c(own$low[, tail], own$high[, tail]))) reached[] <- NA_real_
      limits$low[k, tail] <- reached[[1L]]
      limits$high[k, tail] <- reached[[2L]]
    }
  }
  limits
}

#' The formula's values with each term in turn at each of its limits, and the others pulled along
#' @param source (list) From `joint_data()`.
#' @param leading,following (list) From `limits_by_rule()`: the limits of that term, and those
#'   towards which the others go.
#' @param tail (integer) Which column of them.
#' @noRd
pulled_values <- function(source, leading, following, tail) {
  centre <- source$term$estimate
  pulls <- cbind(source$pulls, -source$pulls)
  end_of <- function(limits) ifelse(pulls > 0, limits$high[, tail], limits$low[, tail])
  leads <- row(pulls) == (col(pulls) - 1L) %% ncol(source$pulls) + 1L
  ends <- ifelse(leads, end_of(leading), end_of(following))
  logged <- source$term$scale == "log" & centre > 0 & ends > 0
  formula_values(source, ifelse(
    logged, centre * (ends / centre)^abs(pulls), centre + (ends - centre) * abs(pulls)
  ))
}

joint_rule <- list(limits = joint_limits)
