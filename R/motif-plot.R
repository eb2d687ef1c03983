#' Plot a motif profile
#'
#' Shows each motif's share with its interval, on a log scale, above a drawing of the motif. Squares
#' are rows and circles are columns; an arrow points from a row of a directed network's matrix to a
#' column. A limit that runs off the bottom is 0, or far below every estimate; a motif that was not
#' seen is an open point there.
#'
#' @param x (`exchnet_motifs`) From [motif_frequencies()], for one network or several.
#' @param show (string or NULL) `"share"`, or the `"ratio"` of observed to expected (see
#'   [motif_ratios]). By default the ratio, if it was computed.
#' @param motifs (integer, character or NULL) The numbers or the terms of the motifs to show; all by
#'   default.
#' @param ... Must be empty.
#' @return A ggplot object.
#' @examples
#' webs <- list(meadow = example_network("memmott1999"), bog = example_network("small1976"))
#' plot(motif_frequencies(webs, max_nodes = 5))
#' @family estimates
#' @export
plot.exchnet_motifs <- function(x, show = NULL, motifs = NULL, ...) {
  check_no_dots(...)
  table <- as.data.frame(x)
  measures <- c(share = "Share", ratio = "Observed / expected")
  show <- show %||% if (is.null(table$ratio)) "share" else "ratio"
  check_choice(show, names(measures))
  drawn <- plotted_motifs(table$term)
  points <- profile_points(table, show, motifs %||% table$motif, x$level)
  layout <- profile_layout(unique(points$motif))
  points <- cbind(points, layout[match(points$motif, layout$motif), c("slot", "panel")])
  scale <- profile_scale(points, show)
  for (part in c("value", "low", "high")) points[[part]] <- pmax(log10(points[[part]]), scale$floor)
  several <- nlevels(points$network) > 1
  dodge <- ggplot2::position_dodge(0.7)
  remarks <- c(
    if ("unusual" %in% points$kind) sprintf("Triangles: adjusted p at most %g.", 1 - x$level),
    if (anyNA(points$low)) "Some values are undetermined: print() says why."
  )
  ggplot2::ggplot(points, ggplot2::aes(.data$slot, .data$value)) +
    (if (show == "ratio") ggplot2::geom_hline(yintercept = 0, linetype = 2, colour = "grey50")) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$low, ymax = .data$high, colour = .data$network),
      position = dodge, na.rm = TRUE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$network, shape = .data$kind, group = .data$network),
      position = dodge, fill = "white", size = if (several) 1.3 else 1.8, na.rm = TRUE
    ) +
    motif_drawings(layout, drawn, scale$floor, scale$span * (0.07 + 0.09 * max(layout$panel))) +
    ggplot2::expand_limits(y = scale$floor + scale$span) +
    ggplot2::facet_wrap("panel", ncol = 1) +
    ggplot2::scale_x_continuous(
      NULL,
      breaks = NULL, limits = c(0.5, max(layout$slot) + 0.5), expand = c(0, 0)
    ) +
    ggplot2::scale_y_continuous(breaks = log10(scale$breaks), labels = as.character(scale$breaks)) +
    ggplot2::scale_shape_manual(values = c(seen = 16, unseen = 21, unusual = 17), guide = "none") +
    ggplot2::scale_colour_manual(
      NULL,
      values = series_colours(nlevels(points$network)), labels = shorten_labels,
      guide = if (several) "legend" else "none"
    ) +
    ggplot2::labs(
      title = if (show == "ratio") "Motifs against the degrees" else member_estimates(x)[[1]]$title,
      y = sprintf("%s and %g%% interval", measures[[show]], 100 * x$level),
      caption = if (length(remarks) > 0) paste(remarks, collapse = " ")
    ) +
    theme_exchnet() +
    ggplot2::theme(strip.text = ggplot2::element_blank(), legend.position = "bottom")
}

#' The table of all the motifs of the type that some terms belong to
#' @param terms (character) The terms.
#' @noRd
plotted_motifs <- function(terms) {
  for (type in network_types) {
    table <- motif_table(type = type)
    if (all(terms %in% table$term)) {
      return(c(table, type = type))
    }
  }
  abort_input("These networks are of several types, whose motifs differ. Plot one type at a time.")
}

#' The values and limits to draw
#' @param table (data frame) The estimates.
#' @param level (number) Their confidence level.
#' @inheritParams plot.exchnet_motifs
#' @noRd
profile_points <- function(table, show, motifs, level) {
  if (is.character(motifs) && all(motifs %in% table$term)) {
    motifs <- table$motif[match(motifs, table$term)]
  }
  if (!is.numeric(motifs) || length(motifs) == 0 || !all(motifs %in% table$motif)) {
    abort_argument(motifs, "motifs", sprintf("motif numbers from 1 to %d", max(table$motif)))
  }
  if (show == "ratio" && is.null(table$ratio)) {
    abort_input("There are no ratios. Call {.fn motif_frequencies} with {.code expected = TRUE}.")
  }
  table <- table[table$motif %in% motifs, ]
  network <- table[["network"]] %||% "web"
  values <- table[switch(show,
    share = c("estimate", "conf.low", "conf.high"),
    ratio = c("ratio", "ratio.low", "ratio.high")
  )]
  kind <- ifelse(values[[1]] %in% 0, "unseen", "seen")
  if (show == "ratio") kind[which(table$p.adjusted <= 1 - level + 1e-12)] <- "unusual"
  data.frame(
    network = factor(network, unique(network)), motif = table$motif, value = values[[1]],
    low = values[[2]], high = values[[3]], kind = kind
  )
}

