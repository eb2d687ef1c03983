#' A network, or one for each site, from a table of pairs, without the rows that are no pairs
#' @param table (list) See `R/read-roles.R`.
#' @param roles (list) From `pair_roles()`.
#' @param options (list) From `network_options()`.
#' @noRd
table_network <- function(table, roles, options) {
  dialect <- table$dialect
  check_table_rows(table, roles)
  inform_roles(table, roles, options)
  # Beside a column of weights, the code 9 is meant for those, and must not erase node 9.
  missing <- c(if (!is.null(dialect$file)) dialect$na, names(dialect$codes)[is.na(dialect$codes)])
  could_be_id <- (suppressWarnings(as.numeric(missing)) >= 0) %in% TRUE
  table$blanks <- missing[is.null(roles$weight) | !could_be_id]
  if (isTRUE(options$fill)) table <- fill_names(table, roles)
  for (side in if (length(roles$from) > 1) c("from", "to")) {
    parts <- lapply(unname(table$columns[roles[[side]]]), function(part) {
      replace(label_text(part), is_blank(part, table), "")
    })
    table$columns[roles[[side]]] <- list(do.call(paste, parts))
    roles[[side]] <- roles[[side]][1]
  }
  draft <- pairs_draft(table, roles)
  if (!is.null(roles$weight)) {
    check_no_missing_code(draft$pairs$weight, cell_place(table, roles$weight), dialect)
  }
  margins <- options$margins
  aside <- find_margins(draft, margins, if (is.null(margins)) {
    c(placeholder_names(draft), grand_total_names(draft))
  })
  if (length(roles$to) == 1 && anyNA(draft$pairs[1:2], recursive = TRUE)) {
    aside <- settle_lone_rows(draft, aside, table, roles, options)
  }
  draft <- settle_similar(
    without_margins(draft, aside), options,
    sites = if (!is.null(roles$by)) code_groups(table, roles$by, "by")$code
  )
  pairs_network(draft, table, roles, options)
}

#' @inheritParams table_network
#' @noRd
check_table_rows <- function(table, roles) {
  ends <- table$columns[c(roles$from, roles$to)]
  for (column in ends) {
    if (!is_plain_column(column)) {
      abort_argument(column, "from", "a column of names or ids, as must `to`")
    }
  }
  if (length(ends[[1]]) == 0) abort_input("The table of pairs has no rows.")
  check_declared(table$dialect$declared, length(ends[[1]]))
  if (isTRUE(table$has_header) && is.character(ends[[1]])) {
    again <- which(ends[[1]] == names(ends)[1])
    again <- again[ends[[2]][again] %in% names(ends)[2]]
    if (length(again) > 0) {
      abort_input("The header is repeated in {table$place(again[1])}. Are there several tables?")
    }
  }
}

#' @param column (vector) Names.
#' @param table (list) Their table.
#' @noRd
is_blank <- function(column, table) is.na(code_labels(column, table$blanks)$code)

#' @param x (vector) Values.
#' @param blank (logical) Which of them repeat the one above.
#' @noRd
fill_down <- function(x, blank) x[pmax(1, cummax(seq_along(x) * !blank))]

#' Repeat each name down the blank cells under it
#'
#' A blank in the last column of nodes means "no partner", unless no other column has one.
#' @inheritParams table_network
#' @noRd
fill_names <- function(table, roles) {
  sides <- roles[c("from", "to")[order(c(roles$from[1], roles$to[1]))]]
  filled <- FALSE
  for (role in c(as.list(c(roles$by, roles$samples)), sides[1], list(NULL), sides[2])) {
    if (is.null(role) && (filled || length(roles$to) > length(roles$from))) break
    blank <- TRUE
    # A new genus does not inherit the epithet above it.
    for (column in role) {
      blank <- blank & is_blank(table$columns[[column]], NULL)
      table$columns[[column]] <- fill_down(table$columns[[column]], blank)
      filled <- filled || any(blank)
    }
  }
  table
}

