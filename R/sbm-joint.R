#' Fit one block model to several networks
#'
#' A small network cannot show its blocks, and separate fits of several cannot be compared. Here the
#' networks share either their block means or the blocks of their nodes. The families, the criteria,
#' the search and the limits are those of [fit_sbm()].
#'
#' @section Shared means:
#' The networks need have no node in common, and a node that is in two is counted as two. They have
#' one type, one family with one dispersion, and one matrix of block means. Two things may differ:
#'
#' * Their **density**. Each network then has a factor that acts as a covariate does: it multiplies
#'   the means, or the odds, or the weights of a hurdle, and adds to Gaussian means. The factors
#'   have the geometric mean 1, and each costs the criterion a shared parameter.
#' * Their block **proportions**. A network may then lack a block. For each side it pays half the
#'   log of its nodes for each free proportion, and `log(Q) + log(choose(Q, q))` for holding `q` of
#'   the `Q` blocks.
#'
#' By default all four combinations are fitted, and the one with the highest criterion is kept.
#' `fit$tyings` lists them. The search also swaps the numbers of blocks within a network, which no
#' move of a single node can do.
#'
#' @section Shared labels:
#' A node has one block in all the networks that hold it: the layers or years of a multiplex, or a
#' plant's pollinators, ants and birds. Each network has its own family and its own means. A family
#' that is not given is the one that [fit_sbm()] chooses for that network alone.
#'
#' Nodes are matched by name, and a node may be absent from a network. To predict its links there,
#' give it a row of `NA`. Networks with no names at all are matched by position.
#'
#' @section What is not offered:
#' With several networks there are no covariates and no known labels, and the sampling design must
#' be ignorable.
#'
#' @param networks (list of networks, or 3-d array) Each is anything that [as_network()] takes. A
#'   list of one gives the result of [fit_sbm()].
#' @param share (string) `"means"` or `"labels"`.
#' @param sides (list or NULL) For shared labels, the names of each network's sets of nodes: two if
#'   it is bipartite, and else one, as in `list(c("plant", "ant"), c("plant", "bird"))`. By default
#'   all have the same sets: `"rows"` and `"columns"`, or `"nodes"`.
#' @param blocks (NULL, whole numbers, or a list of them by set of nodes) The numbers of blocks to
#'   try. `NULL` searches; one number fixes it.
#' @param family (character or NULL) As in [fit_sbm()]. With shared labels there may be one for each
#'   network, and `NA` chooses.
#' @param proportions,density (string or NULL) For shared means, `"shared"` or `"free"`. `NULL`
#'   chooses by the criterion.
#' @param trials (whole number, matrix, list or NULL) The binomial family's trials; or a list with
#'   those of each network.
#' @param ... Other arguments of [fit_sbm()], for a list of one network.
#' @inheritParams fit_sbm
#' @return A fit of class `exchnet_joint_sbm`. Read it with [block_labels()], [block_means()],
#'   [missing_links()], [sbm_path()] and the [usual methods][exchnet_joint_sbm], and test it with
#'   [anova()][anova.exchnet_joint_sbm].
#' @references Chabert-Liddell, Barbillon and Donnet, "Learning common structures in a collection of
#'   networks. An application to food webs". Bar-Hen, Barbillon and Donnet, "Block models for
#'   generalized multipartite networks: applications in ecology and ethnobiology".
#' @examples
#' set.seed(1)
#' sites <- example_network("vazquez2003")
#' fit <- fit_joint_sbm(sites)
#' fit
#' plot(fit)
#'
#' # A species keeps its block from site to site.
#' block_labels(fit_joint_sbm(sites, share = "labels"))$rows
#' @family blocks
#' @export
fit_joint_sbm <- function(networks, share = "means", sides = NULL, blocks = NULL, family = NULL,
                          proportions = NULL, density = NULL, degree_corrected = FALSE,
                          sampling = NULL, control = sbm_control(), trials = NULL, type = NULL,
                          criterion = "evidence", ...) {
  networks <- as_network_list(if (!missing(networks)) networks)
  check_choice(share, c("means", "labels"))
  tyings <- candidate_tyings(share, sides, proportions, density)
  family <- for_each_network(family, networks, "family", share == "labels")
  trials <- for_each_network(trials, networks, "trials", is.list(trials) && !is.object(trials))
  if (length(networks) == 1) {
    return(fit_sbm(networks[[1]], blocks, family[[1]], sampling,
      degree_corrected = degree_corrected, control = control, trials = trials[[1]], type = type,
      criterion = criterion, ...
    ))
  }
  if (...length() > 0) {
    given <- ...names() %||% "..."
    abort_input("Several networks are fitted without {.arg {given}}. See {.code ?fit_joint_sbm}.")
  }
  settings <- sbm_settings(sampling, degree_corrected, criterion, as_sbm_control(control))
  networks <- in_each_network(networks, function(x) {
    x <- one_network(x, type)
    check_fittable(x)
    x
  })
  trials <- in_each_network(networks, function(x, family, trials) {
    if (!is.null(family)) check_choice(family, model_families)
    as_trials(trials, family, x)
  }, family, trials)
  model <- if (share == "means") {
    specify_shared_means(networks, family[[1]], trials, settings)
  } else {
    specify_shared_labels(networks, sides, family, trials, settings)
  }
  candidates <- model$candidates
  model <- c(model[c("parts", "places", "sets")], settings[c("criterion", "control")], list(
    format = 1L, share = share, tyings = tyings, key = sample.int(.Machine$integer.max, 1)
  ))
  allowed <- as_allowed_blocks(blocks, model)
  if (prod(pmax(lengths(allowed), 1)) > most_blocks^2) {
    abort_limit("{.arg blocks} may list {format_count(most_blocks^2)} combinations of sizes.")
  }
  fit_best_family(model, candidates, allowed)
}

