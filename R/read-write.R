#' Write a network to a CSV file
#'
#' [read_network()] reads the file back with the same type, names, values, `NA`s, effort, sampling
#' units and forbidden pairs. Margins, the site's columns and the nodes' attributes are not written:
#' to keep those too, use [saveRDS()].
#'
#' The file is plain UTF-8 CSV. Its first cell, such as `exchnet bipartite matrix`, says how to read
#' it. A name that a spreadsheet would run as a formula, one that starts with `=`, `+`, `-` or `@`,
#' is written with an apostrophe in front, which reading removes.
#'
#' @param x (network, or anything that [as_network()] takes) The network.
#' @param file (string) Where to write. An existing file is replaced once the new one is complete.
#' @param layout (string) `"matrix"` or `"pairs"`. By default a matrix, unless the network has over
#'   a million cells, or has effort, sampling units or forbidden pairs, which only a table of pairs
#'   holds. With effort it lists every observed dyad.
#' @param type (string) As in [as_network()].
#' @return `file`, invisibly.
#' @family networks
#' @examples
#' web <- example_network("Safariland")
#' file <- write_network(web, tempfile(fileext = ".csv"))
#' all.equal(as.matrix(read_network(file)), as.matrix(web))
#' @export
write_network <- function(x, file, layout = NULL, type = NULL) {
  x <- one_network(x, type)
  check_writable(file)
  plain <- is.null(x$effort) && is.null(x$samples) && is.null(x$forbidden)
  layout <- layout %||% if (prod(x$dim) > 1e6 || !plain) "pairs" else "matrix"
  check_choice(layout, c(if (plain) "matrix", "pairs"))
  marks <- c(
    "exchnet", x$type, layout, if (is.null(rownames(x))) "unnamed-rows",
    if (is.null(colnames(x))) "unnamed-columns"
  )
  lines <- if (layout == "matrix") matrix_lines(x, marks) else pair_lines(x, marks)
  draft <- tempfile(tmpdir = dirname(file))
  on.exit(unlink(draft))
  writeLines(enc2utf8(lines), draft, useBytes = TRUE)
  if (!suppressWarnings(file.rename(draft, file))) abort_input("Cannot write {.file {file}}.")
  invisible(file)
}

#' @param file (any) Must be a path that can be written.
#' @noRd
check_writable <- function(file) {
  if (missing(file)) abort_input("{.arg file} is missing: give the path to write to.")
  check_string(file)
  if (!nzchar(file) || dir.exists(file) || file.access(dirname(file), 2) != 0) {
    abort_input("Cannot write {.file {file}}: name a file in a folder that you may write to.")
  }
}

# Spreadsheets look past leading white space. An apostrophe is covered so that it comes back.
formula_start <- "^(\\s*[-=+@]|['\t\r])"

#' @param names (character) Names of nodes.
#' @noRd
quote_names <- function(names) {
  names <- paste0(ifelse(grepl(formula_start, names, perl = TRUE), "'", ""), enc2utf8(names))
  paste0("\"", gsub("\"", "\"\"", names, fixed = TRUE), "\"")
}

#' The shorter of 15 and 17 digits that reads back exactly
#' @param values (numeric) The values.
#' @noRd
number_text <- function(values) {
  coded <- code_values(as.double(values))
  text <- sprintf("%.15g", coded$values)
  inexact <- which(suppressWarnings(as.numeric(text)) != coded$values)
  text[inexact] <- sprintf("%.17g", coded$values[inexact])
  text[coded$code]
}

#' @param x (network) The network.
#' @param marks (character) The words of the first cell.
#' @noRd
matrix_lines <- function(x, marks) {
  cells <- cbind(quote_names(node_names(x)), matrix(number_text(as.matrix(x)), x$dim[1]))
  header <- c(paste(marks, collapse = " "), quote_names(node_names(x, "columns")))
  apply(rbind(header, cells), 1, paste, collapse = ",")
}

