#' What is known of an index besides its formula, which is in `src/core/index`
#' @param scale (string) Where its limits are symmetric.
#' @param reads (string) `"links"` if only presence counts, `"values"`, or `"weights"` if it means
#'   nothing on a 0/1 web.
#' @param lower,upper (number) Its range.
#' @param pairs (integer) The sides whose nodes it compares in pairs.
#' @param partial (flag) Whether it can leave out dyads that were not observed.
#' @param types (character) The types of network that have it.
#' @param trophic (flag) Whether it needs the trophic level of every node.
#' @param brittle (flag) Whether it can hang on a few links.
#' @noRd
index_traits <- function(scale, reads = "values", lower = 0,
                         upper = if (scale == "logit") 1 else Inf, pairs = integer(),
                         partial = FALSE, types = "bipartite", trophic = FALSE, brittle = trophic) {
  list(
    scale = scale, reads = reads, lower = lower, upper = upper, pairs = pairs, partial = partial,
    types = types, trophic = trophic, brittle = brittle
  )
}

one_mode_types <- c("directed", "undirected")
any_type <- c("bipartite", one_mode_types)

web_index_traits <- list(
  connectance = index_traits("logit", "links", partial = TRUE, types = any_type),
  reciprocity = index_traits("logit", "links", partial = TRUE, types = "directed", brittle = TRUE),
  transitivity = index_traits("logit", "links", types = one_mode_types),
  links_per_species = index_traits("log", "links", lower = 0.5),
  nodf = index_traits("log", "links", upper = 100, pairs = 1:2),
  weighted_nodf = index_traits("log", "weights", upper = 100, pairs = 1:2),
  h2 = index_traits("logit", "weights"),
  modularity = index_traits("logit", types = any_type),
  generality = index_traits("log", lower = 1),
  vulnerability = index_traits("log", lower = 1),
  linkage_density = index_traits("log", lower = 1),
  interaction_evenness = index_traits("identity", upper = 1),
  interaction_diversity = index_traits("identity"),
  niche_overlap_rows = index_traits("logit", pairs = 1L),
  niche_overlap_columns = index_traits("logit", pairs = 2L),
  c_score_rows = index_traits("log", "links", pairs = 1L),
  c_score_columns = index_traits("log", "links", pairs = 2L),
  robustness_rows = index_traits("logit", "links"),
  robustness_columns = index_traits("logit", "links"),
  mean_trophic_level = index_traits("log", lower = 1, types = "directed", trophic = TRUE),
  omnivory = index_traits("log", types = "directed", trophic = TRUE)
)

node_index_traits <- list(
  degree = index_traits("log", "links", types = any_type),
  out_degree = index_traits("log", "links", types = "directed"),
  in_degree = index_traits("log", "links", types = "directed"),
  strength = index_traits("log", types = any_type),
  d_prime = index_traits("identity", "weights", upper = 1),
  partner_diversity = index_traits("identity", types = any_type),
  c = index_traits("identity", upper = 1, types = any_type),
  z = index_traits("identity", lower = -Inf, types = any_type),
  completeness = index_traits("identity", upper = 1),
  transitivity = index_traits("identity", "links", upper = 1, types = one_mode_types),
  trophic_level = index_traits("identity", lower = 1, types = "directed", brittle = TRUE),
  omnivory = index_traits("identity", types = "directed", brittle = TRUE)
)

#' The indices that a user asks for
#' @param indices (any) Must be NULL for all, their names, or a list of names and functions.
#' @param known (named list) The traits of each index.
#' @param functions (flag) Whether functions are allowed.
#' @return A list under the terms' names: each term's traits, and its `name` or its function `fun`.
#' @noRd
read_indices <- function(indices, known, functions = TRUE) {
  if (is.function(indices)) indices <- list(index = indices)
  indices <- indices %||% names(known)
  if (!is.vector(indices) || length(indices) == 0L) {
    abort_argument(indices, "indices", "the names of indices")
  }
  read <- lapply(indices, function(index) {
    if (functions && is.function(index)) {
      return(c(index_traits("identity", lower = -Inf, types = any_type), fun = index))
    }
    if (!rlang::is_string(index, names(known))) {
      abort_input(c(
        "{.arg indices} holds {describe_value(index)}, which is not an index.",
        i = "The indices are {toString(names(known))}."
      ))
    }
    c(known[[index]], name = index)
  })
  given <- rlang::names2(indices)
  terms <- ifelse(nzchar(given), given, index_names(read))
  if (anyNA(terms) || anyDuplicated(terms) > 0L) {
    abort_input(c(
      "Each of {.arg indices} must come once, and a function needs a name.",
      i = "For example, {.code list(\"h2\", visits = sum)}."
    ))
  }
  stats::setNames(read, terms)
}

