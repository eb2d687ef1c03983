#' List several networks in a table
#'
#' @param networks (list, 3-d array or one network) As from [as_network()] with `by`.
#' @param type (string) As in [as_network()].
#' @return A data frame with a row for each network: its name in `network`, the numbers of `rows`,
#'   `columns` and `links`, the `total` of its values, the number of sampling units in `samples`
#'   (`NA` without any), and the columns of its site.
#' @family networks
#' @examples
#' visits <- data.frame(
#'   plant = c("Rosa", "Rosa", "Salix"), insect = c("Apis", "Apis", "Bombus"),
#'   site = c("hill", "shore", "hill"), grazed = c(TRUE, FALSE, TRUE), day = c(1, 1, 2)
#' )
#' network_table(as_network(visits, by = "site", samples = "day"))
#' @export
network_table <- function(networks, type = NULL) {
  if (missing(networks)) abort_input("{.arg networks} is missing: give a list of networks.")
  if (!is_network_list(networks)) networks <- list(networks)
  networks <- lapply(name_networks(networks), one_network, type)
  each <- function(value, kind) unname(vapply(networks, value, kind))
  table <- list(
    network = names(networks), rows = each(nrow, 1L), columns = each(ncol, 1L),
    links = each(function(x) x$facts$links, 1), total = each(function(x) x$facts$total, 1),
    samples = each(function(x) if (is.null(x$samples)) NA_integer_ else length(x$samples$names), 1L)
  )
  sites <- site_table(networks)
  if (identical(as.character(sites[["network"]]), table$network)) sites[["network"]] <- NULL
  table <- c(table, sites)
  list2DF(stats::setNames(table, make.unique(names(table))))
}

#' The columns of the networks' sites, as a list; NA where a network lacks one
#' @param networks (list) The networks.
#' @noRd
site_table <- function(networks) {
  sites <- lapply(unname(networks), `[[`, "site")
  sapply(unique(unlist(lapply(sites, names))), simplify = FALSE, function(name) {
    values <- lapply(sites, `[[`, name)
    has <- lengths(values) > 0
    values <- values[has]
    if (length(unique(lapply(values, is.object))) > 1) values <- lapply(values, label_text)
    do.call(c, values)[ifelse(has, cumsum(has), NA)]
  })
}

#' @param site (any) Should be a named list of single values.
#' @noRd
is_site <- function(site) {
  is.list(site) && rlang::is_named(site) && all(lengths(site) == 1) &&
    all(vapply(site, is.atomic, NA))
}
