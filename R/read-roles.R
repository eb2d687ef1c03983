# Which column of a table of pairs plays which part. A table is a list of `columns`; `place`, a
# function that names a row in a message; its `dialect`; and, if it came from a file, `has_header`
# and `numbers`, a function that parses a column of text.

weight_words <- c(
  "weight", "weights", "w", "wt", "count", "counts", "n", "visits", "freq", "frequency", "value",
  "abundance", "interactions", "individuals", "strength", "rating", "links"
)
# When, where and by whom a record was made.
context_words <- c(
  "timestamp", "time", "date", "datetime", "year", "month", "week", "day", "doy", "hour", "season",
  "site", "plot", "transect", "location", "locality", "habitat", "treatment", "round", "session",
  "sample", "record", "observer", "replicate", "rep", "survey", "wave", "network", "index", "code",
  "row", "lat", "latitude", "lon", "long", "longitude", "elevation", "altitude"
)
measure_words <- c("temp", "temperature", "wind", "humidity", "effort", "minutes", "hours", "age")
node_words <- c(
  "from", "to", "source", "target", "sender", "receiver", "ego", "alter", "node", "name", "species",
  "taxon", "plant", "plants", "insect", "insects", "pollinator", "pollinators", "visitor", "animal",
  "host", "parasite", "predator", "prey", "consumer", "resource", "lower", "higher", "user", "item"
)

#' Whether each column's whole name fits a pattern, once it is lower-case words between spaces
#' @param header (character) The names.
#' @param pattern (string) A regular expression, with `%s` for any of the words.
#' @param words (character) The words.
#' @noRd
is_named <- function(header, pattern, words = character()) {
  spaced <- gsub("([a-z])([A-Z])", "\\1 \\2", clean_labels(header), perl = TRUE)
  plain <- trimws(gsub("[^\\p{L}\\d]+", " ", fold_case(spaced), perl = TRUE))
  either <- paste0("(", paste(words, collapse = "|"), ")")
  grepl(paste0("^(", gsub("%s", either, pattern, fixed = TRUE), ")$"), plain, perl = TRUE)
}

#' Whether a first column's name says that it holds the rows' names
#' @param name (string) The name.
#' @noRd
is_label_header <- function(name) is_named(name, "(%s ?)*|(\\D+ )?id", c(node_words, "site"))

#' @param columns (list) A table's columns, of which the same rows are judged whatever its length.
#' @noRd
first_rows <- function(columns) lapply(columns, utils::head, sample_rows - 1)

#' Whether a table lists pairs: it has two columns of words, and they are not a matrix's
#' @param columns (list) The first rows of its columns, under their names.
#' @param text (logical) Which of them hold words.
#' @param options (list) From `network_options()`.
#' @noRd
is_pairs_table <- function(columns, text, options) {
  header <- clean_labels(names(columns))
  if (any(pair_options %in% names(options)) || !is.null(conventional_pair_columns(header))) {
    return(TRUE)
  }
  text <- text & !(fold_case(header) %in% fold_case(options$margins))
  if (any(sum(text) < 2, length(text) == 2, !text[1], duplicated(columns[[1]]))) {
    return(sum(text) >= 2)
  }
  words <- unlist(lapply(columns[-1][text[-1]], function(x) setdiff(label_text(x), c(NA, ""))))
  words <- words[!is_number_text(words)]
  marks <- length(unique(words)) <= 2 && anyDuplicated(words) > 0
  all(!marks, nzchar(header[1]), text[2] | sum(!text) == 1)
}

#' The columns named from and to, or source and target, if there are such
#' @param header (character) The names of the columns.
#' @noRd
conventional_pair_columns <- function(header) {
  header <- fold_case(clean_labels(header))
  Find(Negate(anyNA), list(match(c("from", "to"), header), match(c("source", "target"), header)))
}

