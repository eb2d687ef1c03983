# Multiplications in one bootstrap replicate: about a second's work.
largest_product_work <- 4e9

#' Test whether a web is more than its degrees
#'
#' Tests the product form of the BEDD model: that the mean of a dyad is its row's weight times its
#' column's (times its `effort`, if given). Modules, or partners that match, break it. Uneven nodes
#' and overdispersed counts do not.
#'
#' The weights are fitted to the observed dyads. The statistic, `cycles`, adds the products of the
#' Pearson residuals round every pair of rows and pair of columns, and divides by the root of the
#' sum of those products' squares. It is large when rows share their excesses and deficits, and no
#' single cell can make it so. It is not normal under the null, so the p-value comes from a
#' parametric bootstrap: Bernoulli for 0/1 data, and for counts negative binomial with an estimated
#' dispersion. The measured size and power are in [calibration].
#'
#' The `estimate` is the U-statistic that Le Minh's paper proposes for this test. Its expectation is
#' 0 under product form only for Poisson counts. It is degenerate there, and plays no part in the
#' p-value.
#'
#' A replicate takes time in proportion to rows x columns x the smaller of the two, counting nodes
#' with links. The limit for that product is 4 billion, such as 1,500 x 1,500.
#'
#' @param x (network) A bipartite network of counts or 0/1 values, or anything that [as_network()]
#'   takes. For `plot()`, the test's result.
#' @param replicates (integer) The number of bootstrap webs.
#' @param type (string) Passed to [as_network()].
#' @param ... Ignored.
#' @return An `htest` with the further elements `residuals` (a matrix over the nodes with links,
#'   scaled by the fitted variance and NA where unobserved) and `overdispersion` (the variance of a
#'   count is its mean plus this times the mean squared).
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
test_product_form <- function(x, replicates = 499, type = NULL) {
  label <- argument_label(substitute(x), "x")
  x <- testable_network(x, type, "test_product_form()")
  check_values(x, "counts", "test_product_form()")
  replicates <- check_count(replicates, min = 19, max = 1e7)
  linked <- linked_network(x)
  table <- dense_table(linked)
  means <- core_product_means(table$values, table$exposure)
  binary <- x$facts$binary
  excess <- if (binary) 0 else overdispersion(table$values, means)
  residuals <- (table$values - means) / sqrt(means * (1 + excess * means))
  residuals[table$exposure == 0] <- NA_real_
  dimnames(residuals) <- list(node_names(linked, "rows"), node_names(linked, "columns"))

  if (nrow(means) > ncol(means)) table <- lapply(table, t)
  statistics <- call_core(
    core_cycle_statistics(table$values, table$exposure, binary, excess, replicates)
  )
  family <- if (binary) "Bernoulli" else if (excess > 0) "negative binomial" else "Poisson"
  new_test(
    "exchnet_product_test",
    statistic = c(cycles = statistics[[1L]]), parameter = c(replicates = replicates),
    p.value = resampled_p_value(statistics), estimate = product_kernel(x),
    alternative = "the means are not a row's weight times a column's",
    method = sprintf("Bootstrap test of product form (%s)", family), data.name = label,
    residuals = residuals, overdispersion = excess,
    notes = if (binary && max(means) > 1) {
      sprintf("%d fitted probabilities passed 1, and were drawn as 1.", sum(means > 1))
    }
  )
}

#' A network without its nodes that have no link, which say nothing about product form
#' @param x (network) The network.
#' @noRd
linked_network <- function(x) {
  links <- network_links(x)
  nodes <- lapply(node_totals(x, links), function(totals) which(totals > 0))
  size <- as.double(lengths(nodes))
  if (min(size) < 2) {
    abort_input("All the links are in one row or one column, so there is no form to test.")
  }
  if (prod(size) * min(size) > largest_product_work) {
    abort_limit(c(
      "{size[1]} x {size[2]} linked nodes are too many for {.fn test_product_form}.",
      i = "Rows x columns x the smaller of them may be {format_count(largest_product_work)}.",
      i = "Test a random subset of the nodes, or look for groups with {.fn fit_sbm}."
    ))
  }
  x$nodes <- lapply(c(rows = "rows", columns = "columns"), function(side) {
    list(name = node_names(x, side))
  })
  sub_network(x, links, nodes[[1L]], nodes[[2L]], kept = 1)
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
  sound <- is.matrix(x$residuals) && are_numbers(x$residuals, na = TRUE) &&
    min(dim(x$residuals)) > 1L && identical(lengths(dimnames(x$residuals)), dim(x$residuals))
  check_parts(c(residuals = sound), "test_product_form()")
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
