#' Test whether networks differ
#'
#' Compares two networks, all the networks of a list, or groups of networks, on their unevenness,
#' their mean, their motif profile or a statistic of your own. The networks may differ in size and
#' need share no species.
#'
#' @section Two networks, or a list:
#' Each network is taken as a sample of nodes from its own community. The interval of a contrast is
#' built from the two networks' own limits (Zou and Donner's method of variance estimates
#' recovery), so it keeps their asymmetry and their [allowance for heavy
#' tails][heterogeneity_interval]. The p-value is the level at which that interval reaches no
#' difference, and `z` is its normal score. For lambda, each upper limit is set 1.3 times as far
#' out, for heavy tails.
#'
#' F2, G2 and lambda are compared by their ratio; anything else, and everything under
#' `method = "bedd"`, by its difference.
#'
#' With several terms or several networks, the test is of any difference. It refers the largest `z`
#' to the largest of correlated normal variables, which also gives each contrast's `p.adjusted`.
#' The effect in the heading is then that of the largest `z`, with a Bonferroni interval; the
#' intervals in the table are not adjusted.
#'
#' These tests say whether *these sites* differ. They cannot say that a treatment is the cause,
#' since sites differ anyway: for that, give `groups`.
#'
#' @section Groups of networks:
#' With `groups`, each network gives one value of each term and is the unit of replication. Group
#' labels are permuted, within `strata` if given, and every relabelling is used if there are no more
#' than `replicates`. The statistic is Welch's, with each group's variance drawn a little towards
#' the pooled one, and its largest value over the terms. The interval holds the shifts that the test
#' does not reject. It is unbounded if the networks are too few for any result to be significant:
#' at 0.05 that takes four networks a group, or six pairs.
#'
#' When abundances are heavy-tailed, estimates tend to come out lower in small webs. So if one
#' group's webs have over 1.5 times the nodes of another's, nodes are drawn down to the smaller
#' size: anew for each thinned copy, but only once for motifs. That is not done for a statistic of
#' your own, which may be meant to depend on size.
#'
#' @section Sampling effort:
#' A web that was watched for longer has more links and more rare species. By default, count webs
#' are therefore thinned, by keeping each count with some probability, to the intensity of the
#' poorest. The result is averaged over `thinnings` draws, and says what was done.
#'
#' | Statistic | Webs are brought to the same |
#' |---|---|
#' | F2 (G2) | count per row (column), only if species may have been lost |
#' | lambda | `effort`, only if it is given and species may have been lost |
#' | motifs, or a function | `effort` if every network has it, else count per dyad |
#'
#' A web may have lost species if a side that matters lists no node without links, yet has one seen
#' three times or fewer. Nodes without links are then left out of every web, and the comparison is
#' of the species that would be seen at that intensity.
#'
#' F2, G2 and lambda use rates wherever `effort` is given.
#' Without it, effort cannot be told from lambda; nor can it be allowed for in 0/1 or fractional
#' data. One very poor web in a list lowers the power of every contrast.
#'
#' The measured size and power are in [calibration].
#'
#' @param x (network, or list) A network or anything that [as_network()] takes, or a list of them.
#' @param y (network) The second network, if `x` is not a list.
#' @param statistic (string or function) `"F2"`, `"G2"`, `"lambda"`, `"motifs"`, or a function from
#'   a network object to [estimates][exchnet_estimates]. With `groups` it may return plain numbers.
#' @param groups,strata (vector or factor) The treatment of each network of the list, and the site
#'   or block that pairs it with others. They are matched by name if named, else by position.
#' @param method (string) `"jackknife"`, or `"bedd"` for the z test of Le Minh's paper, which
#'   assumes Poisson or Bernoulli values of product form.
#' @param level (number) The confidence level.
#' @param thinnings (integer) How many thinned copies of a web to average over; 0 compares the webs
#'   as sampled, which is the default for `method = "bedd"`.
#' @param replicates (integer) The number of relabellings, or of normal draws for `p.adjusted`.
#' @param type (string) Passed to [as_network()].
#' @return An `htest` of class `exchnet_comparison`, with the further elements
#'   * `contrasts`: a data frame with a row for each pair and term, which `tidy()` and
#'     `as.data.frame()` return and `plot()` draws;
#'   * `values`: a matrix of the values compared, with a row for each network;
#'   * `kept`: the share of each network's counts that thinning kept;
#'   * `notes`: what was done about effort, and why anything was left out.
#' @references Le Minh, T. U-statistics on bipartite exchangeable networks.
#' @examples
#' set.seed(1)
#' compare_networks(example_network("memmott1999"), example_network("small1976"))
#'
#' even <- bedd_model(lambda = 2, F2 = 1.5, G2 = 2)
#' uneven <- bedd_model(lambda = 2, F2 = 4, G2 = 2)
#' sites <- lapply(rep(list(even, uneven), each = 4), draw_network, size = c(30, 40))
#' compare_networks(sites, groups = rep(c("grazed", "ungrazed"), each = 4))
#' @family tests
#' @export
compare_networks <- function(x, y = NULL, statistic = "F2", groups = NULL, strata = NULL,
                             method = "jackknife", level = 0.95,
                             thinnings = if (method == "bedd") 0 else 10, replicates = 1999,
                             type = NULL) {
  written <- list(x = substitute(x), y = substitute(y))
  check_choice(method, c("jackknife", "bedd"))
  check_level(level)
  thinnings <- check_count(thinnings, min = 0, max = 1e4)
  replicates <- check_count(replicates, min = 19, max = 1e6)
  statistic <- comparison_statistic(statistic, method, plain = !is.null(groups))
  networks <- networks_to_compare(x, y, written)
  design <- comparison_design(names(networks), groups, strata)

  sampled <- measure_networks(networks, statistic, type)
  usable <- function(labels) labels[names(networks) %in% names(sampled$networks)]
  plan <- plan_thinning(sampled$networks, statistic, usable(design$groups), thinnings)
  if (isTRUE(statistic$draw_once) && any(is.finite(plan$most))) {
    notes <- c(plan$size_notes, sampled$notes)
    sampled <- measure_networks(cut_to_size(sampled$networks, plan), statistic, type)
    sampled$notes <- unique(c(notes, sampled$notes))
    plan <- plan_thinning(sampled$networks, statistic, NULL, thinnings)
  }
  copies <- measure_thinned(sampled, plan, statistic)
  test <- if (is.null(groups)) {
    test_contrasts(copies, statistic, level, replicates)
  } else {
    test_groups(copies, statistic, lapply(design, usable), level, replicates)
  }
  test$notes <- c(plan$notes, plan$size_notes, sampled$notes, test$notes)
  labels <- mapply(argument_label, written, names(written))
  test$data.name <- if (is.null(y)) labels[[1L]] else paste(labels, collapse = " and ")
  new_comparison(test, statistic, plan)
}

