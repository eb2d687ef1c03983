# Results are plain lists, so users can edit them. Each class's check lists what must hold of its
# parts, and refuses the object before a broken part causes an obscure error or a wrong number.

#' @param sound (named logical) Whether each part is as its maker left it.
#' @param maker (string) The function that makes the object, such as `"fit_sbm()"`.
#' @noRd
check_parts <- function(sound, maker) {
  if (anyNA(sound) || !all(sound)) {
    abort_input(c(
      "The object is damaged in its part {.field {names(sound)[!(sound %in% TRUE)][1]}}.",
      i = "Make it again with {maker}, instead of editing it."
    ))
  }
}

#' Whether a part holds plain numbers
#' @param x (any) The part.
#' @param size (integer or NULL) Its length, or for a matrix its rows and columns; NULL for any.
#' @param min,max (number) The range of its values.
#' @param na (flag) Whether NA is allowed.
#' @noRd
are_numbers <- function(x, size = NULL, min = -Inf, max = Inf, na = FALSE) {
  is.numeric(x) && !is.object(x) && has_size(x, size) && (na || !anyNA(x)) &&
    !any(x < min | x > max, na.rm = TRUE)
}

#' Whether a part holds valid text
#' @param x (any) The part.
#' @param size (integer or NULL) Its length; NULL for any.
#' @param choices (character or NULL) The values allowed; with NULL, any, and NA.
#' @noRd
are_texts <- function(x, size = NULL, choices = NULL) {
  is.character(x) && has_size(x, size) && all(validEnc(x)) &&
    (is.null(choices) || all(x %in% choices))
}

#' @param x (any) A part.
#' @param size (integer or NULL) Its length, or its rows and columns.
#' @noRd
has_size <- function(x, size) {
  own <- if (length(size) == 2) dim(x) else length(x)
  is.null(size) || (length(own) == length(size) && isTRUE(all(own == size)))
}