#' The name of each index; NA for a function
#' @param indices (list) From `read_indices()`.
#' @noRd
index_names <- function(indices) {
  vapply(indices, function(index) index[["name"]] %||% NA_character_, "", USE.NAMES = FALSE)
}

#' One trait of each index
#' @inheritParams index_names
#' @param trait (string) The trait.
#' @noRd
index_trait <- function(indices, trait) unlist(lapply(indices, `[[`, trait), use.names = FALSE)

#' Whether a network of this type has each index
#' @inheritParams index_obstacles
#' @noRd
suit_type <- function(indices, x) {
  vapply(indices, function(index) x$type %in% index$types, NA, USE.NAMES = FALSE)
}

#' The indices that a web is asked for; it must be of a type that has one of them
#' @inheritParams index_obstacles
#' @param by_default (flag) Whether the user named none, and so gets those of its type.
#' @noRd
indices_for <- function(indices, x, by_default) {
  suited <- suit_type(indices, x)
  if (!any(suited)) {
    abort_unsupported(c(
      "{.val {indices[[1]]$name}} is for {describe_types(indices[[1]]$types)} networks, and this one
       is {x$type}.",
      i = "Leave {.arg indices} out for those that it has, or set its {.arg type}."
    ))
  }
  if (by_default) indices[suited] else indices
}

#' Why a web cannot give each index, or NA. A function gets the missing dyads as NA.
#' @inheritParams index_names
#' @param x (`exchnet_network`) From `site_web()`.
#' @noRd
index_obstacles <- function(indices, x) {
  reads <- index_trait(indices, "reads")
  reason <- ifelse(reads == "links", unequal_effort_reason(x), NA_character_)
  if (x$facts$binary) {
    reason[reads == "weights"] <- "This needs counts or weights, and the web has only 0 and 1."
    # A presence divided by its effort is not a rate.
    if (!is.null(x$effort)) reason[reads == "values"] <- unequal_effort_reason(x)
  }
  open <- is.na(reason) & !index_trait(indices, "partial") & !is.na(index_names(indices))
  reason[open] <- missing_dyads_reason(x)
  suited <- suit_type(indices, x)
  reason[!suited] <- vapply(indices[!suited], function(index) {
    sprintf("This is for %s networks, and this one is %s.", describe_types(index$types), x$type)
  }, "")
  trophic <- is.na(reason) & index_trait(indices, "trophic")
  if (any(trophic)) reason[trophic] <- trophic_obstacle(x)
  reason
}

#' How direction, missing dyads, forbidden pairs and effort entered the indices
#' @param x (`exchnet_network`) From `site_web()`.
#' @inheritParams index_names
#' @noRd
index_notes <- function(x, indices = list()) {
  c(
    if (x$type == "directed" && any(index_names(indices) %in% trophic_indices)) {
      "A link is taken to run from the prey (row) to its consumer (column)."
    },
    if (x$facts$missing > 0) "Dyads that are forbidden or were not observed count as no pair.",
    if (!is.null(x$effort)) "The values are rates: each is divided by its effort."
  )
}

#' Each index's interval `rule`, and its `rule_data`
#' @param names (character) The indices' names.
#' @param x (`exchnet_network`) From `site_web()`.
#' @noRd
index_rules <- function(names, x) {
  cells <- prod(lengths(heaviest_nodes(x)))
  nats <- c(interaction_diversity = 1, interaction_evenness = log(max(cells, 2)))[names]
  list(rule = ifelse(is.na(nats), "t", "entropy"), rule_data = as.list(unname(nats)))
}
