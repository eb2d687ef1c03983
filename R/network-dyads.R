#' @param pairs (list) `row`, `column` and any more vectors of their length.
#' @param type (string) The network's type; if undirected, the upper triangle is kept.
#' @noRd
each_dyad_once <- function(pairs, type) {
  if (type == "undirected") lapply(pairs, `[`, pairs$row < pairs$column) else pairs
}

#' Compressed columns from distinct dyads
#' @param pairs (list) `row` and `column`, with an undirected dyad once.
#' @param size (integer) Rows and columns.
#' @param type (string) The network's type.
#' @param value (numeric or NULL) The dyads' values, none of them 0.
#' @noRd
compress_pairs <- function(pairs, size, type, value = NULL) {
  sparse <- call_core(core_assemble(
    pairs$row, pairs$column, value %||% numeric(), size, type != "bipartite", TRUE,
    if (type == "undirected") "sum" else "none"
  ))$values
  if (is.null(value)) sparse[c("start", "index")] else sparse
}

#' A number for each dyad, in the order of the network's nodes
#' @param values (any) Must be a matrix of them, matched by name if it and the network have names.
#' @param x (network) The network.
#' @param arg (string) The argument's name.
#' @noRd
align_dyads <- function(values, x, arg) {
  wanted <- sprintf("numbers for the %d x %d dyads, as a matrix", x$dim[1], x$dim[2])
  if (length(dim(values)) != 2) abort_argument(values, arg, wanted)
  check_cells(prod(dim(values)), "A value for every dyad", copies = 6)
  values <- as.matrix(values)
  place <- lapply(1:2, function(side) {
    nodes <- dimnames(x)[[side]]
    given <- dimnames(values)[[side]]
    unnamed <- is.null(nodes) || is.null(given)
    if (unnamed) seq_len(dim(values)[side]) else locate_by_name(nodes, given, arg)
  })
  if (any(lengths(place) != x$dim) || !(is.numeric(values) || is.logical(values))) {
    abort_argument(values, arg, wanted)
  }
  matrix(as.double(values[place[[1]], place[[2]]]), x$dim[1])
}

#' The same, for a value that the two ends of an undirected dyad share
#' @param values (any) Must be such a matrix, symmetric if the network is undirected.
#' @param x (network) The network.
#' @param arg (string) The argument's name.
#' @noRd
dyad_matrix <- function(values, x, arg) {
  values <- align_dyads(values, x, arg)
  uneven <- if (x$type == "undirected") which(values != t(values), arr.ind = TRUE)
  if (NROW(uneven) > 0) {
    abort_input("{.arg {arg}} must be symmetric for an undirected network, and is not at
                 {describe_cell(x, uneven[1, 1], uneven[1, 2])}.")
  }
  values
}

#' The rows and columns, from 1, of the entries of compressed columns
#' @param sparse (list) `start` and `index`.
#' @noRd
expand_columns <- function(sparse) {
  counts <- diff(sparse$start)
  list(row = sparse$index + 1L, column = rep.int(seq_along(counts), counts))
}
