#' Pool several networks into one
#'
#' Adds the values of each pair over the networks, matching nodes by name. A species that a network
#' does not list was not seen there, so splitting a web's visits over sites and pooling them gives
#' the web back. Each sampling unit stays a unit, named after its network.
#'
#' A pair is `NA` if it is `NA` in every network that has both of its nodes, or if nobody watched
#' it. A network watched only its own nodes on a side that was declared in `nodes`, or whose effort
#' varies. A forbidden pair stays so unless another network observed it.
#'
#' Effort adds up over the networks that watched a pair. Networks without effort count as one each,
#' so that a pair watched at six sites does not look six times as strong as one watched at a single
#' site. If that gives every pair the same exposure, the result has no effort.
#'
#' The result is sparse if the pooled effort is still a row's times a column's: that is, if on one
#' side the networks' efforts are even, or in proportion. Otherwise every pair has its own, and the
#' result is refused past `options(exchnet.max_cells)`.
#'
#' @param networks (list, or 3-d array) Networks of one type. Either all have effort or none has,
#'   and likewise sampling units.
#' @param type (string) As in [as_network()].
#' @return A network with the nodes of all, in the order in which they first appear, and the
#'   attributes that they have there. It keeps the columns that all the sites share.
#' @family networks
#' @examples
#' visits <- data.frame(
#'   plant = c("Rosa", "Rosa", "Salix"), insect = c("Apis", "Apis", "Bombus"),
#'   site = c("hill", "shore", "hill")
#' )
#' as.matrix(pool_networks(as_network(visits, by = "site")))
#' @export
pool_networks <- function(networks, type = NULL) {
  if (missing(networks) || !is_network_list(networks)) {
    abort_input("{.arg networks} must be a list of networks.")
  }
  networks <- lapply(name_networks(networks), one_network, type)
  check_alike(networks, "pooled", list(
    "having effort" = function(x) is.null(x$effort),
    "having sampling units" = function(x) is.null(x$samples)
  ))
  type <- networks[[1]]$type
  matched <- match_networks(networks)
  nodes <- matched$nodes
  places <- matched$places
  size <- c(nrow(nodes$rows), nrow(nodes$columns))
  draft <- list(
    size = size, names = list(nodes$rows[["name"]], nodes$columns[["name"]]), type = type,
    attributes = nodes, site = shared_site(networks)
  )
  declared <- Reduce(`&`, lapply(networks, function(x) x$declared %||% c(FALSE, FALSE)))
  if (any(declared)) draft$declared <- declared
  if (!is.null(networks[[1]]$samples)) {
    entries <- place_pairs(networks, places, function(x) x$samples[entry_parts])
    draft$samples <- pooled_units(networks, entries)
  }
  build_network(pool_values(draft, networks, places), list())
}

#' Some pairs of each network, one network after another, in the pooled numbering
#' @param networks (list) The networks.
#' @param places (list) For each, where its `rows` and `columns` are.
#' @param part (function) Gives a network's pairs.
#' @noRd
place_pairs <- function(networks, places, part) {
  parts <- Map(function(x, place) {
    pairs <- part(x)
    replace(pairs, c("row", "column"), list(place$rows[pairs$row], place$columns[pairs$column]))
  }, networks, places)
  sapply(names(parts[[1]]), simplify = FALSE, function(name) {
    unlist(lapply(parts, `[[`, name), use.names = FALSE)
  })
}

