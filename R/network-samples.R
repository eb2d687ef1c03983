# A network's `samples` hold the links of each sampling unit: `names` and `effort` have a value for
# each unit, and the entries (`unit`, `row`, `column`, `value`) add up to the network's links.

entry_parts <- c("unit", "row", "column", "value")

#' Give a network its sampling units
#' @param x (network) The network.
#' @param samples (list) Units whose entries may repeat, in any order. They add up to the pairs that
#'   `x` was made from.
#' @param symmetrize (string or NULL) How the two directions of those pairs were folded.
#' @noRd
with_samples <- function(x, samples, symmetrize = NULL) {
  entries <- samples[entry_parts]
  entries <- subset_parts(entries, which(entries$row > 0 & entries$column > 0 & entries$value != 0))
  entries <- merge_entries(subset_parts(entries, is_observed(x, entries)))
  if (x$type == "undirected") {
    if (!identical(symmetrize, "sum")) entries <- one_direction(entries, x, is.null(symmetrize))
    entries <- merge_entries(both_ways(entries))
  }
  x$samples <- c(list(names = samples$names, effort = samples[["effort"]]), entries)
  x
}

#' @param parts (list) Vectors of one length.
#' @param which (integer or logical) The items to keep of each.
#' @noRd
subset_parts <- function(parts, which) lapply(parts, `[`, which)

#' @param x (network) The network.
#' @param pairs (list) `row` and `column`.
#' @noRd
is_observed <- function(x, pairs) {
  if (x$facts$missing > 0) {
    return(!is.na(dyad_values(x, pairs$row, pairs$column)))
  }
  x$type == "bipartite" | pairs$row != pairs$column
}

#' @param pairs (list) `row`, `column` and any more vectors of their length.
#' @noRd
turned <- function(pairs) replace(pairs, c("row", "column"), pairs[c("column", "row")])

#' @inheritParams turned
#' @noRd
both_ways <- function(pairs) Map(c, pairs, turned(pairs))

#' Number the distinct combinations of some vectors, in their sorted order
#' @param keys (list) Integer vectors of one length. An NA in any gives NA.
#' @noRd
rank_keys <- function(keys) {
  if (length(keys[[1]]) == 0) {
    return(integer())
  }
  data.table::frankv(unname(keys), ties.method = "dense", na.last = "keep")
}

#' Add up repeated entries, and put them in the stored order
#' @param entries (list) `unit`, `row`, `column` and `value`.
#' @noRd
merge_entries <- function(entries) {
  key <- rank_keys(entries[c("unit", "column", "row")])
  source <- integer(max(key, 0L))
  source[key] <- seq_along(key)
  value <- sum_by(as.double(entries$value), key, length(source))
  replace(subset_parts(entries[entry_parts], source[value != 0]), "value", list(value[value != 0]))
}

#' Of each undirected link, the entries of the direction that gave it its value
#' @param entries (list) Merged entries.
#' @param x (network) An undirected one.
#' @param must_agree (flag) Whether a pair listed both ways must be so in each unit.
#' @noRd
one_direction <- function(entries, x, must_agree) {
  upper <- entries$row < entries$column
  ends <- list(row = pmin(entries$row, entries$column), column = pmax(entries$row, entries$column))
  dyad <- rank_keys(ends)
  total <- function(values) sum_by(as.double(values), dyad, max(dyad, 0L))[dyad]
  if (must_agree) {
    signed <- c(ends, list(unit = entries$unit, value = ifelse(upper, 1, -1) * entries$value))
    uneven <- merge_entries(subset_parts(signed, total(upper) > 0 & total(!upper) > 0))
    if (length(uneven$row) > 0) abort_asymmetric(dimnames(x), c(uneven$row[1], uneven$column[1]))
  }
  gap <- function(side) abs(total(entries$value * side) - dyad_values(x, ends$row, ends$column))
  subset_parts(entries, upper == (gap(upper) <= gap(!upper)))
}

#' The units, with only some of their entries
#' @param samples (list) A network's `samples`.
#' @param which (integer or logical) The entries to keep.
#' @noRd
pick_entries <- function(samples, which) {
  replace(samples, entry_parts, subset_parts(samples[entry_parts], which))
}

