# The intervals of a joint fit are those of one network, worked out on a view: a part that is handed
# the joint draws of the labels and, where means are shared, the information of all the networks.
# The networks' densities are then its effects.

#' @param fit (`exchnet_joint_sbm`) The fit.
#' @param what (string) `"proportions"` or `"density"`.
#' @noRd
is_free <- function(fit, what) identical(fit$tying[[what]], "free")

#' Each part with its `draws`
#' @inheritParams is_free
#' @noRd
parts_with_draws <- function(fit) {
  draws <- once_per_fit(fit, "draws", draw_parts(fit))
  Map(function(part, own) replace(part, "draws", list(own)), fit$parts, draws)
}

#' What each network adds to the levels that all share
#' @param levels (list) Each network's, as a matrix with a column for each draw.
#' @return A matrix with a row for each network.
#' @noRd
level_shifts <- function(levels) {
  means <- do.call(rbind, lapply(levels, colMeans))
  sweep(means, 2, colMeans(means))
}

#' The networks' densities, on the scale of the link function; NULL if they are shared
#' @inheritParams is_free
#' @noRd
joint_densities <- function(fit) {
  if (is_free(fit, "density")) {
    level_shifts(lapply(fit$parts, function(part) matrix(part$levels)))[, 1]
  }
}

#' The first part, with the levels of a network of typical density and the dyads of all
#' @param fit (`exchnet_joint_sbm`) One that shares means.
#' @param part (`exchnet_sbm`) Its first part.
#' @noRd
typical_part <- function(fit, part = fit$parts[[1]]) {
  trials <- unique(lapply(fit$parts, `[[`, "trials"))
  part["trials"] <- if (length(trials) == 1) trials else list(NULL)
  part$levels <- part$levels - (joint_densities(fit)[[1]] %||% 0)
  part$means <- mean_unit(part) * inverse_link(part, part$levels) * (part$presence %||% 1)
  part$dyads <- Reduce(`+`, lapply(fit$parts, `[[`, "dyads"))
  part
}

#' A view of each network, and under shared means one of the `typical` network
#' @inheritParams is_free
#' @param method (string) The user's.
#' @noRd
joint_views <- function(fit, method) {
  check_choice(method, c("robust", "asymptotic"))
  parts <- parts_with_draws(fit)
  if (!is_free(fit, "proportions")) parts <- with_set_proportions(fit, parts)
  parts <- lapply(parts, function(part) replace(part, "draws", list(without(part$draws, "labels"))))
  if (fit$share == "labels") {
    return(list(networks = parts))
  }
  pooled <- once_per_fit(fit, method, pool_variances(fit, method == "robust"))
  typical <- typical_part(fit, parts[[1]])
  shifts <- if (is_free(fit, "density")) level_shifts(lapply(parts, function(own) own$draws$levels))
  if (!is.null(shifts)) {
    typical$draws$levels <- sweep(typical$draws$levels, 2, shifts[1, ])
  }
  links <- pool_facts(lapply(parts, `[[`, "network"))$links
  view <- function(part, network) {
    part$dyads <- typical$dyads
    part$network$facts$links <- links
    part$variance <- pooled
    part$variance$size <- pooled$size / unit_information(part)
    if (!is.null(shifts)) {
      part$effects <- joint_densities(fit)
      part$draws$effects <- shifts
      part$variance$loadings[, network] <- pooled$loadings[, network] - 1
    }
    part
  }
  list(networks = Map(view, parts, seq_along(parts)), typical = view(typical, 0))
}

#' @param x (list) Anything with names.
#' @param name (string) The item to leave out.
#' @noRd
without <- function(x, name) x[names(x) != name]

#' Give each part the proportions, the size and the drawn block sizes of its whole sets
#' @inheritParams is_free
#' @param parts (list) From `parts_with_draws()`.
#' @noRd
with_set_proportions <- function(fit, parts) {
  labels <- gather_sets(fit, lapply(parts, function(part) part$draws$labels))
  sizes <- Map(function(labels, blocks) {
    matrix(apply(labels, 2, tabulate, blocks), blocks)
  }, labels, fit$blocks)
  shares <- set_proportions(fit)
  Map(function(part, place) {
    sets <- rep_len(place$sets, 2)
    part$proportions[] <- shares[sets]
    part$draws$sizes[] <- sizes[sets]
    part$set_nodes <- vapply(labels[sets], nrow, 0L)
    part
  }, parts, fit$places)
}

#' The block proportions of each set of nodes
#' @inheritParams is_free
#' @noRd
set_proportions <- function(fit) {
  lapply(gather_sets(fit, lapply(fit$parts, `[[`, "memberships")), colMeans)
}

#' What a dyad at effort 1 tells of the level of each listed pair
#' @param part (`exchnet_sbm`) A part of a fit.
#' @noRd
unit_information <- function(part) {
  family <- family_of(part)
  places <- listed_pairs(part)
  law <- pair_law(part, places)
  # An empty or a full pair tells nothing, but the networks still need their weights.
  least <- 1e-12
  if (!is.null(law$presence)) law$presence <- pmax(law$presence, least)
  mean <- inverse_link(part, law$levels) * (law$presence %||% 1)
  if (family$counts) mean <- pmin(pmax(mean, least), (1 - least) * family$largest_mean(law))
  family$link$slope(mean)^2 / family$influence_variance(mean, law)
}

