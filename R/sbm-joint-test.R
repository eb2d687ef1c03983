#' Test whether networks share a structure
#'
#' Asks how much better each network is fitted by a block model of its own than by the joint one,
#' and whether that is more than chance.
#'
#' A network's `gain` is the variational bound of its own fit, with up to as many blocks as the
#' joint fit has (and at least two), less its share of the joint fit's bound. It is compared with
#' the gains in networks that are drawn from the joint model, with new labels, and fitted again from
#' those. `z` is its distance from their median, in robust standard deviations.
#'
#' The line `(all)` tests whether any network departs, by the sum of the squares of the `z` that are
#' above 0. A network's own `p.value` is that of the largest `z`, so it allows for their number.
#'
#' Free proportions can fit unlike networks by giving them different blocks, which they then do not
#' share. So the test is of the joint fit with shared proportions if two networks have under a fifth
#' of their proportions in common, or one has over four fifths of a block and twice its due.
#' @param object (`exchnet_joint_sbm`) From [fit_joint_sbm()].
#' @param replicates (whole number) How many sets of networks to draw; at least 19.
#' @param ... Not used.
#' @return A data frame of class `anova`, with a line for all the networks and one for each: the
#'   `gain`, its `simulated` mean, `z` and the `p.value`.
#' @examples
#' set.seed(1)
#' anova(fit_joint_sbm(example_network("vazquez2003")[1:4]), replicates = 19)
#' @family blocks
#' @export
anova.exchnet_joint_sbm <- function(object, ..., replicates = 99) {
  check_no_dots(...)
  fit <- check_joint_fit(object)
  check_count(replicates, min = 19, max = 1e6)
  if (keeps_blocks_apart(fit)) {
    fit$tying[["proportions"]] <- "shared"
    fit <- search_blocks(fit, list())
  }
  simulated <- map_tasks(seq_len(replicates), departure_task(fit), "Simulated networks")
  gains <- rbind(separate_gains(fit), do.call(rbind, simulated))
  z <- robust_scores(gains)
  largest <- apply(z, 1, max)
  own <- rbind(gains[1, ], colMeans(gains[-1, ]))
  table <- data.frame(
    gain = c(sum(own[1, ]), own[1, ]), simulated = c(sum(own[2, ]), own[2, ]),
    z = c(NA, z[1, ]),
    p.value = c(
      resampled_p_value(rowSums(pmax(z, 0)^2)),
      vapply(z[1, ], function(own) resampled_p_value(c(own, largest[-1])), numeric(1))
    ),
    row.names = make.unique(c("(all)", names(fit$parts)))
  )
  heading <- sprintf(
    "Do the networks share their %s? The gain of separate fits, here and in %s simulations\n",
    fit$share, format_count(replicates)
  )
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

#' Distances from each column's median, in a spread that is half its own and half that of all
#'
#' The data are one line among the draws, which keeps them exchangeable; a spread that one line
#' cannot move keeps a far one far.
#' @param gains (matrix) A column for each network.
#' @noRd
robust_scores <- function(gains) {
  spreads <- apply(gains, 2, stats::mad)^2
  scale(gains, apply(gains, 2, stats::median), pmax(sqrt((spreads + mean(spreads)) / 2), 1e-6))
}

#' Whether one network has a block nearly to itself, or two have next to none in common
#' @inheritParams is_free
#' @noRd
keeps_blocks_apart <- function(fit) {
  is_free(fit, "proportions") && any(vapply(seq_along(fit$sets), function(side) {
    sizes <- do.call(rbind, lapply(fit$parts, function(part) colSums(part$memberships[[side]])))
    common <- 1 - stats::dist(proportions(sizes, 1), "manhattan") / 2
    any(proportions(sizes, 2) > pmax(0.8, 2 * proportions(rowSums(sizes))), common < 0.2)
  }, NA))
}

#' What each network gains from a fit of its own, over its share of the joint fit from its labels
#' @inheritParams is_free
#' @noRd
separate_gains <- function(fit) {
  # The same quick fits serve the data and the draws.
  most <- pmax(fit$blocks, 2L)
  control <- sbm_control(1e-5, fit$control$max_iterations, 0, max(most))
  problem <- sbm_problem(fit)
  joint <- call_core(core_sbm_estimate(problem, part_labels(fit), control))$networks
  mapply(function(part, relation, found) {
    if (part$network$facts$links == 0) {
      return(-found$bound)
    }
    alone <- sbm_problem(part, list(replace(relation, "place", places_of(part))))
    path <- call_core(core_sbm_fit(alone, list(), control, fit$key))$path
    within <- Reduce(`&`, Map(`<=`, path$tried, most[relation$place$sets]))
    max(path$bound[within]) - found$bound
  }, fit$parts, problem$networks, joint)
}

#' A function that gives the `separate_gains()` of networks that are drawn from a fit
#' @inheritParams is_free
#' @noRd
departure_task <- function(fit) {
  # Labels are drawn from the proportions: the fitted ones may hold the departure itself.
  shared <- set_proportions(fit)
  fit <- map_parts(fit, function(part, place) {
    shares <- if (is_free(fit, "proportions")) part$proportions else shared[rep_len(place$sets, 2)]
    part$memberships[] <- Map(outer, lapply(part$network$dim, rep, x = 1), shares)
    part
  }, fit$places)
  function(replicate) {
    drawn <- map_parts(fit, function(part, x) {
      part$labels <- both_sides(x$origin$labels)
      part$network <- x
      if (x$facts$links > 0) with_block_regression(part) else part
    }, draw_from_joint(fit))
    separate_gains(drawn)
  }
}
