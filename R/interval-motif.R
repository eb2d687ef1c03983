#' The interval of a motif's share
#'
#' How [motif_frequencies()] sets its default limits. Its help page gives their coverage.
#'
#' Copies of a rare motif come in clumps around a few well-linked nodes, so a web without such a
#' node shows both a low share and a low variance. The limits start as the two-way jackknife's on
#' the logit scale, and have two allowances for that.
#'
#' @section Degrees of freedom:
#' A side's jackknife variance `V` is a sum of one square `s` for each of its `m` nodes, so its own
#' variance is about `sum(s^2) - V^2 / m`. That is taken to be at least `2 V^2 / (m - 1)`, its value
#' for normal replicates. A scaled chi-square with the mean and variance of the two sides' sum has
#' `2 (V1 + V2)^2 / (var(V1) + var(V2))` degrees of freedom. They are Satterthwaite's for even
#' nodes, and fall to about 2 where one node makes the variance.
#'
#' @section The least reach:
#' A Poisson count of 0 is consistent with a mean of up to `-log(p)`, where `p` is the probability
#' that the limit leaves out. So the upper limit is at least `-log(p) * r` above the estimate, and
#' the lower one at least as far below 1. The resolution `r` is one copy, as a share of the observed
#' node sets, plus the larger of two gains over `-log(0.025)`.
#'
#' Under product form a motif's share is in proportion to the product, over its nodes, of
#' `M(d) = mean(w^d)`, where `d` is the node's degree in the motif and `w` are the web's degrees
#' over their mean. One more node of weight `v` among `m` therefore raises the share by about the
#' fraction `sum(v^d / (m M(d)))`. The fractions of a new row and a new column are added.
#'
#' * The first gain is that fraction of the share that product form expects, for a node two
#'   standard errors above the highest degree. It is divided by the fourth root of one more than the
#'   copies seen, so that it fades as they are seen.
#' * The second raises the odds of the observed share by that fraction, for a node `exp(2.5 g)`
#'   times the highest degree, where `g` is Hill's tail index from the `sqrt(m)` largest degrees.
#'
#' [compare_networks()] makes these allowances only as far as one web is smaller than the other.
#'
#' The two standard errors, the fourth root and 2.5 have no theory behind them. They were chosen by
#' simulation at level 0.95.
#' @examples
#' confint(motif_frequencies(example_network("Safariland"), max_nodes = 4))
#' @family estimates
#' @name motif_interval
NULL

# At the usual level, a limit reaches this many times its resolution.
usual_reach <- -log(0.025)

#' The `rule` and `rule_data` of motifs
#' @param resolution,df (numeric) From `motif_resolution()` and `heavy_tailed_df()`.
#' @noRd
motif_rules <- function(resolution, df) {
  data <- .mapply(c, list(resolution = unname(resolution), df = df), NULL)
  list(rule = rep("motif", length(data)), rule_data = data)
}

#' The limits of motifs' shares
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @noRd
motif_limits <- function(terms, tails) {
  data <- rule_columns(terms)
  terms$df <- data$df
  limits <- t_limits(terms, tails)
  unseen <- -log(rep(tails, each = length(terms$data))) * data$resolution
  list(
    low = pmax.int(pmin.int(limits$low, terms$upper - unseen), terms$lower),
    high = pmin.int(pmax.int(limits$high, terms$estimate + unseen), terms$upper)
  )
}

#' The limits for a comparison with a web of the same size: Student's, for a share that varies
#' @inheritParams motif_limits
#' @noRd
matched_motif_limits <- function(terms, tails) {
  own <- motif_limits(terms, tails)
  varies <- rep_len(terms$error > 0 & terms$estimate > 0 & terms$estimate < 1, length(own$low))
  Map(ifelse, list(low = varies, high = varies), t_limits(terms, tails), own)
}

motif_rule <- list(limits = motif_limits, matched_limits = matched_motif_limits)

