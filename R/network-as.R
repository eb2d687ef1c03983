#' Make a network
#'
#' Turns a matrix, table, sparse `Matrix`, data frame, `igraph` or `network` object, or a 3-d array
#' of webs, into the object that every other function works on. Those functions call it themselves,
#' so you need it only for its other arguments. `NA` means "not observed", never 0.
#'
#' @section Type:
#' | Input | Type |
#' |---|---|
#' | sides that share no names, or rectangular without names | bipartite |
#' | square, the same names on both sides | undirected if symmetric, else directed |
#' | square, no names, symmetric | undirected |
#'
#' Names may be in any order, or changed by [make.names()]. `V1, V2, ...` and `1, 2, ...` count as
#' no names on a matrix. Placeholders such as "unknown", and up to 5% of the smaller side, do not
#' count as shared. Anything else is an error that asks for `type`. Declared one-mode, a matrix of
#' prey by predators is padded with zeros by name. The diagonal of a one-mode network is ignored.
#'
#' A table of pairs declared undirected may list every pair once, or every pair both ways with the
#' same value. A mixture needs `symmetrize`.
#'
#' @section Tables of pairs:
#' A data frame with two columns of words is a table of pairs; with one, or none, it is a matrix.
#' Without `from` and `to`, the nodes are the columns so named (or `source` and `target`), or else
#' the only two that could be. Nodes are sorted by name, or keep the levels of a factor. Spaces
#' around names and double quotes are dropped.
#'
#' Repeated pairs add up. A pair is `NA` only if all of its rows are. A row with a blank partner
#' keeps its node and adds no link. A partner such as "-" or "none" is an error that asks.
#'
#' Without `weight`, columns whose whole name is that of an id, a date or a place are passed over.
#' If one column of numbers remains, it is the weight if it has a name such as `weight`, `count` or
#' `visits`; or if no other column remains, each pair has one row, and the numbers are no years,
#' times, row numbers or traits of a node. Any other column of numbers is an error that asks.
#'
#' @section Sampling units:
#' `samples` names the columns that identify a sampling unit, such as a date or a transect. The
#' network keeps each unit's links. A unit in which nothing was seen counts, if a row with a blank
#' partner or a weight of 0 lists it. An `effort` column that is constant within each unit belongs
#' to the unit, and the network's effort is the sum over its units. With `symmetrize = "either"` or
#' `"both"`, a link keeps the units of the direction that gave it its value.
#'
#' @section Margins:
#' A margin is a row or column that is no node. It is left out with a message, and `effort` can name
#' it. One rule serves files, data frames, tables of pairs and matrices that have names:
#' * A name made wholly of words such as "Total", "Abundance", "Effort" or "Num. of hosts sampled"
#'   is a margin's. "Sumac" and "Total sp." are species.
#' * So is a line that equals the sum, mean, share or count of the others, on up to 60 nodes spread
#'   over the table. If values drawn from the other links would do so over once in 100,000 times,
#'   an error asks; if over once in 50, or if the line holds only 0 and 1, it is a node.
#' * An error asks about a column of text in a matrix, and about an outer row or column of a dense
#'   matrix that has no zeros and ten times the total of the rest.
#'
#' @section Limits:
#' Values must be finite and at most 1e100 in size. A sparse network holds up to 2^31 - 1 links,
#' and a side up to 100 million nodes.
#'
#' @param x (matrix, table, `Matrix`, data frame, `igraph`, `network`, 3-d array or list) The data.
#' @param from,to (string or number) The columns that name the two nodes of a pair, in any letter
#'   case. `to` may name several, as in a survey with `friend1` to `friend5`; the nodes in `from`
#'   are then the `respondents`, unless you give those. Several `from`, such as a genus and an
#'   epithet, are joined into one name, and then so are several `to`.
#' @param weight (string, number or `FALSE`) The column, or edge attribute, that holds the values.
#'   With `FALSE` each row counts 1.
#' @param by (character or numeric) The columns that name a site. The result is then a list of
#'   networks, each with its own nodes, named by those columns joined by ".". Columns that are
#'   constant within every site stay with its network; see [network_table()].
#' @param type (string) `"bipartite"`, `"directed"` or `"undirected"`.
#' @param nodes (character, data frame, or a list of two for a bipartite network) All the nodes, in
#'   the order wanted, those without links included. A data frame has the names in its column `name`
#'   or its first, and attributes in the others.
#' @param effort (numeric, matrix, list or string) How long, or how hard, each node or dyad was
#'   watched. A vector is matched to a side by its names, else by its length; `list(rows =, columns
#'   =)` says which. One number serves the whole network. A string names a column of the table or of
#'   `nodes`, or a margin. In a directed network it belongs to the sender, and in an undirected one
#'   the two nodes' efforts multiply. Dyads with effort 0 are not observed.
#' @param respondents (character) The nodes whose ties were asked for. The ties of the others are
#'   `NA`; in an undirected network, only those among themselves.
#' @param unlisted (0 or `NA`) What a pair is that a table or sparse matrix does not list. `NA`
#'   holds a huge network with few observed dyads in little memory.
#' @param symmetrize (string) Makes a one-mode network undirected. `"either"` keeps the larger of
#'   the two directions, or the only one observed; `"both"` the smaller; `"sum"` adds them. The last
#'   two need both directions observed.
#' @param margins (character) The names that are no nodes, in place of those that would be found.
#'   Unnamed lines go by `"row 3"` or `"column 2"`. `character()` keeps all as nodes.
#' @param samples (character or numeric) The columns that name a sampling unit.
#' @param forbidden (logical matrix or data frame) The pairs that cannot interact: `TRUE` in a
#'   matrix, or named in the first two columns of a table. They are left out like `NA`. A link on
#'   one is an error.
#' @param fill (flag) Whether a name in a table of pairs holds for the blank cells under it. By
#'   default an error asks, if the table looks so.
#' @param similar (string) `"merge"` or `"keep"` names that differ only in case, spaces or
#'   punctuation. By default a table of pairs asks, and a matrix keeps them with a message.
#' @param codes (named numeric) The values of marks: `c(x = 1, "-" = 0, "-999" = NA)`. In a file or
#'   data frame, an error asks about a value that stands apart as -999 does among counts.
#' @return A list of class `exchnet_network`, or a named list of them for `by`, a 3-d array or a
#'   list. Read it with [dim()], [dimnames()] and [as.matrix()][network_methods]. Its parts:
#' * `type`, `dim`.
#' * `values`: the matrix, uncopied, or compressed columns (`start`, `index`, `value`). Unobserved
#'   dyads hold 0 here.
#' * `mask`: which dyads were observed. Its `form` is `"complete"`, a list of the `"missing"` or the
#'   `"observed"` dyads, `"bits"`, or flags on the sampled `"nodes"`.
#' * `nodes`, `margins`: for `rows` and `columns`, a data frame of names and attributes, and the
#'   margins that were set aside.
#' * `effort`: `rows`, `columns` and `dyads`. A dyad's exposure is the product of those present.
#' * `samples`: the units' `names` and `effort`, and the `unit`, `row`, `column` and `value` of each
#'   of their links.
#' * `forbidden`: the `row` and `column` of each such pair.
#' * `site`: the values of the site's columns.
#' * `declared`: whether `nodes` listed the rows, and the columns.
#' * `origin`: for a simulated network, the truth behind it.
#' * `facts`: the number of links, their total and range, and the observed and missing dyads.
#' @family networks
#' @examples
#' visits <- data.frame(
#'   plant = c("Rosa", "Rosa", "Salix", "Salix", "Bellis"),
#'   insect = c("Apis", "Apis", "Apis", "Bombus", NA)
#' )
#' web <- as_network(visits, effort = c(Rosa = 30, Salix = 10, Bellis = 10))
#' web
#' as.matrix(web)
#'
#' survey <- data.frame(pupil = c("a", "b"), friend1 = c("b", "c"), friend2 = c("c", NA))
#' as.matrix(as_network(survey, from = "pupil", to = c("friend1", "friend2"), type = "directed"))
#' @export
as_network <- function(x, from = NULL, to = NULL, weight = NULL, by = NULL, type = NULL,
                       nodes = NULL, effort = NULL, respondents = NULL, unlisted = 0,
                       symmetrize = NULL, margins = NULL, samples = NULL, forbidden = NULL,
                       fill = NULL, similar = NULL, codes = NULL) {
  if (missing(x)) abort_input("{.arg x} is missing: give a matrix, a table of pairs or a graph.")
  options <- network_options(
    from = from, to = to, weight = weight, by = by, type = type, nodes = nodes, effort = effort,
    respondents = respondents, unlisted = unlisted, symmetrize = symmetrize, margins = margins,
    samples = samples, forbidden = forbidden, fill = fill, similar = similar, codes = codes
  )
  convert_network(x, structure(options, direct = TRUE))
}

