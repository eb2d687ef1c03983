#' Plot a motif profile
#'
#' Shows each motif's share with its interval, on a log scale, above a drawing of the motif. Squares
#' are rows and circles are columns. A limit that runs off the bottom is 0, or far below every
#' estimate; a motif that was not seen is an open point there.
#'
#' @param x (`exchnet_motifs`) From [motif_frequencies()], for one network or several.
#' @param show (string or NULL) `"share"`, or the `"ratio"` of observed to expected (see
#'   [motif_ratios]). By default the ratio, if it was computed.
#' @param motifs (integer or NULL) The numbers of the motifs to show; all by default.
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
    motif_drawings(layout, scale$floor, scale$span * (0.07 + 0.09 * max(layout$panel))) +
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

#' The values and limits to draw
#' @param table (data frame) The estimates.
#' @param level (number) Their confidence level.
#' @inheritParams plot.exchnet_motifs
#' @noRd
profile_points <- function(table, show, motifs, level) {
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
#' @param top,height (number) The band that they fill.
#' @noRd
motif_drawings <- function(layout, top, height) {
  width <- 0.66 * min(1, max(layout$slot, 4) / 10)
  links <- do.call(rbind, Map(function(pattern, slot, panel) {
    step <- width / max(dim(pattern) - 1, 2)
    across <- function(node, nodes) slot + step * (node - (nodes + 1) / 2)
    cells <- which(pattern == 1, arr.ind = TRUE)
    data.frame(
      panel = panel, row = across(cells[, 1], nrow(pattern)),
      column = across(cells[, 2], ncol(pattern))
    )
  }, motif_table()$links[layout$motif], layout$slot, layout$panel))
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
    ),
    ggplot2::geom_text(ggplot2::aes(y = top - height, label = .data$motif), layout, size = 2.8)
  )
}
