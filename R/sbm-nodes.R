# Node effects, and the terms that need them. Both come from one regression with a random effect for
# each node, in which the blocks keep only their preferences. So a difference in activity is always
# between nodes, and blocks that form around a trait can neither make its effect nor hide it.

#' Flags the terms that are a value of one node, or a sum over the two
#' @param terms (list) From `dyad_covariates()`.
#' @noRd
is_trait <- function(terms) vapply(terms, function(term) term$kind == "sum", NA)

#' Whether the user gave the block of every node
#' @inheritParams sbm_is_plain
#' @noRd
knows_all_labels <- function(fit) {
  all(vapply(fit$known, function(known) !is.null(known) && !anyNA(known$code), NA))
}

#' Whether the search holds node effects, or the effects of traits, at the regression's
#' @inheritParams sbm_is_plain
#' @noRd
needs_regression <- function(fit) {
  fit$degree_corrected || (any(is_trait(fit$covariates)) && !knows_all_labels(fit))
}

#' @inheritParams sbm_is_plain
#' @noRd
one_block_labels <- function(fit) lapply(fit$isolated, function(nodes) rep(1L, length(nodes)))

#' The regression on covariates and random node effects, in the covariates' own units
#'
#' It has an `intercept`, `nodes` and their `variances` for each side, and `effects` with their
#' `covariance` and a `clustered` one.
#' @inheritParams sbm_is_plain
#' @param offsets (matrix or NULL) What each pair of the fit's blocks adds; NULL for no blocks.
#' @noRd
regress_on_nodes <- function(fit, offsets = NULL) {
  fit$node_effects <- NULL
  problem <- sbm_problem(fit)
  labels <- if (is.null(offsets)) one_block_labels(fit) else fit$labels
  # A network may lack some of the blocks of a joint fit.
  held <- lapply(labels, function(side) which(tabulate(side) > 0))
  offsets <- if (is.null(offsets)) 0 else offsets[held$rows, held$columns]
  found <- call_core(core_sbm_node_effects(problem, list(Map(match, labels, held)), offsets))
  relation <- problem$networks[[1]]
  # Each effect changes its unit by a factor.
  units <- unstandardise(0, rep(1, length(found$effects)), relation)$effects
  found[c("intercept", "effects")] <- unstandardise(found$intercept, found$effects, relation)
  spreads <- c("covariance", "clustered")
  replace(found, spreads, lapply(found[spreads], `*`, outer(units, units)))
}

#' A model with its `node_effects`, and with the effects of its traits `held`
#' @inheritParams regress_on_nodes
#' @noRd
with_regression <- function(fit, offsets = NULL) {
  if (!needs_regression(fit)) {
    return(fit)
  }
  found <- regress_on_nodes(fit, offsets)
  fit$held <- ifelse(is_trait(fit$covariates), found$effects, NA_real_)
  if (fit$degree_corrected) {
    fit$node_effects <- Map(function(levels, isolated) {
      replace(exp(levels) / mean(exp(levels[!isolated])), isolated, 1)
    }, found$nodes, fit$isolated)
    fit$node_variances <- unlist(found$variances)
  }
  fit
}

#' The same, given a fit's blocks
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
with_block_regression <- function(fit) with_regression(fit, block_offsets(fit))

#' The block pairs' levels, in the units of the regression
#' @param fit (`exchnet_sbm`) The fit.
#' @param balanced (flag) Whether to take out what makes one block more active than another.
#' @noRd
block_offsets <- function(fit, balanced = TRUE) {
  weights <- Map(sum_by, sbm_node_weights(fit), fit$labels, fit$blocks)
  shares <- lapply(weights, function(weight) weight / sum(weight))
  activity <- function(values, join) {
    outer(c(values %*% shares$columns), c(shares$rows %*% values), join)
  }
  link <- family_of(fit)$link$name
  finite <- fit$levels[is.finite(fit$levels)]
  levels <- fit$levels - if (length(finite) > 0) stats::median(finite) else 0
  if (link == "identity") {
    mean_effort <- if (has_dyad_terms(fit)) dyad_terms(fit)$mean_effort else 1
    return(mean_effort * (levels - balanced * activity(levels, "+")))
  }
  # A pair with no links, or no zeros, has an infinite level.
  farthest <- 8
  if (link == "logit") {
    # Odds do not add up as rates do: one full pair would outweigh all others.
    reach <- range(levels[abs(levels) < farthest], 0) + c(-1, 1)
    levels <- pmin(pmax(levels, reach[1]), reach[2])
    return(levels - balanced * activity(levels, "+"))
  }
  levels <- pmin(pmax(levels, -farthest), farthest)
  levels - balanced * log(activity(exp(levels), "*"))
}

#' The covariance of the effects with nodes as the replicates, and the `df` of each
#' @param fit (`exchnet_sbm`) The fit.
#' @param by_dyads (matrix) Their covariance with dyads as the replicates; 0 for a held effect.
#' @noRd
node_level_variance <- function(fit, by_dyads) {
  balanced <- needs_regression(fit) || !knows_all_labels(fit)
  found <- regress_on_nodes(fit, block_offsets(fit, balanced))
  traits <- is_trait(fit$covariates)
  varies <- vapply(fit$covariates, function(term) {
    term$kind != "sum" | !c(isTRUE(all(term$rows == 0)), isTRUE(all(term$columns == 0)))
  }, logical(2))
  nodes <- vapply(fit$isolated, function(isolated) sum(!isolated), numeric(1))
  left <- pmax(nodes - 1 - rowSums(varies[, traits, drop = FALSE]), 1)
  least <- function(values) apply(varies, 2, function(own) min(values[own]))
  # The nodes' variance has paid for the intercept, and not for the traits.
  inflation <- ifelse(traits, least(pmax(nodes - 1, 1)) / least(left), 1)
  variances <- pmax(diag(by_dyads), inflation * pmax(diag(found$covariance), diag(found$clustered)))
  errors <- sqrt(variances + (fit$effects - found$effects)^2)
  scaled <- errors / sqrt(diag(found$covariance))
  list(shared = unname(found$covariance * outer(scaled, scaled)), effect_df = unname(least(left)))
}

#' What each term, the nodes' abundance and the blocks add in turn to the log-likelihood
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
explained_parts <- function(fit) {
  loglik <- function(model, labels = one_block_labels(fit)) {
    model$known <- lapply(labels, function(code) list(code = code))
    model$sampling <- plain_design
    shares <- lapply(labels[node_sides(fit)], function(code) proportions(tabulate(code))[code])
    found <- call_core(core_sbm_estimate(sbm_problem(model), list(labels), fit$control))
    max(found$trace) - sum(log(unlist(shares)))
  }
  bare <- fit
  bare$node_effects <- bare$held <- NULL
  terms <- vapply(seq(0, length(fit$covariates)), function(count) {
    loglik(replace(bare, "covariates", list(fit$covariates[seq_len(count)])))
  }, numeric(1))
  multiplies <- !is_additive(family_of(fit))
  if (multiplies) bare <- with_regression(replace(bare, "degree_corrected", TRUE))
  bare$held <- NULL
  gain <- pmax(diff(c(terms, if (multiplies) loglik(bare), loglik(bare, fit$labels))), 0)
  list2DF(list(
    part = c(names(fit$covariates), if (multiplies) "abundance", "blocks"), gain = gain,
    share = gain / max(sum(gain), 1e-300)
  ))
}
