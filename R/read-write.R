#' Write a network to a CSV file
#'
#' [read_network()] reads the file back with the same type, names, values, `NA`s, effort, sampling
#' units, forbidden pairs, and attributes of the nodes and the site. An attribute that is not a
#' number, flag, date or factor comes back as text. Margins are not written.
#'
#' The file is UTF-8 text. Its first cell, such as `exchnet bipartite matrix`, says how to read it.
#' A name that a spreadsheet would run as a formula, one that starts with `=`, `+`, `-` or `@`, is
#' written with an apostrophe in front, which reading removes.
#'
#' @param x (network, or anything that [as_network()] takes) The network.
#' @param file (string) Where to write: `.csv`, `.txt` or no extension for commas, or `.tsv` for
#'   tabs; then perhaps `.gz`, `.bz2` or `.xz`. An existing file is replaced once the new one is
#'   complete.
#' @param layout (string) `"matrix"` or `"pairs"`. By default a matrix, unless the network has over
#'   a million cells, or more than names and values, which only a table of pairs holds.
#' @param type (string) As in [as_network()].
#' @return `file`, invisibly.
#' @family networks
#' @examples
#' web <- example_network("Safariland")
#' file <- write_network(web, tempfile(fileext = ".csv"))
#' all.equal(as.matrix(read_network(file)), as.matrix(web))
#' @export
write_network <- function(x, file, layout = NULL, type = NULL) {
  x <- one_network(x, type)
  if (missing(file)) abort_input("{.arg file} is missing: give the path to write to.")
  extension <- format_extension(check_string(file))
  if (!(extension %in% c("csv", "tsv", "txt", ""))) {
    abort_unsupported(c(
      "A network is not written as {.val {extension}}. End the name with .csv or .tsv.",
      i = "For a graph format, use {.code igraph::write_graph(igraph::as.igraph(x), file, format)}."
    ))
  }
  plain <- all(lengths(x[c("effort", "samples", "forbidden")]) == 0)
  bare <- all(lengths(c(list(x$site), lapply(x$nodes, node_attributes))) == 0)
  layout <- layout %||% if (any(prod(x$dim) > 1e6, !plain, !bare)) "pairs" else "matrix"
  check_choice(layout, c(if (plain) "matrix", "pairs"))
  if (layout == "matrix" && !bare) inform("A matrix leaves out the attributes.")
  columns <- if (layout == "matrix") matrix_columns(x) else pair_columns(x)
  names(columns)[1] <- paste(c(
    "exchnet", x$type, layout, if (is.null(rownames(x))) "unnamed-rows",
    if (is.null(colnames(x))) "unnamed-columns", attr(columns, "mark")
  ), collapse = " ")
  sep <- if (extension == "tsv") "\t" else ","
  lines <- c(paste(names(columns), collapse = sep), do.call(paste, c(unname(columns), sep = sep)))
  open <- switch(
    fold_case(tools::file_ext(file)), gz = gzfile, bz2 = bzfile, xz = xzfile, base::file
  )
  draft <- tempfile(tmpdir = dirname(file))
  on.exit(unlink(draft))
  fail <- function(condition) {
    abort_input(c("Cannot write {.file {file}}.", x = "{conditionMessage(condition)}"))
  }
  tryCatch(error = fail, warning = fail, {
    connection <- open(draft, "wb")
    tryCatch(writeLines(enc2utf8(lines), connection, useBytes = TRUE), finally = close(connection))
    file.rename(draft, file)
  })
  invisible(file)
}

#' Quote text. Spreadsheets look past white space for a formula; an apostrophe must come back.
#' @param names (character) The text. NA gives a blank cell.
#' @noRd
quote_names <- function(names) {
  guard <- ifelse(grepl("^(\\s*[-=+@]|['\t\r]|$)", names, perl = TRUE), "'", "")
  ifelse(
    is.na(names), "", paste0("\"", guard, gsub("\"", "\"\"", enc2utf8(names), fixed = TRUE), "\"")
  )
}

#' The first of 15 digits, 17 digits and hexadecimal that reads back exactly
#'
#' Without a long double, R may read 17 digits as a neighbouring number.
#' @param values (numeric) The values.
#' @param formats (character) The formats to try.
#' @noRd
number_text <- function(values, formats = c("%.15g", "%.17g", "%a")) {
  coded <- code_values(as.double(values))
  text <- sprintf(formats[1], coded$values)
  for (format in formats[-1]) {
    inexact <- which(suppressWarnings(as.numeric(text)) != coded$values)
    text[inexact] <- sprintf(format, coded$values[inexact])
  }
  text[coded$code]
}

