# Normal scores at which each network's limits are worked out; p-values are interpolated.
contrast_scores <- c(seq(0, 4, by = 0.2), seq(4.5, 8, by = 0.5))

largest_contrast_count <- 1e5

#' Compare every pair of networks on every term
#' @param copies (named list) For each network, the estimates of its thinned copies.
#' @param statistic (list) One of `comparison_statistics()`.
#' @inheritParams compare_networks
#' @noRd
test_contrasts <- function(copies, statistic, level, replicates) {
  values <- comparison_values(copies, statistic)
  count <- choose(nrow(values), 2) * ncol(values)
  if (count > largest_contrast_count) {
    abort_limit(c(
      "This makes {format_count(count)} contrasts; the limit is
       {format_count(largest_contrast_count)}.",
      i = "Compare fewer networks or terms, or give {.arg groups}."
    ))
  }
  wanted <- stats::qnorm((1 - level) / 2, lower.tail = FALSE)
  scores <- sort(unique(c(contrast_scores, wanted)))
  reaches <- lapply(copies, network_reaches, statistic, colnames(values), scores)

  # Networks and terms are stacked, with the terms varying fastest.
  pairs <- utils::combn(nrow(values), 2L)
  term <- rep_len(seq_len(ncol(values)), count)
  networks <- pairs[, rep(seq_len(ncol(pairs)), each = ncol(values)), drop = FALSE]
  first <- (networks[1L, ] - 1L) * ncol(values) + term
  second <- (networks[2L, ] - 1L) * ncol(values) + term
  effect <- t(values)[first] - t(values)[second]
  sizes <- vapply(copies, compared_size, 1, statistic$side)
  # The smaller web of a pair gets its allowance, for the share of the other's nodes that it lacks.
  lacking <- pmax(1 - sizes[networks[1L, ]] / sizes[networks[2L, ]], 0)
  surplus <- pmax(1 - sizes[networks[2L, ]] / sizes[networks[1L, ]], 0)
  reach <- function(way, at, share) {
    stack <- function(kind) do.call(rbind, lapply(reaches, `[[`, c(kind, way)))[at, , drop = FALSE]
    matched <- stack("matched")
    matched + replace(share * pmax(stack("own") - matched, 0), share == 0 | matched == Inf, 0)
  }
  below <- sqrt(reach("down", first, lacking)^2 + reach("up", second, surplus)^2)
  above <- sqrt(reach("up", first, lacking)^2 + reach("down", second, surplus)^2)
  towards_zero <- above
  towards_zero[which(effect > 0), ] <- below[which(effect > 0), ]
  z <- score_at_reach(abs(effect), towards_zero, scores)

  at <- match(wanted, scores)
  p <- 2 * stats::pnorm(-z)
  adjust <- adjust_by_maximum(!is.na(z), first, second, lapply(reaches, `[[`, "root"), replicates)
  adjusted <- adjust(z)
  lead <- c(which.max(z), 1L)[[1L]]
  # The heading's interval leaves out no difference exactly when its adjusted p-value is small.
  critical <- if (sum(!is.na(z)) > 1L) {
    stats::uniroot(function(z) adjust(z) - (1 - level), c(0, 38), tol = 1e-9)$root
  } else {
    wanted
  }
  at_critical <- function(reach) {
    stats::approx(scores, reach[lead, ], critical, rule = 2L, na.rm = FALSE)$y
  }
  list(
    title = if (statistic$method == "bedd") "BEDD z test" else "Jackknife test",
    statistic = if (count == 1) c(z = sign(effect) * z) else c(`max |z|` = z[[lead]]),
    p.value = adjusted[[lead]], lead = lead, level = level, values = values,
    ratio = stats::setNames(rep_len(statistic$ratio, ncol(values)), colnames(values)),
    interval = effect[[lead]] + c(-at_critical(below), at_critical(above)),
    contrasts = list(
      first = names(copies)[networks[1L, ]], second = names(copies)[networks[2L, ]],
      term = colnames(values)[term], estimate = effect,
      conf.low = effect - below[, at], conf.high = effect + above[, at],
      p.value = p, p.adjusted = adjusted
    ),
    notes = if (anyNA(z)) {
      "A contrast is NA where a network, once thinned, has too few nodes or links for an interval."
    }
  )
}

#' The nodes that a network's value rests on; 1 if its interval is not over nodes
#' @param copies (list) The estimates of its thinned copies.
#' @param side (integer or NULL) The side whose nodes count, or NULL for the geometric mean of both.
#' @noRd
compared_size <- function(copies, side) {
  # The jackknife over a side has one degree of freedom fewer than it has nodes.
  nodes <- average_copies(copies, function(one) {
    sides <- if (is.null(one$parts$nodes)) c("rows", "columns") else c("nodes", "nodes")
    vapply(sides, function(part) (one$parts[[part]]$df[1L] %||% NA) + 1, 1)
  })
  if (anyNA(nodes)) 1 else exp(mean(log(nodes[side %||% 1:2])))
}

