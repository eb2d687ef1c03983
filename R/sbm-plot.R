#' Plot a block model
#'
#' @param x (block model fit) From [fit_sbm()].
#' @param which (string) What to show:
#' * `"matrix"`: the network with its nodes in order of their blocks, between red lines. Unobserved
#'   dyads are grey. An axis with over 60 nodes shows the blocks' numbers in place of names.
#' * `"means"`: [block_means()], with their intervals.
#' * `"path"`: the criterion at each size that the search tried. Higher is better.
#' @param ... For `"means"`, arguments of [block_means()].
#' @param order (string) The order of the blocks in the `"matrix"`: by their `"number"`, or by the
#'   mean `"trophic"` level of their nodes, from the lowest. That is for a food web, whose links run
#'   from the prey's row to the consumer's column.
#' @return A ggplot object.
#' @family blocks
#' @examples
#' set.seed(1)
#' fit <- fit_sbm(example_network("small1976"))
#' plot(fit)
#' plot(fit, "path")
#' @export
plot.exchnet_sbm <- function(x, which = "matrix", ..., order = "number") {
  fit <- check_fit(x)
  check_choice(which, c("matrix", "means", "path"))
  if (which != "means") check_no_dots(...)
  labels <- ordered_labels(fit, order, which)
  sizes <- if (fit$type == "bipartite") fit$blocks else fit$blocks[1]
  subtitle <- sprintf(
    "%s block%s, %s", paste(sizes, collapse = " x "), if (all(sizes == 1)) "" else "s",
    describe_law(fit)
  )
  plot <- switch(which,
    matrix = plot_matrix(fit$network, labels[[1]]),
    means = plot_block_means(block_means(fit, ...)),
    path = plot_path(fit)
  )
  plot + ggplot2::labs(subtitle = paste0(subtitle, order_remarks[[order]]))
}

order_remarks <- c(number = "", trophic = "; from the lowest trophic level")

#' Each part's labels; as factors, if the blocks are to be shown in another order
#' @inheritParams is_joint
#' @inheritParams plot.exchnet_sbm
#' @noRd
ordered_labels <- function(fit, order, which) {
  check_choice(order, names(order_remarks))
  labels <- part_labels(fit)
  if (order == "number") {
    return(labels)
  }
  is_web <- function(part) part$type == "directed" && part$network$facts$minimum >= 0
  if (which != "matrix" || length(sets_of(fit)) > 1 || any_part(fit, Negate(is_web))) {
    abort_unsupported("{.code order = \"trophic\"} is for the matrix of a food web: a directed
                       network with no negative value.")
  }
  levels <- unlist(lapply(parts_of(fit), function(part) trophic_levels(part$network)))
  if (all(is.na(levels))) abort_input("{trophic_obstacle(parts_of(fit)[[1]]$network)}")
  means <- tapply(levels, unlist(lapply(labels, `[[`, "rows")), mean, na.rm = TRUE)
  lapply(labels, lapply, function(own) droplevels(factor(own, names(sort(means, na.last = TRUE)))))
}

#' @param means (data frame) From `block_means()`.
#' @param facets (ggplot2 facet) The panels.
#' @noRd
plot_block_means <- function(means, facets = ggplot2::facet_wrap("from", labeller = "label_both")) {
  means <- as.data.frame(means)
  means$to <- factor(means$to, rev(sort(unique(means$to))))
  # Mean counts span orders of magnitude, and may be 0, which rules out logarithms.
  counts <- min(means$estimate, means$conf.low, na.rm = TRUE) >= 0 &&
    max(means$estimate, na.rm = TRUE) > 1
  scale <- if (counts) ggplot2::scale_x_sqrt else ggplot2::scale_x_continuous
  # One pair with next to no dyads would flatten all the others.
  farthest <- 10 * max(means$estimate, na.rm = TRUE)
  cut <- counts && any(means$conf.high > farthest, na.rm = TRUE)
  if (cut) means$conf.high <- pmin(means$conf.high, farthest)
  ggplot2::ggplot(means, ggplot2::aes(.data$estimate, .data$to)) +
    interval_layers(colour = exchnet_colours[["blue"]]) +
    facets +
    scale(n.breaks = 4, guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::scale_y_discrete(guide = ggplot2::guide_axis(check.overlap = TRUE)) +
    ggplot2::labs(
      x = "mean of a dyad, with its interval", y = "to block",
      caption = if (cut) "Intervals are cut at ten times the largest mean."
    ) +
    theme_exchnet() +
    ggplot2::theme(panel.spacing.x = grid::unit(1.2, "lines"))
}

#' @inheritParams is_joint
#' @noRd
plot_path <- function(fit) {
  sizes <- path_sizes(fit)
  if (ncol(sizes) > 2) {
    abort_unsupported("The path of {ncol(sizes)} sets of nodes has no plot. See {.fn sbm_path}.")
  }
  path <- cbind(fit$path, first = sizes[, 1], last = sizes[, ncol(sizes)], score = path_scores(fit))
  axes <- sub("_blocks$", " blocks", set_terms(fit, "blocks"))
  label <- criterion_labels[[fit$criterion]]
  whole_breaks <- function(limits) unique(round(pretty(limits)))
  red <- exchnet_colours[["red"]]
  if (ncol(sizes) == 1) {
    plot <- ggplot2::ggplot(path, ggplot2::aes(.data$first, .data$score)) +
      (if (nrow(path) > 1) ggplot2::geom_line(colour = exchnet_colours[["grey"]])) +
      ggplot2::geom_point(colour = exchnet_colours[["blue"]]) +
      ggplot2::geom_point(data = path[path$selected, ], colour = red, size = 3) +
      ggplot2::labs(x = axes, y = label)
  } else {
    sky <- exchnet_colours[["sky"]]
    path$loss <- max(path$score) - path$score
    plot <- ggplot2::ggplot(path, ggplot2::aes(.data$last, .data$first)) +
      ggplot2::geom_tile(ggplot2::aes(fill = log1p(.data$loss)), colour = "white") +
      ggplot2::geom_tile(data = path[path$selected, ], fill = NA, colour = red, linewidth = 1) +
      ggplot2::geom_text(ggplot2::aes(label = round(-.data$loss)), size = 2.5) +
      ggplot2::scale_fill_gradient(low = sky, high = "grey95", guide = "none") +
      ggplot2::scale_y_continuous(breaks = whole_breaks) +
      ggplot2::labs(x = axes[2], y = axes[1], caption = paste("The", label, "less the best one."))
  }
  plot + ggplot2::scale_x_continuous(breaks = whole_breaks) + theme_exchnet()
}
