# The search prices every pair of blocks, and keeps a partition for every size.
most_blocks <- 200

#' @param x (network) Must hold something that a block model could explain.
#' @noRd
check_fittable <- function(x) {
  if (min(x$dim) < 2) {
    abort_input("A block model needs at least 2 rows and 2 columns, and the network is
                 {x$dim[1]} x {x$dim[2]}.")
  }
  if (x$facts$observed == 0) {
    abort_input("No dyad of the network was observed: all are NA. Use 0 for an absent link.")
  }
  if (x$facts$links == 0) {
    abort_input("The network has no links: every observed value is 0, so there are no blocks.")
  }
}

#' The families to try, each of which can take the values
#' @param facts (list) The network's; or those of all the networks that share a family.
#' @inheritParams as_trials
#' @param degree_corrected (flag) Whether node effects must be able to multiply the means.
#' @noRd
candidate_families <- function(facts, family, trials, degree_corrected) {
  names <- family %||% default_families(facts, trials)
  additive <- vapply(families[names], is_additive, NA)
  if (degree_corrected && all(additive)) {
    abort_unsupported("Degree correction multiplies means, so it is not for
                       {families[[names[1]]]$label} values. For weights of 0 or more, set
                       {.code family = \"hurdle\"}.")
  }
  if (degree_corrected && any(additive)) names[!additive] else names
}

#' @param trials (any) Must be NULL, a whole number, or a matrix of them.
#' @param family (string or NULL) The user's choice.
#' @param x (network) The network.
#' @noRd
as_trials <- function(trials, family, x) {
  if (!is.null(family)) check_takes_trials(families[[family]], trials)
  if (is.null(trials)) {
    return(NULL)
  }
  if (is.null(dim(trials))) {
    return(check_count(trials))
  }
  trials <- dyad_matrix(trials, x, "trials")
  usable <- !is.na(trials) & trials >= 1 & trials <= 1e15 & trials == round(trials)
  bad <- which(!usable & !is.na(observed_values(x)), arr.ind = TRUE)
  if (nrow(bad) > 0) {
    abort_input(c(
      "{describe_cell(x, bad[1, 1], bad[1, 2])} is observed, and has
       {trials[bad[1, , drop = FALSE]]} {.arg trials}.",
      i = "Give a whole number from 1, or set the dyad to NA."
    ))
  }
  replace(trials, !usable, 0)
}

#' The network's matrix, with NA wherever there is no observed dyad
#' @param x (network) The network.
#' @noRd
observed_values <- function(x) {
  values <- as.matrix(x)
  if (x$type != "bipartite") diag(values) <- NA
  values
}

#' The trials of some dyads; 1 in a family that has none
#' @param trials (number, matrix or NULL) The fit's.
#' @param row,column (integer) The dyads.
#' @noRd
dyad_trials <- function(trials, row, column) {
  if (is.matrix(trials)) trials[cbind(row, column)] else rep(as.double(trials %||% 1), length(row))
}

#' Known blocks: for each side NULL, or `code` (from 1, or NA) and the `levels` that they stand for
#' @param labels (any) The user's argument.
#' @param x (network) The network.
#' @noRd
as_known_labels <- function(labels, x) {
  if (is.null(labels)) {
    return(list(rows = NULL, columns = NULL))
  }
  if (x$type == "bipartite" && !is.list(labels)) {
    abort_argument(labels, "labels", "list(rows = , columns = ), for a bipartite network")
  }
  Map(known_side, as_sides(labels, x, "labels"), c("rows", "columns"), list(x))
}

#' @param labels (any) One side's.
#' @param side (string) Which.
#' @param x (network) The network.
#' @noRd
known_side <- function(labels, side, x) {
  if (is.null(labels)) {
    return(NULL)
  }
  nodes <- node_names(x, side)
  usable <- is_plain_vector(labels)
  if (usable && !is.null(names(labels))) {
    absent <- "{.arg labels} names {list_names(absent)}, which the network does not have."
    labels <- labels[match(seq_along(nodes), match_nodes(names(labels), nodes, absent))]
  }
  if (!usable || length(labels) != length(nodes)) {
    abort_argument(labels, "labels", sprintf("a block or NA for each of %d nodes", length(nodes)))
  }
  levels <- sort(unique(unname(labels)), method = "radix")
  if (length(levels) > most_blocks) {
    abort_limit("{.arg labels} names {length(levels)} blocks, and the limit is {most_blocks}.")
  }
  if (length(levels) > 0) list(code = match(labels, levels), levels = as.vector(levels))
}

#' The sizes that each set of nodes may take, rising; none stands for any
#' @param blocks (any) The user's argument.
#' @param model (list) The fields that define a model, of one network or several.
#' @noRd
as_allowed_blocks <- function(blocks, model) {
  if (is.null(blocks)) {
    return(list())
  }
  sizes <- sizes_by_set(blocks, model)
  known <- (model[["known"]] %||% list(NULL))[seq_along(sizes)]
  Map(function(sizes, known, nodes) {
    if (is.null(sizes)) {
      return(integer())
    }
    if (!is.numeric(sizes) || length(sizes) == 0) abort_argument(sizes, "blocks", "whole numbers")
    for (size in unique(sizes)) check_count(size, arg = "blocks")
    least <- length(known$levels)
    most <- if (is.null(known)) nodes else least + sum(is.na(known$code))
    possible <- sort(unique(as.integer(sizes[sizes >= least & sizes <= most])))
    if (length(possible) == 0) {
      abort_input("{.arg blocks} is {toString(sizes, width = 40)}, but these {nodes} nodes
                   {if (least > 0) 'with their known labels ' else ''}can make from {max(least, 1)}
                   to {most} blocks.")
    }
    if (max(possible) > most_blocks) {
      abort_limit("{.arg blocks} goes up to {max(possible)}, and the limit is {most_blocks}.")
    }
    possible
  }, sizes, known, count_set_nodes(model))
}

#' Flags of the nodes that have no observed dyad
#' @param observed (list) The number of observed dyads of each row and column.
#' @param x (network) The network.
#' @noRd
find_isolated <- function(observed, x) {
  isolated <- lapply(observed, `==`, 0)
  if (x$type == "bipartite") isolated else both_sides(isolated$rows & isolated$columns)
}

#' The order in which the core takes the `rows` and the `columns`
#'
#' It follows from the data, so that typing the nodes in another order changes no result.
#' @param nodes (list) From `core_sbm_describe_nodes()`.
#' @param model (list) The fields of a fit that define its model.
#' @noRd
order_nodes <- function(nodes, model) {
  x <- model$network
  both_sides(for_sides(model, function(side) {
    terms <- lapply(unname(model$covariates), `[[`, side)
    keys <- c(list(
      nodes$signatures[[side]], x$nodes[[side]][["name"]], nodes$observed[[side]],
      x$effort[[side]], model$known[[side]]$code
    ), terms)
    do.call(order, c(keys[lengths(keys) > 0], method = "radix"))
  }))
}
