# Which networks share a treatment, a stratum or a cluster.

#' The `groups`, `strata` and `cluster` of the networks, as factors
#' @param networks (named list) From `try_networks()`.
#' @inheritParams compare_networks
#' @noRd
comparison_design <- function(networks, groups, strata, cluster) {
  if (is.null(groups)) {
    if (!is.null(strata) || !is.null(cluster)) {
      abort_input("{.arg strata} and {.arg cluster} need {.arg groups}.")
    }
    return(list())
  }
  given <- list(groups = groups, strata = strata %||% integer(length(networks)), cluster = cluster)
  design_labels(given, names(networks), site_columns(networks))
}

#' The columns of `network_table()`; NA for a network that was refused
#' @inheritParams comparison_design
#' @noRd
site_columns <- function(networks) {
  usable <- !vapply(networks, inherits, NA, "error")
  if (!any(usable)) check_two_left(0L, networks)
  table <- network_table(networks[usable])[ifelse(usable, cumsum(usable), NA), , drop = FALSE]
  replace(table, "network", list(names(networks)))
}

#' @param given (named list) The user's labels, or the names of columns. NULL ones are left out.
#' @param names (character) The networks' names.
#' @param columns (data frame) What is known of each network.
#' @noRd
design_labels <- function(given, names, columns) {
  given <- Filter(Negate(is.null), given)
  Map(function(labels, arg) {
    if (rlang::is_string(labels) && is.null(names(labels))) {
      labels <- site_column(labels, columns, arg)
    }
    match_labels(labels, names, arg)
  }, given, names(given))
}

#' @param name (string) The column that is wanted.
#' @inheritParams design_labels
#' @param arg (string) The argument's name.
#' @noRd
site_column <- function(name, columns, arg) {
  if (!name %in% names(columns)) {
    abort_input(c(
      "{.arg {arg}} names {.val {name}}, which is not a column of the sites.",
      i = "They have {list_names(names(columns), 20)}. A column of the visits stays with the
           networks only if it is constant within each."
    ))
  }
  unname(columns[[name]])
}

#' One label for each network
#' @param labels (any) What the user gave.
#' @param names (character) The networks' names.
#' @param arg (string) The argument's name.
#' @noRd
match_labels <- function(labels, names, arg) {
  named <- !is.null(names(labels))
  if (!is.atomic(labels) || is.raw(labels) || (!named && length(labels) != length(names))) {
    abort_argument(labels, arg, sprintf("a label for each of the %d networks", length(names)))
  }
  if (named) {
    repeated <- intersect(names(labels)[duplicated(names(labels))], names)
    if (length(repeated) > 0L) abort_input("{.arg {arg}} names {.val {repeated}} more than once.")
    labels <- labels[match(names, names(labels))]
  }
  if (anyNA(labels)) {
    abort_input("{.arg {arg}} gives no label for {.val {names[is.na(labels)]}}.")
  }
  as_groups(labels)
}

#' A factor whose levels are not in the locale's order, which differs between machines
#' @param labels (vector) The labels.
#' @noRd
as_groups <- function(labels) {
  if (is.character(labels)) labels <- factor(labels, sort(unique(labels), method = "radix"))
  factor(labels)
}

#' The replicates of a design: the networks, or those of one group in one cluster
#'
#' Labels move within a cluster that holds several groups, and otherwise between clusters.
#' @param design (list) The factors `groups`, `strata` and perhaps `cluster`.
#' @return The replicate that each network is `of`, and the replicates' `groups` and `strata`.
#' @noRd
replicate_cells <- function(design) {
  cluster <- as.integer(design$cluster %||% seq_along(design$groups))
  groups <- as.integer(design$groups)
  strata <- as.integer(design$strata)
  varies <- function(labels) stats::ave(labels, cluster, FUN = function(own) diff(range(own))) > 0
  split_up <- !varies(groups) & varies(strata)
  if (any(split_up)) {
    abort_input(c(
      "The cluster {.val {as.character(design$cluster[split_up][1])}} has one group in several
       strata.",
      i = "Its label cannot move within a stratum. Leave {.arg strata} out."
    ))
  }
  # A cluster with several groups is a stratum, and one replicate of each group.
  of <- rank_keys(list(cluster, groups))
  first <- match(seq_len(max(of, 0L)), of)
  within <- rank_keys(list(varies(groups), ifelse(varies(groups), cluster, strata)))
  list(of = of, groups = design$groups[first], strata = within[first])
}

#' Stop unless group labels can be permuted
#' @param cells (list) From `replicate_cells()`.
#' @noRd
check_replication <- function(cells) {
  groups <- cells$groups
  if (nlevels(groups) < 2L || nlevels(groups) == length(groups)) {
    abort_input(c(
      "A test of {.arg groups} needs at least two, and several replicates in one of them.",
      i = "{length(groups)} replicate{?s} gave a value, in {nlevels(groups)} group{?s}.",
      i = "To compare single networks, leave {.arg groups} out."
    ))
  }
  if (all(rowSums(table(cells$strata, groups) > 0L) < 2L)) {
    abort_input(c(
      "No stratum holds networks of two groups, so {.arg strata} leaves nothing to test.",
      i = "If whole sites or studies share a treatment, give them as {.arg cluster}."
    ))
  }
}
