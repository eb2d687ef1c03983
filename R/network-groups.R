# The rows of a table of pairs, grouped into sites and sampling units.

#' Number the groups that some columns name together
#'
#' Returns `names`, and `code`: each row's group, NA where a column is blank.
#' @param table (list) The table.
#' @param columns (integer) The columns.
#' @param arg (string) The argument that named them.
#' @noRd
code_groups <- function(table, columns, arg) {
  parts <- lapply(unname(table$columns[columns]), function(column) {
    if (inherits(column, "POSIXlt")) column <- as.POSIXct(column)
    if (!is_plain_column(column)) abort_argument(column, arg, "a column of names or dates")
    if (is.object(column) && !is.factor(column)) {
      # Only the distinct dates are turned into text, which is slow.
      values <- sort(column[!duplicated(unclass(column))])
      column <- structure(
        match(unclass(column), unclass(values)), levels = as.character(values), class = "factor"
      )
    }
    code_labels(column, table$blanks)
  })
  code <- rank_keys(lapply(parts, `[[`, "code"))
  first <- match(seq_len(max(code, 0L, na.rm = TRUE)), code)
  names <- lapply(parts, function(part) part$names[part$code[first]])
  list(names = make.unique(do.call(paste, c(names, sep = "."))), code = code)
}

#' @param column (any) A column of a table.
#' @noRd
is_plain_column <- function(column) is.atomic(column) && is.null(dim(column))

#' For each site, the values of the columns that are constant within every site
#' @param table (list) The table.
#' @param roles (list) From `pair_roles()`.
#' @param site (integer) Each row's site, from 1.
#' @noRd
site_values <- function(table, roles, site) {
  first <- match(seq_len(max(site)), site)
  columns <- stats::setNames(table$columns, make.unique(clean_labels(names(table$columns))))
  is_constant <- function(column) {
    if (!is_plain_column(column)) {
      return(FALSE)
    }
    code <- if (is.character(column)) code_labels(column, table$blanks)$code else unclass(column)
    identical(as.vector(code), as.vector(code)[first][site])
  }
  free <- setdiff(which(nzchar(names(columns))), c(roles$from, roles$to, roles$weight))
  kept <- free[free %in% roles$by | vapply(columns[free], is_constant, NA)]
  values <- lapply(subset_parts(columns[kept], first), function(values) {
    if (is.character(values)) site_text(unname(values), table) else unname(values)
  })
  lapply(seq_along(first), function(k) subset_parts(values, k))
}

#' Tidy a column of text; from a file, it becomes numbers or flags unless that would lose something
#' @param text (character) A value for each site.
#' @param table (list) The table.
#' @noRd
site_text <- function(text, table) {
  text <- clean_labels(text)
  text[text %in% c("", table$blanks)] <- NA
  given <- !is.na(text)
  if (is.null(table$numbers) || any(grepl("^0[0-9]", text))) {
    return(text)
  }
  if (all(text[given] %in% c("TRUE", "FALSE"))) {
    return(as.logical(text))
  }
  numbers <- tryCatch(table$numbers(text[given], identity), exchnet_error = function(error) NULL)
  if (length(unique(numbers)) != length(unique(text[given]))) {
    return(text)
  }
  replace(rep(NA_real_, length(text)), given, numbers)
}

#' Give a draft the sampling units that its rows list, and their effort if it is theirs
#' @param draft (list) One whose `pairs` hold `unit`, a position in its `unit_names`.
#' @param place (function) Names the table's row for one of the `pairs`.
#' @noRd
draft_samples <- function(draft, place) {
  pairs <- draft$pairs
  value <- pairs$weight %||% rep(1, length(pairs$row))
  stray <- which(is.na(pairs$unit) & pairs$row > 0 & pairs$column > 0 & value != 0)[1]
  if (!is.na(stray) || all(is.na(pairs$unit))) {
    abort_input("A {.arg samples} column is blank in {place(max(stray, 1, na.rm = TRUE))}.")
  }
  units <- sort(unique(pairs$unit))
  unit <- match(pairs$unit, units)
  draft$samples <- list(
    names = draft$unit_names[units], effort = NULL, unit = unit, row = pairs$row,
    column = pairs$column, value = value
  )
  effort <- if (!is.null(pairs$effort)) value_by_group(pairs$effort, unit, length(units))
  if (!is.null(effort)) {
    bad <- which(!is_effort(effort) | effort == 0)[1]
    if (!is.na(bad)) {
      abort_input("The {.arg effort} of the sampling unit {.val {draft$samples$names[bad]}} is
                   {effort[bad]}, in {place(match(bad, unit))}. It must be from 1e-30 to 1e30.")
    }
    draft$samples$effort <- as.double(effort)
    draft$effort <- sum(draft$samples$effort)
  }
  draft
}

#' The one value that each group has, or NULL if a group has several; NAs are passed over
#' @param values (numeric) A value for each item.
#' @param group (integer) Each item's group.
#' @param count (integer) How many groups there are.
#' @noRd
value_by_group <- function(values, group, count) {
  first <- values[match(seq_len(count), replace(group, is.na(values), NA))]
  if (all(values == first[group], na.rm = TRUE)) first
}
