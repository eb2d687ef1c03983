#' Motifs against what the degrees predict
#'
#' With `expected = TRUE`, [motif_frequencies()] compares each count with that of webs in which only
#' abundance shapes the links: a link is at least one event, and the events have a mean of product
#' form (see [bedd_model()]). The table gains these columns:
#'
#' * `expected`: the mean count in bootstrap webs from the fitted model;
#' * `ratio`, `ratio.low`, `ratio.high`: observed over expected, and its interval;
#' * `p.adjusted`: the two-sided p-value of a ratio of 1, adjusted for looking at all the motifs.
#'
#' A count and its expectation share the noise of the degrees, so their ratio is far more precise
#' than either. Do not judge a motif by whether its own interval holds the expectation.
#'
#' @section Method:
#' The bootstrap webs are drawn given the web's degrees and unobserved dyads, by Metropolis swaps of
#' pairs of links. So the degrees add no noise, and a star's ratio is exactly 1. Counts give the
#' nodes' weights and the events' overdispersion, as in [test_product_form()]. Otherwise the events
#' are Poisson, and the weights are fitted to the chance `1 - exp(-mean)` of each link. Either way
#' they are shrunk towards their geometric mean, by the share of their variance that is noise.
#'
#' A one-mode network is compared with networks drawn uniformly from those with its degrees, by
#' swapping the ends of pairs of ties. In a directed network each node keeps its numbers of one-way
#' links in, of one-way links out, and of mutual ties.
#'
#' The p-values are Westfall and Young's step-down maximum of the standardised square roots of the
#' counts. The interval is for each motif alone, at the `level` of the call. To the variance of the
#' bootstrap webs it adds the variance that comes from the choice of nodes, which is measured by
#' repeating the comparison on random halves of the nodes. That part vanishes at a
#' ratio of 1, so for a motif whose `p.adjusted` is at most `1 - level` it is made to fade towards
#' 1, and the interval leaves 1 out. An interval may also leave out 1 where `p.adjusted` is larger,
#' since only the p-value allows for looking at all the motifs.
#'
#' The work is about twice `replicates` motif counts, and runs under the current [future::plan()].
#' [calibration] gives the size, power and coverage.
#' @examples
#' set.seed(1)
#' web <- example_network("small1976")
#' ratios <- motif_frequencies(web, max_nodes = 4, expected = TRUE, replicates = 99)
#' as.data.frame(ratios)[c("motif", "count", "expected", "ratio", "p.adjusted")]
#' @family estimates
#' @name motif_ratios
NULL

# The bootstrap webs of one task: of the whole web, and of one half-sample.
webs_per_task <- c(whole = 5L, half = 4L)

ratio_nulls <- c(
  bipartite = "webs with the same degrees, shaped only by abundance",
  directed = "networks in which each node keeps its links in, links out and mutual ties",
  undirected = "networks with the same degrees"
)

#' Add each motif's ratio of observed to expected
#' @param result (`exchnet_motifs`) The web's frequencies.
#' @param x (network) The web.
#' @param max_nodes (integer) The size of the largest motifs.
#' @param replicates (integer) The number of bootstrap webs.
#' @noRd
add_motif_ratios <- function(result, x, max_nodes, replicates) {
  if (x$type == "bipartite") {
    check_cells(prod(x$dim), "Comparing motifs with their expectation", copies = 3)
  }
  x <- new_network(x$values, x$type, x$dim, x$mask)
  observed <- motif_values(x, max_nodes, nodes = FALSE)$estimate
  # Every chain starts from one web that is a chain's length from the data. Given the weights, that
  # makes them exchangeable with the data, however slowly they mix (Besag and Clifford, 1989).
  fit <- event_fit(x)
  task <- ratio_task(x, rewired_webs(x, 1L, fit)[[1]], fit, max_nodes)
  counts <- tabulate(ceiling(seq_len(replicates) / webs_per_task[["whole"]]))
  tasks <- map_tasks(counts, task, "Bootstrap webs")
  null <- do.call(cbind, lapply(tasks, `[[`, "null"))
  sets <- node_sets(x, motif_table(max_nodes, x$type))
  halves <- lapply(tasks, `[[`, "half")
  ratios <- motif_ratio_columns(unname(observed), null, halves, sets, result$level)
  result$extra <- c(result$extra, ratios)
  lacking <- is.na(ratios$ratio.low) & !is.na(result$estimate)
  result$notes <- c(
    result$notes,
    sprintf("Expected: from %d %s.", replicates, ratio_nulls[[x$type]]),
    if (any(lacking)) {
      paste0(
        toString(names(observed)[lacking], width = 120),
        ": the model hardly ever gives this motif, or the web is too small to halve, so the ratio ",
        "or its interval is missing."
      )
    }
  )
  result
}

