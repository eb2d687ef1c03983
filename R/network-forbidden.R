#' Whether some pairs are forbidden
#' @param x (network) The network.
#' @param row,column (integer) Their positions.
#' @noRd
is_forbidden <- function(x, row, column) {
  cell <- function(row, column) (column - 1) * x$dim[1] + row
  cell(row, column) %in% cell(x$forbidden$row, x$forbidden$column)
}

#' Hide the pairs that cannot interact, and remember them
#' @param x (network) The network.
#' @param pairs (list) Their `row` and `column`.
#' @noRd
with_forbidden <- function(x, pairs) {
  linked <- which(dyad_values(x, pairs$row, pairs$column) != 0)[1]
  if (!is.na(linked)) {
    abort_input(c(
      "The pair in {describe_cell(x, pairs$row[linked], pairs$column[linked])} has a link, but is
       {.arg forbidden}.",
      i = "Correct the data, or take the pair out of {.arg forbidden}."
    ))
  }
  pairs <- list(row = c(x$forbidden$row, pairs$row), column = c(x$forbidden$column, pairs$column))
  listed <- compress_pairs(pairs, x$dim, x$type)
  if (length(listed$index) == 0) {
    return(x)
  }
  x$forbidden <- expand_columns(listed)
  with_mask(x, c(list(form = "missing"), listed))
}

#' The positions of the pairs that the user's `forbidden` marks
#' @param x (network) The network.
#' @param forbidden (any) Must be a logical matrix, or a table of pairs.
#' @param quiet (flag) Whether names that the network lacks are to be expected.
#' @noRd
locate_forbidden <- function(x, forbidden, quiet = FALSE) {
  if (is_table_of_names(forbidden)) {
    return(match_forbidden(forbidden, list(node_names(x), node_names(x, "columns")), quiet))
  }
  marks <- if (length(dim(forbidden)) == 2) align_dyads(forbidden, x, "forbidden")
  if (!is.null(marks) && x$type != "bipartite") diag(marks) <- 0
  if (is.null(marks) || !all(marks %in% 0:1)) {
    abort_argument(forbidden, "forbidden", "a matrix of TRUE and FALSE, or a table of pairs")
  }
  cells <- unname(which(marks == 1, arr.ind = TRUE))
  list(row = cells[, 1], column = cells[, 2])
}

#' @param x (any) The user's `forbidden`.
#' @noRd
is_table_of_names <- function(x) {
  (is.data.frame(x) || (is.matrix(x) && is.character(x))) && ncol(x) >= 2
}

#' @param table (data frame or character matrix) Pairs, in its first two columns.
#' @param names (list) The names of the rows and of the columns.
#' @inheritParams locate_forbidden
#' @noRd
match_forbidden <- function(table, names, quiet = FALSE) {
  table <- as.data.frame(table)
  if (nrow(table) == 0) {
    return(list(row = integer(), column = integer()))
  }
  given <- lapply(table[conventional_pair_columns(names(table)) %||% 1:2], as_node_names,
                  "forbidden")
  pairs <- Map(function(given, names) match(given, clean_labels(names)), given, names)
  known <- !is.na(pairs[[1]] + pairs[[2]])
  if (!quiet && !all(known)) {
    absent <- unique(unlist(Map(function(given, place) given[is.na(place)], given, pairs)))
    if (!any(known)) {
      abort_input(c(
        "No pair of {.arg forbidden} is in the network, which lacks {list_names(absent)}.",
        i = "Its first column must name rows, and its second columns."
      ))
    }
    inform("Passed over {sum(!known)} forbidden pair{?s}: the network lacks {list_names(absent)}.")
  }
  stats::setNames(subset_parts(pairs, known), c("row", "column"))
}

#' @param pairs (list) `row` and `column`; those with an NA are dropped. NULL if none is left.
#' @noRd
sort_pairs <- function(pairs) {
  kept <- order(pairs$column, pairs$row, na.last = NA)
  if (length(kept) > 0) subset_parts(pairs, kept)
}

#' @param x (network) One with `forbidden`, whose other parts are sound.
#' @noRd
has_usable_forbidden <- function(x) {
  is.list(x$forbidden) && are_sorted_keys(x$forbidden[c("column", "row")], rev(x$dim)) &&
    !any(is_observed(x, x$forbidden))
}

#' @param x (network) The network. An undirected pair counts once.
#' @noRd
count_forbidden <- function(x) length(x$forbidden$row) / (1 + (x$type == "undirected"))
