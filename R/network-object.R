network_types <- c("bipartite", "directed", "undirected")

# Sums of squares and cubes of larger values would overflow a double.
largest_value <- 1e100

#' Build a network from parts that are already in the stored form
#'
#' `?as_network` describes the parts.
#' @param values (numeric matrix, or list of `start`, `index` and `value`) The values.
#' @param type (string) One of `network_types`.
#' @param dim (integer) Rows and columns.
#' @param mask (list) The observed dyads.
#' @param nodes (list of two data frames, or NULL for unnamed nodes) The rows and the columns.
#' @param effort (list or NULL) The exposure of `rows`, `columns` and `dyads`.
#' @param margins (list or NULL) Named numeric vectors that were set aside, for each side.
#' @param origin (list or NULL) What a simulator knows to be true of the network.
#' @noRd
new_network <- function(values, type, dim = base::dim(values), mask = list(form = "complete"),
                        nodes = NULL, effort = NULL, margins = NULL, origin = NULL) {
  dim <- as.integer(dim)
  x <- list(
    format = 1L, type = type, dim = dim, values = values, mask = mask,
    nodes = nodes %||% list(rows = node_table(dim[1]), columns = node_table(dim[2])),
    effort = effort, margins = margins, origin = origin, facts = NULL, samples = NULL,
    forbidden = NULL, site = NULL, declared = NULL
  )
  x$facts <- call_core(core_facts(x))
  class(x) <- "exchnet_network"
  x
}

#' @param x (network) One whose values or mask have changed.
#' @noRd
with_facts <- function(x) {
  x$facts <- call_core(core_facts(x))
  x
}

#' The table of one side's nodes
#' @param count (integer) How many there are.
#' @param names (character or NULL) Their names.
#' @param attributes (list or NULL) More columns.
#' @noRd
node_table <- function(count, names = NULL, attributes = NULL) {
  table <- c(if (is.null(names)) list() else list(name = names), attributes)
  attributes(table) <- list(
    names = as.character(names(table)), class = "data.frame", row.names = .set_row_names(count)
  )
  table
}

#' The names of one side's nodes; unnamed ones go by their numbers
#' @param x (network) The network.
#' @param side (string) `"rows"` or `"columns"`.
#' @noRd
node_names <- function(x, side = "rows") {
  x$nodes[[side]][["name"]] %||% as.character(seq_len(x$dim[[1 + (side == "columns")]]))
}

#' Name a dyad in a message
#' @param x (network) The network.
#' @param row,column (integer) Its position.
#' @noRd
describe_cell <- function(x, row, column) {
  describe_position(dimnames(x), row, column)
}

#' @param names (list) Row and column names, each of which may be NULL.
#' @param row,column (integer) A position.
#' @noRd
describe_position <- function(names, row, column) {
  label <- function(names, index) {
    if (is.null(names)) index else encodeString(names[index], quote = "\"")
  }
  paste0("row ", label(names[[1]], row), ", column ", label(names[[2]], column))
}

#' The `row`, `column` and `value` of each value that is not 0; undirected ones come both ways
#' @param x (network) The network.
#' @noRd
network_links <- function(x) {
  sparse <- if (is.list(x$values)) x$values else call_core(core_links(x))
  c(expand_columns(sparse), list(value = sparse$value))
}

#' The `row` and `column` of each observed dyad, or each missing one; undirected ones come both ways
#' @param x (network) The network.
#' @param observed (flag) Which of the two to list.
#' @noRd
network_dyads <- function(x, observed) {
  count <- if (observed) x$facts$observed else x$facts$missing
  check_cells(count, paste("Listing the", if (observed) "observed" else "missing", "dyads"), 2)
  expand_columns(call_core(core_dyads(x, observed)))
}

#' The exposure of every dyad, as a matrix
#' @param x (network) The network.
#' @noRd
network_exposure <- function(x) {
  check_cells(prod(x$dim), "The effort of every dyad")
  rows <- x$effort$rows %||% rep(1, x$dim[1])
  columns <- x$effort$columns %||% rep(1, x$dim[2])
  outer(rows, columns) * (x$effort$dyads %||% 1)
}

#' The exposure of some dyads
#' @param x (network) The network.
#' @param row,column (integer) Their positions.
#' @noRd
dyad_exposure <- function(x, row, column) {
  effort <- x$effort
  (effort$rows[row] %||% 1) * (effort$columns[column] %||% 1) *
    (effort$dyads[cbind(row, column)] %||% 1)
}

#' Hide more dyads
#' @param x (network) The network.
#' @param mask (list) A mask in any form. What it does not observe becomes NA.
#' @noRd
with_mask <- function(x, mask) {
  x[c("values", "mask")] <- call_core(core_hide(x, mask))
  x <- with_facts(x)
  if (!is.null(x$samples)) x$samples <- pick_entries(x$samples, is_observed(x, x$samples))
  x
}

#' Whether `x` holds several networks
#' @param x (any) What the user gave.
#' @noRd
is_network_list <- function(x) {
  (is.list(x) && !is.object(x) && is.null(dim(x))) || (is.array(x) && length(dim(x)) == 3)
}

#' Several networks, not yet converted, as a list with distinct names
#' @param x (list or 3-d array) The networks.
#' @noRd
name_networks <- function(x) {
  if (length(dim(x)) == 3) x <- asplit(unclass(x), 3)
  if (length(x) == 0) abort_input("{.arg x} is an empty list: it holds no network.")
  given <- names(x) %||% character(length(x))
  unnamed <- is.na(given) | !nzchar(given)
  given[unnamed] <- which(unnamed)
  if (anyDuplicated(given)) {
    abort_input("Two networks are both named {.val {given[anyDuplicated(given)]}}. Rename one.")
  }
  attributes(x) <- list(names = given)
  x
}

#' Convert `x` for a function that takes one network only
#' @param x (any) What the user gave.
#' @param type (string or NULL) The user's `type`.
#' @noRd
one_network <- function(x, type = NULL) {
  if (missing(x)) as_network()
  if (is_network_list(x)) {
    abort_input("This takes one network, not a list of them. Pick one, or use {.fn lapply}.")
  }
  convert_network(x, if (is.null(type)) list() else network_options(type = type))
}

#' The values of some dyads; NA where one was not observed, and on a one-mode diagonal
#' @param x (network) The network.
#' @param row,column (integer) Their positions, which must be in range.
#' @noRd
dyad_values <- function(x, row, column) call_core(core_values_at(x, row, column))
