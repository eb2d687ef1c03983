#' Sums by group
#' @param values (numeric or matrix) What to add up: a value, or a line, for each item.
#' @param group (integer) Each item's group.
#' @param count (integer) How many groups there are.
#' @return A vector, or a matrix with a line for each group.
#' @noRd
sum_by <- function(values, group, count) {
  sums <- call_core(core_sum_by(values, group, count))
  if (is.matrix(values)) matrix(sums, count) else sums
}

#' The totals of the `rows` and of the `columns`
#' @param x (network) The network.
#' @param links (list) Its links.
#' @noRd
node_totals <- function(x, links = network_links(x)) {
  Map(sum_by, list(rows = links$value, columns = links$value), links[c("row", "column")], x$dim)
}

#' The number of links of each of the `rows` and `columns`
#' @param x (network) The network.
#' @noRd
node_degrees <- function(x) {
  links <- network_links(x)
  list(rows = tabulate(links$row, x$dim[1]), columns = tabulate(links$column, x$dim[2]))
}

#' The same, but a directed network's nodes have their links out and in together, on both sides
#' @inheritParams node_degrees
#' @noRd
link_counts <- function(x) {
  degrees <- node_degrees(x)
  if (x$type == "directed") both_sides(degrees$rows + degrees$columns) else degrees
}
