#' Intervals on one-mode networks
#'
#' How [ustat()], [heterogeneity()] and [motif_frequencies()] set their limits on a directed or an
#' undirected network. The unit is the node, which is left out with both its row and its column.
#' `vcov()` and `std.error` give the variance of that jackknife, unadjusted. The limits are
#' Student's, on the log scale for a positive value and the logit scale for a share, with the
#' degrees of freedom of [motif_interval]. The jackknife errs in two ways, and each limit allows for
#' one. F2 and G2 have heavier tails, and get the limits of [heterogeneity_interval].
#'
#' @section The lower limit:
#' The jackknife counts k times the part of the variance that needs k nodes at once, so the noise of
#' single links is counted twice or more. To measure that part, the nodes are dealt into two halves
#' in order of degree. A node's influence within its half differs from that in the whole network
#' only by such noise. If those differences have `r` times the variance of the influences, the
#' variance is divided by `1 + r / 2`, and by no more than the kernel has nodes.
#'
#' @section The upper limit:
#' A network that lacks the rare hubs has both a low estimate and a low variance. So this limit
#' keeps the whole variance, and adds what one more node like the most influential would. A signed
#' kernel and the correlation of degrees have both limits set in this way. For a motif's share of
#' other motifs, it is the limit on the side to which the most influential node pulls. The share `s`
#' of triangles among the graphlets of three nodes gives the transitivity, `3 s / (1 + 2 s)`.
#'
#' A motif's upper limit is at least `-log(p)` clumps above its estimate, where `p` is the
#' probability that the limit leaves out. A clump is one copy among the observed node sets, times
#' the mean number of neighbours for each node that hangs from the motif by a single tie, and once
#' if none does.
#'
#' @section Coverage:
#' The range of the 95% interval's coverage, and of its median width over the central 95% of the
#' estimates, at 30, 60 and 200 nodes with all or 70% of them responding. Each of those has 400
#' networks (`bench/motif-one-mode-coverage.R` in the installed package). The triads are `021D`,
#' `021U`, `021C` and `030T`. From the real food webs, 30 or 60 species are drawn with replacement.
#' The rule was chosen on these models, except for the heavier Pareto tail and the nodes that are
#' alike.
#'
#' | Networks | Triangles | Transitivity | Triads | Width of those | F2 |
#' |---|---|---|---|---|---|
#' | Lognormal weights | 0.94 to 0.96 | 0.97 to 0.99 | 0.95 to 0.99 | 1.0 to 2.3 | 0.97 to 1.00 |
#' | Two Pareto tails | 0.92 to 0.97 | 0.92 to 0.98 | 0.93 to 1.00 | 0.8 to 2.5 | 0.95 to 1.00 |
#' | Three groups | 0.96 to 0.99 | 0.98 to 0.99 | 0.96 to 1.00 | 1.1 to 3.2 | 0.97 to 0.99 |
#' | Two food webs | 0.94 to 0.99 | 0.97 to 0.98 | 0.89 to 0.99 | 1.0 to 9.0 | 0.91 to 1.00 |
#' | All nodes alike | 0.98 to 1.00 | 0.98 to 1.00 | 0.96 to 1.00 | 1.4 to 3.3 | 1.00 |
#'
#' Those networks are of 0 and 1. Counts with lognormal or heavier weights are harder, and the upper
#' limits of a small network may then be too low.
#' @examples
#' set.seed(1)
#' weights <- rexp(60)
#' y <- matrix(rbinom(3600, 1, 1 - exp(-0.2 * outer(weights, weights))), 60)
#' diag(y) <- 0
#' confint(motif_frequencies(y, type = "directed"))
#'
#' closed <- motif_frequencies(pmax(y, t(y)), 3, normalise = "size_class", type = "undirected")
#' delta_method(closed, list(transitivity = ~ 3 * G2 / (1 + 2 * G2)))
#' @family estimates
#' @name one_mode_intervals
NULL

one_mode_method <- estimate_method(
  "jackknife", "jackknife intervals, for nodes like those listed", jackknife_method$failure
)

