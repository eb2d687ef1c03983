#' Find the groups of a network with a stochastic block model
#'
#' Nodes fall into blocks, and a dyad's value depends only on the blocks of its two nodes. The
#' network may be undirected, directed or bipartite, and any dyad may be `NA`, not observed.
#' [sbm_findings] says how often the blocks and effects that it reports are true.
#'
#' @section Families:
#' | `family` | Values | Shared parameter (`fit$dispersion`) |
#' |---|---|---|
#' | `"bernoulli"` | 0 or 1 | |
#' | `"binomial"` | successes in `trials` | |
#' | `"poisson"` | counts | |
#' | `"negative_binomial"` | overdispersed counts | size |
#' | `"gaussian"` | any numbers | variance |
#' | `"exponential"` | above 0 | |
#' | `"hurdle"` | zeros, and gamma weights | gamma shape |
#' | `"lognormal_hurdle"` | zeros, and lognormal weights | variance of their logs, up to 100 |
#'
#' With `family = NULL`, counts are negative binomial unless the Poisson has the higher criterion,
#' since a Poisson fit answers overdispersion with false blocks. Other values are Gaussian if some
#' are negative, one of the hurdles if some are 0, and otherwise Gaussian, exponential or one of the
#' hurdles, whichever has the highest criterion.
#'
#' Effort, node effects and the exponential of the covariates' effect multiply a dyad's mean. In
#' the Bernoulli and binomial families they multiply its odds, and in a hurdle the mean of the
#' values above 0. Gaussian covariates add to the mean. In a degree-corrected Bernoulli fit a link
#' is at least one event: they multiply the rate of events, and a link has the probability
#' `1 - exp(-rate)`.
#'
#' @section Covariates:
#' A formula is in the nodes' attributes, and in vectors and matrices of its environment.
#'
#' | Term | Its value for a dyad |
#' |---|---|
#' | `age`, `log(age)` | A trait: summed over an undirected dyad, else with an effect at each end |
#' | `same(a)`, `absdiff(a)` | 1 where the two nodes agree; their distance |
#' | `same(a, b)`, `absdiff(a, b)` | The same, for the rows' `a` and the columns' `b` |
#' | `tube * tongue`, `a:b` | Terms and their products, as in [lm()] |
#' | `distance`, `log(distance)` | That of a matrix like the network's |
#' | `I(tube > tongue)`, `sqrt(absdiff(a))` | Any function of the above |
#'
#' A dyad for which a term is `NA` is left out, with a message. Under a design that is not
#' ignorable it is refused.
#'
#' @section Node effects and traits:
#' Blocks can form around any trait, and free node effects would absorb it. So node effects and the
#' effects of traits come from a regression on all the terms with a normal random effect for each
#' node, whose variances (`fit$node_variances`) are estimated. Nodes with few links are shrunk most.
#' The regression is fitted without blocks and held while they are searched for; then with the
#' blocks' preferences for each other, and they are searched for again.
#'
#' What makes one block more active than another counts there as a difference between its nodes. So
#' a trait's effect is that among all nodes, whatever their blocks; it is that within blocks only if
#' `labels` gives them all and there is no degree correction. The other terms' effects are always
#' those within pairs of blocks.
#'
#' @section The number of blocks:
#' Higher is better for both criteria, and [sbm_path()] reports both. Each pays half the log of the
#' nodes for a free proportion, and half the log of the observed dyads for a shared parameter.
#'
#' * `"icl"`, the integrated classification likelihood of the papers and of other packages, is the
#'   complete log-likelihood at the likeliest labels. A block pair's parameter costs as much as a
#'   shared one, even if the pair is empty, so small clear blocks are merged.
#' * `"evidence"` is the variational bound, which does not charge for doubt about the labels. A
#'   block pair's parameter costs `1 + log(1 + links / pairs) / 2`, and at most what the ICL asks.
#'
#' Heavy tails and returned ties can pass for blocks. So under `"evidence"`, blocks in a weighted or
#' directed network must also gain more over one block than they do in each of 19 shuffles, made as
#' in [anova()][anova.exchnet_sbm], or the fit has one block. From the third shuffle on, the check
#' ends if the gain leads by 5 times (1 + the range of theirs). It guards against blocks where there
#' are none, and not against too many. It is skipped with known `labels`, a design that is not
#' ignorable, `blocks` that leave out 1, or a network too large for `anova()`; and, unless the
#' network is directed, if `family` names one that has no shared parameter.
#'
#' @section Sampling designs:
#' The designs are those of [observe_dyads()], and their estimates are in `fit$design$parameters`.
#' With `sampling = NULL` the design is the one that [observe_dyads()] recorded in the network, or
#' `"dyad"` if there is none. If it was applied several times, the latest design that is not
#' ignorable is used.
#'
#' `"dyad"`, `"node"`, `"snowball"`, `"covar-dyad"` and `"covar-node"` are ignorable: they all give
#' the same blocks. `"block-dyad"`, `"block-node"` and `"double-standard"` enter the fit. Under
#' `"degree"` the memberships come from the observed dyads, and the block means are then corrected
#' for the design; in a directed network its slope is ill determined unless the blocks differ in
#' degree. `"double-standard"` and `"degree"` are for 0/1 values, without covariates, effort
#' or degree correction. Forbidden pairs are no evidence about a design, and `"block-node"` and
#' `"degree"` refuse them. `tidy(fit, component = "sampling")` gives the estimates with intervals.
#' A design that samples nodes needs every observed dyad to have a node all of whose dyads were
#' observed. In a directed network those are its row; or, except under `"degree"`, its row and its
#' column, if the mask says so for every sampled node.
#'
#' @section Method:
#' A search over hard labels splits and merges blocks and moves single nodes, and goes two sizes
#' past the best. Variational EM is then run to convergence at each size. If `blocks` fixes a size
#' that scores less than a smaller one, the start with the highest variational bound is kept.
#'
#' The nodes are visited in an order that follows from their values and names, so the order of the
#' rows and columns changes neither the blocks nor the intervals that a seed gives. Only unnamed
#' nodes that have the same values up to three links away are taken as they come.
#'
#' Blocks are numbered from the largest to the smallest, after those that `labels` names. A block
#' that is no node's likeliest is dropped. A node with no observed dyad gets the block proportions
#' as its probabilities, and is flagged in `fit$isolated`.
#'
#' @section Limits:
#' Time and memory grow with the links, and with the shorter of the lists of observed and missing
#' dyads; sampled nodes need no list. Covariates, and effort or degree correction in a family other
#' than the Poisson, make each step visit every observed dyad, of which there may then be 2 million.
#' A degree-corrected Bernoulli fit without covariates or effort by dyad has no such limit: unless
#' it is small and over a tenth full, each step visits only its links.
#' Nodes times blocks may be 200 million.
#'
#' @param x (network, or a list of them) Anything that [as_network()] takes.
#' @param blocks (NULL, whole numbers, or `list(rows =, columns =)` of them) The numbers of blocks
#'   to try. `NULL` searches; one number fixes it.
#' @param family (string or NULL) The law of the values; see Families.
#' @param sampling (string or NULL) How the observed dyads were chosen; see Sampling designs.
#' @param covariates,sampling_covariates (formula, list of matrices, or NULL) Covariates of the
#'   values, and of the designs `"covar-dyad"` and `"covar-node"`. See Covariates.
#' @param degree_corrected (flag) Whether to allow each node its own level of activity, so that
#'   blocks are not classes of abundance. See Node effects and traits.
#' @param labels (vector, `list(rows =, columns =)`, or NULL) Known blocks, with `NA` for the nodes
#'   whose block is to be found. Names are matched to the nodes.
#' @param control (list) From [sbm_control()].
#' @param trials (whole number, matrix or NULL) The binomial family's trials, for all dyads or each.
#' @param type (string or NULL) As in [as_network()].
#' @param criterion (string) `"evidence"` or `"icl"`; see The number of blocks.
#' @return A fit of class `exchnet_sbm`; for a list of networks, a [list of fits][exchnet_sbm_list].
#'   Read it with [block_labels()], [block_means()], [sbm_path()] and the
#'   [usual methods][exchnet_sbm].
#' @references Mariadassou and Tabouy, "Consistency and asymptotic normality of stochastic block
#'   models estimators from sampled data".
#' @examples
#' set.seed(1)
#' fit <- fit_sbm(example_network("memmott1999"))
#' fit
#' block_means(fit)
#'
#' blogs <- observe_dyads(example_network("french_blogs"), "node", rho = 0.6)
#' fit_sbm(blogs, blocks = 2:5)
#' @family blocks
#' @export
fit_sbm <- function(x, blocks = NULL, family = NULL, sampling = NULL, covariates = NULL,
                    sampling_covariates = NULL, degree_corrected = FALSE, labels = NULL,
                    control = sbm_control(), trials = NULL, type = NULL, criterion = "evidence") {
  if (missing(x)) as_network()
  if (!is.null(family)) check_choice(family, model_families)
  if (!missing(control)) control <- as_sbm_control(control)
  settings <- sbm_settings(sampling, degree_corrected, criterion, control)
  settings <- c(settings, list(family_given = !is.null(family)))
  fit_one <- function(x) {
    x <- one_network(x, type)
    check_fittable(x)
    trials <- as_trials(trials, family, x)
    candidates <- candidate_families(x$facts, family, trials, degree_corrected)
    model <- specify_sbm(
      x, candidates[1], trials, settings, labels, covariates, sampling_covariates
    )
    fit_best_family(model, candidates, as_allowed_blocks(blocks, model))
  }
  if (is_network_list(x)) fit_each(name_networks(x), fit_one) else fit_one(x)
}

