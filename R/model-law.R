#' The law of a dyad's value, all but its mean
#' @param family (string) One of `model_families`.
#' @param dispersion (number or NULL) The parameter that all dyads share, if the family has one.
#' @param trials (numeric or NULL) The number of trials, if the family has them.
#' @noRd
value_law <- function(family, dispersion = NULL, trials = NULL) {
  list(family = family, dispersion = dispersion, trials = trials)
}

#' Check a law that the user gave, and fill in its defaults
#' @inheritParams value_law
#' @param choices (character) The families that the model allows.
#' @noRd
as_value_law <- function(family, dispersion, trials, choices) {
  own <- families[[check_choice(family, choices)]]
  if (!is.null(own$dispersion)) {
    dispersion <- check_number(dispersion %||% 1, 1e-8, 1e100, arg = "dispersion")
  } else if (!is.null(dispersion)) {
    abort_input("The {family} family has no {.arg dispersion}. Leave it out, or set {.arg family}.")
  }
  check_takes_trials(own, trials)
  value_law(family, dispersion, if (own$has_trials) check_count(trials))
}

#' @param family (list) From `new_family()`.
#' @param trials (any) Must be given if, and only if, the family has them.
#' @noRd
check_takes_trials <- function(family, trials) {
  if (family$has_trials && is.null(trials)) {
    abort_input("The {family$name} family needs {.arg trials}.")
  }
  if (!family$has_trials && !is.null(trials)) {
    abort_input("{.arg trials} is for {.code {name_families(function(own) own$has_trials)}}, and the
                 family is {family$name}.")
  }
}

#' The largest mean that a law can have
#' @param law (list) From `value_law()`.
#' @noRd
largest_mean <- function(law) family_of(law)$largest_mean(law)

#' @param law (list) From `value_law()`, or a fit.
#' @noRd
describe_law <- function(law) {
  family <- family_of(law)
  detail <- c(
    if (is.matrix(law$trials)) "trials by dyad" else sprintf("%d trials", law$trials),
    if (!is.null(family$dispersion)) paste(family$dispersion, format(law$dispersion, digits = 3))
  )
  paste0(family$label, " values", if (length(detail) > 0) sprintf(" (%s)", toString(detail)))
}

#' Independent values, one for each mean
#' @param means (numeric) The means; a matrix gives a matrix. In a family with a `presence`,
#'   those of the values above 0.
#' @param law (list) From `value_law()`. It may have `trials` for each mean.
#' @param chance (number) For counts: the probability with which these dyads were picked from a
#'   larger set. The values make up for it, as if all had been drawn and the others were 0.
#' @noRd
draw_values <- function(means, law, chance = 1) {
  if (length(means) == 0) {
    return(means)
  }
  check_drawable(range(means), law)
  call_core(core_draw_values(means, law, chance))
}

#' Refuse means that have no law, or whose values would be too large for a network
#' @param extremes (numeric) Bounds on the means.
#' @param law (list) From `value_law()`.
#' @noRd
check_drawable <- function(extremes, law) {
  lowest <- if (is_additive(family_of(law))) -1e80 else 0
  wrong <- is.na(extremes) | extremes < lowest | extremes > 1e80
  if (any(wrong)) {
    abort_input(c(
      "A dyad has the mean {format(extremes[wrong][1])}, from which no value can be drawn.",
      i = "Means must lie between {format(lowest)} and 1e80."
    ))
  }
}