#' Check the arguments of `as_network()`, and keep those that were given
#' @param ... (any) The arguments, by name.
#' @noRd
network_options <- function(...) {
  options <- list(...)
  options <- options[!vapply(options, is.null, NA)]
  if (!is.null(options$unlisted)) {
    options$unlisted <- if (is.na(check_zero_or_na(options$unlisted, "unlisted"))) NA
  }
  if (length(options) == 0) {
    return(options)
  }
  check_valid_text(options)
  if (!is.null(options$type)) check_choice(options$type, network_types, "type")
  if (!is.null(options$symmetrize)) {
    check_choice(options$symmetrize, c("either", "both", "sum"), "symmetrize")
    options$type <- check_choice(options$type %||% "undirected", "undirected", "type")
  }
  if (!is.null(options$margins) && !is.character(options$margins)) {
    abort_argument(options$margins, "margins", "the names of rows or columns")
  }
  if (!is.null(options$fill)) check_flag(options$fill, "fill")
  if (!is.null(options$similar)) check_choice(options$similar, c("merge", "keep"), "similar")
  if (!is.null(options$codes)) check_codes(options$codes)
  if (is.null(options$from) != is.null(options$to)) {
    abort_input("Give both {.arg from} and {.arg to}, or neither.")
  }
  options
}

