# Each parser gives a graph: the `nodes` and the `edges` as lists of columns of text, the first
# with `id`, the second with `source` and `target`; which edges are `mutual`; and perhaps `second`,
# the nodes' sides. igraph's readers differ between versions, and lose directions and weights.

#' @param graph (list) From a parser.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
file_graph_network <- function(graph, dialect, options) {
  nodes <- graph$nodes
  ids <- check_distinct_names(nodes[["id"]], "node")
  given <- cbind(as.character(graph$edges[["source"]]), as.character(graph$edges[["target"]]))
  ends <- array(match(given, ids), dim(given))
  if (anyNA(ends)) {
    abort_input("An edge names {list_names(given[is.na(ends)][1])}, which is no node.")
  }
  usable <- function(names) length(names) > 0 && !anyDuplicated(c(NA, "", clean_labels(names)))
  attributes <- lapply(nodes[names(nodes) != "id"], function(column) {
    utils::type.convert(sub("^(true|false)$", "\\U\\1", column, TRUE, TRUE), as.is = TRUE)
  })
  attributes$name <- clean_labels(Find(usable, nodes[c("name", "label", "id")]) %||% character())
  draft <- graph_draft(list(
    count = length(ids), attributes = attributes, second = graph$second, ends = ends,
    mutual = graph$mutual, directed = !all(graph$mutual), dialect = c(dialect, decimal = "."),
    edge_attributes = graph$edges[setdiff(names(graph$edges), c("source", "target"))]
  ), options)
  build_network(c(draft, from_file = TRUE), options)
}

#' Values as a column for each key
#' @param owner (integer) The node or edge that each value belongs to.
#' @param key,value (character) The attribute's name, and its value.
#' @param count (integer) How many nodes or edges there are.
#' @noRd
attribute_columns <- function(owner, key, value, count) {
  check_cells(length(unique(key)) * as.double(count), "The graph's attributes")
  lapply(split(seq_along(key), factor(key, unique(key))), function(own) {
    value[own][match(seq_len(count), owner[own])]
  })
}

#' @param path (string) A GraphML file, which declares its own encoding.
#' @noRd
parse_graphml <- function(path) {
  check_installed("xml2", "to read GraphML")
  root <- xml2::read_xml(read_bytes(path), options = "NONET")
  find <- function(path) xml2::xml_find_all(root, gsub("/(\\w+)", "/*[local-name()='\\1']", path))
  if (length(find("//hyperedge")) > 0) abort_unsupported("GraphML's hyperedges are not read.")
  if (length(find("//graph")) != 1 || length(find("/graphml/graph")) != 1) {
    abort_unsupported("The file must hold one GraphML graph, with none nested in it.")
  }
  read <- function(kind, fields) {
    items <- find(paste0("/graphml/graph/", kind))
    keys <- find(
      sprintf("/graphml/key[@attr.name and (@for='%s' or @for='all' or not(@for))]", kind)
    )
    columns <- lapply(keys, function(key) {
      query <- "*[local-name()='data' and @key=\"%s\"]"
      text <- xml2::xml_text(
        xml2::xml_find_first(items, sprintf(query, xml2::xml_attr(key, "id")), NULL)
      )
      default <- xml2::xml_text(xml2::xml_find_first(key, "*[local-name()='default']"))
      trimws(replace(text, is.na(text) | text == "NaN", default))
    })
    names(columns) <- xml2::xml_attr(keys, "attr.name")
    replace(columns, fields, lapply(fields, xml2::xml_attr, x = items))
  }
  edges <- read("edge", c("source", "target", "directed"))
  undirected <- xml2::xml_attr(find("//graph"), "edgedefault") %in% "undirected"
  mutual <- ifelse(is.na(edges$directed), undirected, edges$directed %in% c("false", "0"))
  edges$directed <- NULL
  list(
    nodes = read("node", "id"), edges = edges, mutual = if (length(mutual)) mutual else undirected
  )
}

#' @param lines (character) A GML file: keys with values, or with lists in square brackets.
#' @noRd
parse_gml <- function(lines) {
  text <- paste(lines[!grepl("^\\s*#", lines)], collapse = "\n")
  tokens <- regmatches(
    text, gregexpr("\"[^\"]*\"|[][\"]|[^][\" \t\n]+", text, perl = TRUE, useBytes = TRUE)
  )[[1]]
  Encoding(tokens) <- "UTF-8"
  depth <- cumsum((tokens == "[") - (tokens == "]"))
  words <- which(tokens != "]")
  at <- words[c(TRUE, FALSE)]
  key <- tokens[at]
  value <- tokens[at + 1]
  stopifnot(
    "Its keys, quotes or brackets do not pair up." = all(depth >= 0, depth[length(depth)] == 0) &&
      all(grepl("^[A-Za-z_]", key), !(value %in% c(NA, "]", "\""))),
    "It must hold one graph." = sum(key == "graph" & depth[at] == 0) == 1
  )
  depth <- depth[at]
  value <- replace(gsub("\"", "", value, fixed = TRUE), value %in% c("NaN", "NAN"), NA)
  coded <- grep("&#?\\w+;", value)
  if (length(coded) > 0) check_installed("xml2", "to read the entities in a GML file")
  value[coded] <- vapply(gsub("<", "&lt;", value[coded], fixed = TRUE), function(html) {
    xml2::xml_text(xml2::read_html(paste0("<p>", html, "</p>"), encoding = "UTF-8"))
  }, "")
  read <- function(kind) {
    starts <- which(key == kind & depth == 1)
    owner <- match(cummax(seq_along(key) * (depth <= 1)), starts)
    own <- which(!is.na(owner) & depth == 2 & tokens[at + 1] != "[")
    attribute_columns(owner[own], key[own], value[own], length(starts))
  }
  list(
    nodes = read("node"), edges = read("edge"),
    mutual = !any(key == "directed" & depth == 1 & value %in% "1")
  )
}

