# U-statistics and the heterogeneity of degrees, on directed and undirected networks.

#' U-statistics with intervals over nodes
#' @inheritParams jackknife_ustat
#' @noRd
one_mode_ustat <- function(x, kernels, level, samples) {
  values <- compute_kernels(x, kernels, samples = samples)
  positive <- nonnegative_kernels(x, kernels)
  exact <- values$how == "exact"
  measure <- function(half) {
    rows <- matrix(NA_real_, half$dim[1L], length(kernels))
    if (any(exact)) rows[, exact] <- compute_kernels(half, kernels[exact])$rows
    rows
  }
  nodes <- vapply(kernels, `[[`, 1L, "rows")
  terms <- one_mode_terms(x, values, measure, nodes, ifelse(positive, "raise", "both"))
  terms$parts <- c(terms$parts, sampling_part(values))
  do.call(new_estimates, c(terms, list(
    level = level, title = "U-statistics", scale = ifelse(positive, "log", "identity"),
    lower = ifelse(positive, 0, -Inf), reason = values$reason,
    notes = c(how_notes(values), zero_notes(values, positive), sampling_notes(x))
  )))
}

#' `heterogeneity()` of a one-mode network
#' @param x (`exchnet_network`) From `weighted_web()`.
#' @inheritParams heterogeneity
#' @noRd
degree_heterogeneity <- function(x, level, over) {
  values <- degree_values(x, nodes = over == "species")
  signed <- names(values$estimate) == "correlation"
  shown <- list(
    level = level, title = degree_titles[[x$type]], scale = ifelse(signed, "identity", "log"),
    lower = ifelse(signed, -1, as.double(over == "species")), upper = ifelse(signed, 1, Inf),
    reason = values$reason, notes = sampling_notes(x)
  )
  if (over == "samples") {
    measure <- function(web, share) degree_values(web, nodes = FALSE)$estimate
    return(do.call(over_samples, c(list(x, measure, values$estimate), shown)))
  }
  terms <- one_mode_terms(x, values, function(half) degree_values(half)$rows, 4L, "both")
  terms$rule <- rep(terms$rule, length(signed))
  for (term in which(!signed & colSums(!is.finite(values$rows)) == 0)) {
    centre <- max(values$estimate[[term]], 1)
    totals <- values$totals[, term]
    # There is no other side to add to the variance.
    side <- core_side_summary(centre, values$rows[, term], c(centre, centre), totals, totals)
    terms$rule[term] <- "heterogeneity"
    terms$rule_data[[term]] <- heterogeneity_data(centre, side)
  }
  do.call(new_estimates, c(terms, shown))
}

degree_titles <- c(
  directed = "Heterogeneity of out-degrees (F2) and in-degrees (G2), and their correlation",
  undirected = "Heterogeneity of degrees (F2)"
)

#' The second moments of the nodes' weights, and the correlation of the two if directed
#' @param x (`exchnet_network`) A one-mode network with no negative value.
#' @param nodes (flag) Whether the values without each node are wanted, as `rows`, and the nodes'
#'   own `totals` out and in.
#' @return Those, and for each term its `estimate` and NA or a `reason`.
#' @noRd
degree_values <- function(x, nodes = TRUE) {
  # Two links that share no node, then two from a node, two to a node, and a path.
  products <- function() {
    all <- Map(single_monomial, list(c(1L, 3L), 1L, 2:3, 1:2), list(c(2L, 4L), 2:3, 1L, 2:3))
    totals <- lapply(1:2, function(root) c(single_monomial(1L, 2L), root = root))
    c(totals, if (x$type == "directed") all else all[1:2])
  }
  means <- run_engine(x, c("degree moments", x$type), products(), list(moderate_layer(x)), nodes)
  moments <- rbind(means$estimate, means$rows)
  moments <- moments[, -(1:3), drop = FALSE] / moments[, 3L]
  colnames(moments) <- c("F2", "G2", "correlation")[seq_len(ncol(moments))]
  reason <- engine_reason(means$estimate[3L] + means$estimate[-(1:3)], 4L, 4L, x)
  reason[is.na(reason) & !is.finite(moments[1L, ])] <-
    "This needs two observed links that share no node."
  if (x$type == "directed") {
    moments[, 3L] <- degree_correlation(moments)
    reason[is.na(reason) & is.na(moments[1L, ])] <-
      "The out-degrees or the in-degrees vary no more than chance makes them."
  }
  list(
    estimate = moments[1L, ], rows = if (nodes) moments[-1L, , drop = FALSE],
    totals = means$rows[, 1:2], reason = reason
  )
}

#' The correlation of the weights, and to first order its values without each node
#'
#' Those must exist even where leaving out a node takes a variance below 0.
#' @param moments (matrix) The two mean squares and the mean product: of the whole network, then
#'   without each node.
#' @noRd
degree_correlation <- function(moments) {
  central <- moments[1L, ] - 1
  if (!isTRUE(all(central[1:2] > 0))) {
    return(NA_real_)
  }
  spread <- sqrt(central[[1L]] * central[[2L]])
  correlation <- central[[3L]] / spread
  slopes <- c(-correlation / (2 * central[1:2]), 1 / spread)
  correlation + drop(sweep(moments, 2L, moments[1L, ]) %*% slopes)
}
