# A joint fit has `parts`, one for each network, which have the fields of a fit but no path. Its
# `places` say where each stands: its `tie`, its `sets` of nodes and, where nodes are matched by
# name, its `members`. A fit of one network is its own only part.

#' @param fit (any) A fit of either kind, or the fields that define its model.
#' @noRd
is_joint <- function(fit) is.list(fit) && !is.null(fit[["parts"]])

#' @inheritParams is_joint
#' @noRd
parts_of <- function(fit) fit[["parts"]] %||% list(fit)

#' @inheritParams is_joint
#' @noRd
places_of <- function(fit) {
  fit[["places"]] %||% list(list(tie = 1L, sets = seq_along(node_sides(fit)), members = NULL))
}

#' The names of the sets of nodes
#' @inheritParams is_joint
#' @noRd
sets_of <- function(fit) {
  fit[["sets"]] %||% if (fit$type == "bipartite") c("rows", "columns") else "nodes"
}

#' The names of a column or a term that each set has
#' @inheritParams is_joint
#' @param what (string) Their ending.
#' @noRd
set_terms <- function(fit, what) {
  prefixes <- vapply(sets_of(fit), function(set) {
    switch(set, rows = "row_", columns = "column_", nodes = "", paste0(set, "_"))
  }, "")
  make.unique(paste0(prefixes, what))
}

#' Change each part
#' @inheritParams is_joint
#' @param change (function) Takes a part, and its item of each of `...`.
#' @param ... Lists with an item for each part, or one for all.
#' @noRd
map_parts <- function(fit, change, ...) {
  parts <- .mapply(change, list(parts_of(fit), ...), NULL)
  if (is_joint(fit)) fit$parts[] <- parts else fit <- parts[[1]]
  fit
}

#' @inheritParams is_joint
#' @param holds (function) Takes a part, and gives a flag.
#' @noRd
any_part <- function(fit, holds) any(vapply(parts_of(fit), holds, NA))

#' The labels as the core takes them
#' @inheritParams is_joint
#' @noRd
part_labels <- function(fit) lapply(parts_of(fit), `[[`, "labels")

#' For each set, a matrix with a row for each of its nodes
#' @inheritParams is_joint
#' @param values (list) For each part, the `rows` and the `columns`: vectors or matrices.
#' @noRd
gather_sets <- function(fit, values) {
  places <- places_of(fit)
  gathered <- lapply(seq_along(sets_of(fit)), function(set) {
    sides <- vapply(places, function(place) match(set, place$sets), 0L)
    held <- which(!is.na(sides))
    rows <- do.call(rbind, lapply(held, function(k) as.matrix(values[[k]][[sides[k]]])))
    members <- unlist(lapply(held, function(k) places[[k]]$members[[sides[k]]]))
    if (is.null(members)) rows else rows[match(seq_len(max(members)), members), , drop = FALSE]
  })
  stats::setNames(gathered, sets_of(fit))
}

#' The number of nodes of each set
#' @inheritParams is_joint
#' @noRd
count_set_nodes <- function(fit) {
  vapply(gather_sets(fit, lapply(parts_of(fit), `[[`, "isolated")), nrow, 0L)
}
