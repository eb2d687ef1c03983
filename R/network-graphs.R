#' @param x (igraph) A graph. It is bipartite if its vertices have a logical `type`.
#' @param options (list) From `network_options()`.
#' @noRd
igraph_draft <- function(x, options) {
  check_installed("igraph", "to use a graph")
  graph_draft(list(
    count = igraph::vcount(x), attributes = igraph::vertex_attr(x),
    directed = igraph::is_directed(x), ends = igraph::as_edgelist(x, names = FALSE),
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
#'   `edge_attributes` and `unobserved` of the edges; and `directed`. In a directed graph, some
#'   edges may be `mutual`.
#' @param options (list) From `network_options()`.
#' @noRd
graph_draft <- function(graph, options) {
  refuse_options(options, c("from", "to", "by", "samples", "margins", "fill", "similar"), "a graph")
  names <- if (!is.null(graph$attributes[["name"]])) label_text(graph$attributes[["name"]])
  attributes <- node_attributes(graph$attributes)
  # The names that igraph and NetworkX give to a node's side.
  is_side <- function(name) !is.character(attributes[[name]]) && setequal(attributes[[name]], 0:1)
  side <- if (is.null(graph$second)) Find(is_side, c("type", "bipartite"))
  if (!is.null(side)) graph$second <- as.logical(attributes[[side]])
  attributes[side] <- NULL
  ends <- graph$ends
  storage.mode(ends) <- "integer"
  weight <- edge_weights(graph, options)
  type <- options$type %||% if (!is.null(graph$second)) "bipartite"
  if (!identical(type, "bipartite")) {
    back <- which((graph$mutual %||% !graph$directed) & ends[, 1] != ends[, 2])
    ends <- rbind(ends, ends[back, 2:1, drop = FALSE])
    weight <- c(weight, weight[back])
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
  back <- second[ends[, 1]]
  ends[back, ] <- ends[back, 2:1]
  pair <- (ends[, 1] - 1) * graph$count + ends[, 2]
  arcs <- !(graph$mutual %||% !graph$directed)
  if (any(pair[back & arcs] %in% pair[!back & arcs])) {
    abort_ambiguous(c(
      "The graph has two sides, and pairs with arcs both ways. Is that one link, or two?",
      i = "Keep one direction of each, or give {.code type = \"directed\"} to keep both."
    ))
  }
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
