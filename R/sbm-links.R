#' The likeliest missing links
#'
#' Ranks dyads by the value that a block model expects of them.
#'
#' Among the unobserved dyads, `expected` is a prediction; in a 0/1 network it is the probability of
#' a link. Among the zeros it is only a ranking of where to look again: the model does not know how
#' often a link goes unnoticed, so it cannot say how likely a zero is to be wrong. Dyads of one
#' block pair tie, unless effort, covariates or degrees tell them apart.
#'
#' @param fit (block model fit) From [fit_sbm()].
#' @param among (string) `"unobserved"` or `"zeros"`. By default the unobserved dyads, or the zeros
#'   if there are none.
#' @param n (count) How many to return, at most. `Inf` gives all.
#' @return A data frame with `from`, `to`, their blocks `from_block` and `to_block`, and `expected`,
#'   the largest first. Its attribute `among` says which dyads were ranked.
#' @family blocks
#' @examples
#' set.seed(1)
#' blogs <- observe_dyads(example_network("french_blogs"), rho = 0.7)
#' missing_links(fit_sbm(blogs, blocks = 6), n = 5)
#' @export
missing_links <- function(fit, among = NULL, n = 20) {
  fit <- with_typical_effort(check_fit(fit))
  x <- fit$network
  among <- among %||% if (x$facts$missing > 0) "unobserved" else "zeros"
  check_choice(among, c("unobserved", "zeros"))
  if (!identical(n, Inf)) check_count(n)
  hidden <- among == "unobserved"
  candidates <- if (hidden) x$facts$missing else x$facts$observed - x$facts$links
  check_cells(5 * min(n, candidates), "This many links")

  # Where the candidates are among few dyads, listing those beats a search over rows.
  best <- if ((if (hidden) x$facts$missing else x$facts$observed) <= 2e6) {
    best_dyads(fit, each_dyad_once(network_dyads(x, !hidden), x$type), hidden, n)
  } else {
    search_rows(fit, hidden, n)
  }
  links <- named_dyads(x, best)
  links$from_block <- unname(fit$labels$rows[best$row])
  links$to_block <- unname(fit$labels$columns[best$column])
  links$expected <- best$expected
  structure(links, among = among, class = c("exchnet_links", "data.frame"))
}

#' The best `n` of some dyads and of the best so far
#' @param fit (block model fit) The fit.
#' @param dyads (list) Their `row` and `column`.
#' @param hidden (flag) Whether the candidates are the unobserved dyads, and not the zeros.
#' @param n (number) How many to keep.
#' @param best (list or NULL) An earlier result.
#' @noRd
best_dyads <- function(fit, dyads, hidden, n, best = NULL) {
  values <- dyad_values(fit$network, dyads$row, dyads$column)
  dyads <- lapply(dyads, `[`, which(if (hidden) is.na(values) else values == 0))
  dyads$expected <- predicted_means(fit, dyads$row, dyads$column)
  if (!is.null(best)) dyads <- Map(c, best, dyads)
  lapply(dyads, `[`, utils::head(order(-dyads$expected, na.last = NA), n))
}

#' Visit the rows from the most promising, until none can beat the best `n`
#' @param fit (block model fit) The fit.
#' @param hidden (flag) Whether the candidates are the unobserved dyads, and not the zeros.
#' @param n (number) How many to keep.
#' @noRd
search_rows <- function(fit, hidden, n) {
  x <- fit$network
  ceilings <- row_ceilings(fit, hidden)
  if (any(is.infinite(ceilings))) check_cells(prod(x$dim), "Ranking every dyad")
  best <- NULL
  visited <- 0
  for (rows in in_batches(order(-ceilings), x$dim[2])) {
    # The tolerance ends the search among dyads that tie but for a trace of doubt about a label.
    limit <- ceilings[rows[1]]
    if (length(best$row) == n && isTRUE(best$expected[n] >= limit - 1e-6 * abs(limit))) break
    visited <- check_cells(visited + length(rows) * x$dim[2], "Ranking these dyads")
    best <- best_dyads(fit, dyads_of_rows(x, rows), hidden, n, best)
  }
  best
}

#' The most that any dyad of each row can be expected to hold; Inf if that is not known
#' @param fit (block model fit) The fit.
#' @param hidden (flag) Whether the dyads are unobserved ones.
#' @noRd
row_ceilings <- function(fit, hidden) {
  if (!sbm_is_plain(fit) || (hidden && (!is.null(fit$unseen_means) || predicts_by_draws(fit)))) {
    return(rep(Inf, fit$network$dim[1]))
  }
  weights <- sbm_node_weights(fit)
  towards <- fit$memberships$rows %*% (fit$seen_means %||% fit$means)
  most <- towards[cbind(seq_len(nrow(towards)), max.col(towards, "first"))]
  extremes <- range(weights$columns)
  weights$rows * pmax(most * extremes[1], most * extremes[2])
}

#' @export
print.exchnet_links <- function(x, ...) {
  cat(switch(attr(x, "among") %||% "",
    unobserved = "The likeliest links among the unobserved dyads\n",
    zeros = "The zeros that fit least: a ranking of where to look again, not a probability\n"
  ))
  print(as.data.frame(x), digits = 3, row.names = FALSE)
  invisible(x)
}
