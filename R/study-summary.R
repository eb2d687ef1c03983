#' The table of a simulation study
#' @param draws (data frame) One row for each replicate, estimator and term.
#' @param alpha (number) The level at which p-values are counted.
#' @noRd
summarise_draws <- function(draws, alpha) {
  keys <- draws[c("rows", "columns", "estimator", "term")]
  in_order <- function(key) factor(key, unique(key))
  by <- list(keys$term, keys$estimator, paste(keys$rows, keys$columns))
  groups <- unname(split(seq_len(nrow(draws)), lapply(by, in_order), drop = TRUE, sep = "\r"))
  summaries <- lapply(groups, function(group) summarise_term(lapply(draws, `[`, group), alpha))
  first <- vapply(groups, `[`, integer(1), 1)
  table <- list2DF(c(lapply(keys, `[`, first), do.call(Map, c(list(c), summaries))))
  structure(table, class = c("exchnet_study", "data.frame"), format = 1L, draws = draws)
}

#' @param draws (list) The replicates of one size, estimator and term.
#' @param alpha (number) The level at which p-values are counted.
#' @noRd
summarise_term <- function(draws, alpha) {
  count <- length(draws$estimate)
  given <- is.finite(draws$estimate)
  limited <- given & !is.na(draws$conf.low) & !is.na(draws$conf.high)
  known <- any(given) && all(is.finite(draws$truth[given]))
  errors <- draws$estimate[given] - if (known) draws$truth[given] else 0
  covered <- limited & draws$conf.low <= draws$truth & draws$truth <= draws$conf.high
  coverage <- if (known && any(!is.na(draws$conf.low)) || !any(given)) mean(covered) else NA
  rejected <- if (all(is.na(draws$p.value))) NA else length(which(draws$p.value <= alpha)) / count
  widths <- (draws$conf.high - draws$conf.low)[limited]
  # The quantiles one standard error either side of the median.
  around <- 0.5 + c(-0.5, 0, 0.5) / sqrt(max(length(widths), 1))
  width <- stats::quantile(widths, around, names = FALSE, na.rm = TRUE)
  measures <- c(
    truth = mean(draws$truth, na.rm = TRUE), mean = mean(draws$estimate[given]),
    bias = if (known) mean(errors) else NA,
    bias_se = if (known) stats::sd(errors) / sqrt(length(errors)) else NA,
    sd = stats::sd(errors), std.error = mean(draws$std.error, na.rm = TRUE),
    coverage = coverage, coverage_se = sqrt(coverage * (1 - coverage) / count),
    width = width[2], width_se = (width[3] - width[1]) / 2,
    rejected = rejected, rejected_se = sqrt(rejected * (1 - rejected) / count),
    normal_distance(errors)
  )
  measures[is.nan(measures)] <- NA
  c(list(replicates = count, failed = sum(!given), no_interval = sum(given & !limited)), measures)
}

#' The Kolmogorov-Smirnov distance to the fitted normal law, and Lilliefors's 5% limit for it
#' @param values (numeric) A sample.
#' @noRd
normal_distance <- function(values) {
  count <- length(values)
  if (!isTRUE(stats::sd(values) > 0)) {
    return(c(ks = NA, ks_limit = NA))
  }
  gaps <- stats::pnorm(sort(values), mean(values), stats::sd(values)) - seq_len(count) / count
  c(ks = max(-gaps, gaps + 1 / count), ks_limit = 0.895 / (sqrt(count) - 0.01 + 0.85 / sqrt(count)))
}

#' Whether each column that the methods read is sound
#' @param x (`exchnet_study`) The table.
#' @noRd
study_parts <- function(x) {
  size <- if (is.data.frame(x)) max(nrow(x), 1) else -1
  numbers <- c(
    "rows", "columns", "truth", "mean", "ks",
    paste0(rep(c("bias", "coverage", "width", "rejected"), each = 2), c("", "_se"))
  )
  c(
    vapply(c("estimator", "term"), function(part) are_texts(x[[part]], size), NA),
    vapply(numbers, function(part) are_numbers(x[[part]], size, na = TRUE), NA)
  )
}

