# The statistics over nodes by which directed and undirected networks are compared.

#' @inheritParams species_statistic
#' @noRd
one_mode_statistic <- function(name, method, type) {
  if (method == "bedd") abort_unsupported("{.code method = \"bedd\"} needs bipartite networks.")
  if (name == "motifs") {
    return(new_statistic(
      "the motifs, scaled for density", "motifs",
      function(x) motif_web(x, NULL, "A comparison of motifs"), motifs_over_density,
      terms = motif_table(largest_motifs[[type]], type)$term,
      values = function(x) scaled_motif_values(x, nodes = FALSE)$estimate
    ))
  }
  if (name == "G2" && type == "undirected") {
    abort_input("An undirected network has no G2: the unevenness of its degrees is {.val F2}.")
  }
  side <- switch(name, F2 = 1L, G2 = 2L)
  if (is.null(side)) {
    estimator <- function(x) ustat(x, mean_kernel)
    values <- function(x) kernel_values(x, mean_kernel, nodes = FALSE)$estimate
  } else {
    estimator <- function(x) heterogeneity(x)
    values <- function(x) degree_values(x, nodes = FALSE)$estimate[name]
  }
  new_statistic(
    name, "weights", function(x) weighted_web(x, NULL, name, one_mode = TRUE), estimator,
    ratio = TRUE, floor = if (is.null(side)) 0 else 1, terms = name, side = side, values = values
  )
}

mean_kernel <- list(lambda = ~ Y[1, 2])

#' The copies of each motif for each set of nodes, over the density to the power of its links
#'
#' A copy may have more ties among its nodes. Only then is the value the same at any density: the
#' share of sets that hold nothing else falls as a network fills.
#' @inheritParams motif_values
#' @return The `estimate`, its values without each node as `rows`, and each motif's `unit`.
#' @noRd
scaled_motif_values <- function(x, nodes = TRUE) {
  table <- motif_table(largest_motifs[[x$type]], x$type)
  polynomials <- function() {
    held <- lapply(table$links, function(links) replace(links, links == 0L, NA))
    c(list(single_monomial(1L, 2L)), Map(induced_polynomial, held, table$labelings))
  }
  means <- run_engine(x, c("held motifs", x$type), polynomials(), list(link_layer(x)), nodes)
  means <- rbind(means$estimate, means$rows)
  units <- outer(means[, 1L], motif_links(table), `^`)
  scaled <- `colnames<-`(means[, -1L, drop = FALSE] / units, table$term)
  list(estimate = scaled[1L, ], rows = scaled[-1L, , drop = FALSE], unit = units[1L, ])
}

#' Those values, with intervals over nodes
#' @inheritParams motif_values
#' @noRd
motifs_over_density <- function(x) {
  table <- motif_table(largest_motifs[[x$type]], x$type)
  values <- scaled_motif_values(x)
  terms <- one_mode_terms(
    x, values, function(half) scaled_motif_values(half)$rows, table$rows,
    # One set of nodes that are all tied holds a copy for each labeling.
    resolution = clump_resolution(x, table) * table$labelings / values$unit
  )
  reason <- engine_reason(values$estimate, table$rows, table$rows, x)
  do.call(new_estimates, c(terms, list(scale = "log", lower = 0, reason = reason)))
}
