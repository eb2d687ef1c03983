#' One side of an expected-degree model
#'
#' @param fun (function or NULL) The user's weight function on the unit interval.
#' @param moment (number or NULL) Otherwise, the second moment of a power function.
#' @param arg,moment_arg (string) The names of those two arguments.
#' @return A list: `fun`, scaled to mean 1; its `largest` value; `value` and `mass`, a small
#'   discrete copy of its distribution; `order`, the highest moment that this copy gets right; and
#'   the `scale` that it was divided by.
#' @noRd
weight_side <- function(fun, moment, arg, moment_arg) {
  if (is.null(fun)) {
    check_number(moment, 1, 1e4, arg = moment_arg)
    fun <- power_function(moment - 1 + sqrt(moment * (moment - 1)))
  }
  check_function(fun, arg)
  grid <- adaptive_grid(function(u) evaluate_weights(fun, list(u), arg))
  scale <- sum(grid$value * grid$mass)
  if (!(scale > 0)) abort_input("{.arg {arg}} is 0 everywhere, so the model has no links.")
  value <- grid$value / scale
  order <- resolved_order(value, grid)
  if (order < 1) {
    abort_input(c(
      "{.arg {arg}} has no finite mean, or too heavy a tail for its mean to be computed.",
      i = "Use a lighter tail, or cap the function with {.fn pmin}."
    ))
  }
  ends <- tryCatch(suppressWarnings(as.double(fun(c(0, 1)))), error = function(error) NULL)
  largest <- max(value, ends / scale, na.rm = TRUE)
  c(
    list(fun = scaled_function(fun, scale), largest = largest, order = order, scale = scale),
    compress_weights(value, grid$mass)
  )
}

#' One side whose weights are drawn from a given set
#' @param weights (numeric) Equally likely weights, of mean 1.
#' @noRd
empirical_side <- function(weights) {
  weights <- sort(unname(weights))
  c(
    list(fun = step_function(weights), largest = max(weights), order = Inf, scale = 1),
    compress_weights(weights, rep(1 / length(weights), length(weights)))
  )
}

# These closures are made apart, so that a saved model carries nothing else with it.

#' @param exponent (number) The power.
#' @noRd
power_function <- function(exponent) {
  force(exponent)
  function(u) (exponent + 1) * u^exponent
}

#' @param values (numeric) The heights of equally wide steps.
#' @noRd
step_function <- function(values) {
  force(values)
  function(u) values[pmax(1, ceiling(u * length(values)))]
}

#' @param fun (function) A function.
#' @param scale (number) What to divide it by.
#' @noRd
scaled_function <- function(fun, scale) {
  force(fun)
  force(scale)
  function(...) fun(...) / scale
}

#' Call a user's weight function, and check what it returns
#' @param fun (function) The function.
#' @param points (list of numeric) Its arguments, of one length.
#' @param arg (string) Its name.
#' @noRd
evaluate_weights <- function(fun, points, arg) {
  hint <- c(i = "It must take vectors in (0, 1) and return a weight for each: see {.fn Vectorize}.")
  count <- length(points[[1]])
  values <- withCallingHandlers(do.call(fun, points), error = function(error) {
    abort_input(c("{.arg {arg}} failed: {conditionMessage(error)}", hint))
  })
  # A constant is naturally written function(u) 1; a summary such as max(u) is a slip.
  same_at <- function(end) identical(values, do.call(fun, lapply(points, end)))
  if (length(values) == 1 && same_at(min) && same_at(max)) values <- rep(values, count)
  if (!(is.numeric(values) || is.logical(values)) || length(values) != count) {
    abort_input(c("For {count} point{?s}, {.arg {arg}} returned {describe_value(values)}.", hint))
  }
  if (!isTRUE(min(values, 0) >= 0 & max(values, 0) <= 1e80)) abort_weights(values, points, arg)
  as.double(values)
}

#' Name the first point at which a weight is not usable
#' @param values (numeric) The weights.
#' @inheritParams evaluate_weights
#' @noRd
abort_weights <- function(values, points, arg) {
  bad <- which(is.na(values) | values < 0 | values > 1e80)[1]
  where <- toString(signif(vapply(points, `[`, numeric(1), bad), 4))
  abort_argument(values[[bad]], sprintf("%s(%s)", arg, where), "finite and not negative")
}

