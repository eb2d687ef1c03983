#' Find the table in a grid, and say how it is laid out
#'
#' Returns the `grid` without blank rows, the lines of its `titles` and `notes`, `header_rows`,
#' `label_columns`, and whether it holds `pairs`.
#' @param grid (list) See `R/read-delimited.R`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
find_layout <- function(grid, dialect, options) {
  filled <- grid$cells != ""
  if (!any(filled)) abort_input("The file holds no data.")
  titles <- title_rows(grid, filled, dialect, options)
  rows <- setdiff(which(rowSums(filled) > 0), titles)
  notes <- note_rows(grid, filled, rows)
  remarks <- function(rows) apply(grid$cells[rows, , drop = FALSE], 1, paste, collapse = " ")
  layout <- lapply(list(titles = titles, notes = notes), function(rows) trimws(remarks(rows)))
  survey <- length(options$to) > length(options$from)
  layout$grid <- grid <- squared_grid(grid_rows(grid, setdiff(rows, notes)), survey)
  last <- nrow(grid$cells)
  first <- grid$cells[1, grid$kept]
  body <- grid$cells[min(2, last):min(sample_rows, last), grid$kept, drop = FALSE]
  columns <- stats::setNames(lapply(seq_along(first), function(k) body[, k]), first)
  text <- vapply(columns, is_mostly_words, NA, dialect)
  layout$pairs <- is.null(dialect$label_columns) && is_pairs_table(columns, text, options)
  if (layout$pairs) {
    layout$header_rows <- dialect$header_rows %||% pairs_header_rows(first, body, text, options)
  } else {
    labels <- dialect$label_columns %||% count_label_columns(columns, text, dialect)
    layout$label_columns <- labels
    layout$header_rows <- dialect$header_rows %||% matrix_header_rows(first, labels, dialect)
  }
  if (layout$header_rows >= last || isTRUE(layout$label_columns >= length(first))) {
    abort_input("The file holds names but no values.")
  }
  layout
}

#' @param grid (list) The grid.
#' @param rows (integer) The rows to keep.
#' @noRd
grid_rows <- function(grid, rows) {
  grid$cells <- grid$cells[rows, , drop = FALSE]
  grid$line <- grid$line[rows]
  grid$fields <- grid$fields[rows]
  grid
}

#' The rows above the table
#' @param grid (list) The grid.
#' @param filled (logical matrix) Which cells are not blank.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
title_rows <- function(grid, filled, dialect, options) {
  top <- utils::head(which(rowSums(filled) > 0), 50)
  if (!is.null(dialect$skip) || identical(dialect$header_rows, 0L)) {
    return(integer())
  }
  if (is.character(options$from) && (dialect$header_rows %||% 1) == 1) {
    wanted <- fold_case(clean_labels(c(options$from, if (is.character(options$to)) options$to)))
    header <- Position(function(row) {
      all(wanted %in% fold_case(clean_labels(grid$cells[row, ])))
    }, top)
    if (!is.na(header)) {
      return(top[seq_len(header - 1)])
    }
  }
  counts <- rowSums(filled[top, , drop = FALSE])
  # A table may start in any column, and a title stands at or before that column.
  start <- min(max.col(filled[top[counts > 1 | counts == max(counts)], , drop = FALSE], "first"))
  at_start <- max.col(filled[top, , drop = FALSE], "first") <= start
  lone <- counts == 1 & at_start & max(counts) > 1
  above_gap <- notes_above_gap(grid, top, counts, at_start)
  top[cumprod(lone | seq_along(top) <= above_gap) == 1]
}

