#' Secondary extinctions
#'
#' Removes the nodes of one side in turn, and gives the share of the other side that still has a
#' partner. Nodes without links are left out.
#'
#' Nothing is simulated: the curve is the exact mean over all random orders, or over the orders of
#' the nodes that tie. The area under the random curve is the index `robustness_rows` or
#' `robustness_columns` of [network_indices()]. The band is not the spread between orders: at each
#' share removed, it is the interval for what the site gives on average when it is sampled again
#' (see [site_intervals]). A web with missing dyads or unequal effort is refused.
#'
#' @inheritParams network_indices
#' @param remove (string) The side that is removed: `"rows"` or `"columns"`.
#' @param order (character) `"random"`, `"most_linked"` or `"least_linked"` first, `"rarest"` first
#'   by their totals, or the names of nodes in order. Nodes that are not named go last, at random.
#' @return A data frame with a row for each number `removed`, thinned to 501 rows on a longer side:
#'   its `share` of the side, the share `surviving`, `std.error`, `conf.low` and `conf.high`. For a
#'   list, `network` comes first. `plot()` gives a ggplot object.
#' @examples
#' web <- example_network("memmott1999")
#' head(extinction_curve(web, "rows", "most_linked"))
#' plot(extinction_curve(web))
#' @family one site
#' @export
extinction_curve <- function(x, remove = "rows", order = "random", level = 0.95, type = NULL) {
  side <- match(check_choice(remove, c("rows", "columns")), c("rows", "columns"))
  if (!are_texts(order) || length(order) == 0L || anyNA(order) || anyDuplicated(order) > 0L) {
    abort_argument(order, "order", "the name of an order, or distinct names of nodes")
  }
  check_level(level)
  if (is_network_list(x)) {
    return(site_tables(x, function(web) extinction_curve(web, remove, order, level), type))
  }
  x <- site_web(x, type, "extinction_curve()", "bipartite")
  refuse_for(c(missing_dyads_reason(x), unequal_effort_reason(x)), "extinction_curve()")
  turns <- removal_turns(x, remove, order)
  nodes <- length(heaviest_nodes(x)[[side]])
  removed <- unique(round(seq(0, nodes, length.out = min(nodes, 500) + 1)))
  values <- call_core(core_extinction(
    x, side - 1L, turns$ranks, turns$by_degree, removed / nodes, deletion_groups(x)
  ))
  limits <- site_limits(values, x, list(scale = "identity", lower = 0, upper = 1), level)
  # Before the first removal and after the last, every web gives the same.
  ends <- c(1L, length(removed))
  limits$std.error[ends] <- 0
  limits$conf.low[ends] <- limits$conf.high[ends] <- c(1, 0)
  limits$reason[ends] <- NA
  new_site_table(
    c(list(removed = removed, share = removed / nodes, surviving = values$estimate), limits),
    sprintf(
      "Survival of the %s as the %s are removed %s\n%s %s", c("columns", "rows")[side], remove,
      turns$words, describe_level(level), site_method(x)$intervals
    ),
    site_note(x), "exchnet_extinction"
  )
}

#' A node's turn is its entry of `ranks` plus `by_degree` times its degree; `words` say so
#' @inheritParams extinction_curve
#' @noRd
removal_turns <- function(x, remove, order) {
  names <- node_names(x, remove)
  turns <- function(words, by_degree = 0, ranks = numeric(length(names))) {
    list(words = words, by_degree = by_degree, ranks = as.double(ranks))
  }
  switch(if (length(order) == 1L) order else "",
    random = turns("at random"),
    most_linked = turns("from the most linked", -1),
    least_linked = turns("from the least linked", 1),
    rarest = turns("from the rarest", ranks = node_totals(x)[[remove]]),
    turns("in the order given", ranks = match(seq_along(names), match_nodes(order, names, c(
      "{.arg order} names no node of that side: {list_names(absent)}.",
      i = "The orders are {.val {c('random', 'most_linked', 'least_linked', 'rarest')}}."
    )), nomatch = length(order) + 1L))
  )
}

#' @rdname extinction_curve
#' @param ... Not used.
#' @export
plot.exchnet_extinction <- function(x, ...) {
  check_no_dots(...)
  needed <- c("share", "surviving", "conf.low", "conf.high")
  check_parts(vapply(needed, function(name) is.numeric(x[[name]]), NA), "extinction_curve()")
  curves <- as.data.frame(x)
  network <- curves[["network"]] %||% rep("", nrow(curves))
  curves$network <- factor(network, unique(network))
  title <- strsplit(attr(x, "title") %||% "Survival", "\n", fixed = TRUE)[[1L]]
  curve_plot(curves, "share", "surviving") +
    ggplot2::labs(
      x = "Share removed", y = "Share surviving", title = title[1L],
      caption = if (length(title) > 1L) paste0("Band: ", title[2L], ".")
    )
}
