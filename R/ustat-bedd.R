# The plug-in variances of Le Minh (2021). Under a BEDD model a statistic moves, to first order,
# with the means of f, f^2, ... over the rows and of g, g^2, ... over the columns. Its loadings on
# those powers and the moments of f and g give its variance.

#' lambda and the moments from the falling factorials of two cells of a row or of a column
#'
#' With k = a + b, the a-th and b-th falling factorials of two cells of one row have the mean
#' product lambda^k F_k G_a G_b, which gives each moment from lower ones.
#' @param x (`exchnet_network`) A network of counts.
#' @param order (integer) The highest moment.
#' @param even (flag) Whether to split k evenly, as the kernels h4 and h6 do. Theorem 3.4 has b = 1.
#' @param trials (integer or NULL) The number of trials of binomial counts.
#' @return `lambda`, the moments from the first on as `rows` and `columns`, and as `second` what
#'   `weight_values()` gives for order 2.
#' @noRd
factorial_moments <- function(x, order, even, trials = NULL) {
  degrees <- seq_len(order)[-1L]
  b <- if (even) degrees %/% 2L else rep_len(1L, order - 1L)
  a <- degrees - b
  factorials <- list(a = a, b = b, key = sprintf("%d %d", order, even))
  second <- weight_values(x, 2L, nodes = FALSE, factorials)
  products <- matrix(second$products, ncol = 2L)
  means <- list(rows = products[, 1L], columns = products[, 2L])
  if (!is.null(trials)) {
    shortfall <- cumprod(pmax(1 - (seq_len(order) - 1) / trials, 0))
    means <- lapply(means, `/`, shortfall[a] * shortfall[b])
  }
  rows <- columns <- 1
  for (k in seq_along(degrees)) {
    scale <- second$stars$cell^degrees[k]
    rows[degrees[k]] <- means$rows[k] / (scale * columns[a[k]] * columns[b[k]])
    columns[degrees[k]] <- means$columns[k] / (scale * rows[a[k]] * rows[b[k]])
  }
  list(lambda = second$estimate[["lambda"]], rows = rows, columns = columns, second = second)
}

#' The products for two cells of a row, and then for two of a column
#' @param factorials (list or NULL) The orders `a` and `b` of each, and a `key` that names them.
#' @param scaled (flag) Whether the counts were divided by something, whose inverse is layer 2.
#' @noRd
factorial_products <- function(factorials, scaled) {
  if (is.null(factorials)) {
    return(list())
  }
  along <- function(row, column) {
    Map(factorial_product, factorials$a, factorials$b, row, column, scaled)
  }
  c(along(1L, 2L), along(2L, 1L))
}

#' The product of the falling factorials of the first cell and of another, as a polynomial
#'
#' With effort e, the k-th falling factorial of a count over e^k is the product of `rate - i / e`.
#' @param a,b (integer) The orders of the two factorials.
#' @param row,column (integer) The other cell.
#' @param effort (flag) Whether layer 2 holds 1 / e.
#' @noRd
factorial_product <- function(a, b, row, column, effort) {
  falling <- function(order, cell) {
    rate <- cell_terms(cell, 1L)
    step <- if (effort) cell_terms(cell, 2L) else constant_terms(1)
    less <- function(i) add_terms(rate, multiply_terms(constant_terms(-i), step))
    Reduce(multiply_terms, lapply(seq_len(order) - 1, less))
  }
  terms <- multiply_terms(falling(a, "Y[1,1]"), falling(b, sprintf("Y[%d,%d]", row, column)))
  as_polynomial(terms, row, column)
}

#' The moments that a plug-in variance uses: from stars for 0/1 values, else as h4 and h6 do
#' @inheritParams factorial_moments
#' @param needed_by (string) The function that asks.
#' @return As `factorial_moments()`, with NA for a moment that the network cannot give.
#' @noRd
plug_in_moments <- function(x, order, needed_by, trials = NULL) {
  check_values(x, "counts", paste(needed_by, "with method = \"bedd\""))
  if (!x$facts$binary) {
    return(factorial_moments(x, order, even = TRUE, trials))
  }
  leaves <- min(order, most_leaves)
  stars <- weight_values(x, leaves, nodes = FALSE)$stars
  side <- function(means) c(1, means / stars$cell^(1L + seq_along(means)))[seq_len(order)]
  list(lambda = stars$cell, rows = side(stars$rows), columns = side(stars$columns))
}

