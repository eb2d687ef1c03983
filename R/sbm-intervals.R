#' Block means with their intervals
#'
#' A block mean is the expected value of a dyad between two blocks, at effort 1, node effects 1 and
#' covariates 0. If `trials` is a matrix it is for one trial.
#'
#' **Intervals are conditional on the number of blocks.** They also take node effects and the
#' coefficients of degree sampling as known.
#'
#' `method = "asymptotic"` is Proposition 3.3 of Mariadassou and Tabouy: the labels are taken as
#' known and the dyads as independent, and the limits are normal on the scale of the link function.
#' Its standard errors are those of [glm()].
#'
#' The default approaches it in a large network that follows the model, and also allows for:
#' * Uncertain labels. They are drawn by Gibbs sampling, and the variance of the estimates over the
#'   draws is added to theirs. The limits hold an interval around the estimate, and one
#'   around the draws' mean. The draws follow from the fit, so every call agrees, and a session
#'   makes them once.
#' * Overdispersion and returned ties, by a sandwich variance over unordered pairs of nodes. A
#'   large network gives it a sample of 200,000 links and as many zeros.
#' * Nodes as the replicates of a covariate's effect, and blocks that form around it.
#' * Few links, by score limits. A block pair with no links has an upper limit above 0, under
#'   either method.
#'
#' [sbm_methods] derives these.
#'
#' @section Coverage:
#' The lowest coverage of a 95% interval among the block means and proportions, in 200 networks for
#' each line (so give or take 0.015), from `inst/bench/sbm-coverage.R`. Two blocks hold 0.4 and 0.6
#' of the nodes, with link probabilities 0.4 and 0.3 inside and 0.1 between; counts have ten times
#' those means, and negative binomial size 1. The fits are given `blocks = 2` and no labels.
#'
#' | Network | Default | Asymptotic |
#' |---|---|---|
#' | 60 nodes, half of the dyads observed | 0.915 | 0.710 |
#' | 100 nodes, 30% observed | 0.965 | 0.745 |
#' | 100 nodes, half observed | 0.930 | 0.900 |
#' | 200 nodes, half observed | 0.930 | 0.930 |
#' | Counts, 50 nodes | 0.925 | 0.925 |
#' | Counts, 30 x 40 | 0.935 | 0.920 |
#' | Counts, 50 nodes, with `family = "poisson"` | 0.925 | 0.615 |
#' | Directed, 80 nodes, half of the ties returned | 0.930 | 0.875 |
#' | Directed, 50 nodes, with a covariate and its effect | 0.945 | 0.945 |
#' @param fit (block model fit) From [fit_sbm()] or [fit_joint_sbm()].
#' @param level (number) The confidence level.
#' @param method (string) `"robust"` or `"asymptotic"`.
#' @return A data frame with a line for each pair of blocks, an undirected pair once: `from` and
#'   `to` (in a bipartite network, the row and the column block), `estimate`, `std.error`,
#'   `conf.low`, `conf.high`, and `dyads`, the expected number of its observed dyads. What the data
#'   cannot give is `NA`, and a message says why. A joint fit has those lines for each `network`.
#' @examples
#' fit <- fit_sbm(example_network("french_blogs"), blocks = 3)
#' block_means(fit)
#' block_means(fit, method = "asymptotic")
#' @family blocks
#' @export
block_means <- function(fit, level = 0.95, method = "robust") {
  fit <- check_any_fit(fit)
  table <- if (is_joint(fit)) joint_means(fit, level, method) else mean_table(fit, level, method)
  inform_reasons(table)
  table[!names(table) %in% c("term", "reason")]
}

#' The block means' lines of `sbm_table()`, with their blocks and their dyads
#' @inheritParams block_means
#' @noRd
mean_table <- function(fit, level, method) {
  places <- listed_pairs(fit)
  blocks <- arrayInd(places, fit$blocks)
  table <- sbm_table(fit, level, method)[seq_along(places), ]
  list2DF(c(list(from = blocks[, 1], to = blocks[, 2]), table, list(dyads = fit$dyads[places])))
}

#' Say why some values of a table are NA
#' @param table (data frame) From `sbm_table()`.
#' @noRd
inform_reasons <- function(table) {
  for (remark in label_remarks(table$reason, table$term)) inform("{remark}")
}

#' A fit's block means, proportions and effects, in the order of every table
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
sbm_estimates <- function(fit) {
  places <- listed_pairs(fit)
  blocks <- arrayInd(places, fit$blocks)
  means <- ifelse(fit$dyads[places] > 0, fit$means[places], NA_real_)
  names(means) <- sprintf("mean[%d,%d]", blocks[, 1], blocks[, 2])
  prefixes <- if (fit$type == "bipartite") c("row_", "column_") else ""
  shares <- Map(function(shares, prefix) {
    stats::setNames(shares, sprintf("%sproportion[%d]", prefix, seq_along(shares)))
  }, unname(fit$proportions[seq_along(prefixes)]), prefixes)
  list(means = means, proportions = unlist(shares), effects = fit$effects)
}

#' All that the standard errors, the limits and the covariance are made from
#'
#' To the parts of `known_label_variance()` this adds the `centre` of the means and proportions over
#' the draws of the labels, their `deviations` from it, and each pair's `law` and `own` variance.
#' @param fit (`exchnet_sbm`) The fit.
#' @param method (string) The user's.
#' @noRd
sbm_uncertainty <- function(fit, method) {
  check_choice(method, c("robust", "asymptotic"))
  once_per_fit(fit, method, find_uncertainty(fit, method))
}

