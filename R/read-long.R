#' Read a long table of pairs with `fread()`, laid out as its first lines are
#'
#' Returns NULL if the file is a matrix, or if `fread()` has any doubt about it. The slower reader
#' then takes it, which mends stray quotes and names the line at fault.
#' @param text (list) From `open_text()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @param whole_grid (function) Reads the whole file as a grid.
#' @noRd
read_long_table <- function(text, dialect, options, whole_grid) {
  if (is_written_network(text$head[1])) {
    return(NULL)
  }
  # The first lines may end inside a quoted cell, so only the whole file can show a fault.
  layout <- tryCatch(
    find_layout(split_cells(text$head, dialect), dialect, options),
    exchnet_error_input = function(error) NULL
  )
  if (!isTRUE(layout$pairs)) {
    return(NULL)
  }
  table <- grid_table(layout, dialect)
  roles <- pair_roles(table, options)
  # Any column may describe the sites.
  used <- if (is.null(roles$by)) sort(unique(unlist(roles))) else seq_along(table$columns)
  numeric <- used %in% c(roles$weight, roles$effort)
  columns <- fread_columns(text$path, layout, used, numeric)
  if (is.null(columns) || !is_plain_table(columns, table$columns[used], numeric)) {
    return(NULL)
  }
  inform_layout(layout)
  table$columns[] <- list(NULL)
  table$columns[used] <- columns
  table$place <- function(row) {
    grid_table(find_layout(whole_grid(), dialect, options), dialect)$place(row)
  }
  file_pairs_network(table, roles, dialect, options)
}

#' @param path (string) A plain UTF-8 file.
#' @param layout (list) From `find_layout()`, for its first lines.
#' @param used (integer) The columns to read.
#' @param numeric (logical) Which of them hold numbers, and not names.
#' @noRd
fread_columns <- function(path, layout, used, numeric) {
  columns <- try_fread(path, layout, used)
  # Only text keeps "1.10" apart from "1.1", a blank from NaN, and "1.234" open to both readings.
  settled <- function(column, numeric) {
    types <- c("integer", if (numeric && layout$grid$sep != ";") "numeric")
    is.character(column) || (class(column)[1] %in% types && !(numeric && anyNA(column)))
  }
  again <- if (!is.null(columns)) which(!mapply(settled, columns, numeric))
  if (length(again) > 0) {
    columns[again] <- try_fread(path, layout, used[again], colClasses = "character") %||% list(NULL)
  }
  if (all(lengths(columns) > 0)) columns
}

#' The columns, or NULL if `fread()` warns or fails
#' @param path (string) A plain UTF-8 file.
#' @param layout (list) From `find_layout()`, for its first lines.
#' @param used (integer) The columns to read.
#' @param ... (any) For `fread()`.
#' @noRd
try_fread <- function(path, layout, used, ...) {
  grid <- layout$grid
  threads <- call_core(core_threads())
  doubted <- FALSE
  # Leaving fread() at a warning would leave its file mapped, and make its next call warn.
  note_doubt <- function(warning) {
    doubted <<- TRUE
    invokeRestart("muffleWarning")
  }
  columns <- tryCatch(
    withCallingHandlers(warning = note_doubt, data.table::fread(
      file = path, sep = grid$sep, dec = ".", header = FALSE, select = grid$kept[used],
      skip = grid$line[layout$header_rows + 1] - 1, na.strings = NULL, keepLeadingZeros = TRUE,
      integer64 = "character", blank.lines.skip = TRUE, encoding = "UTF-8", data.table = FALSE,
      showProgress = FALSE, nThread = threads, ...
    )),
    error = function(error) NULL
  )
  if (!doubted && length(columns) == length(used)) as.list(columns)
}

#' Whether `fread()` began at the first row, and met no blank row and nothing that is not UTF-8
#' @param columns (list) What it read.
#' @param first (list) The same columns of the first lines, as text.
#' @param numeric (logical) Which of them hold numbers, and not names.
#' @noRd
is_plain_table <- function(columns, first, numeric) {
  rows <- seq_along(first[[1]])
  same_start <- function(column, text, numeric) {
    if (is.character(column)) {
      identical(nzchar(column[rows]), nzchar(text))
    } else if (numeric) {
      isTRUE(all.equal(column[rows], suppressWarnings(as.numeric(text))))
    } else {
      identical(as.character(column[rows]), replace(text, text %in% c("", "NA"), NA))
    }
  }
  text <- Filter(is.character, columns)
  all(mapply(same_start, columns, first, numeric)) &&
    all(vapply(text, function(column) all(validUTF8(code_values(column)$values)), NA))
}
