#' Pool several networks into one
#'
#' Adds the values of each pair over the networks in which it was observed, matching nodes by name.
#' A pair whose two nodes never occur together is `NA`: nobody could have seen it.
#'
#' Effort adds up in the same way. Networks without effort count as one unit each, so that a pair
#' that could be seen at six sites does not look six times as strong as one that met at a single
#' site. If that gives every pair the same exposure, the result has no effort.
#'
#' Networks with the same nodes, no `NA` and no effort stay sparse. Otherwise the result is dense,
#' and is refused past `options(exchnet.max_cells)`.
#'
#' @param networks (list, or 3-d array) Networks of one type. Either all have effort or none has.
#' @param type (string) As in [as_network()].
#' @return A network with the nodes of all, in the order in which they first appear, and the
#'   attributes that they have there.
#' @family networks
#' @examples
#' visits <- data.frame(
#'   plant = c("Rosa", "Rosa", "Salix"), insect = c("Apis", "Apis", "Bombus"),
#'   site = c("hill", "shore", "hill")
#' )
#' pooled <- pool_networks(as_network(visits, by = "site"))
#' as.matrix(pooled)
#' pooled$effort$dyads
#' @export
pool_networks <- function(networks, type = NULL) {
  if (missing(networks) || !is_network_list(networks)) {
    abort_input("{.arg networks} must be a list of networks.")
  }
  networks <- lapply(name_networks(networks), one_network, type)
  check_poolable(networks)
  type <- networks[[1]]$type
  nodes <- lapply(c(rows = "rows", columns = "columns"), pooled_nodes, networks)
  size <- c(nrow(nodes$rows), nrow(nodes$columns))
  draft <- list(
    size = size, names = list(nodes$rows[["name"]], nodes$columns[["name"]]), type = type,
    attributes = nodes
  )
  places <- lapply(networks, function(x) {
    Map(function(side, names, count) match(node_names(x, side), names %||% seq_len(count)),
        names(nodes), draft$names, size)
  })
  whole <- function(x) all(x$dim == size) && x$facts$missing == 0 && is.null(x$effort)
  pool <- if (all(vapply(networks, whole, NA))) pool_links else pool_dyads
  build_network(pool(draft, networks, places), list())
}

#' Add to a draft the networks' links, which is enough if all pairs had the same exposure
#' @param draft (list) One without values.
#' @param networks (list) The networks.
#' @param places (list) For each, where its `rows` and `columns` are in the draft.
#' @noRd
pool_links <- function(draft, networks, places) {
  pairs <- Map(function(x, place) {
    links <- network_links(x)
    list(row = place$rows[links$row], column = place$columns[links$column], weight = links$value)
  }, networks, places)
  c(draft, list(pairs = do.call(Map, c(list(c), unname(pairs)))))
}

#' Add to a draft the value and the exposure of every dyad
#' @inheritParams pool_links
#' @noRd
pool_dyads <- function(draft, networks, places) {
  check_cells(prod(draft$size), "Pooling these networks")
  values <- exposure <- array(0, draft$size)
  for (k in seq_along(networks)) {
    rows <- places[[k]]$rows
    columns <- places[[k]]$columns
    own <- as.matrix(networks[[k]])
    exposed <- network_exposure(networks[[k]]) * !is.na(own)
    exposure[rows, columns] <- exposure[rows, columns] + exposed
    values[rows, columns] <- values[rows, columns] + replace(own, is.na(own), 0)
  }
  if (draft$type != "bipartite") diag(exposure) <- 0
  values[exposure == 0] <- NA
  exposure[exposure == 0] <- NA
  varies <- !is.null(networks[[1]]$effort) || length(unique(exposure[!is.na(exposure)])) > 1
  c(draft, list(matrix = values, effort = if (varies) simplest_effort(exposure, draft$type)))
}

#' @param networks (list) Networks, which must be alike in type, effort and having names.
#' @noRd
check_poolable <- function(networks) {
  traits <- list(
    "type" = function(x) x$type,
    "having effort" = function(x) is.null(x$effort),
    "having names, or in size without names" = function(x) {
      ifelse(c(is.null(rownames(x)), is.null(colnames(x))), x$dim, 0)
    }
  )
  for (trait in names(traits)) {
    seen <- lapply(networks, traits[[trait]])
    odd <- Position(function(value) !identical(value, seen[[1]]), seen)
    if (!is.na(odd)) {
      abort_input("Networks {.val {names(seen)[c(1, odd)]}} cannot be pooled: they differ in
                   {trait}.")
    }
  }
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