#' Add to a draft the networks' values, effort and forbidden pairs
#' @param draft (list) One without values.
#' @inheritParams place_pairs
#' @noRd
pool_values <- function(draft, networks, places) {
  placed <- function(part) place_pairs(networks, places, part)
  reach <- Map(pooled_reach, networks, places, list(draft$size))
  # Where most dyads are missing the observed ones are listed, which only works on equal nodes.
  listing <- function(x) all(x$dim == draft$size) && x$facts$missing > x$facts$observed
  if (all(vapply(networks, listing, NA))) draft$unlisted <- NA
  whole <- all(vapply(networks, function(x) x$facts$missing == 0, NA))
  pairs <- placed(if (whole) network_links else function(x) network_pairs(x, draft$unlisted %||% 0))
  names(pairs) <- c("row", "column", "weight")
  if (!whole) draft$inherited_forbidden <- placed(function(x) as.list(x$forbidden))
  even <- whole || is_evenly_missing(pairs, places, draft)
  effort <- if (even) effort_by_node(networks, reach, draft$type)
  draft <- if (is.null(effort)) {
    pool_dyads(draft, networks, places, reach)
  } else {
    c(draft, list(pairs = pairs, effort = effort))
  }
  exposures <- unlist(draft$effort, use.names = FALSE)
  if (is.null(networks[[1]]$effort) && length(unique(exposures[which(exposures > 0)])) < 2) {
    draft$effort <- NULL
  }
  draft
}

#' A network's effort on each of the pooled `rows` and `columns`; 0 on those that it did not watch
#' @param x (network) The network.
#' @param place (list) Where its `rows` and `columns` are among the pooled ones.
#' @param size (integer) The pooled rows and columns.
#' @noRd
pooled_reach <- function(x, place, size) {
  lapply(c(rows = 1, columns = 2), function(side) {
    effort <- x$effort[[c("rows", "columns")[side]]] %||% 1
    closed <- isTRUE(x$declared[side]) || any(effort != effort[1]) || !is.null(x$effort$dyads)
    replace(rep(if (closed) 0 else effort[1], size[side]), place[[side]], effort)
  })
}

#' Whether each pair that one network has as NA is NA in all that have its nodes
#' @param pairs (list) The networks' pairs, in the pooled numbering.
#' @param places (list) For each network, where its `rows` and `columns` are.
#' @param draft (list) The pooled draft.
#' @noRd
is_evenly_missing <- function(pairs, places, draft) {
  if (is.null(draft$unlisted)) pairs <- subset_parts(pairs, is.na(pairs$weight))
  counts <- compress_pairs(pairs, draft$size, "bipartite", rep(1, length(pairs$row)))
  pairs <- expand_columns(counts)
  holders <- 0
  for (place in places) {
    holders <- holders + (pairs$row %in% place$rows & pairs$column %in% place$columns)
  }
  all(counts$value == holders)
}

#' The pooled effort if it is a row's times a column's, else NULL
#'
#' It is if the networks' efforts on one side are in proportion to each other.
#' @param networks (list) The networks.
#' @param reach (list) For each, from `pooled_reach()`.
#' @param type (string) Their type.
#' @noRd
effort_by_node <- function(networks, reach, type) {
  shapes <- lapply(reach[[1]], function(effort) effort / max(effort))
  alike <- vapply(1:2, function(side) {
    all(vapply(reach, function(own) {
      isTRUE(all(abs(own[[side]] / max(own[[side]]) - shapes[[side]]) <= 1e-12 * shapes[[side]]))
    }, NA))
  }, NA)
  by_dyad <- any(vapply(networks, function(x) !is.null(x$effort$dyads), NA))
  if (by_dyad || !any(alike)) {
    return(NULL)
  }
  even <- alike & vapply(shapes, function(shape) all(shape == 1), NA)
  side <- if (even[2] || (alike[2] && !even[1])) 1 else 2
  effort <- shapes
  effort[[side]] <- Reduce(`+`, lapply(reach, function(own) own[[side]] * max(own[[3 - side]])))
  if (all(even)) {
    return(list(rows = effort$rows[1]))
  }
  if (type == "undirected") both_sides(sqrt(effort$rows * effort$columns)) else effort[!even]
}

