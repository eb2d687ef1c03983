#' Decide how to bring networks to a common sampling intensity
#'
#' `?compare_networks` gives the rules.
#' @param networks (named list) The networks.
#' @param statistic (list) From `comparison_statistic()`.
#' @param groups (factor or NULL) The group of each network.
#' @param thinnings (integer) How many copies to draw.
#' @return `kept`, the share of each network's counts to keep; `drop`, whether to leave out nodes
#'   without links; `most`, the most rows and columns to keep; `thinnings`; `notes`.
#' @noRd
plan_thinning <- function(networks, statistic, groups, thinnings) {
  kept <- stats::setNames(rep(1, length(networks)), names(networks))
  plan <- list(kept = kept, drop = FALSE, most = c(Inf, Inf), thinnings = thinnings)
  exposed <- check_effort_given(networks, statistic)
  obstacle <- thinning_obstacle(networks, statistic$name == "lambda" && !all(exposed), thinnings)
  plan$notes <- c(
    if (statistic$rates && any(exposed)) "Values were divided by their effort where it was given.",
    obstacle
  )
  totals <- lapply(networks, node_totals)
  if (is.null(obstacle)) {
    sides <- list(statistic$side %||% 1:2)
    plan$drop <- any(mapply(may_have_lost_nodes, networks, totals, sides))
    basis <- statistic$side %||% (3L + all(exposed))
    if (plan$drop || !statistic$rates) {
      plan$kept[] <- common_intensity(networks, totals, basis, plan$drop)
    }
    plan$notes <- c(plan$notes, describe_thinning(plan, basis, statistic))
  }
  plan_common_size(plan, totals, groups, statistic)
}

#' Which networks have effort; for lambda, it must be all or none
#' @inheritParams plan_thinning
#' @noRd
check_effort_given <- function(networks, statistic) {
  exposed <- vapply(networks, function(x) !is.null(x$effort), logical(1))
  if (statistic$name == "lambda" && any(exposed) && !all(exposed)) {
    abort_input(c(
      "{.val {names(networks)[!exposed]}} ha{?s/ve} no {.arg effort}, unlike the others.",
      i = "A count cannot be compared with a rate. Give every network its effort, or none."
    ))
  }
  exposed
}

#' Why effort cannot be allowed for by thinning, or NULL if it can
#' @param networks (list) The networks.
#' @param bare_mean (flag) Whether lambda is compared with no effort given.
#' @param thinnings (integer) How many copies to draw.
#' @noRd
thinning_obstacle <- function(networks, bare_mean, thinnings) {
  holds <- function(test) all(vapply(networks, function(x) test(x$facts), logical(1)))
  if (bare_mean) {
    "No effort was given, so a difference in lambda cannot be told from a difference in effort."
  } else if (thinnings == 0L) {
    "The networks were not thinned: unequal effort can read as a difference."
  } else if (holds(function(facts) facts$binary)) {
    "0/1 data cannot be thinned, so a difference cannot be told from one in sampling effort."
  } else if (!holds(function(facts) facts$whole && facts$minimum >= 0)) {
    "Only counts can be thinned, so a difference cannot be told from one in sampling effort."
  }
}

#' Whether a web looks like a table of visits, which lists only the species that were seen
#' @param x (network) The network.
#' @param totals (list) Its node totals.
#' @param sides (integer) The sides that matter. Plants may be listed in full and visitors not.
#' @noRd
may_have_lost_nodes <- function(x, totals, sides) {
  if (x$type == "directed") totals[] <- list(totals$rows + totals$columns)
  rarest <- vapply(totals[sides], min, numeric(1))
  any(rarest > 0 & rarest <= 3)
}

#' The expected number of nodes that keep a link after thinning
#' @param totals (numeric) The nodes' totals.
#' @param kept (number) The share of counts kept.
#' @noRd
linked_nodes <- function(totals, kept) sum(1 - (1 - kept)^totals)

