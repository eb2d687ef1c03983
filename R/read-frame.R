#' A data frame, as a table of pairs or as a matrix
#' @param x (data frame) The data.
#' @param options (list) From `network_options()`.
#' @noRd
frame_network <- function(x, options) {
  columns <- as.list(x)
  if (length(columns) == 0) abort_input("The data frame has no columns.")
  dialect <- list(na = "NA", codes = options$codes)
  table <- list(columns = columns, dialect = dialect, place = function(row) paste("row", row))
  text <- vapply(columns, function(column) is.character(column) || is.factor(column), NA)
  if (is_pairs_frame(columns, text, dialect, options)) {
    return(table_network(table, pair_roles(table, options), options))
  }
  rows <- if (is.character(attr(x, "row.names"))) rownames(x)
  header <- names(x)
  # read.csv() and readr call a column with a blank header "X" and "...1".
  names(columns)[1] <- sub("^(X|[.]{3}1)$", "", names(columns)[1])
  labelled <- text[1] | inherits(columns[[1]], c("Date", "POSIXt"))
  for (k in setdiff(which(!text), which(labelled))) check_numeric_column(x[[k]], names(x)[k])
  if (is.null(rows)) labelled <- count_label_columns(first_rows(columns), labelled, dialect) == 1
  if (labelled) {
    rows <- label_text(columns[[1]])
    x <- x[-1]
    text <- text[-1]
  }
  names <- list(rows, utils::tail(header, ncol(x)))
  cells <- lapply(x, function(column) {
    convert <- if (is.numeric(column)) number_text else as.character
    if (any(text)) convert(column) else as.double(column)
  })
  cells <- unlist(c(cells, list(numeric())), use.names = FALSE)
  cells_network(array(cells, dim(x), lapply(names, clean_labels)), NULL, dialect, options)
}

#' @param columns (list) A data frame's columns.
#' @param text (logical) Which of them are character vectors or factors.
#' @param dialect (list) Its `na` and `codes`.
#' @param options (list) From `network_options()`.
#' @noRd
is_pairs_frame <- function(columns, text, dialect, options) {
  columns <- first_rows(columns)
  # Numbers held as text are ids, unless the table can be a matrix.
  ids <- isTRUE(all(text[1:2])) && any(length(text) == 2, duplicated(columns[[1]]))
  if (any(pair_options %in% names(options), ids)) {
    return(TRUE)
  }
  words <- vapply(columns, is_mostly_words, NA, dialect) | (text & seq_along(text) == 1)
  pairs <- is_pairs_table(columns, words, options)
  if (all(!pairs, identical(unname(text), c(TRUE, TRUE, FALSE)), is.null(options$codes))) {
    abort_ambiguous(c(
      "Column {.val {names(columns)[2]}} holds numbers as text. Are they ids, or values?",
      i = "For a table of pairs, give {.arg from} and {.arg to}. For a matrix, make it numeric."
    ))
  }
  pairs
}

#' @param column (any) Must be a vector of numbers or logical values.
#' @param name (string) Its name.
#' @noRd
check_numeric_column <- function(column, name) {
  if (!(is.numeric(column) || is.logical(column)) || !is.null(dim(column))) {
    abort_input(c(
      "Column {.val {name}} must hold numbers, but is of class {.cls {class(column)}}.",
      i = "For a table of pairs, give {.arg from} and {.arg to}."
    ))
  }
  column
}
