#' Plot a network's matrix
#'
#' Nodes are in order of their totals, the largest at the top left. Unobserved dyads are grey. A
#' side with over 500 nodes is cut into 500 runs of neighbours, and each cell shows their mean.
#'
#' @param x (network) From [as_network()] or [read_network()].
#' @param ... Not used.
#' @return A ggplot object.
#' @family networks
#' @examples
#' plot(example_network("Safariland"))
#' @export
plot.exchnet_network <- function(x, ...) {
  check_no_dots(...)
  x <- validate_network(x)
  plot_matrix(x) + ggplot2::labs(subtitle = wrap_text(describe_network(x)))
}

#' A network's matrix, with the nodes in order of their groups and then their totals
#' @param x (network) The network.
#' @param groups (list or NULL) A whole number for each of the `rows` and `columns`.
#' @noRd
plot_matrix <- function(x, groups = NULL) {
  links <- network_links(x)
  totals <- node_totals(x, replace(links, "value", list(abs(links$value))))
  if (x$type != "bipartite") totals <- rep(list(totals[[1]] + totals[[2]]), 2)
  rows <- matrix_axis(totals[[1]], groups$rows, rownames(x))
  columns <- matrix_axis(totals[[2]], groups$columns, colnames(x))
  cells <- expand.grid(row = rows$centres, column = columns$centres)
  observed <- c(observed_by_bin(x, rows$bin, columns$bin))
  bin <- rows$bin[links$row] + (columns$bin[links$column] - 1) * length(rows$centres)
  cells$value <- ifelse(observed > 0, sum_by(links$value, bin, nrow(cells)) / observed, NA)
  if (x$type != "bipartite") cells$value[cells$row == cells$column & observed == 0] <- 0

  binned <- nrow(cells) < prod(x$dim)
  red <- exchnet_colours[["red"]]
  ggplot2::ggplot(cells, ggplot2::aes(.data$column, .data$row, fill = .data$value)) +
    ggplot2::geom_raster() +
    value_scale(x$facts, binned) +
    ggplot2::geom_hline(yintercept = rows$edges, colour = red, linewidth = 0.3) +
    ggplot2::geom_vline(xintercept = columns$edges, colour = red, linewidth = 0.3) +
    ggplot2::scale_x_continuous(NULL, breaks = columns$breaks, labels = columns$labels) +
    ggplot2::scale_y_reverse(NULL, breaks = rows$breaks, labels = rows$labels) +
    ggplot2::coord_cartesian(expand = FALSE) +
    ggplot2::labs(caption = if (x$facts$missing > 0) "Grey: not observed.") +
    theme_exchnet() +
    ggplot2::theme(
      panel.grid = ggplot2::element_blank(),
      panel.border = ggplot2::element_rect(fill = NA, colour = "grey60"),
      axis.text = ggplot2::element_text(size = 7),
      axis.text.x = ggplot2::element_text(angle = 90, hjust = 1, vjust = 0.5)
    )
}

#' One side of the plot: each node's `bin`, the bins' `centres`, the groups' `edges`, and the labels
#' @param totals (numeric) The nodes' totals.
#' @param groups (integer or NULL) Their groups.
#' @param names (character or NULL) Their names, shown if there are few enough to read.
#' @noRd
matrix_axis <- function(totals, groups, names) {
  count <- length(totals)
  order <- order(groups %||% integer(count), -totals)
  bins <- min(count, 500)
  sizes <- if (!is.null(groups)) table(groups)
  ends <- unname(cumsum(sizes)) + 0.5
  axis <- list(
    bin = ceiling(order(order) * bins / count), edges = ends[-length(ends)],
    centres = (seq_len(bins) - 0.5) * count / bins + 0.5
  )
  if (!is.null(names) && count <= 60) {
    return(c(axis, list(breaks = seq_len(count), labels = shorten_labels(names[order]))))
  }
  roomy <- sizes >= count / 50
  c(axis, list(breaks = (ends - c(sizes) / 2)[roomy], labels = names(sizes)[roomy]))
}

#' How many dyads were observed in each pair of bins
#' @param x (network) The network.
#' @param rows,columns (integer) Each node's bin.
#' @noRd
observed_by_bin <- function(x, rows, columns) {
  size <- c(max(rows), max(columns))
  listed <- function(dyads) {
    matrix(tabulate(rows[dyads$row] + (columns[dyads$column] - 1) * size[1], prod(size)), size[1])
  }
  # The dyads among some rows and some columns, without a one-mode diagonal.
  among <- function(row, column) {
    loops <- if (x$type != "bipartite") which(row & column) else integer()
    outer(tabulate(rows[row], size[1]), tabulate(columns[column], size[2])) -
      listed(list(row = loops, column = loops))
  }
  all <- among(rep(TRUE, x$dim[1]), rep(TRUE, x$dim[2]))
  if (x$mask$form == "nodes") {
    all - among(!x$mask$rows, !x$mask$columns)
  } else if (x$facts$missing <= x$facts$observed) {
    all - listed(network_dyads(x, observed = FALSE))
  } else {
    listed(network_dyads(x, observed = TRUE))
  }
}

#' Colours for the cells. The first step away from 0 is a large one, so that one visit shows.
#' @param facts (list) The network's facts.
#' @param binned (flag) Whether cells are means over several dyads.
#' @noRd
value_scale <- function(facts, binned) {
  name <- if (binned) "mean" else "value"
  if (facts$minimum < 0) {
    return(ggplot2::scale_fill_gradient2(
      name,
      low = exchnet_colours[["red"]], high = exchnet_colours[["blue"]], na.value = "grey75"
    ))
  }
  ggplot2::scale_fill_gradientn(
    name,
    colours = c("white", "#A6D3F0", exchnet_colours[["blue"]], "#00233A"),
    values = c(0, 1e-6, 0.25, 1), limits = c(0, if (facts$links == 0) 1 else NA),
    na.value = "grey75", guide = if (facts$binary && !binned) "none" else "colourbar"
  )
}
