#' True values and asymptotic covariance of U-statistics under a model
#'
#' Gives the expectation of each kernel, and the covariance of the central limit theorem for
#' U-statistics of a row-column exchangeable matrix: the variance of the kernel's expectation given
#' one row, divided by the number of rows, plus the same for columns. In a one-mode model a node
#' takes the place of both, and a kernel's indices name distinct nodes, as in [ustat()].
#'
#' Where that variance is 0 the statistic is degenerate: it converges faster, and need not be
#' normal. The result says so. This is the case for F2 when all rows are alike.
#'
#' The integrals are numerical. For a BEDD model they are accurate to about 1e-9 with polynomial
#' kernels and bounded weights. A moment that is infinite, or that depends on a tail probability
#' below 1e-15, gives `NA` with the reason. A graphon is read on a grid of 180 x 180 points (60 x 60
#' for a kernel with three rows and three columns), so a jump that is not at a multiple of 1/20 can
#' cost 1%. A one-mode kernel of four nodes has 60 x 60 points, and one of five 30 x 30.
#'
#' @param model (`exchnet_model`) The model.
#' @param kernels (formula, string, or a list of them) As in [ustat()]; each must be a sum of
#'   products of functions of single cells. The terms of the other estimators may be named too:
#'   `"lambda"`, `"F2"` to `"F8"`, `"G2"` to `"G8"`, and `"motif1"` to `"motif44"`. A one-mode model
#'   has `"lambda"`, and the terms of its [heterogeneity()] and of its [motif_frequencies()], as
#'   shares of all node sets. So `"G2"` is the triangle if it is undirected.
#' @param size (integer) `c(rows, columns)`, or the number of nodes. A fitted model has its
#'   network's size by default.
#' @param lambda (number or NULL) For a model with a random `lambda`, the value to condition on,
#'   such as `x$origin$lambda` of a drawn network.
#' @return An `exchnet_theory` object, with the methods of [exchnet_estimates]: `coef()` gives the
#'   expectations, `vcov()` the covariance at this size, and `confint()` the central range of the
#'   limiting normal law. [delta_method()] takes it. `$degenerate` flags the variances that are 0.
#' @references "U-statistics on bipartite exchangeable networks", Theorems 2.7 and 2.8.
#' @examples
#' model <- bedd_model(lambda = 1, F2 = 3, G2 = 2)
#' ustat_theory(model, c("h1", "h2", "F2"), size = c(100, 150))
#' ustat_theory(model, ~ (Y[1, 1] > 0) * Y[1, 2] * Y[2, 1]^2, size = c(100, 150))
#'
#' # With identical rows, F2 is degenerate.
#' ustat_theory(bedd_model(lambda = 1, F2 = 1, G2 = 2), "F2", size = c(100, 150))
#'
#' ustat_theory(bedd_model(0.05, F2 = 2, type = "undirected"), c("F2", "G1", "G2"), size = 200)
#' @family models
#' @export
ustat_theory <- function(model, kernels, size = NULL, lambda = NULL) {
  check_model(if (!missing(model)) model, "model")
  size <- as_size(size %||% model[["size"]], model$type)
  terms <- as_theory_terms(kernels, model$type)
  theory <- model_theory(model, terms, conditional_lambda(model, lambda))
  covariance <- theory$rows / size[1] + theory$columns / size[2]
  result <- new_estimates(
    theory$mean,
    covariance = covariance, reason = theory$reason,
    title = sprintf(
      "Asymptotic theory at %s",
      if (model$type == "bipartite") describe_size(size) else paste(format_count(size[1]), "nodes")
    ),
    notes = if (is.function(model$lambda)) sprintf("Conditional on lambda = %.4g.", lambda)
  )
  result$covariance <- covariance
  result$degenerate <- diag(covariance) == 0
  class(result) <- c("exchnet_theory", class(result))
  result
}

#' @export
print.exchnet_theory <- function(x, digits = 4, ...) {
  check_estimates(x)
  check_count(digits, max = 22)
  cat(x$title, "\n\n", sep = "")
  terms <- names(x$estimate)
  table <- list(term = terms, expectation = x$estimate, std.error = sqrt(diag(x$covariance)))
  print_table(list2DF(table), digits)
  print_remarks(c(label_remarks(x$reason, terms), x$notes))
  invisible(x)
}

#' @param model (any) Must be a bipartite model.
#' @param needed_by (string) The subject of the message.
#' @param arg (string) The argument's name.
#' @noRd
check_bipartite_model <- function(model, needed_by, arg = "model") {
  check_model(if (!missing(model)) model, arg)
  if (model$type != "bipartite") {
    abort_unsupported("{needed_by} is for bipartite models, and {.arg {arg}} is {model$type}.")
  }
}

