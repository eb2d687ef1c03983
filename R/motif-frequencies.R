#' The frequency of each motif, with its interval
#'
#' A motif is a connected pattern of links among a few nodes. A bipartite web has 44 of two to six
#' nodes, numbered as in Simmons et al. (2019). A set of p rows and q columns holds a motif if its
#' links are exactly the motif's, in some order. The share of sets that do is a U-statistic (see
#' [ustat()]); for motif 5 it is four times that of the kernel `"h7"`.
#'
#' With missing dyads, which are taken to be missing completely at random, each count is an unbiased
#' estimate that is then cut to its range. A pair that was watched for longer is more likely to show
#' a link, so a network whose `effort` varies is refused, unless `over = "samples"`.
#'
#' @section One-mode networks:
#' An undirected network has the 29 connected graphlets of three to five nodes, `G1` to `G29` as in
#' Przulj (2007): `G1` is the open path and `G2` the triangle. A directed network has the 13
#' connected triads, named as in the triad census by their numbers of mutual, one-way and empty
#' pairs. [plot()][plot.exchnet_motifs] draws them, and [one_mode_intervals] describes their limits.
#'
#' A link points from its row to its column, or from `from` to `to`. The food-web names below hold
#' if links point **from prey to predator**, as energy flows. If yours point the other way, use
#' `t(x)`, or each `D` and `U` will be exchanged.
#'
#' | Triad | Links | In a food web |
#' |---|---|---|
#' | `021D` | a <- b -> c | Direct (exploitative) competition: two predators share a prey |
#' | `021U` | a -> b <- c | Apparent competition: two prey share a predator |
#' | `021C` | a -> b -> c | Chain |
#' | `030T` | a -> b -> c, a -> c | Omnivory: c eats both b and b's prey |
#' | `030C` | a -> b -> c -> a | Loop |
#'
#' The other eight have a pair that eat each other.
#'
#' @section The interval:
#' For a bipartite network it is the two-way jackknife's on the logit scale. The upper limit allows
#' for one more row and one more column, better linked than any seen, which also makes it positive
#' for a motif that was not seen. That allowance is a heuristic: see [motif_interval].
#'
#' Coverage of the 95% interval for the share of node sets, in 2,000 webs for each line
#' (`bench/motif-coverage.R` in the installed package lists all 44). Width is the median over motifs
#' of the interval's median width, relative to the central 95% of the estimates.
#'
#' | Webs | Motif 5 | Median motif | Worst motif | Width |
#' |---|---|---|---|---|
#' | Figure 5 of Le Minh (2021), 16 x 16 | 0.98 | 0.99 | 0.98 | 4.5 |
#' | the same, 32 x 32 | 0.97 | 0.97 | 0.95 | 1.8 |
#' | the same, 64 x 64 | 0.97 | 0.96 | 0.94 | 1.3 |
#' | the same, 32 x 32 with 30% of the dyads missing | 0.97 | 0.99 | 0.96 | 2.7 |
#' | nodes resampled from memmott1999 | 0.95 | 0.95 | 0.91 | 1.4 |
#' | nodes resampled from Safariland | 0.98 | 0.98 | 0.75 | 4.3 |
#'
#' One of Safariland's nine plants has far more links than the others, and a third of the samples
#' miss it. Ten motifs that are built around such a plant then cover less than 0.92.
#'
#' @section Large counts and limits:
#' Counts are computed in a type wide enough to hold them, and rounded once, to the nearest double.
#' They are exact up to 2^53, about 9e15, and have 15 correct digits beyond. The time grows with the
#' squares and cubes of the nodes' degrees; the limits are those of [ustat()].
#'
#' @inheritParams heterogeneity
#' @param x (network) A network, anything that [as_network()] takes, or a list of those.
#'   A positive value is a link.
#' @param max_nodes (integer or NULL) The size of the largest motifs: from 2 to 6 in a bipartite
#'   network, 3 to 5 in an undirected one, and 3 in a directed one. By default the most.
#' @param method (string) `"jackknife"` assumes only that rows, and columns, are exchangeable.
#'   `"bedd"` gives the plug-in variance and normal interval of Le Minh (2021), which assume a
#'   Bernoulli BEDD model, and cover too rarely on small webs.
#' @param normalise (string) What each count is divided by: the number of `"node_sets"` of its size;
#'   the count of `"all"` motifs; that of the motifs with as many nodes (`"size_class"`); or that of
#'   the motifs with as many rows and as many columns (`"level_size"`). Only the first estimates
#'   something that does not depend on the size of the web, so prefer it for comparing webs.
#' @param expected (flag) Whether to compare each count with what the degrees predict: see
#'   [motif_ratios].
#' @param replicates (integer) The number of bootstrap webs for that comparison.
#' @return An [exchnet_estimates] object with the terms `motif1`, `motif2`, ..., or the names of the
#'   triads or graphlets. Its table also has the columns `motif` (the number) and `count` (the
#'   induced copies). A motif with more rows or columns than the web is `NA`.
#' @references Simmons, B. I. et al. (2019). bmotif: a package for motif analyses of bipartite
#'   networks. Methods in Ecology and Evolution, 10, 695-701.
#'
#' Przulj, N. (2007). Biological network comparison using graphlet degree distribution.
#'   Bioinformatics, 23, e177-e183.
#'
#' Le Minh, T. (2021). U-statistics on bipartite exchangeable networks.
#'   \doi{10.48550/arXiv.2103.12597}
#' @examples
#' web <- example_network("memmott1999")
#' motif_frequencies(web, max_nodes = 4)
#' motif_frequencies(web, max_nodes = 4, normalise = "size_class")
#' @family estimates
#' @export
motif_frequencies <- function(x, max_nodes = NULL, method = "jackknife", level = 0.95,
                              normalise = "node_sets", expected = FALSE, replicates = 499,
                              type = NULL, over = "species") {
  if (!is.null(max_nodes)) max_nodes <- check_count(max_nodes, 2, 6)
  check_choice(method, estimate_methods)
  check_over(over, method)
  check_level(level)
  check_choice(normalise, names(motif_titles))
  check_flag(expected)
  replicates <- check_count(replicates, 19, 1e5)
  if (is_network_list(x)) {
    estimator <- function(web) {
      motif_frequencies(web, max_nodes, method, level, normalise, expected, replicates, over = over)
    }
    return(estimates_by_network(x, estimator, type))
  }
  x <- motif_web(x, type, "motif_frequencies()")
  check_method_fits(method, x)
  max_nodes <- motif_size(max_nodes, x$type)
  if (effort_varies(x) && (over == "species" || expected)) {
    abort_unsupported(c(
      "Motifs count links, not rates, and this network's {.arg effort} varies between its dyads.",
      i = "For the web as it was sampled, use {.code over = \"samples\"} without {.arg expected}, or
           give {.code as.matrix(x)}."
    ))
  }
  table <- motif_table(max_nodes, x$type)
  bar <- open_progress("Motifs")
  on.exit(close_progress(bar))
  ends <- motif_stages(x, expected, over)
  enter_stage(bar, 0, ends[1L])
  values <- motif_values(x, max_nodes, nodes = method == "jackknife" && over == "species")
  enter_stage(bar, ends[1L], ends[2L])
  sets <- node_sets(x, table)
  count <- pmin(pmax(values$count, 0), if (x$facts$missing > 0) sets else Inf)
  count[!is.finite(values$estimate)] <- NA_real_
  shown <- list(
    level = level, title = motif_titles[[normalise]], lower = 0, upper = 1,
    extra = list(motif = table$motif, count = count), notes = motif_notes(x)
  )
  result <- if (over == "samples") {
    measure <- function(web, share) {
      motif_shares(motif_values(web, max_nodes, FALSE), web, table, normalise)$estimate
    }
    values <- motif_shares(values, x, table, normalise)
    do.call(over_samples, c(
      list(x, measure, values$estimate, scale = "logit", reason = values$reason), shown
    ))
  } else {
    do.call(new_estimates, c(motifs_over_species(values, x, table, normalise, method), shown))
  }
  result$normalise <- normalise
  class(result) <- c("exchnet_motifs", class(result))
  enter_stage(bar, ends[2L], 1)
  if (expected) add_motif_ratios(result, x, max_nodes, replicates) else result
}

