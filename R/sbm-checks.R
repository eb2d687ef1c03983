#' A fit, in the current format
#' @param fit (any) Must be a fit.
#' @param arg (string) The argument's name.
#' @noRd
check_fit <- function(fit, arg = deparse1(substitute(fit))) {
  if (missing(fit)) abort_input("A result of {.fn fit_sbm} is needed.")
  fit <- check_result(fit, "exchnet_sbm", "fit_sbm()", arg = arg, upgrades = list(upgrade_sbm_1))
  # A part of the wrong type fails the checks' own arithmetic.
  unreadable <- function(condition) c(network = FALSE)
  check_parts(tryCatch(sound_sbm_parts(fit), error = unreadable, warning = unreadable), "fit_sbm()")
  invisible(fit)
}

#' Format 1 has no `seen_means` and no `node_order`
#'
#' Its nodes stay in the network's order, so that its intervals and predictions are as they were.
#' @param fit (`exchnet_sbm`) One in format 1.
#' @noRd
upgrade_sbm_1 <- function(fit) {
  fit["node_order"] <- list(NULL)
  with_means_given_mask(fit)
}

#' Whether each part of a fit is as it was made
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
sound_sbm_parts <- function(fit) {
  size <- fit$network$dim
  blocks <- fit$blocks
  sides <- c("rows", "columns")
  both <- function(part, sound) {
    is.list(part) && identical(names(part), sides) && all(mapply(sound, part, size, blocks))
  }
  family <- family_of(fit)
  means <- mean_unit(fit) * inverse_link(fit, fit$levels) * (fit$presence %||% 1)
  absent_or <- function(part, present, sound) if (present) isTRUE(sound) else is.null(part)
  c(
    network = is_sound_shell(fit$network), type = identical(fit$type, fit$network$type),
    family = are_texts(fit$family, 1, model_families),
    sampling = are_texts(fit$sampling, 1, names(designs)),
    blocks = is.integer(blocks) & are_numbers(blocks, 2, 1) & identical(names(blocks), sides),
    labels = both(fit$labels, function(part, nodes, blocks) {
      is.integer(part) & are_numbers(part, nodes, 1, blocks) & max(part) == blocks
    }),
    memberships = both(fit$memberships, function(part, nodes, blocks) {
      are_numbers(part, c(nodes, blocks), 0, 1 + 1e-9)
    }),
    proportions = both(fit$proportions, function(part, nodes, blocks) {
      are_numbers(part, blocks, 0, 1)
    }),
    isolated = both(fit$isolated, function(part, nodes, blocks) are_flags(part, nodes)),
    known = both(fit$known, function(part, nodes, blocks) {
      is.null(part) || are_numbers(part$code, nodes, 1, blocks, na = TRUE)
    }),
    node_effects = absent_or(fit$node_effects, isTRUE(fit$degree_corrected), both(
      fit$node_effects, function(part, nodes, blocks) are_numbers(part, nodes, 0, 1e300)
    )),
    levels = are_numbers(fit$levels, blocks),
    presence = absent_or(
      fit$presence, "presence" %in% family$pair_parameters, are_numbers(fit$presence, blocks, 0, 1)
    ),
    trials = absent_or(fit$trials, family$has_trials, are_numbers(
      fit$trials, if (is.matrix(fit$trials)) size else 1, 1 - is.matrix(fit$trials), 1e15
    )),
    means = are_numbers(fit$means, blocks) &
      all(fit$means == means | abs(fit$means / means - 1) < 1e-9),
    dyads = are_numbers(fit$dyads, blocks, 0, 1e300), exposure = are_numbers(fit$exposure, blocks),
    dispersion = absent_or(
      fit$dispersion, !is.null(family$dispersion),
      are_numbers(fit$dispersion, 1, 1e-300, 1e300)
    ),
    unseen_means = absent_or(
      fit$unseen_means, design_of(fit)$follows_values,
      are_numbers(fit$unseen_means, blocks, 0, 1)
    ),
    effects = are_numbers(fit$effects, length(fit$covariates), -1e300, 1e300),
    covariates = is.list(fit$covariates) & is.matrix(covariate_values(fit$covariates, 1, 2)),
    design = identical(fit$design$name, fit$sampling) & is.list(fit$design$parameters),
    control = identical(fit$control, as_sbm_control(fit$control)),
    path = is.data.frame(fit$path) & are_numbers(fit$path$icl, length(fit$starts)) &&
      sum(fit$path$selected) == 1 & is.list(fit$starts[[1]]),
    vapply(fit[c("key", "icl", "bound", "iterations")], is_number, NA),
    vapply(fit[c("converged", "degree_corrected", "family_given")], rlang::is_bool, NA)
  )
}

#' @param x (any) Should be `size` flags.
#' @param size (integer) How many.
#' @noRd
are_flags <- function(x, size) is.logical(x) && length(x) == size && !anyNA(x)

#' What can be checked of a network without reading its values
#' @param x (any) Should be a network.
#' @noRd
is_sound_shell <- function(x) {
  facts <- vapply(x$facts[c("observed", "missing", "links")], is_number, NA)
  inherits(x, "exchnet_network") && is.integer(x$dim) && are_numbers(x$dim, 2, 2) &&
    all(facts, are_texts(x$type, 1, network_types), mapply(is_node_table, x$nodes[1:2], x$dim))
}