#' @param networks (any) Must hold several networks, or one. They are returned with names.
#' @noRd
as_network_list <- function(networks) {
  if (!is_network_list(networks) || length(networks) == 0) {
    abort_argument(networks, "networks", "a list of networks")
  }
  name_networks(networks)
}

#' Apply a function to each network, so that a refusal names its network
#' @param networks (named list) The networks, or their parts of a fit.
#' @param fun (function) Takes one, and its item of each of `...`.
#' @param ... Lists with an item for each network.
#' @noRd
in_each_network <- function(networks, fun, ...) {
  Map(function(x, name, ...) {
    tryCatch(fun(x, ...), exchnet_error = function(error) abort_in_network(error, name))
  }, networks, names(networks), ...)
}

#' An argument as a list with an item for each network; NA becomes NULL
#' @param value (any) The user's argument.
#' @param networks (named list) The networks.
#' @param arg (string) The argument's name.
#' @param varies (flag) Whether it may have an item for each, in order or by name.
#' @noRd
for_each_network <- function(value, networks, arg, varies) {
  if (!varies || (length(value) <= 1 && !is.list(value))) {
    return(rep(list(value), length(networks)))
  }
  matched <- is.null(names(value)) || setequal(names(value), names(networks))
  if (length(value) != length(networks) || !matched) {
    abort_argument(value, arg, sprintf("one for each of the %d networks", length(networks)))
  }
  value <- as.list(value)[if (is.null(names(value))) TRUE else names(networks)]
  lapply(value, function(own) if (!identical(is.na(own), TRUE)) own)
}