#' @param model (`exchnet_model`) The model.
#' @param lambda (any) Must be given if, and only if, the model's is random.
#' @noRd
conditional_lambda <- function(model, lambda) {
  if (is.function(model$lambda) == is.null(lambda)) {
    abort_input(c(
      "{.arg lambda} must be given if, and only if, the model's lambda is random.",
      i = "The theory is then conditional on it. A drawn network has it as {.code x$origin$lambda}."
    ))
  }
  if (is.null(lambda)) model$lambda else check_lambda(lambda, model)
}

#' The kernel behind a term of `weight_moments()` or `motif_frequencies()`; NULL for other names
#'
#' F3, say, is the 3-star divided by the cube of lambda: that `power` goes with the kernel.
#' @param name (any) A term's name.
#' @param type (string) The model's type.
#' @noRd
builtin_term <- function(name, type) {
  if (rlang::is_string(name) && type != "bipartite") {
    return(one_mode_term(name, type))
  }
  if (!rlang::is_string(name, c(weight_terms(most_leaves), paste0("motif", 1:44)))) {
    return(NULL)
  }
  number <- if (name == "lambda") 1 else as.integer(sub("^\\D+", "", name))
  if (startsWith(name, "motif")) {
    return(motif_term(motif_table(), number, type))
  }
  leaves <- seq_len(number)
  factors <- if (startsWith(name, "G")) cbind(leaves, 1L, 1L) else cbind(1L, leaves, 1L)
  product_term(factors, list(identity), type, power = if (name != "lambda") number)
}

#' A kernel that is one product
#' @param factors (matrix) A line for each factor: its row, its column and its layer.
#' @param layers (list) The functions of a cell.
#' @param type (string) The model's type.
#' @param coefficient (number) What multiplies it.
#' @param power (number or NULL) The power of lambda that divides it.
#' @noRd
product_term <- function(factors, layers, type, coefficient = 1, power = NULL) {
  colnames(factors) <- c("row", "column", "layer")
  size <- c(max(factors[, "row"]), max(factors[, "column"]))
  if (type != "bipartite") size[] <- max(size)
  list(
    rows = size[1], columns = size[2], coefficients = coefficient, layers = layers,
    monomials = list(factors), power = power
  )
}

#' The kernel whose mean is the share of the node sets that hold a motif
#' @param motifs (list) As from `motif_table()`.
#' @param number (integer) The motif's place in it.
#' @inheritParams product_term
#' @noRd
motif_term <- function(motifs, number, type) {
  links <- motifs$links[[number]]
  factors <- cbind(which(!is.na(links), arr.ind = TRUE), 2L - links[!is.na(links)])
  layers <- list(function(y) as.double(y > 0), function(y) as.double(y <= 0))
  product_term(factors, layers, type, motifs$labelings[[number]])
}

#' A named list of kernels as sums of monomials
#' @param kernels (any) What the user gave.
#' @param type (string) The model's type.
#' @noRd
as_theory_terms <- function(kernels, type) {
  if (missing(kernels)) abort_input("{.arg kernels} is missing. Try {.code \"h1\"} or a formula.")
  if (is.character(kernels)) kernels <- as.list(kernels)
  builtin <- if (rlang::is_bare_list(kernels)) lapply(kernels, builtin_term, type)
  known <- lengths(builtin) > 0
  terms <- if (!any(known) || !all(known)) {
    lapply(as_kernels(if (any(known)) kernels[!known] else kernels, type), expand_kernel)
  }
  if (any(lengths(terms) == 0)) {
    abort_unsupported(c(
      "The kernel {.val {names(terms)[lengths(terms) == 0][1]}} is not a sum of products of cells.",
      i = "Write it as such a formula, or measure its variance with {.fn simulation_study}."
    ))
  }
  if (any(known)) {
    labels <- rlang::names2(kernels)[known]
    labels[!nzchar(labels)] <- unlist(kernels[known])[!nzchar(labels)]
    terms <- c(stats::setNames(builtin[known], labels), terms)[order(order(!known))]
  }
  stats::setNames(terms, make.unique(names(terms)))
}

