#' Power of a comparison of two networks, and the size that it needs
#'
#' The asymptotic power of the two-sided test that two networks share a statistic, from the true
#' difference and the variances of [ustat_theory()].
#'
#' The formula is a limit. It leaves out the noise of single dyads, which matters in small or sparse
#' webs, and the default test of [compare_networks()] is more cautious than the normal test that it
#' describes. So read the power as an upper guide, and the sizes as lower ones.
#'
#' @param model_x,model_y (`exchnet_model`) Bipartite models with a fixed lambda.
#' @param size_x,size_y (integer) `c(rows, columns)` of each network. A fitted model has its
#'   network's size by default. One size serves for both, and with none they are 100 x 100, so that
#'   the sizes needed are equal and square.
#' @param alpha (number) The level of the test.
#' @param statistic (string or formula) One term or kernel that [ustat_theory()] takes.
#' @param power (number) The power wanted, above `alpha`.
#' @return A list of class `exchnet_power`: the `power` at the given sizes; the true `difference`
#'   and its `std.error`; and `needed_x` and `needed_y`, the given sizes scaled by one factor until
#'   the power is `wanted`. A value that does not exist is `NA`, and `reason` says why.
#' @references "U-statistics on bipartite exchangeable networks", section 3.3. Its equation (21) is
#'   the probability of accepting; the power is one minus that.
#' @examples
#' compare_power(bedd_model(1, F2 = 3, G2 = 2), bedd_model(1, F2 = 2, G2 = 2), c(30, 40), c(60, 80))
#' @family tests
#' @export
compare_power <- function(model_x, model_y, size_x = NULL, size_y = NULL, alpha = 0.05,
                          statistic = "F2", power = 0.8) {
  check_bipartite_model(model_x, "compare_power()", "model_x")
  check_bipartite_model(model_y, "compare_power()", "model_y")
  if (is.function(model_x$lambda) || is.function(model_y$lambda)) {
    abort_unsupported("The power formula needs a fixed {.arg lambda}. Give each model a number.")
  }
  sizes <- list(size_x %||% model_x[["size"]], size_y %||% model_y[["size"]])
  size_x <- as_size(sizes[[1]] %||% sizes[[2]] %||% 100, "bipartite", "size_x")
  size_y <- as_size(sizes[[2]] %||% size_x, "bipartite", "size_y")
  check_level(alpha)
  check_number(power, alpha, 1, open = TRUE)
  x <- ustat_theory(model_x, statistic, size_x)
  y <- ustat_theory(model_y, statistic, size_y)
  if (length(x$estimate) != 1) abort_argument(statistic, "statistic", "one term or kernel")
  difference <- unname(x$estimate - y$estimate)
  if (isTRUE(abs(difference) <= 1e-9 * abs(x$estimate))) difference <- 0
  error <- sqrt(c(x$covariance + y$covariance))
  limit <- stats::qnorm(alpha / 2, lower.tail = FALSE)
  power_at <- function(shift) stats::pnorm(shift - limit) + stats::pnorm(-shift - limit)
  reason <- if (is.na(error)) {
    c(x$reason, y$reason)[is.na(c(x$covariance, y$covariance))][1]
  } else if (error == 0) {
    x$reason
  } else if (difference == 0) {
    "The models do not differ in this statistic, so no size gives more power."
  } else {
    NA_character_
  }
  shift <- if (isTRUE(error > 0)) abs(difference) / error else NA_real_
  needed <- stats::uniroot(function(shift) power_at(shift) - power, c(0, limit + 10), tol = 1e-10)
  # Both variances fall in proportion to the sizes.
  growth <- if (is.na(reason)) (needed$root / shift)^2 else NA_real_
  structure(list(
    format = 1L, statistic = names(x$estimate), alpha = alpha, size_x = size_x, size_y = size_y,
    difference = difference, std.error = error, power = power_at(shift), wanted = power,
    needed_x = pmax(ceiling(growth * size_x), 2), needed_y = pmax(ceiling(growth * size_y), 2),
    reason = reason
  ), class = "exchnet_power")
}

#' @export
print.exchnet_power <- function(x, ...) {
  check_result(x, "exchnet_power", "compare_power()")
  numbers <- c(
    alpha = 1, size_x = 2, size_y = 2, difference = 1, std.error = 1, power = 1, wanted = 1,
    needed_x = 2, needed_y = 2
  )
  check_parts(c(
    vapply(names(numbers), function(part) are_numbers(x[[part]], numbers[[part]], na = TRUE), NA),
    statistic = are_texts(x$statistic, 1), reason = are_texts(x$reason, 1)
  ), "compare_power()")
  sizes <- function(...) paste(vapply(list(...), describe_size, ""), collapse = " and ")
  writeLines(c(
    sprintf("Asymptotic power to compare %s at level %g", x$statistic, x$alpha),
    sprintf("Difference: %.4g (standard error %.3g)", x$difference, x$std.error),
    sprintf("Power at %s: %.3f", sizes(x$size_x, x$size_y), x$power),
    if (is.na(x$reason)) sprintf("A power of %g needs %s", x$wanted, sizes(x$needed_x, x$needed_y))
  ))
  print_remarks(x$reason[!is.na(x$reason)])
  invisible(x)
}
