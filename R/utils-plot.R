# From Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
exchnet_colours <- c(
  blue = "#0072B2", red = "#D55E00", green = "#009E73", purple = "#CC79A7", orange = "#E69F00",
  sky = "#56B4E9", grey = "#999999"
)

#' The look of every plot
#' @noRd
theme_exchnet <- function() {
  ggplot2::theme_minimal(base_size = 11) +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(),
      plot.title.position = "plot",
      plot.caption.position = "plot",
      plot.background = ggplot2::element_rect(fill = "white", colour = NA)
    )
}

#' Cut long labels in the middle, since species of one genus differ at the end
#' @param labels (character) The labels.
#' @param width (integer) The most characters kept.
#' @noRd
shorten_labels <- function(labels, width = 28) {
  labels <- as.character(labels)
  size <- nchar(labels, allowNA = TRUE)
  long <- which(size > width)
  kept <- (width - 3) %/% 2
  labels[long] <- paste0(
    substr(labels[long], 1, kept), "...", substring(labels[long], size[long] - kept + 1)
  )
  labels
}

#' Break a sentence into lines that fit a plot of ordinary width
#' @param text (string) The sentence.
#' @param width (integer) The most characters in a line.
#' @noRd
wrap_text <- function(text, width = 90) paste(strwrap(text, width), collapse = "\n")

#' A point and a horizontal line for each estimate and its interval; hollow if it has none
#' @param ... Fixed aesthetics.
#' @noRd
interval_layers <- function(...) {
  limits <- ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high)
  shape <- ggplot2::aes(shape = ifelse(is.na(.data$conf.low), "circle open", "circle"))
  list(
    ggplot2::geom_linerange(limits, na.rm = TRUE, ...),
    ggplot2::geom_point(shape, size = 2, na.rm = TRUE, ...),
    ggplot2::scale_shape_identity()
  )
}

#' A logarithmic axis with plain numbers
#' @param scale (function) ggplot2's for that axis.
#' @noRd
log_axis <- function(scale = ggplot2::scale_x_log10) {
  scale(labels = function(breaks) sprintf("%g", breaks))
}

#' A colour for each of several series
#' @param count (integer) How many.
#' @noRd
series_colours <- function(count) {
  few <- count <= length(exchnet_colours)
  if (few) unname(exchnet_colours) else grDevices::hcl.colors(count, "Dark 3")
}
