#' Covariates of dyads, as a named list of terms
#'
#' A term has a `kind` (`"matrix"`, `"same"`, `"absdiff"`, `"sum"` or `"product"`), and either
#' `values`, two `factors`, or a value for each of the `rows` and `columns`.
#' @param covariates (any) Must be NULL, a formula, a matrix or a list of matrices.
#' @param x (network) The network.
#' @noRd
dyad_covariates <- function(covariates, x) {
  if (length(covariates) == 0) {
    return(list())
  }
  terms <- if (inherits(covariates, "formula")) {
    parts <- lapply(formula_terms(covariates, TRUE), formula_term, x, environment(covariates))
    do.call(c, c(list(list()), parts))
  } else {
    lapply(name_covariates(covariates), function(values) {
      list(kind = "matrix", values = dyad_matrix(values, x, "covariates"))
    })
  }
  stats::setNames(terms, make.unique(names(terms) %||% character()))
}

#' The covariates of some dyads: a line for each, and a column for each term
#' @param terms (list) From `dyad_covariates()`.
#' @param row,column (integer) The dyads.
#' @noRd
covariate_values <- function(terms, row, column) {
  values <- lapply(terms, function(term) {
    switch(term$kind,
      matrix = term$values[cbind(row, column)],
      same = term$rows[row] == term$columns[column],
      absdiff = abs(term$rows[row] - term$columns[column]),
      sum = term$rows[row] + term$columns[column],
      product = Reduce(`*`, asplit(covariate_values(term$factors, row, column), 2))
    )
  })
  values <- as.double(unlist(values, use.names = FALSE))
  matrix(values, length(row), length(terms), dimnames = list(NULL, names(terms)))
}

#' The covariates of one side's nodes, with no intercept; no columns if the side lacks them
#' @param covariates (any) Must be NULL, a formula, a vector or a list of vectors.
#' @param x (network) The network.
#' @param side (string) `"rows"` or `"columns"`.
#' @noRd
node_covariates <- function(covariates, x, side = "rows") {
  if (inherits(covariates, "formula")) {
    terms <- formula_terms(covariates)
    values <- lapply(terms, function(term) node_values(term, x, environment(covariates))[[side]])
    names(values) <- vapply(terms, deparse1, "")
  } else {
    given <- if (length(covariates) > 0) name_covariates(covariates)
    values <- Map(function(values, name) on_sides(values, name, x)[[side]], given, names(given))
  }
  values <- Filter(Negate(is.null), values)
  columns <- do.call(c, unname(Map(numeric_columns, values, names(values))))
  for (name in names(columns)) {
    absent <- node_names(x, side)[!is.finite(columns[[name]])]
    if (length(absent) > 0) abort_input("{.val {name}} has no value for {list_names(absent)}.")
  }
  count <- nrow(x$nodes[[side]])
  matrix(as.double(unlist(columns)), count, length(columns), dimnames = list(NULL, names(columns)))
}

#' @param covariates (any) One covariate or a list of them; the result is a named list.
#' @noRd
name_covariates <- function(covariates) {
  if (!is.list(covariates)) covariates <- list(covariates)
  names <- names(covariates) %||% character(length(covariates))
  unnamed <- is.na(names) | !nzchar(names)
  names[unnamed] <- paste0("covariate", which(unnamed))
  stats::setNames(as.list(covariates), names)
}

