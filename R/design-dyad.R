# Dyads are sampled at one rate.
dyad_design <- function() {
  new_design("dyad", "rho",
    draw = function(x, settings) dyad_mask(x, matrix(check_rates(settings$rho, 1))),
    read = function(x, sampled, predictors) {
      fit_rates(x$facts$observed, count_possible(x))
    }
  )
}
