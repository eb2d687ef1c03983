#' The blocks of the nodes
#'
#' `block_labels()` gives each node's likeliest block, and `block_probabilities()` its variational
#' probability of being in each. Blocks are numbered as [fit_sbm()] describes.
#' @param fit (`exchnet_sbm`) From [fit_sbm()]. `block_labels()` also takes [find_modules()].
#' @return A named integer vector, or a matrix with a line for each node. For a bipartite network,
#'   `list(rows, columns)` of them.
#' @examples
#' fit <- fit_sbm(example_network("Safariland"))
#' block_labels(fit)$rows
#' round(block_probabilities(fit)$rows, 2)
#' @family blocks
#' @export
block_labels <- function(fit) {
  if (inherits(fit, "exchnet_modules")) {
    return(module_labels(fit))
  }
  fit <- check_fit(fit)
  for_sides(fit, function(side) stats::setNames(fit$labels[[side]], node_names(fit$network, side)))
}

#' @rdname block_labels
#' @export
block_probabilities <- function(fit) {
  fit <- check_fit(fit)
  for_sides(fit, function(side) {
    names <- list(node_names(fit$network, side), seq_len(fit$blocks[[side]]))
    structure(fit$memberships[[side]], dimnames = names)
  })
}

#' A value for the nodes of a one-mode fit, or `list(rows, columns)` of them
#' @param fit (`exchnet_sbm`) The fit.
#' @param make (function) Takes `"rows"` or `"columns"`.
#' @noRd
for_sides <- function(fit, make) {
  if (fit$type == "bipartite") Map(make, c("rows", "columns")) else make("rows")
}

#' The numbers of blocks that were tried
#'
#' `sbm_path()` lists every size at which [fit_sbm()] ran the EM, and `select_blocks()` gives the
#' fit at one of them.
#' @param fit (`exchnet_sbm`) From [fit_sbm()].
#' @param blocks (whole number; if bipartite, two, or `list(rows =, columns =)`; or a row of
#'   `sbm_path()`) A size on the path.
#' @return `select_blocks()` gives a fit. `sbm_path()` gives a data frame:
#' * `blocks`, or `row_blocks` and `column_blocks`: the size that was tried.
#' * `bound`: the variational lower bound on the log-likelihood.
#' * `loglik`: the complete log-likelihood at the likeliest labels.
#' * `evidence` and `icl`: the two criteria of [fit_sbm()], from `bound` and from `loglik`. The
#'   search aims at the one that was asked for. These four include the likelihood of the mask
#'   only if the design is not ignorable.
#' * `joint_icl`: the ICL of the values and the mask together, which can be compared across
#'   sampling designs. It is `NA` for snowball sampling, whose seeds are not known.
#' * `emptied`: how many of the blocks emptied and were dropped.
#' * `converged`, and `selected` for the size of `fit`.
#' @examples
#' fit <- fit_sbm(example_network("french_blogs"))
#' sbm_path(fit)
#' select_blocks(fit, 4)
#' select_blocks(fit, sbm_path(fit)[3, ])
#' @family blocks
#' @export
sbm_path <- function(fit) {
  fit <- check_fit(fit)
  fit$path
}

#' @rdname sbm_path
#' @export
select_blocks <- function(fit, blocks) {
  fit <- check_fit(fit)
  if (missing(blocks)) abort_input("{.arg blocks} must say which size of the path to select.")
  blocks <- from_path_row(blocks)
  if (fit$type == "bipartite" && length(blocks) == 2) blocks <- as.list(blocks)
  size <- vapply(as_sides(blocks, fit$network, "blocks"), check_count, integer(1), arg = "blocks")
  row <- which(path_row(fit, size))
  if (length(row) == 0) {
    tried <- apply(path_sizes(fit), 1, describe_blocks, fit$type)
    abort_input(c(
      "The path has no fit with {describe_blocks(size, fit$type)} blocks.",
      i = "It has {toString(tried)}.",
      i = "Fit that size with {.code fit_sbm(blocks = )}."
    ))
  }
  fit$network <- as_network(fit$network)
  problem <- sbm_problem(fit)
  start <- fit$starts[[row]]
  control <- replace(as_sbm_control(fit$control), "tolerance", list(start$tolerance))
  new_sbm(fit, call_core(core_sbm_estimate(problem, start$labels, control)), problem)
}

#' The size in a row of `sbm_path()`, or in its columns as a list or vector; anything else as it is
#' @param blocks (any) The user's argument.
#' @noRd
from_path_row <- function(blocks) {
  if (all(c("row_blocks", "column_blocks") %in% names(blocks))) {
    list(rows = blocks[["row_blocks"]], columns = blocks[["column_blocks"]])
  } else if ("blocks" %in% names(blocks)) {
    blocks[["blocks"]]
  } else {
    blocks
  }
}

#' @param blocks (integer) The numbers of row and column blocks.
#' @param type (string) The network's.
#' @noRd
describe_blocks <- function(blocks, type) {
  if (type == "bipartite") paste(blocks, collapse = " x ") else as.character(blocks[1])
}
