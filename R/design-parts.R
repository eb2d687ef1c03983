# Pieces that several designs are made of.

#' The sides that have nodes of their own
#' @param x (network or fit) Its `type` decides.
#' @noRd
node_sides <- function(x) if (x$type == "bipartite") c("rows", "columns") else "rows"

#' The number of dyads that could have been observed: a forbidden pair says nothing of the design
#' @param x (network) The network.
#' @noRd
count_possible <- function(x) x$facts$observed + x$facts$missing - count_forbidden(x)

#' A mask that lists the observed dyads or the missing ones, whichever should be fewer
#' @param x (network) The network.
#' @param rates (matrix) The probability of being observed, for each pair of blocks.
#' @param labels (list) The blocks of the rows and of the columns.
#' @noRd
dyad_mask <- function(x, rates, labels = lapply(x$dim, rep.int, x = 1L)) {
  if (expected_total(labels, rates) <= prod(x$dim) / 2) {
    c(list(form = "observed"), draw_pattern(labels, rates, x$type))
  } else {
    c(list(form = "missing"), draw_pattern(labels, 1 - rates, x$type))
  }
}

#' Flags of sampled nodes, for each of `node_sides()`
#' @param x (network) The network.
#' @param chances (list) For each of those sides, the chance of every node or of each.
#' @noRd
sample_nodes <- function(x, chances) {
  Map(function(count, chance) stats::runif(count) < chance, x$dim[seq_along(chances)], chances)
}

#' The same at one rate, or at one for each side
#' @param x (network) The network.
#' @param rho (any) Must be those.
#' @noRd
sample_at_rates <- function(x, rho) {
  sides <- seq_along(node_sides(x))
  sample_nodes(x, as.list(rep_len(check_rates(rho, sides), length(sides))))
}

#' @param x (network) The network.
#' @param sampled (list of logical) From `sample_nodes()`.
#' @noRd
node_mask <- function(x, sampled) {
  columns <- if (x$type == "directed") logical(x$dim[2]) else sampled[[length(sampled)]]
  list(form = "nodes", rows = sampled[[1]], columns = columns)
}

#' @param predictors (matrix) A column for each covariate.
#' @param coefficients (any) Must be an intercept and a slope for each.
#' @noRd
logistic_chances <- function(predictors, coefficients) {
  count <- ncol(predictors) + 1
  if (count == 1) abort_input("This design needs {.arg covariates}, such as {.code ~ age}.")
  if (!is.numeric(coefficients) || length(coefficients) != count) {
    wanted <- sprintf("%d numbers: the intercept, and a slope for each covariate", count)
    abort_argument(coefficients, "coefficients", wanted)
  }
  for (value in coefficients) check_number(value, -1e100, 1e100, arg = "coefficients")
  stats::plogis(coefficients[[1]] + c(predictors %*% coefficients[-1]))
}

#' Sampling at one rate, or at one for each side
#' @param hits,units (numeric) How many were sampled, and of how many.
#' @noRd
fit_rates <- function(hits, units) {
  rho <- hits / units
  terms <- c(hits * log(rho), (units - hits) * log1p(-rho))
  list(
    parameters = list(rho = if (length(rho) == 1) unname(rho) else rho), units = unname(units),
    criterion = sum(terms[!is.nan(terms)]) - sum(log(units)) / 2
  )
}

#' Sampling by a logistic regression
#' @param predictors (matrix) A line for each unit.
#' @param seen (logical) Which were sampled.
#' @noRd
fit_logistic <- function(predictors, seen) {
  predictors <- cbind("(Intercept)" = 1, predictors)
  penalty <- ncol(predictors) * log(length(seen)) / 2
  if (all(seen) || !any(seen)) {
    unknown <- stats::setNames(rep(NA_real_, ncol(predictors)), colnames(predictors))
    return(list(
      parameters = list(coefficients = unknown), criterion = -penalty, note = nothing_missing
    ))
  }
  # Its warnings are about separation, which the note reports.
  found <- suppressWarnings(stats::glm.fit(predictors, as.double(seen), family = stats::binomial()))
  note <- if (anyNA(found$coefficients)) {
    "A sampling covariate follows from the others, so its coefficient is NA."
  } else if (!found$converged || found$deviance < 1e-6) {
    "The covariates decide what was sampled, so the sampling coefficients have no finite estimate."
  }
  list(
    parameters = list(coefficients = found$coefficients), criterion = -found$deviance / 2 - penalty,
    errors = if (is.null(note)) sqrt(diag(chol2inv(found$R))), note = note
  )
}

nothing_missing <- "Nothing is missing, so the sampling coefficients cannot be estimated."
