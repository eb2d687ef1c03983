#' Finish a draft: settle its type and nodes, store its values, and add respondents and effort
#' @param draft (list) See `R/network-draft.R`.
#' @param options (list) From `network_options()`.
#' @noRd
build_network <- function(draft, options) {
  check_side_sizes(draft$size, empty = !is.null(options$nodes))
  if (is.null(draft$listed)) {
    check_distinct_names(draft$names[[1]], "row")
    check_distinct_names(draft$names[[2]], "column")
  }
  if (length(options) > 0) {
    settled <- setdiff(names(options), c(pair_options, "nodes", "margins"))
    draft[settled] <- options[settled]
  }
  type <- draft$type %||% infer_type(draft)
  draft <- arrange_nodes(draft, type != "bipartite", options$nodes)

  x <- store_values(draft, type)
  x[c("margins", "site", "declared")] <- list(draft$margins, draft$site, draft$declared)
  if (!is.null(draft$respondents) && is.null(draft$symmetrize)) {
    x <- with_respondents(x, draft$respondents)
  }
  x <- forbid_pairs(x, draft)
  if (!is.null(draft$effort)) x <- with_effort(x, draft$effort)
  if (!is.null(draft$samples)) x <- with_samples(x, draft$samples, draft$symmetrize)
  x
}

#' Add the forbidden pairs that a draft inherits and that are still unobserved, then the user's
#' @param x (network) The network that was stored from `draft`.
#' @param draft (list) One whose nodes are arranged.
#' @noRd
forbid_pairs <- function(x, draft) {
  inherited <- draft$inherited_forbidden
  if (!is.null(inherited)) {
    x <- with_forbidden(x, subset_parts(inherited, !is_observed(x, inherited)))
  }
  if (is.null(draft$forbidden)) {
    return(x)
  }
  with_forbidden(x, locate_forbidden(x, draft$forbidden, quiet = !is.null(draft$source_rows)))
}

