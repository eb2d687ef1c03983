#' The rule of that name
#'
#' A rule is a file `R/interval-<name>.R`, which holds all its constants, and a line here. It is a
#' list with the function `limits(terms, tails)`. `terms` is from `describe_terms()`, for all the
#' terms that have the rule, and `tails` are the probabilities, up to 0.5, that a limit leaves out.
#' It returns `low` and `high`, each with a value for each term at each tail, the terms varying
#' fastest. A rule may have `matched_limits()` too, for a comparison with a web of the same size.
#' Two such webs lack the same rare nodes, so those limits need no allowance for them.
#' @param name (string) The rule's name.
#' @noRd
interval_rule <- function(name) {
  switch(name,
    t = t_rule,
    entropy = entropy_rule,
    heterogeneity = heterogeneity_rule,
    joint = joint_rule,
    moment = moment_rule,
    motif = motif_rule,
    none = list(limits = function(terms, tails) list(low = NA_real_, high = NA_real_)),
    one_mode = one_mode_rule,
    record = record_rule,
    transformed = transformed_rule,
    abort_unsupported("This version of exchnet has no interval rule {.val {name}}.")
  )
}

#' All that a rule may know of some terms
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @param at (integer or logical) Which terms.
#' @return For each its `estimate`, standard `error`, `df`, `scale`, `lower`, `upper`, and the
#'   `data` that `new_estimates()` was given as `rule_data`.
#' @noRd
describe_terms <- function(x, at) {
  list(
    estimate = as.vector(x$estimate)[at], error = standard_errors(x)[at], df = x$df[at],
    scale = x$scale[at], lower = x$lower[at], upper = x$upper[at], data = x$rule_data[at]
  )
}

#' The data of some terms, where each has the same named numbers, as a vector for each name
#' @param terms (list) From `describe_terms()`.
#' @noRd
rule_columns <- function(terms) {
  values <- do.call(cbind, terms$data)
  sapply(rownames(values), function(name) values[name, ], simplify = FALSE)
}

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
#' @param matched (flag) Whether they are for a comparison with a web of the same size.
#' @return `low` and `high`, each with a row for each term and a column for each of `tails`.
#' @noRd
one_sided_limits <- function(x, tails, matched = FALSE) {
  limits_by_rule(x$rule, describe_terms(x, TRUE), tails, matched)
}

#' The same for terms that have been described
#' @param rules (character) The rule of each term.
#' @param terms (list) From `describe_terms()`.
#' @inheritParams one_sided_limits
#' @noRd
limits_by_rule <- function(rules, terms, tails, matched = FALSE) {
  low <- high <- matrix(NA_real_, length(rules), length(tails))
  for (name in unique(rules)) {
    at <- rules == name
    rule <- interval_rule(name)
    limits <- ((if (matched) rule$matched_limits) %||% rule$limits)(lapply(terms, `[`, at), tails)
    low[at, ] <- limits$low
    high[at, ] <- limits$high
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