#' The positions of the columns `from`, `to`, `weight`, `by`, `samples` and `effort`
#' @param table (list) The table, or its first rows.
#' @param options (list) From `network_options()`.
#' @noRd
pair_roles <- function(table, options) {
  table$columns <- first_rows(table$columns)
  header <- clean_labels(names(table$columns))
  roles <- list(
    by = find_columns(options$by, header, "by", several = TRUE),
    samples = find_columns(options$samples, header, "samples", several = TRUE)
  )
  roles$from <- find_columns(options$from, header, "from", several = TRUE)
  roles$to <- find_columns(options$to, header, "to", several = TRUE)
  if (rlang::is_string(options$effort) && fold_case(options$effort) %in% fold_case(header)) {
    roles$effort <- find_columns(options$effort, header, "effort")
  }
  if (!isFALSE(options$weight)) roles$weight <- find_columns(options$weight, header, "weight")
  described <- if (is.null(options$from) || is.null(options$weight)) group_columns(table, roles)
  free <- function() setdiff(seq_along(header), c(unlist(roles), described))
  if (is.null(options$from)) roles[c("from", "to")] <- as.list(default_pair_columns(table, free()))
  if (is.null(options$weight)) roles$weight <- guess_weight(table, free(), roles)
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
    found <- which(fold_case(header) == fold_case(clean_labels(wanted)))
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

#' The columns that describe the sites or the sampling units: they vary only between them
#' @param table (list) The table's first rows.
#' @param roles (list) With `by` and `samples`.
#' @noRd
group_columns <- function(table, roles) {
  groups <- c(roles$by, roles$samples)
  rows <- length(table$columns[[1]])
  count <- if (length(groups) > 0) count_distinct(table, groups) else rows
  found <- Filter(function(k) {
    count < rows && is_plain_column(table$columns[[k]]) &&
      count_distinct(table, c(groups, k)) == count &&
      (count_distinct(table, k) > 1 || rows < sample_rows - 1)
  }, which(!is_named(names(table$columns), "%s", c(weight_words, node_words))))
  if (length(union(found, unlist(roles))) + 2 * is.null(roles$from) <= length(table$columns)) found
}

#' How many different rows some columns have
#' @param table (list) The table.
#' @param columns (integer) The columns.
#' @noRd
count_distinct <- function(table, columns) {
  length(unique(do.call(paste, unname(table$columns[columns]))))
}

#' The two columns that can be the nodes; asks if others could be
#' @param table (list) The table's first rows.
#' @param free (integer) The columns that play no other part.
#' @noRd
default_pair_columns <- function(table, free) {
  header <- names(table$columns)
  if (length(free) < 2) abort_input("A table of pairs needs two columns of nodes.")
  known <- conventional_pair_columns(header) %||% if (length(free) == 2) free
  if (!is.null(known)) {
    return(known)
  }
  columns <- table$columns[free]
  dated <- vapply(columns, function(column) {
    date <- "^(\\d{1,4}([-/.]\\d{1,4}){2}|\\d+:\\d\\d)"
    cells <- setdiff(label_text(column), c(NA, "", "NA"))
    mean(c(TRUE, grepl(date, cells, useBytes = TRUE))) > 0.6
  }, NA)
  text <- !dated & vapply(columns, function(column) {
    is_mostly_words(column, table$dialect) || (is.null(table$dialect$file) && is.factor(column))
  }, NA) & !is_named(header[free], "%s", weight_words)
  context <- is_named(header[free], "%s", context_words)
  if (!any(context[text & cumsum(text) <= 2])) text <- text & !context
  # Numbers that repeat may be the nodes' ids, if they come first or are called so.
  early <- cumsum(text) < 2 & !context & !is_named(header[free], "%s", weight_words)
  repeating <- !text & !dated & vapply(columns, anyDuplicated, 1) > 0
  ids <- repeating & (early | is_named(header[free], ".* id"))
  if (sum(text | ids) != 2 || (any(ids) && length(free) > 3)) {
    abort_ambiguous(c(
      "Which columns hold the nodes? The table has {list_names(header[nzchar(header)], 20)}.",
      i = "Give {.arg from} and {.arg to}; a survey has several {.arg to}.",
      i = matrix_advice(table)
    ))
  }
  free[text | ids]
}

#' @param table (list) One that was taken for pairs, perhaps wrongly.
#' @noRd
matrix_advice <- function(table) {
  paste(c(
    "If it is a matrix, name any columns that describe its rows in {.arg margins}, and give marks
     their values in {.arg codes}.",
    if (!is.null(table$has_header)) "Or give {.arg label_columns} and {.arg header_rows}."
  ), collapse = " ")
}

#' The column of weights, or NULL if each row counts 1; asks if that is in doubt
#' @param table (list) The table's first rows.
#' @param free (integer) The columns that play no other part.
#' @param roles (list or NULL) The other parts; NULL for a graph's edges.
#' @noRd
guess_weight <- function(table, free, roles = NULL) {
  header <- names(table$columns)
  named <- is_named(header, "%s", weight_words)
  context <- is_named(header, "(.* )?id|%s( no| nr| number| code)?", context_words) |
    (seq_along(header) == 1 & header %in% c("", "X", "...1"))
  free <- Filter(function(k) {
    !context[k] && any(named[k], !(table$columns[[k]] %in% c(NA, "")))
  }, free)
  numbers <- free[named[free] | vapply(table$columns[free], holds_numbers, NA, table$dialect)]
  # An edge list or a graph has a standard name for it.
  standard <- any(is.null(roles), conventional_pair_columns(header) > 0) &
    fold_case(header[numbers]) == "weight"
  if (sum(standard) == 1) numbers <- numbers[standard]
  alone <- all(length(free) == 1, length(numbers) == 1, !is.null(roles))
  if (length(numbers) <= all(named[numbers]) || (alone && is_weight(table, numbers, roles))) {
    return(if (length(numbers) == 1) numbers)
  }
  abort_ambiguous(c(
    "The pairs also have numbers in {list_names(header[numbers])}. Which are the weights, if any?",
    i = "Name them in {.arg weight}, or use {.code weight = FALSE} to count each row as 1.",
    i = if (all(length(numbers) > 1, !is.null(roles))) matrix_advice(table)
  ))
}

#' @param column (vector) A column, which from a file is text.
#' @param dialect (list) From `dialect_options()`.
#' @noRd
holds_numbers <- function(column, dialect) {
  if (!is.character(column)) {
    return(is.numeric(column))
  }
  !is_mostly_words(column, dialect) && any(is_number_text(setdiff(column, c(TRUE, FALSE)), dialect))
}

#' Whether numbers give each pair one value, and are no years, times, row numbers or nodes' traits
#' @param table (list) The table's first rows.
#' @param column (integer) The numbers.
#' @param roles (list) The other parts.
#' @noRd
is_weight <- function(table, column, roles) {
  numbers <- suppressWarnings(as.numeric(table$columns[[column]]))
  distinct <- function(...) count_distinct(table, c(...))
  keys <- lapply(unname(table$columns[unlist(roles)]), label_text)
  is_trait <- function(side) {
    all(distinct(side) <= length(numbers) / 1.5, distinct(side, column) == distinct(side)) &&
      !(1 %in% numbers)
  }
  has_word <- function(...) is_named(names(table$columns)[column], "(.* )?%s( .*)?", c(...))
  !any(
    has_word(context_words, measure_words) & !has_word(weight_words), all(numbers %in% 1900:2100),
    isTRUE(all(numbers >= 1e7)), isTRUE(all(length(numbers) >= 5, diff(numbers) == 1)),
    duplicated(do.call(paste, keys)) & Reduce(`&`, lapply(keys, nzchar)),
    is_trait(roles$from), is_trait(roles$to)
  )
}

#' Say which columns were taken for what, unless a data frame leaves no doubt
#' @param table (list) The table.
#' @param roles (list) From `pair_roles()`.
#' @param options (list) From `network_options()`.
#' @noRd
inform_roles <- function(table, roles, options) {
  header <- names(table$columns)
  rest <- setdiff(which(nzchar(header)), unlist(roles))
  guessed <- is.null(options$weight) && !all(is_named(header[roles$weight], "%s", weight_words))
  chosen <- is.null(c(options$from, conventional_pair_columns(header))) && length(rest) > 0
  if (any(table$dialect$file, guessed, chosen)) {
    weights <- if (is.null(roles$weight)) {
      "each row counts 1"
    } else {
      paste("weights are in", list_names(header[roles$weight]))
    }
    inform("Nodes are in {list_names(header[roles$from])} and {list_names(header[roles$to], 20)};
            {weights}.")
    if (length(rest) > 0) inform("Not used for links: {list_names(header[rest], 20)}.")
  }
}