#' @param x (network) The network.
#' @noRd
matrix_columns <- function(x) {
  check_cells(prod(x$dim), "Writing this network as a matrix", copies = 6)
  cells <- split(number_text(as.matrix(x)), rep(seq_len(x$dim[2]), each = x$dim[1]))
  c(list(quote_names(node_names(x))), stats::setNames(cells, quote_names(node_names(x, "columns"))))
}

#' Each node and unit alone on a row, with what belongs to it; then the pairs, the site and levels
#' @param x (network) The network.
#' @noRd
pair_columns <- function(x) {
  # Dyads that the nodes' flags or their effort hide need no row of their own.
  flags <- if (x$mask$form == "nodes") x$mask
  implied <- hide_unexposed(
    with_facts(replace(x, "mask", list(flags %||% list(form = "complete"))))
  )
  if (implied$facts$missing == x$facts$missing && is.null(x$effort$dyads)) {
    x <- with_facts(replace(x, "mask", list(list(form = "complete"))))
  }
  observed_only <- x$facts$missing > x$facts$observed || !is.null(x$effort$dyads)
  pairs <- (if (is.null(x$samples)) network_pairs else unit_pairs)(x, if (observed_only) NA else 0)
  pairs <- each_dyad_once(pairs, x$type)
  forbidden <- if (!is.null(x$forbidden)) each_dyad_once(x$forbidden, x$type)
  pairs <- subset_parts(pairs, !is_forbidden(x, pairs$row, pairs$column))
  names <- lapply(c(rows = "rows", columns = "columns"), function(side) {
    quote_names(node_names(x, side))
  })
  units <- if (!is.null(x$samples)) quote_names(x$samples$names)
  numbers <- function(values) if (!is.null(values)) number_text(values)
  attributes <- c(
    lapply(x$nodes[c("rows", if (x$type == "bipartite") "columns")], node_attributes),
    list(site = x$site)
  )
  attributes <- Map(attribute_cells, attributes, names(attributes))
  blocks <- c(
    lapply(c("rows", "columns"), function(side) {
      c(stats::setNames(
        names[side], if (side == "rows") "from" else "to"
      ), attributes[[side]]$values,
        list(effort = numbers(x$effort[[side]]), sampled = numbers(flags[[side]])))
    }),
    list(
      list(sample = units, sample_effort = numbers(x$samples$effort)),
      list(
        from = names$rows[pairs$row], to = names$columns[pairs$column],
        weight = numbers(pairs$weight),
        effort = numbers(x$effort$dyads[cbind(pairs$row, pairs$column)]), sample = units[pairs$unit]
      ),
      list(
        from = names$rows[forbidden$row], to = names$columns[forbidden$column],
        weight = rep("NA", length(forbidden$row)), forbidden = rep("1", length(forbidden$row))
      ),
      attributes$site$values
    ),
    attributes$rows$levels, attributes$columns$levels
  )
  header <- list(from = character(), to = character(), weight = character())
  table <- data.table::rbindlist(c(list(header), lapply(blocks, Filter, f = length)), fill = TRUE)
  structure(
    lapply(table, function(cells) replace(cells, is.na(cells), "")),
    mark = if (observed_only) "observed-only"
  )
}

#' Attributes as cells under headers such as "rows:numeric:height", and the levels of their factors
#' @param attributes (list or NULL) The attributes.
#' @param owner (string) `"rows"`, `"columns"` or `"site"`.
#' @noRd
attribute_cells <- function(attributes, owner) {
  if (!all(vapply(attributes, is_plain_column, NA))) {
    abort_unsupported("An attribute that is a list or a matrix cannot be written. Use {.fn
                       saveRDS}.")
  }
  kinds <- vapply(attributes, function(values) {
    c(
      intersect(
        class(values), c("logical", "integer", "numeric", "Date", if (owner != "site") "factor")
      ), "character"
    )[1]
  }, "")
  names(attributes) <- if (length(kinds) > 0) {
    quote_names(paste(owner, kinds, names(attributes), sep = ":"))
  }
  list(
    values = lapply(attributes, function(values) {
      if (is.numeric(values)) number_text(values) else quote_names(as.character(values))
    }),
    levels = lapply(which(kinds == "factor"), function(k) {
      lapply(attributes[k], function(values) quote_names(levels(values)))
    })
  )
}