#' How far one network's limits lie from its values, on the scale of the comparison
#' @param copies (list) The estimates of its thinned copies.
#' @param statistic (list) One of `comparison_statistics()`.
#' @param terms (character) The terms compared.
#' @param scores (numeric) The normal scores of the limits.
#' @return For its `own` limits and its `matched` ones, `down` and `up`, with a row for each term
#'   and a column for each score; and `root`, whose cross product is a covariance with the terms'
#'   correlations and intervals of the matched width.
#' @noRd
network_reaches <- function(copies, statistic, terms, scores) {
  at <- match(terms, names(copies[[1L]]$estimate))
  reaches <- lapply(c(own = FALSE, matched = TRUE), function(matched) {
    both <- average_copies(copies, function(one) {
      limits <- one_sided_limits(one, stats::pnorm(-scores), matched)
      centre <- comparison_scale(unname(one$estimate[at]), statistic)
      cbind(
        centre - comparison_scale(limits$low[at, , drop = FALSE], statistic),
        comparison_scale(limits$high[at, , drop = FALSE], statistic) - centre
      )
    })
    lower <- seq_along(scores)
    list(down = both[, lower, drop = FALSE], up = both[, -lower, drop = FALSE])
  })
  covariance <- average_copies(copies, function(one) one$covariance[at, at, drop = FALSE])
  correlation <- covariance / tcrossprod(sqrt(pmax(diag(covariance), 0)))
  correlation[!is.finite(correlation)] <- 0
  diag(correlation) <- 1
  spectrum <- eigen(correlation, symmetric = TRUE)
  # The symmetric root does not depend on the signs that LAPACK gives the eigenvectors.
  root <- spectrum$vectors %*% (sqrt(pmax(spectrum$values, 0)) * t(spectrum$vectors))
  one <- which.max(scores >= 1)
  width <- (reaches$matched$down[, one] + reaches$matched$up[, one]) / 2
  width[!is.finite(width)] <- 0
  c(reaches, list(root = root * rep(width, each = length(at))))
}

#' The normal score at which each contrast's limit reaches no difference
#' @param distance (numeric) The size of each contrast.
#' @param reach (matrix) For each contrast, how far its limit lies from it at each score.
#' @param scores (numeric) The scores, rising from 0.
#' @noRd
score_at_reach <- function(distance, reach, scores) {
  short <- rowSums(reach < distance)
  step <- pmin(pmax(short, 1L), length(scores) - 1L)
  from <- reach[cbind(seq_along(distance), step)]
  to <- reach[cbind(seq_along(distance), step + 1L)]
  z <- scores[step] + diff(scores)[step] * (distance - from) / (to - from)
  z[which(short == 0L)] <- 0
  # Past this score, the p-value is 0 in double precision.
  pmin(z, 38)
}

#' Adjust p-values by the distribution of the largest of correlated normal scores
#' @param tested (logical) Whether each contrast has a score.
#' @param first,second (integer) The stacked values that each contrast compares.
#' @param roots (list) For each network, a root of its covariance.
#' @param replicates (integer) The number of draws.
#' @return A function from the sizes of scores to their adjusted p-values.
#' @noRd
adjust_by_maximum <- function(tested, first, second, roots, replicates) {
  tested <- which(tested)
  if (length(tested) <= 1L) {
    return(function(z) 2 * stats::pnorm(-z))
  }
  check_cells(replicates * length(roots) * nrow(roots[[1L]]), "Adjusting the p-values")
  draws <- do.call(cbind, lapply(roots, function(root) {
    matrix(stats::rnorm(replicates * nrow(root)), replicates) %*% root
  }))
  variances <- unlist(lapply(roots, function(root) colSums(root^2)), use.names = FALSE)
  errors <- sqrt(variances[first] + variances[second])
  largest <- numeric(replicates)
  for (k in tested[errors[tested] > 0]) {
    largest <- pmax.int(largest, abs(draws[, first[[k]]] - draws[, second[[k]]]) / errors[[k]])
  }
  largest <- sort(largest)
  function(z) {
    p <- 2 * stats::pnorm(-z)
    exceeding <- replicates - findInterval(z, largest, left.open = TRUE)
    # Bonferroni's bound takes over where the draws run out.
    pmin(pmax((1 + exceeding) / (1 + replicates), p), length(tested) * p)
  }
}
