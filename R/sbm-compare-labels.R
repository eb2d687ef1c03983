#' Compare two groupings of the same nodes
#'
#' The names of the groups do not matter: the distance is the fewest nodes that must change group,
#' over all ways to pair the groups of `a` with those of `b`.
#'
#' Nodes are matched by name when both groupings are named, and by position otherwise. Nodes that
#' are absent or `NA` in one of them are left out, and counted. Each may have up to 1,000 groups.
#'
#' @param a,b (vector, list or fit) A group for each node, as numbers, text or a factor;
#'   `list(rows, columns)` of those; or a fit from [fit_sbm()].
#' @return A list of class `exchnet_label_comparison`:
#'
#'   * `confusion`: the counts of nodes by group, with `a` in the rows;
#'   * `matching`: the group of `b` that is paired with each group of `a`, or `NA`;
#'   * `distance`, and its share of the `nodes` compared, `error_rate`;
#'   * `ari`: the adjusted Rand index, which is 1 for equal groupings and 0 on average by chance;
#'   * `omitted`: the number of nodes left out.
#'
#'   For a bipartite network each has two elements, `rows` and `columns`.
#' @references "Consistency and Asymptotic Normality of Stochastic Block Models Estimators from
#'   Sampled Data", Definitions 2.15 and 2.20.
#' @examples
#' compare_labels(c(ann = 1, bo = 1, cy = 2, di = 2), c(di = "x", cy = "x", bo = "x", ann = "y"))
#' @family blocks
#' @export
compare_labels <- function(a, b) {
  a <- as_groupings(if (!missing(a)) a, "a")
  b <- as_groupings(if (!missing(b)) b, "b")
  if (length(a) != length(b)) {
    abort_input(c(
      "One grouping has rows and columns, and the other has one set of nodes.",
      i = "Pick a side, as in {.code block_labels(fit)$rows}."
    ))
  }
  sides <- Map(compare_groupings, a, b)
  result <- if (length(sides) == 1) {
    sides[[1]]
  } else {
    fields <- Map(list, rows = sides$rows, columns = sides$columns)
    c(fields[1:2], lapply(fields[-(1:2)], unlist))
  }
  structure(c(list(format = 1L), result), class = "exchnet_label_comparison")
}

#' @param labels (any) Must be one grouping, or two. They are returned as a list.
#' @param arg (string) The argument's name.
#' @noRd
as_groupings <- function(labels, arg) {
  if (inherits(labels, "exchnet_sbm")) labels <- block_labels(labels)
  sides <- if (rlang::is_bare_list(labels, 2)) order_sides(labels) else list(labels)
  for (side in sides) {
    plain <- typeof(side) %in% c("logical", "integer", "double", "character")
    if (!plain || length(side) == 0 || length(dim(side)) > 1) {
      abort_argument(side, arg, "a group for each node, list(rows, columns) of those, or a fit")
    }
  }
  sides
}

#' @param a,b (vector) Two groupings.
#' @noRd
compare_groupings <- function(a, b) {
  total <- length(a)
  if (!is.null(names(a)) && !is.null(names(b))) {
    twice <- c(names(a)[anyDuplicated(names(a))], names(b)[anyDuplicated(names(b))])
    if (length(twice) > 0) abort_input("Two nodes are both named {.val {twice[1]}}. Rename one.")
    total <- length(union(names(a), names(b)))
    b <- b[match(names(a), names(b))]
  } else if (length(a) != length(b)) {
    abort_input("{.arg a} has {length(a)} node{?s}, {.arg b} has {length(b)}. Name them to match.")
  }
  both <- !is.na(a) & !is.na(b)
  if (!any(both)) abort_input("No node has a group in both {.arg a} and {.arg b}. Check the names.")
  a <- factor(a[both])
  b <- factor(b[both])
  if (max(nlevels(a), nlevels(b)) > 1000) {
    abort_limit("There are {max(nlevels(a), nlevels(b))} groups, and the limit is 1,000.")
  }
  confusion <- table(a = a, b = b)
  partner <- best_assignment(confusion)
  distance <- length(a) - sum(confusion[cbind(seq_along(partner), partner)], na.rm = TRUE)
  list(
    confusion = confusion, matching = stats::setNames(levels(b)[partner], levels(a)),
    distance = distance, error_rate = distance / length(a), ari = adjusted_rand(confusion),
    nodes = length(a), omitted = total - length(a)
  )
}

#' @param confusion (matrix) Counts of nodes by their two groups.
#' @noRd
adjusted_rand <- function(confusion) {
  # Equal groupings are the only case in which the ratio below can be 0 / 0.
  if (all(sum(confusion > 0) == dim(confusion))) {
    return(1)
  }
  pairs <- function(counts) sum(choose(counts, 2))
  within <- c(pairs(rowSums(confusion)), pairs(colSums(confusion)))
  chance <- prod(within) / pairs(sum(confusion))
  (pairs(confusion) - chance) / (mean(within) - chance)
}

#' The pairing of rows with columns that has the largest sum, by the Hungarian method
#' @param gain (matrix) The worth of each pair.
#' @return The column of each row; NA for a row left over.
#' @noRd
best_assignment <- function(gain) {
  if (nrow(gain) > ncol(gain)) {
    return(match(seq_len(nrow(gain)), best_assignment(t(gain))))
  }
  cost <- -t(matrix(as.double(gain), nrow(gain)))
  price <- numeric(nrow(cost))
  owner <- integer(nrow(cost))
  for (row in seq_len(ncol(cost))) {
    # Dijkstra's search for the cheapest chain of swaps that ends in a free column.
    distance <- cost[, row] - price
    previous <- integer(length(price))
    open <- rep(TRUE, length(price))
    repeat {
      nearest <- which(open & distance == min(distance[open]))
      column <- nearest[which.min(owner[nearest])]
      if (owner[column] == 0) break
      open[column] <- FALSE
      reduced <- cost[, owner[column]] - price
      through <- distance[column] + reduced - reduced[column]
      better <- open & through < distance
      distance[better] <- through[better]
      previous[better] <- column
    }
    price[!open] <- price[!open] + distance[!open] - distance[column]
    while (previous[column] > 0) {
      owner[column] <- owner[previous[column]]
      column <- previous[column]
    }
    owner[column] <- row
  }
  match(seq_len(ncol(cost)), owner)
}

#' @export
print.exchnet_label_comparison <- function(x, ...) {
  check_result(x, "exchnet_label_comparison", "compare_labels()")
  tables <- if (is.list(x$confusion)) x$confusion else list(nodes = x$confusion)
  for (side in seq_along(tables)) {
    writeLines(c(
      if (side > 1) "",
      sprintf(
        "%s of %s %s differ under the best pairing of groups. Adjusted Rand index: %.3f",
        format_count(x$distance[side]), format_count(x$nodes[side]), names(tables)[side],
        x$ari[side]
      ),
      if (x$omitted[side] > 0) sprintf("Left out, as absent or NA in one: %.0f", x$omitted[side])
    ))
    if (max(dim(tables[[side]])) <= 25) print(tables[[side]])
  }
  invisible(x)
}
