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
  for (side in 1:2) {
    term <- c("F2", "G2")[[side]]
    at <- match(term, names(fields$estimate))
    if (is.na(at) || is.na(fields$estimate[[at]])) next
    centre <- max(fields$estimate[[at]], 1)
    weights <- nodes[[c("rows", "columns")[[side]]]]
    if (is.na(fields$reason[[at]])) {
      fields$reason[[at]] <- dominant_cell_reason(x, side, weights, centre)
    }
    if (is.na(fields$covariance[at, at])) next
    summary <- core_side_summary(weights$mean, deleted[[side]][, at], deleted[[3L - side]][, at])
    variances <- c(summary[["own"]], summary[["other"]])
    if (anyNA(variances)) {
      parts <- fields$parts[c(side, 3L - side)]
      variances <- c(parts[[1L]]$covariance[at, at], parts[[2L]]$covariance[at, at]) / centre^2
    }
    sizes <- c(dim(deleted[[side]])[[1L]], dim(deleted[[3L - side]])[[1L]])
    fields$calibration[[term]] <- calibration(centre, variances, sizes, summary)
  }
  class(fields) <- oldClass(result)
  fields
}

#' What the limits of F2 or G2 are made from, at any level
#'
#' The constants were chosen by simulation: see `?heterogeneity_interval`.
#' @param centre (number) The estimate, or 1 if that is more.
#' @param variances (numeric) Of its logarithm, over the term's own side and over the other.
#' @param sizes (integer) The numbers of nodes on those sides.
#' @param summary (named numeric) From `core_side_summary()`.
#' @noRd
calibration <- function(centre, variances, sizes, summary) {
  variance <- sum(variances)
  nodes <- summary[["nodes"]]
  # About 1 or less under product form; more where a few cells make the node totals.
  roughness <- min(sqrt(variances[[2L]] * sizes[[2L]]), 6)
  list(
    centre = centre, error = sqrt(variance),
    df = if (variance > 0) 1 / sum((variances / variance)^2 / (sizes - 1)) else Inf,
    nodes = nodes, largest = summary[["largest"]], concentration = summary[["concentration"]],
    growth = 0.7 * summary[["index"]] + 3.6 / sqrt(nodes) + 0.6 * (1 - 1 / centre) +
      0.25 * max(roughness - 1, 0)
  )
}

#' The limits of F2 or G2
#' @param parts (list) From `calibration()`.
#' @param tails (numeric) The probability that each limit leaves out.
#' @noRd
heterogeneity_limits <- function(parts, tails) {
  reach <- stats::qt(tails, parts$df, lower.tail = FALSE) * parts$error
  # Under a Pareto tail, the log of a new record over the old one is exponential.
  unseen <- parts$largest * exp(pmin.int(parts$growth * log(2 * tails) / log(0.05), 100))
  change <- (1 + 1 / parts$nodes) * (1 + unseen^2 / parts$concentration) / (1 + unseen)^2
  # A node no larger than the largest one seen must not move the limit at the lowest levels.
  change <- change^pmin.int(log(2 * tails) / log(0.5), 1)
  list(
    low = pmax.int(parts$centre / (1 + reach), 1),
    high = parts$centre * pmax.int(exp(1.2 * reach), change)
  )
}

#' Say so if one cell could make a side far more uneven than its estimate shows
#'
#' F2 and G2 rest on pairs of distinct cells of a node, so a node with one large cell adds almost
#' nothing to them, however large its total.
#' @param x (`exchnet_network`) The network.
#' @param side (integer) 1 for rows, 2 for columns.
#' @param weights (list) The `mean` and mean `square` of the rates of each node of that side.
#' @param centre (number) The estimate, or 1 if that is more.
#' @return A sentence, or NA.
#' @noRd
dominant_cell_reason <- function(x, side, weights, centre) {
  size <- .subset2(x, "dim")
  node <- which.max(weights$square)
  squares <- weights$square[[node]] / size[[3L - side]]
  left_out <- size[[side]] * squares / sum(weights$mean, na.rm = TRUE)^2
  if (!isTRUE(left_out > 2 * centre)) {
    return(NA_character_)
  }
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

#' The exposure of some dyads
#' @param x (`exchnet_network`) The network.
#' @param row,column (integer) Their positions.
#' @noRd
dyad_exposure <- function(x, row, column) {
  effort <- x$effort
  (effort$rows[row] %||% 1) * (effort$columns[column] %||% 1) *
    (effort$dyads[cbind(row, column)] %||% 1)
}
