#' Compare groups of networks by permuting their labels
#' @param sites (list) From `measure_sites()`.
#' @param design (list) From `comparison_design()`.
#' @inheritParams compare_networks
#' @noRd
test_groups <- function(sites, design, level, replicates) {
  values <- sites$values
  measured <- rowSums(!is.na(values)) > 0L
  cells <- replicate_cells(lapply(subset_parts(design, measured), droplevels))
  check_replication(cells)
  means <- cell_means(values[measured, , drop = FALSE], cells$of)
  tested <- colSums(rowsum(0 + !is.na(means), cells$groups) > 0) >= 2L
  if (!any(tested)) abort_input("No term has a value in two of the {.arg groups}.")
  noise <- cell_noise(sites$parts, design$groups, measured, cells$of)
  test <- function(groups, level) {
    inside <- cells$groups %in% groups
    permutation_test(
      means[inside, tested, drop = FALSE], lapply(noise[inside], `[`, tested, , drop = FALSE),
      cells$groups[inside], cells$strata[inside], replicates, level
    )
  }
  pairs <- utils::combn(levels(cells$groups), 2L, simplify = FALSE)
  tests <- lapply(pairs, test, level)
  overall <- if (length(pairs) > 1L) test(levels(cells$groups), NULL) else tests[[1L]]
  contrasts <- do.call(Map, c(list(c), Map(function(test, pair) {
    list(
      first = rep(pair[[1L]], sum(tested)), second = rep(pair[[2L]], sum(tested)),
      term = colnames(means)[tested], estimate = test$effect, conf.low = test$low,
      conf.high = test$high, p.value = test$p, p.adjusted = pmin(length(pairs) * test$adjusted, 1)
    )
  }, tests, pairs)))
  lead <- order(contrasts$p.adjusted, -unlist(lapply(tests, `[[`, "statistic")))[[1L]]
  list(
    title = "Permutation test between groups", statistic = c(Welch = max(overall$statistic)),
    parameter = c(
      networks = sum(measured),
      clusters = if (!is.null(design$cluster)) length(unique(design$cluster[measured])),
      relabellings = overall$relabellings
    ),
    p.value = min(overall$adjusted), lead = lead, level = level, values = values,
    interval = c(contrasts$conf.low[[lead]], contrasts$conf.high[[lead]]), contrasts = contrasts,
    ratio = sites$ratio, groups = design$groups,
    means = group_means(means, cells$groups, level, sites$least),
    notes = group_notes(sites, tested, contrasts, level)
  )
}

#' What a reader of the contrasts must know
#' @inheritParams test_groups
#' @param tested (logical) The terms that were used.
#' @param contrasts (list) The table.
#' @noRd
group_notes <- function(sites, tested, contrasts, level) {
  c(
    valueless_notes(sites, tested),
    label_remarks(ifelse(tested, NA, "Left out: no two groups give it."), colnames(sites$values)),
    if (any(is.infinite(contrasts$conf.low))) {
      "An unbounded interval means that there are too few networks to show any difference."
    },
    if (any(contrasts$p.value <= 1 - level & contrasts$p.adjusted > 1 - level, na.rm = TRUE)) {
      "An interval goes with `p.value`: it does not allow for testing several contrasts."
    },
    if (anyNA(contrasts$estimate)) "A contrast is NA where two groups share no stratum."
  )
}

#' Means by group, over the values that exist
#' @param values (matrix) A row for each item.
#' @param of (integer or factor) Each item's group.
#' @noRd
cell_means <- function(values, of) {
  counts <- rowsum(0 + !is.na(values), of)
  rowsum(values, of, na.rm = TRUE) / replace(counts, counts == 0, NA)
}

