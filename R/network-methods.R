#' Look at a network, and convert it back
#'
#' `print()` gives one line, and `summary()` adds the degrees, the empty nodes, the effort, the
#' margins and the sampling units. For a survey it gives the response rate, and the degrees of the
#' rows that answered. `t()` swaps rows and columns. The other functions convert.
#'
#' `as.matrix()` has `NA` for unobserved dyads, and 0 on a one-mode diagonal. It is refused past
#' `options(exchnet.max_cells)`. `as.data.frame()` lists an undirected pair once, and its factors
#' keep the nodes that have no link. In a graph, an unobserved dyad is an edge of weight `NA`.
#'
#' @param x,object (network) From [as_network()] or [read_network()].
#' @param unlisted (0 or `NA`) Which dyads to leave out: the zeros, or the unobserved ones.
#' @param samples (flag) Whether to give each sampling unit's links, with the columns `sample` and,
#'   if the units have it, `effort`. An empty unit has a row without nodes.
#' @param row.names,optional (any) Not used.
#' @param ... Not used.
#' @return `as.data.frame()` gives `from`, `to` and `weight`; `as_sparse_matrix()` a `dgCMatrix`;
#'   `igraph::as.igraph()` a graph with the nodes' attributes and the edge attribute `weight`.
#' @family networks
#' @examples
#' web <- example_network("Safariland")
#' summary(web)
#' dim(t(web))
#' as.matrix(web)[1:3, 1:3]
#' head(as.data.frame(web))
#' @name network_methods
NULL

#' @rdname network_methods
#' @export
print.exchnet_network <- function(x, ...) {
  cat(describe_network(validate_network(x)), "\n", sep = "")
  invisible(x)
}

#' The line that says what a network is
#' @param x (network) The network.
#' @noRd
describe_network <- function(x) {
  facts <- x$facts
  count <- function(n, unit) paste0(format_count(n), " ", unit, if (n != 1) "s")
  size <- if (x$type == "bipartite") {
    paste(count(x$dim[1], "row"), "x", count(x$dim[2], "column"))
  } else {
    count(x$dim[1], "node")
  }
  forbidden <- count_forbidden(x)
  missing <- facts$missing - forbidden
  paste0(
    if (x$type == "undirected") "An " else "A ", x$type, " network: ", size, ", ",
    count(facts$links, "link"), ", total ", format_count(signif(facts$total, 12)), ", ",
    if (missing == 0) "no missing dyads" else count(missing, "missing dyad"),
    if (forbidden > 0) paste0(", ", count(forbidden, "forbidden pair")),
    if (!is.null(x$samples)) paste0(", ", count(length(x$samples$names), "sampling unit")),
    if (!is.null(x$effort)) ", with effort", "."
  )
}

#' @rdname network_methods
#' @export
summary.exchnet_network <- function(object, ...) {
  x <- validate_network(object)
  degrees <- node_degrees(x)
  answered <- respondents_of(x)
  degrees$rows <- degrees$rows[answered]
  if (x$type == "undirected") degrees <- list(nodes = degrees$rows)
  each <- function(statistic) {
    vapply(degrees, function(degree) if (length(degree)) statistic(degree) else NA, 1)
  }
  sides <- data.frame(
    nodes = lengths(degrees), without_links = each(function(degree) sum(degree == 0)),
    median_degree = each(stats::median), max_degree = each(max)
  )
  structure(list(
    format = 1L, description = describe_network(x), facts = x$facts, sides = sides,
    effort = names(Filter(length, x$effort)), margins = unique(unlist(lapply(x$margins, names))),
    attributes = setdiff(unlist(lapply(x$nodes, names)), "name"),
    samples = x$samples$names, site = names(x$site),
    response_rate = if (!all(answered)) mean(answered)
  ), class = "exchnet_network_summary")
}

#' Which rows answered: those that a survey asked, or else those with an observed dyad
#' @param x (network) The network.
#' @noRd
respondents_of <- function(x) {
  if (x$facts$missing == 0) {
    rep(TRUE, x$dim[1])
  } else if (x$mask$form == "nodes" && x$type == "undirected") {
    x$mask$rows
  } else {
    c(observed_by_bin(x, seq_len(x$dim[1]), rep(1L, x$dim[2]))) > 0
  }
}

#' @export
print.exchnet_network_summary <- function(x, ...) {
  facts <- x$facts
  kind <- if (facts$binary) "0 or 1" else if (facts$whole) "whole numbers" else "real numbers"
  listing <- function(title, names) if (length(names) > 0) paste0(title, list_names(names), ".")
  cat(
    x$description,
    if (facts$observed > 0) {
      sprintf(
        "Values: %s, from %s to %s. %s%% of the observed dyads are links.", kind,
        format_count(facts$minimum), format_count(facts$maximum),
        format_count(signif(100 * facts$links / facts$observed, 3))
      )
    },
    sprintf(
      "Response rate: %.3g%% of the rows. The others' degrees are not counted.",
      100 * x$response_rate
    ),
    listing("Effort is given for: ", x$effort), listing("Margins set aside: ", x$margins),
    listing("Node attributes: ", x$attributes), listing("Sampling units: ", x$samples),
    listing("Columns of its site: ", x$site), "",
    sep = "\n"
  )
  print(x$sides)
  invisible(x)
}

