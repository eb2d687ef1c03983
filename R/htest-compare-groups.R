#' Compare groups of networks by permuting their labels
#' @param copies (named list) For each network, the estimates of its thinned copies.
#' @param statistic (list) From `comparison_statistic()`.
#' @param design (list) The factors `groups` and `strata`.
#' @inheritParams compare_networks
#' @noRd
test_groups <- function(copies, statistic, design, level, replicates) {
  values <- comparison_values(copies, statistic)
  measured <- rowSums(!is.na(values)) > 0L
  shared <- colSums(is.na(values[measured, , drop = FALSE])) == 0L
  groups <- droplevels(design$groups[measured])
  strata <- design$strata[measured]
  check_replication(groups, strata, any(shared))
  used <- values[measured, shared, drop = FALSE]

  pairs <- utils::combn(levels(groups), 2L, simplify = FALSE)
  tests <- lapply(pairs, function(pair) {
    inside <- groups %in% pair
    permutation_test(used[inside, , drop = FALSE], groups[inside], strata[inside], replicates)
  })
  overall <- tests[[1L]]
  if (length(pairs) > 1L) overall <- permutation_test(used, groups, strata, replicates)
  contrasts <- do.call(Map, c(list(c), Map(function(test, pair) {
    limits <- shift_interval(test, 1 - level)
    list(
      first = rep(pair[[1L]], ncol(used)), second = rep(pair[[2L]], ncol(used)),
      term = colnames(used), estimate = test$effect, conf.low = limits[, 1L],
      conf.high = limits[, 2L], p.value = test$p,
      p.adjusted = pmin(length(pairs) * test$adjusted, 1)
    )
  }, tests, pairs)))
  lead <- which.max(unlist(lapply(tests, `[[`, "observed")))
  list(
    title = "Permutation test between groups", statistic = c(Welch = max(overall$observed)),
    parameter = c(networks = nrow(used), relabellings = nrow(overall$members[[1L]])),
    p.value = min(overall$adjusted), lead = lead, level = level, values = values,
    interval = c(contrasts$conf.low[[lead]], contrasts$conf.high[[lead]]), contrasts = contrasts,
    notes = c(
      label_remarks(ifelse(measured, NA, "Left out: it gives no value."), rownames(values)),
      label_remarks(ifelse(shared, NA, "Left out: NA in some network."), colnames(values)),
      if (any(is.infinite(contrasts$conf.low))) {
        "An unbounded interval means that there are too few networks to show any difference."
      },
      if (anyNA(contrasts$estimate)) "A contrast is NA where two groups share no stratum."
    )
  )
}

#' Stop unless group labels can be permuted
#' @param groups,strata (factor) The labels of the networks that gave a value.
#' @param any_term (flag) Whether some term is known for all of them.
#' @noRd
check_replication <- function(groups, strata, any_term) {
  if (!any_term || nlevels(groups) < 2L || nlevels(groups) == length(groups)) {
    abort_input(c(
      "A test of {.arg groups} needs at least two, and several networks in one of them.",
      i = "{length(groups) * any_term} network{?s} gave a value, in {nlevels(groups)} group{?s}.",
      i = "To compare single networks, leave {.arg groups} out."
    ))
  }
  if (all(rowSums(table(strata, groups) > 0L) < 2L)) {
    abort_input("No stratum holds networks of two groups, so {.arg strata} leaves nothing to test.")
  }
}

