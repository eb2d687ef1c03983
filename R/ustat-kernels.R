most_leaves <- 8L

most_kernel_nodes <- c(directed = 4L, undirected = 5L)

paper_kernels <- list(
  h1 = quote(Y[1, 1] * Y[1, 2]),
  h2 = quote(Y[1, 1] * Y[2, 2]),
  h3 = quote(Y[1, 1] * Y[2, 1]),
  h4 = quote((Y[1, 1]^2 - Y[1, 1]) * (Y[1, 2]^2 - Y[1, 2])),
  h5 = quote(Y[1, 1]),
  h6 = quote((Y[1, 1]^2 - Y[1, 1]) * Y[1, 2]),
  h7 = quote(Y[1, 1] * Y[1, 2] * Y[2, 1] * (1 - Y[2, 2]))
)

#' A kernel given as an R function
#'
#' [ustat()] takes a bare function to be of a 2 x 2 submatrix. This states another size.
#'
#' @param f (function) From a `rows` x `columns` matrix to one number. It need not be symmetric.
#'   The kernel keeps the present values of the variables that `f` names, and no others.
#' @param rows,columns (integer) The size of the submatrix: six nodes at most, or one row or column
#'   and up to eight of the other.
#' @param nodes (integer or NULL) For a one-mode network, in place of `rows` and `columns`: `f` gets
#'   the `nodes` x `nodes` matrix among that many nodes, with 0 on its diagonal. From 2 to 5, or to
#'   4 if the network is directed.
#' @return An `exchnet_kernel` object, for the `kernels` of [ustat()].
#' @examples
#' gap <- ustat_kernel(function(y) max(y) - min(y), rows = 1, columns = 2)
#' ustat(example_network("Safariland"), list(gap = gap))
#' @family estimates
#' @export
ustat_kernel <- function(f, rows = 2, columns = 2, nodes = NULL) {
  check_function(f)
  if (is.null(nodes)) {
    rows <- check_count(rows)
    columns <- check_count(columns)
    check_kernel_size(rows, columns)
  } else {
    rows <- columns <- check_count(nodes, 2, most_kernel_nodes[["undirected"]])
  }
  kernel <- list(format = 1L, rows = rows, columns = columns, fun = self_contained(f))
  structure(kernel, class = "exchnet_kernel")
}

#' @export
print.exchnet_kernel <- function(x, ...) {
  kernel <- as_kernel(x)
  cat(sprintf("A kernel on %d x %d submatrices:\n", kernel$rows, kernel$columns))
  print(kernel$fun)
  invisible(x)
}

#' Stop if a kernel is too large
#' @param rows,columns (number) Its size.
#' @noRd
check_kernel_size <- function(rows, columns) {
  fewer <- min(rows, columns)
  if (max(rows, columns) > (if (fewer == 1) most_leaves else 6 - fewer)) {
    abort_limit(c(
      "A kernel on {rows} x {columns} cells is past the limit.",
      i = "Use at most 6 nodes, or a single row or column with at most {most_leaves} cells."
    ))
  }
}

#' A kernel for one type of network; a one-mode one has its nodes as both `rows` and `columns`
#' @param kernel (list) From `as_kernel()`.
#' @param type (string) The network's type.
#' @noRd
fit_kernel <- function(kernel, type) {
  if (type == "bipartite") {
    check_kernel_size(kernel$rows, kernel$columns)
    return(kernel)
  }
  nodes <- max(kernel$rows, kernel$columns)
  places <- cell_places(cells_in(kernel$expression))
  loops <- cells_in(kernel$expression)[places[, "row"] == places[, "column"]]
  if (length(loops) > 0L) {
    abort_input(c(
      "This network is {type}, so {.code {loops[1]}} would be a self-loop, and those are ignored.",
      i = "The indices name distinct nodes: {.code ~ Y[1,2] * Y[2,3] * Y[3,1]} is a triangle."
    ))
  }
  if (!is.null(kernel$fun) && (kernel$rows != kernel$columns || nodes < 2L)) {
    abort_input(c(
      "This network is {type}, and the kernel is on {kernel$rows} x {kernel$columns} cells.",
      i = "Give {.fn ustat_kernel} its number of {.arg nodes}."
    ))
  }
  if (nodes > most_kernel_nodes[[type]]) {
    abort_limit(c(
      "A kernel on {nodes} nodes is past the limit.",
      i = "Use at most 4 nodes of a directed network, or 5 of an undirected one."
    ))
  }
  replace(kernel, c("rows", "columns"), list(nodes, nodes))
}

