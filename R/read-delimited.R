# A grid is a list: `cells`, a character matrix; for each row its `line` in the file and its number
# of `fields`; the `unit` that lines are called by; and the `sep` between cells.

#' @param text (list) From `open_text()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_delimited <- function(text, dialect, options) {
  whole_grid <- function() split_cells(all_lines(text), dialect)
  if (!text$whole && length(text$head) > (dialect$skip %||% 0) + 1.2 * sample_rows) {
    network <- read_long_table(text, dialect, options, whole_grid)
    if (!is.null(network)) {
      return(network)
    }
  }
  grid_network(whole_grid(), dialect, options)
}

#' Split lines into a grid, leaving out skipped lines and the comments above the table
#' @param lines (character) The file's lines.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
split_cells <- function(lines, dialect) {
  lines[seq_len(min(length(lines), dialect$skip %||% 0))] <- ""
  filled <- grep("\\S", lines, perl = TRUE)
  ends <- c(filled[1], filled[length(filled)])
  lines[ends[grepl("^(```|\"?sep=.\"?\\s*$)", lines[ends])]] <- ""
  remark <- grepl("^\\s*\"?[#%]", lines[filled], perl = TRUE)
  body <- filled[!remark & nzchar(lines[filled])]
  if (length(body) == 0) abort_input("The file holds no data.")
  sample <- lines[utils::head(body, 100)]
  sep <- dialect$sep %||% guess_separator(sample)

  # "#12,0,3" may be a row, and "#id,a,b" a header.
  above <- filled[filled < body[1] & nzchar(lines[filled])]
  fits <- count_cells(lines[above], sep) == most_common(count_cells(sample, sep))
  lines[above[!fits | grepl("^\\s*\"?[#%]+(\\s|$)", lines[above])]] <- ""
  parse_cells(lines, sep)
}

#' @param x (integer) Values. Of those that tie, the first wins.
#' @noRd
most_common <- function(x) x[which.max(tabulate(match(x, x)))]

#' About how many cells each line has
#' @param lines (character) The lines.
#' @param sep (string) The separator.
#' @noRd
count_cells <- function(lines, sep) {
  lines <- gsub("\"[^\"]*\"", "x", lines, perl = TRUE)
  if (sep == " ") {
    return(lengths(strsplit(trimws(lines), "\\s+", perl = TRUE)))
  }
  1L + nchar(lines) - nchar(gsub(sep, "", lines, fixed = TRUE))
}

#' The separator that cuts most lines into the same number of cells
#' @param lines (character) Some of the table's lines.
#' @noRd
guess_separator <- function(lines) {
  # A comma inside a number that stands between spaces is a decimal mark.
  lines <- gsub("(?<=\\s)-?\\d+,\\d+(?=\\s|$)|^-?\\d+,\\d+(?=\\s+\\S)", "0", lines, perl = TRUE)
  candidates <- c("\t", ";", ",", "|")
  counts <- lapply(candidates, count_cells, lines = lines)
  agreement <- vapply(counts, function(count) sum(count == most_common(count[count > 1])), 1)
  lower_half <- seq_along(lines) > length(lines) / 2
  usable <- vapply(counts, function(count) mean(count[lower_half] > 1) >= 0.5, NA)
  if (any(usable)) candidates[usable][which.max(agreement[usable])] else " "
}

#' @param lines (character) The lines.
#' @param sep (string) The separator.
#' @noRd
parse_cells <- function(lines, sep) {
  lines <- without_stray_quotes(lines, sep)
  with_lines <- function(read, ...) {
    connection <- rawConnection(charToRaw(paste0(lines, "\n", collapse = "")))
    on.exit(close(connection))
    reading(
      read(connection, sep = if (sep == " ") "" else sep, quote = "\"", comment.char = "", ...),
      "a table"
    )
  }
  counts <- with_lines(utils::count.fields, blank.lines.skip = FALSE)
  # A record with a line break inside quotes has NA for all of its lines but the last.
  last_line <- which(!is.na(counts))
  line <- c(1L, last_line + 1L)[seq_along(last_line)]
  fields <- pmax(counts[last_line], 1L)
  check_cells(max(fields) * length(fields), "The file's table")
  values <- with_lines(scan,
    what = "", na.strings = character(), strip.white = TRUE, quiet = TRUE,
    blank.lines.skip = FALSE, encoding = "UTF-8"
  )
  if (length(values) != sum(fields)) {
    abort_input("The file's quotes do not pair up, so its cells cannot be told apart.")
  }
  cells <- matrix("", length(fields), max(fields))
  cells[cbind(rep(seq_along(fields), fields), sequence(fields))] <- values
  grid <- list(cells = cells, line = line, fields = fields, unit = "line", sep = sep)
  for (row in which(last_line > line)) check_no_swallowed_row(grid, row)
  grid
}

#' Remove the quotes that do not enclose a whole cell: a parser would join rows at them
#' @param lines (character) The lines.
#' @param sep (string) The separator.
#' @noRd
without_stray_quotes <- function(lines, sep) {
  if (!any(grepl("\"", lines, fixed = TRUE))) {
    return(lines)
  }
  edge <- if (sep == " ") " \t\n" else paste0(sep, "\n")
  quoted_cell <- sprintf("(?<![^%s]) *\"(?:[^\"]++|\"\")*+\" *(?![^%s])", edge, edge)
  if (sep == " ") quoted_cell <- gsub(" *", "", quoted_cell, fixed = TRUE)
  pattern <- paste0(quoted_cell, "(*SKIP)(*FAIL)|\"")
  gsub(pattern, "", paste(lines, collapse = "\n"), perl = TRUE, useBytes = TRUE)
}

#' Two stray quotes on different lines look like one cell, and would hide the rows between them
#' @param grid (list) The grid.
#' @param row (integer) A row that spans several lines.
#' @noRd
check_no_swallowed_row <- function(grid, row) {
  spanning <- grep("\n", grid$cells[row, ], fixed = TRUE, value = TRUE)
  if (any(count_cells(spanning, grid$sep) >= max(2, most_common(grid$fields[grid$fields > 1])))) {
    abort_ambiguous(c(
      "A quote opens on line {grid$line[row]} and closes on a later line, around a whole row.",
      i = "Remove or pair the quotes in the file."
    ))
  }
}
