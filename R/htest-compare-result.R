#' Make an htest of a comparison
#' @param test (list) From `test_contrasts()` or `test_groups()`, on the scale of the comparison.
#' @param statistic (list) From `comparison_statistic()`.
#' @param plan (list) From `plan_thinning()`.
#' @noRd
new_comparison <- function(test, statistic, plan) {
  natural <- function(values) {
    values[is.nan(values)] <- NA_real_
    if (statistic$ratio) exp(values) else values
  }
  contrasts <- lapply(test$contrasts, unname)
  effects <- c("estimate", "conf.low", "conf.high")
  contrasts[effects] <- lapply(contrasts[effects], natural)
  lead <- lapply(contrasts, `[[`, test$lead)
  single <- length(contrasts$term) == 1L
  effect <- paste(if (statistic$ratio) "ratio of" else "difference in", lead$term)
  between <- paste(lead$first, if (statistic$ratio) "/" else "-", lead$second)
  new_test(
    "exchnet_comparison",
    statistic = test$statistic, parameter = test$parameter, p.value = test$p.value,
    estimate = stats::setNames(lead$estimate, sprintf("%s (%s)", effect, between)),
    conf.int = structure(natural(unname(test$interval)), conf.level = test$level),
    null.value = if (single) stats::setNames(natural(0), effect),
    alternative = if (single) "two.sided" else "some contrast differs; the clearest is shown",
    method = paste0(
      test$title, " of ", statistic$name, if (any(plan$kept < 1)) ", thinned to equal effort"
    ),
    data.name = test$data.name, contrasts = list2DF(contrasts), ratio = statistic$ratio,
    values = natural(test$values), kept = plan$kept, notes = test$notes
  )
}

#' @export
plot.exchnet_comparison <- function(x, ...) {
  table <- tidy.exchnet_test(x)
  operator <- if (x$ratio) "/" else "-"
  pairs <- paste(shorten_labels(table$first), operator, shorten_labels(table$second))
  several <- length(unique(table$term)) > 1L
  labels <- if (several) shorten_labels(table$term) else pairs
  table$label <- factor(labels, rev(unique(labels)))
  table$pair <- factor(pairs, unique(pairs))
  level <- attr(x$conf.int, "conf.level")
  table$differs <- factor(table$p.adjusted <= 1 - level, c(TRUE, FALSE), c("differs", "unclear"))
  plot <- ggplot2::ggplot(table) +
    ggplot2::aes(.data$estimate, .data$label, colour = .data$differs) +
    ggplot2::geom_vline(xintercept = as.double(x$ratio), colour = exchnet_colours[["grey"]]) +
    interval_layers() +
    ggplot2::scale_colour_manual(
      "After adjustment",
      values = c(differs = exchnet_colours[["red"]], unclear = exchnet_colours[["blue"]]),
      na.translate = FALSE
    ) +
    ggplot2::labs(
      x = paste(if (x$ratio) "Ratio" else "Difference", "and", describe_level(level), "interval"),
      y = NULL, title = x$method
    ) +
    theme_exchnet()
  if (x$ratio && all(table$conf.low > 0, na.rm = TRUE)) plot <- plot + log_axis()
  if (several) plot + ggplot2::facet_wrap("pair") else plot
}
