#' F2 and G2 with their default intervals
#' @param x (`exchnet_network`) The network.
#' @param estimate (named numeric) F2 and G2.
#' @param rows,columns (matrix) F2 and G2 without each row, and without each column.
#' @param nodes (list) For `rows` and `columns`: the `mean` and the mean `square` of each node's
#'   observed rates.
#' @param level (number) The confidence level.
#' @param reason (character) For each term, NA or why it is missing.
#' @noRd
heterogeneity_estimates <- function(x, estimate, rows, columns, nodes, level, reason = NA) {
  result <- new_estimates(
    estimate, rows, columns,
    level = level, title = "Heterogeneity of rows (F2) and columns (G2)", scale = "log",
    reason = reason
  )
  calibrate_heterogeneity(result, x, rows, columns, nodes)
}

#' Give the terms F2 and G2 their allowance for heavy tails, and say where one cell hides them
#' @param result (`exchnet_estimates`) Jackknife estimates that include F2 and G2.
#' @inheritParams heterogeneity_estimates
#' @noRd
calibrate_heterogeneity <- function(result, x, rows, columns, nodes) {
  fields <- unclass(result)
  deleted <- list(rows, columns)
  terms <- c("F2", "G2")
  places <- match(terms, names(fields$estimate))
  for (side in which(!is.na(places))) {
    at <- places[[side]]
    if (is.na(fields$covariance[at, at])) next
    weights <- nodes[[side]]
    parts <- core_calibration(
      fields$estimate[[at]], deleted[[side]][, at], deleted[[3L - side]][, at],
      weights$mean, weights$square
    )
    fields$calibration[[terms[[side]]]] <- parts
    if (parts[["left_out"]] > 2 * parts[["centre"]]) {
      fields$reason[[at]] <- dominant_cell_reason(x, side, which.max(weights$square))
    }
    # This standard error puts the upper limit at some 20 times the estimate.
    if (parts[["error"]] > 1.2 && is.na(fields$reason[[at]])) {
      fields$reason[[at]] <- paste(
        "This web cannot determine the value: it changes severalfold when one row or column is",
        "left out."
      )
    }
  }
  class(fields) <- oldClass(result)
  fields
}

#' The limits of F2 or G2
#' @param parts (named numeric) From `core_calibration()`.
#' @param tails (numeric) The probability that each limit leaves out.
#' @noRd
heterogeneity_limits <- function(parts, tails) {
  reach <- stats::qt(tails, parts[["df"]], lower.tail = FALSE) * parts[["error"]]
  # Under a Pareto tail, the log of a new record over the old one is exponential.
  rarity <- -log(2 * tails)
  unseen <- parts[["largest"]] * exp(pmin.int(parts[["growth"]] * rarity / log(20), 100))
  change <- (1 + 1 / parts[["nodes"]]) * (1 + unseen^2 / parts[["concentration"]]) / (1 + unseen)^2
  # The allowance fades out below level 0.5, so that the limits close on the estimate.
  change <- pmax.int(change, 1)^pmin.int(rarity / log(2), 1)
  list(
    low = pmax.int(parts[["centre"]] / (1 + reach)^parts[["lower_power"]], 1),
    high = parts[["centre"]] * exp(reach) * change
  )
}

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
