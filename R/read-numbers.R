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
#' @param dialect (list) Its `codes` count as numbers.
#' @noRd
is_number_text <- function(text, dialect = NULL) {
  distinct <- unique(as.vector(text))
  pattern <- paste0(number_pattern("."), "|", number_pattern(","), "|^(TRUE|FALSE)$")
  plain <- clean_labels(distinct)
  text %in% distinct[grepl(pattern, plain, perl = TRUE) | plain %in% names(dialect$codes)]
}

#' Whether at least half of the filled cells are words: one slip does not make a column text
#' @param text (vector) The cells.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
is_mostly_words <- function(text, dialect) {
  if (is.numeric(text) || is.logical(text) || !is.atomic(text)) {
    return(FALSE)
  }
  text <- label_text(text)
  text <- text[!(text %in% c(NA, "", dialect$na))]
  isTRUE(mean(is_number_text(text, dialect) | is_sign(text)) <= 0.5)
}

#' Whether cells are signs such as "-", or a spreadsheet's errors, and so neither names nor numbers
#' @param text (character) The cells.
#' @noRd
is_sign <- function(text) {
  grepl("^([-+?./*_\\p{Pd} ]+|#N/A|#[A-Z/0]+[!?])$", enc2utf8(text), perl = TRUE)
}

#' Cells as numbers. Blanks and the codes in `na` are NA; anything else is an error with its place.
#' @param text (character or numeric) The cells.
#' @param place (function) Names the cell at a position.
#' @param dialect (list) From `dialect_options()`, with the `sep` that was found.
#' @noRd
parse_numbers <- function(text, place, dialect) {
  if (!is.character(text)) {
    return(recode_numbers(text, dialect))
  }
  coded <- code_values(as.vector(text))
  values <- clean_labels(coded$values)
  values[values %in% c("", dialect$na)] <- NA
  known <- c(dialect$codes, recode_numbers(dialect$typed, dialect), "TRUE" = 1, "FALSE" = 0)
  code <- match(values, names(known))
  values[!is.na(code)] <- NA
  first_place <- function(wrong) upper_first(place(match(which(wrong)[1], coded$code)))

  marks <- dialect$decimal %||% c(".", ",")
  readings <- lapply(marks, function(mark) {
    plain <- chartr(mark, ".", gsub(paste0("[^-+eE0-9", mark, "]"), "", values, perl = TRUE))
    as.numeric(replace(plain, !grepl(number_pattern(mark), values, perl = TRUE), NA))
  })
  unread <- lapply(readings, function(numbers) is.na(numbers) & !is.na(values))
  best <- which.min(vapply(unread, sum, 1))
  if (any(unread[[best]])) {
    abort_input(c(
      "{first_place(unread[[best]])} holds {.val {values[unread[[best]]][1]}}, which is not a
       number.",
      i = "Correct it. Or give {list_names(values[unread[[best]]])} a value in {.arg codes}, such as
           {.code codes = c(x = 1, \"?\" = NA)}, where NA means \"not observed\"."
    ))
  }
  if (length(marks) == 2 && !any(unread[[3 - best]])) {
    doubtful <- readings[[1]] != readings[[2]] &
      (identical(dialect$sep, ";") | grepl(",", values, fixed = TRUE))
    if (any(doubtful, na.rm = TRUE)) {
      abort_ambiguous(c(
        "{first_place(doubtful)} holds {.val {values[which(doubtful)[1]]}}. Is that a decimal mark,
         or a thousands mark?",
        i = if (is.null(dialect$file)) "Make the column numeric." else
          "Set {.arg decimal} to {.val .} or {.val ,}."
      ))
    }
  }
  unname(ifelse(is.na(code), recode_numbers(readings[[best]], dialect), known[code]))[coded$code]
}

#' Apply those of `na` and `codes` that are numbers, so that 9 also stands for 9.0
#' @param numbers (numeric) Values.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
recode_numbers <- function(numbers, dialect) {
  marks <- suppressWarnings(as.numeric(c(dialect$na, names(dialect$codes))))
  if (any(!is.na(marks))) {
    code <- match(numbers, marks, incomparables = c(NA, NaN))
    numbers[!is.na(code)] <- c(rep(NA, length(dialect$na)), dialect$codes)[code[!is.na(code)]]
  }
  numbers
}

#' Ask about a value that stands apart as codes for "not observed" do: -1 among counts, or 999
#' @param numbers (numeric) A network's values.
#' @param place (function) Names the cell at a position.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
check_no_missing_code <- function(numbers, place, dialect) {
  ends <- c(min(numbers, 0, na.rm = TRUE), max(numbers, 0, na.rm = TRUE))
  nines <- grepl("^-9[9.]*$|^99+$", label_text(ends))
  for (value in setdiff(ends[nines | ends %in% -(1:1000)], dialect$codes)) {
    rest <- numbers[which(numbers != value)]
    apart <- if (value > 0) all(10 * rest <= value) && any(rest > 0) else
      all(rest >= 0) && ends[2] != -value && (nines[1] || all(rest == round(rest)))
    if (apart) {
      mark <- paste0("codes = c(\"", label_text(value), "\" = ", c("NA", label_text(value)), ")")
      abort_ambiguous(c(
        "{upper_first(place(match(value, numbers)))} holds {label_text(value)}, unlike any other
         value. Does it mean \"not observed\"?",
        i = "If so, give {.code {mark[1]}}. If it is a value, give {.code {mark[2]}}."
      ))
    }
  }
}

#' What blank cells stand for, with a message; an error if that is not known
#' @param count (integer) How many there are.
#' @param first (string) Where the first one is.
#' @param dialect (list) From `dialect_options()`.
#' @param doubt (string or NULL) Why they may not be zeros.
#' @noRd
blank_value <- function(count, first, dialect, doubt) {
  blank <- dialect$blank %||% if (is.null(doubt)) 0
  if (is.null(blank)) {
    abort_ambiguous(c(
      "{count} cell{?s} {?is/are} blank, the first at {first}. Does blank mean 0, or not observed?",
      i = "{doubt}",
      i = if (is.null(dialect$file)) "Write 0 or NA there." else "Set {.arg blank} to 0 or NA."
    ))
  }
  inform("{count} blank cell{?s} {?was/were} read as {blank}.")
  blank
}

#' @param text (string) The start of a sentence, which is in ASCII.
#' @noRd
upper_first <- function(text) sub("^(.)", "\\U\\1", text, perl = TRUE)