#' @param size (numeric) Rows and columns.
#' @param empty (flag) Whether a side may have no node yet.
#' @noRd
check_side_sizes <- function(size, empty = FALSE) {
  if (!empty && any(size == 0)) {
    abort_input("The data have {size[1]} row{?s} and {size[2]} column{?s} of nodes: a network needs
                 at least one of each.")
  }
  if (any(size > 1e8)) {
    abort_limit("A side has {format_count(max(size))} nodes, and the limit is 100 million.")
  }
}

#' @param names (character or NULL) One side's names, which are returned.
#' @param side (string) `"row"`, `"column"` or `"node"`.
#' @noRd
check_distinct_names <- function(names, side) {
  if (is.null(names)) {
    return()
  }
  if (anyNA(names) || !all(nzchar(names))) {
    abort_input("The {side} at position {which(is.na(names) | !nzchar(names))[1]} has no name,
                 though others have. Name it, or remove it.")
  }
  if (!all(validEnc(names))) {
    abort_input("The name of {side} {which(!validEnc(names))[1]} is not valid text. Read the data
                 again with the right encoding.")
  }
  repeated <- anyDuplicated.default(names)
  if (repeated > 0) {
    abort_input(c(
      "The {side} name {.val {names[repeated]}} is used twice, at positions
       {match(names[repeated], names)} and {repeated}.",
      i = "Rename one, or add them up. For a table of pairs, give {.arg from} and {.arg to}."
    ))
  }
  names
}

#' @param draft (list) One whose nodes are arranged.
#' @param type (string) A network type, or `"one-mode"` or `"symmetric"` from `infer_type()`.
#' @noRd
store_values <- function(draft, type) {
  if (type == "bipartite") {
    return(store_draft(draft, type))
  }
  if (isTRUE(draft$listed) || isTRUE(draft$from_file)) inform_loops(as_pairs_draft(draft)$pairs)
  if (!is.null(draft$symmetrize)) {
    return(store_symmetrized(draft))
  }
  if (type == "undirected" && isTRUE(draft$listed)) {
    return(store_pairs(draft, "undirected", "mirror"))
  }
  x <- store_draft(draft, "directed")
  if (type == "directed") x else undirected_if_symmetric(x, type)
}

#' @param pairs (list) Those of a one-mode draft.
#' @noRd
inform_loops <- function(pairs) {
  loops <- which(pairs$row == pairs$column)
  weights <- pairs$weight[loops] %||% rep(1, length(loops))
  weights <- weights[which(weights != 0)]
  if (length(weights) > 0) {
    inform("Left out: {length(weights)} link{?s} from a node to itself{with_weight(sum(weights))}.")
  }
}

#' @param x (network) A directed one.
#' @param type (string) What the user declared, or what `infer_type()` found.
#' @noRd
undirected_if_symmetric <- function(x, type) {
  cell <- call_core(core_asymmetry(x))
  if (length(cell) == 0) {
    x$type <- "undirected"
    return(with_facts(x))
  }
  if (type == "symmetric") ask_for_type("The matrix is square, has no names and is not symmetric.")
  if (type == "undirected") abort_asymmetric(dimnames(x), cell)
  x
}

#' @param names (list) Row and column names.
#' @param cell (integer) A dyad whose two directions differ.
#' @noRd
abort_asymmetric <- function(names, cell) {
  abort_ambiguous(c(
    "The network is declared undirected, but {describe_position(names, cell[1], cell[2])} differs
     from the other direction.",
    i = "Set {.arg symmetrize} to {.or {.val {c('either', 'both', 'sum')}}}, or use
         {.code type = \"directed\"}."
  ))
}

#' @param draft (list) One whose nodes are arranged.
#' @param type (string) `"bipartite"` or `"directed"`.
#' @noRd
store_draft <- function(draft, type) {
  values <- draft$matrix
  if (is.null(values)) {
    return(store_pairs(draft, type, "none"))
  }
  x <- new_network(values, type, nodes = draft$nodes)
  if (is.na(x$facts$total) || (type == "directed" && any(diag(values) != 0))) {
    x <- with_mask(x, call_core(core_mask_of_na(x)))
    if (is.double(values) && any(is.nan(values))) check_finite_pairs(as_pairs_draft(draft), type)
  }
  if (!has_usable_values(x)) check_finite_pairs(as_pairs_draft(draft), type)
  x
}

#' @param draft (list) One whose nodes are arranged.
#' @param type (string) The network's type.
#' @param fold (string) How the two directions of a dyad combine.
#' @noRd
store_pairs <- function(draft, type, fold) {
  check_finite_pairs(draft, type)
  pairs <- draft$pairs
  stored <- call_core(core_assemble(
    pairs$row, pairs$column, pairs$weight, draft$size, type != "bipartite",
    is.null(draft$unlisted), fold
  ))
  if (length(stored$asymmetry) > 0) abort_asymmetric(draft$names, stored$asymmetry)
  if (stored$partly_observed > 0) {
    inform("{stored$partly_observed} pair{?s} had both NA and a value; the values were kept.")
  }
  new_network(stored$values, type, draft$size, stored$mask, draft$nodes)
}

#' Fold the two directions of each dyad; a non-respondent's direction is not observed
#' @param draft (list) One whose nodes are arranged.
#' @noRd
store_symmetrized <- function(draft) {
  draft <- as_pairs_draft(draft)
  x <- store_pairs(draft, "undirected", draft$symmetrize)
  if (is.null(draft$respondents)) {
    return(x)
  }
  directed <- suppressMessages(store_pairs(draft, "directed", "none"))
  asked <- respondent_flags(directed, draft$respondents)
  if (draft$symmetrize == "either") {
    return(with_mask(x, list(form = "nodes", rows = asked, columns = asked)))
  }
  nobody <- logical(length(asked))
  x <- with_mask(x, list(form = "nodes", rows = asked, columns = nobody))
  with_mask(x, list(form = "nodes", rows = nobody, columns = asked))
}

#' Refuse NaN, infinite and absurdly large values, naming the first
#' @param draft (list) One with `pairs`.
#' @param type (string) The network's type: a one-mode diagonal may hold anything.
#' @noRd
check_finite_pairs <- function(draft, type) {
  pairs <- draft$pairs
  weight <- pairs$weight
  if (!is.double(weight) || isTRUE(max(max(weight, 0), -min(weight, 0)) <= largest_value)) {
    return()
  }
  is_dyad <- if (type == "bipartite") pairs$row + pairs$column > 0 else pairs$row != pairs$column
  bad <- which((is.nan(weight) | abs(weight) > largest_value) & is_dyad)[1]
  if (!is.na(bad)) {
    abort_input(c(
      "The value in {describe_position(draft$names, pairs$row[bad], pairs$column[bad])} is
       {weight[bad]}.",
      i = "Values must be finite, and at most 1e100 in size. Use NA for a dyad not observed."
    ))
  }
}

#' @param x (network) The network.
#' @param respondents (character) The nodes whose ties were asked for.
#' @noRd
with_respondents <- function(x, respondents) {
  asked <- respondent_flags(x, respondents)
  columns <- if (x$type == "undirected") asked else logical(x$dim[2])
  with_mask(x, list(form = "nodes", rows = asked, columns = columns))
}

#' Which rows answered; a link that nobody could have reported is an error
#' @param x (network) The network.
#' @param respondents (character) The nodes whose ties were asked for.
#' @noRd
respondent_flags <- function(x, respondents) {
  names <- node_names(x)
  asked <- seq_along(names) %in% match_nodes(as_node_names(respondents, "respondents"), names, c(
    "{.arg respondents} names nodes that the network does not have: {list_names(absent)}.",
    i = "If they answered and have no ties, list all the nodes in {.arg nodes}."
  ))
  links <- network_links(x)
  unasked <- which(!asked[links$row] & (x$type != "undirected" | !asked[links$column]))[1]
  if (!is.na(unasked)) {
    abort_input("{.val {names[links$row[unasked]]}} has a link, but is not in {.arg respondents}.")
  }
  asked
}