#' How an argument was written, if that is short enough to print
#' @param expression (any) The argument, unevaluated.
#' @param otherwise (string) The label of anything else.
#' @noRd
argument_label <- function(expression, otherwise) {
  text <- if (is.language(expression)) deparse(expression, width.cutoff = 60L, nlines = 2L)
  if (length(text) == 1L) text else otherwise
}

#' The networks of a call, as a named list
#' @inheritParams compare_networks
#' @param written (named list) `x` and `y`, unevaluated.
#' @noRd
networks_to_compare <- function(x, y, written) {
  if (is_network_list(x) == !is.null(y) || is_network_list(y)) {
    abort_input(c(
      "Give two networks as {.arg x} and {.arg y}, or a list of networks as {.arg x} alone.",
      i = "After a list, name the other arguments: {.code statistic = }, {.code groups = }."
    ))
  }
  if (is.null(y)) {
    return(name_networks(x))
  }
  labels <- if (all(vapply(written, is.symbol, logical(1)))) written else names(written)
  stats::setNames(list(x, y), make.unique(as.character(labels)))
}

#' The group and stratum of each network, as factors
#' @param names (character) The networks' names.
#' @inheritParams compare_networks
#' @noRd
comparison_design <- function(names, groups, strata) {
  if (is.null(groups)) {
    if (!is.null(strata)) abort_input("{.arg strata} needs {.arg groups}: give both.")
    return(list())
  }
  list(
    groups = match_labels(groups, names, "groups"),
    strata = match_labels(strata %||% integer(length(names)), names, "strata")
  )
}

#' One label for each network
#' @param labels (any) What the user gave.
#' @param names (character) The networks' names.
#' @param arg (string) The argument's name.
#' @noRd
match_labels <- function(labels, names, arg) {
  named <- !is.null(names(labels))
  if (!is.atomic(labels) || is.raw(labels) || (!named && length(labels) != length(names))) {
    abort_argument(labels, arg, sprintf("a label for each of the %d networks", length(names)))
  }
  if (named) {
    repeated <- intersect(names(labels)[duplicated(names(labels))], names)
    if (length(repeated) > 0L) abort_input("{.arg {arg}} names {.val {repeated}} more than once.")
    labels <- labels[match(names, names(labels))]
  }
  if (anyNA(labels)) {
    abort_input("{.arg {arg}} gives no label for {.val {names[is.na(labels)]}}.")
  }
  # Not the locale's order, which would turn the effect round from one machine to another.
  if (is.character(labels)) labels <- factor(labels, sort(unique(labels), method = "radix"))
  factor(labels)
}
