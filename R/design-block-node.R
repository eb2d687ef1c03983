# Nodes are sampled at a rate for each block.
block_node_design <- function() {
  new_design("block-node", c("rho", "labels"),
    core = "block-node", samples_nodes = TRUE,
    draw = function(x, settings) {
      rho <- both_sides(settings$rho)
      if (length(rho) != 2) abort_argument(rho, "rho", "list(rows, columns)")
      chances <- Map(function(rates, blocks) {
        check_rates(rates, max(length(rates), blocks))[blocks]
      }, order_sides(rho)[node_sides(x)], settings$labels[node_sides(x)])
      node_mask(x, sample_nodes(x, chances))
    },
    conclude = function(fit, found) {
      fit$design$parameters <- list(rho = for_sides(fit, function(side) {
        memberships <- fit$memberships[[side]]
        colSums(memberships * fit$design$mask[[side]]) / colSums(memberships)
      }))
      fit
    },
    precision = function(fit) {
      list(units = unlist(lapply(fit$memberships[node_sides(fit)], colSums)))
    },
    count_parameters = function(fit) sum(fit$blocks[node_sides(fit)])
  )
}
