#' Turnover of species and links between webs
#'
#' For each pair of webs, how much their species and their links differ, beside how much two samples
#' of one community would. Thin samples differ a great deal by chance, so read `estimate` against
#' `expected`, not against 0.
#'
#' @section Terms:
#' Each is a share from 0 to 1: what the two webs do not have in common, over what they have in all
#' (Sørensen's dissimilarity, or Bray and Curtis's for weights).
#'
#' | Term | Turnover of |
#' |---|---|
#' | `S` | the species |
#' | `WN` | the links; `OS + ST` |
#' | `OS` | links among species that both webs have: rewiring |
#' | `ST` | links of a species that one web lacks |
#'
#' Species are matched by name, and a web has one if it has a link there. On bipartite webs the
#' estimates are those of `bipartite::betalinkr()` with its common denominator, except that a row
#' and a column of the same name stay two species. In a one-mode network a species is shared
#' whichever end of a link it is at.
#'
#' @section Test:
#' The sampling units of the two webs are dealt again at random, each web keeping its number of
#' units. `expected` is the mean turnover of those deals, and `p.value` the share that reach the
#' estimate. All deals are used if there are at most `replicates`. The test is exact if the units of
#' both webs are alike, and cautious if both were sampled on the same dates of a changing season.
#' Four units in each web are enough to reach 0.05. The p-values are not adjusted for their number.
#'
#' On 46 EuPPollNet sites with 8 dates or more, each split in random halves 20 times, the terms
#' rejected 0.03 to 0.05 at the level 0.05. `WN` told May from August at all 17 sites with four
#' dates in each (`inst/bench/turnover.R`).
#'
#' Without units `expected` and `p.value` are `NA`: visits come in clumps, so a summed matrix does
#' not say how much a second sample would differ.
#'
#' @section Missing dyads and effort:
#' A pair that is `NA` or forbidden in either web is left out of both. Only units of equal effort
#' change places; a web's one effort is spread evenly over its units. Where effort varies within a
#' web there is no test, weights are divided by their effort, and presence is taken as it was seen.
#'
#' @param networks (list, or 3-d array) Two or more networks of one type, without negative values.
#' @param binary (flag) Whether to compare presence, or else each web's shares of its total weight.
#' @param replicates (count) The most deals for each pair; 0 skips the test.
#' @param type (string) As in [as_network()].
#' @return A data frame of class `exchnet_turnover`, with `from`, `to`, `term`, `estimate`,
#'   `expected` and `p.value`. Its print gives the reason for each `NA`. `plot()` shows each
#'   estimate beside its expected value, or a grid of the estimates past 30 pairs.
#' @references Poisot, Canard, Mouillot, Mouquet and Gravel (2012), "The dissimilarity of species
#'   interaction networks".
#' @family networks
#' @examples
#' visits <- as.data.frame(example_network("gibson2006"), samples = TRUE)
#' visits$part <- ifelse(as.integer(visits$sample) <= 5, "early", "late")
#' set.seed(1)
#' seasons <- turnover(as_network(visits, by = "part", samples = "sample"))
#' seasons
#' plot(seasons)
#'
#' turnover(example_network("vazquez2003")[1:3], binary = FALSE)
#' @export
turnover <- function(networks, binary = TRUE, replicates = 1999, type = NULL) {
  if (missing(networks) || !is_network_list(networks) || length(name_networks(networks)) < 2) {
    abort_input("{.arg networks} must be a list of two or more networks.")
  }
  check_flag(binary)
  replicates <- check_count(replicates, 0)
  networks <- name_networks(networks)
  check_cells(3 * length(turnover_terms) * length(networks)^2, "A table of all pairs of networks")
  networks <- lapply(networks, one_network, type)
  check_alike(networks, "compared")
  efforts <- lapply(networks, function(x) signif(unit_efforts(x) %||% 0, 10))
  webs <- Map(turnover_web, networks, match_networks(networks)$places, efforts, MoreArgs = list(
    levels = unique(unlist(efforts)), offset = sum(vapply(networks, nrow, 1L))
  ))
  units <- vapply(webs, function(web) length(web$strata) * web$has_units, 1L)
  if (sum(units > 0) < 2) replicates <- 0L
  check_cells(2 * max(units) * replicates, "Dealing the sampling units")
  found <- call_core(core_turnover(webs, binary, replicates))

  later <- rev(seq_along(networks)) - 1L
  pairs <- list(from = rep(seq_along(later), later), to = sequence(later, seq_along(later) + 1L))
  reason <- untested_reason(networks, pairs, found$deals, replicates)
  by_term <- function(values) rep(values, each = length(turnover_terms))
  table <- list2DF(c(
    lapply(pairs, function(web) by_term(names(networks)[web])),
    list(term = rep(turnover_terms, length(reason))),
    list(estimate = replace(found$estimate, by_term(found$deals == 0), NA)),
    lapply(found[c("expected", "p.value")], replace, by_term(!is.na(reason)), NA)
  ))
  # Swapping two webs of equal size gives the same turnover, so half of their deals are repeats.
  distinct <- found$deals / (1 + (units[pairs$from] == units[pairs$to]))
  reason[is.na(reason) & distinct < 20] <- "too few deals of the units for a p-value of 0.05."
  labels <- paste(names(networks)[pairs$from], "and", names(networks)[pairs$to])
  if (length(reason) > 1 && length(unique(reason)) == 1) {
    reason <- reason[1]
    labels <- "Every pair"
  }
  structure(table,
    class = c("exchnet_turnover", "data.frame"), format = 1L, binary = binary,
    remarks = c(turnover_remarks(networks, binary), label_remarks(reason, labels))
  )
}

