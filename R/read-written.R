#' @param first (string) A file's first cell or line.
#' @noRd
is_written_network <- function(first) {
  grepl("^\"?exchnet (bipartite|directed|undirected) (matrix|pairs)\\b", first[1])
}

#' Read what `write_network()` wrote: nothing is guessed, and names stay exactly as they are
#' @param grid (list) The file's grid.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_written_network <- function(grid, dialect, options) {
  marks <- strsplit(grid$cells[1], " ", fixed = TRUE)[[1]]
  grid <- squared_grid(grid_rows(grid, which(rowSums(grid$cells != "") > 0)))
  grid$cells <- grid$cells[, grid$kept, drop = FALSE]
  grid$kept <- seq_along(grid$kept)
  if (any(dim(grid$cells) < c(2, if (marks[3] == "pairs") 3 else 2))) {
    abort_input("The file holds names but no values.")
  }
  if (isTRUE(grid$sep %in% c(",", "\t"))) dialect$decimal <- dialect$decimal %||% "."
  hexadecimal <- unique(grid$cells[startsWith(grid$cells, "0x") | startsWith(grid$cells, "-0x")])
  grid$typed <- c(
    grid$typed, stats::setNames(suppressWarnings(as.numeric(hexadecimal)), hexadecimal)
  )
  table <- grid_table(list(grid = grid, header_rows = 1L), dialect)
  names(table$columns) <- grid$cells[1, ]
  draft <- if (marks[3] == "matrix") {
    values <- vapply(grid$kept[-1], column_numbers, numeric(length(grid$line) - 1), table = table)
    values <- matrix(values, ncol = length(grid$kept) - 1)
    list(size = dim(values), names = list(table$columns[[1]], grid$cells[1, -1]), matrix = values)
  } else {
    written_pairs_draft(table, marks)
  }
  draft$names <- lapply(draft$names, unquote_names)
  x <- build_network(c(draft, type = marks[2]), list())
  if (!is.null(draft$flags)) x <- with_mask(x, c(list(form = "nodes"), draft$flags))
  for (side in which(c("unnamed-rows", "unnamed-columns") %in% marks)) {
    x$nodes[[side]] <- node_table(x$dim[side], NULL, node_attributes(x$nodes[[side]]))
  }
  refuse_options(options, c(pair_options, "margins", "fill", "similar"), "a written network")
  revise_network(x, options)
}

#' @param cells (character) Text as `quote_names()` left it.
#' @noRd
unquote_names <- function(cells) replace(sub("^'", "", cells), cells == "", NA)

#' @param table (list) The file's table.
#' @param marks (character) The words of its first cell.
#' @noRd
written_pairs_draft <- function(table, marks) {
  columns <- table$columns
  names <- lapply(unname(columns[1:2]), function(labels) setdiff(labels, ""))
  pairs <- stats::setNames(Map(match, columns[1:2], names), c("row", "column"))
  paired <- which(!is.na(pairs$row + pairs$column))
  # The first row that names a node is its own.
  own <- stats::setNames(Map(match, names, columns[1:2]), c("rows", "columns"))
  numbers <- function(name, rows) {
    if (any(nzchar(columns[[name]][rows]))) {
      column_numbers(table, match(name, names(columns)), setdiff(seq_along(pairs$row), rows))[rows]
    }
  }
  pairs$weight <- column_numbers(table, 3, which(is.na(pairs$row + pairs$column)))
  draft <- list(size = lengths(names), names = names, pairs = pairs, listed = TRUE)
  if ("observed-only" %in% marks) draft$unlisted <- NA
  if (!is.null(columns[["forbidden"]])) {
    draft$inherited_forbidden <- subset_parts(
      pairs[1:2], intersect(paired, which(columns[["forbidden"]] == "1"))
    )
  }
  if (!is.null(columns[["sample"]])) {
    units <- setdiff(columns[["sample"]], "")
    draft$unit_names <- unquote_names(units)
    draft$pairs$unit <- match(columns[["sample"]], units)
    draft$pairs$effort <- numbers(
      "sample_effort", match(units, columns[["sample"]])
    )[draft$pairs$unit]
    draft <- draft_samples(draft, table$place)
  }
  effort <- Filter(length, lapply(own, numbers, name = "effort"))
  listed <- paired[nzchar(columns[["effort"]][paired])]
  if (length(listed) > 0) {
    check_cells(prod(draft$size), "The effort of every dyad")
    dyads <- cbind(pairs$row, pairs$column)[listed, , drop = FALSE]
    exposure <- replace(array(NA_real_, draft$size), dyads, numbers("effort", listed))
    if (marks[2] == "undirected") exposure[dyads[, 2:1, drop = FALSE]] <- exposure[dyads]
    effort <- if (length(effort) > 0) {
      c(effort, list(dyads = exposure))
    } else {
      simplest_effort(exposure, marks[2])
    }
  }
  if (length(effort) > 0) draft$effort <- effort
  if (!is.null(columns[["sampled"]])) {
    draft$flags <- lapply(own, function(rows) columns[["sampled"]][rows] == "1")
  }
  draft$attributes <- Map(written_attributes, list(columns), names(own), own)
  names(draft$attributes) <- names(own)
  draft$site <- written_attributes(columns, "site", NULL)
  draft
}

#' @param columns (list) The file's columns.
#' @param owner (string) `"rows"`, `"columns"` or `"site"`.
#' @param rows (integer or NULL) The rows of the nodes; any others hold levels, or the site's value.
#' @noRd
written_attributes <- function(columns, owner, rows) {
  pattern <- paste0("^", owner, ":(logical|integer|numeric|Date|factor|character):")
  columns <- columns[grepl(pattern, names(columns))]
  values <- Map(function(cells, kind) {
    values <- unquote_names(cells[rows %||% which.max(nzchar(cells))])
    switch(kind,
      factor = factor(values, unquote_names(setdiff(cells[-rows], ""))),
      Date = as.Date(values, "%Y-%m-%d"),
      character = values,
      reading(as.vector(replace(values, values %in% "NA", NA), kind), "a written network")
    )
  }, columns, sub("^\\w+:(\\w+):.*", "\\1", names(columns)))
  if (length(values) > 0) stats::setNames(values, sub(pattern, "", names(columns)))
}
