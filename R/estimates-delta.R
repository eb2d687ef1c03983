#' A smooth function of estimates, with its interval
#'
#' Carries the joint covariance of `estimates` through a formula by the delta method. The
#' derivatives are symbolic where [stats::deriv()] knows the functions, and numerical otherwise.
#'
#' A formula in one term gets that term's own limits, transformed, and so keeps its coverage and any
#' allowance for heavy tails. If the function is not monotone there, the limits are the least and
#' the greatest value that it is found to take between the term's.
#'
#' A formula in several terms starts from the first-order t interval, and keeps the allowances too.
#' Each term is put at each of its own limits in turn, and the others go part of the way to theirs,
#' by their correlation with it. Whatever the allowances add to the formula at those points is
#' added to its limits. Where they would cancel, as in a ratio, only half is let cancel.
#'
#' @param estimates (`exchnet_estimates`) The estimates of one network or of a list of networks.
#' @param formula (formula, or a list of them) A one-sided formula in the terms, such as
#'   `~ h1 / h2`. A list gives several functions jointly, under its names. Other variables are
#'   looked up where the formula was written.
#' @param level (number) The confidence level; by default that of `estimates`.
#' @param scale (string or NULL) `"identity"` or `"log"`, for a first-order interval that is
#'   symmetric there, even of one term. By default several terms get the log scale for a product,
#'   ratio, power or sum of terms that cannot be negative, whose estimates are skewed, and the
#'   identity for anything else.
#' @return An [exchnet_estimates] object.
#' @examples
#' moments <- heterogeneity(example_network("memmott1999"))
#' delta_method(moments, ~ F2 / G2)
#' delta_method(moments, list(cv_rows = ~ sqrt(F2 - 1), cv_columns = ~ sqrt(G2 - 1)))
#' @family estimates
#' @export
delta_method <- function(estimates, formula, level = estimates$level, scale = NULL) {
  members <- member_estimates(estimates)
  check_level(level)
  if (!is.null(scale)) check_choice(scale, c("identity", "log"))
  formulas <- name_formulas(formula)
  results <- lapply(members, transform_estimates, formulas, level, scale)
  if (is.null(names(members))) results[[1L]] else bind_estimates(results)
}

#' One-sided formulas as a list with distinct names
#' @param formula (any) What the user gave.
#' @noRd
name_formulas <- function(formula) {
  formulas <- if (is.list(formula)) formula else list(formula)
  one_sided <- vapply(formulas, rlang::is_formula, logical(1), scoped = TRUE, lhs = FALSE)
  if (length(formulas) == 0L || !all(one_sided)) {
    abort_input(c(
      "{.arg formula} must be a one-sided formula or a list of them, not {.cls {class(formula)}}.",
      i = "For example, {.code ~ h1 / h2}."
    ))
  }
  labels <- rlang::names2(formulas)
  written <- vapply(formulas, function(one) deparse1(one[[2L]]), character(1))
  stats::setNames(formulas, make.unique(ifelse(nzchar(labels), labels, written)))
}

#' The delta method for one network
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @param formulas (named list) One-sided formulas.
#' @inheritParams delta_method
#' @noRd
transform_estimates <- function(x, formulas, level, scale) {
  slopes <- lapply(formulas, linearise, x$estimate, standard_errors(x))
  estimate <- vapply(slopes, `[[`, numeric(1), "value")
  gradient <- do.call(rbind, lapply(slopes, `[[`, "gradient"))
  unknown <- is.na(standard_errors(x)) | x$rule == "none"
  reason <- vapply(slopes, function(slope) {
    lacking <- slope$used & unknown
    if (any(lacking)) {
      x$reason[lacking][[1L]]
    } else if (!all(is.finite(c(slope$value, slope$gradient)))) {
      "The formula or its derivative is not finite at the estimates."
    } else {
      NA_character_
    }
  }, character(1))
  gradient[!is.na(reason), ] <- NA_real_
  used <- lapply(unname(slopes), function(slope) which(slope$used))
  positive <- names(x$estimate)[x$scale != "identity"]
  logged <- vapply(formulas, function(formula) stays_positive(formula[[2L]], positive), logical(1))
  allowance <- vapply(used, function(terms) any(x$rule[terms] != "t"), NA)
  rule <- ifelse(lengths(used) == 1L, "transformed", ifelse(allowance, "joint", "t"))
  if (!is.null(scale)) rule[] <- "t"
  data <- Map(function(name, terms, formula) {
    switch(name,
      transformed = formula_data(x, terms, formula),
      joint = joint_data(x, terms, formula)
    )
  }, rule, used, formulas, USE.NAMES = FALSE)
  new_estimates(
    estimate, lapply(x$parts, transform_part, x$estimate, estimate, gradient, used), x$method,
    level, "Delta method",
    scale = scale %||% ifelse(logged, "log", "identity"),
    rule = rule, rule_data = data, reason = reason,
    notes = c(label_remarks(ifelse(unknown, NA, x$reason), names(x$estimate)), x$notes)
  )
}

