#' Pool several networks into one
#'
#' Adds the values of each pair over the networks in which it was observed, matching nodes by name.
#' A pair whose two nodes never occur together is `NA`: nobody could have seen it.
#'
#' Effort adds up in the same way. Networks without effort count as one unit each, so that a pair
#' that could be seen at six sites does not look six times as strong as one that met at a single
#' site. If that gives every pair the same exposure, the result has no effort.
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
  check_cells(prod(size), "Pooling these networks")

  values <- exposure <- array(0, size)
  for (x in networks) {
    rows <- match(node_names(x), nodes$rows[["name"]] %||% seq_len(size[1]))
    columns <- match(node_names(x, "columns"), nodes$columns[["name"]] %||% seq_len(size[2]))
    own <- as.matrix(x)
    exposure[rows, columns] <- exposure[rows, columns] + network_exposure(x) * !is.na(own)
    values[rows, columns] <- values[rows, columns] + replace(own, is.na(own), 0)
  }
  if (type != "bipartite") diag(exposure) <- 0
  values[exposure == 0] <- NA
  exposure[exposure == 0] <- NA
  has_effort <- !is.null(networks[[1]]$effort) || length(unique(exposure[!is.na(exposure)])) > 1
  build_network(list(
    size = size, names = list(nodes$rows[["name"]], nodes$columns[["name"]]), matrix = values,
    type = type, attributes = nodes, effort = if (has_effort) simplest_effort(exposure, type)
  ), list())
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
