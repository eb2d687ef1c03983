#' Plot a block model of several networks
#'
#' @param x (`exchnet_joint_sbm`) From [fit_joint_sbm()].
#' @param which (string) What to show:
#' * `"matrix"`: the networks side by side, with their blocks in the same order between red lines,
#'   and the blocks' numbers in the margins. Unobserved dyads are grey.
#' * `"means"`: [block_means()], with their intervals.
#' * `"path"`: the criterion at each size that the search tried, for up to two sets of nodes.
#' @param networks (character, whole numbers or NULL) The networks to show; by default the first 20.
#' @inheritParams plot.exchnet_sbm
#' @return A ggplot object.
#' @family blocks
#' @examples
#' set.seed(1)
#' fit <- fit_joint_sbm(example_network("vazquez2003")[1:4])
#' plot(fit)
#' plot(fit, "means")
#' @export
plot.exchnet_joint_sbm <- function(x, which = "matrix", networks = NULL, ..., order = "number") {
  fit <- check_joint_fit(x)
  check_choice(which, c("matrix", "means", "path"))
  if (which != "means") check_no_dots(...)
  shown <- pick_networks(networks, names(fit$parts))
  labels <- ordered_labels(fit, order, which)
  plot <- switch(which,
    matrix = plot_side_by_side(fit$parts[shown], labels[shown]),
    means = plot_joint_means(block_means(fit, ...), names(fit$parts)[shown]),
    path = plot_path(fit)
  )
  some <- which != "path" && length(shown) < length(fit$parts)
  plot + ggplot2::labs(subtitle = sprintf(
    "%s%d networks that share their %s; blocks: %s%s",
    if (some) paste(length(shown), "of ") else "", length(fit$parts), fit$share,
    describe_blocks(fit$blocks, fit), order_remarks[[order]]
  ))
}

#' @param networks (any) Must be NULL, or some of the networks' names or numbers.
#' @param names (character) All their names.
#' @noRd
pick_networks <- function(networks, names) {
  picked <- if (is.character(networks)) match(networks, names) else networks
  picked <- picked %||% utils::head(seq_along(names), 20)
  if (!is.numeric(picked) || length(picked) == 0 || !all(picked %in% seq_along(names))) {
    abort_argument(networks, "networks", paste("names or numbers among", list_names(names)))
  }
  unique(picked)
}

#' @param parts (named list) Some of a fit's.
#' @param labels (list) Theirs, from `ordered_labels()`.
#' @noRd
plot_side_by_side <- function(parts, labels) {
  panels <- Map(matrix_panel, lapply(parts, `[[`, "network"), labels)
  stack <- function(field) {
    table <- as.data.frame(data.table::rbindlist(lapply(panels, `[[`, field), idcol = "network"))
    replace(table, "network", list(factor(table$network, names(parts))))
  }
  facts <- pool_facts(lapply(parts, `[[`, "network"))
  binned <- any(vapply(panels, `[[`, NA, "binned"))
  corners <- ggplot2::aes(
    xmin = .data$left, xmax = .data$right, ymin = .data$top, ymax = .data$bottom
  )
  ggplot2::ggplot(stack("cells"), corners) +
    ggplot2::geom_rect(ggplot2::aes(fill = .data$value)) +
    ggplot2::geom_rect(
      data = stack("pairs"), fill = NA, colour = exchnet_colours[["red"]], linewidth = 0.3
    ) +
    ggplot2::geom_text(
      ggplot2::aes(.data$x, .data$y, label = .data$block), stack("numbers"),
      size = 2.5, inherit.aes = FALSE, check_overlap = TRUE
    ) +
    value_scale(replace(facts, "minimum", min(facts$minimum, 0)), binned) +
    ggplot2::facet_wrap("network", labeller = function(names) lapply(names, shorten_labels)) +
    ggplot2::scale_x_continuous(NULL, breaks = NULL) +
    ggplot2::scale_y_reverse(NULL, breaks = NULL) +
    ggplot2::labs(caption = if (facts$missing > 0) "Grey: not observed.") +
    theme_exchnet()
}

#' One network in the unit square: its `cells` that are not 0, its block `pairs` and their `numbers`
#' @param x (network) The network.
#' @param labels (list) The blocks of its `rows` and `columns`.
#' @noRd
matrix_panel <- function(x, labels) {
  cells <- plot_matrix(x, labels)$data
  half <- 0.5 / c(length(unique(cells$row)), length(unique(cells$column)))
  binned <- nrow(cells) < prod(x$dim)
  cells <- cells[!(cells$value %in% 0), ]
  down <- (cells$row - 0.5) / x$dim[1]
  across <- (cells$column - 0.5) / x$dim[2]
  spans <- lapply(labels, function(own) {
    sizes <- c(proportions(table(own)))
    list(block = names(sizes), from = cumsum(sizes) - sizes, to = cumsum(sizes))
  })
  pairs <- expand.grid(lapply(spans, function(side) seq_along(side$block)))
  middles <- lapply(spans, function(side) (side$from + side$to) / 2)
  margin <- -0.04
  list(
    binned = binned,
    cells = list(
      left = across - half[2], right = across + half[2], top = down - half[1],
      bottom = down + half[1], value = cells$value
    ),
    pairs = list(
      left = spans$columns$from[pairs$columns], right = spans$columns$to[pairs$columns],
      top = spans$rows$from[pairs$rows], bottom = spans$rows$to[pairs$rows]
    ),
    numbers = list(
      x = c(0 * middles$rows + margin, middles$columns),
      y = c(middles$rows, 0 * middles$columns + margin),
      block = c(spans$rows$block, spans$columns$block)
    )
  )
}

#' @param means (data frame) From `block_means()`.
#' @param networks (character) Those to show.
#' @noRd
plot_joint_means <- function(means, networks) {
  means <- means[means$network %in% networks & !is.na(means$estimate), ]
  means <- means[order(means$from, means$to), ]
  pair <- paste(means$from, "to", means$to)
  means$to <- factor(pair, unique(pair))
  means$network <- factor(means$network, networks)
  plot_block_means(means, ggplot2::facet_wrap("network")) + ggplot2::labs(y = "blocks")
}
