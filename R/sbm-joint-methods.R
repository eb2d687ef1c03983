#' Methods for a block model of several networks
#'
#' Each does for a joint fit what it does for [one network][exchnet_sbm].
#'
#' A term belongs to one `network`, or to all if that is `NA`; in `coef()` it is named
#' `network:term`. With shared means, the `mean` terms are those of a network of typical density,
#' and [block_means()] gives each network's own. A `density` is on the scale of the link function:
#' the log of its factor, unless the family is Gaussian.
#'
#' The intervals are those of [block_means()], with the labels of all the networks drawn together.
#' Shared means pool the information of all the dyads, so their intervals take it as true that the
#' networks share them: [anova()][anova.exchnet_joint_sbm] tests that.
#'
#' Predictions borrow from the other networks through the means or the labels that they share.
#' `simulate()` draws a node's label once for all the networks that share it.
#' @param x,object (`exchnet_joint_sbm`) From [fit_joint_sbm()].
#' @param newdata (data frame) Dyads, with the columns `network`, `from` and `to`.
#' @inheritParams exchnet_sbm
#' @inheritParams simulate.exchnet_sbm
#' @param ... For `residuals()` and `augment()`, the arguments of their
#'   [method for one network][predict.exchnet_sbm].
#' @return `tidy()` and `augment()` have the column `network` first. `predict()`, `fitted()` and
#'   `residuals()` give a list with a matrix for each network; with `newdata`, a vector.
#'   `simulate()` gives a list of lists of networks.
#' @examples
#' set.seed(1)
#' fit <- fit_joint_sbm(example_network("vazquez2003")[1:4], density = "free")
#' tidy(fit)
#' glance(fit)
#' head(augment(fit))
#' @family blocks
#' @name exchnet_joint_sbm
NULL

#' @rdname exchnet_joint_sbm
#' @export
print.exchnet_joint_sbm <- function(x, digits = 3, ...) {
  x <- check_joint_fit(x)
  check_count(digits, max = 22)
  writeLines(describe_joint(x, digits))
  if (x$share == "means") {
    typical <- if (is_free(x, "density")) " at a typical density"
    print_means(typical_part(x), digits, paste0("Block means", typical))
  } else if (length(x$parts) <= 4) {
    Map(print_means, x$parts, digits, paste("Block means of", names(x$parts)))
  }
  print_remarks(search_remarks(x))
  invisible(x)
}

#' The lines that say what was fitted, and to what
#' @param fit (`exchnet_joint_sbm`) The fit.
#' @param digits (integer) Significant digits.
#' @noRd
describe_joint <- function(fit, digits) {
  facts <- pool_facts(lapply(fit$parts, `[[`, "network"))
  laws <- vapply(fit$parts, describe_law, "")
  if (length(unique(laws)) > 1) laws <- sprintf("%s for %s", laws, names(laws))
  labels <- gather_sets(fit, part_labels(fit))
  sizes <- vapply(labels, function(own) toString(format_count(tabulate(own))), "")
  densities <- joint_densities(fit)
  if (!is.null(densities) && !is_additive(family_of(fit$parts[[1]]))) densities <- exp(densities)
  lines <- c(
    sprintf(
      "Block model of %d networks that share their %s: %s of %s dyads observed", length(fit$parts),
      fit$share, format_count(facts$observed), format_count(facts$observed + facts$missing)
    ),
    paste("Family:", describe_family(fit$parts[[1]], toString(unique(laws), width = 300))),
    if (fit$share == "means") {
      sprintf(
        "Proportions: %s; density: %s%s", fit$tying[["proportions"]], fit$tying[["density"]],
        if (nrow(fit$tyings) > 1) sprintf(" (the best of %d models)", nrow(fit$tyings)) else ""
      )
    },
    describe_choice(fit), sprintf("Sizes, of the %s: %s", fit$sets, sizes),
    if (!is.null(densities)) paste("Densities:", describe_numbers(densities, digits))
  )
  strwrap(lines, width = getOption("width"), exdent = 2)
}

#' @rdname exchnet_joint_sbm
#' @export
summary.exchnet_joint_sbm <- function(object, level = 0.95, method = "robust", ...) {
  fit <- check_joint_fit(object)
  table <- joint_table(fit, level, method)
  table$term <- joint_names(table$network, table$term)
  result <- list(
    format = 1L, heading = describe_joint(fit, 3), estimates = table[-1], level = level,
    method = method, remarks = c(search_remarks(fit), label_remarks(table$reason, table$term))
  )
  structure(result, class = "exchnet_sbm_summary")
}

#' @param network,term (character) Of some terms.
#' @noRd
joint_names <- function(network, term) ifelse(is.na(network), term, paste0(network, ":", term))

#' @rdname exchnet_joint_sbm
#' @export
coef.exchnet_joint_sbm <- function(object, ...) {
  terms <- joint_terms(check_joint_fit(object))
  field <- function(name) unlist(lapply(terms, `[[`, name), use.names = FALSE)
  stats::setNames(field("estimate"), joint_names(field("owner"), field("term")))
}

#' @rdname exchnet_joint_sbm
#' @export
vcov.exchnet_joint_sbm <- function(object, method = "robust", ...) {
  joint_covariance(check_joint_fit(object), method)
}

#' @rdname exchnet_joint_sbm
#' @export
confint.exchnet_joint_sbm <- function(object, parm, level = 0.95, method = "robust", ...) {
  table <- joint_table(check_joint_fit(object), level, method)
  table$term <- joint_names(table$network, table$term)
  table_limits(table, level, parm)
}

