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
