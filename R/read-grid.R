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
  inform_remarks(c(layout$titles, layout$notes))
  if (layout$pairs) {
    table <- grid_table(layout, dialect)
    return(table_network(table, pair_roles(table, options), options))
  }
  grid <- layout$grid
  dialect[c("sep", "typed", "doubt")] <- grid[c("sep", "typed", "doubt")]
  header <- seq_len(nrow(grid$cells)) <= layout$header_rows
  labels <- grid$kept[seq_len(layout$label_columns)]
  columns <- setdiff(grid$kept, labels)
  lines <- paste(grid$unit, format_count(grid$line[!header]))
  text <- grid$cells[!header, columns, drop = FALSE]
  dimnames(text) <- list(
    joined_names(grid$cells[!header, labels, drop = FALSE], lines),
    joined_names(t(grid$cells[header, columns, drop = FALSE]), paste("column", columns))
  )
  inform("It is a matrix with {sum(header)} row{?s} and {length(labels)} column{?s} of names.")
  cells_network(text, list(lines, columns), dialect, options)
}

#' @param remarks (character) The titles and notes around a table.
#' @noRd
inform_remarks <- function(remarks) {
  if (length(remarks) > 0) inform("Left out as a title or note: {list_names(remarks)}.")
}

#' A grid as a table of pairs, with the file's own columns; see `R/read-roles.R`
#' @param layout (list) From `find_layout()`.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
grid_table <- function(layout, dialect) {
  grid <- layout$grid
  dialect[c("sep", "typed")] <- grid[c("sep", "typed")]
  body <- seq_len(nrow(grid$cells)) > layout$header_rows
  columns <- lapply(seq_len(max(grid$kept)), function(column) grid$cells[body, column])
  named <- layout$header_rows > 0
  names(columns) <- if (named) clean_labels(grid$cells[layout$header_rows, seq_along(columns)]) else
    paste0("V", seq_along(columns))
  list(
    columns = columns, has_header = named, dialect = dialect,
    place = function(row) paste(grid$unit, format_count(grid$line[body][row])),
    numbers = function(values, place) parse_numbers(values, place, dialect)
  )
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
  parts[-length(parts)] <- lapply(parts[-length(parts)], function(part) fill_down(part, part == ""))
  join <- function(parts) clean_labels(do.call(paste, parts))
  worded <- Filter(function(part) !identical(part, as.character(seq_along(part))), parts)
  names <- if (length(worded) > 0 && !anyDuplicated(join(worded))) join(worded) else join(parts)
  twice <- anyDuplicated(names)
  if (twice > 0 || !all(nzchar(names))) {
    abort_input(c(
      if (all(nzchar(names))) {
        "The name {.val {names[twice]}} is used twice: {places[names == names[twice]][1:2]}."
      } else {
        "{upper_first(places[!nzchar(names)][1])} has values but no name."
      },
      i = "Give each node a name of its own, and put several tables in a file each. For names in
           several parts, give {.arg header_rows} or {.arg label_columns}; for titles, {.arg skip};
           for a table of pairs, {.arg from} and {.arg to}."
    ))
  }
  names
}
