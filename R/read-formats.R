#' The format of a text that is not a plain table, or NULL
#' @param head (character) Its first lines.
#' @param extension (string) The end of its name.
#' @noRd
special_format <- function(head, extension) {
  first <- c(head[!grepl("^\\s*$", head)], "")[1]
  if (startsWith(first, "%%MatrixMarket")) {
    "Matrix Market"
  } else if (grepl("^%\\s*(bip|sym|asym)\\b", first)) {
    "KONECT"
  } else if (extension %in% c("graphml", "gml")) {
    extension
  } else if (extension %in% c("net", "paj") && any(grepl("^\\s*[*]vertices", head, TRUE))) {
    "pajek"
  }
}

#' One sheet of a workbook, as a grid
#' @param path (string) The workbook.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
read_sheet <- function(path, dialect) {
  sheets <- reading(readxl::excel_sheets(path), "a workbook")
  read <- function(sheet, ...) {
    reading(readxl::read_excel(
      path, sheet,
      col_names = FALSE, col_types = "text", .name_repair = "minimal", progress = FALSE, ...
    ), "a workbook")
  }
  sheet <- dialect$sheet
  if (is.null(sheet)) {
    filled <- Filter(function(sheet) nrow(read(sheet, n_max = 1)) > 0, sheets)
    if (length(filled) == 0) abort_input("The workbook holds no data.")
    sheet <- filled[1]
    if (length(filled) > 1) {
      inform("Read sheet {.val {sheet}}. Use {.arg sheet} for {list_names(filled[-1])}.")
    }
  } else if (length(sheet) != 1 || !(sheet %in% c(sheets, seq_along(sheets)))) {
    abort_input("{.arg sheet} is {describe_value(sheet)}, but the sheets are {list_names(sheets)}.")
  }
  skip <- dialect$skip %||% 0
  # Anchored at the first column, so that messages give the sheet's own row and column numbers.
  cells <- unname(as.matrix(read(sheet, range = readxl::cell_limits(c(skip + 1, 1), c(NA, NA)))))
  cells <- array(replace(as.character(cells), is.na(cells), ""), dim(cells))
  rows <- seq_len(nrow(cells))
  list(cells = cells, line = skip + rows, fields = rep(ncol(cells), nrow(cells)), unit = "row")
}

#' A KONECT edge list: "% bip|sym|asym ...", perhaps "% edges rows columns", then "from to weight"
#' @param text (list) From `open_text()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_konect <- function(text, dialect, options) {
  refuse_options(options, c("from", "to", "by"), "a KONECT file")
  comments <- seq_len(sum(cumprod(grepl("^\\s*(%|$)", text$head))))
  remarks <- grep("%", text$head[comments], value = TRUE)
  words <- strsplit(trimws(remarks, whitespace = "[%\\s]"), "\\s+")
  kind <- words[[1]][1]
  sizes <- if (length(words) > 1) suppressWarnings(as.numeric(words[[2]]))
  columns <- count_cells(c(text$head[-comments], "")[1], " ")
  defaults <- list(
    from = 1, to = 2, weight = if (columns > 2) 3 else FALSE,
    type = c(bip = "bipartite", sym = "undirected", asym = "directed")[[kind]]
  )
  if (length(sizes) == 3 && !anyNA(sizes)) {
    check_side_sizes(sizes[-1])
    defaults$nodes <- if (kind == "bip") lapply(sizes[-1], seq_len) else seq_len(max(sizes[-1]))
  }
  defaults[names(options)] <- options
  # The list holds each undirected edge once, in either direction.
  if (kind == "sym" && defaults$type == "undirected") {
    defaults$symmetrize <- options$symmetrize %||% "sum"
  }
  dialect[c("sep", "decimal", "skip", "header_rows")] <- list(" ", ".", length(comments), 0L)
  read_delimited(text, dialect, defaults)
}

#' @param text (list) From `open_text()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_matrix_market <- function(text, options) {
  values <- reading(Matrix::readMM(text$path), "a Matrix Market file")
  draft <- matrix_draft(values, options)
  if (methods::is(values, "symmetricMatrix")) draft$type <- "undirected"
  build_network(draft, options)
}

#' @param text (list) From `open_text()`.
#' @param format (string) igraph's name for the format.
#' @param options (list) From `network_options()`.
#' @noRd
read_graph_file <- function(text, format, options) {
  what <- paste("a", format, "file")
  check_installed("igraph", paste("to read", what))
  graph <- reading(suppressWarnings(igraph::read_graph(text$path, format)), what)
  attributes <- igraph::vertex_attr(graph)
  distinct <- function(names) !is.null(names) && !anyDuplicated(names)
  names <- Find(distinct, attributes[c("name", "label", "id")])
  if (!is.null(names)) {
    names <- label_text(names)
    Encoding(names) <- "UTF-8"
    graph <- igraph::set_vertex_attr(graph, "name", value = clean_labels(names))
  }
  build_network(igraph_draft(graph, options), options)
}
