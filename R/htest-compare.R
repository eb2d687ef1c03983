#' Test whether networks differ
#'
#' Compares two networks, all the networks of a list, or groups of networks, on their indices, their
#' unevenness, their mean, their motif profile or a statistic of your own. The networks may differ
#' in size and need share no species. For gradients and several factors, see [regress_networks()].
#'
#' F2, G2, lambda and the indices that cannot be 0 (generality, vulnerability, linkage density and
#' links per species) are compared by their ratio; anything else, and everything under
#' `method = "bedd"`, by its difference.
#'
#' @section Groups of networks:
#' With `groups`, each network gives one value of each term and is the unit of replication. Where
#' webs repeat a site, or sites share a study's treatment, give `cluster`: the webs of one group in
#' one cluster are then averaged into one replicate. Group labels are permuted within a cluster that
#' holds several groups, and otherwise between replicates, within `strata` if given.
#'
#' The statistic is Welch's, with each group's variance drawn a little towards the pooled one, and
#' its largest value over the terms gives `p.adjusted`. Every relabelling is used if there are at
#' most 5,000. Otherwise up to 4 million are drawn, until the p-values are within about 2%. The
#' interval holds the shifts that the test does not reject. It is unbounded if the replicates are
#' too few for any result to be significant: at 0.05 that takes four a group, or six pairs.
#'
#' A mean over subsamples varies less than the value of a web that is poor to begin with. So each
#' relabelling takes one subsample at random of the richer groups' webs, as far as is needed to make
#' them as variable as the poorest group's.
#'
#' @section Two networks, or a list:
#' The interval of a contrast is built from the two networks' own limits (Zou and Donner's method of
#' variance estimates recovery), so it keeps their asymmetry. Those are `over` the species, as in
#' [heterogeneity()], or over the samples, as in [network_indices()]. Over the species, heavy tails
#' are allowed for only as far as the webs' sizes differ: see [heterogeneity_interval]. The p-value
#' is the level at which that interval reaches no difference, and `z` is its normal score.
#'
#' With several terms or several networks, the test is of any difference. It refers the largest `z`
#' to the largest of correlated normal variables, which also gives each contrast's `p.adjusted`;
#' between F2, G2, lambda, the motifs and the indices the adjustment is Bonferroni's. The effect in
#' the heading is that of the clearest contrast, with an adjusted interval; the intervals in the
#' table are not adjusted.
#'
#' These tests say whether *these sites* differ. They cannot say that a treatment is the cause,
#' since sites differ anyway: for that, give `groups`.
#'
#' @section Directed and undirected networks:
#' The networks must be of one type; one that is not is left out, and named. F2 is the unevenness of
#' the degrees, or of the out-degrees, and G2 that of the in-degrees. lambda is the mean of a dyad.
#'
#' The motifs are the triads or the graphlets of [motif_frequencies()], scaled for density: a
#' motif's copies for each set of nodes, over the density to the power of its links (Shao, Xia and
#' Zhang). A copy may have more ties among its nodes. The value is then the same if ties are lost at
#' random, and in a random graph it is the number of ways to place the motif on its nodes.
#'
#' @section Sampling effort:
#' A web that was watched for longer has more links and more rare species. Each web's value is
#' therefore its mean over subsamples of a common size, without the species that they do not hold.
#'
#' | Webs | Statistic | Brought to the same |
#' |---|---|---|
#' | all with sampling units | any | number of units |
#' | counts | indices, motifs, a function | number of visits |
#' | counts | F2 (G2) | count per row (column), if species may have been lost |
#' | counts with `effort` | lambda | effort, if species may have been lost |
#' | 0/1 or fractional | any | nothing |
#'
#' Only an equal number of units makes effort equal. Fewer dates miss part of the season, and
#' nothing in a summed matrix can undo that. So if `effort` differs more than 1.25-fold between what
#' is compared, and there are no units or the units themselves differ so, only F2, G2 and lambda are
#' compared without `standardise`. Those three use rates wherever `effort` is given. A web may have
#' lost species if a side that matters lists no node without links, yet has two seen three times or
#' fewer.
#'
#' **Poor webs** do not drag the others down. The usual effort is the median of the group that has
#' least. A web with under half of it is left out, and named, and the rest are brought to the least
#' effort among them. A web that gives no value of a term is left out of that term.
#'
#' When abundances are heavy-tailed, F2, G2 and lambda come out lower in small webs. So if one
#' group's webs have over 1.5 times the nodes of another's, each subsample has only as many nodes as
#' the smaller, and at least 5. The same is done for the motifs of 0/1 or fractional webs.
#'
#' [comparison_calibration] has the size and power on real studies, and [calibration] on models.
#'
#' @param x (network, or list) A network or anything that [as_network()] takes, or a list of them.
#' @param y (network) The second network, if `x` is not a list.
#' @param statistic (character or function) Any of `"F2"`, `"G2"`, `"lambda"`, `"motifs"` and the
#'   indices of [network_indices()]. Or a function from a network object to
#'   [estimates][exchnet_estimates]; with `groups` it may return plain numbers.
#' @param groups,strata,cluster (vector, factor or string) For each network of the list: its
#'   treatment; the block within which it is compared with others; and the site or study that it
#'   shares with others. They are matched by name if named, else by position. A string names a
#'   column of [network_table()].
#' @param method (string) `"jackknife"`, or `"bedd"` for the z test of Le Minh's paper, which
#'   assumes Poisson or Bernoulli values of product form.
#' @param level (number) The confidence level.
#' @param thinnings (integer or NULL) How many subsamples of a web to average over. By default all
#'   sets of units if they are few, and otherwise 100 to 3,000 by the statistic's cost, or
#'   as few as 10 of a large web. 0 means `standardise = FALSE`, and is the default for
#'   `method = "bedd"`.
#' @param replicates (integer or NULL) A fixed number of relabellings, or the number of normal draws
#'   for `p.adjusted`.
#' @param type (string) Passed to [as_network()].
#' @param standardise (list, `FALSE` or NULL) An effort of your choice, as in [network_indices()];
#'   webs that fall short are left out. `FALSE` takes the webs as sampled.
#' @param over (string or NULL) Without `groups`, `"species"` or `"samples"`. By default it is the
#'   samples if any statistic is an index.
#' @return An `htest` of class `exchnet_comparison`, with the further elements
#'   * `contrasts`: a data frame with a row for each pair and term, which `tidy()` and
#'     `as.data.frame()` return;
#'   * `values`: a matrix of the values compared, with a row for each network;
#'   * `groups` and `means`: each network's group, and a data frame of the groups' means;
#'   * `kept`: the share of each network that a subsample takes, for the first statistic;
#'   * `notes`: what was done about effort, and why anything was left out.
#'
#'   `plot()` draws the sites and their groups' means, with a panel for each term. Without `groups`,
#'   or with `type = "contrasts"`, it draws the contrasts.
#' @references Le Minh, T. U-statistics on bipartite exchangeable networks.
#'
#'   Shao, Xia and Zhang. Higher-order accurate two-sample network inference and network hashing.
#' @examples
#' set.seed(1)
#' compare_networks(example_network("memmott1999"), example_network("small1976"))
#'
#' sites <- example_network("vazquez2003")
#' grazing <- compare_networks(sites, statistic = c("connectance", "h2"), groups = "grazed")
#' grazing
#' plot(grazing)
#' @family tests
#' @export
compare_networks <- function(x, y = NULL, statistic = "F2", groups = NULL, strata = NULL,
                             method = "jackknife", level = 0.95,
                             thinnings = if (method == "bedd") 0, replicates = NULL, type = NULL,
                             cluster = NULL, standardise = NULL, over = NULL) {
  written <- list(x = substitute(x), y = substitute(y))
  check_choice(method, estimate_methods)
  check_level(level)
  if (!is.null(thinnings)) thinnings <- check_count(thinnings, min = 0, max = 1e4)
  if (!is.null(replicates)) replicates <- check_count(replicates, min = 19, max = 1e6)
  standardise <- read_standardise(standardise, thinnings)
  networks <- try_networks(networks_to_compare(x, y, written), type)
  statistics <- comparison_statistics(statistic, networks, method, plain = !is.null(groups))
  design <- comparison_design(networks, groups, strata, cluster)
  bar <- open_progress("Comparing")
  on.exit(close_progress(bar))
  enter_stage(bar, 0, 0.8)
  if (is.null(groups)) {
    measure <- contrast_measure(over, statistics, method)
    measured <- measure_each(networks, statistics, list(), standardise, thinnings, measure)
    test <- test_all_contrasts(measured, statistics, level, replicates %||% 9999L)
  } else {
    if (!is.null(over)) abort_input("{.arg over} is for single networks, not for {.arg groups}.")
    sites <- measure_sites(networks, statistics, design["groups"], standardise, thinnings)
    measured <- sites$measured
    enter_stage(bar, 0.8, 1)
    test <- test_groups(sites, design, level, replicates)
  }
  labels <- mapply(argument_label, written, names(written))
  test$data.name <- if (is.null(y)) labels[[1L]] else paste(labels, collapse = " and ")
  new_comparison(test, statistics, measured)
}

#' The standard that was asked for: NULL for the default, and `FALSE` for none
#' @inheritParams compare_networks
#' @noRd
read_standardise <- function(standardise, thinnings = NULL) {
  if (!isFALSE(standardise)) check_standard(standardise)
  if (identical(thinnings, 0L) && is.list(standardise)) {
    abort_input("{.arg standardise} needs subsamples, and {.arg thinnings} is 0.")
  }
  if (identical(thinnings, 0L)) FALSE else standardise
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
