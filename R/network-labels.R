#' Ids as text; whole numbers are written in full, never as 1e+05
#' @param x (vector) Names or ids.
#' @noRd
label_text <- function(x) {
  text <- as.character(x)
  if (is.double(x) && !is.object(x)) {
    whole <- which(x == round(x) & abs(x) < 1e22)
    text <- chartr(getOption("OutDec"), ".", text)
    text[whole] <- sprintf("%.0f", x[whole])
  }
  text
}

#' Drop what a name gains by accident: stray spaces and quotes, and a second coding of accents
#' @param labels (character) The names.
#' @noRd
clean_labels <- function(labels) {
  untidy <- grep("[^ !#-&(-~]|^ | $|  ", labels, perl = TRUE, useBytes = TRUE)
  if (length(untidy) == 0) {
    return(labels)
  }
  text <- labels[untidy]
  if (!all(validEnc(text))) {
    abort_input("The name {list_names(iconv(text[!validEnc(text)][1], sub = 'byte'))} is not valid
                 text. Read the data again with the right {.arg encoding}.")
  }
  text <- utf8::utf8_normalize(enc2utf8(text), remove_ignorable = FALSE)
  text <- gsub("[\"\u200b\ufeff]", "", text, perl = TRUE)
  text <- trimws(gsub("[\\h\\v]+", " ", text, perl = TRUE))
  labels[untidy] <- trimws(sub("^'([^']*)'$", "\\1", text))
  labels
}

#' Text in lower case, in a way that no locale changes
#' @param text (character or NULL) The text.
#' @noRd
fold_case <- function(text) utf8::utf8_normalize(enc2utf8(as.character(text)), map_case = TRUE)

#' Sort names in a way that no locale changes: by value if all are numbers
#' @param labels (character) The names.
#' @noRd
sort_labels <- function(labels) {
  numbers <- suppressWarnings(as.numeric(labels))
  if (anyNA(numbers)) {
    sort(labels, method = "radix")
  } else {
    labels[order(numbers, labels, method = "radix")]
  }
}

#' Number the nodes that a column names
#'
#' Returns `names`; `code`: each entry's node, NA where it is blank; and whether the names are known
#' to be `numbered`, which spares the search for words in them.
#' @param x (vector) The column. A factor keeps its levels.
#' @param blanks (character) Codes that mean "nobody".
#' @noRd
code_labels <- function(x, blanks = character()) {
  coded <- code_values(x)
  if (is.integer(coded$values) && !any(suppressWarnings(as.numeric(blanks)) %in% coded$values)) {
    return(list(names = as.character(coded$values), code = coded$code, numbered = TRUE))
  }
  labels <- clean_labels(label_text(coded$values))
  names <- unique(labels[!is.na(labels) & !(labels %in% c("", blanks))])
  if (!is.factor(x)) names <- sort_labels(names)
  list(names = names, code = match(labels, names)[coded$code], numbered = FALSE)
}

#' The distinct `values` of a column, and each entry's `code` among them
#' @param x (vector) The column.
#' @noRd
code_values <- function(x) {
  if (is.factor(x)) {
    return(list(values = levels(x), code = as.integer(x)))
  }
  if (is.character(x)) {
    first <- call_core(core_code_integers(data.table::chmatch(x, x)))
    return(list(values = x[first$values], code = first$code))
  }
  if (is.integer(x) && !is.object(x)) {
    return(call_core(core_code_integers(x)))
  }
  values <- unique(x)
  list(values = values, code = match(x, values))
}