#' @export
print.exchnet_study <- function(x, digits = 3, ...) {
  check_count(digits, max = 22)
  draws <- attr(x, "draws")
  # A table that has been cut or edited is an ordinary data frame.
  if (!is.data.frame(draws) || !all(study_parts(x))) {
    return(NextMethod())
  }
  cat("Simulation study:", format_count(max(draws$replicate)), "networks of each size\n\n")
  shown <- c("truth", "bias", "bias_se", "coverage", "coverage_se", "width", "rejected", "ks")
  columns <- c(
    list(size = paste(x$rows, "x", x$columns)),
    if (length(unique(draws$estimator)) > 1) x["estimator"], x["term"],
    if (anyNA(x$truth)) x["mean"],
    Filter(function(column) !all(is.na(column)), x[shown])
  )
  print_table(list2DF(columns), digits)
  print_remarks(study_remarks(x, draws))
  invisible(x)
}

#' @param x (`exchnet_study`) The table.
#' @param draws (data frame) Its replicates.
#' @noRd
study_remarks <- function(x, draws) {
  intervals <- draws$estimator %in% draws$estimator[!is.na(draws$conf.low)]
  lost <- draws[!is.finite(draws$estimate) | (intervals & is.na(draws$conf.low)), ]
  reasons <- sort(table(replace(lost$reason, is.na(lost$reason), "No reason given.")), TRUE)
  c(
    if (nrow(lost) > 0) {
      sprintf(
        "%s of %s results had no estimate or no interval, and count as not covering. %s",
        format_count(nrow(lost)), format_count(nrow(draws)),
        "See the columns failed and no_interval."
      )
    },
    utils::head(sprintf("%d times: %s", reasons, names(reasons)), 5),
    if (anyNA(x$truth)) {
      paste0(
        "Without a true value there is no bias or coverage. Give `truth` for: ",
        toString(unique(x$term[is.na(x$truth)]), width = 80), "."
      )
    }
  )
}

#' @rdname simulation_study
#' @param x (`exchnet_study`) A study.
#' @param level (number) The nominal coverage, which is marked.
#' @param ... Ignored.
#' @export
plot.exchnet_study <- function(x, level = 0.95, ...) {
  check_level(level)
  panels <- c(
    coverage = "Coverage", rejected = "Share rejected", bias = "Bias", width = "Median width",
    ks = "Distance from normality"
  )
  check_parts(study_parts(x), "simulation_study()")
  sizes <- paste0(x$rows, if (any(x$rows != x$columns)) paste(" x", x$columns))
  several <- length(unique(x$estimator)) > 1
  series <- if (several) paste0(x$estimator, ": ", x$term) else x$term
  long <- do.call(rbind, lapply(names(panels), function(measure) {
    data.frame(
      size = factor(sizes, unique(sizes)), series = factor(series, unique(series)),
      panel = factor(panels[[measure]], panels), value = x[[measure]],
      margin = 2 * (x[[paste0(measure, "_se")]] %||% NA_real_)
    )
  }))
  long <- long[is.finite(long$value), ]
  if (nrow(long) == 0) abort_input("The study has no measure to plot. Printing it says why.")
  marks <- data.frame(panel = factor(c("Coverage", "Bias"), panels), value = c(level, 0))
  dodge <- ggplot2::position_dodge(0.3)
  lines <- if (nlevels(long$size) > 1) {
    ggplot2::geom_line(ggplot2::aes(group = .data$series), position = dodge)
  }
  ggplot2::ggplot(long, ggplot2::aes(.data$size, .data$value, colour = .data$series)) +
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$value), marks[marks$panel %in% long$panel, ],
      linetype = 2, colour = "grey50"
    ) +
    lines +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$value - .data$margin, ymax = .data$value + .data$margin),
      position = dodge, na.rm = TRUE
    ) +
    ggplot2::geom_point(position = dodge) +
    ggplot2::facet_wrap("panel", scales = "free_y") +
    ggplot2::scale_colour_manual(
      values = series_colours(nlevels(long$series)), labels = shorten_labels
    ) +
    ggplot2::labs(x = "Size", y = NULL, colour = NULL, caption = "Bars: 2 Monte Carlo errors") +
    theme_exchnet()
}