#' What `known_label_variance()` gives, for shared means; its `size` is the information on a level
#' @inheritParams is_free
#' @param robust (flag) Whether to allow for overdispersion and returned ties.
#' @noRd
pool_variances <- function(fit, robust) {
  each <- lapply(fit$parts, known_label_variance, robust)
  field <- function(name) do.call(cbind, lapply(each, `[[`, name))
  weight <- pmax(field("size"), 0) * do.call(cbind, lapply(fit$parts, unit_information)) + 1e-100
  total <- rowSums(weight)
  share <- weight / total * field("inflation")
  inflation <- rowSums(share)
  pooled <- list(
    size = total, inflation = inflation, df = inflation^2 / rowSums(share^2 / field("df")),
    correlation = rowSums(share * field("correlation")) / inflation,
    loadings = matrix(0, length(total), 0), shared = matrix(0, 0, 0), effect_df = numeric()
  )
  if (!is_free(fit, "density")) {
    return(pooled)
  }
  loadings <- weight / total
  information <- diag(colSums(weight / inflation)) - crossprod(weight / inflation, loadings)
  replace(pooled, c("loadings", "shared", "effect_df"), list(
    loadings, invert_centred(information), rep(Inf, length(each))
  ))
}

#' The covariance of estimates that add up to 0, from their information
#'
#' Networks with no block in common cannot be compared, and get a vast variance.
#' @param information (matrix) Its rows add up to 0.
#' @noRd
invert_centred <- function(information) {
  count <- nrow(information)
  found <- eigen(information + max(diag(information), 1e-6) / count, symmetric = TRUE)
  centred <- sweep(found$vectors, 2, colMeans(found$vectors))
  centred %*% (t(centred) / pmax(found$values, 1e-8 * found$values[1]))
}

#' The terms of a joint fit: which of a view's terms each is, under what name, and of what network
#' @inheritParams is_free
#' @return A list with, for each view that gives some, its `network` (0 for the typical one), and
#'   the `rows` that it gives, with their `estimate`, `term` and `owner`.
#' @noRd
joint_terms <- function(fit) {
  pick <- function(network, part, rows, owner) {
    estimate <- unlist(unname(sbm_estimates(part)))[rows]
    list(
      network = network, rows = rows, estimate = unname(estimate), term = names(estimate),
      owner = rep_len(owner, length(rows))
    )
  }
  of_set <- function(set) {
    network <- match(TRUE, vapply(fit$places, function(place) set %in% place$sets, NA))
    part <- fit$parts[[network]]
    blocks <- seq_len(fit$blocks[[set]])
    before <- length(part$means[listed_pairs(part)]) +
      (match(set, fit$places[[network]]$sets) - 1) * part$blocks[["rows"]]
    list(
      network = network, rows = before + blocks, estimate = set_proportions(fit)[[set]],
      term = sprintf("%s[%d]", set_terms(fit, "proportion")[set], blocks),
      owner = rep(NA_character_, length(blocks))
    )
  }
  of_each <- function(rows) {
    Map(pick, seq_along(fit$parts), fit$parts, lapply(fit$parts, rows), names(fit$parts))
  }
  pairs <- function(part) seq_along(listed_pairs(part))
  shares <- function(part) length(pairs(part)) + seq_len(sum(fit$blocks))
  first <- fit$parts[[1]]
  densities <- joint_densities(fit)
  c(
    if (fit$share == "labels") of_each(pairs),
    if (fit$share == "means") list(pick(0, typical_part(fit), pairs(first), NA)),
    if (is_free(fit, "proportions")) of_each(shares) else lapply(seq_along(fit$sets), of_set),
    if (!is.null(densities)) {
      list(list(
        network = 0, rows = max(shares(first)) + seq_along(densities), estimate = unname(densities),
        term = rep("density", length(densities)), owner = names(fit$parts)
      ))
    }
  )
}

#' @param views (list) From `joint_views()`.
#' @param terms (list) From `joint_terms()`.
#' @noRd
views_of_terms <- function(views, terms) {
  c(list(views$typical), views$networks)[vapply(terms, `[[`, 0, "network") + 1]
}

#' The table of all estimates, as `sbm_table()` gives it, with the `network` of each
#' @inheritParams block_means
#' @noRd
joint_table <- function(fit, level, method) {
  terms <- joint_terms(fit)
  tables <- Map(function(view, own) {
    table <- sbm_table(view, level, method)[own$rows, ]
    c(list(network = as.character(own$owner), term = own$term), table[-1])
  }, views_of_terms(joint_views(fit, method), terms), terms)
  as.data.frame(data.table::rbindlist(tables))
}

#' The covariance of all estimates; those of different views share only the doubt about the labels
#' @inheritParams block_means
#' @noRd
joint_covariance <- function(fit, method) {
  estimate <- stats::coef(fit)
  check_cells(length(estimate)^2, "The covariance matrix")
  terms <- joint_terms(fit)
  views <- views_of_terms(joint_views(fit, method), terms)
  deviations <- Map(function(view, own) {
    found <- sbm_uncertainty(view, method)$deviations
    all <- cbind(found$means * mean_unit(view), found$proportions, 0 * found$effects)
    all[, own$rows, drop = FALSE]
  }, views, terms)
  # A network whose labels are certain has one line of zeros.
  draws <- max(vapply(deviations, nrow, 0L))
  deviations <- lapply(deviations, function(own) matrix(own, draws, ncol(own)))
  covariance <- crossprod(do.call(cbind, deviations))
  rows <- lapply(terms, `[[`, "rows")
  networks <- vapply(terms, `[[`, 0, "network")
  for (network in unique(networks)) {
    own <- rep(networks == network, lengths(rows))
    within <- sbm_covariance(views[[match(network, networks)]], method)
    covariance[own, own] <- within[unlist(rows)[own], unlist(rows)[own]]
  }
  covariance[is.na(estimate), ] <- covariance[, is.na(estimate)] <- NA
  structure(covariance, dimnames = list(names(estimate), names(estimate)))
}
