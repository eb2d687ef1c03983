# Nodes are sampled with a chance that is logistic in their covariates.
covar_node_design <- function() {
  new_design("covar-node", c("coefficients", "covariates"),
    samples_nodes = TRUE,
    predictors = function(covariates, x) {
      lapply(node_sides(x), node_covariates, covariates = covariates, x = x)
    },
    draw = draw_covar_node, read = read_covar_node
  )
}

#' A side without the covariates is not sampled
#' @param x (network) The network.
#' @param settings (list) The `predictors` of each side, and the `coefficients`.
#' @noRd
draw_covar_node <- function(x, settings) {
  lacking <- vapply(settings$predictors, ncol, integer(1)) == 0
  chances <- Map(function(values, skip) {
    if (skip) 0 else logistic_chances(values, settings$coefficients)
  }, settings$predictors, lacking & !all(lacking))
  node_mask(x, sample_nodes(x, chances))
}

#' Sides that have the covariates share the coefficients; one that lacks them has a rate
#' @param x (network) The network.
#' @param sampled (list of logical) The sampled nodes of each side.
#' @param predictors (list of matrices) The covariates of each side.
#' @noRd
read_covar_node <- function(x, sampled, predictors) {
  has <- vapply(predictors, ncol, integer(1)) > 0
  if (length(unique(lapply(predictors[has], colnames))) != 1) {
    abort_input("{.arg sampling_covariates} must be attributes of one side's nodes, or of both.")
  }
  found <- fit_logistic(do.call(rbind, predictors[has]), unlist(sampled[has], use.names = FALSE))
  others <- unlist(sampled[!has])
  if (any(others)) {
    rest <- fit_rates(sum(others), length(others))
    found$parameters <- c(found$parameters, rest$parameters)
    found$units <- rest$units
    found$criterion <- found$criterion + rest$criterion
  }
  found
}