#' Add to a draft the value and the exposure of every dyad
#' @param draft (list) One without values.
#' @inheritParams effort_by_node
#' @inheritParams is_evenly_missing
#' @noRd
pool_dyads <- function(draft, networks, places, reach) {
  check_cells(prod(draft$size), "Pooling these networks", copies = 12)
  values <- exposure <- array(0, draft$size)
  held <- observed <- array(FALSE, draft$size)
  for (k in seq_along(networks)) {
    rows <- places[[k]]$rows
    columns <- places[[k]]$columns
    own <- as.matrix(networks[[k]])
    exposed <- outer(reach[[k]]$rows, reach[[k]]$columns)
    exposed[rows, columns] <- network_exposure(networks[[k]]) * !is.na(own)
    exposure <- exposure + exposed
    values[rows, columns] <- values[rows, columns] + replace(own, is.na(own), 0)
    held[rows, columns] <- TRUE
    observed[rows, columns] <- observed[rows, columns] | !is.na(own)
  }
  if (draft$type != "bipartite") diag(exposure) <- 0
  unobserved <- exposure == 0 | (held & !observed)
  values[unobserved] <- exposure[unobserved] <- NA
  draft$unlisted <- NULL
  c(draft, list(matrix = values, effort = simplest_effort(exposure, draft$type)))
}

#' @param networks (named list) Networks with sampling units.
#' @param entries (list) Their units' entries, one network after another.
#' @noRd
pooled_units <- function(networks, entries) {
  names <- lapply(networks, function(x) x$samples$names)
  sizes <- vapply(networks, function(x) length(x$samples$unit), 1L, USE.NAMES = FALSE)
  counts <- lengths(names, use.names = FALSE)
  entries$unit <- entries$unit + rep(cumsum(counts) - counts, sizes)
  effort <- lapply(networks, unit_efforts)
  c(list(
    names = make.unique(paste(rep(names(networks), counts), unlist(names), sep = ".")),
    effort = if (all(lengths(effort) > 0)) unlist(effort, use.names = FALSE)
  ), entries)
}

#' The columns that have one value at all the networks' sites, or NULL
#' @param networks (list) The networks.
#' @noRd
shared_site <- function(networks) {
  if (is.null(networks[[1]]$site)) {
    return(NULL)
  }
  shared <- Filter(function(values) length(unique(values)) == 1, site_table(networks))
  if (length(shared) > 0) subset_parts(shared, 1)
}

#' Refuse networks whose nodes cannot be matched, or that differ in more traits
#' @param networks (named list) The networks.
#' @param done (string) What is to be done with them, as a participle.
#' @param traits (named list of functions) What else they must share.
#' @noRd
check_alike <- function(networks, done, traits = list()) {
  traits <- c(list(
    "type" = function(x) x$type,
    "having names, or in size without names" = function(x) {
      ifelse(c(is.null(rownames(x)), is.null(colnames(x))), x$dim, 0)
    }
  ), traits)
  for (trait in names(traits)) {
    seen <- lapply(networks, traits[[trait]])
    odd <- Position(function(value) !identical(value, seen[[1]]), seen)
    if (!is.na(odd)) {
      abort_input("Networks {.val {names(seen)[c(1, odd)]}} cannot be {done}: they differ in
                   {trait}.")
    }
  }
}

#' The `nodes` of all networks, and for each network the `places` of its own among them
#' @param networks (list) Networks that are alike.
#' @noRd
match_networks <- function(networks) {
  sides <- c(rows = "rows", columns = "columns")
  nodes <- lapply(sides, pooled_nodes, networks)
  places <- lapply(networks, function(x) {
    lapply(sides, function(side) {
      match(node_names(x, side), nodes[[side]][["name"]] %||% seq_len(nrow(nodes[[side]])))
    })
  })
  list(nodes = nodes, places = places)
}

#' @param side (string) `"rows"` or `"columns"`.
#' @param networks (list) The networks.
#' @noRd
pooled_nodes <- function(side, networks) {
  tables <- lapply(networks, function(x) x$nodes[[side]])
  if (is.null(tables[[1]][["name"]])) {
    return(tables[[1]])
  }
  all <- as.data.frame(data.table::rbindlist(tables, fill = TRUE))
  all[!duplicated(all$name), , drop = FALSE]
}