#' Read the `kernels` argument
#' @param kernels (any) As for `ustat()`.
#' @param type (string or NULL) The network's type; NULL leaves `fit_kernel()` to the caller.
#' @return A named list. Each kernel has `rows` and `columns`, and either `fun`, or an `expression`
#'   in symbols such as `Y[1,2]` with its `environment`.
#' @noRd
as_kernels <- function(kernels, type = "bipartite") {
  if (is.character(kernels)) kernels <- as.list(kernels)
  if (!is.list(kernels) || is.object(kernels)) kernels <- list(kernels)
  if (length(kernels) == 0L) abort_input("{.arg kernels} is empty. Give at least one kernel.")
  given <- names(kernels) %||% character(length(kernels))
  kernels <- lapply(kernels, as_kernel)
  if (!is.null(type)) kernels <- lapply(kernels, fit_kernel, type)
  fallback <- if (length(kernels) == 1L) "kernel" else paste0("kernel", seq_along(kernels))
  for (k in which(is.na(given) | !nzchar(given))) given[k] <- kernels[[k]]$paper %||% fallback[k]
  if (anyDuplicated(given)) {
    abort_input("Two kernels are named {.val {given[anyDuplicated(given)]}}. Name each once.")
  }
  names(kernels) <- given
  kernels
}

#' Read one kernel
#' @param kernel (any) A formula, a function, a `ustat_kernel()` or one of the paper's names.
#' @noRd
as_kernel <- function(kernel) {
  if (rlang::is_string(kernel) && kernel %in% names(paper_kernels)) {
    return(remembered(kernel, c(read_formula(paper_kernels[[kernel]], baseenv()), paper = kernel)))
  }
  if (rlang::is_formula(kernel, lhs = FALSE)) {
    return(read_formula(kernel[[2L]], environment(kernel) %||% baseenv()))
  }
  if (is.function(kernel)) {
    return(list(rows = 2L, columns = 2L, fun = kernel))
  }
  if (!inherits(kernel, "exchnet_kernel")) {
    abort_input(c(
      "A kernel cannot be {describe_value(kernel)}.",
      i = "Give a one-sided formula such as {.code ~ Y[1,1] * Y[1,2]}, a function of a submatrix,
           or one of the names {.val h1} to {.val h7}."
    ))
  }
  check_result(kernel, "exchnet_kernel", "ustat_kernel()")
  size <- list(rows = check_count(kernel$rows), columns = check_count(kernel$columns))
  c(size, list(fun = kernel$fun))
}

#' A kernel as a result keeps it, without the rest of the environment in which it was written
#' @param kernel (list) As from `as_kernel()`.
#' @noRd
kept_kernel <- function(kernel) {
  if (!is.null(kernel$fun)) {
    kernel$fun <- self_contained(kernel$fun)
  } else if (is.null(kernel$paper)) {
    formula <- rlang::new_formula(NULL, kernel$expression, kernel$environment)
    kernel$environment <- environment(self_contained(formula))
  }
  kernel
}

#' A kernel from the right side of a formula, with each cell turned into a symbol
#' @param expression (language) The right side.
#' @param environment (environment) Where its other names are found.
#' @noRd
read_formula <- function(expression, environment) {
  name_cells <- function(part) {
    if (!("Y" %in% all.names(part))) {
      return(part)
    }
    if (is.call(part) && !identical(part[[min(2L, length(part))]], quote(Y))) {
      return(as.call(lapply(part, name_cells)))
    }
    cell_symbol(part, environment)
  }
  expression <- in_kernel(name_cells(expression))
  cells <- cells_in(expression)
  if (length(cells) == 0L) {
    abort_input("The formula uses no cell. Write cells as {.code Y[1,1]}, {.code Y[1,2]}, ...")
  }
  places <- cell_places(cells)
  size <- list(rows = max(places[, "row"]), columns = max(places[, "column"]))
  c(size, list(expression = expression, environment = environment))
}

