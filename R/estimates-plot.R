#' @rdname exchnet_estimates
#' @export
plot.exchnet_estimates <- function(x, level = x$level, ...) {
  members <- member_estimates(x)
  check_level(level)
  table <- estimates_table(members, level)
  several <- !is.null(names(members))
  labels <- if (several) table$network else table$term
  table$label <- factor(labels, rev(unique(labels)))
  table$term <- factor(table$term, unique(table$term))
  plot <- ggplot2::ggplot(table, ggplot2::aes(x = .data$estimate, y = .data$label)) +
    interval_layers(colour = exchnet_colours[["blue"]]) +
    ggplot2::scale_y_discrete(labels = shorten_labels) +
    ggplot2::labs(
      x = paste("Estimate and", describe_level(level), "interval"), y = NULL,
      title = members[[1L]]$title,
      caption = if (!all(is.na(table$reason))) "Some values are undetermined: print() says why."
    ) +
    theme_exchnet()
  drawn <- c(table$estimate, table$conf.low, table$conf.high)
  logged <- all(members[[1L]]$scale == "log") && !all(is.na(drawn)) && all(drawn > 0, na.rm = TRUE)
  if (logged) {
    plot <- plot + log_axis()
  }
  if (several) plot + ggplot2::facet_wrap("term", scales = "free_x") else plot
}
