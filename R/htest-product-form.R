#' Test whether a web is more than its degrees
#'
#' Tests the product form of the BEDD model: that the mean of a dyad is its row's weight times its
#' column's (times its `effort`, if given). Modules, or partners that match, break it. Uneven nodes
#' and overdispersed counts do not. In a 0/1 web a link is at least one event, with the chance
#' `1 - exp(-mean)`, which is what counts of product form give when only their presence is kept.
#'
#' The weights are fitted to the observed dyads. The statistic, `cycles`, adds the products of the
#' Pearson residuals round every pair of rows and pair of columns, and divides by the root of the
#' sum of those products' squares. It is large when rows share their excesses and deficits, and no
#' single cell can make it so. It is not normal under the null, so the p-value comes from a
#' bootstrap. The measured size and power are in [calibration].
#'
#' * Counts are drawn as negative binomial, with an estimated dispersion. A second bootstrap, from
#'   fits to webs like those of the first, measures and removes the bias of the first.
#' * A 0/1 web is drawn given its degrees, by Metropolis swaps of pairs of links, and a link's
#'   residual is that of the events that it is expected to hold. The events are taken to be Poisson,
#'   since presence cannot show their dispersion. If they came in bursts the test rejects too often,
#'   so give the counts where you have them.
#'
#' The `estimate` is the U-statistic that Le Minh's paper proposes for this test. Its expectation is
#' 0 under product form only for Poisson counts. It is degenerate there, and plays no part in the
#' p-value.
#'
#' A replicate takes at most a step for each link and partner of its lighter node, so hubs cost
#' little. The limit is a billion steps, which a full web of 2,500 x 2,500 reaches.
#'
#' @param x (network) A bipartite network of counts or 0/1 values, or anything that [as_network()]
#'   takes. For `plot()`, the test's result.
#' @param replicates (integer or NULL) The number of bootstrap webs: 499 by default. A web of over
#'   20,000 links gets 99 first, and the 499 only if the p-value is then between 0.01 and 0.2.
#' @param type (string) Passed to [as_network()].
#' @param ... Ignored.
#' @return An `htest` with the further elements `residuals` (a matrix over the nodes with links, at
#'   most the 1,000 heaviest of each side, scaled by the fitted variance and NA where unobserved)
#'   and `overdispersion` (the variance of a count is its mean plus this times the mean squared).
#'
#'   `plot()` draws the residuals, with the nodes ordered along their strongest shared pattern:
#'   modules show as patches of one colour in opposite corners. The ordering finds faint patches in
#'   noise too, so read it with the p-value.
#' @references Le Minh, T. U-statistics on bipartite exchangeable networks.
#' @examples
#' set.seed(1)
#' result <- test_product_form(example_network("memmott1999"), replicates = 199)
#' result
#' plot(result)
#' @family tests
#' @export
test_product_form <- function(x, replicates = NULL, type = NULL) {
  label <- argument_label(substitute(x), "x")
  x <- testable_network(x, type, "test_product_form()")
  check_values(x, "counts", "test_product_form()")
  if (!is.null(replicates)) replicates <- check_count(replicates, min = 19, max = 1e7)
  linked <- sub_network(with_node_names(x), heaviest_nodes(x))
  if (min(linked$dim) < 2) {
    abort_input("All the links are in one row or one column, so there is no form to test.")
  }
  binary <- x$facts$binary
  turned <- linked$dim[[1L]] > linked$dim[[2L]]
  fit <- product_bootstrap(if (turned) t(linked) else linked, replicates)
  if (turned) fit[c("rows", "columns")] <- fit[c("columns", "rows")]
  statistics <- fit$statistics
  excess <- fit$overdispersion

  nodes <- heaviest_nodes(linked, 1000)
  shown <- sub_network(linked, nodes)
  means <- product_means(shown, Map(`[`, fit[c("rows", "columns")], nodes))
  family <- if (excess > 0) "negative binomial" else paste0(if (binary) "presence of ", "Poisson")
  new_test(
    "exchnet_product_test",
    statistic = c(cycles = statistics[[1L]]), parameter = c(replicates = length(statistics) - 1L),
    p.value = resampled_p_value(statistics), estimate = product_kernel(x),
    alternative = "the means are not a row's weight times a column's",
    method = sprintf("Bootstrap test of product form (%s counts)", family), data.name = label,
    residuals = product_residuals(shown, means, excess), overdispersion = excess
  )
}

