# A model with a term for each dyad visits them all at each step.
most_dyad_terms <- 2e6

#' Whether a dyad's mean is its nodes' weights times a mean of the two blocks, and nothing else
#' @param fit (`exchnet_sbm`) A fit, or the fields that define its model.
#' @noRd
sbm_is_plain <- function(fit) {
  !has_dyad_terms(fit) && is.null(fit$network$effort$dyads) && !is.matrix(fit$trials)
}

#' Whether the likelihood needs every dyad, and not only sums over block pairs
#' @inheritParams sbm_is_plain
#' @noRd
has_dyad_terms <- function(fit) {
  length(fit$covariates) > 0 ||
    (fit$family != "poisson" && (!is.null(fit$network$effort) || fit$degree_corrected))
}

#' The effort of each row and column, times its node effect
#' @inheritParams sbm_is_plain
#' @noRd
sbm_node_weights <- function(fit) {
  Map(function(side, count) {
    (fit$network$effort[[side]] %||% rep(1, count)) * (fit$node_effects[[side]] %||% 1)
  }, c("rows", "columns"), fit$network$dim)
}

#' What multiplies the mean, or the odds, of some dyads
#' @inheritParams sbm_is_plain
#' @param row,column (integer) The dyads.
#' @noRd
dyad_weights <- function(fit, row, column) {
  nodes <- sbm_node_weights(fit)
  nodes$rows[row] * nodes$columns[column] * (fit$network$effort$dyads[cbind(row, column)] %||% 1)
}

#' A model in the form that the core reads
#' @inheritParams sbm_is_plain
#' @noRd
sbm_problem <- function(fit) {
  x <- fit$network
  dyads <- if (has_dyad_terms(fit)) dyad_terms(fit)
  x$mask <- fit$design$mask %||% x$mask
  # The core reads the trials of a binomial model as its effort.
  x["effort"] <- list(if (is.matrix(fit$trials)) {
    list(rows = NULL, columns = NULL, dyads = fit$trials)
  } else if (!is.null(fit$trials)) {
    list(rows = rep(as.double(fit$trials), x$dim[1]), columns = NULL, dyads = NULL)
  } else if (is.null(dyads) && (!is.null(x$effort) || !is.null(fit$node_effects))) {
    c(sbm_node_weights(fit), list(dyads = x$effort$dyads))
  })
  list(
    network = x, family = fit$family, sampling = fit$sampling, dyads = dyads,
    shared_parameters = count_shared_parameters(fit), known = lapply(fit$known, `[[`, "code")
  )
}

#' The number of covariate effects and free node effects
#' @inheritParams sbm_is_plain
#' @noRd
count_shared_parameters <- function(fit) {
  free <- vapply(fit$isolated, function(isolated) sum(!isolated) - 1, numeric(1))
  ends <- if (fit$type == "undirected") 1 else 1:2
  length(fit$covariates) + fit$degree_corrected * sum(free[ends])
}

#' The observed dyads with their terms, standardised so that the levels stay near the data
#' @inheritParams sbm_is_plain
#' @noRd
dyad_terms <- function(fit) {
  x <- fit$network
  if (x$facts$observed > most_dyad_terms) {
    abort_limit(c(
      "With covariates, or with effort or degree correction in the {fit$family} family, the limit is
       {format_count(most_dyad_terms)} observed dyads. There are {format_count(x$facts$observed)}.",
      i = "{.code family = \"poisson\"} has no such limit on effort or degree correction."
    ))
  }
  dyads <- each_dyad_once(network_dyads(x, observed = TRUE), x$type)
  values <- complete_covariates(fit$covariates, dyads, x)
  centres <- colMeans(values)
  values <- values - rep(centres, each = nrow(values))
  scales <- sqrt(colMeans(values^2))
  scales[scales <= 1e-12 * abs(centres)] <- Inf
  values <- values / rep(pmax(scales, 1e-300), each = nrow(values))
  decomposition <- qr(values)
  if (decomposition$rank < ncol(values)) {
    name <- colnames(values)[decomposition$pivot[ncol(values)]]
    abort_input("On the observed dyads, the covariate {.val {name}} is constant or follows from the
                 others. Leave it out.")
  }
  effort <- dyad_weights(fit, dyads$row, dyads$column)
  c(dyads, list(
    covariates = values, centres = centres, scales = scales, effort = effort / mean(effort),
    mean_effort = mean(effort), trials = dyad_trials(fit$trials, dyads$row, dyads$column)
  ))
}

#' Undo the standardising: levels at effort 1 and covariates 0, and effects in their own units
#' @param levels (numeric) The core's.
#' @param effects (numeric) The core's.
#' @param problem (list) From `sbm_problem()`.
#' @noRd
unstandardise <- function(levels, effects, problem) {
  dyads <- problem$dyads
  if (is.null(dyads)) {
    return(list(levels = levels, effects = numeric()))
  }
  effects <- effects / dyads$scales
  levels <- levels - sum(effects * dyads$centres)
  if (problem$family == "gaussian") {
    list(levels = levels / dyads$mean_effort, effects = effects / dyads$mean_effort)
  } else {
    list(levels = levels - log(dyads$mean_effort), effects = effects)
  }
}

#' Each node's effect under degree correction
#' @param model (list) The fields of a fit that define its model.
#' @noRd
fit_node_effects <- function(model) {
  if (model$family == "gaussian") {
    abort_unsupported("Degree correction multiplies means, so it is not for Gaussian values. For
                       weights of 0 or more, set {.code family = \"hurdle\"}.")
  }
  # Totals are matched in the same way in every family whose effects multiply the mean.
  if (!uses_odds(model)) model$family <- "poisson"
  model$covariates <- list()
  call_core(core_sbm_node_effects(sbm_problem(model)))
}