#' A quadrature rule on the unit interval that follows a function's jumps and end singularities
#'
#' Five-point Lobatto panels, halved towards both ends and wherever a panel disagrees with its
#' halves. Lobatto's points include the panel's ends, so no jump goes unseen.
#' @param fun (function) Vectorised.
#' @return A list of `point`, `value` and `mass`.
#' @noRd
adaptive_grid <- function(fun) {
  offsets <- (1 + c(-1, -sqrt(3 / 7), 0, sqrt(3 / 7), 1)) / 2
  shares <- c(9, 49, 64, 49, 9) / 180
  rule <- function(left, width) {
    point <- rep(left, each = 5) + offsets * rep(width, each = 5)
    list(point = point, value = fun(point), mass = shares * rep(width, each = 5))
  }
  area <- function(grid) colSums(matrix(grid$value * grid$mass, 5))
  ends <- 2^-(52:7)
  breaks <- c(ends, seq_len(63) / 64, 1 - rev(ends))
  left <- breaks[-length(breaks)]
  width <- diff(breaks)
  tolerance <- 1e-13 * sum(area(rule(left, width)))
  kept <- list()
  while (length(left) > 0) {
    whole <- rule(left, width)
    halves <- area(rule(left, width / 2)) + area(rule(left + width / 2, width / 2))
    rough <- abs(area(whole) - halves) > tolerance & width > 2^-40 & length(left) < 5000
    kept[[length(kept) + 1]] <- lapply(whole, `[`, rep(!rough, each = 5))
    left <- c(left[rough], left[rough] + width[rough] / 2)
    width <- rep(width[rough] / 2, 2)
  }
  grid <- do.call(Map, c(list(c), kept))
  grid$mass <- grid$mass / sum(grid$mass)
  grid
}

#' The highest moment, up to 32, that hardly depends on the tail that doubles cannot reach
#' @param value (numeric) The weights at the grid's points.
#' @param grid (list) From `adaptive_grid()`.
#' @noRd
resolved_order <- function(value, grid) {
  tail <- pmin(grid$point, 1 - grid$point) < 2^-48
  term <- grid$mass
  for (order in 1:32) {
    term <- term * value / max(value)
    if (sum(term[tail]) > 1e-3 * sum(term)) {
      return(order - 1)
    }
  }
  Inf
}

#' Moments of one side's weights; NA where the tail is too heavy for one
#' @param side (list) From `weight_side()`.
#' @param orders (integer) Which moments.
#' @noRd
side_moments <- function(side, orders) {
  moments <- vapply(orders, function(order) sum(side$mass * side$value^order), numeric(1))
  replace(moments, orders > side$order, NA)
}

#' A few points that stand for a distribution of weights
#'
#' A Gauss rule on each range of weights is exact for polynomials up to degree 23, and still follows
#' a bounded function of a heavy-tailed weight.
#' @param value,mass (numeric) The distribution, of mean 1.
#' @noRd
compress_weights <- function(value, mass) {
  rules <- lapply(weight_ranges(value), function(within) {
    gauss_rule(value[within], mass[within], 12)
  })
  do.call(Map, c(list(c), unname(rules)))
}

#' @inheritParams compress_weights
#' @noRd
weight_ranges <- function(value) split(seq_along(value), findInterval(value, c(0.5, 4, 32)))

#' The Gauss rule of a discrete distribution, by Lanczos's method
#'
#' It integrates polynomials of degree below `2 * count` exactly.
#' @param value,mass (numeric) The distribution; the masses need not add up to 1.
#' @param count (integer) The most points wanted.
#' @param carried (matrix or NULL) Functions of the value, in columns, to give at those points.
#' @noRd
gauss_rule <- function(value, mass, count, carried = NULL) {
  basis <- cbind(sqrt(mass / sum(mass)))
  while (ncol(basis) < count) {
    residual <- value * basis[, ncol(basis)]
    # Twice, since one pass loses orthogonality.
    for (pass in 1:2) residual <- residual - basis %*% crossprod(basis, residual)
    norm <- sqrt(sum(residual^2))
    if (norm <= 1e-10 * max(value)) break
    basis <- cbind(basis, residual / norm)
  }
  jacobi <- eigen(crossprod(basis, value * basis), symmetric = TRUE)
  first <- jacobi$vectors[1, ]
  rule <- list(value = pmax(jacobi$values, 0), mass = sum(mass) * first^2)
  if (!is.null(carried)) {
    rule$carried <- crossprod(basis %*% jacobi$vectors, basis[, 1] * carried) / first
  }
  rule
}

#' Three-point Gauss-Legendre panels on the unit interval
#' @param panels (integer) How many equal panels.
#' @noRd
legendre_grid <- function(panels) {
  offsets <- (1 + c(-1, 0, 1) * sqrt(3 / 5)) / 2
  list(
    value = (rep(seq_len(panels) - 1, each = 3) + offsets) / panels,
    mass = rep(c(5, 8, 5) / 18, panels) / panels
  )
}