#' The fit, and the `statistics` of a web and of its bootstrap webs
#' @param x (network) One without empty nodes.
#' @param replicates (integer or NULL) The user's.
#' @noRd
product_bootstrap <- function(x, replicates) {
  run <- function(count) call_core(core_product_test(x, x$facts$binary, count))
  bar <- open_progress("Bootstrap webs")
  on.exit(close_progress(bar))
  if (is.null(replicates) && x$facts$links > 2e4) {
    enter_stage(bar, 0, 0.5)
    pilot <- run(99L)
    p <- resampled_p_value(pilot$statistics)
    if (p < 0.015 || p >= 0.2) {
      return(pilot)
    }
    enter_stage(bar, 0.5, 1)
  }
  run(replicates %||% 499L)
}

#' Give unnamed nodes their numbers as names, which then follow them into a subset
#' @param x (network) The network.
#' @noRd
with_node_names <- function(x) {
  for (side in c("rows", "columns")) x$nodes[[side]]$name <- node_names(x, side)
  x
}

#' The paper's U-statistic for product form, or NULL where the web cannot give it
#' @param x (network) The network.
#' @noRd
product_kernel <- function(x) {
  kernel <- ~ Y[1, 1] * Y[2, 2] * (Y[1, 1] - Y[1, 2] - 1)
  value <- kernel_values(x, list(`BEDD kernel` = kernel), nodes = FALSE)$estimate
  value[is.finite(value)]
}

#' @rdname test_product_form
#' @export
plot.exchnet_product_test <- function(x, ...) {
  check_test(x)
  # One burst of visits should decide neither the order nor the colours.
  shown <- pmin(pmax(x$residuals, -3), 3)
  pattern <- svd(replace(shown, is.na(shown), 0), 1L, 1L)
  sign <- if (pattern$u[[which.max(abs(pattern$u))]] < 0) -1 else 1
  shown <- shown[order(sign * pattern$u), order(-sign * pattern$v)]
  cells <- list2DF(list(row = c(row(shown)), column = c(col(shown)), residual = c(shown)))
  axis <- function(scale, names) {
    labelled <- if (length(names) <= 80L) seq_along(names)
    scale(NULL, breaks = labelled, labels = shorten_labels(names[labelled]), expand = c(0, 0))
  }
  text_size <- function(count) min(9, 400 / min(count, 80))
  ggplot2::ggplot(cells, ggplot2::aes(.data$column, .data$row, fill = .data$residual)) +
    ggplot2::geom_raster() +
    ggplot2::scale_fill_gradient2(
      "Residual",
      low = exchnet_colours[["blue"]], high = exchnet_colours[["red"]], limits = c(-3, 3),
      na.value = exchnet_colours[["grey"]]
    ) +
    axis(ggplot2::scale_x_continuous, colnames(shown)) +
    axis(ggplot2::scale_y_continuous, rownames(shown)) +
    ggplot2::labs(
      title = "Where the web departs from product form",
      subtitle = paste("p =", format(x$p.value, digits = 2)),
      caption = "Red: more than the degrees predict. Blue: less. Grey: not observed."
    ) +
    theme_exchnet() +
    ggplot2::theme(
      axis.text.x = ggplot2::element_text(
        angle = 90, hjust = 1, vjust = 0.5, size = text_size(ncol(shown))
      ),
      axis.text.y = ggplot2::element_text(size = text_size(nrow(shown)))
    )
}
