# The steps from a model to its fit: a search in each family, a check of the gain, and a second
# search if the node effects have changed with the blocks.

#' Search under each candidate family, and keep the best fit
#' @param model (list) The fields of a fit that define its model.
#' @param candidates (character or list) From `candidate_families()`; each may have a family for
#'   each part.
#' @param allowed (list) The sizes that each set of nodes may take.
#' @noRd
fit_best_family <- function(model, candidates, allowed) {
  with_family <- function(fit, family) map_parts(fit, replace, "family", family)
  search <- function(family) first_search(with_family(model, family), allowed)
  nested <- isTRUE(attr(candidates, "nested"))
  fits <- lapply(if (nested) candidates[1] else candidates, search)
  fit <- check_gain(fits[[which.max(vapply(fits, fit_score, numeric(1)))]], allowed)
  if (nested) {
    # The first family holds the second, so its labels decide between them at little cost.
    problem <- sbm_problem(with_family(fit, candidates[2]))
    found <- call_core(core_sbm_estimate(problem, part_labels(fit), first_control(model)))
    if (found$score >= fit_score(fit)) {
      simpler <- search(candidates[2])
      if (isTRUE(fit$shuffles$passed)) simpler$shuffles <- fit$shuffles
      fit <- if (is.null(simpler$shuffles)) check_gain(simpler, allowed) else simpler
    }
  }
  if (!any_part(fit, needs_regression) || all(fit$blocks == 1)) {
    return(fit)
  }
  search_blocks(map_parts(fit, with_block_regression), allowed)
}

#' A search in which any node effects, and those of traits, are the ones without blocks
#' @inheritParams fit_best_family
#' @noRd
first_search <- function(model, allowed) {
  search_blocks(map_parts(model, with_regression), allowed, first_control(model))
}

#' A search that another will follow needs only its labels and a rough score
#' @inheritParams fit_best_family
#' @noRd
first_control <- function(model) {
  control <- model$control
  if (any_part(model, needs_regression)) control$tolerance <- max(control$tolerance, 1e-4)
  control
}

#' One search; or, in a joint model that has not settled its `tying`, the best of one for each
#' @inheritParams fit_best_family
#' @param control (list) From `sbm_control()`.
#' @param hint (list or NULL) Labels to start from, as `part_labels()` gives them.
#' @noRd
search_blocks <- function(model, allowed, control = model$control, hint = NULL) {
  if (is_joint(model) && is.null(model[["tying"]])) {
    return(search_tyings(model, allowed, control))
  }
  problem <- sbm_problem(model)
  found <- call_core(core_sbm_fit(problem, allowed, control, model$key, hint))
  model$starts <- lapply(found$path$starts, function(start) {
    if (is_joint(model)) start else replace(start, "labels", start$labels)
  })
  model$path <- path_table(found$path, model)
  new_sbm(model, found$estimate, problem)
}

#' The criterion that chose a fit: at its own size, and at each size of its path
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
fit_score <- function(fit) fit[[fit$criterion]]
path_scores <- function(fit) fit$path[[fit$criterion]]

criterion_labels <- c(evidence = "evidence", icl = "ICL")