#' How many short rows, such as "Date, 1 May", stand above a blank row
#' @param grid (list) The grid.
#' @param top (integer) Its first filled rows.
#' @param counts (integer) Their filled cells.
#' @param at_start (logical) Whether they begin in the table's first column.
#' @noRd
notes_above_gap <- function(grid, top, counts, at_start) {
  last <- length(top)
  gap <- c(diff(top) > 1, FALSE)
  words <- rowSums(matrix(!is_number_text(grid$cells[top, ]) & grid$cells[top, ] != "", last)) > 0
  short <- (counts <= 2 & counts < max(counts)) | grid$fields[top] < grid$fields[top[last]] - 1
  # In a file split at spaces, a title may have any number of words.
  prose <- identical(grid$sep, " ") & grid$fields[top] > grid$fields[top[last]]
  max(0, which(gap & cumprod((short | prose) & at_start & words) == 1))
}

#' The last rows, where each has one cell: after a blank row, or longer than any name
#' @param grid (list) The grid.
#' @param filled (logical matrix) Which cells are not blank.
#' @param rows (integer) Its filled rows, after the titles.
#' @noRd
note_rows <- function(grid, filled, rows) {
  end <- max(0, which(rowSums(filled)[rows] > 1))
  if (end %in% c(0, length(rows))) {
    return(integer())
  }
  lone <- rows[-seq_len(end)]
  column <- max.col(filled[lone, , drop = FALSE], "first")
  text <- grid$cells[cbind(lone, column)]
  names <- grid$cells[utils::head(rows[seq_len(end)], sample_rows), column[1]]
  prose <- count_cells(text, " ") > max(count_cells(names, " ")) + 1
  lone[cumsum(diff(c(rows[end], lone)) > 1 | prose | grepl("^[#*]", text)) > 0]
}

#' Check that every row has the table's number of cells
#' @param grid (list) One without titles or blank rows. It gains `kept`, its filled columns.
#' @param ragged (flag) Whether rows may be short, as in a survey.
#' @noRd
squared_grid <- function(grid, ragged = FALSE) {
  filled <- grid$cells != ""
  extent <- max.col(filled, "last")
  fields <- grid$fields
  width <- if (ragged) fields[1] else most_common(fields)
  width <- min(width, max(extent[fields == width]))
  if (max(extent) > fields[1] && lacks_corner(grid)) {
    grid$cells[1, ] <- c("", grid$cells[1, -ncol(filled)])
    width <- fields[1] <- fields[1] + 1
  }
  wrong <- which((fields < width & !ragged) | extent > max(width, most_common(fields)))[1]
  if (!is.na(wrong)) {
    abort_input(c(
      "Line {format_count(grid$line[wrong])} has {fields[wrong]} cell{?s}, where the table has
       {width}.",
      i = "Correct the line. Pass over a title with {.arg skip}; if the cells are split at the wrong
           character, give {.arg sep}. For a survey, give {.arg from} and several {.arg to}."
    ))
  }
  c(grid, list(kept = which(colSums(grid$cells != "") > 0)))
}

#' Whether the first row is a header without its corner cell, as `write.table()` leaves it
#' @param grid (list) One with several rows.
#' @noRd
lacks_corner <- function(grid) {
  first <- grid$cells[1, seq_len(grid$fields[1])]
  labels <- grid$cells[-1, 1]
  # A short row of data has numbers where the others have them, and a name where they have one.
  like_data <- length(first) > 1 && all(is_number_text(first[-1])) &&
    is_number_text(first[1]) != is_mostly_words(labels, NULL) && !setequal(first, labels)
  length(first) + 1 == most_common(grid$fields[-1]) && !like_data
}

#' @param first (character) The first row.
#' @param body (character matrix) The rows after it.
#' @param text (logical) Which columns hold text.
#' @param options (list) From `network_options()`.
#' @noRd
pairs_header_rows <- function(first, body, text, options) {
  words <- !is_number_text(first) & !(first %in% c("", "NA")) & !is_sign(first)
  signs_of_header <- c(
    vapply(options[pair_options], is.character, NA), words & !text & colSums(body != "") > 0,
    sum(fold_case(clean_labels(first)) %in% node_words) >= 2
  )
  if (any(signs_of_header)) {
    return(1L)
  }
  recurs <- nzchar(first) & colSums(body == rep(first, each = nrow(body))) > 0
  if (any(is_number_text(first), recurs & !identical(first, c(body)))) {
    return(0L)
  }
  if (sum(is_named(first, "(\\D+ )?%s( \\D+)?", node_words)) < 2) ask_for_header(first)
  1L
}

