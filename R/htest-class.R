#' Make a test's result
#' @param class (string) Its own class.
#' @param ... The elements of an `htest`, `notes`, and any others. Those that are NULL are left out.
#' @noRd
new_test <- function(class, ...) {
  fields <- list(..., format = 1L)
  structure(fields[lengths(fields) > 0L], class = c(class, "exchnet_test", "htest"))
}

#' @param x (any) Must be a test's result.
#' @noRd
check_test <- function(x) check_result(x, "exchnet_test", "compare_networks() or another test")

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