#' @param samples (list) A network's `samples`, whose nodes have been renumbered.
#' @noRd
sort_entries <- function(samples) {
  pick_entries(samples, order(samples$unit, samples$column, samples$row, na.last = NA))
}

#' The network of some sampling units, on the same nodes, with their share of the effort
#' @param x (network) One with `samples`.
#' @param units (integer or logical) The units, as an index. A repeated one counts again.
#' @noRd
network_of_units <- function(x, units) {
  samples <- x$samples
  count <- length(samples$names)
  units <- seq_len(count)[units]
  if (length(units) == 0 || anyNA(units)) abort_input("Choose among the {count} sampling unit{?s}.")
  sizes <- tabulate(samples$unit, count)
  kept <- pick_entries(samples, sequence(sizes[units], (cumsum(sizes) - sizes + 1L)[units]))
  kept$unit <- rep.int(seq_along(units), sizes[units])
  kept[c("names", "effort")] <- list(make.unique(samples$names[units]), samples$effort[units])
  effort <- samples$effort %||% rep(1, count)
  x[c("values", "samples", "effort", "origin")] <- list(
    compress_pairs(kept, x$dim, "bipartite", kept$value), kept,
    scale_effort(x$effort, sum(effort[units]) / sum(effort), x$type), NULL
  )
  with_facts(x)
}

#' Each unit's effort: its own, or an even share of the network's one effort; else NULL
#' @param x (network) The network.
#' @noRd
unit_efforts <- function(x) {
  count <- length(x$samples$names)
  whole <- if (count > 0) whole_effort(x)
  x$samples$effort %||% if (!is.null(whole)) rep(whole / count, count)
}

#' `network_pairs()` with each link split into its units; the other pairs have the `unit` NA
#' @param x (network) One with `samples`.
#' @param unlisted (0 or NA) What the pairs that are left out are.
#' @noRd
unit_pairs <- function(x, unlisted) {
  pairs <- network_pairs(x, unlisted)
  pairs <- subset_parts(pairs, pairs$weight %in% c(0, NA))
  pairs$unit <- rep(NA_integer_, length(pairs$row))
  stats::setNames(Map(c, x$samples[c("row", "column", "value", "unit")], pairs), names(pairs))
}

#' @param x (network) One with `samples`, whose other parts are sound.
#' @noRd
has_usable_samples <- function(x) {
  samples <- x$samples
  is.list(samples) && are_unit_names(samples[["names"]], samples[["effort"]]) &&
    are_sorted_keys(samples[c("unit", "column", "row")], c(length(samples$names), rev(x$dim))) &&
    are_entry_values(samples, x) && entries_add_up(samples, x)
}

#' @param names,effort (any) Should be the units' names, and NULL or their efforts.
#' @noRd
are_unit_names <- function(names, effort) {
  are_texts(names) && length(names) > 0 && !anyNA(names) && !anyDuplicated(names) &&
    (is.null(effort) || are_numbers(effort, length(names), 1e-30, 1e30))
}

#' @param keys (list) Should be integer vectors of one length: distinct items, in sorted order.
#' @param most (integer) The largest value of each vector.
#' @noRd
are_sorted_keys <- function(keys, most) {
  size <- length(keys[[1]])
  fits <- function(key, most) is.integer(key) && are_numbers(key, size, 1, most)
  all(mapply(fits, keys, most)) && call_core(core_keys_ascend(keys))
}

#' @param samples (list) Units with sound keys.
#' @param x (network) Their network.
#' @noRd
are_entry_values <- function(samples, x) {
  value <- samples[["value"]]
  is.double(value) && are_numbers(value, length(samples$unit), -largest_value, largest_value) &&
    all(value != 0) && all(is_observed(x, samples))
}

#' @inheritParams are_entry_values
#' @noRd
entries_add_up <- function(samples, x) {
  links <- network_links(x)
  links$value <- -links$value
  both <- Map(c, samples[names(links)], links)
  left <- compress_pairs(both, x$dim, "bipartite", both$value)$value
  all(abs(left) <= 1e-9 * max(abs(both$value), 0))
}
