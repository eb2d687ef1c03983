#' The estimates of each network in a list, as one result
#'
#' A network that is refused gives NA rows with the refusal as their reason. If every network is
#' refused, the fault is more likely in the call, and the first error is raised.
#' @param networks (list) Networks, or anything that `as_network()` takes.
#' @param estimator (function) From one network to its estimates.
#' @param type (string or NULL) Passed to `as_network()`.
#' @noRd
estimates_by_network <- function(networks, estimator, type = NULL) {
  results <- results_by_network(networks, estimator, type)
  refused <- vapply(results, inherits, logical(1), "exchnet_error")
  template <- results[[which.min(refused)]]
  results[refused] <- lapply(results[refused], refused_estimates, template)
  bind_estimates(results, setdiff(class(template), "exchnet_estimates"))
}

#' Each network's result, or the error that refuses it
#' @inheritParams estimates_by_network
#' @noRd
results_by_network <- function(networks, estimator, type) {
  results <- map_networks(try_networks(name_networks(networks), type), try_estimator(estimator))
  if (all(vapply(results, inherits, logical(1), "exchnet_error"))) rlang::cnd_signal(results[[1L]])
  results
}

#' Convert each item of a list to a network, or to the error that refuses it
#' @inheritParams estimates_by_network
#' @noRd
try_networks <- function(networks, type) {
  lapply(networks, try_estimator(function(x) one_network(x, type)))
}

#' An estimator that returns its refusal, or an earlier one, in place of stopping
#' @param estimator (function) From a network to estimates.
#' @noRd
try_estimator <- function(estimator) {
  force(estimator)
  function(x) if (inherits(x, "error")) x else tryCatch(estimator(x), exchnet_error = identity)
}

#' Apply a function to networks; a single pair is not worth sending to workers
#' @inheritParams map_tasks
#' @noRd
map_networks <- function(items, fun, label = "Networks", uses = list()) {
  if (length(items) > 2L) map_tasks(items, fun, label, uses = uses) else lapply(items, fun)
}

#' Gather the estimates of several networks
#' @param results (named list) The estimates of each network.
#' @param subclass (character) Classes to put first.
#' @noRd
bind_estimates <- function(results, subclass = character()) {
  structure(
    list(format = 2L, level = results[[1L]]$level, networks = results),
    class = c(subclass, "exchnet_estimates_list", "exchnet_estimates")
  )
}

#' NA rows for a network that was refused
#' @param error (condition) The refusal.
#' @param template (`exchnet_estimates`) Another network's estimates, which name the terms.
#' @noRd
refused_estimates <- function(error, template) {
  size <- length(template$estimate)
  # A motif's number labels its row; a count belongs to the other network.
  extra <- template$extra
  measured <- setdiff(names(extra), "motif")
  extra[measured] <- lapply(extra[measured], function(column) column[rep_len(NA_integer_, size)])
  new_estimates(
    template$estimate * NA_real_,
    covariance = matrix(NA_real_, size, size), method = template$method, level = template$level,
    title = template$title, reason = refusal_text(error), extra = extra
  )
}
