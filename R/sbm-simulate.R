#' Simulate networks from a fitted block model
#'
#' Each network has the nodes and the effort of the one that was fitted. Its labels are drawn from
#' the fit's block probabilities, and its values from the fitted parameters.
#'
#' Under double-standard and degree sampling, what is observed depends on the values. So the whole
#' network is drawn, and then sampled by the fitted design. Under the other designs each network has
#' the unobserved dyads of the one that was fitted.
#'
#' @param object (block model fit) From [fit_sbm()].
#' @param nsim (count) How many networks.
#' @param seed (whole number) If given, a seed for this call alone.
#' @param ... Not used.
#' @return A list of networks. Each holds its labels and its design in `origin`.
#' @family blocks
#' @examples
#' set.seed(1)
#' fit <- fit_sbm(example_network("small1976"))
#' simulate(fit, 2)
#' @export
simulate.exchnet_sbm <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  fit <- check_fit(object)
  simulate_draws(nsim, seed, function() draw_from_fit(fit))
}

#' @param fit (block model fit) The fit.
#' @param labels (list or NULL) Those of the `rows` and the `columns`; NULL draws them.
#' @noRd
draw_from_fit <- function(fit, labels = NULL) {
  x <- fit$network
  fit$labels <- labels %||%
    both_sides(for_sides(fit, function(side) draw_memberships(fit$memberships[[side]])))
  design <- design_of(fit)
  settings <- if (x$facts$missing > 0) design$redraw(fit)
  few <- is.null(settings) && x$facts$observed < 0.1 * x$facts$missing
  drawn <- if (few || !sbm_is_plain(fit)) {
    draw_observed_dyads(fit)
  } else {
    law <- value_law(fit$family, fit$dispersion, fit$trials)
    draw_from_blocks(fit$labels, fit$means, law, x$type, sbm_node_weights(fit), fit$presence)
  }
  if (x$facts$missing > 0) {
    drawn <- with_mask(drawn, if (is.null(settings)) x$mask else design$draw(drawn, settings))
  }
  if (!is.null(settings) && !is.null(x$forbidden)) {
    drawn <- with_mask(drawn, c(list(form = "missing"), compress_pairs(x$forbidden, x$dim, x$type)))
  }
  drawn[c("nodes", "effort", "forbidden")] <- list(x$nodes, x$effort, x$forbidden)
  drawn$origin <- list(labels = if (x$type == "bipartite") fit$labels else fit$labels$rows)
  if (x$facts$missing > 0) drawn$origin$design <- c(list(name = design$name), settings)
  drawn
}

#' One label for each node
#' @param memberships (matrix) Each node's block probabilities.
#' @noRd
draw_memberships <- function(memberships) {
  left <- stats::runif(nrow(memberships))
  labels <- rep(1L, nrow(memberships))
  for (block in seq_len(ncol(memberships) - 1)) {
    left <- left - memberships[, block]
    labels <- labels + (left > 0)
  }
  unname(labels)
}

#' Draw each observed dyad from its own mean
#' @param fit (block model fit) One with the labels to draw from.
#' @noRd
draw_observed_dyads <- function(fit) {
  x <- fit$network
  dyads <- each_dyad_once(network_dyads(x, observed = TRUE), x$type)
  means <- sbm_dyad_means(fit, dyads$row, dyads$column, hard = TRUE)
  presence <- fit$presence[dyad_pairs(fit, dyads$row, dyads$column)]
  present <- if (is.null(presence)) TRUE else stats::runif(length(means)) < presence
  trials <- if (is.matrix(fit$trials)) dyad_trials(fit$trials, dyads$row, dyads$column)
  law <- value_law(fit$family, fit$dispersion, trials %||% fit$trials)
  values <- numeric(length(means))
  values[present] <- draw_values((means / (presence %||% 1))[present], law)
  links <- values != 0
  values <- compress_pairs(lapply(dyads, `[`, links), x$dim, x$type, as.double(values[links]))
  new_network(values, x$type, x$dim)
}
