# Each check returns its argument, and names it in the error as the caller wrote it.

#' @param x (any) The value received.
#' @param arg (string) The argument's name.
#' @param wanted (string) What it must be, in plain text.
#' @noRd
abort_argument <- function(x, arg, wanted) {
  abort_input("{.arg {arg}} must be {wanted}, not {describe_value(x)}.")
}

#' @param min,max (number) The range.
#' @param open (flag) Whether its ends are left out.
#' @noRd
describe_range <- function(min, max, open) {
  ends <- c(
    if (min > -Inf) paste(if (open) "above" else "at least", format_count(min)),
    if (max < Inf) paste(if (open) "below" else "at most", format_count(max))
  )
  if (length(ends) == 0) "" else paste0(", ", paste(ends, collapse = " and "))
}

#' @param x (any) A value.
#' @noRd
is_number <- function(x) is.numeric(x) && length(x) == 1 && is.finite(x) && is.null(dim(x))

#' @param x (any) Must be one finite number in the range.
#' @param min,max (number) The range.
#' @param open (flag) Whether its ends are left out.
#' @param arg (string) The argument's name.
#' @noRd
check_number <- function(x, min = -Inf, max = Inf, open = FALSE, arg = deparse1(substitute(x))) {
  if (!is_number(x) || (if (open) x <= min || x >= max else x < min || x > max)) {
    abort_argument(x, arg, paste0("one finite number", describe_range(min, max, open)))
  }
  invisible(x)
}

#' @param x (any) Must be one whole number in the range. It is returned as an integer.
#' @param min,max (number) The range.
#' @param arg (string) The argument's name.
#' @noRd
check_count <- function(x, min = 1, max = .Machine$integer.max, arg = deparse1(substitute(x))) {
  if (!is_number(x) || x != round(x) || x < min || x > max) {
    abort_argument(x, arg, paste0("one whole number", describe_range(min, max, FALSE)))
  }
  invisible(as.integer(x))
}

#' @param level (any) Must be a confidence level.
#' @param arg (string) The argument's name.
#' @noRd
check_level <- function(level, arg = deparse1(substitute(level))) {
  check_number(level, 0, 1, open = TRUE, arg = arg)
}

#' @param x (any) Must be `TRUE` or `FALSE`.
#' @param arg (string) The argument's name.
#' @noRd
check_flag <- function(x, arg = deparse1(substitute(x))) {
  if (!isTRUE(x) && !isFALSE(x)) abort_argument(x, arg, "TRUE or FALSE")
  invisible(x)
}

#' @param x (any) Must be one string.
#' @param arg (string) The argument's name.
#' @noRd
check_string <- function(x, arg = deparse1(substitute(x))) {
  if (!rlang::is_string(x) || !validEnc(x)) abort_argument(x, arg, "one string of valid text")
  invisible(x)
}

#' @param x (any) Must be one of `choices`, written in full.
#' @param choices (character) The allowed values.
#' @param arg (string) The argument's name.
#' @noRd
check_choice <- function(x, choices, arg = deparse1(substitute(x))) {
  if (!is.character(x) || length(x) != 1 || is.na(match(x, choices))) {
    abort_argument(x, arg, paste("one of", toString(encodeString(choices, quote = "\""))))
  }
  invisible(x)
}

#' @param x (any) Must be a function.
#' @param arg (string) The argument's name.
#' @noRd
check_function <- function(x, arg = deparse1(substitute(x))) {
  if (!is.function(x)) abort_argument(x, arg, "a function")
  invisible(x)
}

#' A result of this package, in its class's current format
#' @param x (any) The object.
#' @param class (string) Its class.
#' @param maker (string) The function that makes one, such as `"fit_sbm()"`.
#' @param arg (string) The argument's name.
#' @param upgrades (list of functions) The class's migrations: the k-th takes format k to k + 1.
#' @noRd
check_result <- function(x, class, maker, arg = deparse1(substitute(x)), upgrades = list()) {
  if (!inherits(x, class) || !is.list(x)) abort_argument(x, arg, paste("a result of", maker))
  current <- length(upgrades) + 1L
  saved <- x[["format"]]
  if (!is_number(saved) || !saved %in% seq_len(current)) {
    abort_input(c(
      "{.arg {arg}} has format {describe_value(saved)}; this version reads up to {current}.",
      i = "If a later version of exchnet saved it, update the package."
    ))
  }
  for (upgrade in upgrades[seq_along(upgrades) >= saved]) {
    x <- upgrade(x)
    x$format <- saved <- saved + 1L
  }
  invisible(x)
}

#' @param ... (any) Must be empty, so that a misspelt argument is not ignored.
#' @noRd
check_no_dots <- function(...) {
  if (...length() > 0) {
    given <- ...names() %||% character(...length())
    given[is.na(given) | !nzchar(given)] <- "(unnamed)"
    abort_input("Unknown argument{?s}: {.arg {given}}.")
  }
}

#' @param cells (number) The size of a dense matrix that is about to be allocated.
#' @param what (string) What it is for, as the subject of a sentence.
#' @param copies (number) How many such matrices of doubles the step holds at its peak.
#' @noRd
check_cells <- function(cells, what, copies = 1) {
  limit <- getOption("exchnet.max_cells", 2.5e8)
  check_number(limit, 1, arg = "options(exchnet.max_cells)")
  if (cells * copies > limit) {
    abort_limit(c(
      "{what} needs {format_count(cells * copies)} cells, and the limit is {format_count(limit)}.",
      i = if (copies > 1) "That is {copies} working copies of {format_count(cells)}.",
      i = "With enough memory, raise {.code options(exchnet.max_cells = )}."
    ))
  }
  invisible(cells)
}

#' @param package (string) A suggested package that must be installed.
#' @param needed_for (string) What it is needed for.
#' @noRd
check_installed <- function(package, needed_for) {
  if (!requireNamespace(package, quietly = TRUE)) {
    abort_unsupported("Install the package {.pkg {package}} {needed_for}.")
  }
}

#' @param arguments (named list) Those that are text must be valid in their encoding.
#' @noRd
check_valid_text <- function(arguments) {
  for (arg in names(Filter(is.character, arguments))) {
    if (!all(validEnc(arguments[[arg]]))) abort_input("{.arg {arg}} is not valid text.")
  }
}