turnover_terms <- c("S", "WN", "OS", "ST")

#' A network as the core compares it
#' @param x (network) The network.
#' @param place (list) Where its `rows` and `columns` are among those of all networks.
#' @param effort (numeric) The effort of each of its units, or one for all.
#' @param levels (numeric) The distinct efforts of all networks' units.
#' @param offset (integer) At least the number of rows of all networks together.
#' @noRd
turnover_web <- function(x, place, effort, levels, offset) {
  check_values(x, "nonnegative", "turnover()")
  has_units <- !is.null(x$samples) && !has_uneven_effort(x)
  records <- if (has_units) x$samples[entry_parts] else network_links(x)
  if (any(records$value < 0)) abort_input("{.fn turnover} needs values of 0 or more in each unit.")
  if (!has_units) {
    records$unit <- rep(1L, length(records$value))
    records$value <- records$value / dyad_exposure(x, records$row, records$column)
  }
  c(records, list(
    network = x, has_units = has_units, row_species = place$rows,
    column_species = place$columns + offset * (x$type == "bipartite"),
    strata = if (has_units) rep_len(match(effort, levels), length(x$samples$names)) else 1L
  ))
}

#' Why each pair of webs has no test; NA if it has one
#' @param networks (list) The networks.
#' @param pairs (list) The positions `from` and `to`.
#' @param deals (integer) How many deals each pair had.
#' @param replicates (integer) How many were allowed.
#' @noRd
untested_reason <- function(networks, pairs, deals, replicates) {
  either <- function(has) Reduce(`|`, lapply(pairs, function(web) vapply(networks, has, NA)[web]))
  data.table::fcase(
    deals == 0, "one of them has no link among the pairs that both observed.",
    either(function(x) is.null(x$samples)), paste(
      "no test without sampling units, since visits are not independent.",
      "Give `samples` to as_network()."
    ),
    either(has_uneven_effort), "no test, since effort varies within a web.",
    rep(replicates == 0, length(deals)), "no test, since `replicates` is 0.",
    deals <= min(2, replicates), "no test, since too few units of equal effort can change places."
  )
}