#' Each node and unit alone on a row, which keeps their order and the empty ones; then the pairs
#' @param x (network) The network.
#' @param marks (character) The words of the first cell.
#' @noRd
pair_lines <- function(x, marks) {
  observed_only <- x$facts$missing > x$facts$observed || !is.null(x$effort)
  pairs <- (if (is.null(x$samples)) network_pairs else unit_pairs)(x, if (observed_only) NA else 0)
  if (observed_only && !is.null(x$forbidden)) {
    extra <- length(pairs$row) + seq_along(x$forbidden$row)
    pairs <- subset_parts(pairs, c(seq_along(pairs$row), extra))
    pairs$row[extra] <- x$forbidden$row
    pairs$column[extra] <- x$forbidden$column
  }
  pairs <- each_dyad_once(pairs, x$type)
  rows <- quote_names(node_names(x))
  columns <- quote_names(node_names(x, "columns"))
  cells <- list(from = rows[pairs$row], to = columns[pairs$column])
  cells$weight <- number_text(pairs$weight)
  if (!is.null(x$effort)) cells$effort <- number_text(dyad_exposure(x, pairs$row, pairs$column))
  if (!is.null(x$forbidden)) cells$forbidden <- as.integer(is_forbidden(x, pairs$row, pairs$column))
  units <- list()
  if (!is.null(x$samples)) {
    units$sample <- quote_names(x$samples$names)
    if (!is.null(x$samples$effort)) units$sample_effort <- number_text(x$samples$effort)
    cells[names(units)] <- lapply(units, function(text) {
      replace(text[pairs$unit], is.na(pairs$unit), "")
    })
  }
  lines <- function(given) {
    filled <- replace(lapply(cells, function(column) ""), names(given), given)
    if (length(given) > 0) do.call(paste, c(unname(filled), sep = ",", recycle0 = TRUE))
  }
  first <- paste(c(marks, if (observed_only) "observed-only"), collapse = " ")
  c(
    paste(c(first, names(cells)[-1]), collapse = ","), lines(list(from = rows)),
    lines(list(to = columns)), lines(units), lines(cells)
  )
}

#' @param first (string) A file's first cell or line.
#' @noRd
is_written_network <- function(first) {
  grepl("^\"?exchnet (bipartite|directed|undirected) (matrix|pairs)\\b", first[1])
}

#' Read what `write_network()` wrote: nothing is guessed, and names stay exactly as they are
#' @param grid (list) The file's grid.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_written_network <- function(grid, dialect, options) {
  marks <- strsplit(grid$cells[1], " ", fixed = TRUE)[[1]]
  grid <- without_blank_columns(squared_grid(grid_rows(grid, which(rowSums(grid$cells != "") > 0))))
  if (any(dim(grid$cells) < c(2, if (marks[3] == "pairs") 3 else 2))) {
    abort_input("The file holds names but no values.")
  }
  if (identical(grid$sep, ",")) dialect$decimal <- "."
  table <- grid_table(list(grid = grid, header_rows = 1L), dialect)
  draft <- if (marks[3] == "matrix") {
    cells <- grid$cells[-1, -1, drop = FALSE]
    place <- function(cell) table$place(arrayInd(cell, dim(cells))[1])
    values <- array(table$numbers(c(cells), place), dim(cells))
    list(size = dim(values), names = list(table$columns[[1]], grid$cells[1, -1]), matrix = values)
  } else {
    written_pairs_draft(table, marks)
  }
  draft$names <- lapply(draft$names, sub, pattern = "^'", replacement = "")
  draft$type <- marks[2]
  x <- build_network(draft, list())
  unnamed <- c("unnamed-rows", "unnamed-columns") %in% marks
  x$nodes[unnamed] <- lapply(x$dim[unnamed], node_table)
  if (is.null(x$samples)) refuse_options(options, "samples", "a written network that has none")
  revise_network(x, options)
}

#' @param table (list) The file's table.
#' @param marks (character) The words of its first cell.
#' @noRd
written_pairs_draft <- function(table, marks) {
  names <- lapply(unname(table$columns[1:2]), function(labels) setdiff(labels, ""))
  pairs <- stats::setNames(Map(match, table$columns[1:2], names), c("row", "column"))
  nodes_only <- which(is.na(pairs$row) | is.na(pairs$column))
  pairs$weight <- column_numbers(table, 3, nodes_only)
  header <- names(table$columns)
  draft <- list(size = lengths(names), names = names, pairs = pairs, listed = TRUE)
  if ("observed-only" %in% marks) draft$unlisted <- NA
  numbers <- function(name, unused) column_numbers(table, match(name, header), unused)
  if ("forbidden" %in% header) {
    marked <- setdiff(which(numbers("forbidden", nodes_only) == 1), nodes_only)
    draft$inherited_forbidden <- subset_parts(pairs[c("row", "column")], marked)
  }
  if ("sample" %in% header) {
    unit_names <- setdiff(table$columns[["sample"]], "")
    draft$unit_names <- sub("^'", "", unit_names)
    draft$pairs$unit <- match(table$columns[["sample"]], unit_names)
    if ("sample_effort" %in% header) {
      draft$pairs$effort <- numbers("sample_effort", which(is.na(draft$pairs$unit)))
    }
    draft <- draft_samples(draft, table$place)
  }
  if ("effort" %in% header) {
    check_cells(prod(draft$size), "The effort of every dyad")
    dyads <- cbind(pairs$row, pairs$column)[-nodes_only, , drop = FALSE]
    exposure <- array(NA_real_, draft$size)
    exposure[dyads] <- numbers("effort", nodes_only)[-nodes_only]
    if (marks[2] == "undirected") exposure[dyads[, 2:1, drop = FALSE]] <- exposure[dyads]
    draft$effort <- simplest_effort(exposure, marks[2])
  }
  draft
}