#' How much one event that was not seen would move each share
#'
#' It is one copy, plus what one more row and one more column would add if they were better linked
#' than any that was seen. That is reckoned in two ways, and the larger is taken: from the share
#' that product form expects, which fades as copies are seen, and from the observed share, for hubs
#' as far beyond the largest as the tail of the degrees allows.
#' @param x (`exchnet_network`) The network.
#' @param table (list) As from `motif_table()`.
#' @param shares (numeric) The raw shares of node sets.
#' @param sets (numeric) The number of node sets of each motif's size.
#' @noRd
motif_resolution <- function(x, table, shares, sets) {
  facts <- x$facts
  seen <- facts$observed / prod(as.double(x$dim))
  density <- (facts$links + 0.5) / (facts$observed + 1)
  rooted <- function(root) c(single_monomial(1L, 1L), root = root)
  degrees <- run_engine(x, "degrees", lapply(1:2, rooted), list(link_layer(x)))
  rows <- unseen_node(degrees$rows[, 1L], x$dim[2L], seen, density, table$row_degrees)
  columns <- unseen_node(degrees$columns[, 2L], x$dim[1L], seen, density, table$column_degrees)
  cells <- table$rows * table$columns
  links <- vapply(table$row_degrees, sum, 1)
  expected <- table$labelings * rows$moments * columns$moments *
    density^links * (1 - density)^(cells - links)
  observed_sets <- pmax(sets * seen^cells, 1)
  shares <- pmin(pmax(unname(shares), 0, na.rm = TRUE), 1)
  clump <- expected * (rows$gain + columns$gain) / (1 + shares * observed_sets)^0.25
  # The gain multiplies the odds, so that the share stays below 1.
  growth <- shares * (rows$hub_gain + columns$hub_gain)
  hubs <- (1 - shares) * growth / (1 + growth)
  1 / observed_sets + pmax(clump, hubs) / usual_reach
}

#' The resolution of shares of a pool, whose other motifs gain from the same unseen nodes
#' @param counts (numeric) The count of each motif.
#' @param resolution (numeric) That of each count.
#' @param pools (integer) As from `motif_pools()`.
#' @noRd
pooled_resolution <- function(counts, resolution, pools) {
  counts <- pmax(unname(counts), 0)
  shares <- share_of_pool(rbind(counts, counts + usual_reach * resolution), pools)
  one_copy <- (1 - shares[1L, ]) / (stats::ave(counts, pools, FUN = sum) + usual_reach)
  reach <- pmax((shares[2L, ] - shares[1L, ]) / usual_reach, one_copy)
  replace(reach, is.na(reach), 0)
}

#' What the degrees of one side say about each motif
#' @param degrees (numeric) The degree of each node, scaled up for its unobserved dyads.
#' @param partners (integer) The number of nodes on the other side.
#' @param seen,density (number) The share of dyads that are observed, and of those that are links.
#' @param needed (list) For each motif, the degrees of its nodes on this side.
#' @return For each motif, the product of the weights' `moments` of those orders, and the relative
#'   gain in it from one more node: `gain` if its degree is two standard errors above the highest,
#'   and `hub_gain` if it is a likely record under a Pareto tail with Hill's index.
#' @noRd
unseen_node <- function(degrees, partners, seen, density, needed) {
  rates <- degrees[is.finite(degrees)] / partners
  trials <- partners * seen
  highest <- max(rates)
  error <- sqrt((max(highest * (1 - highest), 0) + 1 / trials) / trials)
  largest <- log(sort(rates, decreasing = TRUE) * partners + 1)
  tail <- seq_len(ceiling(sqrt(length(rates))))
  index <- mean(largest[tail]) - largest[min(length(tail) + 1L, length(rates))]
  orders <- seq_len(max(unlist(needed)))
  moments <- pmax(colMeans(outer(rates / density, orders, "^")), 1)
  gain_at <- function(rate) {
    gain <- (min(rate, 1) / density)^orders / (moments * length(rates))
    vapply(needed, function(order) sum(gain[order]), 1)
  }
  list(
    moments = vapply(needed, function(order) prod(moments[order]), 1),
    gain = gain_at(highest + 2 * error), hub_gain = gain_at(highest * exp(2.5 * index))
  )
}

#' Satterthwaite's degrees of freedom, lowered where a few nodes make up the variance
#' @param ... (matrices) The leave-one-out values of each side.
#' @noRd
heavy_tailed_df <- function(...) {
  sums <- Reduce(`+`, lapply(list(...), core_variance_noise))
  df <- sums[1L, ]^2 / sums[2L, ]
  replace(df, !is.finite(df), Inf)
}
