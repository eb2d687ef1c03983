# What the resampler computes for each part of a web, and R functions among that.

#' A job for the core, whose values come in the order of these arguments
#' @param x (`exchnet_network`) The network that is resampled.
#' @param names (character) Indices.
#' @param weights (flag) Whether lambda, F2 and G2 are wanted.
#' @param callback (function or NULL) From `resample_callback()`.
#' @param modules (list) From `starting_modules()`.
#' @param stays (list of two logical) The rows and the columns that those last two list even when
#'   they have no link. Both are recycled.
#' @param most (numeric) The most rows and columns that they list; more are drawn down at random.
#' @noRd
core_job <- function(x, names = character(), weights = FALSE, callback = NULL, modules = list(),
                     stays = list(FALSE, FALSE), most = x$dim) {
  check_cells(x$facts$missing, "Listing the missing dyads")
  list(
    names = names, weights = weights, callback = callback, modules = modules,
    stays = Map(rep_len, stays, x$dim), most = as.integer(pmin(most, x$dim))
  )
}

#' The modules that the resamples start from; none unless an index needs them
#' @param x (`exchnet_network`) From `site_web()`.
#' @param needed (flag) Whether one does.
#' @noRd
starting_modules <- function(x, needed) {
  if (needed) call_core(core_modules(x, 0L, FALSE)) else list()
}

#' A function that the resampler can call
#' @inheritParams core_job
#' @param measure (function) From a resampled network, and its share of the effort, to numbers.
#' @param size (integer) How many numbers.
#' @param keeps_units (flag) Whether a resample of whole units keeps them as units.
#' @noRd
resample_callback <- function(x, measure, size, keeps_units = FALSE) {
  function(part) {
    links <- c(expand_columns(part$links), part$links["value"])
    links <- subset_parts(links, links$value > 0)
    if (length(links$value) == 0L) {
      return(rep(NA_real_, size))
    }
    nodes <- list(part$rows + 1L, part$columns + 1L)
    if (x$type != "bipartite") nodes <- rep(list(sort(unique(unlist(nodes)))), 2L)
    if (x$type == "undirected") links <- both_ways(links)
    web <- if (keeps_units && length(part$units) < count_units(x)) {
      sub_network(network_of_units(x, part$units + 1L), nodes)
    } else {
      sub_network(x, nodes, links, part$share)
    }
    measure(web, part$share)
  }
}

#' The nodes that another survey would list whether or not it saw them
#'
#' Any other species is in a table of visits only if it was seen.
#' @inheritParams core_job
#' @noRd
listed_anyway <- function(x) Map(`|`, lapply(link_counts(x), `==`, 0), x$declared %||% FALSE)

#' @param over (any) Must be `"species"` or `"samples"`.
#' @param method (string) The user's.
#' @noRd
check_over <- function(over, method) {
  if (check_choice(over, c("species", "samples")) == "samples" && method == "bedd") {
    abort_input("{.code method = \"bedd\"} gives intervals over species only.")
  }
}

#' @param x (`exchnet_network`) Must have links, and no negative value in it or in its units.
#' @param needed_by (string) The subject of the message.
#' @noRd
check_resamplable <- function(x, needed_by) {
  check_values(x, "nonnegative", needed_by)
  if (x$facts$links == 0) abort_input("{needed_by} needs some links, and this network has none.")
  if (any(x$samples$value < 0)) {
    abort_input("{needed_by} needs values of 0 or more, and a sampling unit holds a negative one.")
  }
}

# Each of these resamples costs about as much as the estimate over species does.
most_callback_groups <- 50L

#' A statistic of the species, with intervals over the site's samples
#' @inheritParams resample_callback
#' @param estimate (named numeric) The statistic of the whole web.
#' @param ... (any) The other arguments of `site_estimates()`.
#' @noRd
over_samples <- function(x, measure, estimate, ...) {
  check_resamplable(x, "`over = \"samples\"`")
  job <- core_job(
    x,
    callback = resample_callback(x, measure, length(estimate)), stays = listed_anyway(x)
  )
  values <- call_core(core_resample(x, job, list(), 0L, deletion_groups(x, most_callback_groups)))
  site_estimates(replace(values, "estimate", list(estimate)), x, ...)
}