#' Names that may stand for "no partner", each with the reason
#' @param draft (list) That of a table of pairs.
#' @noRd
placeholder_names <- function(draft) {
  weight <- draft$pairs$weight
  zero <- if (min(weight, 1L, na.rm = TRUE) == 0) weight %in% 0
  found <- unlist(lapply(1:2, function(side) {
    words <- if (!draft$numbered[side]) draft$names[[side]]
    own <- draft$pairs[[side]]
    # In any language it is an only partner, which has no weight or is not written as names are.
    odd <- if (!is.null(zero)) {
      setdiff(own[zero], c(NA, which(tabulate(own[!zero]) > 0)))
    } else if (is.null(weight) && sum(grepl("^[A-Z]", words, perl = TRUE)) >= length(words) / 2) {
      grep("^([a-z ]+|0)$", words, perl = TRUE)
    }
    partner <- draft$pairs[[3 - side]]
    few <- length(odd) %in% 1:2 && draft$size[side] > 2 * length(odd)
    odd <- if (few) setdiff(odd, own[partner %in% c(NA, partner[!(own %in% odd)])])
    nothing <- grep("(?i)^(none|n/a)$", words, value = TRUE, perl = TRUE)
    union(draft$names[[side]][odd], c(nothing, words[is_sign(as.character(words))]))
  }))
  stats::setNames(rep("may mean that there was no partner", length(found)), found)
}

#' The names of a last row that has them to itself, and the sum of all the other weights
#' @param draft (list) That of a table of pairs.
#' @noRd
grand_total_names <- function(draft) {
  last <- lapply(draft$pairs, utils::tail, 1)
  names <- c(draft$names[[1]][last$row], draft$names[[2]][last$column])
  rest <- sum(draft$pairs$weight, 0, na.rm = TRUE) - last$weight
  telling <- length(draft$pairs$row) > 3 & (rest >= 10 | names[1] == names[2]) & !anyNA(names)
  if (isTRUE(telling & abs(rest - last$weight) < 1e-6 * rest & !any(named_margins(names, NULL)))) {
    once <- vapply(1:2, function(k) sum(draft$pairs[[k]] == last[[k]], na.rm = TRUE) == 1, NA)
    if (all(once)) {
      stats::setNames(rep("has the sum of the other weights", 2), names)[!duplicated(names)]
    }
  }
}

#' Sort out the rows that name one node: totals of the rows above, the rest of a group, or no link
#' @param draft (list) That of a table of pairs.
#' @param aside (list) From `find_margins()`. It is returned, with the totals.
#' @inheritParams table_network
#' @noRd
settle_lone_rows <- function(draft, aside, table, roles, options) {
  pairs <- draft$pairs
  named <- lapply(pairs[1:2], Negate(is.na))
  weight <- pairs$weight %||% rep(1, length(pairs$row))
  spare <- aside[[1]][pairs$row] %in% TRUE | aside[[2]][pairs$column] %in% TRUE
  weight[is.na(weight) | spare] <- 0
  lone <- which(xor(named$row, named$column) & weight != 0)
  running <- cumsum(as.double(weight) * (named$row & named$column))[lone]
  gap <- pmin(abs(weight[lone] - running), abs(weight[lone] - diff(c(0, running))))
  once <- lapply(1:2, function(side) tabulate(pairs[[side]])[pairs[[side]][lone]] %in% c(1, NA))
  totals <- all(gap < 1e-6 * abs(running), unlist(once), any(diff(c(0, lone)) > 2))
  if (all(totals, is.null(options$margins), !is.null(pairs$weight))) {
    return(Map(function(aside, node) aside | seq_along(aside) %in% node[lone], aside, pairs[1:2]))
  }
  for (side in if (is.null(options$fill)) 1:2) {
    blank <- lone[!named[[side]][lone]]
    # Without weights, a few blanks in the later column are nodes with no partner.
    few <- all(
      is.null(pairs$weight), (roles$from > roles$to) == (side == 1),
      length(blank) <= length(weight) / 3 | all(once[[3 - side]])
    )
    repeats <- sum(diff(pairs[[side]]) == 0, na.rm = TRUE) / sum(named[[side]])
    if (all(length(blank) > 0, named[[side]][1], repeats <= 0.02, !few)) {
      abort_ambiguous(c(
        "{length(blank)} row{?s} lack{?s/} a name, the first in {table$place(blank[1])}. Is each
         name written once for the rows under it?",
        i = "Set {.arg fill} to TRUE if so, or to FALSE if those rows have no partner."
      ))
    }
  }
  weighty <- weight != 0 & !is.null(pairs$weight)
  blank <- which(!spare & (xor(named$row, named$column) | (!named$row & weighty)))
  if (length(blank) > 0) {
    inform("{length(blank)} row{?s} with a blank partner{with_weight(sum(weight[blank]))}
            {cli::qty(length(blank))}{?keeps its/keep their} node and {?adds/add} no link.")
  }
  aside
}