#' A covariance from loadings on the powers of the weights
#' @param loadings (list) Matrices `rows` and `columns`: a line for each term, a column for each
#'   power.
#' @param moments (list) As from `plug_in_moments()`, up to twice the highest power.
#' @param size (integer) The numbers of rows and columns.
#' @noRd
loading_covariance <- function(loadings, moments, size) {
  side <- function(loading, moment, nodes) {
    powers <- seq_len(dim(loading)[2L])
    products <- moment[powers + rep(powers, each = length(powers))]
    among_powers <- products - tcrossprod(moment[powers])
    sandwich <- function(bread, filling) tcrossprod(bread %*% filling, bread)
    unknown <- !is.finite(among_powers)
    among_powers[unknown] <- 0
    covariance <- sandwich(loading, among_powers) / nodes
    # An unknown moment spoils only the terms that load on it.
    if (any(unknown)) covariance[sandwich(is.na(loading) | loading != 0, unknown) > 0] <- NA_real_
    covariance
  }
  covariance <- side(loadings$rows, moments$rows, size[1L]) +
    side(loadings$columns, moments$columns, size[2L])
  if (!all(is.finite(covariance))) {
    lost <- !is.finite(diag(covariance))
    covariance[lost, ] <- covariance[, lost] <- NA_real_
  }
  covariance
}

#' The reasons for missing values, with one more for each term that has no plug-in variance
#' @param reason (character) NA or the reason, for each term.
#' @param covariance (matrix) The plug-in covariance.
#' @noRd
plug_in_reason <- function(reason, covariance) {
  if (!anyNA(covariance)) {
    return(reason)
  }
  replace(reason, is.na(reason) & is.na(diag(covariance)), paste(
    "No interval: the plug-in variance needs higher moments than can be estimated here.",
    "Use method = \"jackknife\"."
  ))
}

#' The estimates of `weight_moments(method = "bedd")`
#' @inheritParams factorial_moments
#' @noRd
bedd_weight_values <- function(x, order, trials) {
  check_values(x, "counts", "weight_moments() with method = \"bedd\"")
  if (!is.null(trials) && x$facts$maximum > trials) {
    abort_input("{.arg trials} is {trials}, but the largest count is {x$facts$maximum}.")
  }
  if (x$facts$binary || order <= 2L) {
    return(weight_values(x, order, nodes = FALSE))
  }
  moments <- factorial_moments(x, order, even = FALSE, trials)
  estimate <- c(moments$lambda, moments$rows[-1L], moments$columns[-1L])
  names(estimate) <- weight_terms(order)
  reason <- rep_len(NA_character_, length(estimate))
  degree <- c(1L, rep(2:order, 2L))
  lost <- !is.finite(estimate) | degree - 1L > x$facts$maximum
  reason[lost] <- "The counts are too small to give this moment. Use method = \"jackknife\"."
  estimate[lost] <- NA_real_
  estimate[degree <= 2L] <- moments$second$estimate
  reason[degree <= 2L] <- moments$second$reason
  list(estimate = estimate, reason = reason)
}

#' The plug-in covariance of lambda and the moments; for F2 it is the paper's equation (17)
#' @inheritParams loading_covariance
#' @param estimate (named numeric) The terms of `weight_moments()`.
#' @param order (integer) The highest of them.
#' @noRd
weight_covariance <- function(moments, estimate, order, size) {
  powers <- seq_len(order)[-1L]
  loadings <- list()
  for (side in c("rows", "columns")) {
    terms <- match(sprintf("%s%d", c(rows = "F", columns = "G")[[side]], powers), names(estimate))
    if (order > 1L) moments[[side]][2L] <- estimate[[terms[1L]]]
    loading <- matrix(0, length(estimate), order)
    loading[names(estimate) == "lambda", 1L] <- estimate[["lambda"]]
    loading[terms, 1L] <- -powers * moments[[side]][powers]
    loading[cbind(terms, powers)] <- 1
    loadings[[side]] <- loading
  }
  loading_covariance(loadings, moments, size)
}

