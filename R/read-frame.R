#' A data frame, as a table of pairs or as a matrix
#' @param x (data frame) The data.
#' @param options (list) From `network_options()`.
#' @noRd
frame_network <- function(x, options) {
  columns <- as.list(x)
  if (length(columns) == 0) abort_input("The data frame has no columns.")
  text <- vapply(columns, function(column) is.character(column) || is.factor(column), NA)
  if (is_pairs_table(names(columns), text, options)) {
    table <- list(columns = columns, place = function(row) paste("row", row))
    return(pairs_network(table, pair_roles(table, options), options))
  }
  build_network(matrix_draft(frame_matrix(x, text[1]), options, search = TRUE), options)
}

#' @param header (character) The names of the columns.
#' @param text (logical) Which of them hold text.
#' @param options (list) From `network_options()`.
#' @noRd
is_pairs_table <- function(header, text, options) {
  any(pair_options %in% names(options)) || isTRUE(text[1] && text[2]) ||
    !is.null(conventional_pair_columns(header))
}

#' @param x (data frame) A matrix of numbers.
#' @param labelled (flag) Whether its first column is text, and so holds the row names.
#' @noRd
frame_matrix <- function(x, labelled) {
  columns <- as.list(x)
  rows <- if (is.character(attr(x, "row.names"))) rownames(x)
  if (labelled || (is.null(rows) && starts_with_ids(x))) {
    rows <- label_text(columns[[1]])
    columns <- columns[-1]
  }
  for (k in seq_along(columns)) check_numeric_column(columns[[k]], names(columns)[k])
  matrix(
    as.double(unlist(lapply(columns, as.double), use.names = FALSE)), nrow(x), length(columns),
    dimnames = list(if (!is.null(rows)) clean_labels(rows), clean_labels(names(columns)))
  )
}

#' Whether a first column of numbers holds the rows' ids; asks if that is in doubt
#' @param x (data frame) One with no row names, whose first column is not text.
#' @noRd
starts_with_ids <- function(x) {
  if (ncol(x) %in% 2:3) {
    abort_ambiguous(c(
      "The data frame has {ncol(x)} columns of numbers. Is it a table of pairs, or a matrix?",
      i = "For pairs, give {.arg from} and {.arg to}. For a matrix, use {.code as.matrix(x)}."
    ))
  }
  check_numeric_column(x[[1]], names(x)[1])
  # read.csv() and readr call a column with a blank header "X" and "...1".
  ids <- ncol(x) > 1 && (names(x)[1] %in% c("X", "...1") || is_label_header(names(x)[1]))
  if (!ids && nrow(x) > 4 && likely_ids(label_text(x[[1]]))) {
    abort_ambiguous(c(
      "Does the first column, {.val {names(x)[1]}}, hold ids or values?",
      i = "For ids, make it text. For values, use {.code as.matrix(x)}."
    ))
  }
  ids
}

#' @param column (any) Must be a vector of numbers or logical values.
#' @param name (string) Its name.
#' @noRd
check_numeric_column <- function(column, name) {
  if ((is.numeric(column) || is.logical(column)) && is.null(dim(column))) {
    return(invisible(column))
  }
  text <- if (is.character(column) || is.factor(column)) as.character(column)
  row <- which(!is.na(text) & is.na(suppressWarnings(as.numeric(text))))[1]
  abort_input(c(
    "Column {.val {name}} must hold numbers, but is of class {.cls {class(column)}}.",
    x = if (!is.na(row)) "Row {row} holds {.val {text[row]}}.",
    i = "For a table of pairs, give {.arg from} and {.arg to}."
  ))
}
