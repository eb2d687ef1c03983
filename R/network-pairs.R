#' A network, or one for each site, from a table of pairs
#' @param draft (list) From `pairs_draft()`.
#' @param table (list) See `R/read-roles.R`. `blanks` are codes for "nobody".
#' @param roles (list) From `pair_roles()`.
#' @param options (list) From `network_options()`.
#' @noRd
pairs_network <- function(draft, table, roles, options) {
  if (!is.null(roles$effort)) options$effort <- NULL
  rows <- length(table$columns[[roles$from]])
  finish <- function(draft, options) {
    if (length(roles$to) > 1 && (options$type %||% "bipartite") != "bipartite") {
      draft$respondents <- draft$names[[1]][unique(stats::na.omit(draft$pairs$row))]
    }
    place <- function(pair) table$place(((draft$source_rows[pair] %||% pair) - 1) %% rows + 1)
    if (!is.null(roles$samples)) draft <- draft_samples(draft, place)
    if (!is.null(roles$effort) && is.null(draft$effort)) {
      draft$effort <- effort_of_column(draft, options, place)
    }
    build_network(draft, options)
  }
  if (is.null(roles$by)) {
    return(finish(draft, options))
  }
  options$type <- options$type %||% infer_type(draft)
  if (is_table_of_names(options$forbidden)) {
    # A site lacks most nodes, so misspelt ones are looked for in the whole table.
    known <- if (options$type == "bipartite") draft$names else rep(list(unlist(draft$names)), 2)
    match_forbidden(options$forbidden, known)
  }
  drafts <- split_by_site(draft, table, roles, options)
  Map(function(draft, site) finish(draft, site_options(options, site)), drafts, names(drafts))
}

#' @param table (list) The table.
#' @param roles (list) From `pair_roles()`.
#' @noRd
pairs_draft <- function(table, roles) {
  code <- function(column) code_labels(column, table$blanks)
  partners <- table$columns[roles$to]
  from <- code(table$columns[[roles$from]])
  to <- code(if (length(partners) == 1) partners[[1]] else unlist(lapply(partners, label_text)))
  blank <- if (anyNA(from$code) || anyNA(to$code)) {
    which(is.na(from$code) | rowSums(!is.na(matrix(to$code, length(from$code)))) == 0)
  }
  spread <- function(values) if (length(partners) == 1) values else rep(values, length(partners))
  numbers <- function(column) {
    if (!is.null(column)) spread(column_numbers(table, column, if (column %in% roles$weight) blank))
  }
  units <- if (!is.null(roles$samples)) code_groups(table, roles$samples, "samples")
  list(
    size = c(length(from$names), length(to$names)), names = list(from$names, to$names),
    listed = TRUE, unit_names = units$names, numbered = c(from$numbered, to$numbered),
    pairs = list(
      row = spread(from$code), column = to$code, weight = numbers(roles$weight),
      effort = numbers(roles$effort), unit = spread(units$code)
    )
  )
}

#' @param table (list) The table.
#' @param column (integer) A column that must hold numbers.
#' @param unused (integer) Rows that may hold anything.
#' @noRd
column_numbers <- function(table, column, unused = NULL) {
  values <- table$columns[[column]]
  place <- cell_place(table, column)
  if (!is.character(values)) {
    check_numeric_column(values, names(table$columns)[column])
    return(
      recode_numbers(
        if (is.integer(values)) as.integer(values) else as.double(values), table$dialect
      )
    )
  }
  if (length(unused) > 0) values[unused][!is_number_text(values[unused], table$dialect)] <- NA
  numbers <- parse_numbers(values, place, table$dialect)
  blanks <- which(values == "")
  if (length(blanks) > 0) {
    numbers[blanks] <- blank_value(
      length(blanks), place(blanks[1]), table$dialect, "They are weights."
    )
  }
  numbers
}

#' A function that names the cell in a row
#' @inheritParams column_numbers
#' @noRd
cell_place <- function(table, column) {
  function(row) paste0(table$place(row), ", column ", list_names(names(table$columns)[column]))
}

