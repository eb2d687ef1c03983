# A fit has three layers. Its specification is what `fit_sbm()` makes of its arguments. `new_sbm()`
# adds the estimate. Its inference follows from those two, and is worked out when it is first asked
# for: see `once_per_fit()`.

#' Make a fit from the core's estimate
#' @param fit (list) The fields that define the model, with its `path`; or a fit at another size.
#' @param estimate (list) The core's.
#' @param problem (list) From `sbm_problem()`.
#' @noRd
new_sbm <- function(fit, estimate, problem) {
  joint <- is_joint(fit)
  found <- estimate$networks
  orders <- if (joint) {
    memberships <- gather_sets(fit, lapply(found, `[[`, "memberships"))
    lapply(lapply(memberships, colSums), order_blocks)
  } else {
    lapply(node_sides(fit), function(side) {
      labels <- found[[1]]$labels[[side]][fit$node_order[[side]] %||% TRUE]
      order_blocks(colSums(found[[1]]$memberships[[side]]), labels, fit$known[[side]])
    })
  }
  fit <- map_parts(fit, function(part, own, relation) {
    order <- stats::setNames(orders[rep_len(relation$place$sets, 2)], c("rows", "columns"))
    with_estimate(part, own, relation, order)
  }, found, problem$networks)
  if (joint) fit$blocks <- lengths(orders)

  fit$path$selected <- path_row(fit, estimate$tried)
  criteria <- intersect(c("bound", "loglik", "icl", "evidence", "converged"), names(fit$path))
  fit[criteria] <- lapply(as.list(fit$path)[criteria], `[`, fit$path$selected)
  fit$trace <- estimate$trace
  fit$iterations <- length(estimate$trace) - 1L
  structure(fit, class = if (joint) "exchnet_joint_sbm" else "exchnet_sbm")
}

#' Add what was estimated of one network
#' @param fit (list) The fields that define its model.
#' @param estimate (list) The core's, for that network.
#' @param relation (list) From `relation_of()`.
#' @param order (list) The core's blocks of the `rows` and the `columns`, in their new order.
#' @noRd
with_estimate <- function(fit, estimate, relation, order) {
  totals <- lapply(estimate$memberships, colSums)
  by_side <- function(make) both_sides(for_sides(fit, make))
  by_pair <- function(matrices) lapply(matrices, `[`, order$rows, order$columns, drop = FALSE)
  fit$blocks <- lengths(order)
  fit$labels <- by_side(function(side) match(estimate$labels[[side]], order[[side]]))
  fit$memberships <- by_side(function(side) {
    estimate$memberships[[side]][, order[[side]], drop = FALSE]
  })
  fit$proportions <- Map(function(total, order) total[order] / sum(total), totals, order)
  sizes <- by_pair(estimate$sizes)
  fit$dyads <- count_once(ifelse(sizes$dyads > 1e-9, sizes$dyads, 0), fit$type)
  fit$exposure <- count_once(sizes$exposure, fit$type)

  family <- family_of(fit)
  parameters <- by_pair(estimate$parameters)
  fit[c("levels", "effects")] <- unstandardise(parameters$levels, estimate$effects, relation)
  fit[family$pair_parameters] <- parameters[family$pair_parameters]
  fit["dispersion"] <- list(if (!is.null(family$dispersion)) estimate$dispersion)
  design <- design_of(fit)
  if (!is_ignorable(design)) fit$design$note <- NULL
  fit <- design$conclude(fit, c(estimate$design, by_pair(estimate$design_pairs)))
  fit$means <- mean_unit(fit) * inverse_link(fit, fit$levels) * (fit$presence %||% 1)
  structure(with_means_given_mask(fit), class = "exchnet_sbm")
}

#' Add `seen_means` and `unseen_means`, if the design has them
#' @param fit (`exchnet_sbm`) A fit that has all else.
#' @noRd
with_means_given_mask <- function(fit) {
  means <- design_of(fit)$given_mask(fit)
  replace(fit, names(means), means)
}

#' The core's blocks in the order in which they are numbered
#' @param totals (numeric) Their expected sizes.
#' @param labels (integer) Each node's block, in the core's order of nodes.
#' @param known (list or NULL) The known labels, which are the core's first blocks.
#' @noRd
order_blocks <- function(totals, labels = NULL, known = NULL) {
  blocks <- seq_along(totals)
  named <- seq_along(known$levels)
  # Rounding lets the first node, and not the last digit, decide between equal blocks.
  by_size <- order(-round(totals, 3), match(blocks, labels))
  if (is.null(known)) {
    return(by_size)
  }
  places <- if (is.numeric(known$levels) && all(known$levels %in% blocks)) known$levels else named
  replace(blocks, c(places, setdiff(blocks, places)), c(named, setdiff(by_size, named)))
}

#' The table of the sizes that were tried
#' @param path (list) The core's.
#' @param model (list) The fields of a fit that define its model.
#' @noRd
path_table <- function(path, model) {
  sizes <- stats::setNames(path$tried, set_terms(model, "blocks"))
  masks <- sum(vapply(parts_of(model), function(part) part$design$criterion, numeric(1)))
  list2DF(c(
    sizes, path[c("bound", "loglik", "evidence", "icl")],
    list(joint_icl = path$icl + masks), path[c("emptied", "converged")]
  ))
}

#' The sizes on a fit's path, with a column for each set of nodes
#' @inheritParams is_joint
#' @noRd
path_sizes <- function(fit) do.call(cbind, unname(as.list(fit$path)[seq_along(sets_of(fit))]))

#' Flags the line of the path that has a size
#' @inheritParams is_joint
#' @param blocks (integer) The number of blocks of each set, or one for all.
#' @noRd
path_row <- function(fit, blocks) {
  same <- TRUE
  for (set in seq_along(sets_of(fit))) {
    same <- same & .subset2(fit$path, set) == blocks[[min(set, length(blocks))]]
  }
  same
}
