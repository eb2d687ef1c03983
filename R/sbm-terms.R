# Terms of a formula that combine others, and the dyads for which a term is not known.

#' The product of each of some terms with each of some others
#' @param left,right (list) Named terms.
#' @noRd
interaction_terms <- function(left, right) {
  grid <- expand.grid(left = seq_along(left), right = seq_along(right))
  terms <- Map(function(a, b) {
    # Two traits of one end make another.
    idle <- Filter(function(side) isTRUE(all(c(a[[side]], b[[side]]) == 0)), c("rows", "columns"))
    if (all(is_trait(list(a, b))) && length(idle) > 0) {
      list(kind = "sum", rows = a$rows * b$rows, columns = a$columns * b$columns)
    } else {
      list(kind = "product", factors = list(a, b))
    }
  }, left[grid$left], right[grid$right])
  stats::setNames(terms, paste(names(left)[grid$left], names(right)[grid$right], sep = ":"))
}

#' What a variable of a formula belongs to: `"rows"`, `"columns"`, `"both"`, `"dyads"` or `"none"`
#' @param name (string) The variable.
#' @param x (network) The network.
#' @param envir (environment) The formula's.
#' @noRd
variable_home <- function(name, x, envir) {
  sides <- vapply(x$nodes, function(table) name %in% names(table), NA)
  if (!any(sides)) {
    value <- get0(name, envir)
    if (is.matrix(value) && identical(dim(value), x$dim)) {
      return("dyads")
    }
    sides <- is_plain_vector(value) & length(value) == x$dim
  }
  c("none", "rows", "columns", "both")[1 + sides[[1]] + 2 * sides[[2]]]
}

#' Whether an expression has a value for each dyad, and not for each node
#' @inheritParams formula_term
#' @noRd
is_of_dyads <- function(call, x, envir) {
  homes <- vapply(all.vars(call), variable_home, "", x, envir)
  compares <- any(c("same", "absdiff") %in% setdiff(all.names(call), all.vars(call)))
  compares || "dyads" %in% homes || all(c("rows", "columns") %in% homes)
}

#' Such an expression as a term
#' @inheritParams formula_term
#' @noRd
expression_term <- function(call, x, envir) {
  check_cells(prod(x$dim), "A covariate of every dyad")
  ends <- list(rows = c(.row(x$dim)), columns = c(.col(x$dim)))
  # The parts that have a value for each node or dyad give way to that value at every dyad.
  expand <- function(part) {
    homes <- vapply(all.vars(part), variable_home, "", x, envir)
    if (rlang::is_call(part, c("same", "absdiff"))) {
      c(covariate_values(formula_term(part, x, envir), ends$rows, ends$columns))
    } else if (all(homes == "none")) {
      part
    } else if (!is_of_dyads(part, x, envir)) {
      side <- intersect(homes, names(ends))
      if (length(side) == 0) {
        abort_input("In {.code {deparse1(call)}}, {.code {deparse1(part)}} could be of either node.
                     Use {.fn same}, {.fn absdiff} or {.code :}.")
      }
      node_values(part, x, envir)[[side]][ends[[side]]]
    } else if (is.name(part)) {
      c(align_dyads(eval(part, envir), x, deparse1(part)))
    } else {
      as.call(c(part[[1]], lapply(as.list(part)[-1], expand)))
    }
  }
  expanded <- expand(call)
  values <- tryCatch(eval(expanded, envir), error = function(error) {
    abort_input("The covariate {.code {deparse1(call)}} cannot be computed:
                 {conditionMessage(error)}.")
  })
  if (!(is.numeric(values) || is.logical(values)) || length(values) != prod(x$dim)) {
    abort_input("The covariate {.code {deparse1(call)}} must be a number for each dyad.")
  }
  list(kind = "matrix", values = dyad_matrix(array(as.double(values), x$dim), x, "covariates"))
}

#' A model whose network hides the dyads that lack a covariate; `left_out` counts them
#' @param model (list) The fields of a fit that define its model.
#' @noRd
without_unknown_covariates <- function(model) {
  x <- model$network
  model$left_out <- 0
  # Too many dyads are refused later, and so are gaps under a design that explains every NA.
  if (!anyNA(model$covariates, recursive = TRUE) || x$facts$observed > most_dyad_terms ||
        !is_ignorable(design_of(model))) {
    return(model)
  }
  dyads <- each_dyad_once(network_dyads(x, observed = TRUE), x$type)
  gaps <- is.na(covariate_values(model$covariates, dyads$row, dyads$column))
  unknown <- rowSums(gaps) > 0
  if (!any(unknown) || all(unknown)) {
    return(model)
  }
  inform("Left out {format_count(sum(unknown))} of {format_count(length(unknown))} dyads, which have
          no value of {list_names(colnames(gaps)[colSums(gaps) > 0])}.")
  listed <- compress_pairs(lapply(dyads, `[`, unknown), x$dim, x$type)
  model$network <- with_mask(x, c(list(form = "missing"), listed))
  check_fittable(model$network)
  replace(model, "left_out", sum(unknown))
}
