#' Sort networks into groups that share a block model
#'
#' Fits all the networks together with [fit_joint_sbm()], and then cuts them in two for as long as
#' the two halves' criteria add up to more than that of their joint fit, and
#' [anova()][anova.exchnet_joint_sbm] with 39 replicates rejects that fit at the level 0.05.
#'
#' Each cut is proposed by Ward's clustering of the networks, by the way in which each departs from
#' the joint fit: in the shares of its nodes by block, and of its values by pair of blocks. The two
#' branches of the tree are tried, and so is the farthest network against the rest. A better sorting
#' may exist.
#' @inheritParams fit_joint_sbm
#' @param ... Arguments of [fit_joint_sbm()] for shared means. `trials` must be the same for all.
#' @return A list. `groups` gives each network's group, numbered from the largest. `fits` has each
#'   group's joint fit, or for a group of one network the result of [fit_sbm()].
#' @examples
#' set.seed(1)
#' modules <- sbm_model(c(0.5, 0.5), matrix(c(0.5, 0.1, 0.1, 0.5), 2))
#' core <- sbm_model(c(0.3, 0.7), matrix(c(0.8, 0.4, 0.4, 0.05), 2))
#' networks <- lapply(list(modules, core)[c(1, 1, 1, 2, 2)], draw_network, 40)
#' group_networks(networks)$groups
#' @family blocks
#' @export
group_networks <- function(networks, ...) {
  networks <- as_network_list(if (!missing(networks)) networks)
  fit_all <- function(names, ...) fit_joint_sbm(networks[names], share = "means", ...)
  if ("share" %in% ...names()) abort_input("Groups of networks always share their means.")
  whole <- fit_all(names(networks), ...)
  # Criteria compare only within one family.
  arguments <- utils::modifyList(list(...), list(family = parts_of(whole)[[1]]$family))
  fit_some <- function(names) {
    list(names = names, fit = do.call(fit_all, c(list(names), arguments), quote = TRUE))
  }
  groups <- divide_group(list(names = names(networks), fit = whole), fit_some)
  members <- lapply(groups, `[[`, "names")
  order <- order(-lengths(members))
  numbers <- rep(order(order), lengths(members))
  list(
    groups = stats::setNames(numbers, unlist(members))[names(networks)],
    fits = lapply(groups[order], `[[`, "fit")
  )
}

#' A list of the groups that one falls into
#' @param group (list) The `names` of its networks, and their `fit`.
#' @param fit_some (function) Makes a group of some names.
#' @noRd
divide_group <- function(group, fit_some) {
  if (length(group$names) == 1) {
    return(list(group))
  }
  halves <- lapply(propose_cuts(group$fit), function(cut) {
    lapply(unname(split(group$names, cut)), fit_some)
  })
  scores <- vapply(halves, function(two) fit_score(two[[1]]$fit) + fit_score(two[[2]]$fit), 0)
  # A search that was lucky on the halves can gain a little where nothing differs.
  if (max(scores) <= fit_score(group$fit) ||
    stats::anova(group$fit, replicates = 39)$p.value[1] > 0.05) {
    return(list(group))
  }
  do.call(c, lapply(halves[[which.max(scores)]], divide_group, fit_some))
}

#' One or two ways to cut a fit's networks in two, as flags
#' @param fit (`exchnet_joint_sbm`) The fit.
#' @noRd
propose_cuts <- function(fit) {
  profiles <- do.call(rbind, lapply(fit$parts, network_profile))
  branch <- stats::cutree(stats::hclust(stats::dist(profiles), "ward.D2"), 2)
  farthest <- which.max(rowSums(scale(profiles, scale = FALSE)^2))
  cuts <- list(unname(branch), seq_along(branch) == farthest)
  unique(lapply(cuts, function(cut) cut == cut[1]))
}

#' The square roots of a network's shares of nodes by block, and of values by pair of blocks
#' @param part (`exchnet_sbm`) A part of a fit.
#' @noRd
network_profile <- function(part) {
  links <- network_links(part$network)
  totals <- sum_by(links$value, dyad_pairs(part, links$row, links$column), prod(part$blocks))
  c(sign(totals) * sqrt(proportions(abs(totals))), sqrt(unlist(part$proportions)))
}
