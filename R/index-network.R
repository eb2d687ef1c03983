#' A site's indices, with intervals from its own samples
#'
#' Connectance, nestedness, specialisation, modularity and the other usual indices of a bipartite
#' web, and those of a food web or a social network. Each interval answers "what would I get, on
#' average, if I sampled this site again with the same effort?". Give `samples` to [as_network()],
#' so that it can come from the dates or transects.
#' [site_intervals] has the method and its measured error rates.
#'
#' @section Indices of a bipartite web:
#' Nodes without links are left out. The web has m rows, n columns and L links, and H is Shannon's
#' entropy, with natural logarithms.
#'
#' | Name | Value |
#' |---|---|
#' | `connectance` | L / (m n) |
#' | `links_per_species` | L / (m + n) |
#' | `nodf`, `weighted_nodf` | Nestedness, from 0 to 100 (Almeida-Neto and others) |
#' | `h2` | Specialisation H2', from 0 to 1 (Blüthgen, Menzel and Blüthgen) |
#' | `modularity` | Barber's, of the modules of [find_modules()] |
#' | `generality` | The mean of exp(H) of a column's partners, weighted by its total |
#' | `vulnerability` | The same for the rows |
#' | `linkage_density` | The mean of those two |
#' | `interaction_diversity` | H of the links' shares of the total |
#' | `interaction_evenness` | That, over log(m n) |
#' | `niche_overlap_rows`, `_columns` | The mean Morisita-Horn similarity of two nodes |
#' | `c_score_rows`, `_columns` | The mean product of two nodes' unshared partners |
#' | `robustness_rows`, `_columns` | The area under that side's [extinction_curve()] |
#'
#' They equal those of `networklevel()` in the package bipartite, but for these:
#' * The C score is not normalised: compare with `normalise = FALSE`.
#' * Robustness is the exact mean over all orders of removal, and the whole area. bipartite draws
#'   100 orders and leaves out the strip before the first removal: Safariland's columns have 0.571
#'   here and 0.47 there.
#' * H2' of counts rests on the most and the least even table of whole visits, both found greedily,
#'   and may differ by 0.1%. Other weights take the bound that needs no whole visits, which gives
#'   higher values: compare counts with counts.
#' * Modularity is a maximum, and the search here often finds a higher one.
#'
#' @section Indices of a one-mode network:
#' A link runs from its row to its column. **In a food web the row is the prey and the column its
#' consumer**; if yours lists who eats whom, give `t(x)`. Self-loops (cannibals) are ignored, and of
#' the other links there are L, among n nodes that have any.
#'
#' | Name | Value |
#' |---|---|
#' | `connectance` | L / (n (n - 1)), or twice that if undirected |
#' | `reciprocity` | The share of the links that are returned |
#' | `transitivity` | The share of the pairs of a node's partners that are linked, either way |
#' | `modularity` | That of the modules of [find_modules()] |
#' | `mean_trophic_level` | The mean over the nodes of `trophic_level` in [node_indices()] |
#' | `omnivory` | The mean over the consumers of the variance of their prey's levels |
#'
#' The first three count presence alone, and equal igraph's `edge_density()`, `reciprocity()` and
#' `transitivity()`. Reciprocity and the last two need a directed network. Those two weigh each prey
#' by its share of the consumer's column, and are `NA` if a loop has no basal species to feed it.
#'
#' @section Equal effort:
#' Nearly every index drifts with effort, so webs can be compared only at the same one. With
#' `standardise`, the estimate is the mean over 200 random subsamples of that size, or over all sets
#' of units if those are fewer. Prefer `samples`: fewer dates miss part of the season, and an equal
#' number of visits does not undo that. A `coverage` (see [completeness()]) is reached by units if
#' there are any, and otherwise by visits. The table gains the columns `kept` and `available`, in
#' units or visits, and a web that falls short is `NA`.
#'
#' @inheritSection find_modules Null models
#'
#' @section Missing dyads and effort:
#' Connectance and evenness do not count a `forbidden` pair among the m n; for the other indices it
#' is a true 0. With other dyads missing among the linked nodes, only connectance and reciprocity
#' are given; the second goes by the links whose return was observed. If
#' effort differs between nodes or dyads, the indices of weights are taken on rates, and those of
#' presence are `NA`.
#'
#' @section Limits:
#' Memory follows the links. The indices that compare nodes in pairs take time in proportion to the
#' squared degrees, for each of up to 100 resamples. A job of more than 500 billion steps is
#' refused.
#'
#' @param x (network) A network, anything that [as_network()] takes, or a list of those.
#' @param indices (character, or a list of names and named functions) The indices; by default all
#'   that the type of network has.
#'   A function takes the matrix of the linked nodes, with `NA` for dyads that were not observed,
#'   and gives one number.
#' @param standardise (list or NULL) `list(samples = 4)`, `list(visits = 100)` or
#'   `list(coverage = 0.8)`.
#' @param null (string, flag or NULL) The null model to compare with: `"abundance"`, which `TRUE`
#'   means, `"r2dtable"`, `"vaznull"`, `"curveball"` or `"switching"`.
#' @param replicates (integer) The number of null webs. With 0 there are no intervals either.
#' @inheritParams heterogeneity
#' @return An [exchnet_estimates] object with a term for each index. `null` adds the columns
#'   `null.mean`, `null.sd`, `z` and a two-sided `p.value`. `plot()` gives each index a panel.
#' @references Almeida-Neto, M. and Ulrich, W. (2011). A straightforward computational approach for
#'   measuring nestedness using quantitative matrices.
#'
#' Blüthgen, N., Menzel, F. and Blüthgen, N. (2006). Measuring specialization in species interaction
#'   networks.
#' @examples
#' web <- example_network("memmott1999")
#' network_indices(web, c("connectance", "nodf", "h2"))
#' network_indices(web, list("nodf", busiest = function(y) max(y) / sum(y)), replicates = 99)
#' network_indices(web, "nodf", null = "vaznull", replicates = 99)
#'
#' webs <- list(meadow = web, bog = example_network("small1976"))
#' network_indices(webs, c("connectance", "h2"), standardise = list(visits = 200))
#'
#' network_indices(example_network("tuesday_lake"))
#' @family one site
#' @export
network_indices <- function(x, indices = NULL, standardise = NULL, null = NULL, replicates = 999,
                            level = 0.95, type = NULL) {
  read <- read_indices(indices, web_index_traits)
  check_standard(standardise)
  model <- read_null(null)
  replicates <- check_count(replicates, 0, 1e6)
  check_level(level)
  if (!is.null(model) && (!is.null(standardise) || replicates == 0L)) {
    abort_input("{.arg null} compares the whole web with null webs, so it needs some
                 {.arg replicates} and no {.arg standardise}.")
  }
  if (is_network_list(x)) {
    indices <- self_contained(indices)
    estimator <- function(web) network_indices(web, indices, standardise, null, replicates, level)
    return(estimates_by_network(x, estimator, type))
  }
  x <- site_web(x, type, "network_indices()")
  read <- indices_for(read, x, is.null(indices))
  standard <- plan_standard(x, standardise)
  reason <- index_obstacles(read, x)
  reason[is.na(reason)] <- standard$reason
  most <- if (replicates == 0L) 0L else standard$groups
  bar <- open_progress("Indices")
  on.exit(close_progress(bar))
  resampled <- 1 / (1 + (!is.null(model)) * replicates / most_groups)
  enter_stage(bar, 0, resampled)
  brittle <- index_trait(read, "brittle") & is.na(reason)
  values <- index_values(x, read, is.na(reason), standard, deletion_groups(x, most, brittle))
  values$brittle <- brittle
  enter_stage(bar, resampled, 1)
  tested <- if (!is.null(model)) test_indices(x, read, values$estimate, model, replicates)
  if (replicates == 0L) {
    reason[is.na(reason) & is.finite(values$estimate)] <- "No interval: `replicates` is 0."
  }
  rules <- index_rules(index_names(read), x)
  result <- site_estimates(
    values, x, index_trait(read, "scale"),
    c(index_notes(x, read), standard$note, tested$notes),
    level = level, title = paste0("Network indices", standard$title), reason = reason,
    lower = index_trait(read, "lower"), upper = index_trait(read, "upper"),
    rule = rules$rule, rule_data = rules$rule_data,
    extra = c(lapply(standard$columns, rep, length(read)), tested$columns)
  )
  class(result) <- c("exchnet_indices", class(result))
  result
}

#' @export
plot.exchnet_indices <- function(x, ...) {
  plot <- NextMethod()
  if (inherits(x, "exchnet_estimates_list")) {
    return(plot)
  }
  # The indices have no common unit.
  plot + ggplot2::facet_wrap("term", scales = "free", ncol = 3) +
    ggplot2::theme(axis.text.y = ggplot2::element_blank())
}

#' The indices of a web, and of its resamples
#' @param x (`exchnet_network`) From `site_web()`.
#' @param indices (list) From `read_indices()`.
#' @param usable (logical) Which of them the web can give. The others are NA.
#' @param standard (list) From `plan_standard()`.
#' @param groups (integer) From `deletion_groups()`.
#' @noRd
index_values <- function(x, indices, usable, standard, groups) {
  job <- index_job(x, indices, usable)
  webs <- (1 + sum(groups)) * standard$draws
  check_work(
    webs * (index_steps(x, indices[usable]) * standard$share + standard$steps), "These indices",
    "Leave out those that compare nodes in pairs, or use `replicates = 0`."
  )
  job$core$modules <- starting_modules(x, "modularity" %in% job$core$names)
  values <- call_core(core_resample(
    x, job$core, if (any(usable)) standard$rule else list(), standard$draws, groups
  ))
  values <- lapply(values, job$arrange)
  values$estimate <- stats::setNames(c(values$estimate), names(indices))
  values
}

#' Indices as a job for the `core`
#' @inheritParams index_values
#' @return That, and `arrange()`, which puts the core's values under all the terms, in order.
#' @noRd
index_job <- function(x, indices, usable) {
  names <- index_names(indices)
  own <- which(usable & !is.na(names))
  users <- which(usable & is.na(names))
  functions <- lapply(indices[users], `[[`, "fun")
  if (length(users) > 0L) apply_functions(sub_network(x, heaviest_nodes(x)), functions, TRUE)
  measure <- function(web, share) apply_functions(web, functions, FALSE)
  list(
    core = core_job(
      x, names[own],
      callback = if (length(users) > 0L) resample_callback(x, measure, length(users))
    ),
    arrange = function(values) {
      if (!is.matrix(values)) values <- matrix(values, 1L)
      values[, match(seq_along(indices), c(own, users)), drop = FALSE]
    }
  )
}

#' The user's functions of a web's matrix
#' @param x (`exchnet_network`) The web.
#' @param functions (named list) The functions.
#' @param strict (flag) Whether a failure is an error. A resample may be too small, and gives NA.
#' @noRd
apply_functions <- function(x, functions, strict) {
  values <- as.matrix(x)
  if (!is.null(x$effort)) values <- values / network_exposure(x)
  vapply(names(functions), function(name) {
    value <- tryCatch(functions[[name]](values), error = identity)
    if (is.numeric(value) && length(value) == 1L) {
      return(as.double(value))
    }
    if (strict && inherits(value, "error")) {
      abort_input("The index {.val {name}} failed on the web: {conditionMessage(value)}")
    }
    if (strict) abort_input("{.val {name}} must give one number, not {describe_value(value)}.")
    NA_real_
  }, numeric(1))
}

#' About how many steps the indices of one web take
#' @inheritParams index_values
#' @noRd
index_steps <- function(x, indices) {
  partners <- 3L - unique(index_trait(indices, "pairs"))
  per_link <- if ("modularity" %in% index_names(indices)) 500 else 50
  # A triangle is sought only from its node of least degree.
  wedges <- if ("transitivity" %in% index_names(indices)) {
    sum(pmin(link_counts(x)$rows, sqrt(2 * x$facts$links))^2)
  }
  sum(2 * unlist(node_degrees(x)[partners])^2, wedges, per_link * x$facts$links)
}
