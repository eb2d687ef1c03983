#' How much of the web has been seen
#'
#' The sample's coverage, and the links and species that more effort would find, beside those that
#' were seen. `plot()` draws the accumulation curves.
#'
#' Coverage is the chance that the next record is of a link already seen. With sampling units, a
#' record is a link in one unit, and everything rests on the links seen in one unit and in two (the
#' incidence form of Chao and others, 2014). A bare matrix of counts has only its visits to go by.
#' Those come in clumps, so its totals are lower bounds, often far too low, and its coverage an
#' upper bound. [site_intervals] has the figures for both.
#'
#' Extrapolation is reliable up to two or three times the effort. With `at = Inf` the totals are
#' Chao's lower bounds, since a link that is rare enough leaves no trace; the interval is then for
#' that bound. Dyads that were not observed stay so at any effort, and where effort is unequal `at`
#' multiplies it everywhere alike.
#'
#' @inheritParams network_indices
#' @param at (numeric) Multiples of the effort, above 0. With `Inf`, the totals are those of the
#'   whole community, and the coverage is that of the sample.
#' @param coverage (number or NULL) A coverage to reach. It adds the term `effort`: the multiple of
#'   the present effort that it needs.
#' @return An [exchnet_estimates] object with the terms `coverage`, `links`, `rows` and `columns`,
#'   and the columns `observed` and `at`. With several `at`, the terms are `links_2` and so on.
#' @references Chao, A. and others (2014). Rarefaction and extrapolation with Hill numbers: a
#'   framework for sampling and estimation in species diversity studies.
#' @examples
#' web <- example_network("memmott1999")
#' completeness(web)
#' completeness(web, at = 2, coverage = 0.97)
#' plot(completeness(web))
#' @family one site
#' @export
completeness <- function(x, at = Inf, level = 0.95, coverage = NULL, type = NULL) {
  check_multiples(at)
  check_level(level)
  if (!is.null(coverage)) check_level(coverage)
  if (is_network_list(x)) {
    return(estimates_by_network(x, function(web) completeness(web, at, level, coverage), type))
  }
  x <- site_web(x, type, "completeness()", "bipartite")
  refuse_for(completeness_obstacle(x), "completeness()")
  multiples <- c(at, curve_multiples)
  values <- call_core(core_completeness(x, multiples, as.double(coverage), deletion_groups(x)))
  # Without one of two units, no link is seen twice.
  if (count_units(x) == 2L) values$samples[] <- NA_real_
  terms <- list(term = rep(accumulated_terms, length(multiples)), at = rep(multiples, each = 4L))
  terms$observed <- rep_len(values$estimate[terms$at == 1][1:4], length(terms$at))
  if (!is.null(coverage)) terms <- Map(c, terms, list("effort", NA_real_, 1))
  # One heavy link can make up a bare matrix's variance, which the logit would stretch down to 0.
  share_scale <- if (count_units(x) > 0L) "logit" else "identity"
  terms$scale <- ifelse(terms$term == "coverage", share_scale, "log")
  terms$lower <- ifelse(terms$at %in% Inf & terms$term != "coverage", terms$observed, 0)
  terms$upper <- ifelse(terms$term == "coverage", 1, Inf)

  on_curve <- seq_along(terms$at) > 4L * length(at) & terms$term != "effort"
  result <- completeness_estimates(
    pick_terms(values, !on_curve), x, subset_parts(terms, !on_curve), level, coverage
  )
  terms <- subset_parts(terms, on_curve)
  values <- pick_terms(values, on_curve)
  result$curve <- list2DF(c(
    terms[c("term", "at")], values["estimate"],
    site_limits(values, x, terms, level)[c("conf.low", "conf.high")]
  ))
  class(result) <- c("exchnet_completeness", class(result))
  result
}

#' @param at (any) Must be multiples of the effort.
#' @noRd
check_multiples <- function(at) {
  if (!are_numbers(at) || !length(at) %in% 1:100 || any(at <= 0) || anyDuplicated(at) > 0L) {
    abort_argument(at, "at", "up to 100 distinct multiples of the effort, each above 0")
  }
}

accumulated_terms <- c("coverage", "links", "rows", "columns")
curve_multiples <- c((1:10 / 10)^2, 1 + 1:8 / 4)

