#' Take some of a network's nodes
#'
#' `x[i, j]` is the network of the rows `i` and the columns `j`, in that order. Its `NA`s, effort,
#' attributes, margins, sampling units and forbidden pairs follow. A one-mode network has one set of
#' nodes, so `x[i, ]`, `x[, i]` and `x[i, i]` are the same.
#'
#' @param x (network) From [as_network()] or [read_network()].
#' @param i,j (numeric, character or logical) The nodes to keep, each at most once; negative numbers
#'   leave nodes out. A missing index keeps all.
#' @param drop (any) Not used: the result is always a network.
#' @return A network.
#' @family networks
#' @examples
#' web <- example_network("Safariland")
#' web[-1, colSums(as.matrix(web)) > 5]
#' @name network_subset
#' @export
`[.exchnet_network` <- function(x, i, j, drop = FALSE) {
  if (nargs() - (!missing(drop)) < 3) {
    return(if (missing(i)) x else NextMethod())
  }
  x <- validate_network(x)
  nodes <- list(
    if (!missing(i)) index_nodes(i, node_names(x), "i"),
    if (!missing(j)) index_nodes(j, node_names(x, "columns"), "j")
  )
  if (x$type != "bipartite") {
    if (all(lengths(nodes) > 0) && !identical(nodes[[1]], nodes[[2]])) {
      abort_input(c(
        "A one-mode network has one set of nodes, but {.arg i} and {.arg j} differ.",
        i = "Use {.code x[i, ]}, or {.code as.matrix(x)[i, j]} for a part of its matrix."
      ))
    }
    nodes <- rep(list(nodes[[1]] %||% nodes[[2]]), 2)
  }
  sub_network(x, Map(function(kept, count) kept %||% seq_len(count), nodes, x$dim))
}

#' The positions of the nodes that an index chooses
#' @param index (any) Must be numbers, names or flags.
#' @param names (character) The side's names.
#' @param arg (string) The argument's name.
#' @noRd
index_nodes <- function(index, names, arg) {
  count <- length(names)
  if (is.character(index) || is.factor(index)) {
    index <- match_nodes(as.character(index), names, "The network lacks {list_names(absent)}.")
  }
  fits <- if (is.logical(index)) {
    length(index) %in% c(1, count) && !anyNA(index)
  } else {
    are_numbers(index, NULL, -count, count) && all(index == round(index)) &&
      (all(index >= 0) || all(index <= 0))
  }
  if (!fits) {
    wanted <- sprintf("names, %1$d flags, or positions of one sign up to %1$d", count)
    abort_argument(index, arg, wanted)
  }
  kept <- seq_len(count)[index]
  if (length(kept) == 0) abort_input("{.arg {arg}} keeps no node, and a network needs one.")
  twice <- anyDuplicated(kept)
  if (twice > 0) abort_input("{.arg {arg}} takes {.val {names[kept[twice]]}} twice.")
  kept
}

#' A network of some of another's nodes, perhaps with new links
#' @param x (network) The network, which gives the mask, names and effort.
#' @param nodes (list of two) The rows and the columns to keep, in order.
#' @param links (list) The links, in the numbering of `x`. New ones leave no sampling units.
#' @param kept (number) The factor by which effort has shrunk.
#' @noRd
sub_network <- function(x, nodes, links = network_links(x), kept = 1) {
  same_links <- missing(links)
  rows <- nodes[[1L]]
  columns <- nodes[[2L]]
  if (length(rows) == 0L || length(columns) == 0L) abort_input("Thinning left no links.")
  renumber <- function(pairs) {
    replace(pairs, c("row", "column"), list(match(pairs$row, rows), match(pairs$column, columns)))
  }
  compress <- function(pairs) {
    compress_pairs(renumber(pairs), lengths(nodes), "bipartite", pairs$value)
  }
  mask <- x$mask
  if (mask$form == "nodes") {
    mask[c("rows", "columns")] <- list(mask$rows[rows], mask$columns[columns])
  } else if (mask$form != "complete") {
    observed <- x$facts$observed < x$facts$missing
    mask <- c(
      list(form = if (observed) "observed" else "missing"), compress(network_dyads(x, observed))
    )
  }
  effort <- x$effort
  if (!is.null(effort)) {
    effort <- list(
      rows = effort$rows[rows], columns = effort$columns[columns],
      dyads = effort$dyads[rows, columns, drop = FALSE]
    )
  }
  tables <- Map(function(table, keep) {
    node_table(length(keep), attributes = lapply(table, `[`, keep))
  }, x$nodes[c("rows", "columns")], nodes)
  margins <- if (!is.null(x$margins)) {
    Map(subset_parts, list(rows = x$margins$rows, columns = x$margins$columns), nodes)
  }
  effort <- scale_effort(effort, kept, x$type)
  values <- if (same_links) call_core(core_values_among(x, rows, columns)) else compress(links)
  part <- new_network(values, x$type, lengths(nodes), mask, tables, effort, margins)
  if (part$facts$missing == 0) part$mask <- list(form = "complete")
  part[c("samples", "forbidden", "site", "declared")] <- list(
    if (same_links && !is.null(x$samples)) sort_entries(renumber(x$samples)),
    if (!is.null(x$forbidden)) sort_pairs(renumber(x$forbidden)), x$site, x$declared
  )
  part
}

#' The rows and the columns that have a link, in their own order; in a one-mode network, either way
#' @param x (network) One with no negative value.
#' @param most (number) How many of each side to keep: those with the largest totals.
#' @noRd
heaviest_nodes <- function(x, most = Inf) {
  totals <- node_totals(x)
  if (x$type != "bipartite") totals <- both_sides(totals$rows + totals$columns)
  lapply(totals, function(totals) {
    linked <- which(totals > 0)
    if (length(linked) > most) sort(order(-totals)[seq_len(most)]) else linked
  })
}
