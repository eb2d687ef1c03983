#' Give a draft its final nodes: one set for a one-mode network, in the order of `nodes`
#' @param draft (list) The draft. It gains `nodes`, the two tables.
#' @param one_mode (flag) Whether rows and columns are the same nodes.
#' @param nodes (character, data frame, list or NULL) The user's argument.
#' @noRd
arrange_nodes <- function(draft, one_mode, nodes) {
  if (one_mode) draft <- join_sides(draft)
  attributes <- if (!is.null(draft$attributes)) lapply(draft$attributes, node_attributes)
  tables <- list(
    rows = node_table(draft$size[1], draft$names[[1]], attributes$rows),
    columns = node_table(draft$size[2], draft$names[[2]], attributes$columns)
  )
  if (!is.null(nodes)) {
    wanted <- wanted_nodes(nodes, one_mode)
    for (side in which(lengths(wanted) > 0)) {
      place <- place_nodes(draft$names[[side]], draft$size[side], wanted[[side]]$name)
      draft <- move_nodes(draft, side, place, wanted[[side]]$name)
      known <- lapply(node_attributes(tables[[side]]), `[`, match(seq_len(draft$size[side]), place))
      tables[[side]] <- node_table(
        draft$size[side], draft$names[[side]],
        utils::modifyList(known, node_attributes(wanted[[side]]))
      )
    }
    check_side_sizes(draft$size)
    draft$declared <- unname(lengths(wanted) > 0) | (draft$declared %||% FALSE)
  }
  if (one_mode) tables$columns <- tables$rows
  draft$nodes <- tables
  draft
}

#' @param table (data frame or NULL) Nodes.
#' @noRd
node_attributes <- function(table) if (!is.null(table)) unclass(table)[names(table) != "name"]

#' Make rows and columns the same nodes, in the same order; a node that one side lacks has zeros
#' @param draft (list) The draft.
#' @noRd
join_sides <- function(draft) {
  rows <- draft$names[[1]]
  columns <- draft$names[[2]]
  place <- match_sides(rows, columns)
  unnamed <- c(is_unnamed(rows), is_unnamed(columns))
  if (isTRUE(draft$listed)) {
    names <- if (identical(rows, columns)) rows else sort_labels(union(rows, columns))
  } else if (all(draft$size[1] == draft$size[2], any(unnamed), anyNA(place %||% NA))) {
    names <- if (!unnamed[1]) rows else if (!unnamed[2]) columns
    return(replace(draft, "names", list(list(names, names))))
  } else if (all(is.na(place))) {
    abort_input(c(
      "A one-mode network needs names that both sides share, or a square matrix with names on one
       side at most. This one is {draft$size[1]} x {draft$size[2]}, and shares none.",
      i = "Correct the names, or use {.code type = \"bipartite\"}."
    ))
  } else {
    columns[!is.na(place)] <- rows[place[!is.na(place)]]
    names <- union(rows, columns)
    lacking <- setdiff(names, intersect(rows, columns))
    if (length(lacking) > 0) {
      inform("On one side only, and given zeros on the other: {list_names(lacking)}.")
    }
  }
  draft <- move_nodes(draft, 1, match(rows, names), names)
  move_nodes(draft, 2, match(columns, names), names)
}

#' @param draft (list) The draft.
#' @param side (1 or 2) Rows or columns.
#' @param place (integer) Where each of its nodes goes.
#' @param names (character) The side's new names.
#' @noRd
move_nodes <- function(draft, side, place, names) {
  if (!identical(place, seq_along(names))) {
    draft <- as_pairs_draft(draft)
    draft$pairs[[side]] <- place[draft$pairs[[side]]]
    end <- c("row", "column")[side]
    for (part in c("samples", "inherited_forbidden")) {
      if (!is.null(draft[[part]])) draft[[part]][[end]] <- place[draft[[part]][[end]]]
    }
  }
  draft$size[side] <- length(names)
  draft$names[[side]] <- names
  draft
}

#' The user's `nodes` as a table for each side, NULL where it says nothing
#' @param nodes (character, data frame or list) The argument.
#' @param one_mode (flag) Whether rows and columns are the same nodes.
#' @noRd
wanted_nodes <- function(nodes, one_mode) {
  if (one_mode) {
    return(rep(list(as_node_table(nodes)), 2))
  }
  lapply(by_side(nodes, "nodes"), function(side) if (!is.null(side)) as_node_table(side))
}

#' @param nodes (vector or data frame) Names, or names with attributes.
#' @noRd
as_node_table <- function(nodes) {
  attributes <- NULL
  if (is.data.frame(nodes) && ncol(nodes) > 0) {
    key <- c(which(fold_case(names(nodes)) == "name"), 1)[1]
    attributes <- as.list(nodes)[-key]
    nodes <- nodes[[key]]
  }
  names <- as_node_names(nodes, "nodes")
  check_distinct_names(names, "node")
  node_table(length(names), names, attributes)
}

#' @param x (any) Must be names or ids.
#' @param arg (string) The argument's name.
#' @noRd
as_node_names <- function(x, arg) {
  if (!(is.character(x) || is.factor(x) || is.numeric(x)) || length(x) == 0) {
    abort_argument(x, arg, "the names of nodes")
  }
  clean_labels(label_text(x))
}

#' Where the data's nodes stand among those that the user listed
#' @param names (character or NULL) The data's names.
#' @param count (integer) How many nodes the data have.
#' @param wanted (character) The user's names.
#' @noRd
place_nodes <- function(names, count, wanted) {
  if (is.null(names) && count == length(wanted)) {
    return(seq_len(count))
  }
  match_nodes(names %||% as.character(seq_len(count)), wanted, c(
    "{.arg nodes} lacks {length(absent)} node{?s} of the data: {list_names(absent)}.",
    i = "List every node, spelt as in the data."
  ))
}

#' Match names, forgiving stray spaces
#' @param names (character) What to find.
#' @param among (character) Where.
#' @param message (character) A cli template for the error, which may use `absent`.
#' @noRd
match_nodes <- function(names, among, message) {
  place <- match(names, among)
  if (anyNA(place)) {
    loose <- match(clean_labels(names), clean_labels(among))
    loose[loose %in% place] <- NA
    place[is.na(place)] <- loose[is.na(place)]
  }
  if (anyNA(place)) abort_input(message, rlang::env(absent = names[is.na(place)]))
  place
}

#' Where each node's value is, in an argument that names the nodes
#' @param nodes (character) The network's names.
#' @param given (character) The names on the argument.
#' @param arg (string) The argument's name.
#' @noRd
locate_by_name <- function(nodes, given, arg) {
  if (anyDuplicated(given)) {
    abort_input("{.arg {arg}} names {.val {given[anyDuplicated(given)]}} twice.")
  }
  match_nodes(nodes, given, paste0("{.arg ", arg, "} has no value for {list_names(absent)}."))
}
