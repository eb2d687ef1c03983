value_cache <- new.env(parent = emptyenv())

#' Work a value out once in a session
#' @param key (string) Names the value.
#' @param value (any) Evaluated only if the key is new.
#' @noRd
remembered <- function(key, value) {
  known <- value_cache[[key]]
  if (is.null(known)) {
    known <- value
    if (length(value_cache) >= 200L) rm(list = names(value_cache), envir = value_cache)
    assign(key, known, envir = value_cache)
  }
  known
}