#' Expectations, and the two parts of the asymptotic covariance for one row and one column
#' @param model (`exchnet_model`) The model.
#' @param terms (list) From `as_theory_terms()`.
#' @param lambda (number or NULL) The model's intensity.
#' @noRd
model_theory <- function(model, terms, lambda) {
  depth <- max(vapply(terms, function(term) as.double(min(term$rows, term$columns)), 0))
  # The work grows as the grid's points to the power of the depth.
  panels <- if (model$type == "bipartite") c(60, 60, 20) else c(60, 60, 60, 20, 10)
  grid <- latent_grid(model, lambda, panels[min(depth, length(panels))])
  orders <- c(model$sides$rows$order %||% Inf, model$sides$columns$order %||% Inf)
  expect <- cell_expectations(grid, model)
  project <- function(term) {
    if (!is.null(term$moments)) {
      return(correlate_weights(lapply(term$moments, project)))
    }
    part <- project_term(term, grid, expect)
    if (is.null(term$power)) part else divide_by_lambda(part, term$power, grid)
  }
  parts <- lapply(terms, project)
  mean <- vapply(parts, function(part) if (all(part$degree <= orders)) part$mean else NA, 0)
  mean[!is.finite(mean)] <- NA
  covariances <- lapply(c(rows = "rows", columns = "columns"), function(side) {
    effects <- do.call(cbind, lapply(parts, `[[`, side)) * sqrt(grid[[side]])
    # What is left of a cancellation is rounding.
    effects[, which(sqrt(colSums(effects^2)) <= 1e-9 * vapply(parts, `[[`, 0, "magnitude"))] <- 0
    crossprod(effects)
  })
  variance <- diag(covariances$rows + covariances$columns)
  unknown <- is.na(mean) | !is.finite(variance) |
    vapply(parts, function(part) any(2 * part$degree > orders), logical(1))
  reason <- ifelse(variance == 0, paste(
    "The variance is degenerate: it is 0 to first order, so the statistic converges faster",
    "than the theorem's rate and need not be normal."
  ), NA_character_)
  reason[unknown] <- paste(
    ifelse(is.na(mean[unknown]), "The expectation", "The variance"),
    "is undefined, infinite, or rests on a tail too heavy to integrate."
  )
  covariances <- lapply(covariances, replace, outer(unknown, unknown, `|`), NA)
  c(list(mean = mean, reason = unname(reason)), covariances)
}

#' A function from the layers of one cell to their product's expectation, which it remembers
#' @param grid (list) From `latent_grid()`.
#' @param law (list) From `value_law()`.
#' @noRd
cell_expectations <- function(grid, law) {
  seen <- list()
  values <- list()
  function(layers) {
    place <- Position(function(other) identical(other, layers, ignore.environment = FALSE), seen)
    if (is.na(place)) {
      product <- function(y) Reduce(`*`, lapply(layers, function(layer) layer(y)))
      place <- length(seen) + 1
      values[[place]] <<- suppressWarnings(expected_cell(product, grid, law))
      seen[[place]] <<- layers
    }
    values[[place]]
  }
}

#' The sum of `project_product()` over a kernel's monomials
#' @param term (list) A kernel, as from `expand_kernel()`.
#' @param grid (list) From `latent_grid()`.
#' @param expect (function) From `cell_expectations()`.
#' @return Also the `magnitude` of the terms added, and the `degree` in one row's weight and in one
#'   column's.
#' @noRd
project_term <- function(term, grid, expect) {
  total <- list(
    mean = 0, rows = 0 * grid$rows, columns = 0 * grid$columns, magnitude = 0, degree = c(0, 0)
  )
  for (index in seq_along(term$monomials)) {
    factors <- term$monomials[[index]]
    if (grid$type == "undirected") {
      ends <- list(factors[, "row"], factors[, "column"])
      factors[, c("row", "column")] <- c(do.call(pmin, ends), do.call(pmax, ends))
    }
    cells <- matrix(list(), term$rows, term$columns)
    by_cell <- split(factors[, "layer"], factors[, "row"] + term$rows * (factors[, "column"] - 1))
    cells[as.integer(names(by_cell))] <- lapply(by_cell, function(layers) {
      expect(term$layers[sort(layers)])
    })
    degrees <- array(vapply(cells, function(cell) attr(cell, "degree") %||% 0, 0), dim(cells))
    part <- project_cells(cells, grid)
    coefficient <- term$coefficients[[index]]
    for (field in names(part)) total[[field]] <- total[[field]] + coefficient * part[[field]]
    total$magnitude <- total$magnitude + abs(coefficient * part$mean)
    if (grid$type != "bipartite") degrees <- degrees + t(degrees)
    total$degree <- pmax(total$degree, c(max(rowSums(degrees)), max(colSums(degrees))))
  }
  total
}

#' @inheritParams project_product
#' @inheritParams project_term
#' @noRd
project_cells <- function(cells, grid) {
  if (grid$type == "bipartite") {
    project_product(cells, grid$rows, grid$columns)
  } else {
    project_graph(cells, grid$rows)
  }
}

#' The delta method for a star over a power of the mean
#' @param star (list) From `project_term()`.
#' @param power (integer) Its number of leaves.
#' @param grid (list) From `latent_grid()`.
#' @noRd
divide_by_lambda <- function(star, power, grid) {
  cell <- project_cells(matrix(list(NULL, NULL, grid$means, NULL), 2), grid)
  for (side in c("rows", "columns")) {
    star[[side]] <- star[[side]] - power * star$mean * cell[[side]] / cell$mean
  }
  scaled <- c("mean", "rows", "columns", "magnitude")
  star[scaled] <- lapply(star[scaled], `/`, cell$mean^power)
  star
}
