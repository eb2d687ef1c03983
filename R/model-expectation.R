#' The latent space of a model as a finite set of weighted points
#' @param model (`exchnet_model`) The model.
#' @param lambda (number or NULL) Its intensity; a block model has none.
#' @param panels (integer) How fine the grid may be: a graphon's has three points for each.
#' @return A list: the model's `type`, the masses of the `rows` and of the `columns` points, the
#'   matrix of `means`, and a hurdle's `presence`.
#' @noRd
latent_grid <- function(model, lambda, panels = 60) {
  if (inherits(model, "exchnet_sbm_model")) {
    return(c(both_sides(model$proportions), model[c("type", "means", "presence")]))
  }
  if (inherits(model, "exchnet_bedd_model")) {
    sides <- if (model$type == "bipartite") model$sides else joint_weights(model, min(panels, 16))
    weights <- outer(sides$rows$value, sides$columns$value)
  } else {
    sides <- rep(list(legendre_grid(panels)), 2)
    weights <- graphon_matrix(model$w, sides[[1]]$value, sides[[2]]$value)
  }
  means <- pmin(dyad_mean(model, lambda) * weights, largest_mean(model))
  list(type = model$type, rows = sides[[1]]$mass, columns = sides[[2]]$mass, means = means)
}

#' The expectation of a function of one dyad, at each point of a grid
#' @param fun (function) Vectorised in the dyad's value.
#' @param grid (list) From `latent_grid()`.
#' @param law (list) From `value_law()`.
#' @return A matrix. Its attribute `degree` is the power of the mean that it grows as, or 0 if that
#'   is unknown.
#' @noRd
expected_cell <- function(fun, grid, law) {
  law$presence <- grid$presence
  expected <- family_of(law)$expectation(fun, grid$means, law)
  structure(expected, dim = dim(grid$means), degree = attr(expected, "degree") %||% 0)
}

#' The same under a law of counts; exact for a polynomial
#' @param fun (function) Vectorised.
#' @param means (matrix) The means.
#' @param slope (number) The k-th factorial moment is `mean^k` times the product of `1 + j * slope`
#'   for j from 0 to k - 1.
#' @param above (function) The chance of more than a `count`, at each `mean`.
#' @noRd
expected_count <- function(fun, means, slope, above) {
  differences <- newton_series(fun)
  if (is.null(differences)) {
    return(sum_over_counts(fun, means, above))
  }
  term <- array(1, dim(means))
  total <- differences[1] * term
  for (k in seq_along(differences[-1])) {
    term <- term * means * (1 + (k - 1) * slope) / k
    total <- total + differences[k + 1] * term
  }
  structure(total, degree = length(differences) - 1)
}

#' The coefficients of a polynomial on `choose(y, 0)`, `choose(y, 1)`, ...; NULL for other functions
#' @param fun (function) Vectorised.
#' @noRd
newton_series <- function(fun) {
  values <- fun(as.double(0:12))
  if (!all(is.finite(values))) {
    return(NULL)
  }
  differences <- c(values[1], vapply(1:12, function(k) diff(values, differences = k)[1], 0))
  differences[abs(differences) < 1e-11 * max(abs(values))] <- 0
  differences <- differences[seq_len(max(1, which(differences != 0)))]
  far <- c(13:300, round(300 * 1.5^(1:30)))
  series <- drop(outer(far, seq_along(differences) - 1, choose) %*% differences)
  if (isTRUE(all(abs(fun(far) - series) <= 1e-8 * abs(series)))) differences
}

#' Sum a function against a count law: exactly up to 300, and then in bins 1% wide
#' @inheritParams expected_count
#' @noRd
sum_over_counts <- function(fun, means, above) {
  distinct <- unique(c(means))
  total <- numeric(length(distinct))
  left <- rep(1, length(distinct))
  low <- 0
  while (any(left > 1e-16)) {
    open <- which(left > 1e-16)
    high <- if (low < 300) low else floor(low * 1.01)
    beyond <- above(high, distinct[open])
    total[open] <- total[open] + (left[open] - beyond) * fun(floor((low + high) / 2))
    left[open] <- beyond
    low <- high + 1
  }
  total[match(means, distinct)]
}

#' Integrate a function against a law of weights, perhaps among zeros
#' @inheritParams expected_count
#' @param quantile (function) Of a weight of mean 1.
#' @param presence (numeric) The chance of a weight, for each mean.
#' @noRd
expected_weight <- function(fun, means, quantile, presence = 1) {
  grid <- adaptive_grid(quantile)
  mapply(function(mean, present) {
    values <- grid$value * if (present > 0) mean / present else 0
    present * sum(grid$mass * fun(values)) + if (present < 1) (1 - present) * fun(0) else 0
  }, means, presence)
}

#' The expectation of a product of cells, given the position of each of its nodes in turn
#'
#' Given the positions of all the rows, the columns are independent. So the work is an array over
#' the positions of the smaller side, with one factor for each node of the other.
#' @param cells (list matrix) For each cell of the pattern, its expectation on the grid, or NULL.
#' @param rows,columns (numeric) The masses of the grid's points.
#' @return A list: the `mean`, and for `rows` and `columns` the sum over that side's nodes of the
#'   centred conditional expectation, at each point.
#' @noRd
project_product <- function(cells, rows, columns) {
  used <- array(lengths(cells) > 0, dim(cells))
  if (!any(used)) {
    return(list(mean = 1, rows = 0 * rows, columns = 0 * columns))
  }
  cells <- cells[rowSums(used) > 0, colSums(used) > 0, drop = FALSE]
  if (nrow(cells) > ncol(cells)) {
    cells[] <- lapply(cells, function(cell) if (!is.null(cell)) t(cell))
    swapped <- project_product(t(cells), columns, rows)
    return(list(mean = swapped$mean, rows = swapped$columns, columns = swapped$rows))
  }
  depth <- nrow(cells)
  points <- length(rows)
  check_cells(4 * ncol(cells) * points^depth, "The expectation of this kernel")
  cells[lengths(cells) == 0] <- list(matrix(1, points, length(columns)))
  # For each column: the product of its cells but the last, for every placing of those rows.
  leading <- lapply(seq_len(ncol(cells)), function(column) {
    Reduce(function(so_far, cell) {
      so_far[rep(seq_len(nrow(so_far)), points), , drop = FALSE] *
        cell[rep(seq_len(points), each = nrow(so_far)), , drop = FALSE]
    }, cells[-depth, column], matrix(1, 1, length(columns)))
  })
  factors <- Map(function(lead, last) lead %*% (columns * t(last)), leading, cells[depth, ])
  mass <- c(Reduce(outer, rep(list(rows), depth)))
  joint <- Reduce(`*`, factors, mass)
  mean <- sum(joint)
  by_row <- lapply(seq_len(depth), function(row) {
    rowSums(colSums(array(joint, points^c(row - 1, 1, depth - row)))) / rows - mean
  })
  by_column <- lapply(seq_along(factors), function(column) {
    others <- matrix(Reduce(`*`, factors[-column], mass), ncol = points)
    colSums(leading[[column]] * (others %*% cells[[depth, column]])) - mean
  })
  list(mean = mean, rows = Reduce(`+`, by_row), columns = Reduce(`+`, by_column))
}
