#' @param x (igraph) A graph. It is bipartite if its vertices have a logical `type`.
#' @param options (list) From `network_options()`.
#' @noRd
igraph_draft <- function(x, options) {
  check_installed("igraph", "to use a graph")
  attributes <- igraph::vertex_attr(x)
  second <- attributes[["type"]]
  two_mode <- (is.logical(second) || is.numeric(second)) && setequal(second, 0:1)
  if (two_mode) attributes[["type"]] <- NULL
  graph_draft(list(
    count = igraph::vcount(x), attributes = attributes, directed = igraph::is_directed(x),
    second = if (two_mode) as.logical(second), ends = igraph::as_edgelist(x, names = FALSE),
    edge_attributes = igraph::edge_attr(x)
  ), options)
}

#' @param x (network) An object of the package network. Its missing edges are NA.
#' @param options (list) From `network_options()`.
#' @noRd
statnet_draft <- function(x, options) {
  check_installed("network", "to use its objects")
  if (network::is.hyper(x)) abort_unsupported("A hypergraph has no matrix of dyads.")
  count <- network::network.size(x)
  names <- setdiff(network::list.vertex.attributes(x), "na")
  attributes <- sapply(names, network::get.vertex.attribute, x = x, simplify = FALSE)
  names(attributes)[names == "vertex.names"] <- if ("name" %in% names) "vertex.names" else "name"
  edges <- Filter(Negate(is.null), x$mel)
  edge_attributes <- sapply(network::list.edge.attributes(x), simplify = FALSE, function(name) {
    unlist(lapply(edges, function(edge) edge$atl[[name]] %||% NA))
  })
  first <- network::get.network.attribute(x, "bipartite")
  graph_draft(list(
    count = count, attributes = attributes, directed = network::is.directed(x),
    second = if (isTRUE(first > 0)) seq_len(count) > first,
    ends = cbind(vapply(edges, `[[`, 1, "outl"), vapply(edges, `[[`, 1, "inl")),
    edge_attributes = edge_attributes[names(edge_attributes) != "na"],
    unobserved = edge_attributes[["na"]]
  ), options)
}

#' @param graph (list) `count`, `attributes` and `second` (side) of the nodes; `ends`,
#'   `edge_attributes` and `unobserved` of the edges; and `directed`.
#' @param options (list) From `network_options()`.
#' @noRd
graph_draft <- function(graph, options) {
  refuse_options(options, c("from", "to", "by", "samples", "margins"), "a graph")
  names <- if (!is.null(graph$attributes[["name"]])) label_text(graph$attributes[["name"]])
  attributes <- node_attributes(graph$attributes)
  ends <- graph$ends
  storage.mode(ends) <- "integer"
  weight <- edge_weights(graph, options$weight)
  type <- options$type %||% if (!is.null(graph$second)) "bipartite"
  if (!identical(type, "bipartite")) {
    if (!graph$directed) {
      ends <- rbind(ends, ends[, 2:1, drop = FALSE])
      weight <- rep(weight, 2)
    }
    return(list(
      size = rep(as.integer(graph$count), 2), names = list(names, names),
      pairs = list(row = ends[, 1], column = ends[, 2], weight = weight),
      type = if (graph$directed) "directed" else "undirected",
      attributes = list(rows = attributes, columns = attributes)
    ))
  }
  second <- graph$second %||% (seq_len(graph$count) %in% ends[, 2])
  within <- which(second[ends[, 1]] == second[ends[, 2]])[1]
  if (!is.na(within)) {
    abort_input("The graph is not bipartite: edge {within} joins two nodes of one side. Set
                 {.arg type} to {.val directed} or {.val undirected}.")
  }
  ends[second[ends[, 1]], ] <- ends[second[ends[, 1]], 2:1]
  list(
    size = c(sum(!second), sum(second)), names = list(names[!second], names[second]),
    pairs = list(
      row = cumsum(!second)[ends[, 1]], column = cumsum(second)[ends[, 2]], weight = weight
    ),
    type = "bipartite",
    attributes = list(
      rows = lapply(attributes, `[`, !second), columns = lapply(attributes, `[`, second)
    )
  )
}

#' Each edge's value: the attribute that `weight` names, or one with a weight's name, or 1
#' @param graph (list) As for `graph_draft()`.
#' @param weight (string, FALSE or NULL) The user's argument.
#' @noRd
edge_weights <- function(graph, weight) {
  header <- as.character(names(graph$edge_attributes))
  column <- if (!isFALSE(weight)) {
    find_columns(weight, header, "weight") %||%
      utils::head(stats::na.omit(match(weight_words, tolower(header))), 1)
  }
  values <- rep(1, nrow(graph$ends))
  if (length(column) == 1) {
    values <- as.double(check_numeric_column(graph$edge_attributes[[column]], header[column]))
    values[is.nan(values)] <- NA
  }
  replace(values, graph$unobserved %in% TRUE, NA)
}