#' The permutation test of some groups, term by term and jointly
#' @param values (matrix) A row for each network and a column for each term.
#' @param groups,strata (factor) The label of each network.
#' @param replicates (integer) The most relabellings, besides the observed one.
#' @return What `welch_statistics()` needs; each term's `observed` statistic, `p`, and `adjusted` p
#'   (Westfall and Young's single step); and the `effect` of the first group against the rest.
#' @noRd
permutation_test <- function(values, groups, strata, replicates) {
  groups <- as.integer(droplevels(groups))
  strata <- as.integer(droplevels(strata))
  check_cells((replicates + 1) * max(dim(values)) * max(groups), "The permutation test")
  centre <- function(x) x - (rowsum(x, strata) / tabulate(strata))[strata, , drop = FALSE]
  labels <- call_core(core_relabellings(groups, strata, replicates))
  test <- list(
    values = unname(centre(values)), first = drop(centre(cbind(as.double(groups == 1L)))),
    members = lapply(seq_len(max(groups)), function(group) (labels == group) + 0)
  )
  # What is left of a constant term after centring is rounding error.
  test$values[, colSums(abs(test$values)) <= 1e-12 * colSums(abs(values))] <- 0
  statistics <- welch_statistics(test$values, test$members)
  largest <- statistics[cbind(seq_len(nrow(statistics)), max.col(statistics, "first"))]
  effect <- drop(test$first %*% test$values) / sum(test$first^2)
  effect[!is.finite(effect)] <- NA_real_
  c(test, list(
    observed = statistics[1L, ], p = share_as_large(statistics, statistics[1L, ]), effect = effect,
    adjusted = share_as_large(matrix(largest, length(largest), ncol(values)), statistics[1L, ])
  ))
}

#' The share of each column that is at least its observed value, ties up to rounding included
#' @param statistics (matrix) A row for each relabelling.
#' @param observed (numeric) A value for each column.
#' @noRd
share_as_large <- function(statistics, observed) {
  colMeans(statistics >= rep(observed * (1 - 1e-7) - 1e-12, each = nrow(statistics)))
}

#' Welch's weighted sum of squares between groups, for each relabelling and term
#' @param values (matrix) A row for each network and a column for each term, centred.
#' @param members (list) For each group, a 0/1 matrix of the networks in it under each relabelling.
#' @noRd
welch_statistics <- function(values, members) {
  scale <- sqrt(colSums(values^2))
  values <- values / rep(scale + (scale == 0), each = nrow(values))
  sizes <- lapply(members, function(member) sum(member[1L, ]))
  means <- Map(function(member, size) member %*% values / size, members, sizes)
  squares <- Map(function(member, size, mean) {
    member %*% values^2 - size * mean^2
  }, members, sizes, means)
  # The pooled variance counts as one more network in each group, so that none has variance 0.
  pooled <- Reduce(`+`, squares) / max(nrow(values) - length(members), 1L) + 1e-8
  weights <- Map(function(size, square) size^2 / (square + pooled), sizes, squares)
  centre <- Reduce(`+`, Map(`*`, weights, means)) / Reduce(`+`, weights)
  Reduce(`+`, Map(function(weight, mean) weight * (mean - centre)^2, weights, means))
}

#' The shifts between two groups that their test does not reject
#' @param test (list) From `permutation_test()`.
#' @param alpha (number) The level of the test.
#' @return A matrix with a row for each term and two columns.
#' @noRd
shift_interval <- function(test, alpha) {
  terms <- seq_along(test$effect)
  if (anyNA(test$effect)) {
    return(matrix(NA_real_, length(terms), 2L))
  }
  values <- test$values[, c(terms, terms), drop = FALSE]
  effect <- test$effect[c(terms, terms)]
  residuals <- values - outer(test$first, effect)
  # The search is over (0, 1), which `shift()` stretches over every distance from the effect.
  unit <- sqrt(colMeans(residuals^2)) + 1e-9 * abs(effect)
  unit <- (unit + (unit == 0) * 1e-12) * rep(c(-1, 1), each = length(terms))
  shift <- function(position) unit * position / (1 - position)
  position <- rep(0.5, length(effect))
  for (step in 2^-(2:16)) {
    statistics <- welch_statistics(residuals - outer(test$first, shift(position)), test$members)
    accepted <- share_as_large(statistics, statistics[1L, ]) > alpha + 1e-12
    position <- position + step * (2 * accepted - 1)
  }
  position[position > 0.999] <- 1
  matrix(effect + shift(position), ncol = 2L)
}
