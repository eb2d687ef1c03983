#' Test whether the rows of a web differ at all
#'
#' A permutation test that the rows (or the columns) are interchangeable. In a BEDD model that is
#' F2 = 1 (G2 = 1), where the estimate has no normal limit and a z test would be wrong.
#'
#' Each column's values are shuffled among its observed dyads. The statistic, `dispersion`, is the
#' sum of squares of the row totals about their expected values, over its mean in the shuffles. The
#' test is exact for any distribution of the values, overdispersed counts and 0/1 data included, if
#' dyads are missing for reasons unrelated to their values.
#'
#' The null is stronger than F2 = 1 when the web has modules: rows with equal expected totals but
#' different partners are not interchangeable either.
#'
#' If `effort` varies between rows, the null is that their *rates* are the same. What is shuffled is
#' then the residuals from that null, scaled by a negative binomial variance, and the test is
#' approximate. The measured size is in [calibration].
#'
#' @param x (network) A bipartite network, or anything that [as_network()] takes.
#' @param margin (string) `"rows"` or `"columns"`: the side that is tested.
#' @param replicates (integer) The number of shuffles. Each takes time in proportion to the links.
#' @param type (string) Passed to [as_network()].
#' @return An `htest`, with F2 or G2 as its `estimate` where the web gives one.
#' @examples
#' set.seed(1)
#' test_homogeneity(example_network("small1976"))
#' test_homogeneity(draw_network(bedd_model(F2 = 3, G2 = 1), c(20, 30)), margin = "columns")
#' @family tests
#' @export
test_homogeneity <- function(x, margin = "rows", replicates = 1999, type = NULL) {
  label <- argument_label(substitute(x), "x")
  x <- testable_network(x, type, "test_homogeneity()")
  check_choice(margin, c("rows", "columns"))
  replicates <- check_count(replicates, min = 19, max = 1e7)
  term <- c(rows = "F2", columns = "G2")[[margin]]
  estimate <- tryCatch(stats::coef(heterogeneity(x))[term], exchnet_error = function(error) NULL)
  if (margin == "columns") x <- t(x)
  if (x$facts$missing > 0) check_cells(x$facts$observed, "Shuffling among the observed dyads")

  uneven_effort <- !is.null(x$effort$dyads) || length(unique(x$effort$rows)) > 1L
  if (uneven_effort) x <- rate_residuals(x)
  statistics <- call_core(core_row_dispersions(x, replicates))
  typical <- mean(statistics)
  new_test(
    "exchnet_homogeneity_test",
    statistic = c(dispersion = if (typical > 0) statistics[[1L]] / typical else 1),
    parameter = c(shuffles = replicates), p.value = resampled_p_value(statistics),
    estimate = estimate[!is.na(estimate)], alternative = paste("the", margin, "differ"),
    method = paste0(
      "Permutation test that the ", margin, " do not differ at all",
      if (uneven_effort) ", given their effort"
    ),
    data.name = label,
    notes = sprintf(
      "In a BEDD model this null is %s = 1. It is also false if the %s differ only in partners.",
      term, margin
    )
  )
}

#' The residuals from equal rates in every row, with a like variance down each column
#' @param x (network) One with effort.
#' @noRd
rate_residuals <- function(x) {
  check_values(x, "nonnegative", "A test that allows for effort")
  counts <- x$facts$whole && !x$facts$binary
  fit <- call_core(core_product_fit(x, x$effort$rows %||% rep(1, x$dim[[1L]]), counts))
  means <- product_means(x, fit)
  exposure <- replace(network_exposure(x), is.na(means), 0)
  relative <- exposure / rep(colMeans(exposure), each = x$dim[[1L]])
  residuals <- (unname(as.matrix(x)) - means) / sqrt(relative * (1 + fit$overdispersion * means))
  new_network(replace(residuals, is.na(means), 0), x$type, mask = x$mask)
}
