# Which column of a table of pairs plays which part. A table is a list of `columns`; `place`, a
# function that names a row in a message; and, if it came from a file, `numbers`, a function that
# parses a column of text.

#' The lower-case words of each column name, split at punctuation, digits and camel case
#' @param header (character) The names.
#' @noRd
header_words <- function(header) {
  header[is.na(header) | !validEnc(header)] <- ""
  spaced <- gsub("([a-z])([A-Z])", "\\1 \\2", header, perl = TRUE)
  lapply(strsplit(tolower(spaced), "[^\\p{L}]+", perl = TRUE), function(words) words[nzchar(words)])
}

#' @param header (character) The names of columns.
#' @param words (character) Words to look for in them.
#' @noRd
has_word <- function(header, words) {
  vapply(header_words(header), function(own) any(own %in% words), NA)
}

weight_words <- c(
  "weight", "weights", "w", "wt", "count", "counts", "n", "visits", "freq", "frequency", "value",
  "abundance", "interactions", "individuals", "strength", "rating", "links"
)
# Words for when, where and by whom a record was made.
context_words <- c(
  "timestamp", "time", "date", "datetime", "year", "month", "week", "day", "doy", "hour", "season",
  "site", "plot", "transect", "location", "locality", "habitat", "treatment", "round", "session",
  "sample", "record", "observer", "replicate", "rep", "survey", "wave", "network"
)
measure_words <- c(
  "id", "index", "code", "row", "lat", "latitude", "lon", "long", "longitude", "elevation",
  "altitude", "temp", "temperature", "wind", "humidity", "effort", "minutes", "hours", "age"
)
node_words <- c(
  "from", "to", "source", "target", "sender", "receiver", "ego", "alter", "node", "name", "species",
  "taxon", "plant", "plants", "insect", "insects", "pollinator", "pollinators", "visitor", "animal",
  "host", "parasite", "predator", "prey", "consumer", "resource", "lower", "higher", "user", "item"
)

#' Whether a first column's name says that it holds the rows' names
#' @param name (string) The name.
#' @noRd
is_label_header <- function(name) {
  words <- header_words(name)[[1]]
  !grepl("[0-9]", name, useBytes = TRUE) &&
    (all(words %in% c(node_words, "site")) || "id" %in% words)
}

#' The columns named from and to, or source and target, if there are such
#' @param header (character) The names of the columns.
#' @noRd
conventional_pair_columns <- function(header) {
  header <- tolower(clean_labels(header))
  Find(Negate(anyNA), list(match(c("from", "to"), header), match(c("source", "target"), header)))
}

#' The positions of the columns `from`, `to`, `weight`, `by`, `samples` and `effort`
#' @param table (list) The table, or its first rows.
#' @param options (list) From `network_options()`.
#' @noRd
pair_roles <- function(table, options) {
  refuse_options(options, "margins", "a table of pairs")
  header <- clean_labels(names(table$columns))
  roles <- list(
    by = find_columns(options$by, header, "by", several = TRUE),
    samples = find_columns(options$samples, header, "samples", several = TRUE)
  )
  if (is.null(options$from)) {
    roles[c("from", "to")] <- as.list(default_pair_columns(header, unlist(roles)))
  } else {
    roles$from <- find_columns(options$from, header, "from")
    roles$to <- find_columns(options$to, header, "to", several = TRUE)
  }
  if (rlang::is_string(options$effort) && tolower(options$effort) %in% tolower(header)) {
    roles$effort <- find_columns(options$effort, header, "effort")
  }
  if (!isFALSE(options$weight)) {
    roles$weight <- find_columns(options$weight, header, "weight") %||%
      guess_weight(table, setdiff(seq_along(header), unlist(roles)))
  }
  used <- c(union(roles$by, roles$samples), roles$from, roles$to, roles$weight, roles$effort)
  if (anyDuplicated(used)) {
    abort_input("Column {.val {header[used[anyDuplicated(used)]]}} cannot play two parts.")
  }
  roles
}

