# The variances of a fit's estimates. Block pairs are those of `listed_pairs()`, and a block mean is
# for one trial.

#' The places, in a matrix of block pairs, of those that are reported: by rows, undirected once
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
listed_pairs <- function(fit) {
  places <- t(matrix(seq_along(fit$means), fit$blocks[["rows"]]))
  if (fit$type == "undirected") places[lower.tri(places, diag = TRUE)] else c(places)
}

#' Each dyad's `score` and `information` for the level of its `pair`, at the labels
#'
#' `effect_score` and `effect_information` are the same for the covariates, which in a hurdle learn
#' only from the values above 0.
#' @param fit (`exchnet_sbm`) The fit.
#' @param row,column (integer) The dyads.
#' @param value (numeric) Their values.
#' @noRd
dyad_scores <- function(fit, row, column, value) {
  family <- family_of(fit)
  law <- dyad_law(fit, row, column)
  mean <- sbm_dyad_means(fit, row, column, hard = TRUE, observed = TRUE)
  slope <- family$link$slope(mean, law$trials, dyad_weights(fit, row, column))
  variance <- family$influence_variance(mean, law)
  ratio <- ifelse(variance > 0, slope / variance, 0)
  numbers <- replace(0L * fit$dyads, listed_pairs(fit), seq_along(listed_pairs(fit)))
  if (fit$type == "undirected") numbers <- pmax(numbers, t(numbers))
  own <- list(score = ratio * family$influence(value, mean, law), information = ratio * slope)
  effect <- if (is.null(family$effect_scores)) own else family$effect_scores(value, mean, law)
  c(own, list(
    pair = numbers[dyad_pairs(fit, row, column)], effect_score = effect$score,
    effect_information = effect$information
  ))
}

#' The inverse of an information matrix, or NA if the data hold next to none on some direction
#' @param information (matrix) What is left after the block means are estimated.
#' @param total (numeric) Its diagonal before that.
#' @noRd
invert_information <- function(information, total) {
  scale <- outer(sqrt(total), sqrt(total))
  scaled <- information / scale
  singular <- !all(is.finite(scaled)) ||
    min(eigen(scaled, symmetric = TRUE, only.values = TRUE)$values) < 1e-9
  if (singular) information * NA else solve(scaled) / scale
}

#' The variance of the estimates if the labels were known
#'
#' The result has, for each pair, its `size` (the dyads at effort 1 that would hold as much
#' information), the `inflation` of its variance with its `df`, and its `correlation` with the
#' reverse pair. Parameters that all pairs share (covariate effects, or a design's
#' rates) have the covariance `shared`, and move each level by minus its `loadings`.
#' @param fit (`exchnet_sbm`) The fit.
#' @param robust (flag) Whether to allow for overdispersion and returned ties.
#' @noRd
known_label_variance <- function(fit, robust) {
  places <- listed_pairs(fit)
  count <- length(places)
  parts <- list(
    size = fit$exposure[places], inflation = rep(1, count), df = rep(Inf, count),
    correlation = numeric(count), loadings = matrix(0, count, 0), shared = matrix(0, 0, 0),
    effect_df = rep(Inf, length(fit$effects))
  )
  parts <- utils::modifyList(parts, design_of(fit)$variance(fit))
  binary <- family_of(fit)$values == "binary"
  robust <- robust && any(!binary, fit$type == "directed", has_dyad_terms(fit))
  if (!robust && !has_dyad_terms(fit)) {
    return(parts)
  }
  limit <- if (has_dyad_terms(fit)) most_dyad_terms else 2e5
  dyads <- call_core(core_sbm_sample_dyads(fit$network, fit$node_order, limit, fit$key))
  scores <- dyad_scores(fit, dyads$row, dyads$column, dyads$value)
  if (has_dyad_terms(fit)) parts$size <- effective_sizes(fit, dyads, scores)
  returned <- which(!is.na(dyads$reverse))
  reverse <- dyad_scores(fit, dyads$column[returned], dyads$row[returned], dyads$reverse[returned])
  utils::modifyList(parts, c(
    list(), if (length(fit$effects) > 0) effect_variance(fit, dyads, scores, reverse, robust),
    if (robust) pair_inflation(fit, dyads, scores, reverse)
  ))
}

#' The `size` of each block pair when its dyads differ
#' @inheritParams effect_variance
#' @noRd
effective_sizes <- function(fit, dyads, scores) {
  places <- listed_pairs(fit)
  total <- function(values) sum_by(dyads$weight * values, scores$pair, length(places))
  mean <- fit$means[places] / mean_unit(fit)
  family <- family_of(fit)
  unit <- family$link$slope(mean)^2 / family$influence_variance(mean, pair_law(fit, places))
  size <- total(scores$information) / unit
  # A pair whose mean is 0, or too small to square, falls back on its effort.
  effort <- dyad_weights(fit, dyads$row, dyads$column) *
    dyad_trials(fit$trials, dyads$row, dyads$column)
  ifelse(is.finite(size) & size > 0, size, total(effort))
}

