# Networks that share their labels: the sets of nodes, and who is who in each.

#' The `parts`, `places` and `sets` of a model in which a node has one label, and its families
#' @param sides (any) The user's argument.
#' @param family (list) The user's for each network, or NULL.
#' @inheritParams specify_shared_means
#' @noRd
specify_shared_labels <- function(networks, sides, family, trials, settings) {
  sides <- as_node_sets(sides, networks)
  sets <- unique(unlist(sides))
  places <- lapply(seq_along(sides), function(k) {
    list(tie = k, sets = match(sides[[k]], sets), members = list(rows = NULL, columns = NULL))
  })
  for (set in sets) {
    side <- vapply(sides, match, 0L, x = set)
    held <- which(!is.na(side))
    members <- match_set(networks[held], side[held], set)
    for (k in seq_along(held)) places[[held[k]]]$members[[side[held[k]]]] <- members[[k]]
  }
  parts <- in_each_network(networks, function(x, family, trials) {
    candidates <- candidate_families(x$facts, family, trials, settings$degree_corrected)
    part <- specify_part(x, candidates[1], trials, settings, !is.null(family))
    if (length(candidates) > 1) part$family <- fit_best_family(part, candidates, list())$family
    part
  }, family, trials)
  chosen <- vapply(parts, `[[`, "", "family", USE.NAMES = FALSE)
  list(parts = parts, places = places, sets = sets, candidates = list(chosen))
}

#' The names of each network's sets
#' @inheritParams specify_shared_labels
#' @noRd
as_node_sets <- function(sides, networks) {
  if (is.null(sides)) {
    check_one_kind(
      vapply(networks, function(x) if (x$type == "bipartite") x$type else "one-mode", ""),
      "Name each network's sets of nodes in `sides`."
    )
    return(rep(list(sets_of(networks[[1]])), length(networks)))
  }
  if (!is.list(sides)) abort_argument(sides, "sides", "a list with the sets of each network")
  sides <- in_each_network(networks, function(x, sides) {
    count <- length(node_sides(x))
    names <- if (is.character(sides)) unique(sides[!is.na(sides) & nzchar(sides)])
    if (length(names) != count || length(sides) > 2) {
      wanted <- c("the name of one set of nodes", "the names of two different sets of nodes")[count]
      abort_argument(sides, "sides", sprintf("%s, since the network is %s", wanted, x$type))
    }
    names
  }, for_each_network(sides, networks, "sides", TRUE))
  holders <- table(unlist(sides))
  for (name in names(sides)) {
    if (all(holders[sides[[name]]] == 1)) {
      abort_input("Network {.val {name}} has the sets {.val {sides[[name]]}}, which no other has.
                   Check {.arg sides}, or fit it alone.")
    }
  }
  unname(sides)
}

#' The numbers that the nodes of some networks have in their set
#' @param networks (named list) Those that have the set.
#' @param sides (integer) The side that it is in each.
#' @param set (string) Its name.
#' @noRd
match_set <- function(networks, sides, set) {
  sides <- c("rows", "columns")[sides]
  names <- Map(function(x, side) x$nodes[[side]][["name"]], networks, sides)
  advice <- "Nodes are matched by name, or by position if no network names them."
  check_one_kind(ifelse(lengths(names) > 0, "named", "unnamed"), advice)
  if (is.null(names[[1]])) {
    counts <- mapply(function(x, side) length(node_names(x, side)), networks, sides)
    check_one_kind(stats::setNames(sprintf("of %d %s", counts, set), names(counts)), advice)
    return(lapply(counts, seq_len))
  }
  all <- sort(unique(unlist(names, use.names = FALSE)), method = "radix")
  members <- lapply(names, match, all)
  seats <- tabulate(unlist(members))
  apart <- which(vapply(members, function(own) all(seats[own] == 1), NA))
  if (length(networks) > 1 && length(apart) > 0) {
    odd <- max(apart)
    abort_input(c(
      "None of the {sides[odd]} of network {.val {names(networks)[odd]}} is among the {set} of
       another network. They are {list_names(names[[odd]], 3)}.",
      i = "Check the spelling, and whether the network is transposed. If these are other nodes, give
           them a set of their own in {.arg sides}, or use {.code share = \"means\"}."
    ))
  }
  members
}