#' The rules to try for the proportions and the density: a line for each
#' @inheritParams fit_joint_sbm
#' @noRd
candidate_tyings <- function(share, sides, proportions, density) {
  rules <- c("shared", "free")
  if (share == "labels") {
    if (!is.null(proportions) || !is.null(density)) {
      abort_input("{.arg proportions} and {.arg density} are for {.code share = \"means\"}.")
    }
    rules <- "shared"
  } else if (!is.null(sides)) {
    abort_input("{.arg sides} is for {.code share = \"labels\"}. Networks that share their means
                 need have no node in common.")
  }
  if (!is.null(proportions)) check_choice(proportions, rules)
  if (!is.null(density)) check_choice(density, rules)
  expand.grid(
    proportions = proportions %||% rules, density = density %||% rules,
    KEEP.OUT.ATTRS = FALSE, stringsAsFactors = FALSE
  )
}

#' Search under each of a model's `tyings`, and keep the best fit
#'
#' Blocks can stand in for densities, so each search also starts from the best labels so far, and is
#' made again if those of a later one suit it better.
#' @inheritParams search_blocks
#' @noRd
search_tyings <- function(model, allowed, control) {
  tyings <- model$tyings
  models <- lapply(seq_len(nrow(tyings)), function(row) {
    replace(model, "tying", list(unlist(tyings[row, c("proportions", "density")])))
  })
  fits <- list()
  best <- function() which.max(vapply(fits, fit_score, numeric(1)))
  hint <- function() if (length(fits) > 0) part_labels(fits[[best()]])
  for (row in seq_along(models)) {
    fits[[row]] <- search_blocks(models[[row]], allowed, control, hint())
  }
  for (row in seq_len(best() - 1)) {
    score <- call_core(core_sbm_estimate(sbm_problem(models[[row]]), hint(), control))$score
    if (score > fit_score(fits[[row]]) + 1) {
      fits[[row]] <- search_blocks(models[[row]], allowed, control, hint())
    }
  }
  tyings$blocks <- vapply(fits, function(fit) describe_blocks(fit$blocks, fit), "")
  tyings[[model$criterion]] <- scores <- vapply(fits, fit_score, numeric(1))
  # With one block, free proportions differ from shared ones only by rounding.
  replace(fits[[which.max(round(scores, 6))]], "tyings", list(tyings))
}

#' One part of a joint model
#' @inheritParams specify_sbm
#' @param given (flag) Whether the user named the family.
#' @noRd
specify_part <- function(x, family, trials, settings, given) {
  part <- specify_sbm(x, family, trials, c(settings, list(family_given = given)))
  if (!is_ignorable(design_of(part))) {
    abort_unsupported("A joint fit cannot allow for {part$sampling} sampling, and
                       {.code sampling = \"{plain_design}\"} would ignore it.")
  }
  part
}

#' The `parts`, `places` and `sets` of a model with one matrix of means, and the families to try
#' @param networks (named list) The networks.
#' @param family (string or NULL) The user's.
#' @param trials (list) Those of each network.
#' @param settings (list) From `sbm_settings()`.
#' @noRd
specify_shared_means <- function(networks, family, trials, settings) {
  check_one_kind(vapply(networks, `[[`, "", "type"), "Shared means need networks of one type.")
  check_one_kind(
    vapply(networks, function(x) if (is.null(x$effort)) "without effort" else "with effort", ""),
    "Shared means are for a unit of effort, so give it for all the networks or for none."
  )
  check_one_kind(
    ifelse(vapply(trials, is.null, NA), "without trials", "with trials"),
    "Shared means need one family."
  )
  facts <- pool_facts(networks)
  candidates <- candidate_families(facts, family, trials[[1]], settings$degree_corrected)
  common <- common_terms(networks, facts)
  parts <- in_each_network(networks, function(x, trials) {
    c(specify_part(x, candidates[1], trials, settings, !is.null(family)), list(common = common))
  }, trials)
  list(
    parts = parts, places = rep(places_of(parts[[1]]), length(parts)), sets = sets_of(parts[[1]]),
    candidates = candidates
  )
}

#' @param kinds (named character) What each network is, which must be the same for all.
#' @param advice (string) Why.
#' @noRd
check_one_kind <- function(kinds, advice) {
  odd <- match(FALSE, kinds == kinds[1])
  if (!is.na(odd)) {
    abort_input(c(
      "Network {.val {names(kinds)[odd]}} is {kinds[odd]}, and {.val {names(kinds)[1]}} is
       {kinds[1]}.",
      i = "{advice}"
    ))
  }
}

#' The facts of the values of several networks together
#' @param networks (list) The networks.
#' @noRd
pool_facts <- function(networks) {
  joins <- list(
    binary = all, whole = all, minimum = min, maximum = max, links = sum, observed = sum,
    missing = sum
  )
  Map(function(join, fact) {
    join(unlist(lapply(networks, function(x) x$facts[[fact]])))
  }, joins, names(joins))
}

#' What the core's numbers are relative to, which must be the same where means are shared
#' @param networks (list) The networks.
#' @param facts (list) From `pool_facts()`.
#' @noRd
common_terms <- function(networks, facts) {
  effort <- vapply(networks, function(x) {
    prod(vapply(x$effort, function(values) mean(values %||% 1, na.rm = TRUE), numeric(1)))
  }, numeric(1))
  by_dyad <- vapply(networks, function(x) !is.null(x$effort$dyads), NA)
  full <- facts$links == facts$observed
  list(
    effort = mean(effort), shift = if (full) mean(network_links(networks[[1]])$value) else 0,
    sparse = !any(by_dyad) && all(vapply(networks, function(x) is_sparse(x$facts), NA))
  )
}