#' The weights and the overdispersion of the events that make a web's links
#' @param x (network) A web. The null of a one-mode one is uniform, and has no such fit.
#' @noRd
event_fit <- function(x) {
  if (x$type != "bipartite") {
    return(NULL)
  }
  counts <- x$facts$whole && !x$facts$binary
  fit <- call_core(if (counts) {
    core_product_fit(x, numeric(), TRUE)
  } else {
    core_presence_fit(presence_web(x), numeric())
  })
  means <- product_means(x, fit)
  information <- if (counts) means / (1 + fit$overdispersion * means) else means^2 / expm1(means)
  fit$rows <- shrunk_weights(fit$rows, rowSums(information, na.rm = TRUE))
  fit$columns <- shrunk_weights(fit$columns, colSums(information, na.rm = TRUE))
  fit
}

#' Weights whose logarithms are drawn towards their mean, by the share of each that is noise
#'
#' Fitted weights vary too much, which would make the bootstrap webs too nested.
#' @param weights (numeric) Those of one side; 0 for a node without links.
#' @param information (numeric) Fisher's, on the logarithm of each.
#' @noRd
shrunk_weights <- function(weights, information) {
  linked <- weights > 0
  if (sum(linked) < 2L) {
    return(weights)
  }
  logs <- log(weights[linked])
  kept <- 1 - 1 / (1 + stats::var(logs) * information[linked])
  replace(weights, linked, exp(mean(logs) + kept * (logs - mean(logs))))
}

#' Webs with the degrees and the mask of `x`
#' @param x (network) A web.
#' @param count (integer) How many.
#' @param fit (list) From `event_fit()`.
#' @noRd
rewired_webs <- function(x, count, fit = event_fit(x)) {
  drawn <- call_core(if (is.null(fit)) core_switch(x, count) else core_rewire(x, fit, count))
  lapply(drawn, new_network, x$type, x$dim, x$mask, x$nodes)
}

#' A function that counts motifs in some bootstrap webs, and in one half-sample and its own
#' @param x (network) The web.
#' @param start (network) Where the chains start.
#' @param fit (list) From `event_fit()`.
#' @param max_nodes (integer) The size of the largest motifs.
#' @noRd
ratio_task <- function(x, start, fit, max_nodes) {
  force(start)
  force(fit)
  force(max_nodes)
  links <- network_links(x)
  function(count) {
    one <- function(web) unname(motif_values(web, max_nodes, nodes = FALSE)$estimate)
    shares <- function(webs) do.call(cbind, lapply(webs, one))
    pick_half <- function(nodes) sort(sample.int(nodes, ceiling(nodes / 2)))
    kept <- lapply(x$dim[deleted_sides(x)], pick_half)
    half <- sub_network(x, rep_len(kept, 2L), links)
    list(
      null = shares(rewired_webs(start, count, fit)),
      half = shares(c(list(half), rewired_webs(half, webs_per_task[["half"]])))
    )
  }
}