#' Why the unseen cannot be estimated, or NA
#' @param x (`exchnet_network`) From `site_web()`.
#' @noRd
completeness_obstacle <- function(x) {
  if (count_units(x) == 1L) {
    "One sampling unit cannot show what the next would add. For a bound, give as.matrix(x)."
  } else if (count_units(x) == 0L && !has_counts(x)) {
    "Completeness needs counts of visits, or sampling units (`samples` of as_network())."
  } else {
    NA_character_
  }
}

#' Some terms of the resampler's values
#' @param values (list) `estimate`, `samples` and `links`.
#' @param which (logical) The terms.
#' @noRd
pick_terms <- function(values, which) {
  lapply(values, function(part) if (is.matrix(part)) part[, which, drop = FALSE] else part[which])
}

#' @inheritParams pick_terms
#' @param terms (list) What is known of each term.
#' @inheritParams completeness
#' @noRd
completeness_estimates <- function(values, x, terms, level, coverage) {
  several <- sum(terms$term == "links") > 1L & terms$term != "effort"
  names(values$estimate) <- ifelse(several, paste0(terms$term, "_", terms$at), terms$term)
  units <- count_units(x)
  needed <- values$estimate[terms$term == "effort"]
  site_estimates(
    values, x, terms$scale,
    level = level, title = "Completeness", lower = terms$lower, upper = terms$upper,
    extra = terms[c("observed", "at")],
    reason = if (units == 2L) "No interval: that needs three sampling units." else NA,
    notes = c(
      if (units == 0L) {
        paste(
          "A bare matrix gives only lower bounds for the totals, and an upper bound for the",
          "coverage, and the intervals are for those bounds: visits come in clumps, so fewer links",
          "are seen just once."
        )
      },
      if (Inf %in% terms$at) "With unlimited effort each total is a lower bound (Chao's).",
      if (any(is.finite(needed))) {
        sprintf(
          "A coverage of %s needs %s %s in all.", format(coverage),
          format_count(ceiling(needed * if (units > 0L) units else x$facts$total)),
          if (units > 0L) "sampling units" else "visits or more"
        )
      },
      if (x$facts$missing > count_forbidden(x)) "Dyads that were not observed are not counted."
    )
  )
}

#' @rdname completeness
#' @param ... Not used.
#' @export
plot.exchnet_completeness <- function(x, ...) {
  check_no_dots(...)
  members <- member_estimates(x)
  curves <- as.data.frame(data.table::rbindlist(lapply(members, `[[`, "curve"), idcol = "network"))
  check_parts(c(curve = all(c("term", "at", "estimate") %in% names(curves))), "completeness()")
  curves$network <- factor(curves$network, unique(curves$network))
  curves$term <- factor(curves$term, accumulated_terms)
  curve_plot(curves, "at", "estimate", drawn = curves$at <= 1) +
    ggplot2::geom_line(data = curves[curves$at >= 1, ], linetype = "dashed") +
    ggplot2::geom_point(data = curves[curves$at == 1, ], size = 2) +
    ggplot2::facet_wrap("term", scales = "free_y") +
    ggplot2::labs(
      x = "Effort, as a multiple of that spent", y = NULL, title = "Accumulation with effort",
      caption = paste0(
        "Dashed: extrapolated", if (members[[1L]]$method$name == "links") ", as a bound",
        ". Bands: ", describe_level(x$level), " ", members[[1L]]$method$intervals, "."
      )
    )
}

#' A line and its band for each network
#' @param curves (data frame) With the factor `network`, `conf.low` and `conf.high`.
#' @param x,y (string) The columns of the line.
#' @param drawn (logical) The rows that the line goes through.
#' @noRd
curve_plot <- function(curves, x, y, drawn = TRUE) {
  count <- nlevels(curves$network)
  band <- ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high, fill = .data$network)
  ggplot2::ggplot(curves, ggplot2::aes(.data[[x]], .data[[y]], colour = .data$network)) +
    ggplot2::geom_ribbon(band, curves[!is.na(curves$conf.low), ], colour = NA, alpha = 0.2) +
    ggplot2::geom_line(data = curves[drawn, ]) +
    ggplot2::scale_colour_manual(
      NULL,
      values = series_colours(count), aesthetics = c("colour", "fill"), labels = shorten_labels,
      limits = levels(curves$network), guide = if (count %in% 2:12) "legend" else "none"
    ) +
    theme_exchnet()
}
