# Bringing a web to a standard effort.

# The subsamples that are averaged, and the most groups left out of each.
standard_draws <- 200L
standard_groups <- 20L

#' @param standardise (any) Must be NULL, or a list of one of `samples`, `visits` and `coverage`.
#' @noRd
check_standard <- function(standardise) {
  if (is.null(standardise)) {
    return(invisible())
  }
  if (!is.list(standardise) || !rlang::is_string(names(standardise), standard_measures)) {
    wanted <- "list(samples = 4), list(visits = 100) or list(coverage = 0.8)"
    abort_argument(standardise, "standardise", wanted)
  }
  arg <- paste0("standardise$", names(standardise))
  check <- if (names(standardise) == "coverage") check_level else check_count
  check(standardise[[1L]], arg = arg)
}

standard_measures <- c("samples", "visits", "coverage")

#' How one web is brought to the standard
#' @param x (`exchnet_network`) From `site_web()`.
#' @param standardise (list or NULL) The user's, checked.
#' @param draws (integer) The subsamples to average.
#' @return For the core the `rule`, `draws` and most `groups`. The `share` of the web in a draw, and
#'   the `steps` that making one takes. NA or the `reason` why the web falls short, and a `title`,
#'   `note` and `columns` for the result.
#' @noRd
plan_standard <- function(x, standardise, draws = standard_draws) {
  if (is.null(standardise)) {
    return(list(
      rule = list(), draws = 1L, groups = most_groups, share = 1, steps = 0, reason = NA_character_
    ))
  }
  measure <- names(standardise)
  by_units <- measure == "samples" || (measure == "coverage" && count_units(x) > 0L)
  check_divisible(x, by_units)
  unit <- if (by_units) "sampling units" else "visits"
  available <- if (by_units) count_units(x) else x$facts$total
  kept <- call_core(core_standard_size(x, standardise))
  reason <- if (kept > available) {
    sprintf(
      "The web falls short of the standard: it has %s %s, and needs %s.", format_count(available),
      unit, if (is.finite(kept)) format_count(ceiling(kept)) else "more"
    )
  }
  list(
    rule = standardise, draws = draws, groups = standard_groups, share = min(kept / available, 1),
    steps = subsample_steps(x, if (by_units) 0 else kept),
    reason = reason %||% NA_character_,
    title = paste(" at", describe_standard(standardise)),
    note = paste0("`kept` and `available` count ", unit, "."),
    columns = list(kept = if (is.null(reason)) kept else NA_real_, available = as.double(available))
  )
}

#' @param standardise (list) A standard.
#' @noRd
describe_standard <- function(standardise) {
  goal <- format_count(standardise[[1L]])
  switch(names(standardise),
    coverage = paste("a coverage of", goal),
    samples = paste0(goal, " sampling unit", if (goal != "1") "s"),
    visits = paste(goal, "visits")
  )
}

#' Stop unless a web has the units or the visits that a standard draws
#' @inheritParams plan_standard
#' @param by_units (flag) Which of the two.
#' @noRd
check_divisible <- function(x, by_units) {
  if (by_units && count_units(x) == 0L) {
    abort_input(c(
      "{.arg standardise} asks for sampling units, and this network has none.",
      i = "Give {.arg samples} to {.fn as_network}, or standardise by {.code visits}."
    ))
  }
  if (!by_units && !has_counts(x)) {
    abort_input(c(
      "{.arg standardise} draws visits, and this network's values are not counts of visits.",
      i = "Give the raw counts, or sampling units as {.arg samples} to {.fn as_network}."
    ))
  }
}

#' About how many steps one subsample takes to draw
#' @inheritParams plan_standard
#' @param visits (number) How many visits it draws.
#' @noRd
subsample_steps <- function(x, visits) {
  entries <- max(length(x$samples$value), x$facts$links)
  10 * entries + 50 * min(visits, 1000 + 10 * entries + 6 * sqrt(min(visits, x$facts$total)))
}
