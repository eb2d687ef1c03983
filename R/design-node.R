# Nodes are sampled at one rate, or at one for each side.
node_design <- function() {
  new_design("node", "rho",
    samples_nodes = TRUE,
    draw = function(x, settings) node_mask(x, sample_at_rates(x, settings$rho)),
    read = function(x, sampled, predictors) {
      fit_rates(vapply(sampled, sum, numeric(1)), lengths(sampled))
    }
  )
}
