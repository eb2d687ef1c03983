#' A network of some of another's nodes, perhaps with new links
#' @param x (network) The network, which gives the mask, names and effort.
#' @param nodes (list of two) The rows and the columns to keep, in order.
#' @param links (list) The links, by column, in the numbering of `x`.
#' @param kept (number) The factor by which effort has shrunk.
#' @noRd
sub_network <- function(x, nodes, links = network_links(x), kept = 1) {
  rows <- nodes[[1L]]
  columns <- nodes[[2L]]
  if (length(rows) == 0L || length(columns) == 0L) abort_input("Thinning left no links.")
  compress <- function(entries) {
    row <- match(entries$row, rows)
    column <- match(entries$column, columns)
    inside <- !is.na(row) & !is.na(column)
    sparse <- list(
      start = c(0L, cumsum(tabulate(column[inside], length(columns)))), index = row[inside] - 1L
    )
    sparse$value <- entries$value[inside]
    sparse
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
    first <- which.max(lengths(effort) > 0L)
    effort[[first]] <- effort[[first]] * kept
  }
  tables <- Map(function(table, keep) {
    node_table(length(keep), attributes = lapply(table, `[`, keep))
  }, x$nodes[c("rows", "columns")], nodes)
  new_network(compress(links), x$type, lengths(nodes), mask, tables, effort)
}

#' The rows and the columns that have a link, in their own order
#' @param x (network) One with no negative value.
#' @param most (number) How many of each side to keep: those with the largest totals.
#' @noRd
heaviest_nodes <- function(x, most = Inf) {
  lapply(node_totals(x), function(totals) {
    linked <- which(totals > 0)
    if (length(linked) > most) sort(order(-totals)[seq_len(most)]) else linked
  })
}
