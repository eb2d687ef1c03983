#' Print a table, rounding each number by itself so that a tiny one does not lengthen the others
#' @param table (data frame) The table.
#' @param digits (integer) Significant digits.
#' @noRd
print_table <- function(table, digits) {
  numbers <- vapply(table, is.double, logical(1))
  table[numbers] <- lapply(table[numbers], vapply, format, character(1), digits = digits)
  print(table, row.names = FALSE)
}

#' Say each distinct remark once, after the labels that it applies to
#' @param remarks (character) Sentences, or NA.
#' @param labels (character or NULL) A label for each.
#' @param width (integer or NULL) The most characters of labels before a remark.
#' @noRd
label_remarks <- function(remarks, labels, width = 120) {
  if (is.null(labels)) {
    return(remarks)
  }
  vapply(unique(remarks[!is.na(remarks)]), function(remark) {
    paste0(toString(labels[remarks %in% remark], width = width), ": ", remark)
  }, character(1), USE.NAMES = FALSE)
}

#' Print sentences as a wrapped list
#' @param remarks (character) The sentences.
#' @param gap (flag) Whether to leave a line before them.
#' @noRd
print_remarks <- function(remarks, gap = TRUE) {
  if (length(remarks) > 0L) {
    writeLines(c(if (gap) "", strwrap(paste("*", remarks), exdent = 2)))
  }
}

#' @param level (number) A confidence level, to be written as a percentage.
#' @noRd
describe_level <- function(level) paste0(signif(100 * level, 6), "%")

#' @param size (numeric) Rows and columns.
#' @noRd
describe_size <- function(size) paste(format_count(size), collapse = " x ")