#' One part of a covariance, carried through formulas to first order
#' @param part (list) As from `covariance_part()`.
#' @param from,to (numeric) The estimates, and the formulas' values.
#' @param gradient (matrix) A row for each formula, which is NA if it has no variance.
#' @param used (list of integer) The terms of each formula.
#' @noRd
transform_part <- function(part, from, to, gradient, used) {
  # A term without a variance must not spoil the formulas that do not use it.
  known <- colSums(gradient != 0, na.rm = TRUE) > 0
  lost <- is.na(gradient[, 1L])
  gradient <- unname(gradient[, known, drop = FALSE])
  covariance <- gradient %*% part$covariance[known, known, drop = FALSE] %*% t(gradient)
  covariance[lost, ] <- NA_real_
  replicates <- if (!is.null(part$replicates)) {
    t(to + gradient %*% (t(part$replicates[, known, drop = FALSE]) - from[known]))
  }
  df <- rep_len(part$df, length(from))
  covariance_part(covariance, vapply(used, function(terms) min(df[terms]), 1), replicates)
}

#' Whether an expression is sure to be positive
#' @param expression (language or constant) The expression.
#' @param positive (character) The terms that are.
#' @noRd
stays_positive <- function(expression, positive) {
  if (!is.call(expression)) {
    return(if (is.numeric(expression)) expression > 0 else as.character(expression) %in% positive)
  }
  arguments <- vapply(as.list(expression)[-1L], function(argument) {
    !rlang::is_missing(argument) && isTRUE(stays_positive(argument, positive))
  }, logical(1))
  operator <- deparse1(expression[[1L]])
  if (operator == "^") arguments <- arguments[1L]
  operator == "exp" || (operator %in% c("*", "/", "+", "^", "(", "sqrt") && all(arguments))
}

#' The value and gradient of a formula
#' @param formula (formula) One-sided, in the names of `at`.
#' @param at (named numeric) The estimates.
#' @param errors (numeric) Their standard errors, which size the numerical step of an estimate of 0.
#' @noRd
linearise <- function(formula, at, errors) {
  used <- names(at) %in% all.vars(formula)
  hint <- c(i = "The terms are {.val {names(at)}}.")
  if (!any(used)) {
    abort_input(c("{.code {deparse1(formula)}} uses none of the terms.", hint))
  }
  evaluate <- function(point, expression = formula[[2L]]) {
    value <- tryCatch(
      suppressWarnings(eval(expression, as.list(point), environment(formula))),
      error = function(error) {
        abort_input(c("{.code {deparse1(formula)}} failed: {conditionMessage(error)}", hint))
      }
    )
    if (!is.numeric(value) || length(value) != 1L) {
      abort_input("{.code {deparse1(formula)}} must give one number, not {describe_value(value)}.")
    }
    as.double(value)
  }
  gradient <- numeric(length(at))
  if (anyNA(at[used])) {
    return(list(value = NA_real_, gradient = gradient, used = used))
  }
  value <- evaluate(at)
  gradient[used] <- vapply(which(used), function(term) {
    derivative <- tryCatch(stats::D(formula[[2L]], names(at)[[term]]), error = function(error) NULL)
    if (!is.null(derivative)) {
      return(evaluate(at, derivative))
    }
    step <- 1e-5 * if (at[[term]] != 0) abs(at[[term]]) else max(errors[[term]], 1e-5, na.rm = TRUE)
    shift <- step * (seq_along(at) == term)
    (evaluate(at + shift) - evaluate(at - shift)) / (2 * step)
  }, numeric(1))
  list(value = value, gradient = gradient, used = used)
}
