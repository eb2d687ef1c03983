#' Read a network from a file
#'
#' Reads a matrix or a table of pairs as it was saved. One line says what it understood, and all
#' that it left out. Where a file has two readings, an error names the argument that settles it.
#'
#' @section Formats:
#' * Text with commas, semicolons, tabs or spaces between the cells, plain or compressed by gzip,
#'   bzip2 or xz. Decimal commas, a byte-order mark, any line ends, blank rows and columns, titles
#'   above the table and notes under it need no argument.
#' * `.xls` and `.xlsx`, by the type of each cell. Dates become text such as `2021-05-01`. An error
#'   cell, or a formula without a value (`#FORMULA!`), is refused unless `na` lists it. In `.xls`
#'   these cannot be told from blanks, so blanks need `blank`.
#' * KONECT edge lists and Matrix Market coordinate files, which must have the entries they declare.
#' * Pajek networks and projects, with one relation on up to 10 million nodes; `.gml`; and
#'   `.graphml` without hyperedges or nested graphs, which needs the package xml2. Beside arcs, an
#'   edge is two arcs. A weight that is left out is 1 in Pajek, and otherwise the file's default or
#'   `NA`.
#'
#' Ids are labels: `007` is not `7`. Tables of pairs, types and margins follow [as_network()].
#'
#' @section Blank cells:
#' A blank cell in a matrix is 0 if the matrix has no written zeros, and no row that is wholly blank
#' under a name. Otherwise blanks may mean "not observed", and an error asks for `blank`. So does a
#' blank weight in a table of pairs. A message says how many cells were blank.
#'
#' @section Limits:
#' Up to 2 GB of text, after decompression; a plain UTF-8 table of pairs may be larger. A matrix may
#' have up to `options(exchnet.max_cells)` cells. A table of pairs stays sparse.
#'
#' @param file (string) The file's path.
#' @param ... Arguments of [as_network()], by name. Positions count the file's blank columns too.
#' @param na (character or numeric) Codes for "not observed", beside `NA` itself. In a table with
#'   weights, a code that is a number of 0 or more applies to the weights and not to the ids.
#' @param encoding (string) The text's encoding, as [iconv()] names it, such as `"windows-1252"` or
#'   `"UTF-16"`.
#' @param sheet (string or number) The sheet of a workbook, by its name or else its position. By
#'   default, the first that holds a table.
#' @param skip (count) How many lines to pass over first.
#' @param header_rows,label_columns (count) How many rows hold the columns' names, and how many
#'   columns hold the rows' names; 0 for none. Several are joined by spaces, without running
#'   numbers. Giving `label_columns` says that the file is a matrix.
#' @param blank (0 or `NA`) What a blank cell means.
#' @param sep (string) The character between cells, with `" "` for any run of spaces and tabs.
#' @param decimal (string) The decimal mark, `"."` or `","`.
#' @return A network, or a named list of them with `by`.
#' @family networks
#' @examples
#' read_network(system.file("extdata", "Safariland.csv", package = "exchnet"))
#'
#' file <- tempfile(fileext = ".csv")
#' lines <- c("Meadow, June", ";Minutes;Apis;Bombus;Syrphus", "Rosa;30;2;;1", "Salix;7,5;;4;")
#' writeLines(lines, file)
#' as.matrix(read_network(file, effort = "minutes"))
#' @export
read_network <- function(file, ..., na = "NA", encoding = "UTF-8", sheet = NULL, skip = NULL,
                         header_rows = NULL, label_columns = NULL, blank = NULL, sep = NULL,
                         decimal = NULL) {
  if (missing(file)) abort_input("{.arg file} is missing: give the path of a file.")
  if (!utils::file_test("-f", check_string(file))) {
    abort_input("There is no readable file {.file {file}}. The working directory is {.file
                 {getwd()}}.")
  }
  known <- names(formals(as_network))[-1]
  given <- list(...)
  do.call(check_no_dots, given[!(rlang::names2(given) %in% known)], quote = TRUE)
  options <- network_options(...)
  dialect <- dialect_options(
    na = na, encoding = encoding, sheet = sheet, skip = skip, header_rows = header_rows,
    label_columns = label_columns, blank = blank, sep = sep, decimal = decimal
  )
  dialect$codes <- options$codes
  notes <- character()
  keep_note <- function(note) {
    notes <<- c(notes, trimws(gsub("\\s+", " ", cli::ansi_strip(conditionMessage(note)))))
    invokeRestart("muffleMessage")
  }
  # An absolute path cannot be taken for a URL, or for a name such as "stdin".
  result <- withCallingHandlers(
    read_file(normalizePath(file), dialect, options), exchnet_message = keep_note
  )
  total <- function(fact) format_count(sum(vapply(result, function(x) x$facts[[fact]], 1)))
  found <- if (inherits(result, "exchnet_network")) {
    describe_network(result)
  } else {
    cli::format_inline(
      "{length(result)} network{?s} ({list_names(names(result))}): {total('links')} links, ",
      "total {total('total')}, {total('missing')} missing dyads."
    )
  }
  counts <- tabulate(match(notes, unique(notes)), length(unique(notes)))
  notes <- paste0(unique(notes), ifelse(counts > 1, paste0(" (", counts, " times)"), ""))
  message(paste(c(found, notes), collapse = " "))
  result
}