#' @param first (character) The first row.
#' @noRd
ask_for_header <- function(first) {
  abort_ambiguous(c(
    "Is the first row a header, or data? It holds {list_names(first)}.",
    i = "Set {.arg header_rows} to 1 or 0."
  ))
}

#' Whether numbers could be codes: whole, positive and all different
#' @param text (character) The cells.
#' @noRd
could_be_ids <- function(text) all(grepl("^[0-9]*[1-9][0-9]*$", text)) && !anyDuplicated(text)

#' Whether a matrix's first column holds names, as 1 or 0; asks if that is in doubt
#' @param columns (list) The first rows of its columns, under their names.
#' @param text (logical) Whether the first holds words.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
count_label_columns <- function(columns, text, dialect) {
  header <- names(columns)
  ids <- label_text(columns[[1]])
  if (text[1] || all(!nzchar(header[1]), nzchar(ids), nzchar(header[-1]), length(header) > 1)) {
    return(1L)
  }
  cells <- do.call(cbind, lapply(unname(columns), label_text))
  advice <- if (is.null(dialect$file)) {
    "make the first column text if it holds names, or else use {.code as.matrix(x)}."
  } else {
    "set {.arg label_columns} to how many columns hold names or running numbers, or to 0."
  }
  if (could_be_pairs(cells)) {
    abort_ambiguous(c(
      "The table has {ncol(cells)} columns of numbers. Is it a list of pairs, or a matrix?",
      i = "For pairs, give {.arg from} and {.arg to}; a survey has several {.arg to}.",
      i = paste("For a matrix,", advice)
    ))
  }
  named <- !all(is_number_text(header, dialect) | header %in% c("", dialect$na))
  if (all(named, ncol(cells) > 1, any(is_label_header(header[1]), grepl("^0[0-9]", ids)))) {
    return(1L)
  }
  words <- !is_number_text(ids, dialect) & !(ids %in% c(NA, "", dialect$na)) & !is_sign(ids)
  if (any(words, length(ids) > 2 - named & could_be_ids(ids))) {
    abort_ambiguous(c(
      "Does the first column hold names, or values? It holds {list_names(c(header[1], ids))}.",
      i = upper_first(advice)
    ))
  }
  0L
}

#' Whether numbers are shaped like pairs of ids, or like a survey: ids, then others among them
#' @param cells (character matrix) The numbers.
#' @noRd
could_be_pairs <- function(cells) {
  width <- ncol(cells)
  filled <- array(!(cells %in% c(NA, "", "NA", "0")), dim(cells))
  survey <- all(filled[, -1] <= filled[, -width]) &&
    isTRUE(mean(cells[, -1][filled[, -1]] %in% cells[, 1]) > 0.5) &&
    !anyDuplicated(paste(row(cells), cells)[filled])
  width %in% 2:3 || survey ||
    (width %in% 4:5 && nrow(cells) > 3 * width && mean(filled[, 1:2]) > 0.98)
}

#' @param first (character) The first row.
#' @param labels (integer) How many columns hold names.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
matrix_header_rows <- function(first, labels, dialect) {
  values <- first[seq_along(first) > labels]
  if (is_mostly_words(values, dialect) || (labels > 0 && is_label_header(first[1]))) {
    return(1L)
  }
  rising <- length(values) > 2 &&
    isFALSE(is.unsorted(suppressWarnings(as.numeric(values)), strictly = TRUE))
  if (rising || (could_be_ids(values) && (labels > 0 || any(startsWith(values, "0"))))) {
    ask_for_header(first)
  }
  0L
}
