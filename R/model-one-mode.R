# Expectations under a one-mode model, in which a node has one position for its row and its column.

#' The weights of a one-mode degree model as a few points, each with a weight out and a weight in
#'
#' The two weights are smooth in the distance travelled along their curve, whatever their jumps. So
#' Gauss rules in that distance serve both.
#' @param model (BEDD model) A one-mode one.
#' @param count (integer) The most points for each range of distances.
#' @return The `rows` and `columns`, each with its `value` and `mass`.
#' @noRd
joint_weights <- function(model, count) {
  weights <- function(u) {
    cbind(evaluate_weights(model$f, list(u), "f"), evaluate_weights(model$g, list(u), "g"))
  }
  # An uneven mix, so that a rise of one weight does not hide a fall of the other.
  grid <- adaptive_grid(function(u) drop(weights(u) %*% c(1, sqrt(2))))
  # The distance counts from the lighter end, where the ranges are short.
  along <- order(grid$point)
  if (grid$value[along[1L]] > grid$value[along[length(along)]]) along <- rev(along)
  values <- weights(grid$point[along])
  mass <- grid$mass[along]
  distance <- cumsum(c(0, rowMeans(abs(diff(values)))))
  rules <- lapply(weight_ranges(distance), function(within) {
    gauss_rule(distance[within], mass[within], count, values[within, , drop = FALSE])
  })
  mass <- unlist(lapply(rules, `[[`, "mass"), use.names = FALSE)
  values <- pmax(do.call(rbind, lapply(rules, `[[`, "carried")), 0)
  lapply(c(rows = 1L, columns = 2L), function(side) list(value = values[, side], mass = mass))
}

#' The expectation of a product of cells, given the position of each of its nodes in turn
#' @param cells (list matrix) For each ordered pair of nodes, its expectation on the grid, or NULL.
#' @param mass (numeric) The masses of the grid's points.
#' @return As `project_product()`, with all that a node does under `rows`.
#' @noRd
project_graph <- function(cells, mass) {
  nodes <- max(nrow(cells), 3L)
  ones <- matrix(1, length(mass), length(mass))
  pairs <- matrix(list(ones), nodes, nodes)
  for (cell in which(lengths(cells) > 0L)) {
    ends <- c(arrayInd(cell, dim(cells)))
    factor <- if (ends[1L] < ends[2L]) cells[[cell]] else t(cells[[cell]])
    pairs[[min(ends), max(ends)]] <- pairs[[min(ends), max(ends)]] * factor
  }
  margins <- graph_margins(pairs, matrix(mass, length(mass), nodes))
  mean <- sum(margins[, 1L])
  list(mean = mean, rows = rowSums(margins / mass - mean), columns = 0 * mass)
}

#' Sums of a product over the positions of all its nodes but one
#' @param pairs (list matrix) Above the diagonal, each pair's factor by the positions of its nodes.
#' @param weights (matrix) A column for each node: its own factor at each position.
#' @return A matrix like `weights`.
#' @noRd
graph_margins <- function(pairs, weights) {
  if (ncol(weights) == 3L) {
    first <- pairs[[1L, 2L]] * outer(weights[, 1L], weights[, 2L])
    closed <- first * (pairs[[1L, 3L]] %*% (weights[, 3L] * t(pairs[[2L, 3L]])))
    third <- weights[, 3L] * colSums(pairs[[1L, 3L]] * (first %*% pairs[[2L, 3L]]))
    return(cbind(rowSums(closed), colSums(closed), third, deparse.level = 0))
  }
  margins <- 0 * weights
  for (point in seq_len(nrow(weights))) {
    given <- vapply(pairs[1L, -1L], function(pair) pair[point, ], weights[, 1L])
    given <- weights[, -1L, drop = FALSE] * given
    rest <- weights[point, 1L] * graph_margins(pairs[-1L, -1L], given)
    margins[point, 1L] <- sum(rest[, 1L])
    margins[, -1L] <- margins[, -1L] + rest
  }
  margins
}

#' The kernel behind a term of a one-mode network's `heterogeneity()` or `motif_frequencies()`
#' @inheritParams builtin_term
#' @noRd
one_mode_term <- function(name, type) {
  links <- function(from, to, ...) product_term(cbind(from, to, 1L), list(identity), type, ...)
  moments <- list(
    lambda = links(1L, 2L), F2 = links(1L, 2:3, power = 2), G2 = links(2:3, 1L, power = 2)
  )
  moments$correlation <- c(
    moments$F2, list(moments = c(moments[-1L], list(links(1:2, 2:3, power = 2))))
  )
  if (type == "undirected") moments <- moments[1:2]
  if (name %in% names(moments)) {
    return(moments[[name]])
  }
  motifs <- motif_table(largest_motifs[[type]], type)
  if (name %in% motifs$term) motif_term(motifs, match(name, motifs$term), type)
}

#' The delta method for the correlation of a node's two weights
#' @param moments (list) From `project_term()`: their mean squares and their mean product.
#' @noRd
correlate_weights <- function(moments) {
  central <- vapply(moments, `[[`, 0, "mean") - 1
  spread <- if (isTRUE(all(central[1:2] > 1e-9))) sqrt(prod(central[1:2])) else NA_real_
  correlation <- central[[3L]] / spread
  slopes <- c(-correlation / (2 * central[1:2]), 1 / spread)
  effects <- drop(do.call(cbind, lapply(moments, `[[`, "rows")) %*% slopes)
  list(
    mean = correlation, rows = effects, columns = 0 * effects, degree = moments[[1L]]$degree,
    magnitude = sum(abs(slopes) * (central + 1))
  )
}