#' Check the arguments that say how a file is written, and keep those that were given
#' @param ... (any) The arguments, by name.
#' @noRd
dialect_options <- function(...) {
  dialect <- Filter(Negate(is.null), list(...))
  check_valid_text(dialect)
  if (!is.null(dialect$na) && !is.character(dialect$na) && !is.numeric(dialect$na)) {
    abort_argument(dialect$na, "na", "text or numbers")
  }
  dialect$na <- union("NA", stats::na.omit(label_text(dialect$na)))
  check_string(dialect$encoding, "encoding")
  for (name in intersect(c("skip", "header_rows", "label_columns"), names(dialect))) {
    dialect[[name]] <- check_count(dialect[[name]], 0, arg = name)
  }
  if (!is.null(dialect$blank)) check_zero_or_na(dialect$blank, "blank")
  if ("" %in% dialect$na) dialect$blank <- NA
  if (!is.null(dialect$sep)) check_choice(dialect$sep, c(",", ";", "\t", " ", "|", ":"), "sep")
  if (!is.null(dialect$decimal)) check_choice(dialect$decimal, c(".", ","), "decimal")
  c(dialect, file = TRUE)
}

#' @param path (string) The file.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_file <- function(path, dialect, options) {
  extension <- format_extension(path)
  refuse_format(extension)
  if (extension %in% c("xls", "xlsx", "xlsm")) {
    refuse_options(dialect, "sep", "a workbook")
    return(grid_network(read_sheet(path, dialect), dialect, options))
  }
  refuse_options(dialect, "sheet", "a file that is not a workbook")
  format <- "GraphML"
  if (!(extension %in% c("graphml", "xml"))) {
    text <- open_text(path, dialect$encoding)
    on.exit(if (text$temporary) unlink(text$path))
    format <- special_format(text$head, extension)
  }
  if (is.null(format)) {
    return(read_delimited(text, dialect, options))
  }
  what <- paste("a", format, "file")
  refuse_options(
    dialect, c("skip", "header_rows", "label_columns", "blank", "sep", "decimal"), what
  )
  graph <- function(parsed) file_graph_network(reading(parsed, what), dialect, options)
  switch(format,
    KONECT = read_konect(text, dialect, options),
    "Matrix Market" = read_matrix_market(text, dialect, options),
    GraphML = graph(parse_graphml(path)),
    GML = graph(parse_gml(all_lines(text))),
    Pajek = graph(parse_pajek(all_lines(text)))
  )
}

#' The end of a file's name in lower case, before any ending for compression
#' @param path (string) The file.
#' @noRd
format_extension <- function(path) {
  name <- sub("[.](gz|bz2|xz)$", "", fold_case(basename(path)))
  if (grepl(".", name, fixed = TRUE)) sub(".*[.]", "", name) else ""
}

#' Turn a library's errors and warnings about a file into the package's own error
#' @param code (any) The call, evaluated here.
#' @param what (string) What the file was taken for.
#' @noRd
reading <- function(code, what) {
  fail <- function(condition) {
    if (inherits(condition, "exchnet_error")) stop(condition)
    abort_input(c("The file could not be read as {what}.", x = "{conditionMessage(condition)}"))
  }
  tryCatch(code, error = fail, warning = fail)
}