#' The `loadings` and `shared` of the covariate effects
#' @inheritParams known_label_variance
#' @param dyads (list) From `core_sbm_sample_dyads()`.
#' @param scores,reverse (list) From `dyad_scores()`, for the dyads and for their observed reverses.
#' @noRd
effect_variance <- function(fit, dyads, scores, reverse, robust) {
  count <- length(listed_pairs(fit))
  values <- covariate_values(fit$covariates, dyads$row, dyads$column)
  weight <- scores$effect_information
  total <- sum_by(weight, scores$pair, count)
  loadings <- sum_by(weight * values, scores$pair, count) / pmax(total, 1e-300)
  # A fit in an earlier format has nothing `held`, and keeps the intervals that it gave.
  by_nodes <- robust && !is.null(fit$held)
  free <- if (by_nodes) is.na(fit$held) else rep(TRUE, ncol(values))
  shared <- matrix(0, ncol(values), ncol(values))
  if (any(free)) {
    fit_of_free <- replace(fit, "covariates", list(fit$covariates[free]))
    shared[free, free] <- dyad_level_variance(
      fit_of_free, values[, free, drop = FALSE], loadings[, free, drop = FALSE], dyads, scores,
      reverse, robust
    )
  }
  parts <- if (by_nodes) node_level_variance(fit, shared) else list(shared = shared)
  c(parts, list(loadings = loadings))
}

#' The covariance of the effects: the model's, or a sandwich over unordered pairs of nodes
#' @inheritParams effect_variance
#' @param values,loadings (matrix) The covariates of each dyad, and their mean in each block pair.
#' @noRd
dyad_level_variance <- function(fit, values, loadings, dyads, scores, reverse, robust) {
  count <- nrow(loadings)
  weight <- scores$effect_information
  centred <- values - loadings[scores$pair, , drop = FALSE]
  unadjusted <- colSums(weight * sweep(values, 2, colMeans(values))^2)
  shared <- invert_information(crossprod(centred, weight * centred), unadjusted)
  if (robust && !anyNA(shared)) {
    returned <- which(!is.na(dyads$reverse))
    back <- covariate_values(fit$covariates, dyads$column[returned], dyads$row[returned]) -
      loadings[reverse$pair, , drop = FALSE]
    own <- scores$effect_score * centred
    meat <- crossprod(own) + crossprod(own[returned, , drop = FALSE], reverse$effect_score * back)
    sandwich <- shared %*% meat %*% shared * nrow(own) / max(nrow(own) - count - ncol(own), 1)
    # With few links the sandwich is too small more often than the model is.
    lift <- sqrt(pmax(diag(shared) / pmax(diag(sandwich), 1e-12 * diag(shared)), 1))
    shared <- if (max(lift) < 10) sandwich * outer(lift, lift) else shared
  }
  shared
}

#' The `inflation`, `df` and `correlation` of each block pair, from its scores: see `?sbm_methods`
#' @inheritParams effect_variance
#' @noRd
pair_inflation <- function(fit, dyads, scores, reverse) {
  places <- listed_pairs(fit)
  count <- length(places)
  total <- function(values, at = TRUE) {
    sum_by(dyads$weight[at] * values, scores$pair[at], count)
  }
  information <- pmax(total(scores$information), 1e-300)
  # The fitted means weigh nodes by their memberships, so the scores are centred again.
  drift <- total(scores$score) / information
  centre <- function(own) own$score - own$information * drift[own$pair]
  squares <- total(centre(scores)^2)
  returned <- which(!is.na(dyads$reverse))
  products <- total(centre(scores)[returned] * centre(reverse), returned)
  opposite <- reverse_pairs(fit)
  correlation <- pmin(pmax(products / pmax(sqrt(squares * squares[opposite]), 1e-300), -1), 1)

  # A pair with few links borrows the others' ratio of observed to expected variance.
  prior_df <- 4
  family <- family_of(fit)
  counted <- family$has_zeros
  df <- pmax(pmin(total(dyads$value != 0 | !counted), total(1) - 1), 0)
  own <- ifelse(df > 0, squares / information * total(1) / pmax(total(1) - 1, 1), 0)
  pooled <- (sum(pmin(df, 10) * own) + 1) / (sum(pmin(df, 10)) + 1)
  ratio <- (df * own + prior_df * pooled) / (df + prior_df)
  if (family$values == "binary") ratio <- 1
  if (counted) ratio <- pmax(ratio, 1)
  within <- opposite == seq_len(count)
  list(
    inflation = ratio * (1 + within * pmax(correlation, 0)),
    df = ifelse(rep_len(counted & ratio == 1, count), Inf, df + prior_df),
    correlation = ifelse(within, 0, (correlation + correlation[opposite]) / 2)
  )
}

#' The number of each listed pair's reverse; its own unless the network is directed
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
reverse_pairs <- function(fit) {
  numbers <- seq_along(listed_pairs(fit))
  if (fit$type == "directed") c(t(matrix(numbers, fit$blocks[["rows"]]))) else numbers
}