#' @param wanted (character, numeric or NULL) Columns, by name in any letter case or by position.
#' @param header (character) The names of the columns.
#' @param arg (string) The argument's name.
#' @param several (flag) Whether it may name more than one.
#' @noRd
find_columns <- function(wanted, header, arg, several = FALSE) {
  if (is.null(wanted)) {
    return(NULL)
  }
  known_type <- is.character(wanted) || is.numeric(wanted)
  if (!known_type || length(wanted) == 0 || (length(wanted) > 1 && !several)) {
    abort_argument(wanted, arg, "the name or the position of a column")
  }
  vapply(unname(wanted), find_column, 1L, header, arg, USE.NAMES = FALSE)
}

#' @param wanted (string or number) One column.
#' @param header (character) The names of the columns.
#' @param arg (string) The argument's name.
#' @noRd
find_column <- function(wanted, header, arg) {
  found <- which(if (is.numeric(wanted)) seq_along(header) == wanted else header == wanted)
  if (length(found) == 0 && is.character(wanted)) {
    found <- which(tolower(header) == tolower(clean_labels(wanted)))
  }
  if (length(found) == 0) {
    abort_input(c(
      "{.arg {arg}} is {describe_value(wanted)}, but the table has no such column.",
      i = "Its columns are {list_names(header, 20)}."
    ))
  }
  if (length(found) > 1) {
    abort_ambiguous("Columns {found} are all named {.val {wanted}}. Give {.arg {arg}} as a
                     position.")
  }
  found
}

#' @param header (character) The names of the columns.
#' @param by (integer or NULL) The columns of sites and of sampling units.
#' @noRd
default_pair_columns <- function(header, by) {
  conventional <- conventional_pair_columns(header)
  if (!is.null(conventional)) {
    return(conventional)
  }
  free <- setdiff(seq_along(header), by)
  if (length(free) < 2) abort_input("A table of pairs needs two columns of nodes.")
  first <- header[free[1:2]]
  spare <- length(free) > 2 && !all(has_word(first, node_words))
  if (spare && any(has_word(first, c(context_words, weight_words))) &&
    any(!has_word(header[free[-(1:2)]], weight_words))) {
    abort_ambiguous(c(
      "The first two columns, {.val {first}}, may not be the nodes.",
      i = "Give {.arg from} and {.arg to}. The columns are {list_names(header, 20)}."
    ))
  }
  free[1:2]
}

#' The column of weights, or NULL if each row counts 1; asks if that is in doubt
#' @param table (list) The table, or its first rows.
#' @param free (integer) The columns that play no other part.
#' @noRd
guess_weight <- function(table, free) {
  header <- names(table$columns)
  free <- free[!has_word(header[free], c(context_words, measure_words))]
  numeric <- free[vapply(table$columns[free], holds_numbers, NA)]
  named <- union(
    numeric[has_word(header[numeric], weight_words)], free[tolower(header[free]) %in% weight_words]
  )
  if (length(named) == 1) {
    return(named)
  }
  numeric <- union(named, numeric[!vapply(table$columns[numeric], looks_like_ids, NA)])
  if (isFALSE(table$has_header) && length(header) == 3) {
    return(if (length(numeric) == 1) numeric)
  }
  if (length(numeric) > 0) {
    abort_ambiguous(c(
      "The table of pairs also has numbers in {list_names(header[numeric])}. Are they weights?",
      i = "Name the column in {.arg weight}, or use {.code weight = FALSE} to count each row as 1.",
      i = if (length(numeric) > 2) "For a file with a matrix, give {.arg label_columns}."
    ))
  }
}

#' @param column (vector) A column, which from a file is text.
#' @noRd
holds_numbers <- function(column) {
  if (is.character(column)) is_mostly_numbers(utils::head(column, 1000)) else is.numeric(column)
}

#' Whether numbers are running numbers, or timestamps in seconds
#' @param column (vector) The numbers.
#' @noRd
looks_like_ids <- function(column) {
  values <- suppressWarnings(as.numeric(utils::head(column, 1000)))
  isTRUE(all(values >= 1e8)) || (length(values) >= 5 && isTRUE(all(diff(values) == 1)))
}
