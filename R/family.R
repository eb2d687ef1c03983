# The list of the families, and the choices among them. R reads this file after the `family-*` ones.

families <- list(
  poisson_family(), bernoulli_family(), binomial_family(), negative_binomial_family(),
  gaussian_family(), exponential_family(), hurdle_family(), lognormal_hurdle_family()
)
names(families) <- model_families <- vapply(families, `[[`, "", "name")
count_families <- names(Filter(function(family) family$counts, families))

#' The families to try on a network when the user names none
#'
#' If they are `nested`, the first holds the second.
#' @param facts (list) The network's.
#' @param trials (any) The user's.
#' @noRd
default_families <- function(facts, trials) {
  if (!is.null(trials)) {
    "binomial"
  } else if (facts$binary) {
    "bernoulli"
  } else if (facts$minimum < 0) {
    "gaussian"
  } else if (facts$whole) {
    structure(c("negative_binomial", "poisson"), nested = TRUE)
  } else if (facts$links < facts$observed || facts$minimum == facts$maximum) {
    "hurdle"
  } else {
    c("gaussian", "exponential", "hurdle")
  }
}

#' The family of a model whose user names none
#' @param means (matrix) Its block means.
#' @noRd
default_model_family <- function(means) {
  if (min(means) < 0) "gaussian" else if (max(means) <= 1) "bernoulli" else "poisson"
}

#' The family in which degree correction matches the nodes' totals
#'
#' That is done in the same way in every family whose effects multiply the mean.
#' @param family (list) The fit's.
#' @noRd
totals_family <- function(family) {
  if (is_additive(family)) {
    abort_unsupported("Degree correction multiplies means, so it is not for {family$label} values.
                       For weights of 0 or more, set {.code family = \"hurdle\"}.")
  }
  if (family$link$name == "log") "poisson" else family$name
}
