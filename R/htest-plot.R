#' @export
plot.exchnet_comparison <- function(x, type = NULL, ...) {
  check_test(x)
  types <- c(if (!is.null(x$groups)) "sites", "contrasts")
  if (check_choice(type %||% types[[1L]], types, "type") == "contrasts") {
    return(plot_contrasts(x))
  }
  sites <- data.frame(
    at = x$groups, term = rep(colnames(x$values), each = nrow(x$values)), estimate = c(x$values)
  )
  means <- cbind(x$means, at = factor(x$means$group, levels(x$groups)))
  ratio <- stats::setNames(rep_len(x$ratio, ncol(x$values)), colnames(x$values))
  plot_sites(sites, means, ratio) + ggplot2::labs(
    x = NULL, title = wrap_text(x$method, 70),
    caption = paste("Sites, and each group's mean with its", level_of(x), "interval.")
  )
}

#' @param x (`exchnet_comparison`) The result.
#' @noRd
level_of <- function(x) describe_level(attr(x$conf.int, "conf.level"))

#' Sites as points, with a mean for each group or a line along a gradient
#' @param sites (data frame) `at`, a factor or numbers; `term` and `estimate`.
#' @param means (data frame) Those, with `conf.low` and `conf.high`.
#' @param ratio (named logical) Whether each term is shown on a log axis.
#' @noRd
plot_sites <- function(sites, means, ratio) {
  logged <- ratio & !all(ratio)
  titles <- make.unique(shorten_labels(names(ratio)))
  arrange <- function(table) {
    table <- table[!is.na(table$estimate), ]
    for (name in intersect(c("estimate", "conf.low", "conf.high"), names(table))) {
      table[[name]][logged[table$term]] <- log10(table[[name]][logged[table$term]])
    }
    replace(table, "term", list(factor(table$term, names(ratio), titles)))
  }
  is_grouped <- is.factor(sites$at)
  ggplot2::ggplot(arrange(sites), ggplot2::aes(.data$at, .data$estimate)) +
    ggplot2::geom_point(
      colour = exchnet_colours[["blue"]], alpha = 0.6,
      position = ggplot2::position_jitter(0.1 * is_grouped, 0, seed = 1)
    ) +
    mean_layers(arrange(means), is_grouped) +
    (if (all(ratio)) log_axis(ggplot2::scale_y_log10)) +
    mixed_panels(titles[logged]) +
    ggplot2::labs(y = NULL) +
    theme_exchnet()
}

#' A panel for each `term`, some with a log axis. A plot's own scale can only transform them all
#' @param logged (character) The terms whose values are given as their log10.
#' @noRd
mixed_panels <- function(logged) {
  plain <- ggplot2::facet_wrap("term", scales = "free_y")
  ggplot2::ggproto(NULL, plain, init_scales = function(self, layout, ...) {
    scales <- ggplot2::ggproto_parent(plain, self)$init_scales(layout, ...)
    for (scale in scales$y[layout$SCALE_Y[layout$term %in% logged]]) {
      scale$breaks <- function(limits) log10(grDevices::axisTicks(limits, log = TRUE, nint = 4))
      scale$minor_breaks <- NULL
      scale$labels <- function(breaks) sprintf("%g", 10^breaks)
    }
    scales
  })
}

#' @inheritParams plot_sites
#' @param is_grouped (flag) Whether the means are of groups.
#' @noRd
mean_layers <- function(means, is_grouped) {
  limits <- ggplot2::aes(ymin = .data$conf.low, ymax = .data$conf.high)
  red <- exchnet_colours[["red"]]
  bounded <- means[!is.na(means$conf.low), ]
  if (!is_grouped) {
    return(list(
      ggplot2::geom_ribbon(limits, bounded, fill = red, alpha = 0.15),
      ggplot2::geom_line(data = means, colour = red)
    ))
  }
  aside <- ggplot2::position_nudge(0.25)
  list(
    ggplot2::geom_linerange(limits, bounded, colour = red, position = aside),
    ggplot2::geom_point(data = means, colour = red, size = 2.5, position = aside),
    ggplot2::scale_x_discrete(
      labels = function(names) vapply(shorten_labels(names), wrap_text, "", 14),
      guide = ggplot2::guide_axis(angle = if (nlevels(means$at) > 4L) 90 else 0)
    )
  )
}

#' @inheritParams level_of
#' @noRd
plot_contrasts <- function(x) {
  table <- x$contrasts
  ratio <- if (length(x$ratio) > 1L) unname(x$ratio[table$term]) else x$ratio
  operator <- if (all(ratio)) "/" else if (any(ratio)) "against" else "-"
  pairs <- paste(shorten_labels(table$first), operator, shorten_labels(table$second))
  terms <- shorten_labels(table$term)
  several <- length(unique(terms)) > 1L
  # Motifs share a unit. Indices do not, and each gets a panel.
  by_term <- !several | any(terms %in% statistic_names())
  labels <- if (by_term) list(pairs, terms) else list(terms, pairs)
  table$label <- factor(labels[[1L]], rev(unique(labels[[1L]])))
  table$panel <- factor(labels[[2L]], unique(labels[[2L]]))
  table$none <- as.double(ratio)
  alpha <- 1 - attr(x$conf.int, "conf.level")
  table$differs <- factor(table$p.adjusted <= alpha, c(TRUE, FALSE), c("differs", "unclear"))
  effect <- c("/" = "Ratio", against = "Ratio or difference,", "-" = "Difference")[[operator]]
  ggplot2::ggplot(table) +
    ggplot2::aes(.data$estimate, .data$label, colour = .data$differs) +
    ggplot2::geom_vline(ggplot2::aes(xintercept = .data$none), colour = exchnet_colours[["grey"]]) +
    interval_layers() +
    ggplot2::scale_colour_manual(
      "After adjustment",
      values = c(differs = exchnet_colours[["red"]], unclear = exchnet_colours[["blue"]]),
      na.translate = FALSE
    ) +
    ggplot2::labs(
      x = paste(effect, "and", level_of(x), "interval"), y = NULL, title = wrap_text(x$method, 70)
    ) +
    (if (all(ratio, table$conf.low > 0, na.rm = TRUE)) log_axis()) +
    (if (several) ggplot2::facet_wrap("panel", scales = if (by_term) "free_x" else "fixed")) +
    theme_exchnet()
}