#' @param codes (any) Must be numbers or NA, each under a mark of its own.
#' @noRd
check_codes <- function(codes) {
  named <- rlang::is_named(codes) && all(!duplicated(names(codes)), validEnc(names(codes)))
  if (!named || !any(is.numeric(codes), is.logical(codes))) {
    abort_argument(codes, "codes", "numbers named by their marks, such as c(x = 1)")
  }
}

#' @param x (any) Must be 0 or NA.
#' @param arg (string) The argument's name.
#' @noRd
check_zero_or_na <- function(x, arg) {
  if (!is.atomic(x) || length(x) != 1 || !(is.na(x) || (is.numeric(x) && x == 0))) {
    abort_argument(x, arg, "0 or NA")
  }
  x
}

#' Refuse arguments that do not apply to this kind of input, so that none is ignored
#' @param options (list) The arguments that were given.
#' @param names (character) Those that do not apply.
#' @param input (string) The kind of input.
#' @noRd
refuse_options <- function(options, names, input) {
  given <- if (length(options) > 0) names[names %in% names(options)]
  if (length(given) > 0) abort_input("{.arg {given}} cannot be used with {input}.")
}

pair_options <- c("from", "to", "weight", "by", "samples")

#' @param x (any) What the user gave.
#' @param options (list) From `network_options()`.
#' @noRd
convert_network <- function(x, options) {
  if (inherits(x, "exchnet_network")) {
    refuse_options(
      options, c(pair_options, "unlisted", "margins", "fill", "similar", "codes"), "a network"
    )
    x <- validate_network(x)
    if (length(options) == 0) x else revise_network(x, options)
  } else if (is.matrix(x) || inherits(x, "Matrix")) {
    matrix_network(x, options)
  } else if (is.data.frame(x)) {
    frame_network(x, options)
  } else if (inherits(x, "igraph")) {
    build_network(igraph_draft(x, options), options)
  } else if (inherits(x, "network")) {
    build_network(statnet_draft(x, options), options)
  } else if (is_network_list(x)) {
    convert_networks(name_networks(x), options)
  } else {
    abort_input(c(
      "{.arg x} must be a matrix, a data frame or a graph, not {describe_value(x)}.",
      i = if (is.character(x)) "To read a file, use {.fn read_network}."
    ))
  }
}

#' @param networks (named list) Things that `as_network()` takes.
#' @param options (list) From `network_options()`.
#' @noRd
convert_networks <- function(networks, options) {
  Map(function(x, name) convert_network(x, site_options(options, name)), networks, names(networks))
}

#' The options for one of several networks: `effort` may hold a value for each
#' @param options (list) From `network_options()`.
#' @param site (string) The network's name.
#' @noRd
site_options <- function(options, site) {
  if (site %in% names(options$effort)) options$effort <- options$effort[[site]]
  options
}

#' Apply options to a network that is already built
#' @param x (network) The network.
#' @param options (list) From `network_options()`.
#' @noRd
revise_network <- function(x, options) {
  if (!is.null(options$effort) && !is.null(x$samples)) x$samples["effort"] <- list(NULL)
  retyped <- !is.null(options$type) && options$type != x$type
  if (retyped || !is.null(options$nodes) || !is.null(options$symmetrize)) {
    return(build_network(network_draft(x, options$type %||% x$type), options))
  }
  if (!is.null(options$respondents)) x <- with_respondents(x, options$respondents)
  if (!is.null(options$forbidden)) x <- with_forbidden(x, locate_forbidden(x, options$forbidden))
  if (!is.null(options$effort)) x <- with_effort(x, options$effort)
  x
}
