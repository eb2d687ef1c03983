# The list of the families, and the choices among them. R reads this file after the `family-*` ones.

families <- list(
  poisson_family(), bernoulli_family(), binomial_family(), negative_binomial_family(),
  gaussian_family(), exponential_family(), hurdle_family(), lognormal_hurdle_family()
)
names(families) <- model_families <- vapply(families, `[[`, "", "name")
count_families <- names(Filter(function(family) family$counts, families))

# Degree-corrected 0/1 fits take the Bernoulli law with another link.
any_event_family <- replace(
  families$bernoulli, c("name", "link"), list("any_event", any_event_link)
)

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
    c("hurdle", if (facts$minimum < facts$maximum) "lognormal_hurdle")
  } else {
    c("gaussian", "exponential", "hurdle", "lognormal_hurdle")
  }
}

#' The family of a model whose user names none
#' @param means (matrix) Its block means.
#' @noRd
default_model_family <- function(means) {
  if (min(means) < 0) "gaussian" else if (max(means) <= 1) "bernoulli" else "poisson"
}
