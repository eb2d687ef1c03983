# Nodes are sampled with a chance that is logistic in their degree.
degree_design <- function() {
  new_design("degree", "coefficients",
    core = "degree", samples_nodes = TRUE, follows_values = TRUE, corrects_draws = FALSE,
    draw = function(x, settings) {
      node_mask(x, sample_nodes(x, lapply(node_degrees(x)[node_sides(x)], function(degree) {
        logistic_chances(cbind(degree), settings$coefficients)
      })))
    },
    conclude = function(fit, found) {
      fit$levels <- stats::qlogis(found$means)
      fit$unseen_means <- found$unseen_means
      coefficients <- c("(Intercept)" = found$intercept, degree = found$slope)
      if (fit$network$facts$missing == 0) {
        coefficients[] <- NA
        fit$design$note <- nothing_missing
      }
      fit$design$parameters <- list(coefficients = coefficients)
      fit
    },
    precision = function(fit) list(errors = once_per_fit(fit, "degree", degree_errors(fit))),
    count_parameters = function(fit) 2,
    given_mask = function(fit) {
      # A block mean is the average of the two, weighted by their dyads.
      unseen <- pmax(count_pair_dyads(fit) - fit$dyads, 0)
      seen <- fit$means + (fit$means - fit$unseen_means) * unseen / fit$dyads
      list(seen_means = ifelse(fit$dyads > 0, pmin(pmax(seen, 0), 1), fit$means))
    },
    redraw = function(fit) fit$design$parameters
  )
}

#' The standard errors of the coefficients, from networks that are drawn and sampled again
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
degree_errors <- function(fit) {
  if (anyNA(fit$design$parameters$coefficients)) {
    return(NULL)
  }
  estimates <- vapply(stats::simulate(fit, 50, seed = fit$key), function(x) {
    if (x$facts$links == 0 || x$facts$missing == 0) {
      return(c(NA_real_, NA_real_))
    }
    fit$network <- x
    observed <- call_core(core_sbm_describe_nodes(x))$observed
    fit$design$mask <- sampled_node_mask(x, observed, fit$sampling)
    labels <- list(both_sides(x$origin$labels))
    found <- call_core(core_sbm_estimate(sbm_problem(fit), labels, fit$control))
    found <- found$networks[[1]]$design
    c(found$intercept, found$slope)
  }, numeric(2))
  apply(estimates, 1, stats::sd, na.rm = TRUE)
}
