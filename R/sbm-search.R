# The steps from a model to its fit: a search in each family, a check of the gain, and a second
# search if the node effects have changed with the blocks.

#' Search under each candidate family, and keep the best fit
#' @param model (list) The fields of a fit that define its model.
#' @param candidates (character) From `candidate_families()`.
#' @param allowed (list) The sizes that each side may take.
#' @noRd
fit_best_family <- function(model, candidates, allowed) {
  search <- function(family) first_search(replace(model, "family", family), allowed)
  nested <- isTRUE(attr(candidates, "nested"))
  fits <- lapply(if (nested) candidates[1] else candidates, search)
  fit <- check_gain(fits[[which.max(vapply(fits, fit_score, numeric(1)))]], allowed)
  if (nested) {
    # The first family holds the second, so its labels decide between them at little cost.
    problem <- sbm_problem(replace(fit, "family", candidates[2]))
    score <- call_core(core_sbm_estimate(problem, fit$labels, first_control(model)))$score
    if (score >= fit_score(fit)) {
      simpler <- search(candidates[2])
      if (isTRUE(fit$shuffles$passed)) simpler$shuffles <- fit$shuffles
      fit <- if (is.null(simpler$shuffles)) check_gain(simpler, allowed) else simpler
    }
  }
  if (!needs_regression(fit) || all(fit$blocks == 1)) {
    return(fit)
  }
  search_blocks(with_regression(fit, block_offsets(fit)), allowed)
}

#' A search in which any node effects, and those of traits, are the ones without blocks
#' @inheritParams fit_best_family
#' @noRd
first_search <- function(model, allowed) {
  search_blocks(with_regression(model), allowed, first_control(model))
}

#' A search that another will follow needs only its labels and a rough score
#' @inheritParams fit_best_family
#' @noRd
first_control <- function(model) {
  control <- model$control
  if (needs_regression(model)) control$tolerance <- max(control$tolerance, 1e-4)
  control
}

#' @inheritParams fit_best_family
#' @param control (list) From `sbm_control()`.
#' @noRd
search_blocks <- function(model, allowed, control = model$control) {
  problem <- sbm_problem(model)
  found <- call_core(core_sbm_fit(problem, allowed, control, model$key))
  model$starts <- found$path$starts
  model$path <- path_table(found$path, model)
  new_sbm(model, found$estimate, problem)
}

#' The criterion that chose a fit: at its own size, and at each size of its path
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
fit_score <- function(fit) fit[[fit$criterion]]
path_scores <- function(fit) fit$path[[fit$criterion]]

criterion_labels <- c(evidence = "evidence", icl = "ICL")
