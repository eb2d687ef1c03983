# A model with a term for each dyad visits them all at each step.
most_dyad_terms <- 2e6

#' Whether a dyad's mean is its nodes' weights times a mean of the two blocks, and nothing else
#' @param fit (`exchnet_sbm`) A fit, or the fields that define its model.
#' @noRd
sbm_is_plain <- function(fit) {
  !has_dyad_terms(fit) && is.null(fit$network$effort$dyads) && !is.matrix(fit$trials)
}

#' Whether the likelihood needs every dyad, and not only sums over block pairs
#' @inheritParams sbm_is_plain
#' @noRd
has_dyad_terms <- function(fit) {
  length(fit$covariates) > 0 ||
    (!family_of(fit)$sums_effort && (!is.null(fit$network$effort) || fit$degree_corrected))
}

#' Whether the zeros of such a model go into sums over nodes, so that only its links have terms
#'
#' The search is then less sharp where links are near certain, so a small dense network lists all.
#' @inheritParams sbm_is_plain
#' @noRd
lists_only_links <- function(fit) {
  family_of(fit)$link$name == "any_event" && length(fit$covariates) == 0 &&
    is.null(fit$network$effort$dyads) && (fit$common$sparse %||% is_sparse(fit$network$facts))
}

#' @param facts (list) A network's.
#' @noRd
is_sparse <- function(facts) facts$links < facts$observed / 10 || facts$observed > most_dyad_terms

#' The effort of each row and column, times its node effect
#' @inheritParams sbm_is_plain
#' @noRd
sbm_node_weights <- function(fit) {
  Map(function(side, count) {
    (fit$network$effort[[side]] %||% rep(1, count)) * (fit$node_effects[[side]] %||% 1)
  }, c("rows", "columns"), fit$network$dim)
}

#' What multiplies the mean, or the odds, of some dyads
#' @inheritParams sbm_is_plain
#' @param row,column (integer) The dyads.
#' @noRd
dyad_weights <- function(fit, row, column) {
  nodes <- sbm_node_weights(fit)
  nodes$rows[row] * nodes$columns[column] * (fit$network$effort$dyads[cbind(row, column)] %||% 1)
}

#' A model of one network or several, in the form that the core reads
#' @inheritParams is_joint
#' @param relations (list) Its networks in that form.
#' @noRd
sbm_problem <- function(fit, relations = Map(relation_of, parts_of(fit), places_of(fit))) {
  list(
    networks = relations, criterion = fit$criterion,
    own_proportions = identical(fit$tying[["proportions"]], "free"),
    own_densities = identical(fit$tying[["density"]], "free")
  )
}

#' @inheritParams sbm_is_plain
#' @param place (list) One of `places_of()`.
#' @noRd
relation_of <- function(fit, place) {
  x <- fit$network
  dyads <- if (lists_only_links(fit)) link_terms(fit) else if (has_dyad_terms(fit)) dyad_terms(fit)
  if (is.null(x$forbidden) && !isTRUE(fit$left_out > 0)) x$mask <- fit$design$mask %||% x$mask
  weighted <- is.null(dyads) && (!is.null(x$effort) || !is.null(fit$node_effects))
  x["effort"] <- list(if (weighted) c(sbm_node_weights(fit), list(dyads = x$effort$dyads)))
  list(
    network = x, family = family_of(fit)$name, link = fit[["link"]], place = place,
    possible = possible_dyads(fit), design = design_of(fit)$core, shift = fit$common$shift,
    trials = fit$trials, dyads = dyads, node_order = fit$node_order,
    shared_parameters = count_shared_parameters(fit), known = lapply(fit$known, `[[`, "code")
  )
}

#' For a design that is part of the fit, the network in which all but the forbidden pairs are seen
#' @inheritParams sbm_is_plain
#' @noRd
possible_dyads <- function(fit) {
  x <- fit$network
  if (!is.null(x$forbidden) && !is_ignorable(design_of(fit))) {
    listed <- compress_pairs(each_dyad_once(x$forbidden, x$type), x$dim, x$type)
    new_network(x$values, x$type, x$dim, c(list(form = "missing"), listed))
  }
}

