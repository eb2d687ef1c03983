#' Why each moment is missing or undetermined, or NA
#' @param x (`exchnet_network`) The network.
#' @param values (list) From `weight_values()`.
#' @param calibration (list) From `core_calibration()`.
#' @noRd
weight_reasons <- function(x, values, calibration) {
  reason <- values$reason
  for (term in calibration$hidden) {
    side <- match(term, c("F2", "G2"))
    reason[names(values$estimate) == term] <-
      dominant_cell_reason(x, side, which.max(values$nodes[[side]]$square))
  }
  for (term in calibration$unsteady) {
    reason[names(values$estimate) == term & is.na(reason)] <- paste(
      "This web cannot determine the value: it changes severalfold when one row or column is",
      "left out."
    )
  }
  reason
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
