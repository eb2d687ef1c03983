# A margin's whole name is made of these words, with at least one of the first kind.
margin_words <- c(
  "total", "totals", "totale", "totaal", "sum", "sums", "summe", "suma", "somme", "gesamt",
  "abundance", "abundances", "effort", "frequency", "sampled", "examined", "minutes", "hours",
  "samples", "sample", "rowsums", "colsums"
)
margin_fillers <- c(
  "row", "rows", "column", "columns", "col", "grand", "of", "the", "in", "per", "n", "no", "num",
  "number", "size", "sampling", "observation", "observed", "watched", "time", "min", "h", "days",
  "relative", "plant", "plants", "flower", "flowers", "floral", "host", "hosts", "animal", "insect",
  "pollinator", "visits", "interactions", "individuals", "occurrence", "occurrences", "occurences"
)
margin_initials <- local({
  starts <- unique(substr(c(margin_words, margin_fillers), 1, 3))
  c(starts, toupper(starts), paste0(toupper(substr(starts, 1, 1)), substring(starts, 2)), "No.")
})

#' A quick look at the first and last names, so that most matrices skip the search
#' @param names (list) Row and column names.
#' @noRd
may_have_margins <- function(names) {
  rows <- names[[1]]
  columns <- names[[2]]
  edges <- c(rows[1], rows[length(rows)], columns[1], columns[length(columns)])
  length(edges) > 0 && all(validEnc(edges)) &&
    any(match(margin_initials, substr(edges, 1, 3), 0L) > 0L) && any(is_margin_name(edges))
}

#' @param names (character) Names of rows or columns.
#' @noRd
is_margin_name <- function(names) {
  plain <- trimws(gsub("[^\\p{L}\\d]+", " ", tolower(names), perl = TRUE))
  either <- function(words) paste0("(", paste(words, collapse = "|"), ")")
  any_word <- either(c(margin_words, margin_fillers))
  grepl(paste0("^(", any_word, " )*", either(margin_words), "( ", any_word, ")*$"), plain) |
    grepl("^((num|number|no) of .|observation time|time (observed|watched))", plain)
}

#' Take effort, abundance and total margins out of a dense draft, and keep them in `margins`
#' @param draft (list) One with `matrix`.
#' @param chosen (character or NULL) The user's `margins`.
#' @noRd
set_margins_aside <- function(draft, chosen) {
  names <- draft$names
  for (side in 1:2) if (!all(validEnc(names[[side]] %||% ""))) return(draft)
  aside <- find_margins(names, draft$size, chosen)
  values <- draft$matrix
  draft$matrix <- values[!aside[[1]], !aside[[2]], drop = FALSE]
  draft$size <- dim(draft$matrix)
  draft$names <- list(names[[1]][!aside[[1]]], names[[2]][!aside[[2]]])
  if (is.null(chosen)) check_no_unnamed_total(draft)
  found <- c(names[[1]][aside[[1]]], names[[2]][aside[[2]]])
  if (length(found) > 0) {
    collect <- function(values, margins, nodes) {
      vectors <- lapply(seq_along(margins), function(k) stats::setNames(values[, k], nodes))
      stats::setNames(vectors, margins)
    }
    draft$margins <- list(
      rows = collect(
        values[!aside[[1]], aside[[2]], drop = FALSE], names[[2]][aside[[2]]], draft$names[[1]]
      ),
      columns = collect(
        t(values[aside[[1]], !aside[[2]], drop = FALSE]), names[[1]][aside[[1]]], draft$names[[2]]
      )
    )
    inform("Set aside as {cli::qty(length(found))}{?a margin/margins}, which {.arg effort} can name:
            {list_names(found)}.")
  }
  draft
}

#' Which rows, and which columns, are margins
#' @param names (list) Row and column names.
#' @param size (integer) Rows and columns.
#' @param chosen (character or NULL) The user's `margins`.
#' @noRd
find_margins <- function(names, size, chosen) {
  absent <- chosen[!(tolower(chosen) %in% tolower(unlist(names)))]
  if (length(absent) > 0) {
    abort_input("{.arg margins} names {list_names(absent)}, but no row or column has that name.")
  }
  Map(function(names, count) {
    if (is.null(names)) {
      logical(count)
    } else if (is.null(chosen)) {
      is_margin_name(names)
    } else {
      tolower(names) %in% tolower(chosen)
    }
  }, names, size)
}

#' Ask about a last row or column that is the sum of the others, but is not named as a total
#' @param draft (list) One with `matrix`.
#' @noRd
check_no_unnamed_total <- function(draft) {
  for (side in which(lengths(draft$names) > 3)) {
    values <- if (side == 1) t(draft$matrix) else draft$matrix
    last <- ncol(values)
    sums <- rowSums(values[, -last, drop = FALSE], na.rm = TRUE)
    # With fewer or smaller sums than these, a real species could match them by chance.
    telling <- sum(sums != 0) >= 3 && sum(sums) >= 20 && sum(colSums(values != 0, TRUE) > 0) > 3
    if (isTRUE(telling && all(abs(values[, last] - sums) <= 1e-6 * abs(sums)))) {
      abort_ambiguous(c(
        "The last {c('row', 'column')[side]}, {.val {draft$names[[side]][last]}}, is the sum of the
         others. Is it a total?",
        i = "If so, name it in {.arg margins}. To keep it, use {.code margins = character()}."
      ))
    }
  }
}
