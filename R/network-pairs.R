#' A network, or one for each site, from a table of pairs
#' @param table (list) See `R/read-roles.R`. `blanks` are codes for "nobody", and `clean` tidies
#'   names.
#' @param roles (list) From `pair_roles()`.
#' @param options (list) From `network_options()`.
#' @noRd
pairs_network <- function(table, roles, options) {
  table <- without_total_row(table, roles)
  draft <- pairs_draft(table, roles)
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

#' Drop a last row that holds the table's total
#' @param table (list) The table.
#' @param roles (list) From `pair_roles()`.
#' @noRd
without_total_row <- function(table, roles) {
  last <- length(table$columns[[roles$from]])
  if (last == 0) abort_input("The table of pairs has no rows.")
  ends <- lapply(table$columns[c(roles$from, roles$to)], function(column) {
    if (!is.atomic(column) || !is.null(dim(column))) {
      abort_argument(column, "from", "a column of names or ids, as must `to`")
    }
    label_text(column[last])
  })
  ends <- setdiff(clean_labels(unlist(ends)), c(NA, ""))
  if (length(ends) == 1 && is_margin_name(ends) && !isTRUE(table$exact)) {
    inform("Set aside as a total: {table$place(last)}, {.val {ends}}.")
    table$columns <- lapply(table$columns, function(column) {
      if (is.factor(column)) factor(column[-last], setdiff(levels(column), ends)) else column[-last]
    })
  }
  table
}

#' @param table (list) The table.
#' @param roles (list) From `pair_roles()`.
#' @noRd
pairs_draft <- function(table, roles) {
  code <- function(column) {
    code_labels(column, table$blanks, if (isTRUE(table$exact)) identity else clean_labels)
  }
  partners <- table$columns[roles$to]
  from <- code(table$columns[[roles$from]])
  to <- code(if (length(partners) == 1) partners[[1]] else unlist(lapply(partners, label_text)))
  blank <- blank_partners(from$code, to$code)
  spread <- function(values) if (length(partners) == 1) values else rep(values, length(partners))
  numbers <- function(column) {
    if (!is.null(column)) spread(column_numbers(table, column, if (column %in% roles$weight) blank))
  }
  units <- if (!is.null(roles$samples)) code_groups(table, roles$samples, "samples")
  list(
    size = c(length(from$names), length(to$names)), names = list(from$names, to$names),
    listed = TRUE, unit_names = units$names,
    pairs = list(
      row = spread(from$code), column = to$code, weight = numbers(roles$weight),
      effort = numbers(roles$effort), unit = spread(units$code)
    )
  )
}

#' The rows of the table that name no pair, which a message counts
#' @param from (integer) Each row's first node.
#' @param to (integer) Its partners, one column of them after another.
#' @noRd
blank_partners <- function(from, to) {
  if (!anyNA(from) && !anyNA(to)) {
    return(integer())
  }
  blank <- which(is.na(from) | rowSums(!is.na(matrix(to, length(from)))) == 0)
  if (length(blank) > 0) {
    inform("{length(blank)} row{?s} with a blank partner {?keeps its/keep their} node and
            {?adds/add} no link.")
  }
  blank
}

#' @param table (list) The table.
#' @param column (integer) A column that must hold numbers.
#' @param unused (integer) Rows whose values do not matter.
#' @noRd
column_numbers <- function(table, column, unused) {
  values <- table$columns[[column]]
  name <- names(table$columns)[column]
  if (!is.null(table$numbers)) {
    if (length(unused) > 0) values[unused] <- NA
    return(table$numbers(values, function(row) {
      paste0(table$place(row), ", column ", list_names(name))
    }))
  }
  check_numeric_column(values, name)
  if (is.integer(values)) as.integer(values) else as.double(values)
}

#' One draft for each site, with the nodes that its rows name
#' @param draft (list) The whole table's draft.
#' @param table (list) The table.
#' @param roles (list) From `pair_roles()`.
#' @param options (list) From `network_options()`.
#' @noRd
split_by_site <- function(draft, table, roles, options) {
  sites <- code_groups(table, roles$by, "by")
  if (anyNA(sites$code)) {
    abort_input("A {.arg by} column is blank in {table$place(which(is.na(sites$code))[1])}.")
  }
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
  }, rows, site_values(table, roles, sites$code))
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
