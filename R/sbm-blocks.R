#' The blocks of the nodes
#'
#' `block_labels()` gives each node's likeliest block, and `block_probabilities()` its variational
#' probability of being in each. Blocks are numbered as [fit_sbm()] describes.
#' @param fit (block model fit) From [fit_sbm()] or [fit_joint_sbm()]. `block_labels()` also takes
#'   [find_modules()].
#' @return A named integer vector, or a matrix with a line for each node. For a bipartite network,
#'   `list(rows, columns)` of them. A joint fit gives a list of those by network if it shares
#'   means, and by set of nodes if it shares labels.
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
  fit <- check_any_fit(fit)
  if (identical(fit[["share"]], "labels")) {
    return(lapply(set_values(fit, "labels"), function(labels) labels[, 1]))
  }
  for_networks(fit, function(part, side) {
    stats::setNames(part$labels[[side]], node_names(part$network, side))
  })
}

#' @rdname block_labels
#' @export
block_probabilities <- function(fit) {
  fit <- check_any_fit(fit)
  if (identical(fit[["share"]], "labels")) {
    return(set_values(fit, "memberships"))
  }
  for_networks(fit, function(part, side) {
    names <- list(node_names(part$network, side), seq_len(part$blocks[[side]]))
    structure(part$memberships[[side]], dimnames = names)
  })
}

#' A field of the parts of a fit that shares labels, as a named matrix for each set of nodes
#' @param fit (`exchnet_joint_sbm`) The fit.
#' @param field (string) `"labels"` or `"memberships"`.
#' @noRd
set_values <- function(fit, field) {
  names <- lapply(fit$parts, function(part) {
    lapply(c("rows", "columns"), node_names, x = part$network)
  })
  Map(function(values, names) {
    structure(values, dimnames = list(c(names), seq_len(ncol(values))))
  }, gather_sets(fit, lapply(fit$parts, `[[`, field)), gather_sets(fit, names))
}

#' What `for_sides()` gives; for a joint fit, a list of that for each network
#' @inheritParams is_joint
#' @param make (function) Takes a part, and `"rows"` or `"columns"`.
#' @noRd
for_networks <- function(fit, make) {
  made <- lapply(parts_of(fit), function(part) for_sides(part, function(side) make(part, side)))
  if (is_joint(fit)) made else made[[1]]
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
#' @param fit (block model fit) From [fit_sbm()] or [fit_joint_sbm()].
#' @param blocks (whole number; if bipartite, two, or `list(rows =, columns =)`; or a row of
#'   `sbm_path()`) A size on the path. A joint fit takes a number for each set of nodes.
#' @return `select_blocks()` gives a fit. `sbm_path()` gives a data frame:
#' * `blocks`, or `row_blocks` and `column_blocks`: the size that was tried. Named sets of nodes
#'   have a column each.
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
  fit <- check_any_fit(fit)
  fit$path
}

#' @rdname sbm_path
#' @export
select_blocks <- function(fit, blocks) {
  fit <- check_any_fit(fit)
  if (missing(blocks)) abort_input("{.arg blocks} must say which size of the path to select.")
  sizes <- sizes_by_set(if (length(blocks) > 1) as.list(blocks) else blocks, fit)
  size <- vapply(sizes, check_count, integer(1), arg = "blocks")
  row <- which(path_row(fit, size))
  if (length(row) == 0) {
    tried <- apply(path_sizes(fit), 1, describe_blocks, fit)
    abort_input(c(
      "The path has no fit with {describe_blocks(size, fit)} blocks.",
      i = "It has {toString(tried)}.",
      i = "To fit that size, give it as the fit's {.arg blocks}."
    ))
  }
  fit <- map_parts(fit, function(part) replace(part, "network", list(as_network(part$network))))
  problem <- sbm_problem(fit)
  start <- fit$starts[[row]]
  control <- replace(as_sbm_control(fit$control), "tolerance", list(start$tolerance))
  labels <- if (is_joint(fit)) start$labels else list(start$labels)
  new_sbm(fit, call_core(core_sbm_estimate(problem, labels, control)), problem)
}

#' The user's `blocks`, as a list with an item for each set of nodes, which may be NULL
#' @param blocks (any) The user's argument.
#' @inheritParams is_joint
#' @noRd
sizes_by_set <- function(blocks, fit) {
  sets <- sets_of(fit)
  columns <- set_terms(fit, "blocks")
  if (all(columns %in% names(blocks))) {
    return(stats::setNames(as.list(blocks)[columns], sets))
  }
  if (!is.list(blocks)) {
    return(stats::setNames(rep(list(blocks), length(sets)), sets))
  }
  if (is.null(names(blocks)) && length(blocks) == length(sets)) names(blocks) <- sets
  if (length(sets) == 1 || length(intersect(names(blocks), sets)) < max(length(blocks), 1)) {
    wanted <- if (length(sets) > 1) sprintf("list(%s)", toString(paste(sets, "= ")))
    abort_argument(blocks, "blocks", wanted %||% "a vector, for a one-mode network")
  }
  stats::setNames(as.list(blocks)[sets], sets)
}

#' @param blocks (integer) The number of blocks of each set of nodes.
#' @inheritParams is_joint
#' @noRd
describe_blocks <- function(blocks, fit) paste(blocks[seq_along(sets_of(fit))], collapse = " x ")
