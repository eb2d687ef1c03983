#' Signal a classed error
#' @param kind (string) The end of the error's own class.
#' @param message (character) A cli template. Users' text goes in as a value, never as template.
#' @param envir (environment) Where the template's values are.
#' @noRd
abort_exchnet <- function(kind, message, envir) {
  templates <- gsub("\\s*\n\\s*", " ", message)
  message[] <- vapply(templates, cli::format_inline, "", .envir = envir)
  # Not cli_abort(), whose backtrace and wrapping take as long as 40 replicates of a simulation.
  stop(rlang::error_cnd(
    c(paste0("exchnet_error_", kind), "exchnet_error"),
    message = message[[1]], body = if (length(message) > 1) rlang::format_error_bullets(message[-1])
  ))
}

#' The four kinds of error, as the package's help page lists them
#' @param message (character) A cli template.
#' @param envir (environment) Where the template's values are.
#' @noRd
abort_input <- function(message, envir = parent.frame()) abort_exchnet("input", message, envir)
abort_limit <- function(message, envir = parent.frame()) abort_exchnet("limit", message, envir)
abort_ambiguous <- function(message, envir = parent.frame()) {
  abort_exchnet("ambiguous", message, envir)
}
abort_unsupported <- function(message, envir = parent.frame()) {
  abort_exchnet("unsupported", message, envir)
}

#' Run a call into C++, giving its exceptions the package's classes
#' @param call (any) The call, evaluated here.
#' @noRd
call_core <- function(call) {
  withCallingHandlers(call, `C++Error` = reclass_core_error)
}

#' @param error (condition) What Rcpp made of an exception: its first class is the C++ type.
#' @noRd
reclass_core_error <- function(error) {
  if (inherits(error, c("std::bad_alloc", "std::length_error"))) {
    abort_limit("There is not enough memory for this. Use a smaller network or request.")
  }
  kind <- if (inherits(error, "exchnet::LimitError")) "limit" else "input"
  abort_exchnet(kind, "{conditionMessage(error)}", environment())
}

#' Describe a value that an argument should not have had
#' @param x (any) The value.
#' @noRd
describe_value <- function(x) {
  if (is.null(x)) {
    "NULL"
  } else if (is.atomic(x) && length(x) == 1 && !is.object(x) && is.null(dim(x))) {
    if (is.character(x)) encodeString(x, quote = "\"") else format(x, digits = 15)
  } else {
    sprintf("an object of class <%s> and length %d", class(x)[1], length(x))
  }
}

#' Format counts in full, with thousands separators
#' @param x (numeric) The counts.
#' @noRd
format_count <- function(x) {
  format(x, big.mark = ",", decimal.mark = ".", scientific = 10, trim = TRUE)
}

#' Tell the user what was done with their data
#' @param message (character) A cli template.
#' @param envir (environment) Where the template's values are.
#' @noRd
inform <- function(message, envir = parent.frame()) {
  cli::cli_inform(message, class = "exchnet_message", .envir = envir)
}

#' The first few of some names, quoted, for a message
#' @param names (character) The names.
#' @param most (integer) How many to show.
#' @noRd
list_names <- function(names, most = 6) {
  shown <- toString(encodeString(shorten_labels(utils::head(names, most), 60), quote = "\""))
  if (length(names) > most) paste(shown, "and", length(names) - most, "more") else shown
}

#' An error as plain text on one line; of this package's own, the first sentence
#' @param error (condition) The error.
#' @noRd
refusal_text <- function(error) {
  text <- if (inherits(error, "exchnet_error")) error$message[[1L]] else conditionMessage(error)
  gsub("\\s+", " ", cli::ansi_strip(text))
}
