#' A family: all that R knows of one law of a dyad's value
#'
#' Its functions are vectorised. Each `law` is from `value_law()`, and may hold `trials` and
#' `presence` for each mean.
#' @param name (string) As users write it, and as its type in `src/core/family` is named.
#' @param values (string) What it takes: `"binary"`, `"counts"`, `"nonnegative"`, `"positive"` or
#'   `"any"`.
#' @param variance (function) Of a dyad, from its `mean` and `law`.
#' @param divergence (function) Kullback-Leibler's, from the means `a` and `b` and their laws.
#' @param expectation (function) Of `fun` of a dyad, at each of `means`, under a `law`.
#' @param label (string) Its name in a sentence.
#' @param link (list) From a block pair's level to its mean: one of those in `family-links.R`.
#' @param dispersion (string or NULL) What the parameter that all pairs share stands for.
#' @param pair_parameters (character) What each block pair has besides its level.
#' @param has_trials (flag) Whether it needs `trials`.
#' @param sums_effort (flag) Whether effort goes into a pair's sums, with no term for each dyad.
#' @param largest_mean (function) Of a `law`.
#' @param check (function) Refuses a network `x`, with its `trials`, for more than its `values`.
#' @param influence (function) What a `value` adds to the error of an estimated `mean`, to first
#'   order, under a `law`.
#' @param influence_variance (function) Its variance, from the `mean` and `law`.
#' @param effect_scores (function or NULL) A `value`'s `score` and `information` for a covariate,
#'   from its `mean` and `law`, where they are not those for the mean.
#' @param count_limits,level_variance,empty_limit,common_variance (function) The family's parts of
#'   the limits of a block mean, which `?sbm_methods` derives: the score limits of `means` from
#'   their `size`, a `quantile` and the `law`; a dyad's constant variance on the link scale, from
#'   the `law`; the `upper` limit of a pair with no links, from the score limit and the `law`; and
#'   the variance that the dispersion gives every level, from the `law` and the number of `links`.
#' @noRd
new_family <- function(name, values, variance, divergence, expectation, label = name,
                       link = log_link, dispersion = NULL, pair_parameters = character(),
                       has_trials = FALSE, sums_effort = FALSE, largest_mean = function(law) Inf,
                       check = function(x, trials) NULL,
                       influence = function(value, mean, law) value - mean,
                       influence_variance = variance, effect_scores = NULL,
                       count_limits = function(means, size, quantile, law) {
                         score_limits(means, size, quantile, share = FALSE)
                       },
                       level_variance = function(law) 0, empty_limit = function(upper, law) upper,
                       common_variance = function(law, links) 0) {
  c(mget(names(formals())), list(
    counts = values %in% c("binary", "counts"), has_zeros = !(values %in% c("positive", "any"))
  ))
}

#' @param law (list) Anything with a `family`: a law, a model or a fit. A fit may name a `link`.
#' @noRd
family_of <- function(law) {
  if (identical(law[["link"]], "any_event")) {
    return(any_event_family)
  }
  families[[check_choice(law[["family"]], model_families, "family")]]
}

#' How to ask for the families that have some trait, for a message
#' @param has (function) Takes a family.
#' @noRd
name_families <- function(has) {
  paste0("family = ", paste0("\"", names(Filter(has, families)), "\"", collapse = " or "))
}

#' @param x (network) Its values must be possible in the family.
#' @param family (list) From `new_family()`.
#' @param trials (number, matrix or NULL) Those of its dyads.
#' @noRd
check_family_values <- function(x, family, trials) {
  subject <- paste("The", family$name, "family")
  if (family$values != "any") {
    check_values(x, if (family$counts) family$values else "nonnegative", subject)
  }
  size <- max(x$facts$maximum, -x$facts$minimum)
  if (size < 1e-100 || (family$counts && size > 1e15)) {
    abort_limit("{subject} cannot take values whose largest is {format(size)}. Rescale them.")
  }
  family$check(x, trials)
}
