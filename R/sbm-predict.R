#' Fitted values, predictions and residuals of a block model
#'
#' A dyad's fitted value is its expected value, averaged over the blocks that its two nodes may
#' belong to. For an observed dyad it is the expected value given that the dyad was observed, which
#' matters under double-standard and degree sampling: so residuals have mean 0 under every design.
#'
#' `predict()` differs from `fitted()` only on unobserved dyads. It gives their expected value given
#' that they were not observed. Where labels are in doubt in a network of up to a million cells, it
#' averages over draws of the labels, which predicts better. A dyad that had no effort, or no
#' trials, is predicted at the median of the others.
#'
#' @param object,x (block model fit) From [fit_sbm()].
#' @param newdata (data frame) Dyads, with the two nodes' names in the columns `from` and `to`, or
#'   else in the first two. Use it where the whole matrix is past `options(exchnet.max_cells)`.
#' @param type (string) `"response"` for observed less fitted, or `"pearson"` for that divided by
#'   the family's standard deviation at the fitted value.
#' @param unit (string) Whether `augment()` has a row for each of the `"nodes"` or the `"dyads"`.
#' @param ... Not used.
#' @return A matrix like the network's, with 0 on a one-mode diagonal; residuals are `NA` where a
#'   dyad was not observed. With `newdata`, a vector.
#'
#'   `augment()` gives a data frame. For nodes: `side` (if bipartite), `name`, the attributes,
#'   `.block`, its `.probability`, and `.unobserved` for a node with no observed dyad. For dyads:
#'   `from`, `to`, `value`, `.fitted` and `.resid`.
#' @family blocks
#' @examples
#' set.seed(1)
#' blogs <- observe_dyads(example_network("french_blogs"), rho = 0.7)
#' fit <- fit_sbm(blogs, blocks = 6)
#' round(predict(fit)[1:3, 1:3], 2)
#' predict(fit, data.frame(from = rownames(blogs)[1], to = rownames(blogs)[2:4]))
#' head(augment(fit))
#' @export
predict.exchnet_sbm <- function(object, newdata = NULL, ...) {
  check_no_dots(...)
  fit <- check_fit(object)
  if (is.null(newdata)) {
    return(for_every_dyad(fit$network, function(row, column) predicted_means(fit, row, column)))
  }
  dyads <- match_dyads(newdata, fit$network)
  predicted_means(fit, dyads$row, dyads$column)
}

#' @rdname predict.exchnet_sbm
#' @export
fitted.exchnet_sbm <- function(object, ...) {
  check_no_dots(...)
  fit <- check_fit(object)
  for_every_dyad(fit$network, function(row, column) fitted_means(fit, row, column))
}

#' @rdname predict.exchnet_sbm
#' @export
residuals.exchnet_sbm <- function(object, type = "response", ...) {
  check_no_dots(...)
  check_choice(type, c("response", "pearson"))
  fit <- check_fit(object)
  for_every_dyad(fit$network, function(row, column) {
    mean <- sbm_dyad_means(fit, row, column, observed = TRUE)
    residual <- dyad_values(fit$network, row, column) - mean
    if (type == "response") {
      return(residual)
    }
    variance <- family_of(fit)$variance(mean, dyad_law(fit, row, column))
    # A block pair with no links has no variance, and nothing left to explain.
    ifelse(variance > 0, residual / sqrt(pmax(variance, 0)), 0 * residual)
  })
}

#' @rdname predict.exchnet_sbm
#' @export
augment.exchnet_sbm <- function(x, unit = "nodes", ...) {
  check_no_dots(...)
  check_choice(unit, c("nodes", "dyads"))
  fit <- check_fit(x)
  if (unit == "dyads") augment_dyads(fit) else augment_nodes(fit)
}

#' @param fit (block model fit) The fit.
#' @noRd
augment_nodes <- function(fit) {
  tables <- lapply(node_sides(fit), function(side) {
    labels <- unname(fit$labels[[side]])
    c(
      if (fit$type == "bipartite") list(side = side), list(name = node_names(fit$network, side)),
      node_attributes(fit$network$nodes[[side]]),
      list(
        .block = labels, .probability = fit$memberships[[side]][cbind(seq_along(labels), labels)],
        .unobserved = unname(fit$isolated[[side]])
      )
    )
  })
  as.data.frame(data.table::rbindlist(tables, fill = TRUE))
}