#' For each replicate, noise that makes its group's values as variable as the poorest group's
#'
#' A mean over subsamples varies less, and is less skewed, than the value of a web that is small to
#' begin with. With few small webs, a permutation test takes that for a difference. Subsamples of a
#' share f deviate from their mean by 1 - f of their variance, and the mean holds the rest.
#' @param parts (list) Those of `measure_sites()`.
#' @param groups (factor) Each network's.
#' @param measured (logical) The networks that are used.
#' @param of (integer) The replicate of each of those.
#' @return A matrix for each: a row for each term, and a column for each copy.
#' @noRd
cell_noise <- function(parts, groups, measured, of) {
  scaled <- lapply(parts, function(part) {
    own <- stats::ave(part$share, groups, FUN = function(shares) mean(shares, na.rm = TRUE))
    weight <- sqrt((max(own, na.rm = TRUE) - own) / (1 - own))
    Map(function(deviations, weight) {
      if (isTRUE(weight > 1e-4)) unname(deviations) * weight else matrix(0, nrow(deviations))
    }, part$deviations[measured], weight[measured])
  })
  lapply(split(seq_along(of), of), function(members) {
    own <- lapply(scaled, `[`, members)
    copies <- max(vapply(unlist(own, FALSE), ncol, 1L))
    recycled <- function(web) web[, rep_len(seq_len(ncol(web)), copies), drop = FALSE]
    do.call(rbind, lapply(own, function(webs) Reduce(`+`, lapply(webs, recycled)) / length(webs)))
  })
}

#' The permutation test of some groups, term by term and jointly
#' @param values (matrix) A row for each replicate and a column for each term.
#' @param noise (list) From `cell_noise()`.
#' @param groups,strata (vector) The label of each replicate.
#' @param replicates (integer or NULL) The relabellings, besides the observed one.
#' @param level (number or NULL) That of the limits, if there are two groups.
#' @return Each term's `statistic`, `p` and `adjusted` p; the `effect` of the first group against
#'   the rest, with its limits `low` and `high`; and the number of `relabellings`.
#' @noRd
permutation_test <- function(values, noise, groups, strata, replicates, level) {
  groups <- as.integer(droplevels(groups))
  strata <- match(strata, unique(strata))
  centre <- function(x) unname(x - cell_means(x, strata)[strata, , drop = FALSE])
  sums <- function(x) colSums(x, na.rm = TRUE)
  centred <- centre(values)
  # What is left of a constant term after centring is rounding error.
  is_constant <- sums(abs(centred)) <= 1e-12 * sums(abs(values))
  centred[, is_constant] <- 0 * centred[, is_constant]
  contrast <- centre((groups == 1L) + 0 * values)
  effect <- sums(contrast * centred) / sums(contrast^2)
  known <- replace(effect, !is.finite(effect), 0)
  residuals <- centred - contrast * rep(known, each = nrow(values))
  step <- sqrt(sums(residuals^2) / nrow(values)) + 1e-9 * abs(known)
  copies <- Map(function(own, added) {
    c(own, if (ncol(added) > 1L) as.vector(own) + added)
  }, asplit(centred, 1L), noise)
  least <- replicates %||% 4999L
  most <- replicates %||% as.integer(min(max(4e8 / length(values), least), 4e6))
  test <- call_core(core_group_test(
    copies, t(contrast), groups, strata, least, most, if (!is.null(level)) known else numeric(),
    step + (step == 0) * 1e-12, 1 - level %||% 0
  ))
  test$effect <- known
  # Far out, the largest statistic is that of whichever term has the longest tail.
  test$adjusted <- pmin(test$adjusted, ncol(values) * test$p)
  shown <- c("effect", "low", "high")
  replace(test, shown, lapply(test[shown], replace, !is.finite(effect), NA_real_))
}

#' Each group's mean of each term over its replicates, with Student's interval
#' @inheritParams permutation_test
#' @param least (numeric) The least that each term can be.
#' @noRd
group_means <- function(values, groups, level, least) {
  counts <- rowsum(0 + !is.na(values), groups)
  means <- cell_means(values, groups)
  df <- replace(counts - 1, counts < 2, NA)
  squares <- rowsum((values - means[as.integer(groups), , drop = FALSE])^2, groups, na.rm = TRUE)
  reach <- stats::qt((1 + level) / 2, df) * sqrt(squares / df / counts)
  list(
    group = rep(levels(groups), ncol(values)), term = rep(colnames(values), each = nlevels(groups)),
    estimate = c(means), conf.low = pmax(c(means - reach), rep(least, each = nlevels(groups))),
    conf.high = c(means + reach)
  )
}