#' The checked arguments that hold for every network
#' @inheritParams fit_sbm
#' @param control (list) From `sbm_control()`.
#' @noRd
sbm_settings <- function(sampling, degree_corrected, criterion, control) {
  if (!is.null(sampling)) check_choice(sampling, names(designs))
  check_flag(degree_corrected)
  check_choice(criterion, names(criterion_labels))
  list(
    sampling = sampling, degree_corrected = degree_corrected, criterion = criterion,
    control = control
  )
}

#' The fields that define the model of one network
#' @param x (network) The network.
#' @param family (string) The first to try.
#' @param trials (number, matrix or NULL) From `as_trials()`.
#' @param settings (list) From `sbm_settings()`, with whether the user gave the family.
#' @inheritParams fit_sbm
#' @noRd
specify_sbm <- function(x, family, trials, settings, labels = NULL, covariates = NULL,
                        sampling_covariates = NULL) {
  check_family_values(x, families[[family]], trials)
  model <- c(settings, list(
    format = 2L, network = x, type = x$type, family = family, trials = trials,
    known = as_known_labels(labels, x), covariates = dyad_covariates(covariates, x),
    link = if (settings$degree_corrected && family == "bernoulli") "any_event",
    key = sample.int(.Machine$integer.max, 1)
  ))
  nodes <- call_core(core_sbm_describe_nodes(x))
  model$node_order <- order_nodes(nodes, model)
  model$design <- choose_design(model, sampling_covariates, nodes$observed)
  model$sampling <- model$design$name
  model <- without_unknown_covariates(model)
  if (model$left_out > 0) nodes <- call_core(core_sbm_describe_nodes(model$network))
  model$isolated <- find_isolated(nodes$observed, x)
  model$held <- rep(NA_real_, length(model$covariates))
  model
}