#' @param lines (character) A Pajek network, or a project that holds one.
#' @noRd
parse_pajek <- function(lines) {
  lines <- trimws(lines[!grepl("^\\s*(%|$)", lines)])
  words <- regmatches(lines, gregexpr("\"[^\"]*\"|\\S+", lines, perl = TRUE))
  word <- function(rows, k) gsub("\"", "", vapply(words[rows], `[`, "", k), fixed = TRUE)
  heads <- which(startsWith(lines, "*"))
  kind <- fold_case(substring(word(heads, 1), 2))
  section <- replace(findInterval(seq_along(lines), heads), heads, NA)
  rows_of <- function(...) which(kind[section] %in% c(...))
  # In a project, a partition or a vector has a line "*Vertices" of its own.
  others <- c("partition", "vector", "permutation", "cluster", "hierarchy")
  vertices <- which(kind == "vertices" & !(c("", kind)[seq_along(kind)] %in% others))
  linking <- kind %in% c("arcs", "edges", "arcslist", "edgeslist", "matrix")
  relations <- unique(grep("^:", word(heads[linking], 2), value = TRUE))
  stopifnot(
    "It must hold one network, with one relation." = length(vertices) == 1 && length(relations) < 2,
    "It has a section of an unknown kind." = all(
      linking | kind %in% c("network", "vertices", others)
    )
  )
  sizes <- as.numeric(words[[heads[vertices]]][-1])
  stopifnot("It must declare from 1 to 10 million vertices." = sizes[1] >= 1 && sizes[1] <= 1e7)
  ids <- as.character(seq_len(sizes[1]))
  second <- if (length(sizes) > 1) seq_along(ids) > sizes[2]
  listed <- which(section == vertices)
  place <- match(word(listed, 1), ids)
  stopifnot("Its vertices are not numbered as it declares." = !anyDuplicated(c(NA, place)))
  labels <- replace(ids, place, word(listed, 2))

  pairs <- rows_of("arcs", "edges")
  weight <- word(pairs, 3)
  # The weight may be left out, before the attributes of the drawing or the times.
  drawing <- grepl("^[A-Za-z]+$", weight) & weight != "NA" & lengths(words[pairs]) > 3
  weight[is.na(weight) | grepl("^\\[", weight) | drawing] <- "1"
  lists <- rows_of("arcslist", "edgeslist")
  owners <- rep(lists, lengths(words[lists]) - 1)
  sides <- if (is.null(second)) list(ids, ids) else list(ids[!second], ids[second])
  cells <- unlist(words[rows_of("matrix")])
  if ("matrix" %in% kind) check_declared(prod(lengths(sides)), length(cells))
  links <- which(!grepl("^0([.]0*)?$", cells))
  at <- arrayInd(links, rev(lengths(sides)))
  mutual <- c(startsWith(kind[section[c(pairs, owners)]], "edges"), logical(length(links)))
  nodes <- list(id = ids, name = ifelse(is.na(labels), ids, labels))
  list(nodes = nodes, second = second, edges = list(
    source = c(word(c(pairs, owners), 1), sides[[1]][at[, 2]]),
    target = c(word(pairs, 2), unlist(lapply(words[lists], `[`, -1)), sides[[2]][at[, 1]]),
    weight = c(weight, rep("1", length(owners)), cells[links])
  ), mutual = mutual)
}

#' Each edge's value: the attribute that `weight` names or that is certain to be it, or 1
#' @param graph (list) As for `graph_draft()`.
#' @param options (list) From `network_options()`.
#' @noRd
edge_weights <- function(graph, options) {
  table <- list(
    columns = graph$edge_attributes, place = function(row) paste("edge", row),
    dialect = graph$dialect %||% list(codes = options$codes)
  )
  header <- as.character(names(table$columns))
  column <- if (!isFALSE(options$weight) && length(c(header, options$weight)) > 0) {
    find_columns(options$weight, header, "weight") %||%
      guess_weight(replace(table, "columns", list(first_rows(table$columns))), seq_along(header))
  }
  if (!is.null(graph$dialect)) {
    inform(
      if (is.null(column)) "Each edge counts 1." else "Weights are in {.val {header[column]}}."
    )
  }
  values <- if (is.null(column)) {
    rep(1, nrow(graph$ends))
  } else {
    as.double(column_numbers(table, column))
  }
  replace(values, is.nan(values) | seq_along(values) %in% which(graph$unobserved %in% TRUE), NA)
}