#' What was done about missing dyads and effort
#' @param networks (list) The networks.
#' @param binary (flag) Whether presence was compared.
#' @noRd
turnover_remarks <- function(networks, binary) {
  any_has <- function(has) any(vapply(networks, has, NA))
  uneven <- any_has(has_uneven_effort)
  c(
    if (any_has(function(x) x$facts$missing > 0)) {
      "Pairs that either web did not observe are left out of both."
    },
    if (uneven && !binary) "Weights are divided by their effort.",
    if (uneven || length(unique(lapply(networks, whole_effort))) > 1) {
      "Effort differs, and a link is more easily missed with less: the estimates include that."
    }
  )
}

#' @export
print.exchnet_turnover <- function(x, digits = 3, ...) {
  if (!is_whole_turnover(x)) {
    return(NextMethod())
  }
  shown <- 40
  writeLines(c(turnover_title(x), ""))
  print_table(utils::head(as.data.frame(x), shown), check_count(digits, 1, 22))
  if (nrow(x) > shown) cat("... and", format_count(nrow(x) - shown), "more rows.\n")
  print_remarks(c(
    "S: species. WN: links, the sum of OS (rewiring among shared species) and ST (the rest).",
    if (!all(is.na(x$expected))) {
      "expected and p.value come from dealing the two webs' sampling units again at random."
    },
    attr(x, "remarks")
  ))
  invisible(x)
}

#' Whether a result still has its columns; a part of them is a plain table
#' @param x (data frame) From `turnover()`.
#' @noRd
is_whole_turnover <- function(x) {
  is.data.frame(x) && identical(attr(x, "format"), 1L) && rlang::is_bool(attr(x, "binary")) &&
    all(vapply(c("from", "to", "term"), function(name) are_texts(x[[name]]), NA)) &&
    all(vapply(c("estimate", "expected"), function(name) are_numbers(x[[name]], na = TRUE), NA))
}

#' @param x (data frame) From `turnover()`.
#' @noRd
turnover_title <- function(x) {
  paste("Turnover between webs, by", if (attr(x, "binary")) "presence" else "shares of the weight")
}

#' @export
plot.exchnet_turnover <- function(x, ...) {
  check_no_dots(...)
  check_parts(c(columns = is_whole_turnover(x) && nrow(x) > 0), "turnover()")
  table <- as.data.frame(x)
  table$term <- factor(table$term, turnover_terms, c(
    "Species (S)", "Links (WN)", "Rewiring (OS)", "Links of unshared species (ST)"
  ))
  webs <- unique(c(table$from, table$to))
  table[c("from", "to")] <- lapply(
    table[c("from", "to")], factor, webs, make.unique(shorten_labels(webs))
  )
  pair <- paste(table$from, "and", table$to)
  table$pair <- factor(pair, rev(unique(pair)))
  ggplot2::ggplot(table) +
    theme_exchnet() +
    (if (nlevels(table$pair) <= 30) turnover_dots(table) else turnover_grid()) +
    ggplot2::facet_wrap(~term) +
    ggplot2::labs(title = turnover_title(x), y = NULL)
}

#' @param table (data frame) The result, with factors for the webs.
#' @noRd
turnover_dots <- function(table) {
  list(
    ggplot2::aes(.data$estimate, .data$pair),
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$expected, yend = .data$pair), colour = "grey60", na.rm = TRUE
    ),
    ggplot2::geom_point(ggplot2::aes(.data$expected), shape = 1, size = 2, na.rm = TRUE),
    ggplot2::geom_point(colour = exchnet_colours[["blue"]], size = 2, na.rm = TRUE),
    ggplot2::coord_cartesian(xlim = 0:1),
    ggplot2::labs(x = "Turnover", caption = if (!all(is.na(table$expected))) {
      "Hollow: expected from sampling one community twice."
    })
  )
}

#' @noRd
turnover_grid <- function() {
  list(
    ggplot2::geom_tile(ggplot2::aes(.data$to, .data$from, fill = .data$estimate)),
    ggplot2::scale_fill_viridis_c("Turnover", limits = 0:1),
    ggplot2::labs(x = NULL),
    ggplot2::theme(
      axis.text = ggplot2::element_text(size = 6),
      axis.text.x = ggplot2::element_text(angle = 90, hjust = 1, vjust = 0.5)
    )
  )
}
