#' Make a test's result
#' @param class (string) Its own class.
#' @param ... The elements of an `htest`, `notes`, and any others. Those that are NULL are left out.
#' @noRd
new_test <- function(class, ...) {
  fields <- list(..., format = 1L)
  structure(fields[lengths(fields) > 0L], class = c(class, "exchnet_test", "htest"))
}

#' Stop unless `x` is a test's result, as its maker left it
#' @param x (any) The object.
#' @noRd
check_test <- function(x) {
  maker <- "compare_networks() or another test"
  check_result(x, "exchnet_test", maker)
  number <- function(field, size = 1, ...) {
    value <- x[[field]]
    are_numbers(value, size, ..., na = TRUE) && !any(is.nan(value)) && is.null(dim(value))
  }
  optional <- function(field, ...) is.null(x[[field]]) || number(field, ...)
  texts <- vapply(c("method", "alternative", "data.name"), function(field) {
    are_texts(x[[field]], 1) && !anyNA(x[[field]])
  }, logical(1))
  comparison <- inherits(x, "exchnet_comparison")
  check_parts(c(
    texts,
    statistic = number("statistic"), p.value = number("p.value", min = 0, max = 1),
    parameter = optional("parameter", NULL), estimate = optional("estimate"),
    null.value = optional("null.value"), notes = are_texts(x[["notes"]] %||% character()),
    conf.int = !comparison ||
      (number("conf.int", 2) && is_level(attr(x[["conf.int"]], "conf.level"))),
    ratio = !comparison || rlang::is_bool(x[["ratio"]]),
    contrasts = !comparison || is_contrast_table(x[["contrasts"]])
  ), maker)
}

#' @param table (any) Should be the contrasts of a comparison.
#' @noRd
is_contrast_table <- function(table) {
  labels <- c("first", "second", "term")
  numbers <- c("estimate", "conf.low", "conf.high", "p.value", "p.adjusted")
  is.data.frame(table) && identical(names(table), c(labels, numbers)) && all(
    nrow(table) > 0L, vapply(table[labels], are_texts, logical(1), nrow(table)),
    vapply(table[numbers], are_numbers, logical(1), nrow(table), na = TRUE)
  ) && !any(is.nan(unlist(table[numbers])))
}

#' @export
print.exchnet_test <- function(x, digits = getOption("digits"), ...) {
  check_test(x)
  check_count(digits, min = 1, max = 22)
  print(structure(unclass(x), class = "htest"), digits = digits)
  contrasts <- x$contrasts
  if (NROW(contrasts) > 1L) {
    shown <- utils::head(order(contrasts$p.adjusted, contrasts$p.value), 10L)
    print_table(contrasts[shown, ], 3L)
    if (nrow(contrasts) > 10L) cat("tidy() gives all", nrow(contrasts), "contrasts.\n")
  }
  print_remarks(x$notes, gap = NROW(contrasts) > 1L)
  invisible(x)
}

#' @export
tidy.exchnet_test <- function(x, ...) {
  check_test(x)
  x$contrasts %||%
    data.frame(statistic = unname(x$statistic), p.value = x$p.value, method = x$method)
}

#' @export
as.data.frame.exchnet_test <- function(x, ...) {
  tidy.exchnet_test(x)
}
