# Every kind of input first becomes a draft, a list that `build_network()` finishes:
# * `size`, `names` (two character vectors or NULLs), and either `matrix` (dense, with its NAs) or
#   `pairs` (`row`, `column`, `weight`; a NULL weight counts 1 for each);
# * `listed`: TRUE for a table of pairs, whose sides need not hold the same nodes;
# * `from_file`: TRUE if a message is to say what was left out;
# * what the source itself says: `type`, `unlisted`, `symmetrize`, `respondents`, `effort`,
#   `attributes`, `margins`, `site` and `declared`;
# * `samples` (see `with_samples()`) and `inherited_forbidden`, whose `row` and `column` move with
#   the nodes.

#' @param x (matrix or Matrix) The values.
#' @param options (list) From `network_options()`.
#' @noRd
matrix_draft <- function(x, options) {
  refuse_options(options, c(pair_options, "fill"), "a matrix")
  if (!is.matrix(x)) {
    if (methods::is(x, "sparseMatrix")) {
      return(sparse_draft(x))
    }
    x <- as.matrix(x)
  }
  refuse_options(options, "unlisted", "a dense matrix; write NA in it")
  x <- numeric_matrix(x)
  list(size = dim(x), names = list(dimnames(x)[[1]], dimnames(x)[[2]]), matrix = x)
}

#' @param x (matrix) Must hold numbers or logical values. A plain one is not copied.
#' @noRd
numeric_matrix <- function(x) {
  if (is.character(x) && length(x) > 0) {
    first <- c(which(!is.na(x) & is.na(suppressWarnings(as.numeric(x)))), 1)[1]
    cell <- arrayInd(first, dim(x))
    abort_input(c(
      "The matrix holds text: {describe_position(dimnames(x), cell[1], cell[2])} is
       {describe_value(x[[first]])}.",
      i = "Put names in its dimnames, give marks their values in {.arg codes}, or give a data frame
           for a table of pairs."
    ))
  }
  if (!is.numeric(x) && !is.logical(x)) {
    abort_input("The matrix must hold numbers, not values of type {.cls {typeof(x)}}.")
  }
  if (is.object(x) || is.logical(x)) {
    x <- matrix(if (is.double(x)) as.double(x) else as.integer(x), nrow(x), ncol(x),
      dimnames = unname(dimnames(x))
    )
  }
  x
}

#' @param x (sparseMatrix) The values.
#' @noRd
sparse_draft <- function(x) {
  check_side_sizes(dim(x))
  for (class in c("dMatrix", "generalMatrix", "CsparseMatrix")) x <- methods::as(x, class)
  pairs <- c(expand_columns(list(start = x@p, index = x@i)), list(weight = x@x))
  list(size = dim(x), names = unname(dimnames(x)), pairs = pairs)
}

#' A network as a draft again, to change its type or its nodes
#' @param x (network) The network.
#' @param type (string) The type that it is to have.
#' @noRd
network_draft <- function(x, type = x$type) {
  unlisted <- if (x$facts$missing > x$facts$observed) NA
  pairs <- network_pairs(x, unlisted %||% 0)
  list(
    size = x$dim, names = dimnames(x) %||% list(NULL, NULL), pairs = pairs, type = x$type,
    unlisted = unlisted, attributes = x$nodes, margins = x$margins, samples = x$samples,
    effort = named_effort(x, type), inherited_forbidden = x$forbidden, site = x$site,
    declared = x$declared
  )
}

#' The `row`, `column` and `weight` of every dyad that differs from `unlisted`, in column order
#' @param x (network) The network. Undirected dyads come both ways.
#' @param unlisted (0 or NA) What the others are.
#' @noRd
network_pairs <- function(x, unlisted) {
  links <- network_links(x)
  dyads <- network_dyads(x, observed = is.na(unlisted))
  cell <- function(pairs) (pairs$column - 1) * x$dim[1] + pairs$row
  if (is.na(unlisted)) {
    dyads$weight <- numeric(length(dyads$row))
    dyads$weight[findInterval(cell(links), cell(dyads))] <- links$value
    return(dyads)
  }
  dyads$value <- rep(NA_real_, length(dyads$row))
  pairs <- stats::setNames(Map(c, links, dyads), c("row", "column", "weight"))
  lapply(pairs, `[`, order(cell(pairs)))
}

#' A dense draft as pairs, so that moving and folding are written once
#' @param draft (list) The draft.
#' @noRd
as_pairs_draft <- function(draft) {
  values <- draft$matrix
  if (!is.null(values)) {
    kept <- which(is.na(values) | values != 0)
    cells <- arrayInd(kept, dim(values))
    draft$pairs <- list(row = cells[, 1], column = cells[, 2], weight = as.double(values[kept]))
    draft$matrix <- NULL
  }
  draft
}