#' The shares of the work that are done after the first count, and after its intervals
#' @inheritParams motif_frequencies
#' @noRd
motif_stages <- function(x, expected, over) {
  # Resamples come after the first count, and so do the halves of a one-mode network.
  first <- if (over == "samples") 0.05 else if (x$type == "bipartite") 1 else 0.8
  c(first, 1) * if (expected) 0.01 else 1
}

#' The number of node sets of each motif's size
#' @param x (`exchnet_network`) The network.
#' @param table (list) As from `motif_table()`.
#' @noRd
node_sets <- function(x, table) {
  sets <- choose(x$dim[1L], table$rows)
  if (x$type == "bipartite") sets * choose(x$dim[2L], table$columns) else sets
}

#' Shares of node sets as shares of what `normalise` names
#' @param values (list) As from `motif_values()`.
#' @inheritParams node_sets
#' @inheritParams motif_frequencies
#' @noRd
motif_shares <- function(values, x, table, normalise) {
  if (normalise == "node_sets") {
    return(values)
  }
  pool_motifs(values, node_sets(x, table), motif_pools(table, normalise))
}

#' The arguments of `new_estimates()` that give the shares their intervals over species
#' @inheritParams motif_shares
#' @noRd
motifs_over_species <- function(values, x, table, normalise, method) {
  if (x$type != "bipartite") {
    return(one_mode_motif_terms(values, x, table, normalise))
  }
  if (method == "bedd") {
    values$covariance <- motif_covariance(x, table, values$estimate)
    values <- motif_shares(values, x, table, normalise)
    reason <- plug_in_reason(values$reason, values$covariance)
    return(list(estimate = values$estimate, covariance = values$covariance, reason = reason))
  }
  values$resolution <- motif_resolution(x, table, values$estimate, node_sets(x, table))
  values <- motif_shares(values, x, table, normalise)
  c(motif_rules(values$resolution, heavy_tailed_df(values$rows, values$columns)), list(
    estimate = values$estimate, parts = node_parts(values), method = jackknife_method,
    scale = "logit", reason = values$reason
  ))
}

