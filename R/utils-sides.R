#' What holds for the rows and for the columns; a one-mode network's sides share it
#' @param x (any) One value for both sides, or a list of two.
#' @noRd
both_sides <- function(x) {
  if (is.list(x)) x else list(rows = x, columns = x)
}

#' @param x (list) Two items, in the order rows, columns unless they are named so.
#' @noRd
order_sides <- function(x) {
  swapped <- identical(tolower(substr(names(x), 1, 3)), c("col", "row"))
  stats::setNames(if (swapped) rev(x) else x, c("rows", "columns"))
}

#' @param x (any) Must be `list(rows, columns)`; with names, one may be left out.
#' @param arg (string) The argument's name.
#' @noRd
by_side <- function(x, arg) {
  if (is.list(x) && !is.object(x) && length(x) > 0) {
    if (!is.null(names(x)) && all(names(x) %in% c("rows", "columns"))) {
      return(list(rows = x[["rows"]], columns = x[["columns"]]))
    }
    # A misspelt side must not be taken by its place.
    if (length(x) == 2 && !any(grepl("^(row|col)", names(x), ignore.case = TRUE))) {
      return(list(rows = x[[1]], columns = x[[2]]))
    }
  }
  abort_argument(x, arg, "list(rows = , columns = ) for a bipartite network")
}

#' An argument that has a value for each side of a bipartite network
#' @param value (any) A list with `rows` or `columns`, or one value for both.
#' @param x (network) The network.
#' @param arg (string) The argument's name.
#' @noRd
as_sides <- function(value, x, arg) {
  if (!is.list(value)) {
    return(both_sides(value))
  }
  if (x$type != "bipartite") abort_argument(value, arg, "a vector, for a one-mode network")
  sides <- names(value)
  if (length(intersect(sides, c("rows", "columns"))) < length(sides)) {
    abort_argument(value, arg, "list(rows = , columns = )")
  }
  by_side(value, arg)
}