#' Where each motif goes: lines of at most 17, as even as can be
#' @param motifs (integer) The motifs' numbers.
#' @noRd
profile_layout <- function(motifs) {
  width <- ceiling(length(motifs) / ceiling(length(motifs) / 17))
  place <- seq_along(motifs) - 1
  data.frame(motif = motifs, slot = place %% width + 1, panel = place %/% width + 1)
}

#' The `floor` and `span` of the vertical axis in powers of ten, and its `breaks`
#' @param points (data frame) From `profile_points()`.
#' @param show (string) What they are.
#' @noRd
profile_scale <- function(points, show) {
  finite_logs <- function(values) log10(values[which(values > 0 & values < Inf)])
  centres <- finite_logs(c(points$value, points$high, if (show == "ratio") c(0.9, 1.1)))
  if (length(centres) == 0) centres <- 0
  ends <- range(centres, pmax(finite_logs(points$low), min(centres) - 1))
  span <- max(diff(ends), 0.05)
  floor <- ends[1] - 0.06 * span
  breaks <- grDevices::axisTicks(c(floor, floor + 1.06 * span), log = TRUE, nint = 4)
  list(floor = floor, span = span, breaks = breaks[log10(breaks) >= floor])
}

#' Layers that draw and number each motif under the axis
#' @param layout (data frame) From `profile_layout()`.
#' @param table (list) From `plotted_motifs()`.
#' @param top,height (number) The band that they fill.
#' @noRd
motif_drawings <- function(layout, table, top, height) {
  width <- 0.66 * min(1, max(layout$slot, 4) / 10)
  is_bipartite <- table$type == "bipartite"
  layout$label <- if (is_bipartite) layout$motif else table$term[layout$motif]
  draw <- if (is_bipartite) two_level_drawings else round_drawings
  c(
    draw(layout, table, top, height, width),
    ggplot2::geom_text(ggplot2::aes(y = top - height, label = .data$label), layout, size = 2.8)
  )
}

#' One-mode motifs, with their nodes around a circle
#' @inheritParams motif_drawings
#' @param width (number) That of a drawing.
#' @noRd
round_drawings <- function(layout, table, top, height, width) {
  links <- do.call(rbind, Map(function(pattern, slot, panel) {
    angle <- 2 * pi * (seq_len(nrow(pattern)) - 1) / nrow(pattern)
    x <- slot - sin(angle) * width / 2
    y <- top - height * (0.47 - 0.31 * cos(angle))
    ends <- which(pattern == 1, arr.ind = TRUE)
    data.frame(
      panel = panel, x = x[ends[, 1]], y = y[ends[, 1]], xend = x[ends[, 2]], yend = y[ends[, 2]]
    )
  }, table$links[layout$motif], layout$slot, layout$panel))
  nodes <- data.frame(panel = links$panel, x = c(links$x, links$xend), y = c(links$y, links$yend))
  # A line stops short of its nodes, so that an arrow's head shows.
  trim <- if (table$type == "directed") 0.16 else 0
  inward <- trim * (links[c("xend", "yend")] - links[c("x", "y")])
  links[c("x", "y", "xend", "yend")] <- links[c("x", "y", "xend", "yend")] + cbind(inward, -inward)
  list(
    ggplot2::geom_segment(
      ggplot2::aes(.data$x, .data$y, xend = .data$xend, yend = .data$yend), links,
      colour = "grey45", linewidth = 0.3,
      arrow = if (trim > 0) ggplot2::arrow(25, ggplot2::unit(1.3, "mm"), type = "closed")
    ),
    ggplot2::geom_point(ggplot2::aes(.data$x, .data$y), unique(nodes), size = 0.9)
  )
}

#' Bipartite motifs, with their rows above their columns
#' @inheritParams round_drawings
#' @noRd
two_level_drawings <- function(layout, table, top, height, width) {
  links <- do.call(rbind, Map(function(pattern, slot, panel) {
    step <- width / max(dim(pattern) - 1, 2)
    across <- function(node, nodes) slot + step * (node - (nodes + 1) / 2)
    cells <- which(pattern == 1, arr.ind = TRUE)
    data.frame(
      panel = panel, row = across(cells[, 1], nrow(pattern)),
      column = across(cells[, 2], ncol(pattern))
    )
  }, table$links[layout$motif], layout$slot, layout$panel))
  upper <- top - 0.22 * height
  lower <- top - 0.64 * height
  list(
    ggplot2::geom_segment(
      ggplot2::aes(x = .data$row, xend = .data$column, y = upper, yend = lower), links,
      colour = "grey45", linewidth = 0.3
    ),
    ggplot2::geom_point(ggplot2::aes(.data$row, upper), links, shape = 15, size = 1.1),
    ggplot2::geom_point(
      ggplot2::aes(.data$column, lower), links,
      shape = 21, size = 1.1, fill = "white"
    )
  )
}