motif_titles <- c(
  node_sets = "Motif frequencies, as shares of node sets",
  all = "Motif frequencies, as shares of all motifs",
  size_class = "Motif frequencies, as shares within each size class",
  level_size = "Motif frequencies, as shares within each number of rows and columns"
)

#' The kernel of each motif's share of node sets
#' @param table (list) As from `motif_table()`.
#' @noRd
motif_polynomials <- function(table) Map(induced_polynomial, table$links, table$labelings)

#' The raw shares of node sets
#' @param x (`exchnet_network`) A network with no negative value.
#' @param max_nodes (integer) The size of the largest motifs.
#' @param nodes (flag) Whether the leave-one-out values `rows` and `columns` are wanted.
#' @return Those, and for each motif its `estimate`, `count`, and NA or a `reason`.
#' @noRd
motif_values <- function(x, max_nodes = 6L, nodes = TRUE) {
  table <- motif_table(max_nodes, x$type)
  values <- run_engine(
    x, c("motifs", x$type, max_nodes), motif_polynomials(table), list(link_layer(x)), nodes,
    exact = TRUE
  )
  names(values$estimate) <- table$term
  values$reason <- engine_reason(values$estimate, table$rows, table$columns, x)
  values
}

#' A web's links, as values of 1, without its effort
#' @inheritParams motif_values
#' @noRd
presence_web <- function(x) {
  if (is.list(x$values)) x$values$value[] <- 1 else x$values <- (x$values > 0) + 0L
  new_network(x$values, x$type, x$dim, x$mask)
}

#' The plug-in covariance of the shares
#' @inheritParams motif_values
#' @param table (list) As from `motif_table()`.
#' @param shares (numeric) The raw shares.
#' @noRd
motif_covariance <- function(x, table, shares) {
  observed <- ifelse(table$motif == 5L, shares, NA)
  bedd_covariance(presence_web(x), motif_polynomials(table), observed, "motif_frequencies()")
}

#' From shares of node sets to shares of a pool of motifs
#'
#' The numbers of node sets stay those of the whole web when a node is left out, so that every value
#' estimates the same quantity.
#' @param values (list) As from `motif_values()`, and perhaps `resolution` or `covariance`.
#' @param sets (numeric) The number of node sets of each motif's size.
#' @param pools (integer) As from `motif_pools()`.
#' @noRd
pool_motifs <- function(values, sets, pools) {
  to_counts <- function(shares) {
    counts <- shares * rep(sets, each = nrow(shares))
    counts[, sets == 0] <- 0
    counts
  }
  counts <- to_counts(rbind(values$estimate))
  shares <- share_of_pool(counts, pools)[1L, ]
  totals <- stats::ave(counts[1L, ], pools, FUN = sum)
  empty <- is.na(totals) | totals <= 0
  values$reason[empty & is.na(values$reason)] <-
    "The motifs that this is a share of were not seen, or could not all be counted."
  values$estimate <- replace(shares, sets == 0 | empty, NA_real_)
  if (!is.null(values$resolution)) {
    values$resolution <- pooled_resolution(counts[1L, ], values$resolution * sets, pools)
  }
  sides <- names(Filter(Negate(is.null), values[c("rows", "columns")]))
  values[sides] <- lapply(values[sides], function(side) share_of_pool(to_counts(side), pools))
  if (is.null(values$covariance)) {
    return(values)
  }
  slopes <- (diag(length(sets)) - shares * outer(pools, pools, "==")) * outer(1 / totals, sets)
  lost <- pools %in% pools[empty | (is.na(diag(values$covariance)) & sets > 0)]
  slopes[lost, ] <- 0
  values$covariance[is.na(values$covariance)] <- 0
  values$covariance <- slopes %*% values$covariance %*% t(slopes)
  diag(values$covariance)[lost] <- NA_real_
  values
}

#' What a reader of the counts must know about the sampling
#' @inheritParams motif_values
#' @noRd
motif_notes <- function(x) {
  effort <- x$effort
  x$effort <- NULL
  c(
    sampling_notes(x),
    if (x$facts$missing > 0) "Each count is therefore an estimate.",
    if (!is.null(effort)) "The shares hold at this effort: a motif counts links, not rates."
  )
}
