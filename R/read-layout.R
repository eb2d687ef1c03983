#' Find the table in a grid, and say how it is laid out
#'
#' Returns the `grid` without titles and blank rows and columns, the `titles`, `header_rows`,
#' `label_columns`, and whether it holds `pairs`.
#' @param grid (list) See `R/read-delimited.R`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
find_layout <- function(grid, dialect, options) {
  filled <- grid$cells != ""
  if (!any(filled)) abort_input("The file holds no data.")
  titles <- title_rows(grid, filled, dialect, options)
  layout <- list(titles = grid$line[titles], unit = grid$unit)
  grid <- grid_rows(grid, setdiff(which(rowSums(filled) > 0), titles))
  layout$grid <- grid <- without_blank_columns(squared_grid(grid))
  first <- grid$cells[1, ]
  last <- nrow(grid$cells)
  body <- grid$cells[min(2, last):min(1000, last), , drop = FALSE]
  text <- apply(body, 2, function(column) {
    !all(column %in% c("", dialect$na)) && !is_mostly_numbers(column, dialect$na)
  })
  layout$pairs <- is.null(dialect$label_columns) && is_pairs_table(first, text, options)
  if (layout$pairs) {
    if (is.null(c(options$from, dialect$header_rows))) check_single_labels(body, text)
    layout$header_rows <- dialect$header_rows %||% pairs_header_rows(first, body, text, options)
  } else {
    labels <- dialect$label_columns %||% count_label_columns(first, body, text, dialect)
    layout$label_columns <- labels
    layout$header_rows <- dialect$header_rows %||% matrix_header_rows(first, labels, dialect)
  }
  if (layout$header_rows >= last || isTRUE(layout$label_columns >= ncol(grid$cells))) {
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
    wanted <- tolower(clean_labels(c(options$from, if (is.character(options$to)) options$to)))
    header <- Position(function(row) all(wanted %in% tolower(clean_labels(grid$cells[row, ]))), top)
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

#' Check that every row has the table's number of cells
#' @param grid (list) One without titles or blank rows.
#' @noRd
squared_grid <- function(grid) {
  filled <- grid$cells != ""
  extent <- max.col(filled, "last")
  fields <- grid$fields
  width <- most_common(fields)
  width <- min(width, max(extent[fields == width]))
  if (max(extent) > fields[1] && lacks_corner(grid)) {
    grid$cells[1, ] <- c("", grid$cells[1, -ncol(filled)])
    width <- fields[1] <- fields[1] + 1
  }
  wrong <- which(fields < width | extent > max(width, most_common(fields)))[1]
  if (!is.na(wrong)) {
    abort_input(c(
      "Line {format_count(grid$line[wrong])} has {fields[wrong]} cell{?s}, where the table has
       {width}.",
      i = "Correct the line. If it is a title, pass over it with {.arg skip}; if the cells are split
           at the wrong character, give {.arg sep}."
    ))
  }
  grid
}

#' Whether the first row is a header without its corner cell, as `write.table()` leaves it
#' @param grid (list) One with several rows.
#' @noRd
lacks_corner <- function(grid) {
  first <- grid$cells[1, seq_len(grid$fields[1])]
  labels <- grid$cells[-1, 1]
  # A short row of data has numbers where the others have them, and a name where they have one.
  like_data <- length(first) > 1 && all(is_number_text(first[-1])) &&
    is_number_text(first[1]) == is_mostly_numbers(labels) && !setequal(first, labels)
  length(first) + 1 == most_common(grid$fields[-1]) && !like_data
}

#' @param grid (list) The grid. It gains `kept`, the file's numbers of the columns that remain.
#' @noRd
without_blank_columns <- function(grid) {
  grid$kept <- which(colSums(grid$cells != "") > 0)
  grid$cells <- grid$cells[, grid$kept, drop = FALSE]
  grid
}

#' Two columns of text before many of numbers are more likely a matrix than pairs
#' @param body (character matrix) The rows after the first.
#' @param text (logical) Which columns hold text.
#' @noRd
check_single_labels <- function(body, text) {
  labels <- sum(cumprod(text))
  if (labels >= 2 && labels == sum(text) && sum(!text) > 4) {
    abort_ambiguous(c(
      "The table has {labels} columns of text and {sum(!text)} of numbers. Is it a matrix?",
      i = "If so, give {.arg label_columns} and {.arg header_rows}: how many hold names or running
           numbers. For a table of pairs, give {.arg from} and {.arg to}."
    ))
  }
}

#' @param first (character) The first row.
#' @param body (character matrix) The rows after it.
#' @param text (logical) Which columns hold text.
#' @param options (list) From `network_options()`.
#' @noRd
pairs_header_rows <- function(first, body, text, options) {
  words <- !is_number_text(first) & !(first %in% c("", "NA"))
  signs_of_header <- c(
    vapply(options[pair_options], is.character, NA), words & !text & colSums(body != "") > 0,
    sum(tolower(clean_labels(first)) %in% node_words) >= 2
  )
  if (any(signs_of_header)) {
    return(1L)
  }
  recurs <- nzchar(first) & colSums(body == rep(first, each = nrow(body))) > 0
  if (any(is_number_text(first), recurs & !identical(first, c(body)))) {
    return(0L)
  }
  if (sum(has_word(first, node_words) & !grepl("[0-9]", first)) < 2) ask_for_header(first)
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

#' Whether numbers could be ids: whole, positive and all different
#' @param text (character) The cells.
#' @noRd
could_be_ids <- function(text) all(grepl("^[0-9]*[1-9][0-9]*$", text)) && !anyDuplicated(text)

#' Whether they more likely are: they rise, or are padded with zeros
#' @param text (character) The cells.
#' @noRd
likely_ids <- function(text) {
  could_be_ids(text) &&
    (any(startsWith(text, "0")) || (length(text) > 2 && !is.unsorted(as.numeric(text))))
}

#' @param first (character) The first row.
#' @param body (character matrix) The rows after it.
#' @param text (logical) Which columns hold text.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
count_label_columns <- function(first, body, text, dialect) {
  named <- !all(is_number_text(first) | first %in% c("", dialect$na))
  cornered <- all(!nzchar(first[1]), nzchar(body[, 1]), nzchar(first[-1]))
  if (text[1] || cornered) {
    return(1L)
  }
  check_not_pairs(body)
  if (named && (is_label_header(first[1]) || any(grepl("^0[0-9]", body[, 1])))) {
    return(1L)
  }
  if (likely_ids(body[, 1]) || !all(is_number_text(body[, 1]) | body[, 1] %in% c("", dialect$na))) {
    abort_ambiguous(c(
      "Does the first column hold names, or values? It holds {list_names(body[, 1])}.",
      i = "Set {.arg label_columns} to 1 or 0."
    ))
  }
  0L
}

#' A few columns of numbers may be pairs of ids
#' @param body (character matrix) The rows after the first.
#' @noRd
check_not_pairs <- function(body) {
  width <- ncol(body)
  if (width %in% 2:3 ||
    (width %in% 4:5 && nrow(body) > 3 * width && mean(body[, 1:2] %in% c("0", "")) < 0.02)) {
    abort_ambiguous(c(
      "The file has {width} columns of numbers. Is it a table of pairs, or a matrix?",
      i = "For pairs, give {.arg from} and {.arg to}, as names or positions. For a matrix, set
           {.arg label_columns} to 0 or 1."
    ))
  }
}

#' @param first (character) The first row.
#' @param labels (integer) How many columns hold names.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
matrix_header_rows <- function(first, labels, dialect) {
  values <- first[seq_along(first) > labels]
  filled <- values[!(values %in% c("", dialect$na))]
  if (isTRUE(mean(is_number_text(filled)) <= 0.5) || (labels > 0 && is_label_header(first[1]))) {
    return(1L)
  }
  if (likely_ids(values) || (labels > 0 && could_be_ids(values))) ask_for_header(first)
  0L
}

#' Say which rows were taken for titles
#' @param layout (list) From `find_layout()`.
#' @noRd
inform_layout <- function(layout) {
  if (length(layout$titles) > 0) {
    inform("Passed over as a title: {paste(layout$unit, layout$titles)}.")
  }
}
