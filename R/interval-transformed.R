# A function of one term: its interval is the image of that term's, and so covers at least as often.

# The function is read at this many steps from the estimate to each limit. An extreme that lies
# between the limits is then closed in on, this many times.
image_steps <- 16L
image_zooms <- 12L

#' The data of a rule for a formula
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @param used (integer) The terms that the formula uses.
#' @param formula (formula) One-sided.
#' @noRd
formula_data <- function(x, used, formula) {
  name <- names(x$estimate)[used]
  list(
    name = name, rule = x$rule[used], term = describe_terms(x, used),
    formula = self_contained(formula, except = name)
  )
}

#' A formula's values, which are NA outside its domain
#' @param source (list) From `formula_data()`.
#' @param points (numeric) A value of each term for the first point, then for the second, and so on.
#' @noRd
formula_values <- function(source, points) {
  value <- function(point) {
    at <- stats::setNames(as.list(point), source$name)
    as.double(eval(source$formula[[2L]], at, environment(source$formula)))[1L]
  }
  suppressWarnings(apply(matrix(points, length(source$name)), 2L, function(point) {
    tryCatch(value(point), error = function(error) NA_real_)
  }))
}

#' The least and the greatest value of each formula between its term's limits
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @noRd
transformed_limits <- function(terms, tails) {
  low <- high <- matrix(NA_real_, length(terms$data), length(tails))
  for (k in seq_along(terms$data)) {
    source <- terms$data[[k]]
    limits <- limits_by_rule(source$rule, source$term, tails)
    values <- function(points) formula_values(source, points)
    for (tail in which(!is.na(limits$low) & !is.na(limits$high))) {
      points <- image_points(limits$low[[tail]], source$term$estimate, limits$high[[tail]])
      seen <- values(points)
      low[k, tail] <- least_value(values, points, seen)
      high[k, tail] <- -least_value(function(points) -values(points), points, -seen)
    }
  }
  list(low = low, high = high)
}

#' Even steps from one limit to a point inside, and from there to the other
#' @param low,inside,high (number) The three points.
#' @noRd
image_points <- function(low, inside, high) {
  inside <- min(max(inside, low), high)
  share <- seq_len(image_steps - 1L) / image_steps
  between <- function(from, to) c(from * (1 - share) + to * share, to)
  unique(c(low, between(low, inside), between(inside, high)))
}

#' The least value of a function, which may be at a turn, a pole or the edge of its domain
#' @param values (function) Vectorised, and NA outside its domain.
#' @param points,seen (numeric) Rising points, and its values there.
#' @noRd
least_value <- function(values, points, seen) {
  if (all(is.na(seen))) {
    return(NA_real_)
  }
  for (zoom in seq_len(image_zooms)) {
    best <- which.min(seen)
    if (best %in% c(1L, length(points))) break
    points <- image_points(points[[best - 1L]], points[[best]], points[[best + 1L]])
    seen <- values(points)
  }
  min(seen, na.rm = TRUE)
}

transformed_rule <- list(limits = transformed_limits)
