# From a formula to a sum of monomials. While they are multiplied out, the terms are
# list(coefficients, factors), and a factor is coded as 100 * layer + 10 * row + column.

most_terms <- 5000L
most_factors <- 64L

#' A kernel as a sum of products of single-cell functions
#' @param kernel (list) As from `as_kernels()`.
#' @param shift (flag) Whether to write each function as its value at 0 plus a layer that is 0
#'   there. That is needed only if some value is 0, and it can cost digits.
#' @return NULL if there is no such sum. Else a polynomial, with its `layers` as vectorised
#'   functions, of which the first is the identity.
#' @noRd
expand_kernel <- function(kernel, shift = TRUE) {
  if (is.null(kernel$expression)) {
    return(NULL)
  }
  state <- list2env(list(environment = kernel$environment, shift = shift, parts = list()))
  terms <- in_kernel(expand_part(kernel$expression, state))
  if (is.null(terms)) {
    return(NULL)
  }
  layers <- c(list(identity), lapply(state$parts, layer_function, kernel$environment, shift))
  c(as_polynomial(terms, kernel$rows, kernel$columns), list(layers = layers))
}

#' The polynomial that some terms make
#' @param terms (list) The terms.
#' @param rows,columns (integer) The size of the submatrix.
#' @noRd
as_polynomial <- function(terms, rows, columns) {
  decode <- function(code) {
    cbind(row = code %/% 10L %% 10L, column = code %% 10L, layer = code %/% 100L)
  }
  list(
    rows = rows, columns = columns, coefficients = terms$coefficients,
    monomials = lapply(terms$factors, decode)
  )
}

#' The terms of part of a formula, or NULL
#' @param part (language) The part.
#' @param state (environment) Holds the formula's `environment`, `shift`, and the `parts` that have
#'   become layers so far.
#' @noRd
expand_part <- function(part, state) {
  cells <- cells_in(part)
  if (length(cells) == 0L) {
    return(constant_terms(constant_value(part, state$environment)))
  }
  if (is.name(part)) {
    return(cell_terms(cells, 1L))
  }
  terms <- expand_operator(part, state)
  if (is.null(terms) && length(cells) == 1L) terms <- layer_terms(part, cells, state)
  terms
}

#' The terms of an arithmetic operation, or NULL
#' @inheritParams expand_part
#' @noRd
expand_operator <- function(part, state) {
  operator <- operator_of(part)
  operand <- function(k) expand_part(part[[k + 1L]], state)
  negative <- function(terms) multiply_terms(constant_terms(-1), terms)
  if (length(part) == 2L) {
    return(switch(operator, `(` = , I = , `+` = operand(1L), `-` = negative(operand(1L))))
  }
  if (length(part) != 3L) {
    return(NULL)
  }
  switch(operator,
    `+` = add_terms(operand(1L), operand(2L)),
    `-` = add_terms(operand(1L), negative(operand(2L))),
    `*` = multiply_terms(operand(1L), operand(2L)),
    `/` = expand_quotient(part, state),
    `^` = expand_power(part, state)
  )
}

#' A quotient by a constant, or by a function of one cell that is not the numerator's only one
#' @inheritParams expand_part
#' @noRd
expand_quotient <- function(part, state) {
  below <- cells_in(part[[3L]])
  if (length(below) > 1L || setequal(below, cells_in(part))) {
    return(NULL)
  }
  inverse <- call("/", 1, part[[3L]])
  multiply_terms(expand_part(part[[2L]], state), expand_part(inverse, state))
}

#' A small whole power
#' @inheritParams expand_part
#' @noRd
expand_power <- function(part, state) {
  if (length(cells_in(part[[3L]])) > 0L) {
    return(NULL)
  }
  power <- constant_value(part[[3L]], state$environment)
  if (!(power %in% 0:most_factors)) {
    return(NULL)
  }
  Reduce(multiply_terms, rep(list(expand_part(part[[2L]], state)), power), constant_terms(1))
}

#' The terms of a function of one cell, which becomes a layer
#' @inheritParams expand_part
#' @param cell (string) The cell's name.
#' @noRd
layer_terms <- function(part, cell, state) {
  first_cell <- stats::setNames(list(quote(`Y[1,1]`)), cell)
  part <- do.call(substitute, list(part, first_cell))
  place <- Position(function(known) identical(known, part), state$parts, nomatch = 0L)
  if (place == 0L) {
    state$parts <- c(state$parts, part)
    place <- length(state$parts)
  }
  at_zero <- if (state$shift) layer_function(part, state$environment, FALSE)(0) else 0
  add_terms(constant_terms(at_zero), cell_terms(cell, place + 1L))
}

