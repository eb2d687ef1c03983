# Files that are known by their name or their first line, and are not read.
refused_formats <- c(
  rds = "a saved R object. Use {.code as_network(readRDS(file))}.",
  "rda|rdata" = "a saved R workspace. Use {.fn load}, then {.fn as_network}.",
  "dl|##[hd]" = "in a format of UCINET, which is not read. Export it as a Pajek or Excel file.",
  "gexf|gephi|gdf|json|dot|gv|xgmml" = "in the format {extension}. Export it as GraphML or CSV.",
  "ods|numbers|xlsb" = "a workbook in the format {extension}. Save it as .xlsx or CSV.",
  "zip|tar|tgz" = "an archive. Unpack it, and read the file inside."
)

#' @param extension (string) The end of a file's name, in lower case.
#' @noRd
refuse_format <- function(extension) {
  refused <- vapply(paste0("^(", names(refused_formats), ")$"), grepl, NA, extension)
  if (any(refused)) abort_unsupported(paste("The file is", refused_formats[refused]))
}

#' The format of a text that is not a plain table, or NULL
#' @param head (character) Its first lines.
#' @param extension (string) The end of its name.
#' @noRd
special_format <- function(head, extension) {
  starts <- function(pattern, skipped = "^\\s*$") {
    grepl(pattern, paste(utils::head(head[!grepl(skipped, head)], 2), collapse = "\n"), TRUE, TRUE)
  }
  if (starts("^\\s*dl[\\s,]+(n[rcm]?|format)\\s*[= ]")) refuse_format("dl")
  if (starts("^%%MatrixMarket")) {
    "Matrix Market"
  } else if (starts("^% *(bip|sym|asym)(\\s|$)")) {
    "KONECT"
  } else if (starts("^\\s*[*](vertices|network)\\b", "^\\s*(%|$)")) {
    "Pajek"
  } else if (extension == "gml") {
    "GML"
  }
}

#' A KONECT edge list: "% bip|sym|asym ...", perhaps "% edges rows columns", then "from to weight"
#' @param text (list) From `open_text()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_konect <- function(text, dialect, options) {
  refuse_options(options, c("from", "to", "by"), "a KONECT file")
  comments <- seq_len(sum(cumprod(grepl("^\\s*(%|$)", text$head))))
  remarks <- grep("%", text$head[comments], value = TRUE)
  words <- strsplit(trimws(remarks, whitespace = "[%\\s]"), "\\s+")
  kind <- fold_case(words[[1]][1])
  sizes <- if (length(words) > 1) suppressWarnings(as.numeric(words[[2]]))
  columns <- count_cells(c(text$head[-comments], "")[1], " ")
  defaults <- list(
    from = 1, to = 2, weight = if (columns > 2) 3 else FALSE, margins = character(), fill = FALSE,
    type = c(bip = "bipartite", sym = "undirected", asym = "directed")[[kind]]
  )
  if (length(sizes) %in% 1:3 && isTRUE(all(sizes >= 0))) dialect$declared <- sizes[1]
  if (!is.null(dialect$declared) && length(sizes) > 1 + (kind == "bip")) {
    check_side_sizes(sizes[-1])
    defaults$nodes <- if (kind == "bip") lapply(sizes[-1], seq_len) else seq_len(max(sizes[-1]))
  }
  defaults[names(options)] <- options
  # The list holds each undirected edge once, in either direction.
  if (kind == "sym" && defaults$type == "undirected") {
    defaults$symmetrize <- options$symmetrize %||% "sum"
  }
  dialect[c("sep", "decimal", "skip", "header_rows")] <- list(" ", ".", length(comments), 0L)
  read_delimited(text, dialect, defaults)
}

#' @param declared (number or NULL) How many entries a file says that it has.
#' @param found (number) How many it has.
#' @noRd
check_declared <- function(declared, found) {
  if (isTRUE(declared != found)) {
    abort_input("The file declares {format_count(declared)} entries, but has {format_count(found)}.
                 Copy it again, or correct the count at its top.")
  }
}

#' @param text (list) From `open_text()`.
#' @param dialect (list) From `dialect_options()`.
#' @param options (list) From `network_options()`.
#' @noRd
read_matrix_market <- function(text, dialect, options) {
  values <- reading(Matrix::readMM(text$path), "a Matrix Market file")
  # readMM() stops at the declared count, and takes no notice of where the lines end.
  fields <- utils::count.fields(text$path, quote = "", comment.char = "%")[-1]
  check_declared(length(values@i), length(fields))
  weighted <- methods::is(values, "dMatrix")
  wrong <- which(fields != 2 + weighted)[1]
  if (!is.na(wrong)) abort_input("Entry {wrong} has {fields[wrong]} cells, not {2 + weighted}.")
  if (weighted) values@x <- parse_numbers(values@x, function(k) paste("entry", k), dialect)
  draft <- c(matrix_draft(values, options), from_file = TRUE)
  if (methods::is(values, "symmetricMatrix")) draft$type <- "undirected"
  build_network(draft, options)
}
