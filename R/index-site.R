# What the analyses of one site share: the web, what it cannot give, and tables of results.

#' A web with links, whose effort is dropped if it is the same for every dyad
#' @inheritParams observed_web
#' @param types (character) The types of network that the caller takes.
#' @noRd
site_web <- function(x, type, needed_by, types = network_types) {
  x <- one_network(x, type)
  if (!x$type %in% types) {
    abort_unsupported(c(
      "{needed_by} is for {describe_types(types)} networks, and this one is {x$type}.",
      i = "See {.fn network_indices} for what it can give."
    ))
  }
  check_resamplable(x, needed_by)
  check_cells(x$facts$missing, "Listing the missing dyads")
  if (!has_uneven_effort(x)) x["effort"] <- list(NULL)
  x
}

#' @param types (character) Types of network.
#' @noRd
describe_types <- function(types) paste(types, collapse = " or ")

#' @param x (`exchnet_network`) The network.
#' @return Whether its values, and those of its units, count visits that are not all single.
#' @noRd
has_counts <- function(x) {
  x$facts$whole && !x$facts$binary && x$facts$total < 2^53 && all(x$samples$value %% 1 == 0)
}

#' Why a web's zeros cannot be taken at their word, or NA
#' @param x (`exchnet_network`) From `site_web()`.
#' @noRd
missing_dyads_reason <- function(x) {
  missing <- x$facts$missing - count_forbidden(x)
  # A node that nobody watched has no link, and is left out like any other such node.
  if (missing > 0) {
    watched <- sub_network(x, heaviest_nodes(x))
    missing <- watched$facts$missing - count_forbidden(watched)
  }
  if (missing == 0) {
    return(NA_character_)
  }
  paste(
    "This needs every pair of the linked nodes, and", format_count(missing), "of them were not",
    "observed. Keep the nodes that were watched throughout with x[i, j], or declare pairs that",
    "cannot interact as `forbidden`."
  )
}

#' @inheritParams missing_dyads_reason
#' @noRd
unequal_effort_reason <- function(x) {
  if (is.null(x$effort)) {
    return(NA_character_)
  }
  paste(
    "This rests on which links were seen, and effort differs within the web: a node that was",
    "watched for longer shows more. For the value as sampled, make the network without `effort`."
  )
}

#' Stop if there is a reason to
#' @param reasons (character) Sentences, or NA.
#' @param needed_by (string) The function that asks.
#' @noRd
refuse_for <- function(reasons, needed_by) {
  reason <- reasons[!is.na(reasons)]
  if (length(reason) > 0L) abort_unsupported("{needed_by} cannot take this network. {reason[1]}")
}

# A step takes about a nanosecond.
most_site_steps <- 5e11

#' Why a job is refused, or NA
#' @param steps (number) Its size.
#' @param what (string) The job, as the subject of a sentence.
#' @param advice (string) What to do instead.
#' @noRd
work_reason <- function(steps, what, advice) {
  if (steps <= most_site_steps) {
    return(NA_character_)
  }
  sprintf("%s would take %.1e steps; the limit is %.0e. %s", what, steps, most_site_steps, advice)
}

#' @param ... (any) As for `work_reason()`.
#' @noRd
check_work <- function(...) {
  reason <- work_reason(...)
  if (!is.na(reason)) abort_limit("{reason}")
}

#' A table of one site's results, which prints what they are
#' @param columns (named list) Its columns.
#' @param title (string) What it holds.
#' @param notes (character) Sentences to print under it.
#' @param subclass (character) Classes to put first.
#' @noRd
new_site_table <- function(columns, title, notes, subclass = character()) {
  structure(
    list2DF(columns),
    title = title, notes = notes, class = c(subclass, "exchnet_site_table", "data.frame")
  )
}

#' @export
print.exchnet_site_table <- function(x, digits = 3, n = 40, ...) {
  check_count(digits, min = 1, max = 22)
  if (!identical(n, Inf)) check_count(n)
  cat(attr(x, "title"), "\n\n", sep = "")
  shown <- utils::head(as.data.frame(x), n)
  print_table(shown[names(shown) != "reason"], digits)
  print_remarks(c(
    if (nrow(x) > n) paste(format_count(nrow(x) - n), "more rows: print(x, n = Inf) shows them."),
    unique(stats::na.omit(shown[["reason"]])), attr(x, "notes")
  ))
  invisible(x)
}
