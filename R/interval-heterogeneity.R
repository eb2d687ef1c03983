# The limits of F2 and G2. ?heterogeneity_interval derives them. The constants were chosen by
# simulation, and inst/bench/calibration.R measures the outcome.

#' The data of the rule for F2 and G2, and the reasons why the web may not determine them
#' @param x (`exchnet_network`) The network.
#' @param values (list) From `weight_values()`.
#' @return `data`, by name, for the moments that have a variance; and each term's `reason`.
#' @noRd
assess_heterogeneity <- function(x, values) {
  data <- list()
  reason <- values$reason
  for (term in intersect(c("F2", "G2"), names(values$estimate))) {
    sides <- if (term == "F2") c("rows", "columns") else c("columns", "rows")
    nodes <- values$nodes[[sides[[1L]]]]
    centre <- max(values$estimate[[term]], 1)
    side <- summarise_side(values, sides, term, centre)
    if (!is.finite(values$estimate[[term]] + side$own_variance + side$other_variance)) next
    data[[term]] <- heterogeneity_data(centre, side)
    data <- c(data, moment_data(values, sides, term, data[[term]], x$facts$binary))
    if (side$largest_square > 2 * centre) {
      reason[[term]] <- dominant_cell_reason(x, match(term, c("F2", "G2")), which.max(nodes$square))
    }
    # Past this, the upper limit is over 10 times the estimate by the error alone.
    if (data[[term]][["error"]] > 1.2 && is.na(reason[[term]])) {
      reason[[term]] <- paste(
        "This web cannot determine the value: it changes severalfold when one row or column is",
        "left out."
      )
    }
  }
  list(data = data, reason = reason)
}

#' The sums over one side's nodes that a moment's limits need
#' @inheritParams moment_data
#' @param term (string) The moment.
#' @inheritParams heterogeneity_data
#' @noRd
summarise_side <- function(values, sides, term, centre) {
  nodes <- values$nodes[[sides[[1L]]]]
  core_side_summary(
    centre, values[[sides[[1L]]]][, term], values[[sides[[2L]]]][, term], nodes$mean, nodes$square
  )
}

#' What the limits are made from, at any level
#' @param centre (number) The estimate, or 1 if that is more.
#' @param side (list) From `core_side_summary()`.
#' @return With the `error` of the logarithm: `growth`, the log of the unseen node over the largest
#'   at level 0.95, and `lower_power`, which scales the log of the estimate over its lower limit.
#' @noRd
heterogeneity_data <- function(centre, side) {
  plug_in <- side$concentration * side$nodes
  # The tail's shape is 1 for lognormal weights of any variance, and less for a lighter tail.
  log_variance <- -8 * log(side$mean_root)
  shape <- if (log_variance > 1e-9) min(log(plug_in) / log_variance, 2) else 1
  # About 1 or less under product form, and more where a few cells make the node totals.
  roughness <- min(max(sqrt(side$other_variance * side$partners), 1), 6)
  skew <- 0.6 * min(sqrt(side$own_variance), 1.5) - 3.5 / side$nodes
  c(
    centre = centre, error = sqrt(side$own_variance + side$other_variance), df = side$df,
    nodes = side$nodes, largest = side$largest, concentration = side$concentration, shape = shape,
    growth = max(shape + 3 / sqrt(side$nodes) + 0.8 * (1 - 1 / centre) + 0.25 * roughness - 1, 0),
    # The jackknife counts the noise of single cells up to three times; 0.6 is about 1 / sqrt(3).
    lower_power = max(exp(skew) * (centre / plug_in)^1.4, 0.6)
  )
}

#' The limits of F2 and G2
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @noRd
heterogeneity_limits <- function(terms, tails) {
  data <- rule_columns(terms)
  tail <- rep(tails, each = length(terms$data))
  reach <- stats::qt(tail, data$df, lower.tail = FALSE) * data$error
  list(
    low = pmax.int(data$centre / (1 + reach)^data$lower_power, 1),
    high = data$centre * exp(reach) * unseen_node_change(data, tail, 2)
  )
}

#' The factor by which the unseen node would raise a plug-in moment of the weights
#' @param data (list) From `rule_columns()`; `concentration` is the sum of the shares to the
#'   `order`.
#' @param tail (numeric) The probability that the limit leaves out.
#' @param order (numeric) The moment.
#' @noRd
unseen_node_change <- function(data, tail, order) {
  rarity <- record_rarity(tail)
  unseen <- data$largest * exp(pmin.int(data$growth * rarity / log(20), 50))
  change <- (1 + 1 / data$nodes)^(order - 1) *
    (1 + unseen^order / data$concentration) / (1 + unseen)^order
  pmax.int(change, 1)^fade(rarity)
}

# The error of log(F2) rises with the estimate, about as this power of it does.
error_growth <- 2 / 3

least_error_factor <- 1.75

#' The limits of F2 and G2 for a comparison with a web of the same size
#' @inheritParams heterogeneity_limits
#' @noRd
matched_heterogeneity_limits <- function(terms, tails) {
  data <- rule_columns(terms)
  # A web that lacks its large nodes shows too small an error, the more so under a heavy tail. The
  # root is the error for gamma weights. Estimates of format 1 have no shape.
  least <- least_error_factor * (data$shape %||% 1) *
    (data$centre - 1) * sqrt(2 / (data$centre * data$nodes))
  tail <- rep(tails, each = length(terms$data))
  reach <- error_growth * stats::qt(tail, data$df, lower.tail = FALSE)
  above <- expm1(reach * pmax.int(data$error, least)) / error_growth
  list(
    low = pmax.int(data$centre / (1 + reach * data$error)^(1 / error_growth), 1),
    high = data$centre * exp(pmin.int(above, 100))
  )
}

heterogeneity_rule <- list(
  limits = heterogeneity_limits, matched_limits = matched_heterogeneity_limits
)

#' Name the cell that holds most of a large node, if there is one
#'
#' F2 and G2 rest on pairs of distinct cells of a node, so a node with one large cell adds almost
#' nothing to them, however large its total.
#' @param x (`exchnet_network`) The network.
#' @param side (integer) 1 for rows, 2 for columns.
#' @param node (integer) The node.
#' @return A sentence, or NA.
#' @noRd
dominant_cell_reason <- function(x, side, node) {
  links <- network_links(x)
  links <- lapply(links, `[`, links[[c("row", "column")[[side]]]] == node)
  rates <- links$value / dyad_exposure(x, links$row, links$column)
  top <- which.max(rates)
  share <- rates[[top]] / sum(rates)
  if (share <= 0.5) {
    return(NA_character_)
  }
  sprintf(
    paste(
      "This web cannot determine the value. One cell (%1$s) holds %2$.0f%% of its %3$s, and one",
      "cell cannot tell a busy %3$s from a single burst. A low estimate does not mean that the",
      "%3$ss are even: go by the interval."
    ),
    describe_cell(x, links$row[[top]], links$column[[top]]), 100 * share, c("row", "column")[[side]]
  )
}
