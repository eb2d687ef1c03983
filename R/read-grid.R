#' The network in a grid of cells
#' @param grid (list) See `R/read-delimited.R`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
grid_network <- function(grid, dialect, options) {
  if (is_written_network(grid$cells[1])) {
    return(read_written_network(grid, dialect, options))
  }
  layout <- find_layout(grid, dialect, options)
  inform_layout(layout)
  if (layout$pairs) {
    table <- grid_table(layout, dialect)
    return(file_pairs_network(table, pair_roles(table, options), dialect, options))
  }
  build_network(grid_draft(layout, dialect, options), options)
}

#' A grid as a table of pairs; see `R/read-roles.R`
#' @param layout (list) From `find_layout()`.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
grid_table <- function(layout, dialect) {
  grid <- layout$grid
  dialect$sep <- grid$sep
  body <- seq_len(nrow(grid$cells)) > layout$header_rows
  columns <- lapply(seq_len(ncol(grid$cells)), function(column) grid$cells[body, column])
  names(columns) <- if (layout$header_rows > 0) {
    clean_labels(grid$cells[layout$header_rows, ])
  } else {
    paste0("V", seq_along(columns))
  }
  list(
    columns = columns, has_header = layout$header_rows > 0,
    place = function(row) paste(grid$unit, format_count(grid$line[body][row])),
    numbers = function(values, place) weight_numbers(values, place, dialect)
  )
}

#' @param values (character or numeric) A column of weights.
#' @param place (function) Names the cell in a row.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
weight_numbers <- function(values, place, dialect) {
  if (is.numeric(values)) {
    return(without_codes(values, dialect$na))
  }
  numbers <- parse_numbers(values, place, dialect)
  blanks <- which(values == "")
  if (length(blanks) > 0) {
    numbers[blanks] <- blank_value(length(blanks), place(blanks[1]), dialect$blank)
  }
  numbers
}

#' What blank cells stand for, with a message; an error if that is not known
#' @param count (integer) How many there are.
#' @param first (string) Where the first one is.
#' @param blank (0, NA or NULL) Their meaning, if known.
#' @param doubt (string) Why it is not known.
#' @noRd
blank_value <- function(count, first, blank, doubt = NULL) {
  if (is.null(blank)) {
    abort_ambiguous(c(
      "{count} cell{?s} {?is/are} blank, the first at {first}. Does blank mean 0, or not observed?",
      i = if (!is.null(doubt)) "{doubt}",
      i = "Set {.arg blank} to 0 or NA."
    ))
  }
  inform("{count} blank cell{?s} {?was/were} read as {blank}.")
  blank
}

#' @param table (list) A table from a file.
#' @param roles (list) From `pair_roles()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
file_pairs_network <- function(table, roles, dialect, options) {
  header <- names(table$columns)
  ends <- table$columns[c(roles$from, roles$to[1])]
  if (table$has_header && is.character(ends[[1]])) {
    again <- which(ends[[1]] == header[roles$from])
    again <- again[ends[[2]][again] == header[roles$to[1]]]
    if (length(again) > 0) abort_input("The header is repeated in {table$place(again[1])}.")
  }
  # Beside a column of weights, the code 9 is meant for those, and must not erase node 9.
  could_be_id <- (suppressWarnings(as.numeric(dialect$na)) >= 0) %in% TRUE
  table$blanks <- dialect$na[is.null(roles$weight) | !could_be_id]
  if (is.null(options$from) || (is.null(options$weight) && !is.null(roles$weight))) {
    weights <- "each row counts 1"
    if (!is.null(roles$weight)) weights <- paste("weights are in", list_names(header[roles$weight]))
    inform("Pairs are in {.val {header[c(roles$from, roles$to)]}}; {weights}.")
  }
  pairs_network(table, roles, options)
}