#' The columns that compare motifs with their expectation
#' @param observed (numeric) The web's shares.
#' @param null (matrix) The shares of the bootstrap webs, one in each column.
#' @param halves (list of matrices) The shares of each half-sample, then of its bootstrap webs.
#' @param sets (numeric) The number of node sets of each motif's size.
#' @param level (number) The confidence level.
#' @noRd
motif_ratio_columns <- function(observed, null, halves, sets, level) {
  expected <- pmax(rowMeans(null), 0)
  expected[!is.finite(expected)] <- NA
  unit <- replace(expected, expected == 0, NA)
  ratio <- pmax(observed, 0) / unit
  # The square root steadies the variance of a motif that is seen only a few times.
  roots <- sign(cbind(observed, null)) * sqrt(abs(cbind(observed, null)))
  fixed <- row_variances(roots) <= 1e-20 * rowMeans(roots^2)
  between_nodes <- node_variance(halves, ratio) / unit^2 + 2 * row_variances(null) / unit^2
  variance <- pmax(row_variances(roots[, -1]) / unit, between_nodes / (4 * ratio + (ratio == 0)))
  variance[which(fixed)] <- 0
  margin <- stats::qt((1 + level) / 2, max(length(halves) - 1, 1)) * sqrt(variance)
  ratio[which(fixed & ratio > 0)] <- 1
  p <- step_down_p_values(roots, fixed)
  differs <- (p <= 1 - level + 1e-12) %in% TRUE
  gap <- sqrt(ratio) - 1
  inward <- ifelse(differs, margin_towards_one(abs(gap), margin, roots, level), margin)
  # A motif that was not seen may still have a Poisson mean of a few copies.
  unseen <- ifelse(fixed | differs, 0, -log((1 - level) / 2) / (sets * unit))
  columns <- list(
    expected = expected * sets, ratio = ratio,
    ratio.low = pmax(sqrt(ratio) - ifelse(gap > 0, inward, margin), 0)^2,
    ratio.high = pmax((sqrt(ratio) + ifelse(gap > 0, margin, inward))^2, unseen), p.adjusted = p
  )
  lapply(columns, function(column) replace(as.double(column), is.na(column), NA))
}

#' How far a limit lies towards 1 from a ratio that differs from 1, on the scale of the square root
#'
#' The variance from the choice of nodes vanishes at a ratio of 1, where only the test's is left. So
#' the margin that a candidate ratio needs is the test's at 1, and grows to the whole at the
#' estimate.
#' @param gap (numeric) The distance to 1.
#' @param margin (numeric) The margin at the estimate.
#' @param roots (matrix) For each motif, the observed value and then the bootstrap ones.
#' @param level (number) The confidence level.
#' @noRd
margin_towards_one <- function(gap, margin, roots, level) {
  scores <- abs(roots - rowMeans(roots))
  critical <- apply(scores, 1L, stats::quantile, level, type = 1L, na.rm = TRUE, names = FALSE)
  at_one <- pmin(gap * critical / scores[, 1L], margin)
  # The root of m^2 = at_one^2 + excess * (gap - m)^2.
  excess <- (margin^2 - at_one^2) / gap^2
  margin^2 / (excess * gap + sqrt(pmax(at_one^2 + excess * (gap^2 - at_one^2), 0)))
}

#' @param values (matrix) Samples, one in each row.
#' @noRd
row_variances <- function(values) {
  rowSums((values - rowMeans(values))^2) / max(ncol(values) - 1, 1)
}

#' The variance over half-samples of observed - ratio x expected, less that of their bootstrap webs
#'
#' Half-samples of nodes have the variance of a new sample of nodes, but exaggerate the noise of
#' single dyads. Their bootstrap webs have only that noise.
#' @inheritParams motif_ratio_columns
#' @param ratio (numeric) The web's ratios.
#' @noRd
node_variance <- function(halves, ratio) {
  across <- function(fun) do.call(cbind, lapply(halves, fun))
  gaps <- across(function(half) half[, 1] - ratio * rowMeans(half[, -1, drop = FALSE]))
  noise <- rowMeans(across(function(half) row_variances(half[, -1, drop = FALSE])))
  variance <- row_variances(gaps) - noise * (pmin(ratio, 1) + ratio^2 / webs_per_task[["half"]])
  replace(variance, !is.finite(variance), NA)
}

#' Westfall and Young's adjusted p-values
#' @param values (matrix) A row for each statistic: the observed one, then its bootstrap values.
#' @param fixed (logical) The statistics that do not vary, whose p-value is 1; NA for unknown ones.
#' @noRd
step_down_p_values <- function(values, fixed) {
  scores <- abs(values - rowMeans(values)) / sqrt(row_variances(values))
  p <- ifelse(fixed, 1, NA_real_)
  tested <- which(!fixed)
  tested <- tested[order(scores[tested, 1])]
  largest <- 0
  for (statistic in tested) {
    largest <- pmax(largest, scores[statistic, ])
    p[statistic] <- resampled_p_value(largest)
  }
  p[rev(tested)] <- cummax(p[rev(tested)])
  unname(p)
}
