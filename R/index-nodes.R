#' Who is a specialist, and who a hub
#'
#' Indices of each node, with intervals for what the node gives on average when the site
#' is sampled again with the same effort: see [site_intervals].
#'
#' | Name | Value |
#' |---|---|
#' | `degree` | The number of partners |
#' | `strength` | The sum of its shares of its partners' totals (species strength) |
#' | `d_prime` | Specialisation d', from 0 if it uses partners as they come, to 1 |
#' | `partner_diversity` | Shannon's entropy of its partners' shares |
#' | `c` | 1 less the sum of the squared shares of its weight that go to each module |
#' | `z` | Its weight inside its module, standardised among that module's nodes of its side |
#' | `completeness` | The partners seen, over Chao's lower bound for all of them |
#'
#' The first four equal those of `specieslevel()` in the package bipartite. `c` and `z` use the
#' modules of [find_modules()] and the weights as they are, so they equal those of its `czvalues()`
#' on a 0/1 web. `completeness` counts the sampling units in which each partner was seen, or the
#' visits of a bare matrix, and is an upper bound.
#'
#' A one-mode network's nodes come once each, with the `side` `"nodes"`. They have `degree`,
#' `partner_diversity`, `c` and `z`, for which links count in either direction, and these:
#'
#' | Name | Value |
#' |---|---|
#' | `out_degree`, `in_degree` | The links in its row (consumers), and in its column (prey) |
#' | `strength` | The sum of its links' values |
#' | `transitivity` | The share of the pairs of its partners that are linked |
#' | `trophic_level` | 1 without prey; otherwise 1 more than its prey's mean level (Levine) |
#' | `omnivory` | The variance of its prey's levels |
#'
#' A link runs from the prey's row to the consumer's column, and each prey weighs by its share of
#' that column. Self-loops are ignored. A directed `degree` is the sum of those out and in.
#'
#' A species that was seen seldom looks like a specialist whatever it does. Unless it was seen in 3
#' sampling units, or in a bare matrix with 3 partners, it keeps its estimates and has `NA` limits,
#' with the reason.
#'
#' @inheritSection network_indices Missing dyads and effort
#' @inheritParams network_indices
#' @param indices (character) The indices; by default all that the type of network has.
#' @return A data frame with a row for each node and index: `side`, `node`, `term`, `estimate`,
#'   `std.error`, `conf.low`, `conf.high` and `reason`. For a list, `network` comes first.
#' @references Blüthgen, N., Menzel, F. and Blüthgen, N. (2006). Measuring specialization in species
#'   interaction networks.
#'
#' Levine, S. (1980). Several measures of trophic structure applicable to complex food webs.
#'
#' Olesen, J. M., Bascompte, J., Dupont, Y. L. and Jordano, P. (2007). The modularity of pollination
#'   networks.
#' @examples
#' nodes <- node_indices(example_network("memmott1999"), c("degree", "d_prime"))
#' subset(nodes, side == "rows" & term == "d_prime")
#'
#' levels <- node_indices(example_network("tuesday_lake"), "trophic_level")
#' head(levels[order(-levels$estimate), ])
#' @family one site
#' @export
node_indices <- function(x, indices = NULL, level = 0.95, type = NULL) {
  read <- read_indices(indices, node_index_traits, functions = FALSE)
  check_level(level)
  if (is_network_list(x)) {
    return(site_tables(x, function(web) node_indices(web, indices, level), type))
  }
  x <- site_web(x, type, "node_indices()")
  read <- indices_for(read, x, is.null(indices))
  listed <- list_nodes(x)
  nodes <- length(listed$node)
  brittle <- index_trait(read, "brittle")
  groups <- deletion_groups(x, brittle = brittle)
  check_cells(length(read) * nodes * sum(groups), "Resampling these indices of every node", 2)
  names <- index_names(read)
  values <- node_index_values(x, names, suit_type(read, x), groups)
  for_terms <- function(values) rep(values, each = nodes)
  values$brittle <- for_terms(brittle)

  obstacle <- index_obstacles(read, x)
  obstacle[names == "completeness" & is.na(obstacle)] <- completeness_obstacle(x)
  reason <- for_terms(obstacle)
  values$estimate[!is.na(reason) | !is.finite(values$estimate)] <- NA_real_
  undefined <- is.na(reason) & is.na(values$estimate) & listed$links > 0
  reason[undefined] <- for_terms(undefined_node_reasons[names])[undefined]
  reason[is.na(reason)] <- rep(seldom_seen_reasons(x), length(read))[is.na(reason)]
  traits <- sapply(c("scale", "lower", "upper"), index_trait, indices = read, simplify = FALSE)
  limits <- site_limits(values, x, lapply(traits, for_terms), level, reason)
  new_site_table(
    c(
      list(
        side = rep(listed$side, length(read)), node = rep(listed$node, length(read)),
        term = for_terms(names(read)), estimate = values$estimate
      ),
      limits
    ),
    paste0("Indices of the nodes\n", describe_level(level), " ", site_method(x)$intervals),
    c(site_note(x), index_notes(x, read))
  )
}