#' The arguments of `new_estimates()` that give one-mode statistics their intervals over nodes
#' @param x (`exchnet_network`) The network.
#' @param values (list) Each term's `estimate`, and as `rows` its values without each node.
#' @param measure (function) From part of the network to its own `rows`; NA where not to be had.
#' @param nodes (integer) For each term, the nodes of its largest kernel.
#' @param hubs (character) For each term, what hubs may do to it: "raise" it, move it "both" ways,
#'   or "pull" it the way that the most influential node does.
#' @param resolution (numeric) For a share, what one unseen clump of copies would add.
#' @noRd
one_mode_terms <- function(x, values, measure, nodes, hubs = "raise", resolution = 0) {
  part <- replicate_part(values$rows)
  noise <- influence_noise(x, values$rows, measure) / diag(part$covariance)
  tails <- core_influence_tails(values$rows)
  fall <- tails[1L, ] - tails[2L, ]
  rise <- tails[4L, ] - tails[5L, ]
  pulled_down <- hubs == "pull" & fall > rise
  data <- list(
    df = heavy_tailed_df(values$rows),
    counted = pmin(1 + replace(noise, !is.finite(noise), 0) / 2, nodes),
    lowered = hubs == "both" | pulled_down, raised = !pulled_down, fall = fall, rise = rise,
    resolution = resolution
  )
  list(
    estimate = values$estimate, parts = list(nodes = part), method = one_mode_method,
    rule = "one_mode", rule_data = .mapply(c, lapply(data, unname), NULL)
  )
}

#' The sum of squares of the nodes' influences in their half, less those in the whole network
#' @inheritParams one_mode_terms
#' @param without (matrix) The values without each node.
#' @noRd
influence_noise <- function(x, without, measure) {
  count <- x$dim[1L]
  x$samples <- NULL
  links <- network_links(x)
  outward <- tabulate(links$row, count)
  degree <- outward + tabulate(links$column, count)
  # Ties are broken by the neighbours' degrees, so that the order of the nodes hardly matters.
  around <- sum_by(as.double(degree[links$column]), links$row, count) +
    sum_by(as.double(degree[links$row]), links$column, count)
  is_first <- logical(count)
  is_first[order(degree, outward, around)] <- seq_len(count) %% 2L == 1L
  noise <- 0
  for (side in c(TRUE, FALSE)) {
    kept <- which(is_first == side)
    half <- sub_network(x, list(kept, kept))
    if (half$facts$links == 0) {
      return(NA_real_)
    }
    gaps <- measure(half) * (length(kept) - 1) / (count - 1) - without[kept, , drop = FALSE]
    noise <- noise + core_variance_noise(gaps)[1L, ]
  }
  noise
}

#' The limits on a one-mode network
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @param records (flag) Whether to allow for one more node like the most influential.
#' @noRd
one_mode_limits <- function(terms, tails, records = TRUE) {
  data <- rule_columns(terms)
  terms$df <- data$df
  tail <- rep(tails, each = length(terms$data))
  made <- records * fade(record_rarity(tail))
  limit <- function(end, by_hubs, step, range) {
    terms$error <- terms$error / sqrt(ifelse(by_hubs == 1, 1, data$counted))
    moved_out(t_limits(terms, tails)[[end]], made * by_hubs * step, terms, range)
  }
  low <- limit("low", data$lowered, -data$fall, terms$lower)
  high <- limit("high", data$raised, data$rise, terms$upper)
  unseen <- -log(tail) * data$resolution
  list(
    low = pmax.int(pmin.int(low, terms$upper - unseen), terms$lower),
    high = pmin.int(pmax.int(high, terms$estimate + unseen), terms$upper)
  )
}

#' Limits moved by some steps, which shrink so as never to reach the end of the terms' range
#' @param limits,steps (numeric) For each term at each tail.
#' @param terms (list) From `describe_terms()`.
#' @param end (numeric) The end that they move towards.
#' @noRd
moved_out <- function(limits, steps, terms, end) {
  room <- (end - limits) / (end - terms$estimate + steps)
  limits + steps * ifelse(is.finite(room), room, 1)
}

one_mode_rule <- list(
  limits = one_mode_limits,
  matched_limits = function(terms, tails) one_mode_limits(terms, tails, records = FALSE)
)
