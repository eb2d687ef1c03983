#' Read a long table of pairs with `fread()`, laid out as its first lines are
#'
#' Returns NULL if the file is a matrix, or if `fread()` has any doubt about it. The slower reader
#' then takes it, which mends stray quotes, finds notes and names the line at fault.
#' @param text (list) From `open_text()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @param whole_grid (function) Reads the whole file as a grid.
#' @noRd
read_long_table <- function(text, dialect, options, whole_grid) {
  # The first lines may end inside a quoted cell, so only the whole file can show a fault.
  layout <- if (!is_written_network(text$head[1])) {
    tryCatch(
      find_layout(split_cells(text$head, dialect), dialect, options),
      exchnet_error_input = function(error) NULL
    )
  }
  if (!isTRUE(layout$pairs) || length(layout$grid$line) <= sample_rows + layout$header_rows) {
    return(NULL)
  }
  table <- grid_table(layout, dialect)
  roles <- pair_roles(table, options)
  # Any column may describe the sites.
  used <- if (is.null(roles$by)) sort(unique(unlist(roles))) else seq_along(table$columns)
  columns <- fread_columns(text$path, layout, table, used, roles)
  table$columns[] <- list(NULL)
  table$columns[used] <- columns %||% list(NULL)
  last <- lapply(table$columns[c(roles$from[1], roles$to[1])], utils::tail, 1)
  if (is.null(columns) || any(unlist(last) %in% c(NA, ""))) {
    return(NULL)
  }
  inform_remarks(layout$titles)
  table$place <- function(row) {
    grid_table(find_layout(whole_grid(), dialect, options), dialect)$place(row)
  }
  table_network(table, roles, options)
}

#' Some columns, as numbers only where the text would give the same; NULL in doubt
#' @param path (string) A plain UTF-8 file.
#' @param layout,table (list) Its first lines, from `find_layout()` and `grid_table()`.
#' @param used (integer) The columns to read.
#' @param roles (list) From `pair_roles()`.
#' @noRd
fread_columns <- function(path, layout, table, used, roles) {
  weights <- used %in% c(roles$weight, roles$effort)
  ids <- used %in% c(roles$from, roles$to)
  columns <- try_fread(path, layout, used, colClasses = list(character = used[!weights & !ids]))
  points <- (table$dialect$decimal %||% if (layout$grid$sep == ";") "," else ".") == "."
  # Only text keeps "+7" and "-07" apart from 7 and -7, and a blank weight from NA.
  numbered <- any(vapply(columns[ids], is.integer, NA))
  signs <- vapply(c("+", "-"), function(sign) numbered && core_may_hold(enc2native(path), sign), NA)
  settled <- function(column, weight) {
    if (weight) {
      class(column)[1] %in% c("integer", if (points) "numeric") && !anyNA(column)
    } else {
      all(class(column) == "integer", !signs[1]) && (!signs[2] || isTRUE(min(column) > 0))
    }
  }
  again <- which(!vapply(seq_along(columns), function(k) {
    is.character(columns[[k]]) || settled(columns[[k]], weights[k])
  }, NA))
  if (length(again) > 0) {
    columns[again] <- try_fread(path, layout, used[again], colClasses = "character") %||% list(NULL)
  }
  if (length(columns) > 0 && all(mapply(starts_with, columns, table$columns[used]))) columns
}

#' Whether `fread()` began at the line that it was told to
#' @param column (vector) What it read.
#' @param text (character) The same column of the first lines.
#' @noRd
starts_with <- function(column, text) {
  start <- column[seq_along(text)]
  if (is.character(column)) {
    identical(nzchar(start), nzchar(text))
  } else {
    isTRUE(all.equal(as.double(start), suppressWarnings(as.numeric(text))))
  }
}

#' The columns, or NULL if `fread()` warns or fails
#' @inheritParams fread_columns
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
      file = path, sep = grid$sep, dec = ".", header = FALSE, select = used,
      skip = grid$line[layout$header_rows + 1] - 1, na.strings = NULL, keepLeadingZeros = TRUE,
      integer64 = "character", blank.lines.skip = TRUE, encoding = "UTF-8", data.table = FALSE,
      showProgress = FALSE, nThread = threads, ...
    )),
    error = function(error) NULL
  )
  if (!doubted && length(columns) == length(used)) as.list(columns)
}
