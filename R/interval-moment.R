# The limits of F3, F4, ... and G3, G4, ...: Student's on the log scale, with the unseen node of F2
# or G2 above. The rule has no constant of its own. Most webs are too small for any limits.

out_of_reach <- paste(
  "No interval: this rests on a high moment of the nodes' weights, which may be made by nodes too",
  "rare to turn up in a web of this size."
)

# A signed kernel has no log scale to stretch its limits. With fewer nodes than this on a side, its
# second moment is as far out of reach as a third.
least_signed_side <- 20L

#' The highest moment of a side's weights that a web of its size can bound
#'
#' Under lognormal weights, half of the k-th moment comes from nodes that are over k * sqrt(log(F2))
#' standard deviations up. The web must expect one of those, with F2 at its upper limit.
#' @param data (numeric or NULL) From `heterogeneity_data()`.
#' @noRd
highest_bounded_moment <- function(data) {
  if (is.null(data)) {
    return(2)
  }
  upper <- heterogeneity_limits(list(data = list(data)), 0.025)$high
  max(stats::qnorm(1 / data[["nodes"]], lower.tail = FALSE) / sqrt(log(upper)), 2, na.rm = TRUE)
}

#' Whether each kernel rests on a moment of the weights that the web cannot bound
#' @param x (`exchnet_network`) The network.
#' @param kernels (list) As from `as_kernels()`.
#' @param positive (logical) Whether each is known never to be negative.
#' @noRd
beyond_reach <- function(x, kernels, positive) {
  # The most values that a product takes from one row, and from one column.
  most_taken <- function(kernel) {
    Reduce(pmax, lapply(kernel_polynomial(kernel, FALSE)$monomials, function(factors) {
      plain <- factors[factors[, "layer"] == 1L, , drop = FALSE]
      c(max(tabulate(plain[, "row"])), max(tabulate(plain[, "column"])))
    }), c(0, 0))
  }
  orders <- vapply(kernels, function(kernel) {
    name <- kernel$paper
    if (is.null(name)) most_taken(kernel) else remembered(paste("orders", name), most_taken(kernel))
  }, numeric(2))
  orders <- orders + (orders == 2 & outer(x$dim < least_signed_side, !positive, `&`))
  if (max(orders) <= 2 || x$facts$binary || x$facts$minimum < 0 || min(x$dim) < 2L) {
    return(logical(length(kernels)))
  }
  data <- assess_heterogeneity(x, weight_values(x, 2L))$data
  colSums(orders > c(highest_bounded_moment(data$F2), highest_bounded_moment(data$G2))) > 0
}

#' The data of the rule, by name, for those higher moments of one side that can have limits
#' @param values (list) From `weight_values()`.
#' @param sides (character) The side of the moments, then the other.
#' @param second (string) "F2" or "G2".
#' @param data (numeric) Its data, from `heterogeneity_data()`.
#' @param is_binary (flag) Whether the values are 0 and 1, which bounds the weights.
#' @noRd
moment_data <- function(values, sides, second, data, is_binary) {
  orders <- seq_len((length(values$estimate) + 1L) / 2L)[-(1:2)]
  if (length(orders) > 0L && !is_binary) orders <- orders[orders <= highest_bounded_moment(data)]
  if (length(orders) == 0L) {
    return(list())
  }
  names(orders) <- paste0(substr(second, 1L, 1L), orders)
  shares <- proportions(stats::na.omit(values$nodes[[sides[[1L]]]]$mean))
  Filter(function(own) is.finite(own[["error"]]), Map(function(term, order) {
    centre <- max(values$estimate[[term]], 1)
    side <- summarise_side(values, sides, term, centre)
    c(
      centre = centre, error = sqrt(side$own_variance + side$other_variance), df = side$df,
      data[c("nodes", "largest", "growth")], concentration = sum(shares^order), order = order
    )
  }, names(orders), orders))
}

#' The limits of the higher moments
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @noRd
moment_limits <- function(terms, tails) {
  data <- rule_columns(terms)
  tail <- rep(tails, each = length(terms$data))
  reach <- exp(stats::qt(tail, data$df, lower.tail = FALSE) * data$error)
  list(
    low = pmax.int(data$centre / reach, 1),
    high = data$centre * reach * unseen_node_change(data, tail, data$order)
  )
}

moment_rule <- list(limits = moment_limits)