#' @param fit (block model fit) The fit.
#' @noRd
augment_dyads <- function(fit) {
  x <- fit$network
  check_cells(5 * (x$facts$observed + x$facts$missing), "A table of every dyad")
  dyads <- dyads_of_rows(x, seq_len(x$dim[1]))
  table <- named_dyads(x, dyads)
  table$value <- dyad_values(x, dyads$row, dyads$column)
  table$.fitted <- fitted_means(fit, dyads$row, dyads$column)
  table$.resid <- table$value - table$.fitted
  table
}

#' Expected values; for an observed dyad, given that it was observed
#' @param fit (block model fit) The fit.
#' @param row,column (integer) The dyads.
#' @param unobserved (logical) What `sbm_dyad_means()` is told of the other dyads.
#' @noRd
fitted_means <- function(fit, row, column, unobserved = NA) {
  if (is.null(fit$seen_means) && is.na(unobserved)) {
    return(sbm_dyad_means(fit, row, column))
  }
  seen <- !is.na(dyad_values(fit$network, row, column))
  means <- numeric(length(row))
  if (any(seen)) means[seen] <- sbm_dyad_means(fit, row[seen], column[seen], observed = TRUE)
  if (!all(seen)) {
    means[!seen] <- sbm_dyad_means(fit, row[!seen], column[!seen], observed = unobserved)
  }
  means
}

#' Expected values, given whether each dyad was observed
#' @inheritParams fitted_means
#' @noRd
predicted_means <- function(fit, row, column) {
  fitted_means(with_typical_effort(fit), row, column, unobserved = FALSE)
}

#' Put the median effort and trials where there were none: what would have been seen there is not 0
#' @param fit (block model fit) The fit.
#' @noRd
with_typical_effort <- function(fit) {
  fill <- function(values) {
    none <- values == 0
    if (any(none)) replace(values, none, stats::median(values[!none])) else values
  }
  if (!is.null(fit$network$effort)) fit$network$effort <- lapply(fit$network$effort, fill)
  if (is.matrix(fit$trials)) fit$trials <- fill(fit$trials)
  fit
}

#' A matrix of some quantity of every dyad, computed a few columns at a time
#' @param x (network) The network.
#' @param quantity (function) Takes the `row` and `column` of dyads.
#' @noRd
for_every_dyad <- function(x, quantity) {
  check_cells(prod(x$dim), "A matrix of every dyad")
  values <- array(0, x$dim, dimnames(x))
  for (columns in in_batches(seq_len(x$dim[2]), x$dim[1])) {
    values[, columns] <- quantity(
      rep(seq_len(x$dim[1]), length(columns)), rep(columns, each = x$dim[1])
    )
  }
  if (x$type != "bipartite") diag(values) <- 0
  values
}

#' Cut nodes into runs that hold about 250,000 dyads
#' @param nodes (integer) Rows or columns.
#' @param partners (integer) How many dyads each has.
#' @noRd
in_batches <- function(nodes, partners) {
  split(nodes, (seq_along(nodes) - 1L) %/% as.integer(ceiling(2.5e5 / partners)))
}

#' The `row` and `column` of the dyads of some rows, with an undirected dyad at its first node
#' @param x (network) The network.
#' @param rows (integer) The rows.
#' @noRd
dyads_of_rows <- function(x, rows) {
  dyads <- list(row = rep(rows, each = x$dim[2]), column = rep(seq_len(x$dim[2]), length(rows)))
  if (x$type == "directed") dyads <- lapply(dyads, `[`, dyads$row != dyads$column)
  each_dyad_once(dyads, x$type)
}

#' @param x (network) The network.
#' @param dyads (list) Their `row` and `column`.
#' @noRd
named_dyads <- function(x, dyads) {
  data.frame(from = node_names(x)[dyads$row], to = node_names(x, "columns")[dyads$column])
}

#' The `row` and `column` of the dyads that a user names
#' @param newdata (any) Must be a data frame of names.
#' @param x (network) The network.
#' @noRd
match_dyads <- function(newdata, x) {
  if (!is.data.frame(newdata) || ncol(newdata) < 2) {
    abort_argument(newdata, "newdata", "a data frame with the columns `from` and `to`")
  }
  ends <- conventional_pair_columns(names(newdata)) %||% 1:2
  dyads <- Map(function(end, side) {
    match_nodes(
      label_text(newdata[[end]]), node_names(x, side),
      "{.arg newdata} names nodes that the network does not have there: {list_names(absent)}."
    )
  }, c(row = ends[1], column = ends[2]), c("rows", "columns"))
  if (x$type != "bipartite" && any(dyads$row == dyads$column)) {
    abort_input("Row {which(dyads$row == dyads$column)[1]} of {.arg newdata} pairs a node with
                 itself.")
  }
  dyads
}