#' The mean of a monomial given the weights, as terms in the powers of each cell's mean
#' @param factors (integer matrix) The monomial.
#' @param layers (list of functions) The layers of its polynomial.
#' @param x (`exchnet_network`) The network: 0/1 values are Bernoulli, other counts Poisson.
#' @return `coefficients`, and matrices `rows` and `columns` of the nodes' degrees in each term.
#' @noRd
conditional_terms <- function(factors, layers, x) {
  cell <- paste(factors[, "row"], factors[, "column"])
  linear <- all(factors[, "layer"] == 1L) && !anyDuplicated(cell)
  if (!linear && (!is.null(x$effort) || (!x$facts$binary && any(factors[, "layer"] != 1L)))) {
    abort_unsupported(c(
      "{.code method = \"bedd\"} has no variance for this kernel on this network.",
      i = "On counts it takes polynomials; with effort, only products of distinct cells.",
      i = "Use {.code method = \"jackknife\"}."
    ))
  }
  coefficients <- 1
  rows <- columns <- matrix(0L, 1L, most_leaves)
  for (lines in split(seq_along(cell), cell)) {
    weights <- if (x$facts$binary) {
      prod(vapply(layers[factors[lines, "layer"]], function(layer) layer(1), 1))
    } else {
      poisson_moment(length(lines))
    }
    kept <- rep(seq_along(coefficients), length(weights))
    power <- rep(seq_along(weights), each = length(coefficients))
    check_term_count(length(kept))
    raise <- function(degrees, node) {
      degrees <- degrees[kept, , drop = FALSE]
      degrees[, node] <- degrees[, node] + power
      degrees
    }
    coefficients <- coefficients[kept] * weights[power]
    rows <- raise(rows, factors[lines[1L], "row"])
    columns <- raise(columns, factors[lines[1L], "column"])
  }
  list(coefficients = coefficients, rows = rows, columns = columns)
}

#' The coefficients of mu, mu^2, ... in a Poisson moment: Stirling numbers of the second kind
#' @param power (integer) Which moment.
#' @noRd
poisson_moment <- function(power) {
  weights <- 1
  for (k in seq_len(power - 1L)) weights <- c(seq_len(k) * weights, 0) + c(0, weights)
  weights
}

#' The plug-in covariance of the U-statistics of some polynomials
#' @inheritParams plug_in_moments
#' @param polynomials (list) As from `expand_kernel()`.
#' @param observed (numeric) NA, or for a 2 x 2 kernel its estimate, which then stands for its mean
#'   in the last term of the variance. The paper does that for h7.
#' @noRd
bedd_covariance <- function(x, polynomials, observed, needed_by) {
  terms <- lapply(polynomials, function(polynomial) {
    parts <- lapply(polynomial$monomials, conditional_terms, polynomial$layers, x)
    stacked <- function(side) do.call(rbind, lapply(parts, `[[`, side))
    scaled <- Map(function(part, by) part$coefficients * by, parts, polynomial$coefficients)
    list(coefficients = unlist(scaled), rows = stacked("rows"), columns = stacked("columns"))
  })
  degree <- max(1L, unlist(lapply(terms, `[`, c("rows", "columns"))))
  moments <- plug_in_moments(x, 2L * degree, needed_by)
  loadings <- list(rows = matrix(0, length(terms), degree))
  loadings$columns <- loadings$rows
  expected <- numeric(length(terms))
  for (k in seq_along(terms)) {
    for (term in seq_along(terms[[k]]$coefficients)) {
      rows <- terms[[k]]$rows[term, ]
      columns <- terms[[k]]$columns[term, ]
      degrees <- c(rows[rows > 0L], columns[columns > 0L])
      sides <- rep(c("rows", "columns"), c(sum(rows > 0L), sum(columns > 0L)))
      factors <- c(moments$rows[rows], moments$columns[columns])
      scale <- terms[[k]]$coefficients[term] * moments$lambda^sum(rows)
      expected[k] <- expected[k] + scale * prod(factors)
      for (node in seq_along(degrees)) {
        loadings[[sides[node]]][k, degrees[node]] <-
          loadings[[sides[node]]][k, degrees[node]] + scale * prod(factors[-node])
      }
    }
  }
  covariance <- loading_covariance(loadings, moments, x$dim)
  swap <- which(!is.na(observed))
  covariance[cbind(swap, swap)] <- covariance[cbind(swap, swap)] +
    sum(4 / x$dim) * (expected[swap]^2 - observed[swap]^2)
  covariance
}