#' The share of each network's counts that leaves it as intense as the poorest
#' @param networks (list) The networks.
#' @param totals (list) Their node totals.
#' @param basis (integer) Intensity is the count per row (1), column (2) or dyad (3), or effort (4).
#' @param drop (flag) Whether nodes without links are left out.
#' @noRd
common_intensity <- function(networks, totals, basis, drop) {
  intensities <- Map(function(x, totals) {
    if (basis == 4L) {
      effort <- mean_exposure(x)
      return(function(kept) kept * effort)
    }
    function(kept) {
      nodes <- if (drop) vapply(totals, linked_nodes, numeric(1), kept) else x$dim
      units <- c(nodes, prod(nodes / x$dim) * x$facts$observed)[[basis]]
      kept * x$facts$total / units
    }
  }, networks, totals)
  full <- vapply(intensities, function(intensity) intensity(1), numeric(1))
  linked <- is.finite(full) & full > 0
  target <- min(full[linked], Inf)
  kept <- rep(1, length(networks))
  for (k in which(linked & full > target * (1 + 1e-9))) {
    kept[[k]] <- if (drop && basis != 4L) {
      share_for_intensity(intensities[[k]], target, networks[[k]]$facts$total)
    } else {
      target / full[[k]]
    }
  }
  kept
}

#' The largest share of counts that gives an intensity, or the share that comes closest
#'
#' The count per dyad of linked nodes rises again once almost nothing is left, so the search goes
#' down from 1.
#' @param intensity (function) Of the share kept.
#' @param target (number) The intensity wanted.
#' @param total (number) The network's total count.
#' @noRd
share_for_intensity <- function(intensity, target, total) {
  share <- 1
  while (intensity(share / 2) > target) {
    if (share * total < 20 || intensity(share / 2) >= intensity(share)) {
      return(share)
    }
    share <- share / 2
  }
  gap <- function(kept) intensity(kept) - target
  stats::uniroot(gap, c(share / 2, share), tol = 1e-4 * share)$root
}

#' The mean exposure of the observed dyads
#' @param x (network) One with effort.
#' @noRd
mean_exposure <- function(x) {
  if (x$facts$missing == 0 && is.null(x$effort$dyads)) {
    return(mean(x$effort$rows %||% 1) * mean(x$effort$columns %||% 1))
  }
  dyads <- network_dyads(x, observed = TRUE)
  mean(dyad_exposure(x, dyads$row, dyads$column))
}

#' Say what thinning does
#' @param plan (list) The plan so far.
#' @inheritParams common_intensity
#' @param statistic (list) From `comparison_statistic()`.
#' @noRd
describe_thinning <- function(plan, basis, statistic) {
  measure <- c("count per row", "count per column", "count per dyad", "effort")[[basis]]
  thinned <- plan$kept[plan$kept < 1]
  c(
    if (length(thinned) > 0L) {
      sprintf(
        "To allow for effort, counts were thinned to the same %s (mean of %d draws), keeping %s.",
        measure, plan$thinnings,
        toString(sprintf("%.3g%% of %s", 100 * thinned, names(thinned)), width = 200)
      )
    } else if (statistic$rates && !plan$drop) {
      "No thinning was needed: no web seems to have lost species through low effort."
    } else {
      sprintf("No thinning was needed: the networks have the same %s.", measure)
    },
    if (plan$drop) "A web lists only species that were seen, so unseen ones were left out of all."
  )
}

#' Limit the numbers of nodes to what the group of the smallest webs has
#'
#' A user's statistic is left alone, since size may be what it measures. The plan gains `size_notes`
#' and `drawn`, the share of each network's rows and columns that `most` amounts to.
#' @param plan (list) The plan so far.
#' @param totals (list) The node totals of each network.
#' @inheritParams plan_thinning
#' @noRd
plan_common_size <- function(plan, totals, groups, statistic) {
  if (is.null(groups) || !is.null(statistic$uses) || plan$thinnings == 0L) {
    return(plan)
  }
  plan$drawn <- matrix(1, length(totals), 2L)
  for (side in statistic$side %||% 1:2) {
    own <- lapply(totals, `[[`, side)
    sizes <- if (plan$drop) mapply(linked_nodes, own, plan$kept) else lengths(own)
    typical <- tapply(sizes, droplevels(groups), stats::median)
    if (max(typical) > 1.5 * min(typical)) {
      plan$most[[side]] <- max(round(min(typical)), 3)
      plan$drawn[, side] <- pmin(plan$most[[side]] / sizes, 1)
      plan$size_notes <- c(plan$size_notes, sprintf(
        "The groups' webs differ in size, so at most %d %s of each were drawn at random.",
        plan$most[[side]], c("rows", "columns")[[side]]
      ))
    }
  }
  plan
}
