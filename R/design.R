# The list of the sampling designs. R reads this file after the `design-*` ones.

designs <- list(
  dyad_design(), node_design(), covar_dyad_design(), covar_node_design(), snowball_design(),
  double_standard_design(), block_dyad_design(), block_node_design(), degree_design()
)
names(designs) <- vapply(designs, `[[`, "", "name")

# The design that any mask can have come from.
plain_design <- "dyad"
