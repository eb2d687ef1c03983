# The R side of the engine. A polynomial is list(rows, columns, coefficients, monomials): each
# monomial is an integer matrix with a line (row, column, layer) for each factor. A layer is
# list(values, binary, counts), with a value for each cell that the network stores.

#' A polynomial of one term
#' @param row,column,layer (integer) Where each factor is and what it reads; recycled.
#' @noRd
single_monomial <- function(row, column, layer = 1L) {
  factors <- cbind(row = row, column = column, layer = layer)
  storage.mode(factors) <- "integer"
  list(rows = max(row), columns = max(column), coefficients = 1, monomials = list(factors))
}

#' The values that a network stores: its matrix, or its links
#' @param x (`exchnet_network`) The network.
#' @noRd
stored_values <- function(x) {
  values <- x$values
  if (is.list(values)) values$value else values
}

#' A layer from its values
#' @param values (numeric) One for each stored cell.
#' @noRd
new_layer <- function(values) {
  counts <- all(values >= 0) && all(values == trunc(values))
  list(values = values, binary = counts && all(values <= 1), counts = counts)
}

#' The layer of the network's own values, divided by any effort
#' @param x (`exchnet_network`) The network.
#' @noRd
rate_layer <- function(x) {
  if (x$facts$binary && effort_varies(x)) {
    return(presence_layer(x))
  }
  if (!is.null(x$effort)) {
    return(new_layer(stored_values(x) / call_core(core_stored_exposure(x))))
  }
  facts <- x$facts
  list(values = stored_values(x), binary = facts$binary, counts = facts$whole && facts$minimum >= 0)
}

#' Whether some observed dyads had more effort than others
#' @param x (`exchnet_network`) The network.
#' @param parts (character) The parts of the effort to look at.
#' @noRd
effort_varies <- function(x, parts = c("rows", "columns", "dyads")) {
  !is.null(x$effort) && any(vapply(x$effort[parts], function(part) {
    part <- part[which(part > 0)]
    any(part != part[1L])
  }, NA))
}

#' The rates of a 0/1 web at its mean effort, where a link is at least one event
#' @param x (`exchnet_network`) A network whose effort varies.
#' @noRd
presence_layer <- function(x) {
  fit <- call_core(core_presence_fit(x, numeric()))
  links <- network_links(x)
  usual <- prod(vapply(Filter(length, x$effort), function(part) mean(part[which(part > 0)]), 1))
  events <- fit$rows[links$row] * fit$columns[links$column] *
    (x$effort$dyads[cbind(links$row, links$column)] %||% 1)
  at_usual <- events * usual / dyad_exposure(x, links$row, links$column)
  values <- as.double(stored_values(x))
  values[which(values > 0)] <- expm1(-at_usual) / expm1(-events) / usual
  new_layer(values)
}

#' The U-statistics of some polynomials
#' @param x (`exchnet_network`) The network.
#' @param key (vector) Names the polynomials, whose plan is kept under it.
#' @param polynomials (list) Evaluated only if the key is new.
#' @param layers (list) The layers that the monomials read.
#' @param nodes (flag) Whether the values for each node are wanted.
#' @param exact (flag) Whether counts are wanted to the last unit.
#' @return For each polynomial its `estimate` and, if `exact`, its `count`; and matrices `rows` and
#'   `columns` with a line for each node; a one-mode network has only `rows`. NaN means too few
#'   observed submatrices; Inf means past the number types.
#' @noRd
run_engine <- function(x, key, polynomials, layers, nodes = TRUE, exact = FALSE) {
  kernels <- remembered(paste(key, collapse = " "), core_kernels(polynomials))
  call_core(core_ustat(kernels, x, layers, nodes, exact))
}

#' Why each estimate is missing, or NA
#' @param estimate (numeric) As the engine gives it.
#' @param rows,columns (integer) The size of each kernel.
#' @param x (`exchnet_network`) The network.
#' @noRd
engine_reason <- function(estimate, rows, columns, x) {
  reason <- rep_len(NA_character_, length(estimate))
  if (all(is.finite(estimate))) {
    return(reason)
  }
  reason[is.na(estimate)] <- "No submatrix was observed in all the cells that this needs."
  reason[is.infinite(estimate)] <- "The values are too large or too unequal to sum accurately."
  too_large <- rows > x$dim[1L] | columns > x$dim[2L]
  size <- function(rows, columns) if (x$type == "bipartite") paste(rows, "x", columns) else rows
  reason[too_large] <- sprintf(
    "This needs %s nodes, and the network has %s.", size(rows, columns), size(x$dim[1L], x$dim[2L])
  )[too_large]
  reason
}

#' A network with something observed
#' @param x,type (any) As for `as_network()`.
#' @param needed_by (string) The function that asks.
#' @param one_mode (flag) Whether it need not be bipartite.
#' @noRd
observed_web <- function(x, type, needed_by, one_mode = FALSE) {
  x <- one_network(x, type)
  if (!one_mode) check_bipartite(x, needed_by)
  if (x$facts$observed == 0) {
    abort_input("{needed_by} needs observed dyads, and every dyad of this network is NA.")
  }
  x
}

#' The sentences that say how missing dyads and effort were handled
#' @param x (`exchnet_network`) The network.
#' @noRd
sampling_notes <- function(x) {
  c(
    character(),
    if (x$facts$missing > 0) {
      paste("Unobserved dyads, taken as missing completely at random:",
            paste0(format_count(x$facts$missing), "."))
    },
    if (x$facts$binary && effort_varies(x)) {
      "The values are rates at the mean effort, allowing for how presence saturates."
    } else if (!is.null(x$effort)) {
      "The values are rates: each is divided by its effort."
    }
  )
}

estimate_methods <- c("jackknife", "bedd")

#' Stop if the plug-in variance is asked of a one-mode network
#' @param method (string) One of `estimate_methods`.
#' @param x (`exchnet_network`) The network.
#' @noRd
check_method_fits <- function(method, x) {
  if (method == "bedd" && x$type != "bipartite") {
    abort_unsupported(c(
      "{.code method = \"bedd\"} is for bipartite networks, and this one is {x$type}.",
      i = "Use {.code method = \"jackknife\"}."
    ))
  }
}

#' The sides that have leave-one-out values, with their places in a network's `dim`
#' @param x (`exchnet_network`) The network.
#' @noRd
deleted_sides <- function(x) c(rows = 1L, columns = 2L)[node_sides(x)]
