# lambda, F2 and G2 do not drift with effort, unless species go unseen. They do with a web's size.

#' The plan that thins counts to the same intensity, if species may have been lost
#' @inheritParams plan_effort
#' @param side (integer or NULL) Intensity is the count per row (1) or column (2), or the effort.
#' @noRd
intensity_plan <- function(networks, side, predictors) {
  totals <- lapply(networks, node_totals)
  if (!any(vapply(totals, may_have_lost_nodes, NA, side %||% 1:2))) {
    return(whole_plan(
      networks, "No thinning was needed: no web seems to have lost species through low effort."
    ))
  }
  visits <- vapply(networks, function(x) x$facts$total, 1)
  intensities <- Map(function(x, own, all) {
    effort <- mean_exposure(x)
    function(kept) kept * if (is.null(side)) effort else all / linked_nodes(own[[side]], kept)
  }, networks, totals, visits)
  full <- vapply(intensities, function(intensity) intensity(1), 1)
  target <- common_effort(full, predictors)
  kept <- ifelse(full < target, NA, mapply(share_for_intensity, intensities, target, visits))
  measure <- if (is.null(side)) "effort" else c("count per row", "count per column")[[side]]
  thinned <- kept[which(kept < 1)]
  list(
    rules = lapply(kept * visits, function(size) list(visits = size)), kept = kept, drop = TRUE,
    most = c(Inf, Inf), title = if (length(thinned) > 0L) paste(" at the same", measure),
    notes = c(
      sprintf(
        "Counts were thinned to the same %s, keeping %s.", measure,
        toString(sprintf("%.3g%% of %s", 100 * thinned, names(thinned)), width = 200)
      )[length(thinned) > 0L],
      "A web lists only species that were seen, so unseen ones were left out of all.",
      poor_note(kept, measure)
    )
  )
}

#' Whether a web looks like a table of visits, which lists only the species that were seen
#'
#' One rare node is no sign of others: Chao's estimate of the unseen ones is then 0.
#' @param totals (list) Its node totals.
#' @param sides (integer) The sides that matter. Plants may be listed in full and visitors not.
#' @noRd
may_have_lost_nodes <- function(totals, sides) {
  any(vapply(totals[sides], function(own) min(own) > 0 && sum(own <= 3) > 1L, NA))
}

#' The expected number of nodes that keep a link after thinning
#' @param totals (numeric) The nodes' totals.
#' @param kept (number) The share of counts kept.
#' @noRd
linked_nodes <- function(totals, kept) sum(1 - (1 - kept)^totals)

#' The share of the counts that gives an intensity; at least 20 visits are kept
#' @param intensity (function) Of the share kept, with which it grows.
#' @param target (number) The intensity wanted.
#' @param visits (number) The network's total count.
#' @noRd
share_for_intensity <- function(intensity, target, visits) {
  gap <- function(log_share) intensity(exp(log_share)) / target - 1
  least <- min(log(20 / visits), 0)
  if (gap(0) <= 1e-9) {
    return(1)
  }
  exp(if (gap(least) >= 0) least else stats::uniroot(gap, c(least, 0), tol = 1e-9)$root)
}

#' Limit the numbers of nodes to what the group of the smallest webs has
#'
#' Motif shares have the same mean at any size, but not the same skew. The plan gains `listed`, the
#' share of each network's nodes that is kept.
#' @param plan (list) The plan so far.
#' @inheritParams plan_effort
#' @noRd
plan_common_size <- function(plan, networks, statistic, predictors) {
  groupings <- grouping_predictors(predictors)
  used <- !is.na(plan$kept)
  is_sized <- statistic$kind == "weights" || (statistic$kind == "motifs" && !plan$drop)
  if (!is_sized || length(groupings) == 0L || !any(used)) {
    return(plan)
  }
  plan$listed <- rep(1, length(networks))
  sides <- sized_sides(statistic)
  for (side in sides) {
    sizes <- mapply(
      listed_nodes, networks[used], plan$rules[used], plan$kept[used], side, plan$drop
    )
    typical <- unlist(lapply(groupings, function(by) tapply(sizes, by[used], stats::median)))
    typical <- range(typical, na.rm = TRUE)
    if (typical[2L] > 1.5 * typical[1L]) {
      plan$most[[side]] <- max(round(typical[1L]), 5)
      plan$listed[used] <- pmin(plan$listed[used], plan$most[[side]] / sizes)
      plan$notes <- c(plan$notes, sprintf(
        "The groups' webs differ in size, so at most %d %s of each were drawn at random.",
        plan$most[[side]], names(which(sides == side))
      ))
    }
  }
  plan
}

#' The sides whose size a statistic depends on, named by the word for their nodes
#' @inheritParams plan_effort
#' @noRd
sized_sides <- function(statistic) {
  both <- c(rows = 1L, columns = 2L)
  if (statistic$type == "bipartite") both[statistic$side %||% both] else c(nodes = 1L)
}

#' How many nodes of a side a subsample is expected to list
#' @param x (network) The network.
#' @param rule (list) Its standard.
#' @param kept (number) The share of it that the standard takes.
#' @param side (integer) The side.
#' @param drop (flag) Whether nodes without links are left out.
#' @noRd
listed_nodes <- function(x, rule, kept, side, drop) {
  if (!drop || isTRUE(x$declared[side])) {
    return(x$dim[[side]])
  }
  seen <- if (names(rule) == "visits") node_totals(x) else call_core(core_node_frequencies(x))
  linked_nodes(seen[[side]], kept)
}