#' @rdname network_methods
#' @export
dim.exchnet_network <- function(x) {
  # rlang calls this while it reports an error, so it must not fail on a damaged network.
  size <- if (is.list(x)) x[["dim"]]
  if (is.integer(size) && length(size) == 2) size
}

#' @rdname network_methods
#' @export
dimnames.exchnet_network <- function(x) {
  names <- list(x$nodes$rows[["name"]], x$nodes$columns[["name"]])
  if (any(lengths(names) > 0)) names
}

#' @rdname network_methods
#' @export
t.exchnet_network <- function(x) {
  x <- validate_network(x)
  swap <- function(sides) replace(sides, c("rows", "columns"), sides[c("columns", "rows")])
  x[c("values", "mask")] <- call_core(core_transpose(x))
  if (is.matrix(x$values)) x$values <- t(x$values)
  if (x$mask$form == "nodes") x$mask <- swap(x$mask)
  x$dim <- rev(x$dim)
  x$nodes <- swap(x$nodes)
  if (!is.null(x$margins)) x$margins <- swap(x$margins)
  if (!is.null(x$effort)) x$effort <- swap(x$effort)
  if (!is.null(x$effort$dyads)) x$effort$dyads <- t(x$effort$dyads)
  if (!is.null(x$samples)) x$samples <- sort_entries(turned(x$samples))
  if (!is.null(x$forbidden)) x$forbidden <- sort_pairs(turned(x$forbidden))
  x["declared"] <- list(rev(x$declared))
  # A simulator's record speaks of the rows and columns as they were drawn.
  x["origin"] <- list(NULL)
  x
}

#' @rdname network_methods
#' @export
as.matrix.exchnet_network <- function(x, ...) {
  x <- validate_network(x)
  values <- x$values
  if (!is.matrix(values)) {
    check_cells(prod(x$dim) + 3 * x$facts$missing, "This network as a dense matrix")
    links <- network_links(x)
    values <- matrix(0, x$dim[1], x$dim[2])
    values[cbind(links$row, links$column)] <- links$value
  }
  if (x$facts$missing > 0) values[do.call(cbind, network_dyads(x, observed = FALSE))] <- NA
  if (!identical(dimnames(values), dimnames(x))) dimnames(values) <- dimnames(x)
  values
}

#' @rdname network_methods
#' @export
as.data.frame.exchnet_network <- function(x, row.names = NULL, # nolint: object_name_linter.
                                          optional = FALSE, ..., unlisted = 0, samples = FALSE) {
  x <- validate_network(x)
  check_zero_or_na(unlisted, "unlisted")
  if (check_flag(samples) && is.null(x$samples)) {
    abort_input("The network has no sampling units. Give {.arg samples} to {.fn as_network}.")
  }
  pairs <- each_dyad_once((if (samples) unit_pairs else network_pairs)(x, unlisted), x$type)
  if (samples) {
    empty <- setdiff(seq_along(x$samples$names), pairs$unit)
    blank <- rep(NA_integer_, length(empty))
    pairs <- Map(c, pairs, list(blank, blank, numeric(length(empty)), empty))
    pairs <- subset_parts(pairs, order(pairs$unit))
  }
  coded <- function(code, names) structure(code, levels = names, class = "factor")
  table <- data.frame(
    from = coded(pairs$row, node_names(x)), to = coded(pairs$column, node_names(x, "columns")),
    weight = pairs$weight
  )
  if (samples) {
    table$sample <- coded(pairs$unit, x$samples$names)
    table$effort <- x$samples$effort[pairs$unit]
  }
  table
}

#' @rdname network_methods
#' @export
as_sparse_matrix <- function(x) {
  x <- one_network(x)
  pairs <- network_pairs(x, 0)
  Matrix::sparseMatrix(
    pairs$row, pairs$column,
    x = pairs$weight, dims = x$dim, dimnames = dimnames(x) %||% list(NULL, NULL)
  )
}

#' @rdname network_methods
#' @exportS3Method igraph::as.igraph
as.igraph.exchnet_network <- function(x, ...) { # nolint: object_name_linter.
  pairs <- as.data.frame(x)
  nodes <- x$nodes$rows
  offset <- 0L
  if (x$type == "bipartite") {
    offset <- x$dim[1]
    sides <- lapply(1:2, function(side) {
      table <- as.list(x$nodes[[side]])
      table$name <- node_names(x, c("rows", "columns")[side])
      replace(table, "type", list(rep(side == 2, x$dim[side])))
    })
    nodes <- data.table::rbindlist(sides, fill = TRUE)
  }
  ends <- rbind(as.integer(pairs$from), as.integer(pairs$to) + offset)
  graph <- igraph::make_graph(c(ends), n = offset + x$dim[2], directed = x$type == "directed")
  for (name in names(nodes)) graph <- igraph::set_vertex_attr(graph, name, value = nodes[[name]])
  igraph::set_edge_attr(graph, "weight", value = pairs$weight)
}