#' The `side`, name (`node`) and number of `links` of each row and column, or each one-mode node
#' @param x (`exchnet_network`) The network.
#' @noRd
list_nodes <- function(x) {
  sides <- node_sides(x)
  list(
    side = rep(if (x$type == "bipartite") sides else "nodes", x$dim[seq_along(sides)]),
    node = unlist(lapply(sides, node_names, x = x)),
    links = unlist(link_counts(x)[sides], use.names = FALSE)
  )
}

#' The indices of the nodes in a web and in its resamples, with the nodes varying fastest
#' @inheritParams index_values
#' @param names (character) The indices.
#' @noRd
node_index_values <- function(x, names, usable, groups) {
  modules <- starting_modules(x, any(c("c", "z") %in% names))
  values <- call_core(core_node_indices(x, names[usable], modules, groups))
  if (all(usable)) {
    return(values)
  }
  at <- rep(usable, each = length(values$estimate) / sum(usable))
  at <- ifelse(at, cumsum(at), NA)
  lapply(values, function(part) if (is.matrix(part)) part[, at, drop = FALSE] else part[at])
}

undefined_node_reasons <- c(
  d_prime = "Undefined: the node has no choice of partners.",
  z = "Undefined: no other node in its module differs from it.",
  transitivity = "Undefined: the node has one partner.",
  trophic_level = "Undefined: the node is fed by a loop that no basal species feeds.",
  omnivory = "Undefined: the node has no prey, or no trophic level."
)

least_sightings <- 3

#' For each of `list_nodes()`, why it has no interval, or NA
#' @param x (`exchnet_network`) From `site_web()`.
#' @noRd
seldom_seen_reasons <- function(x) {
  by_units <- count_units(x) > 0L
  seen <- if (by_units) call_core(core_node_frequencies(x)) else link_counts(x)
  seldom <- sprintf(
    "No interval: seen %s fewer than %d %s, which is too seldom to judge the node by.",
    if (by_units) "in" else "with", least_sightings, if (by_units) "sampling units" else "partners"
  )
  seen <- unlist(seen[node_sides(x)], use.names = FALSE)
  ifelse(seen == 0, "The node has no link.", ifelse(seen < least_sightings, seldom, NA_character_))
}

#' The tables of several networks as one; a network that is refused is left out, with a note
#' @inheritParams estimates_by_network
#' @noRd
site_tables <- function(networks, estimator, type) {
  tables <- results_by_network(networks, estimator, type)
  refused <- vapply(tables, inherits, NA, "exchnet_error")
  notes <- c(lapply(tables[!refused], attr, "notes"), lapply(tables[refused], refusal_text))
  tables <- tables[!refused]
  network <- rep(names(tables), vapply(tables, nrow, 1L))
  new_site_table(
    c(list(network = network), data.table::rbindlist(tables)), attr(tables[[1L]], "title"),
    label_remarks(unlist(notes), rep(names(notes), lengths(notes))),
    setdiff(class(tables[[1L]]), c("exchnet_site_table", "data.frame"))
  )
}