#' A grid as a dense draft, with its margins set aside and its blanks settled
#' @param layout (list) From `find_layout()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
grid_draft <- function(layout, dialect, options) {
  grid <- layout$grid
  dialect$sep <- grid$sep
  rows <- which(seq_len(nrow(grid$cells)) > layout$header_rows)
  columns <- which(seq_len(ncol(grid$cells)) > layout$label_columns)
  text <- grid$cells[rows, columns, drop = FALSE]
  dimnames(text) <- list(
    joined_names(grid$cells[rows, -columns, drop = FALSE], paste(grid$unit, grid$line[rows])),
    joined_names(t(grid$cells[-rows, columns, drop = FALSE]), paste("column", grid$kept[columns]))
  )
  place <- function(cell) {
    at <- arrayInd(cell, dim(text))
    name <- colnames(text)[at[2]]
    column <- if (is.null(name)) grid$kept[columns[at[2]]] else list_names(name)
    paste0(grid$unit, " ", format_count(grid$line[rows[at[1]]]), ", column ", column)
  }
  aside <- find_margins(dimnames(text) %||% list(NULL, NULL), dim(text), options$margins)
  dyads <- outer(!aside[[1]], !aside[[2]], `&`) & !is_diagonal(text, aside, options$type)
  text[!dyads & !is_number_text(text)] <- ""

  values <- array(parse_numbers(text, place, dialect), dim(text), dimnames(text))
  blanks <- which(dyads & text == "")
  if (length(blanks) > 0) {
    doubt <- doubt_about_blanks(values, text == "", dyads)
    blank <- dialect$blank %||% if (is.null(doubt)) 0
    values[blanks] <- blank_value(length(blanks), place(blanks[1]), blank, doubt)
  }
  matrix_draft(values, options, search = TRUE)
}

#' Which cells are the ignored diagonal of a one-mode matrix, where people write "-" or nothing
#' @param text (character matrix) The cells.
#' @param aside (list) Which rows and columns are margins.
#' @param type (string or NULL) The user's `type`.
#' @noRd
is_diagonal <- function(text, aside, type) {
  rows <- which(!aside[[1]])
  columns <- which(!aside[[2]])
  diagonal <- array(FALSE, dim(text))
  if (length(rows) == length(columns) && !identical(type, "bipartite")) {
    place <- match_sides(rownames(text)[rows], colnames(text)[columns]) %||%
      if (!is.null(type)) seq_along(rows)
    if (!is.null(place)) diagonal[cbind(rows[place], columns)] <- TRUE
  }
  diagonal
}

#' Why a blank may not be 0, or NULL
#' @param values (matrix) The numbers.
#' @param blank (logical matrix) Which cells are blank.
#' @param dyads (logical matrix) Which cells are dyads.
#' @noRd
doubt_about_blanks <- function(values, blank, dyads) {
  empty <- which(rowSums(dyads) > 0 & rowSums(dyads & !blank) == 0)
  if (any(values[dyads] == 0, na.rm = TRUE)) {
    "The matrix also has written zeros."
  } else if (length(empty) > 0 && !is.null(rownames(values))) {
    paste("The row", list_names(rownames(values)[empty[1]]), "is wholly blank.")
  }
}

#' One name for each node, from any number of label cells
#' @param labels (character matrix) A row for each node.
#' @param places (character) Where each node stands in the file.
#' @noRd
joined_names <- function(labels, places) {
  if (ncol(labels) == 0) {
    return(NULL)
  }
  parts <- lapply(seq_len(ncol(labels)), function(k) clean_labels(labels[, k]))
  # A merged cell, such as a family over its species, is written once.
  parts[-length(parts)] <- lapply(parts[-length(parts)], function(part) {
    c("", part)[1 + cummax(seq_along(part) * nzchar(part))]
  })
  join <- function(parts) clean_labels(do.call(paste, parts))
  worded <- Filter(function(part) !identical(part, as.character(seq_along(part))), parts)
  names <- if (length(worded) > 0 && !anyDuplicated(join(worded))) join(worded) else join(parts)
  if (!all(nzchar(names))) {
    abort_input(c(
      "{upper_first(places[!nzchar(names)][1])} has values but no name.",
      i = "Name it, or remove it if it is a total. If the names take several rows or columns, give
           {.arg header_rows} or {.arg label_columns}; pass over titles with {.arg skip}."
    ))
  }
  twice <- anyDuplicated(names)
  if (twice > 0) {
    abort_input(c(
      "The name {.val {names[twice]}} is used twice: {places[names == names[twice]][1:2]}.",
      i = "Rename one, or add them up. For a table of pairs, give {.arg from} and {.arg to}; for
           names in several parts, {.arg header_rows} or {.arg label_columns}."
    ))
  }
  names
}
