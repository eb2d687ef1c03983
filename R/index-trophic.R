# Trophic levels. A link runs from the prey's row to the consumer's column.

trophic_indices <- c("mean_trophic_level", "trophic_level", "omnivory")

#' Each node's trophic level, from the links that were seen
#' @param x (`exchnet_network`) A directed network with no negative value.
#' @return 1 for a node without prey, and NA for one that a closed loop feeds.
#' @noRd
trophic_levels <- function(x) {
  levels <- call_core(core_trophic_levels(x))
  replace(levels, is.nan(levels), NA_real_)
}

#' Why some nodes have no trophic level, or NA
#' @inheritParams trophic_levels
#' @noRd
trophic_obstacle <- function(x) {
  lacking <- is.na(trophic_levels(x))
  if (!any(lacking)) {
    return(NA_character_)
  }
  if (all(lacking[heaviest_nodes(x)$rows])) {
    return("There are no trophic levels: the web has no basal species, one without prey.")
  }
  paste(
    "Some trophic levels do not exist:", format_count(sum(lacking)), "nodes are fed by a loop that",
    "no basal species feeds."
  )
}
