#' The likeliest missing links
#'
#' Ranks dyads by their chance of a link, from the nodes' numbers of partners, the covariates and
#' the blocks. Forbidden pairs are never listed.
#'
#' An unobserved dyad gets the `probability` of a value other than 0. Whatever the fit, it is
#' `1 - exp(-rate)`, where the rate is the product of the effort, the covariates' effect, a shrunken
#' effect for each node, and a preference of the two blocks that is shrunk towards 1.
#'
#' A zero gets a `score`: that rate, with the geometric mean of a node's total and its number of
#' partners in place of its effect. It is only a ranking of where to look again, since the model
#' does not know how often a link goes unnoticed. [sbm_findings] says how well both predict.
#'
#' Neither is given for a network with no zeros or with over 2 million dyads, nor under
#' double-standard or degree sampling. Dyads are then ranked by `expected`, the fit's
#' [prediction][predict.exchnet_sbm], on which those of one block pair tie unless effort, covariates
#' or node effects tell them apart.
#'
#' @param fit (block model fit) From [fit_sbm()] or [fit_joint_sbm()]. Networks that share their
#'   means also share the preferences of their blocks.
#' @param among (string) `"unobserved"` or `"zeros"`. By default the unobserved dyads, or the zeros
#'   if there are none.
#' @param n (count) How many to return, at most, of each network. `Inf` gives all.
#' @return A data frame with `from`, `to`, their blocks `from_block` and `to_block`, `expected`, and
#'   `probability` or `score`, the likeliest first. Its attribute `among` says which dyads were
#'   ranked. A joint fit's has the column `network` first.
#' @family blocks
#' @examples
#' set.seed(1)
#' blogs <- observe_dyads(example_network("french_blogs"), rho = 0.7)
#' missing_links(fit_sbm(blogs, blocks = 6), n = 5)
#' @export
missing_links <- function(fit, among = NULL, n = 20) {
  fit <- check_any_fit(fit)
  if (is_joint(fit)) {
    return(joint_links(fit, among, n))
  }
  fit <- with_typical_effort(fit)
  x <- fit$network
  unobserved <- count_unobserved(fit)
  among <- among %||% if (unobserved > 0) "unobserved" else "zeros"
  check_choice(among, c("unobserved", "zeros"))
  if (!identical(n, Inf)) check_count(n)
  hidden <- among == "unobserved"
  candidates <- if (hidden) unobserved else x$facts$observed - x$facts$links
  check_cells(5 * min(n, candidates), "This many links")

  # Where the candidates are among few dyads, listing those beats a search over rows.
  best <- if ((if (hidden) x$facts$missing else x$facts$observed) <= 2e6) {
    dyads <- candidate_links(fit, each_dyad_once(network_dyads(x, !hidden), x$type), hidden)
    if (has_link_chances(fit)) dyads <- c(dyads, link_chances(fit, dyads$row, dyads$column, hidden))
    top_links(dyads, n)
  } else {
    search_rows(fit, hidden, n)
  }
  links <- named_dyads(x, best)
  links$from_block <- unname(fit$labels$rows[best$row])
  links$to_block <- unname(fit$labels$columns[best$column])
  links[names(best)[-(1:2)]] <- best[-(1:2)]
  structure(links, among = among, class = c("exchnet_links", "data.frame"))
}

#' The dyads that were not observed, and could hold a link
#' @param fit (block model fit) The fit.
#' @noRd
count_unobserved <- function(fit) {
  fit$network$facts$missing - count_forbidden(fit$network) - (fit$left_out %||% 0)
}

#' The `row`, `column` and `expected` value of those of some dyads that could be missing links
#' @param fit (block model fit) The fit.
#' @param dyads (list) Their `row` and `column`.
#' @param hidden (flag) Whether the candidates are the unobserved dyads, and not the zeros.
#' @noRd
candidate_links <- function(fit, dyads, hidden) {
  values <- dyad_values(fit$network, dyads$row, dyads$column)
  dyads <- lapply(dyads, `[`, which(if (hidden) is.na(values) else values == 0))
  dyads <- lapply(dyads, `[`, !is_forbidden(fit$network, dyads$row, dyads$column))
  c(dyads, list(expected = predicted_means(fit, dyads$row, dyads$column)))
}

#' @param dyads (list) From `candidate_links()`. Its last part ranks them.
#' @param n (number) How many to keep.
#' @noRd
top_links <- function(dyads, n) {
  lapply(dyads, `[`, utils::head(order(-dyads[[length(dyads)]], na.last = NA), n))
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
    dyads <- candidate_links(fit, dyads_of_rows(x, rows), hidden)
    best <- top_links(if (is.null(best)) dyads else Map(c, best, dyads), n)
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