#' The number of covariate effects and free node effects
#' @inheritParams sbm_is_plain
#' @noRd
count_shared_parameters <- function(fit) {
  free <- vapply(fit$isolated, function(isolated) sum(!isolated) - 1, numeric(1))
  ends <- if (fit$type == "undirected") 1 else 1:2
  length(fit$covariates) + fit$degree_corrected * sum(free[ends])
}

#' The `row` and `column` of the observed dyads, by columns in the core's order of nodes
#' @inheritParams sbm_is_plain
#' @param dyads (list) The `row` and `column` of all, or of some.
#' @noRd
ordered_dyads <- function(fit, dyads = network_dyads(fit$network, observed = TRUE)) {
  if (is.null(fit$node_order)) {
    return(each_dyad_once(dyads, fit$type))
  }
  places <- Map(function(nodes, sorted) order(sorted)[nodes], dyads, fit$node_order)
  places <- each_dyad_once(places, fit$type)
  sequence <- order(places$column, places$row)
  Map(function(places, sorted) sorted[places[sequence]], places, fit$node_order)
}

#' The observed dyads with their terms, standardised so that the levels stay near the data
#' @inheritParams sbm_is_plain
#' @noRd
dyad_terms <- function(fit) {
  x <- fit$network
  if (x$facts$observed > most_dyad_terms) {
    abort_limit(c(
      "With covariates, or with effort or degree correction in the {fit$family} family, the limit is
       {format_count(most_dyad_terms)} observed dyads. There are {format_count(x$facts$observed)}.",
      i = "{.code {name_families(function(own) own$sums_effort)}} has no such limit on effort or
           degree correction."
    ))
  }
  dyads <- ordered_dyads(fit)
  values <- complete_covariates(fit$covariates, dyads, x)
  centres <- colMeans(values)
  values <- values - rep(centres, each = nrow(values))
  scales <- sqrt(colMeans(values^2))
  scales[scales <= 1e-12 * abs(centres)] <- Inf
  values <- values / rep(pmax(scales, 1e-300), each = nrow(values))
  decomposition <- qr(values)
  if (decomposition$rank < ncol(values)) {
    name <- colnames(values)[decomposition$pivot[ncol(values)]]
    abort_input("On the observed dyads, the covariate {.val {name}} is constant or follows from the
                 others. Leave it out.")
  }
  effort <- dyad_weights(fit, dyads$row, dyads$column)
  mean_effort <- fit$common$effort %||% mean(effort)
  unit <- if (is_additive(family_of(fit))) mean_effort else 1
  c(dyads, list(
    held = unname((fit$held %||% NA_real_) * scales * unit),
    covariates = values, centres = centres, scales = scales, effort = effort / mean_effort,
    mean_effort = mean_effort, trials = dyad_trials(fit$trials, dyads$row, dyads$column)
  ))
}

#' The same for the links alone, with the `node_weights` that make up the zeros' effort
#' @inheritParams sbm_is_plain
#' @noRd
link_terms <- function(fit) {
  links <- ordered_dyads(fit, network_links(fit$network)[c("row", "column")])
  weights <- sbm_node_weights(fit)
  own <- mean(weights$rows) * mean(weights$columns)
  mean_effort <- fit$common$effort %||% own
  count <- length(links$row)
  c(links, list(
    held = numeric(), covariates = matrix(0, count, 0), centres = numeric(), scales = numeric(),
    effort = dyad_weights(fit, links$row, links$column) / mean_effort, mean_effort = mean_effort,
    trials = rep(1, count),
    node_weights = lapply(weights, function(side) side / mean(side) * sqrt(own / mean_effort))
  ))
}

#' Undo the standardising: levels at effort 1 and covariates 0, and effects in their own units
#' @param levels (matrix) The core's.
#' @param effects (numeric) The core's; or a matrix of them, for each column of `levels`.
#' @param relation (list) From `relation_of()`.
#' @noRd
unstandardise <- function(levels, effects, relation) {
  dyads <- relation$dyads
  if (is.null(dyads)) {
    return(list(levels = levels, effects = effects))
  }
  effects <- effects / dyads$scales
  shifts <- colSums(as.matrix(effects * dyads$centres))
  levels <- levels - rep(shifts, each = length(levels) / length(shifts))
  family_of(relation)$link$reweigh(list(levels = levels, effects = effects), dyads$mean_effort)
}