#' @inheritParams sbm_uncertainty
#' @noRd
find_uncertainty <- function(fit, method) {
  family <- family_of(fit)
  places <- listed_pairs(fit)
  parts <- fit[["variance"]] %||% known_label_variance(fit, method == "robust")
  estimates <- sbm_estimates(fit)
  parts$centre <- list(
    means = fit$means[places] / mean_unit(fit), proportions = estimates$proportions
  )
  parts$deviations <- lapply(estimates, function(values) matrix(0, 1, length(values)))
  if (method == "robust" && has_free_labels(fit)) {
    draws <- drawn_estimates(fit, parts$loadings)
    parts$deviations <- lapply(draws, function(values) {
      sweep(values, 2, colMeans(values)) / sqrt(nrow(values) - 1)
    })
    moved <- c("proportions", if (design_of(fit)$corrects_draws) "means")
    parts$centre[moved] <- lapply(draws[moved], colMeans)
    if (length(fit$effects) > 0) parts$shared <- parts$shared + crossprod(parts$deviations$effects)
  }
  parts$size <- pmax(parts$size, 1e-300)
  law <- pair_law(fit, places)
  # A pair can have links in some draws and none in the fit: it then counts one.
  if (!is.null(law$presence)) law$presence <- pmax(law$presence, pmin(1 / fit$dyads[places], 1))
  parts$law <- law
  common <- family$common_variance(law, fit$network$facts$links)
  if (common > 0) {
    parts$loadings <- cbind(parts$loadings, 1)
    parts$shared <- as.matrix(Matrix::bdiag(parts$shared, common))
  }
  parts$model <- family$influence_variance(parts$centre$means, law) / parts$size
  parts$own <- parts$model * parts$inflation
  parts$nodes <- rep(count_proportion_nodes(fit), fit$blocks)[seq_along(estimates$proportions)]
  parts
}

#' The nodes that the proportions of each side are estimated from
#' @param fit (`exchnet_sbm`) A fit, or a view of a joint one.
#' @noRd
count_proportion_nodes <- function(fit) unname(fit[["set_nodes"]]) %||% fit$network$dim

#' The table of all estimates: `term`, `estimate`, `std.error`, the limits, and a `reason` for NA
#' @inheritParams block_means
#' @noRd
sbm_table <- function(fit, level, method) {
  check_level(level)
  parts <- sbm_uncertainty(fit, method)
  estimates <- sbm_estimates(fit)
  tail <- (1 + level) / 2
  rows <- rbind(
    mean_unit(fit) * mean_limits(fit, parts, tail, method),
    proportion_limits(estimates$proportions, parts, stats::qnorm(tail), method),
    effect_limits(fit, parts, tail)
  )
  estimate <- unlist(unname(estimates))
  reason <- ifelse(is.na(rowSums(rows)), unidentified_reason(fit), NA_character_)
  reason[is.na(estimate)] <- "No dyad between these blocks was observed."
  rows[!is.na(reason), ] <- NA
  rows <- unname(rows)
  list2DF(list(
    term = names(estimate), estimate = unname(estimate), std.error = rows[, 1],
    conf.low = rows[, 2], conf.high = rows[, 3], reason = unname(reason)
  ))
}

#' @param fit (`exchnet_sbm`) One whose shared parameters have no variance.
#' @noRd
unidentified_reason <- function(fit) {
  design_of(fit)$unidentified %||%
    "The data cannot tell the covariates' effects from the block means. Try centring them."
}

#' The covariance of all estimates
#' @inheritParams block_means
#' @noRd
sbm_covariance <- function(fit, method) {
  estimate <- stats::coef(fit)
  check_cells(length(estimate)^2, "The covariance matrix")
  parts <- sbm_uncertainty(fit, method)
  pairs <- seq_along(parts$own)
  shares <- length(pairs) + seq_along(parts$nodes)
  effects <- max(shares) + seq_along(fit$effects)
  covariance <- matrix(0, length(estimate), length(estimate))
  covariance[c(pairs, shares), c(pairs, shares)] <-
    crossprod(cbind(parts$deviations$means, parts$deviations$proportions))
  covariance[cbind(pairs, pairs)] <- covariance[cbind(pairs, pairs)] + parts$own
  mirrored <- cbind(pairs, reverse_pairs(fit))
  covariance[mirrored] <- covariance[mirrored] +
    parts$correlation * sqrt(parts$own * parts$own[mirrored[, 2]])
  centre <- parts$centre$proportions
  side <- rep(1:2, fit$blocks)[seq_along(shares)]
  covariance[shares, shares] <- covariance[shares, shares] +
    (diag(centre, length(centre)) - outer(centre, centre)) * outer(side, side, "==") / parts$nodes
  moves <- rbind(
    -family_of(fit)$link$slope(parts$centre$means) * parts$loadings,
    diag(1, length(effects), ncol(parts$shared))
  )
  moved <- c(pairs, effects)
  covariance[moved, moved] <- covariance[moved, moved] + moves %*% parts$shared %*% t(moves)
  unit <- ifelse(is.na(estimate), NA, ifelse(seq_along(estimate) %in% pairs, mean_unit(fit), 1))
  covariance <- covariance * outer(unit, unit)
  replace(covariance, is.na(covariance), NA)
}
