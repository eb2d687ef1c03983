# Dyads are sampled with a chance that is logistic in their covariates.
covar_dyad_design <- function() {
  new_design("covar-dyad", c("coefficients", "covariates"),
    predictors = function(covariates, x) dyad_covariates(covariates, x),
    draw = draw_covar_dyad, read = read_covar_dyad
  )
}

#' @param x (network) The network.
#' @param settings (list) The `predictors`, from `dyad_covariates()`, and the `coefficients`.
#' @noRd
draw_covar_dyad <- function(x, settings) {
  check_cells(prod(x$dim) * max(length(settings$predictors), 1), "Sampling by dyad covariates")
  values <- covariate_values(settings$predictors, c(.row(x$dim)), c(.col(x$dim)))
  chances <- logistic_chances(values, settings$coefficients)
  # A dyad that is already missing may lack its covariates.
  chances[is.na(chances)] <- 0
  seen <- draw_from_means(matrix(chances, x$dim[1]), coin_law(), x$type)
  c(list(form = "observed"), call_core(core_links(seen))[c("start", "index")])
}

#' @param x (network) The network.
#' @param sampled (NULL) Not used.
#' @param predictors (list) From `dyad_covariates()`.
#' @noRd
read_covar_dyad <- function(x, sampled, predictors) {
  count <- count_possible(x)
  if (count > most_dyad_terms) {
    abort_limit(c(
      "covar-dyad sampling is a regression on all {format_count(count)} dyads, and the limit is
       {format_count(most_dyad_terms)}.",
      i = "{.code sampling = \"{plain_design}\"} gives the same blocks."
    ))
  }
  parts <- lapply(c(TRUE, FALSE), function(seen) each_dyad_once(network_dyads(x, seen), x$type))
  dyads <- Map(c, parts[[1]], parts[[2]])
  dyads <- lapply(dyads, `[`, !is_forbidden(x, dyads$row, dyads$column))
  fit_logistic(complete_covariates(predictors, dyads, x), seq_len(count) <= x$facts$observed)
}
