#' Test whether the rows of a web differ in their means
#'
#' A permutation test that all rows (or all columns) expect the same total. That is F2 = 1 (G2 = 1),
#' where the estimate has no normal limit and a z test would be wrong.
#'
#' Each column's values are shuffled among its observed dyads. A row's distance from its expected
#' total is taken on the log scale and divided by the row's own standard error, so that a row whose
#' visits come in bursts does not pass for a busy or an idle one. The statistic, `dispersion`, is
#' the sum of those distances over its mean in the shuffles. In a 0/1 web, which has no bursts, it
#' is made from the squared distances of the totals.
#'
#' The test is exact for any distribution of the values if the rows are interchangeable, and dyads
#' are missing for reasons unrelated to their values. It is approximate if the rows share only their
#' means. A row whose bursts are so rare that it often shows none cannot be told from an idle one.
#'
#' If `effort` varies between rows, the null is that their *rates* are the same, and what is
#' shuffled is the residuals from it. Counts are scaled by a negative binomial variance. In a 0/1
#' web a link is at least one event, so its chance saturates with effort. In a sparse web only the
#' links' residuals are shuffled one by one: those of a row's many zeros are drawn as one normal
#' sum. Where the rows have few links and very unequal effort, a row's own standard error would
#' mislead, and the squared distances are used as for a 0/1 web. The measured size is in
#' [calibration].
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
  uneven_effort <- effort_varies(x, c("rows", "dyads"))
  if (x$facts$missing > 0) {
    check_cells(x$facts$observed, "Shuffling among the observed dyads", 2 + 3 * uneven_effort)
  }
  if (uneven_effort) check_values(x, "nonnegative", "A test that allows for effort")
  # A 0/1 value's variance follows from its mean.
  bursty <- !x$facts$binary && (!uneven_effort || are_alike_in_skew(x))
  statistics <- call_core(core_row_dispersions(x, uneven_effort, bursty, replicates))
  typical <- mean(statistics)
  new_test(
    "exchnet_homogeneity_test",
    statistic = c(dispersion = if (typical > 0) statistics[[1L]] / typical else 1),
    parameter = c(shuffles = replicates), p.value = resampled_p_value(statistics),
    estimate = estimate[!is.na(estimate)], alternative = paste("the", margin, "differ"),
    method = paste0(
      "Permutation test that the ", margin, " have equal means",
      if (uneven_effort) ", given their effort"
    ),
    data.name = label
  )
}

#' Whether the rows' residuals are enough alike in shape for each to be judged by its own spread
#'
#' A row's skewness goes as one over the root of its expected links. Its variance among the rows
#' biases each score a little, and the sum by the root of their number times as much. The bound
#' keeps that under a fifth of the sum's standard deviation.
#' @param x (network) One with effort.
#' @noRd
are_alike_in_skew <- function(x) {
  effort <- if (is.null(x$effort$dyads)) x$effort$rows else rowSums(network_exposure(x))
  links <- x$facts$links * effort[effort > 0] / sum(effort)
  isTRUE(sqrt(length(links)) * stats::var(links^-0.5) <= 0.03)
}