#' Settings of the search and of the EM
#'
#' @param tolerance (number) The EM stops when an iteration raises the bound by less than this
#'   share of its size. A size that starts more than 10 below the best gets 300 times as much, and
#'   up to 10,000 times if it is far below or each step visits every dyad.
#' @param max_iterations (whole number) The most iterations of the EM at each size. A fit that needs
#'   more says that it did not converge.
#' @param exploration (number) Multiplies the number of random splits and merges that are tried
#'   around the best labels. Raise it for a more thorough search; 0 tries none.
#' @param max_blocks (whole number) Where an open search stops, on each side. A fit that reaches it
#'   says so.
#' @return A list, for the `control` of [fit_sbm()].
#' @examples
#' fit_sbm(example_network("Safariland"), control = sbm_control(exploration = 5))
#' @family blocks
#' @export
sbm_control <- function(tolerance = 1e-8, max_iterations = 1000, exploration = 1, max_blocks = 60) {
  list(
    tolerance = as.double(check_number(tolerance, 0, 1)),
    max_iterations = check_count(max_iterations),
    exploration = as.double(check_number(exploration, 0, 1e4)),
    max_blocks = check_count(max_blocks, max = most_blocks)
  )
}

#' @param control (any) Must be a list of arguments of `sbm_control()`.
#' @noRd
as_sbm_control <- function(control) {
  known <- intersect(names(control), names(formals(sbm_control)))
  if (!is.list(control) || length(known) < length(control)) {
    abort_argument(control, "control", "a result of sbm_control()")
  }
  do.call(sbm_control, control, quote = TRUE)
}

#' Fit each network of a list; a refusal names its network
#' @param networks (named list) The networks.
#' @param fit_one (function) Fits one.
#' @noRd
fit_each <- function(networks, fit_one) {
  fits <- map_tasks(networks, try_estimator(fit_one), "Networks")
  for (name in names(fits)) {
    if (inherits(fits[[name]], "exchnet_error")) abort_in_network(fits[[name]], name)
  }
  structure(fits, class = c("exchnet_sbm_list", "list"))
}

#' Signal an error again, with the name of its network
#' @param error (condition) One of this package's.
#' @param name (string) The network's.
#' @noRd
abort_in_network <- function(error, name) {
  kind <- sub("exchnet_error_", "", class(error)[1])
  abort_exchnet(kind, "In network {.val {name}}: {refusal_text(error)}", environment())
}