#' A function of the first cell, for a vector of values
#' @param part (language) The function's expression.
#' @param environment (environment) Where its other names are found.
#' @param shift (flag) Whether to subtract its value at 0.
#' @noRd
layer_function <- function(part, environment, shift) {
  evaluate <- function(y) {
    values <- evaluate_cells(part, environment, list(`Y[1,1]` = as.double(y)))
    bad <- which(!is.finite(values))[1L]
    if (!is.na(bad)) {
      abort_input(c(
        "The kernel's {.code {gsub('`Y.1,1.`', 'Y', deparse1(part))}} is {values[bad]} where a
         cell is {y[bad]}.",
        i = "Use a function that is finite on all the values, such as {.fn log1p} for counts."
      ))
    }
    values
  }
  at_zero <- if (shift) evaluate(0) else 0
  function(y) {
    distinct <- unique(as.vector(y))
    (evaluate(distinct) - at_zero)[match(y, distinct)]
  }
}

#' The value of a part of a formula that has no cell
#' @inheritParams layer_function
#' @noRd
constant_value <- function(part, environment) {
  value <- eval(part, environment)
  if (!(is_number(value) || rlang::is_bool(value))) {
    abort_input(
      "In the kernel, {.code {deparse1(part)}} must be one finite number, not
       {describe_value(value)}."
    )
  }
  as.double(value)
}

#' The terms of a number
#' @param value (number) The number.
#' @noRd
constant_terms <- function(value) list(coefficients = value, factors = list(integer()))

#' The terms of a layer at one cell
#' @param cell (string) The cell's name.
#' @param layer (integer) The layer.
#' @noRd
cell_terms <- function(cell, layer) {
  list(coefficients = 1, factors = list(100L * layer + sum(cell_places(cell) * c(10L, 1L))))
}

#' A sum of terms, or NULL if either is
#' @param first,second (list or NULL) The terms.
#' @noRd
add_terms <- function(first, second) {
  if (is.null(first) || is.null(second)) {
    return(NULL)
  }
  gather_terms(c(first$coefficients, second$coefficients), c(first$factors, second$factors))
}

#' A product of terms, or NULL if either is
#' @inheritParams add_terms
#' @noRd
multiply_terms <- function(first, second) {
  if (is.null(first) || is.null(second)) {
    return(NULL)
  }
  # Like terms are gathered afterwards, so some slack is allowed here.
  check_term_count(length(first$factors) * length(second$factors) / 4)
  if (max(lengths(first$factors), 0L) + max(lengths(second$factors), 0L) > most_factors) {
    abort_limit("The kernel has a term of degree above {most_factors}, which is the limit.")
  }
  left <- rep(seq_along(first$factors), length(second$factors))
  right <- rep(seq_along(second$factors), each = length(first$factors))
  codes <- c(first$factors[left], second$factors[right])
  term <- rep(rep(seq_along(left), 2L), lengths(codes))
  codes <- as.integer(unlist(codes))
  sorted <- order(term, codes)
  factors <- unname(split(codes[sorted], factor(term[sorted], seq_along(left))))
  gather_terms(first$coefficients[left] * second$coefficients[right], factors)
}

#' Add up like terms, and drop those that cancel
#' @param coefficients (numeric) One for each term.
#' @param factors (list of integer) The sorted codes of each term.
#' @noRd
gather_terms <- function(coefficients, factors) {
  if (anyDuplicated(factors)) {
    keys <- vapply(factors, paste, "", collapse = " ")
    coefficients <- as.vector(rowsum(coefficients, keys, reorder = FALSE))
    factors <- factors[!duplicated(keys)]
  }
  if (!all(is.finite(coefficients))) abort_input("The kernel's constants overflow. Rescale them.")
  kept <- coefficients != 0
  check_term_count(sum(kept))
  list(coefficients = coefficients[kept], factors = factors[kept])
}

#' Stop if an expansion is too long
#' @param count (number) Its terms.
#' @noRd
check_term_count <- function(count) {
  if (count > most_terms) {
    abort_limit(c(
      "The formula expands to more than {format_count(most_terms)} terms, which is the limit.",
      i = "Give it as a function, with {.fn ustat_kernel}, to have it enumerated or sampled."
    ))
  }
}

#' Whether the form of an expression shows that it is never negative
#' @inheritParams layer_function
#' @param values (numeric) Every value that a cell takes. Evaluated only if needed.
#' @param lowest (number) The least of them.
#' @noRd
is_nonnegative <- function(part, environment, values, lowest) {
  cells <- cells_in(part)
  if (is.name(part) && length(cells) == 1L) {
    return(lowest >= 0)
  }
  if (length(cells) <= 1L) {
    at <- if (length(cells) == 0L) list(`Y[1,1]` = 0) else stats::setNames(list(values), cells)
    return(isTRUE(all(evaluate_cells(part, environment, at) >= 0)))
  }
  holds <- function(operand) is_nonnegative(operand, environment, values, lowest)
  switch(operator_of(part),
    `(` = , I = , `+` = , `*` = , `/` = , pmin = , min = , pmax = , max = , sqrt = , log1p = {
      all(vapply(as.list(part)[-1L], holds, NA))
    },
    `^` = holds(part[[2L]]) || (is.numeric(part[[3L]]) && part[[3L]] %% 2 == 0),
    abs = , exp = , `<` = , `>` = , `<=` = , `>=` = , `==` = , `!=` = , `&` = , `|` = TRUE,
    FALSE
  )
}
