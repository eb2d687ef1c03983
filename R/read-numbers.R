#' The pattern of a number written with a given decimal mark, with or without thousands marks
#' @param decimal (string) `"."` or `","`.
#' @noRd
number_pattern <- function(decimal) {
  sprintf(
    "^[-+]?(([1-9]\\d{0,2}([%s '\\h]\\d{3})+|\\d+)([%s]\\d*)?|[%s]\\d+)([eE][-+]?\\d+)?$",
    if (decimal == ".") "," else ".", decimal, decimal
  )
}

#' Which cells could be numbers, under either decimal mark
#' @param text (character) The cells.
#' @noRd
is_number_text <- function(text) {
  distinct <- unique(as.vector(text))
  pattern <- paste0(number_pattern("."), "|", number_pattern(","), "|^(TRUE|FALSE)$")
  text %in% distinct[grepl(pattern, distinct, perl = TRUE)]
}

#' Whether most of the filled cells are numbers: one slip does not make a column text
#' @param text (character) The cells.
#' @param na (character) Codes for "not observed".
#' @noRd
is_mostly_numbers <- function(text, na = "NA") {
  text <- text[!is.na(text) & !(text %in% c("", na))]
  length(text) > 0 && all(validEnc(text)) && mean(is_number_text(text)) >= 0.5
}

#' Cells as numbers. Blanks and the codes in `na` are NA; anything else is an error with its place.
#' @param text (character) The cells.
#' @param place (function) Names the cell at a position.
#' @param dialect (list) From `dialect_options()`, with the `sep` that was found.
#' @noRd
parse_numbers <- function(text, place, dialect) {
  coded <- code_values(as.vector(text))
  values <- clean_labels(coded$values)
  values[values %in% c("", dialect$na)] <- NA
  values[values %in% "TRUE"] <- "1"
  values[values %in% "FALSE"] <- "0"
  first_place <- function(wrong) place(match(which(wrong)[1], coded$code))

  marks <- dialect$decimal %||% c(".", ",")
  readings <- lapply(marks, function(mark) {
    plain <- chartr(mark, ".", gsub(paste0("[^-+eE0-9", mark, "]"), "", values))
    as.numeric(replace(plain, !grepl(number_pattern(mark), values, perl = TRUE), NA))
  })
  unread <- lapply(readings, function(numbers) is.na(numbers) & !is.na(values))
  best <- which.min(vapply(unread, sum, 1))
  if (any(unread[[best]])) {
    abort_input(c(
      "{upper_first(first_place(unread[[best]]))} holds {.val {values[unread[[best]]][1]}}, which is
       not a number.",
      i = "Correct it, or list it in {.arg na} if it means \"not observed\".",
      i = "If it is a name, give {.arg from} and {.arg to} for a table of pairs, or
           {.arg label_columns} and {.arg header_rows} for a matrix."
    ))
  }
  if (length(marks) == 2 && !any(unread[[3 - best]])) {
    doubtful <- readings[[1]] != readings[[2]] &
      (identical(dialect$sep, ";") | grepl(",", values, fixed = TRUE))
    if (any(doubtful, na.rm = TRUE)) {
      ask_for_decimal(first_place(doubtful), values[which(doubtful)[1]])
    }
  }
  without_codes(readings[[best]], dialect$na)[coded$code]
}

#' @param place (string) Where the number is.
#' @param value (string) How it is written.
#' @noRd
ask_for_decimal <- function(place, value) {
  abort_ambiguous(c(
    "{upper_first(place)} holds {.val {value}}. Is that a decimal mark, or a thousands mark?",
    i = "Set {.arg decimal} to {.val .} or {.val ,}."
  ))
}

#' @param numbers (numeric) Values.
#' @param na (character) Codes for "not observed", so that 9 also stands for 9.0.
#' @noRd
without_codes <- function(numbers, na) {
  codes <- stats::na.omit(suppressWarnings(as.numeric(na)))
  if (length(codes) > 0) numbers[numbers %in% codes] <- NA
  numbers
}

#' @param text (string) The start of a sentence.
#' @noRd
upper_first <- function(text) paste0(toupper(substr(text, 1, 1)), substring(text, 2))
