#' Check a network object, which may have been edited, and refresh its facts
#' @param x (network) The network.
#' @noRd
validate_network <- function(x) {
  check_result(x, "exchnet_network", "as_network()")
  found <- call_core(core_inspect(x))
  x$facts <- found$facts
  check_parts(c(
    values = has_usable_values(x) && !found$hidden_link, type = !found$asymmetric,
    nodes = is.list(x$nodes) && is_node_table(x$nodes[["rows"]], x$dim[1]) &&
      is_node_table(x$nodes[["columns"]], x$dim[2])
  ), "as_network()")
  optional <- list(
    samples = has_usable_samples, forbidden = has_usable_forbidden, effort = has_usable_effort,
    margins = function(x) is.list(x$margins) && all(vapply(x$margins, is.list, NA)),
    origin = function(x) is.list(x$origin), site = function(x) is_site(x$site),
    declared = function(x) rlang::is_logical(x$declared, 2) && !anyNA(x$declared)
  )
  for (part in names(optional)) {
    if (is.null(x[[part]])) next
    check_parts(stats::setNames(optional[[part]](x), part), "as_network()")
  }
  x
}

#' @param x (network) One with fresh facts.
#' @noRd
has_usable_values <- function(x) {
  facts <- x$facts
  is.finite(facts$total) && max(facts$maximum, -facts$minimum) <= largest_value &&
    (!is.list(x$values) || length(x$values$value) == facts$links * (1 + (x$type == "undirected")))
}

#' @param x (network) One with effort, which must be positive wherever a dyad was observed.
#' @noRd
has_usable_effort <- function(x) {
  effort <- unlist(x$effort, use.names = FALSE)
  is.numeric(effort) && all(is_effort(effort)) &&
    (all(effort > 0) || hide_unexposed(x)$facts$observed == x$facts$observed)
}

#' @param table (any) Should be the table of `count` nodes.
#' @param count (integer) How many.
#' @noRd
is_node_table <- function(table, count) {
  if (!inherits(table, "data.frame")) {
    return(FALSE)
  }
  names <- table[["name"]]
  .row_names_info(table, 2L) == count && all(vapply(table, NROW, 1) == count) &&
    (is.null(names) || (is.character(names) && !anyNA(names)))
}

#' Refuse values that a function or family cannot take, naming the first
#' @param x (network) The network.
#' @param kind (string) `"nonnegative"`, `"counts"` or `"binary"`.
#' @param needed_by (string) The subject of the message, such as `"heterogeneity()"`.
#' @noRd
check_values <- function(x, kind, needed_by) {
  facts <- x$facts
  if (facts$minimum >= 0 && switch(kind, counts = facts$whole, binary = facts$binary, TRUE)) {
    return(invisible(x))
  }
  links <- network_links(x)
  value <- links$value
  bad <- which(value < 0 | switch(kind, counts = value != round(value), binary = value != 1, FALSE))
  link <- lapply(links, `[`, bad[1])
  wanted <- switch(kind,
    nonnegative = c("values of 0 or more", "Correct the cell, or set it to NA if not observed."),
    counts = c("counts", "Give the raw counts, with any sampling effort as `effort`."),
    binary = c("values of 0 or 1", "For presence and absence, use `as.matrix(x) > 0`.")
  )
  abort_input(c(
    paste(
      "{needed_by} needs {wanted[1]}, but {describe_cell(x, link$row, link$column)} holds",
      "{describe_value(link$value)}."
    ),
    i = "{wanted[2]}"
  ))
}

#' @param x (network) Must be bipartite.
#' @param needed_by (string) The subject of the message, such as `"heterogeneity()"`.
#' @noRd
check_bipartite <- function(x, needed_by) {
  if (x$type != "bipartite") {
    abort_unsupported(c(
      "{needed_by} is for bipartite networks, and this one is {x$type}.",
      i = "Its intervals take rows and columns as separate samples of nodes.",
      i = "For a one-mode network, see {.fn fit_sbm}."
    ))
  }
  invisible(x)
}