#' @rdname exchnet_joint_sbm
#' @export
logLik.exchnet_joint_sbm <- function(object, ...) {
  fit <- check_joint_fit(object)
  ties <- if (fit$share == "means") 1 else seq_along(fit$parts)
  held <- if (is_free(fit, "proportions")) {
    unlist(for_networks(fit, function(part, side) length(unique(part$labels[[side]]))))
  } else {
    fit$blocks
  }
  df <- sum(
    vapply(fit$parts[ties], count_law_parameters, 0), held - 1,
    vapply(fit$parts, count_shared_parameters, 0), max(length(joint_densities(fit)) - 1, 0)
  )
  structure(fit$bound, df = df, nobs = stats::nobs(fit), class = "logLik")
}

#' @rdname exchnet_joint_sbm
#' @export
nobs.exchnet_joint_sbm <- function(object, ...) {
  sum(vapply(check_joint_fit(object)$parts, stats::nobs, 0))
}

# nolint start: object_name_linter. The generic fixes this argument's name.
#' @rdname exchnet_joint_sbm
#' @export
tidy.exchnet_joint_sbm <- function(x, conf.level = 0.95, method = "robust", ...) {
  joint_table(check_joint_fit(x), check_level(conf.level), method)
}
# nolint end

#' @rdname exchnet_joint_sbm
#' @export
glance.exchnet_joint_sbm <- function(x, ...) {
  fit <- check_joint_fit(x)
  family <- toString(unique(vapply(fit$parts, `[[`, "", "family")))
  list2DF(c(
    list(networks = length(fit$parts), share = fit$share, family = family),
    if (fit$share == "means") as.list(fit$tying),
    stats::setNames(as.list(fit$blocks), set_terms(fit, "blocks")),
    list(logLik = fit$bound), fit[c("evidence", "icl")], list(nobs = stats::nobs(fit)),
    fit[c("iterations", "converged")]
  ))
}

#' @rdname exchnet_joint_sbm
#' @export
augment.exchnet_joint_sbm <- function(x, ...) stack_fits(check_joint_fit(x)$parts, augment, ...)

#' @rdname exchnet_joint_sbm
#' @export
fitted.exchnet_joint_sbm <- function(object, ...) {
  lapply(check_joint_fit(object)$parts, stats::fitted, ...)
}

#' @rdname exchnet_joint_sbm
#' @export
residuals.exchnet_joint_sbm <- function(object, ...) {
  lapply(check_joint_fit(object)$parts, stats::residuals, ...)
}

#' @rdname exchnet_joint_sbm
#' @export
predict.exchnet_joint_sbm <- function(object, newdata = NULL, ...) {
  check_no_dots(...)
  parts <- predicting_parts(check_joint_fit(object))
  if (is.null(newdata)) {
    return(lapply(parts, stats::predict))
  }
  if (!is.data.frame(newdata) || is.null(newdata[["network"]])) {
    abort_argument(newdata, "newdata", "a data frame with the columns `network`, `from` and `to`")
  }
  network <- match_nodes(
    label_text(newdata[["network"]]), names(parts),
    "{.arg newdata} names networks that the fit does not have: {list_names(absent)}."
  )
  dyads <- split(without(as.data.frame(newdata), "network"), network)
  predicted <- in_each_network(parts[sort(unique(network))], stats::predict, dyads)
  as.double(unlist(predicted, use.names = FALSE))[order(order(network))]
}

#' The parts, with the joint draws of the labels if their unobserved dyads are predicted from those
#' @inheritParams is_free
#' @noRd
predicting_parts <- function(fit) {
  drawn <- any_part(fit, function(part) part$network$facts$missing > 0 && predicts_by_draws(part))
  if (drawn) parts_with_draws(fit) else fit$parts
}

#' @rdname exchnet_joint_sbm
#' @export
simulate.exchnet_joint_sbm <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  fit <- check_joint_fit(object)
  stored <- vapply(fit$parts, function(part) part$network$facts$links + sum(part$network$dim), 0)
  check_cells(check_count(nsim, max = 1e6) * sum(stored), "Keeping all these networks")
  drawn <- simulate_draws(nsim, seed, function() unname(draw_from_joint(fit)))
  lapply(drawn, stats::setNames, names(fit$parts))
}

#' A network for each part
#' @inheritParams is_free
#' @noRd
draw_from_joint <- function(fit) {
  if (fit$share == "means") {
    return(lapply(fit$parts, draw_from_fit))
  }
  labels <- lapply(gather_sets(fit, lapply(fit$parts, `[[`, "memberships")), draw_memberships)
  Map(function(part, place) {
    own <- Map(`[`, labels[place$sets], place$members[seq_along(place$sets)])
    draw_from_fit(part, stats::setNames(rep_len(own, 2), c("rows", "columns")))
  }, fit$parts, fit$places)
}

#' `block_means()` of each network, with the `dyads` that it has itself
#' @inheritParams block_means
#' @noRd
joint_means <- function(fit, level, method) {
  tables <- Map(function(view, part) {
    table <- mean_table(view, level, method)
    replace(table, "dyads", list(part$dyads[listed_pairs(part)]))
  }, joint_views(fit, method)$networks, fit$parts)
  table <- as.data.frame(data.table::rbindlist(tables, idcol = "network"))
  replace(table, "term", list(joint_names(table$network, table$term)))
}

#' `missing_links()` of each network
#' @inheritParams missing_links
#' @noRd
joint_links <- function(fit, among, n) {
  among <- among %||%
    if (any_part(fit, function(part) count_unobserved(part) > 0)) "unobserved" else "zeros"
  parts <- lapply(predicting_parts(fit), with_typical_effort)
  if (fit$share == "means") parts <- with_shared_preferences(parts)
  links <- stack_fits(parts, missing_links, among, n)
  structure(links, among = among, class = c("exchnet_links", "data.frame"))
}
