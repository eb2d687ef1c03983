#' One sheet of a workbook, as a grid
#'
#' `typed` gives the cells of type number their values, so that `decimal` applies to text alone.
#' @param path (string) The workbook.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
read_sheet <- function(path, dialect) {
  sheets <- reading(readxl::excel_sheets(path), "a workbook")
  read <- function(sheet, ...) {
    reading(readxl::read_excel(
      path, sheet,
      col_names = FALSE, col_types = "list", .name_repair = "minimal", progress = FALSE, ...
    ), "a workbook")
  }
  sheet <- dialect$sheet
  if (is.null(sheet)) {
    filled <- Filter(function(sheet) all(dim(read(sheet, n_max = 50)) > 1), sheets)
    if (length(filled) == 0) abort_input("The workbook holds no table.")
    sheet <- filled[1]
    if (length(filled) > 1) inform("Left out: the sheets {list_names(filled[-1])}.")
  }
  index <- c(match(sheet, sheets), if (is.numeric(sheet)) match(sheet, seq_along(sheets)))
  index <- index[!is.na(index)][1]
  if (length(sheet) != 1 || is.na(index)) {
    abort_input("{.arg sheet} is {describe_value(sheet)}, but the sheets are {list_names(sheets)}.")
  }
  # Anchored at the first cell, so that positions are the sheet's own.
  table <- read(index, range = readxl::cell_limits(c(1, 1), c(NA, NA)))
  values <- unlist(table, recursive = FALSE, use.names = FALSE)
  kind <- vapply(values, function(value) class(value)[1], "")
  cells <- array(as.character(values), dim(table))
  cells[is.na(values)] <- ""
  numbers <- as.double(values[kind == "numeric"])
  cells[kind == "numeric"] <- label_text(numbers)
  dates <- .POSIXct(round(as.double(values[kind == "POSIXct"])), "UTC")
  cells[kind == "POSIXct"] <- sub(" 00:00:00$", "", format(dates, "%Y-%m-%d %H:%M:%S"))
  zipped <- readxl::excel_format(path) == "xlsx"
  if (zipped) cells <- reading(with_failed_cells(cells, path, index), "a workbook")
  cells[seq_len(min(nrow(cells), dialect$skip %||% 0)), ] <- ""
  list(
    cells = cells, line = seq_len(nrow(cells)), fields = rep(ncol(cells), nrow(cells)),
    unit = "row", typed = stats::setNames(unique(numbers), label_text(unique(numbers))),
    doubt = if (!zipped) "In an .xls file, a cell with an error such as #N/A reads as blank."
  )
}

#' Write in the errors, and the formulas without a value, which readxl gives as blanks or zeros
#' @param cells (character matrix) The sheet.
#' @param path (string) An `.xlsx` workbook.
#' @param index (integer) The sheet's position.
#' @noRd
with_failed_cells <- function(cells, path, index) {
  parts <- utils::unzip(path, list = TRUE)
  find <- function(part, pattern) {
    part <- which(endsWith(parts$Name, part))[1]
    connection <- unz(path, parts$Name[part], "rb")
    on.exit(close(connection))
    xml <- rawToChar(readBin(connection, "raw", parts$Length[part]))
    regmatches(xml, gregexpr(pattern, xml, perl = TRUE, useBytes = TRUE))[[1]]
  }
  field <- function(tags, name) {
    sub(paste0("(?s)^.*?", name, "=.([^\"']*).*"), "\\1", tags, perl = TRUE)
  }
  id <- field(find("workbook.xml", "<(\\w+:)?sheet\\s[^>]*>")[index], ":id")
  links <- find("workbook.xml.rels", "<(\\w+:)?Relationship\\s[^>]*>")
  found <- find(field(links[field(links, "\\sId") == id], "Target"), paste0(
    "(?s)<(\\w+:|)c\\s(?=[^>]*t=.e\\W|[^>]*>\\s*<\\1f\\b)[^>]*(?<!/)>.*?</\\1c>"
  ))
  error <- grepl("v>#[^<]+<", found) & grepl("^[^>]*\\st=.e\\W", found)
  # A formula may give the empty text, which is a blank.
  failed <- error | !grepl("[<:]v( [^>]*)?>[^<]|^[^>]*t=.str.*[<:]v\\s*/?>", found)
  text <- ifelse(error, sub(".*v>(#[^<]+)<.*", "\\1", found), "#FORMULA!")[failed]
  place <- field(found[failed], "\\sr")
  column <- vapply(sub("\\d+", "", place), function(letters) {
    Reduce(function(number, digit) 26 * number + digit, utf8ToInt(letters) - 64)
  }, 1)
  replace(cells, cbind(as.integer(sub("\\D+", "", place)), column), text)
}
