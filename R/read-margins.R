# A margin is a row or a column that is no node. The one rule is `find_margins()`, on a draft.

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
margin_pattern <- gsub("_", "[^a-z0-9\\\\x80-\\\\xff]", sprintf(
  "(?i)^_*(((%2$s|%1$s)_+)*(%1$s)(_+(%2$s|%1$s))*_*$|(num|number|no)_+of_+.|%3$s)",
  paste(margin_words, collapse = "|"), paste(margin_fillers, collapse = "|"),
  "observation_+time|time_+(observed|watched)"
))

#' Which of a side's lines are margins by name, or by the user's word
#' @param names (character) Their names.
#' @param chosen (character or NULL) The user's `margins`.
#' @noRd
named_margins <- function(names, chosen) {
  if (is.null(chosen)) {
    return(grepl(margin_pattern, names, perl = TRUE, useBytes = TRUE))
  }
  if (length(chosen) == 0) logical(length(names)) else fold_case(names) %in% fold_case(chosen)
}

#' The names of the rows and of the columns; unnamed ones go by "row 3" and "column 2"
#' @param draft (list) The draft.
#' @noRd
line_names <- function(draft) {
  lapply(1:2, function(k) {
    draft$names[[k]] %||% paste(c("row", "column")[k], seq_len(draft$size[k]))
  })
}

#' Which rows, and which columns, are margins; asks about those in doubt
#' @param draft (list) The draft.
#' @param chosen (character or NULL) The user's `margins`, which settles everything.
#' @param doubts (named character) Lines that the caller doubts, each with its reason.
#' @noRd
find_margins <- function(draft, chosen, doubts = NULL) {
  names <- line_names(draft)
  aside <- lapply(draft$size, logical)
  worded <- !(draft$numbered %||% logical(2)) | !is.null(chosen)
  aside[worded] <- lapply(names[worded], named_margins, chosen)
  if (!is.null(chosen)) {
    absent <- chosen[!(fold_case(chosen) %in% fold_case(unlist(Map(`[`, names, aside))))]
    if (length(absent) > 0) {
      abort_input("{.arg margins} names {list_names(absent)}, but no row or column has that name.")
    }
    return(aside)
  }
  for (side in 1:2) {
    found <- derived_lines(draft, side, aside)
    if (isTRUE(found$chance < 0.02)) {
      certain <- found$lines[found$explained & found$chance < 1e-5]
      aside[[side]][certain] <- TRUE
      reasons <- c("is not counted in the totals", "is the sum, mean, share or count of the others")
      doubted <- !(found$lines %in% certain)
      doubts[names[[side]][found$lines[doubted]]] <- reasons[1 + found$explained[doubted]]
    }
  }
  for (side in if (is.null(draft$matrix) || length(doubts) > 0) NULL else 1:2) {
    doubts[names[[side]][dominant_lines(draft, side, aside)]] <-
      "has no zeros, and ten times the total of the rest"
  }
  if (length(doubts) > 0) {
    found <- unique(unlist(Map(`[`, names, aside)))
    code <- vapply(list(union(found, names(doubts)), found), deparse1, "")
    abort_ambiguous(c(
      "{list_names(names(doubts))} may be no node: {.val {names(doubts)[1]}} {doubts[[1]]}.",
      i = "To leave out what {.arg margins} names, give {.code margins = {code[1]}}.",
      i = "For nodes, give {.code margins = {code[2]}}."
    ))
  }
  aside
}

#' Take the margins out of a draft, and keep them in its `margins`
#' @param draft (list) The draft.
#' @param aside (list) From `find_margins()`.
#' @noRd
without_margins <- function(draft, aside) {
  if (!any(aside[[1]], aside[[2]])) {
    return(draft)
  }
  names <- line_names(draft)
  draft$margins <- lapply(c(rows = 1, columns = 2), function(side) {
    values <- dense_lines(draft, side, which(aside[[3 - side]]))[, !aside[[side]], drop = FALSE]
    dimnames(values) <- list(names[[3 - side]][aside[[3 - side]]], names[[side]][!aside[[side]]])
    sapply(rownames(values), function(name) {
      stats::setNames(values[name, ], colnames(values))
    }, simplify = FALSE)
  })
  pairs <- as_pairs_draft(draft)$pairs
  weights <- unlist(lapply(1:2, function(side) {
    vapply(stats::setNames(which(aside[[side]]), names[[side]][aside[[side]]]), function(line) {
      own <- which(pairs[[side]] == line)
      sum(pairs$weight[own] %||% length(own), na.rm = TRUE)
    }, 1)
  }))
  inform("Left out as {cli::qty(length(weights))}{?a margin/margins}:
          {toString(paste0(vapply(names(weights), list_names, ''), with_weight(weights)))}.")
  if (!is.null(draft$matrix)) draft$matrix <- draft$matrix[!aside[[1]], !aside[[2]], drop = FALSE]
  for (side in 1:2) {
    kept <- which(!aside[[side]])
    if (is.null(draft$matrix)) draft$pairs[[side]] <- match(draft$pairs[[side]], kept)
    draft$names[side] <- list(draft$names[[side]][kept])
    draft$size[side] <- length(kept)
  }
  draft
}

#' @param weights (numeric) The weight of each thing that a message says was left out.
#' @noRd
with_weight <- function(weights) paste0(" (weight ", vapply(weights, format_count, ""), ")")