#' The symbol for a cell
#' @param part (language) A use of `Y`, which should be `Y[row, column]`.
#' @inheritParams read_formula
#' @noRd
cell_symbol <- function(part, environment) {
  indices <- if (rlang::is_call(part, "[", n = 3L)) as.list(part)[3:4]
  place <- lapply(Filter(Negate(rlang::is_missing), indices), eval, environment)
  is_index <- function(index) is_number(index) && index >= 1 && index == round(index)
  if (length(place) != 2L || !all(vapply(place, is_index, NA))) {
    abort_input(c(
      "A formula can use {.code Y} only one cell at a time, not as {.code {deparse1(part)}}.",
      i = "Write {.code Y[1,2]}, or give a function of the submatrix with {.fn ustat_kernel}."
    ))
  }
  if (max(unlist(place)) > most_leaves) check_kernel_size(place[[1L]], place[[2L]])
  as.name(sprintf("Y[%d,%d]", place[[1L]], place[[2L]]))
}

#' The names of the cells in an expression
#' @param expression (language) Part of a kernel's expression.
#' @noRd
cells_in <- function(expression) {
  names <- all.vars(expression)
  names[startsWith(names, "Y[")]
}

#' The row and column of each cell
#' @param cells (character) Their names.
#' @noRd
cell_places <- function(cells) {
  cbind(row = as.integer(substr(cells, 3L, 3L)), column = as.integer(substr(cells, 5L, 5L)))
}

#' Run a user's code, and report its failure as the kernel's
#' @param code (any) Evaluated here.
#' @noRd
in_kernel <- function(code) {
  tryCatch(code, error = function(error) {
    if (inherits(error, "exchnet_error")) stop(error)
    abort_input("The kernel could not be evaluated: {conditionMessage(error)}")
  })
}

elementwise_functions <- c(
  "(", "+", "-", "*", "/", "^", "%%", "%/%", "<", ">", "<=", ">=", "==", "!=", "!", "&", "|", "I",
  "xor", "abs", "sign", "sqrt", "exp", "expm1", "log", "log1p", "log2", "log10", "floor", "ceiling",
  "round", "trunc", "sin", "cos", "tanh", "atan", "gamma", "lgamma", "factorial", "choose", "pmin",
  "pmax", "ifelse", "as.numeric", "as.double", "as.integer"
)

#' The name of the function that a call calls, or ""
#' @param part (language) Part of an expression.
#' @noRd
operator_of <- function(part) {
  if (is.call(part) && is.name(part[[1L]])) as.character(part[[1L]]) else ""
}

#' Whether an expression is known to work on vectors of cells
#' @inheritParams read_formula
#' @noRd
is_elementwise <- function(expression, environment) {
  if (length(cells_in(expression)) == 0L) {
    return(length(eval(expression, environment)) == 1L)
  }
  is.name(expression) || (
    operator_of(expression) %in% elementwise_functions &&
      all(vapply(as.list(expression)[-1L], is_elementwise, NA, environment))
  )
}

#' The values of an expression
#' @inheritParams read_formula
#' @param cells (named list) For each cell of the expression, a vector of its values.
#' @noRd
evaluate_cells <- function(expression, environment, cells) {
  values <- in_kernel(suppressWarnings(
    if (is_elementwise(expression, environment)) {
      eval(expression, cells, environment)
    } else {
      arguments <- lapply(cells, function(cell) NULL)
      .mapply(rlang::new_function(arguments, expression, environment), cells, NULL)
    }
  ))
  kernel_numbers(values, length(cells[[1L]]))
}

#' What a kernel returned, as a vector of doubles
#' @param values (vector or list) One result for each submatrix.
#' @param count (integer) The number of submatrices.
#' @noRd
kernel_numbers <- function(values, count) {
  single <- length(values) == count && (!is.list(values) || all(lengths(values) == 1L))
  values <- unlist(values, use.names = FALSE)
  if (count > 0L && !(single && (is.numeric(values) || is.logical(values)))) {
    abort_input("A kernel must give one number for each submatrix.")
  }
  as.double(values)
}