#' The calls that a one-sided formula adds up
#' @param formula (formula) The formula.
#' @param interactions (flag) Whether it may have any.
#' @noRd
formula_terms <- function(formula, interactions = FALSE) {
  terms <- if (length(formula) == 2) tryCatch(stats::terms(formula), error = function(error) NULL)
  unwanted <- !interactions && any(attr(terms, "order") > 1)
  if (is.null(terms) || unwanted || !is.null(attr(terms, "offset"))) {
    abort_input("Covariates must be a one-sided formula that adds up terms, such as
                 {.code ~ same(sex) + absdiff(age)}, not {.code {deparse1(formula)}}.")
  }
  lapply(attr(terms, "term.labels"), str2lang)
}

#' The terms that one call of a formula stands for
#' @param call (call or name) Such as `same(sex)`, or `age`.
#' @param x (network) The network.
#' @param envir (environment) The formula's.
#' @noRd
formula_term <- function(call, x, envir) {
  label <- deparse1(call)
  if (rlang::is_call(call, ":")) {
    return(interaction_terms(formula_term(call[[2]], x, envir), formula_term(call[[3]], x, envir)))
  }
  if (rlang::is_call(call, c("same", "absdiff"))) {
    comparison_term(call, x, envir)
  } else if (is_of_dyads(call, x, envir)) {
    stats::setNames(list(expression_term(call, x, envir)), label)
  } else {
    attribute_terms(node_values(call, x, envir), label, x)
  }
}

#' @inheritParams formula_term
#' @noRd
comparison_term <- function(call, x, envir) {
  label <- deparse1(call)
  kind <- rlang::call_name(call)
  if (!(length(call) %in% c(2, if (x$type != "undirected") 3))) {
    abort_input("{.code {label}} must compare one attribute, or the rows' with the columns'.")
  }
  rows <- node_values(call[[2]], x, envir)$rows
  columns <- node_values(call[[length(call)]], x, envir)$columns
  if (is.null(rows) || is.null(columns)) {
    abort_input("{.code {label}} needs the attribute on both the rows and the columns.")
  }
  if (kind == "absdiff" && !(is.numeric(rows) && is.numeric(columns))) {
    abort_input("{.code {label}} needs numbers. For categories, use {.fn same}.")
  }
  plain <- function(values) if (is.numeric(values)) as.double(values) else as.character(values)
  stats::setNames(list(list(kind = kind, rows = plain(rows), columns = plain(columns))), label)
}

#' A plain attribute: one term for both ends of an undirected dyad, else one for each end
#' @param values (list) From `node_values()`.
#' @param label (string) Its name.
#' @param x (network) The network.
#' @noRd
attribute_terms <- function(values, label, x) {
  zeros <- lapply(x$dim, numeric)
  ends <- if (x$type == "undirected") 1 else which(lengths(values) > 0)
  roles <- if (x$type == "directed") c("sender", "receiver") else c("row", "column")
  do.call(c, lapply(unname(ends), function(end) {
    name <- if (length(ends) == 1) label else paste0(roles[end], "_", label)
    lapply(numeric_columns(values[[end]], name), function(column) {
      both <- replace(zeros, if (x$type == "undirected") 1:2 else end, list(column))
      list(kind = "sum", rows = both[[1]], columns = both[[2]])
    })
  }))
}

#' Numbers as they are, and categories as an indicator for each but the first
#' @param values (vector) An attribute.
#' @param name (string) Its name.
#' @noRd
numeric_columns <- function(values, name) {
  if (is.numeric(values) || is.logical(values)) {
    return(stats::setNames(list(as.double(values)), name))
  }
  levels <- as.character(sort(unique(values), method = "radix"))
  if (length(levels) < 2 || length(levels) > 100) {
    abort_input("{.val {name}} has {length(levels)} categor{?y/ies}; a covariate needs 2 to 100.")
  }
  columns <- lapply(levels[-1], function(level) as.double(as.character(values) == level))
  stats::setNames(columns, paste0(name, levels[-1]))
}

#' An expression's value for the `rows` and the `columns`; NULL for a side that lacks it
#' @param expression (call or name) In the nodes' attributes, or in vectors of `envir`.
#' @param x (network) The network.
#' @param envir (environment) The formula's.
#' @noRd
node_values <- function(expression, x, envir) {
  label <- deparse1(expression)
  evaluate <- function(table) {
    tryCatch(drop(eval(expression, table, envir)), error = function(error) {
      known <- setdiff(unlist(lapply(x$nodes, names)), "name")
      abort_input(c(
        "The covariate {.code {label}} cannot be computed: {conditionMessage(error)}.",
        i = if (length(known) > 0) "The nodes have {list_names(known)}.",
        i = if (length(known) == 0) "Give the nodes attributes with {.code as_network(nodes = )}."
      ))
    })
  }
  has <- vapply(x$nodes, function(table) any(all.vars(expression) %in% names(table)), NA)
  if (!any(has)) {
    return(on_sides(evaluate(list()), label, x))
  }
  Map(function(side, has) {
    if (has) on_sides(unname(evaluate(x$nodes[[side]])), label, x, side)[[side]]
  }, c("rows", "columns"), has)
}

#' A vector in the order of the nodes of each side that it fits, by name or else by length
#' @param values (any) Must be such a vector.
#' @param label (string) Its name.
#' @param x (network) The network.
#' @param sides (character) The sides that it may belong to.
#' @noRd
on_sides <- function(values, label, x, sides = c("rows", "columns")) {
  placed <- Map(function(side) {
    nodes <- node_names(x, side)
    if (!is_plain_vector(values)) {
      NULL
    } else if (is.null(names(values)) || is.null(x$nodes[[side]][["name"]])) {
      if (length(values) == length(nodes)) values
    } else if (all(nodes %in% names(values))) {
      values[nodes]
    }
  }, sides)
  if (all(lengths(placed) == 0)) {
    abort_input("The covariate {.code {label}} must have one value for each node, and it is
                 {describe_value(values)}. Names, if it has any, must be the nodes'.")
  }
  placed
}

#' @param x (any) Should be numbers, text, flags or a factor.
#' @noRd
is_plain_vector <- function(x) {
  mode(x) %in% c("numeric", "character", "logical") && length(dim(x)) < 2
}

#' Covariates for a regression on some dyads, which must all have them
#' @param terms (list) From `dyad_covariates()`.
#' @param dyads (list) `row` and `column`.
#' @param x (network) The network.
#' @noRd
complete_covariates <- function(terms, dyads, x) {
  check_cells(length(dyads$row) * length(terms), "The covariates of every dyad")
  values <- covariate_values(terms, dyads$row, dyads$column)
  if (!isTRUE(max(abs(range(values, 0))) <= largest_value)) {
    bad <- which(!(abs(values) <= largest_value) | is.na(values), arr.ind = TRUE)
    ends <- cbind(dyads$row, dyads$column)[bad[, 1], , drop = FALSE]
    turned <- x$type == "undirected" & ends[, 1] > ends[, 2]
    ends[turned, ] <- ends[turned, 2:1]
    first <- order(bad[, 2], ends[, 2], ends[, 1])[1]
    abort_input("The covariate {.val {names(terms)[bad[first, 2]]}} is {values[bad][first]} at
                 {describe_cell(x, ends[first, 1], ends[first, 2])}. It needs a finite value
                 there.")
  }
  values
}
