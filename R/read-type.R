#' Decide a draft's type, or ask
#'
#' Returns `"bipartite"`; `"one-mode"` (undirected if symmetric, else directed); or `"symmetric"`
#' (undirected if symmetric, else in doubt).
#' @param draft (list) The draft.
#' @noRd
infer_type <- function(draft) {
  rows <- draft$names[[1]]
  columns <- draft$names[[2]]
  if (!isTRUE(draft$listed)) {
    square <- draft$size[1] == draft$size[2]
    unnamed <- c(is_unnamed(rows), is_unnamed(columns))
    if (sum(unnamed) > square) {
      return(if (square) "symmetric" else "bipartite")
    }
    place <- match_sides(rows, columns) %||% NA_integer_
    if (square && !anyNA(place)) {
      return("one-mode")
    }
    if (any(unnamed)) ask_for_type("The matrix is square, and has names on one side only.")
    columns <- rows[place]
  }
  shared <- shared_names(rows, columns)
  if (length(shared) > 0.05 * min(draft$size)) {
    ask_for_type("{length(shared)} name{?s} {?is/are} on both sides: {list_names(shared)}.")
  }
  "bipartite"
}

#' @param cause (string) A cli template that says why the type is in doubt.
#' @param envir (environment) Where its values are.
#' @noRd
ask_for_type <- function(cause, envir = parent.frame()) {
  abort_ambiguous(c(
    paste(cause, "Are rows and columns the same nodes?"),
    i = "Set {.arg type} to {.or {.val {network_types}}}."
  ), envir)
}

#' Whether names are absent, or only those that R makes up
#' @param names (character or NULL) One side's names.
#' @noRd
is_unnamed <- function(names) {
  is.null(names) || (endsWith(names[1], "1") &&
    identical(sub("^(V|X|[.]{3})", "", names), as.character(seq_along(names))))
}

#' The row that each column stands for, or NA; NULL if a side has no names
#' @param rows,columns (character or NULL) The names. `read.csv()` may have changed the columns'.
#' @noRd
match_sides <- function(rows, columns) {
  if (!is.null(rows) && !is.null(columns)) {
    place <- match(columns, rows)
    # What make.names() does to letters outside ASCII depends on the locale.
    plain <- function(names) {
      sub(
        "^X(?=[\\d._])", "", gsub("[^\\p{L}\\d_]", ".", enc2utf8(names), perl = TRUE), perl = TRUE
      )
    }
    if (anyNA(place) && any(grepl(".", columns, fixed = TRUE), startsWith(columns, "X"))) {
      loose <- match(plain(columns), plain(rows))
      place[is.na(place)] <- replace(loose, loose %in% place | duplicated(loose), NA)[is.na(place)]
    }
    place
  }
}

#' The names on both sides, apart from placeholders for an unidentified species
#' @param rows,columns (character) The names.
#' @noRd
shared_names <- function(rows, columns) {
  shared <- rows[rows %in% columns]
  if (length(shared) == 0) {
    return(shared)
  }
  placeholder <- "^(unknown|unid(ent(ified)?)?|[ui]ndet(ermined)?|others?|none|spp?\\b|\\W+$)"
  shared[!grepl(paste0(placeholder, "([\\W\\d_]|spp?|species)*$"), shared, TRUE, perl = TRUE)]
}
