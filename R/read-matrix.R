#' The network in a matrix of numbers, dense or sparse
#' @param x (matrix or Matrix) The values.
#' @param options (list) From `network_options()`.
#' @noRd
matrix_network <- function(x, options) {
  if (!is.null(options$codes) && is.matrix(x) && is.atomic(x)) {
    text <- array(if (is.numeric(x)) number_text(x) else as.character(x), dim(x), dimnames(x))
    return(cells_network(text, NULL, list(na = "NA", codes = options$codes), options))
  }
  refuse_options(options, "codes", "a sparse matrix")
  draft <- matrix_draft(x, options)
  if (all(draft$size > 0) && !is.null(c(dimnames(x)[[1]], dimnames(x)[[2]], options$margins))) {
    Map(check_distinct_names, draft$names, c("row", "column"))
    draft <- without_margins(draft, find_margins(draft, options$margins))
    # A statistic that is given a matrix would repeat the message at every call.
    if (isTRUE(attr(options, "direct"))) draft <- settle_similar(draft, options)
  }
  build_network(draft, options)
}

#' The network in a matrix of cells from a file or a data frame
#' @param cells (character or numeric matrix) The cells, with any names.
#' @param places (list or NULL) The file's lines and columns.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
cells_network <- function(cells, places, dialect, options) {
  draft <- matrix_draft(array(NA_real_, dim(cells), dimnames(cells)), options)
  Map(check_distinct_names, draft$names, c("row", "column"))
  names <- line_names(draft)
  place <- function(cell) {
    at <- arrayInd(cell, dim(cells))
    column <- if (is.null(colnames(cells))) {
      places[[2]][at[2]] %||% at[2]
    } else {
      list_names(names[[2]][at[2]])
    }
    paste0(places[[1]][at[1]] %||% paste("row", at[1]), ", column ", column)
  }
  diagonal <- diagonal_cells(draft, options)
  blank <- array(FALSE, dim(cells))
  doubts <- NULL
  if (is.character(cells)) {
    named <- lapply(names, named_margins, options$margins)
    number <- array(is_number_text(cells, dialect), dim(cells))
    spare <- replace(outer(named[[1]], named[[2]], `|`), diagonal, TRUE)
    blank[] <- cells %in% "" & !spare
    cells[spare & !number] <- NA
    if (is.null(options$margins)) doubts <- text_lines(cells, number, names, places, dialect)
    cells[, names[[2]] %in% names(doubts)] <- NA
  }
  draft$matrix[] <- parse_numbers(cells, place, dialect)
  aside <- find_margins(draft, options$margins, doubts)
  dyads <- replace(outer(!aside[[1]], !aside[[2]], `&`), diagonal, FALSE)
  check_no_missing_code(replace(draft$matrix, !dyads, NA), place, dialect)
  blanks <- which(dyads & blank)
  if (length(blanks) > 0) {
    empty <- if (!is.null(rownames(cells))) {
      names[[1]][rowSums(dyads) > 0 & rowSums(dyads & !blank) == 0]
    }
    doubt <- c(
      if (any(draft$matrix[dyads] == 0, na.rm = TRUE)) "The matrix also has written zeros.",
      if (length(empty) > 0) paste("The row", list_names(empty[1]), "is wholly blank."),
      dialect$doubt
    )
    draft$matrix[blanks] <- blank_value(length(blanks), place(blanks[1]), dialect, doubt[1])
  }
  draft$from_file <- dialect$file
  build_network(settle_similar(without_margins(draft, aside), options), options)
}

#' The cells on the ignored diagonal of a one-mode matrix, where people write "-" or nothing
#' @param draft (list) A dense one.
#' @param options (list) From `network_options()`.
#' @noRd
diagonal_cells <- function(draft, options) {
  nodes <- lapply(line_names(draft), function(names) which(!named_margins(names, options$margins)))
  rows <- match_sides(draft$names[[1]], draft$names[[2]])
  if (identical(options$type, "bipartite")) {
    return(integer())
  }
  if (all(is.na(rows)) && !is.null(options$type) && length(nodes[[1]]) == length(nodes[[2]])) {
    return(do.call(cbind, nodes))
  }
  one_mode <- !is.null(options$type) || isTRUE(mean(!is.na(rows)) > 0.5)
  cbind(as.integer(rows), seq_along(rows))[!is.na(rows) & one_mode, , drop = FALSE]
}

#' The columns of words among a matrix's values, as doubts; an error for rows of words
#' @param cells (character matrix) The cells.
#' @param number (logical matrix) Which of them hold numbers.
#' @param names (list) From `line_names()`.
#' @inheritParams cells_network
#' @noRd
text_lines <- function(cells, number, names, places, dialect) {
  words <- array(!number & !(cells %in% c(NA, "", dialect$na)), dim(cells))
  words[words] <- nchar(cells[words]) > 1 & !is_sign(cells[words])
  # A word or two that fill the table are marks, and need `codes`.
  marks <- length(unique(cells[words])) < min(3, sum(colSums(words) > 0)) &&
    sum(rowSums(words) > 0) > 1
  columns <- which(colSums(words) > 1 & colSums(number) == 0 & !marks)
  row <- which(rowSums(words) > max(1, length(columns)) & rowSums(number) == 0 & !marks)[1]
  beside <- columns[c(0, diff(places[[2]]))[columns] > 1 & !is.null(places)]
  if (!is.na(row) || length(beside) > 0) {
    where <- if (is.na(row)) {
      paste("column", places[[2]][beside[1]])
    } else {
      places[[1]][row] %||% paste("row", row)
    }
    abort_ambiguous(c(
      "{upper_first(where)} holds names, not numbers. Are there several tables?",
      i = "Put each in a file of its own. For a header of several rows, give {.arg header_rows}; for
           a line that describes the nodes, give its name in {.arg margins}."
    ))
  }
  labels <- if (1 %in% columns && !is.null(places)) {
    " (if it is part of the names, give `label_columns`)"
  }
  stats::setNames(rep(paste0("holds text", labels), length(columns)), names[[2]][columns])
}
