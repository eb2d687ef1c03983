#' Make a fit from the core's estimate
#' @param fit (list) The fields that define the model, with its `path`; or a fit at another size.
#' @param estimate (list) The core's.
#' @param problem (list) From `sbm_problem()`.
#' @noRd
new_sbm <- function(fit, estimate, problem) {
  totals <- lapply(estimate$memberships, colSums)
  order <- Map(order_blocks, totals, estimate$labels, fit$known)
  by_pair <- function(values) {
    matrix(values, length(order$rows))[order$rows, order$columns, drop = FALSE]
  }
  by_side <- function(make) both_sides(for_sides(fit, make))
  fit$blocks <- lengths(order)
  fit$labels <- by_side(function(side) match(estimate$labels[[side]], order[[side]]))
  fit$memberships <- by_side(function(side) {
    estimate$memberships[[side]][, order[[side]], drop = FALSE]
  })
  fit$proportions <- Map(function(total, order) total[order] / sum(total), totals, order)
  fit$dyads <- count_once(by_pair(ifelse(estimate$dyads > 1e-9, estimate$dyads, 0)), fit$type)
  fit$exposure <- count_once(by_pair(estimate$exposure), fit$type)

  parameters <- unstandardise(estimate$levels, estimate$effects, problem)
  fit$levels <- by_pair(parameters$levels)
  fit$effects <- parameters$effects
  if (fit$sampling == "degree") {
    fit$levels <- stats::qlogis(by_pair(estimate$degree$means))
    fit$unseen_means <- by_pair(estimate$degree$unseen_means)
  }
  fit["presence"] <- list(if (fit$family == "hurdle") by_pair(estimate$presence))
  fit["dispersion"] <- list(if (fit$family %in% names(dispersion_roles)) estimate$dispersion)
  fit$means <- block_mean_matrix(fit)
  fit$design <- estimate_design(fit, estimate)
  if (fit$sampling == "double-standard") {
    ones <- fit$means * (1 - estimate$rates[2])
    fit$unseen_means <- ones / (ones + (1 - fit$means) * (1 - estimate$rates[1]))
  }

  fit$path$selected <- path_row(fit, estimate$tried)
  for (name in c("bound", "loglik", "icl", "converged")) {
    fit[[name]] <- fit$path[[name]][fit$path$selected]
  }
  fit$trace <- estimate$trace
  fit$iterations <- length(estimate$trace) - 1L
  structure(fit, class = "exchnet_sbm")
}

#' The core's blocks in the order in which they are numbered
#' @param totals (numeric) Their expected sizes.
#' @param labels (integer) Each node's block.
#' @param known (list or NULL) The known labels, which are the core's first blocks.
#' @noRd
order_blocks <- function(totals, labels, known) {
  blocks <- seq_along(totals)
  named <- seq_along(known$levels)
  # Rounding lets the first node, and not the last digit, decide between equal blocks.
  others <- setdiff(order(-round(totals, 3), match(blocks, labels)), named)
  places <- if (is.numeric(known$levels) && all(known$levels %in% blocks)) known$levels else named
  replace(blocks, c(places, setdiff(blocks, places)), c(named, others))
}

#' The table of the sizes that were tried
#' @param path (list) The core's.
#' @param model (list) The fields of a fit that define its model.
#' @noRd
path_table <- function(path, model) {
  sizes <- if (model$type == "bipartite") {
    path[c("row_blocks", "column_blocks")]
  } else {
    list(blocks = path$row_blocks)
  }
  list2DF(c(
    sizes, path[c("bound", "loglik", "icl")], list(joint_icl = path$icl + model$design$criterion),
    path[c("emptied", "converged")]
  ))
}

#' The sizes on a fit's path, with a column for the rows and one for the columns
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
path_sizes <- function(fit) {
  path <- fit$path
  cbind(path[["row_blocks"]] %||% path[["blocks"]], path[["column_blocks"]] %||% path[["blocks"]])
}

#' Flags the line of the path that has a size
#' @param fit (`exchnet_sbm`) The fit.
#' @param blocks (integer) The numbers of row and column blocks.
#' @noRd
path_row <- function(fit, blocks) {
  sizes <- path_sizes(fit)
  sizes[, 1] == blocks[1] & sizes[, 2] == blocks[2]
}
