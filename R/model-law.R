count_families <- c("poisson", "bernoulli", "binomial", "negative_binomial")
model_families <- c(count_families, "gaussian", "exponential", "hurdle")

# What `dispersion` stands for, in the families that have one.
dispersion_roles <- c(negative_binomial = "size", gaussian = "variance", hurdle = "gamma shape")

#' The law of a dyad's value, all but its mean
#' @param family (string) One of `model_families`.
#' @param dispersion (number or NULL) See `dispersion_roles`.
#' @param trials (integer or NULL) The binomial family's number of trials.
#' @noRd
value_law <- function(family, dispersion = NULL, trials = NULL) {
  list(family = family, dispersion = dispersion, trials = trials)
}

#' Check a law that the user gave, and fill in its defaults
#' @inheritParams value_law
#' @param families (character) The families that the model allows.
#' @noRd
as_value_law <- function(family, dispersion, trials, families) {
  check_choice(family, families)
  if (family %in% names(dispersion_roles)) {
    dispersion <- check_number(dispersion %||% 1, 1e-8, 1e100, arg = "dispersion")
  } else if (!is.null(dispersion)) {
    abort_input("The {family} family has no {.arg dispersion}. Leave it out, or set {.arg family}.")
  }
  if (family == "binomial") {
    trials <- check_count(trials)
  } else if (!is.null(trials)) {
    abort_input("{.arg trials} is for {.code family = \"binomial\"}, and the family is {family}.")
  }
  value_law(family, dispersion, trials)
}

#' The largest mean that a law can have
#' @param law (list) From `value_law()`.
#' @noRd
largest_mean <- function(law) {
  switch(law$family, bernoulli = 1, binomial = law$trials, Inf)
}

#' @param law (list) From `value_law()`.
#' @noRd
describe_law <- function(law) {
  name <- switch(law$family,
    poisson = "Poisson", bernoulli = "Bernoulli", gaussian = "Gaussian",
    sub("_", " ", law$family)
  )
  detail <- if (law$family == "binomial") {
    sprintf(" (%d trials)", law$trials)
  } else if (law$family %in% names(dispersion_roles)) {
    sprintf(" (%s %s)", dispersion_roles[[law$family]], format(law$dispersion, digits = 3))
  }
  paste0(name, " values", detail)
}

#' Independent values, one for each mean
#' @param means (numeric) The means; a matrix gives a matrix. For a hurdle, of the positive values.
#' @param law (list) From `value_law()`.
#' @param chance (number) For counts: the probability with which these dyads were picked from a
#'   larger set. The values make up for it, as if all had been drawn and the others were 0.
#' @noRd
draw_values <- function(means, law, chance = 1) {
  if (length(means) > 0) check_drawable(range(means), law)
  call_core(core_draw_values(means, law, chance))
}

#' Refuse means that have no law, or whose values would be too large for a network
#' @param extremes (numeric) Bounds on the means.
#' @param law (list) From `value_law()`.
#' @noRd
check_drawable <- function(extremes, law) {
  lowest <- if (law$family == "gaussian") -1e80 else 0
  wrong <- is.na(extremes) | extremes < lowest | extremes > 1e80
  if (any(wrong)) {
    abort_input(c(
      "A dyad has the mean {format(extremes[wrong][1])}, from which no value can be drawn.",
      i = "Means must lie between {format(lowest)} and 1e80."
    ))
  }
}