#' One draft for each site, with the nodes that its rows name
#' @param draft (list) The whole table's draft.
#' @param table (list) The table.
#' @param roles (list) From `pair_roles()`.
#' @param options (list) From `network_options()`.
#' @noRd
split_by_site <- function(draft, table, roles, options) {
  sites <- code_groups(table, roles$by, "by")
  listed <- !is.na(sites$code)
  stray <- which(!listed & !is.na(draft$pairs$row + draft$pairs$column))
  if (length(stray) > 0 || !any(listed)) {
    abort_input(c(
      "A {.arg by} column is blank in {table$place((c(stray, 1)[1] - 1) %% length(listed) + 1)}.",
      i = "If a name is written once for the rows under it, give {.code fill = TRUE}."
    ))
  }
  if (!all(listed)) table$columns <- lapply(table$columns, `[`, listed)
  draft$margins <- NULL
  rows <- split(seq_along(draft$pairs$row), rep(sites$code, length(roles$to)))
  names(rows) <- sites$names[as.integer(names(rows))]
  drafts <- Map(function(rows, site) {
    draft$site <- site
    draft$pairs <- lapply(draft$pairs, `[`, rows)
    draft$source_rows <- rows
    for (side in 1:2) {
      present <- sort(unique(draft$pairs[[side]]))
      draft$pairs[[side]] <- match(draft$pairs[[side]], present)
      draft$names[[side]] <- draft$names[[side]][present]
    }
    draft$size <- lengths(draft$names)
    draft
  }, rows, site_values(table, roles, sites$code[listed]))
  empty <- vapply(drafts, function(draft) any(draft$size == 0), NA) & is.null(options$nodes)
  if (any(empty)) {
    inform(c(
      "{sum(empty)} site{?s} {?has/have} no node on one side, and so no network:
       {list_names(names(drafts)[empty])}.",
      i = "To keep {cli::qty(sum(empty))}{?it/them}, give {.arg nodes}."
    ))
  }
  drafts[!empty]
}

#' The effort that a column gives: by row node, by column node, or by pair
#' @param draft (list) One whose `pairs` hold `effort`.
#' @param options (list) From `network_options()`.
#' @param place (function) Names the table's row for one of the `pairs`.
#' @noRd
effort_of_column <- function(draft, options, place) {
  pairs <- draft$pairs
  paired <- !is.na(pairs$row) & !is.na(pairs$column)
  absent <- which(paired & is.na(pairs$effort))[1]
  if (!is.na(absent)) abort_input("The {.arg effort} is missing in {place(absent)}.")
  if (length(unique(pairs$effort[!is.na(pairs$effort)])) == 1) {
    return(pairs$effort[!is.na(pairs$effort)][1])
  }
  for (side in if (identical(options$type, "undirected")) NULL else 1:2) {
    first <- value_by_group(pairs$effort, pairs[[side]], draft$size[side])
    if (!is.null(first)) {
      effort <- list(stats::setNames(first, draft$names[[side]]))
      return(stats::setNames(effort, c("rows", "columns")[side]))
    }
  }
  effort_of_pairs(draft, options)
}

#' Effort that varies by pair adds up like the weights; every observed pair then needs its own
#' @param draft (list) One whose `pairs` hold `effort`.
#' @param options (list) From `network_options()`.
#' @noRd
effort_of_pairs <- function(draft, options) {
  draft$pairs$weight <- draft$pairs$effort
  draft$unlisted <- NA
  draft$samples <- NULL
  effort <- suppressMessages(build_network(draft, options[names(options) != "forbidden"]))
  if (!is.null(options$forbidden)) {
    forbidden <- locate_forbidden(effort, options$forbidden, quiet = TRUE)
    effort <- with_forbidden(effort, subset_parts(forbidden, !is_observed(effort, forbidden)))
  }
  if (effort$facts$missing > count_forbidden(effort) && is.null(options$unlisted)) {
    abort_ambiguous(c(
      "The {.arg effort} column varies within nodes, so the pairs that are not listed have none.",
      i = "Give one value for each node, or use {.code unlisted = NA} if those were not watched."
    ))
  }
  as.matrix(effort)
}
