#' Give a network its effort; dyads without any become unobserved
#' @param x (network) The network.
#' @param effort (numeric, matrix, list or string) The user's argument.
#' @noRd
with_effort <- function(x, effort) {
  if (rlang::is_string(effort)) effort <- stored_effort(x, effort)
  if (is.matrix(effort) || inherits(effort, "Matrix")) effort <- list(dyads = effort)
  if (!is.list(effort)) effort <- effort_by_side(x, effort)
  parts <- c("rows", "columns", "dyads")
  if (length(effort) == 0 || is.null(names(effort)) || !all(names(effort) %in% parts)) {
    abort_argument(effort, "effort", "numbers, a matrix, a name, or list(rows = , columns = )")
  }
  x$effort <- list(
    rows = node_effort(x, effort[["rows"]], "rows"),
    columns = node_effort(x, effort[["columns"]], "columns"),
    dyads = dyad_effort(x, effort[["dyads"]])
  )
  if (x$type == "undirected") {
    x$effort <- symmetric_effort(x$effort, length(c(effort[["rows"]], effort[["columns"]])) == 1)
  }
  exposed <- hide_unexposed(x)
  if (exposed$facts$links < x$facts$links) {
    links <- network_links(x)
    first <- which(dyad_exposure(x, links$row, links$column) == 0)[1]
    abort_input("{describe_cell(x, links$row[first], links$column[first])} has a link, but its
                 {.arg effort} is 0.")
  }
  exposed
}

#' @param x (network) One with effort.
#' @noRd
hide_unexposed <- function(x) {
  effort <- x$effort
  if (any(effort$rows == 0)) {
    x <- with_mask(x, list(form = "nodes", rows = effort$rows > 0, columns = logical(x$dim[2])))
  }
  if (any(effort$columns == 0)) {
    x <- with_mask(x, list(form = "nodes", rows = logical(x$dim[1]), columns = effort$columns > 0))
  }
  if (any(effort$dyads == 0)) x <- with_mask(x, mask_of(effort$dyads > 0, x$type))
  x
}

#' The mask that observes the TRUE cells of a matrix
#' @param observed (logical matrix) Which dyads.
#' @param type (string) The network's type.
#' @noRd
mask_of <- function(observed, type) {
  call_core(core_mask_of_na(new_network(ifelse(observed, 0L, NA_integer_), type)))
}

#' The margin, or the attribute of the nodes, that has this name
#' @param x (network) The network.
#' @param name (string) The name, in any letter case.
#' @noRd
stored_effort <- function(x, name) {
  sides <- if (x$type == "bipartite") c("rows", "columns") else "rows"
  stored <- sapply(sides, simplify = FALSE, function(side) {
    c(x$margins[[side]], node_attributes(x$nodes[[side]]))
  })
  found <- lapply(stored, function(side) {
    Find(Negate(is.null), side[tolower(names(side)) == tolower(name)])
  })
  if (all(lengths(found) == 0)) {
    known <- unlist(lapply(stored, names))
    abort_input(c(
      "{.arg effort} is {.val {name}}, but no column or margin has that name.",
      i = if (length(known) > 0) "The network has {list_names(known)}."
    ))
  }
  found
}

#' Which side a vector of effort belongs to
#' @param x (network) The network.
#' @param effort (numeric) The user's vector.
#' @noRd
effort_by_side <- function(x, effort) {
  if (x$type != "bipartite" || (length(effort) == 1 && is.null(names(effort)))) {
    return(list(rows = effort))
  }
  fits <- if (is.null(names(effort)) || is.null(dimnames(x))) {
    x$dim == length(effort)
  } else {
    given <- clean_labels(names(effort))
    share <- function(side) mean(clean_labels(node_names(x, side)) %in% given)
    shares <- c(share("rows"), share("columns"))
    shares == max(shares) & shares > 0
  }
  if (all(fits)) {
    abort_ambiguous(c(
      "{.arg effort} fits both the rows and the columns.",
      i = "Use {.code effort = list(rows = )} or {.code list(columns = )}."
    ))
  }
  if (!any(fits)) {
    abort_input("{.arg effort} matches neither the {x$dim[1]} row{?s} nor the {x$dim[2]} column{?s}:
                 it is {describe_value(effort)}. Names, if it has any, must be the nodes'.")
  }
  stats::setNames(list(effort), c("rows", "columns")[fits])
}

#' One side's effort, in the order of its nodes
#' @param x (network) The network.
#' @param effort (numeric or NULL) A value for each node, or one for all.
#' @param side (string) `"rows"` or `"columns"`.
#' @noRd
node_effort <- function(x, effort, side) {
  if (is.null(effort)) {
    return(NULL)
  }
  if (!is.numeric(effort)) abort_argument(effort, "effort", "numbers")
  nodes <- node_names(x, side)
  if (!is.null(names(effort)) && !is.null(x$nodes[[side]][["name"]])) {
    effort <- effort[locate_by_name(nodes, names(effort), "effort")]
  } else if (!(length(effort) %in% c(1, length(nodes)))) {
    abort_input("{.arg effort} has {length(effort)} value{?s} for {length(nodes)} {side}.")
  }
  effort <- rep_len(as.double(effort), length(nodes))
  check_effort_values(effort, function(bad) list_names(nodes[bad]))
}

#' Each dyad's effort, in the order of the network's nodes; NA where the dyad was not observed is 0
#' @param x (network) The network.
#' @param effort (matrix or NULL) A value for each dyad.
#' @noRd
dyad_effort <- function(x, effort) {
  if (is.null(effort)) {
    return(NULL)
  }
  effort <- align_dyads(effort, x, "effort")
  if (anyNA(effort)) effort[is.na(effort) & is.na(as.matrix(x))] <- 0
  if (x$type != "bipartite") diag(effort) <- 1
  check_effort_values(effort, function(bad) {
    cell <- arrayInd(bad, x$dim)
    describe_cell(x, cell[1], cell[2])
  })
}

#' @param effort (numeric) Must be 0, or between 1e-30 and 1e30 so that rates stay finite.
#' @param describe (function) Names the node or dyad at a position.
#' @noRd
check_effort_values <- function(effort, describe) {
  bad <- which(!is_effort(effort))[1]
  if (!is.na(bad)) {
    abort_input("The {.arg effort} of {describe(bad)} is {effort[bad]}. It must be 0, or a number
                 from 1e-30 to 1e30.")
  }
  effort
}

#' @param x (numeric) Values of effort.
#' @noRd
is_effort <- function(x) !is.na(x) & (x == 0 | (x >= 1e-30 & x <= 1e30))

#' An undirected dyad has one exposure, whichever way it is read
#' @param effort (list) `rows`, `columns` and `dyads`.
#' @param whole (flag) Whether one number was given for the whole network.
#' @noRd
symmetric_effort <- function(effort, whole) {
  nodes <- effort$rows %||% effort$columns
  if (!identical(nodes, effort$columns %||% nodes) ||
    !(is.null(effort$dyads) || all(effort$dyads == t(effort$dyads)))) {
    abort_input("The {.arg effort} of an undirected network must be the same in both directions.")
  }
  # The whole network's exposure counts once, and not at both ends.
  if (whole) nodes <- sqrt(nodes)
  list(rows = nodes, columns = nodes, dyads = effort$dyads)
}

#' A network's effort with the nodes' names on it, so that it follows them
#' @param x (network) The network.
#' @param type (string) The type that it is to have.
#' @noRd
named_effort <- function(x, type) {
  if (!is.null(x$samples$effort) && !is.null(whole_effort(x))) {
    return(whole_effort(x))
  }
  effort <- x$effort
  if (!is.null(effort$rows)) names(effort$rows) <- rownames(x)
  if (!is.null(effort$columns)) names(effort$columns) <- colnames(x)
  if (!is.null(effort$dyads)) dimnames(effort$dyads) <- dimnames(x)
  if (type == "undirected" && xor(is.null(effort$rows), is.null(effort$columns))) {
    # A dyad then has the geometric mean of its two directions' exposures.
    effort[c("rows", "columns")] <- list(sqrt(effort$rows %||% effort$columns))
  }
  effort
}

#' The one exposure of all dyads that were watched; NULL if it varies, or without effort
#' @param x (network) The network.
#' @noRd
whole_effort <- function(x) {
  parts <- Filter(length, x$effort)
  even <- vapply(parts, function(effort) all(effort %in% c(0, max(effort))), NA)
  if (length(even) > 0 && all(even)) prod(vapply(parts, max, 1))
}

#' @inheritParams whole_effort
#' @noRd
has_uneven_effort <- function(x) !is.null(x$effort) && is.null(whole_effort(x))

#' Multiply every dyad's exposure by a factor
#' @param effort (list or NULL) A network's `effort`.
#' @param factor (number) The factor.
#' @param type (string) The network's type.
#' @noRd
scale_effort <- function(effort, factor, type) {
  if (is.null(effort)) {
    return(NULL)
  }
  both_ends <- type == "undirected" && !is.null(effort$rows)
  parts <- if (both_ends) c("rows", "columns") else which.max(lengths(effort) > 0)
  replace(effort, parts, lapply(effort[parts], `*`, if (both_ends) sqrt(factor) else factor))
}

#' A matrix of exposures as effort by row or by column where it is that, since those cost less
#' @param exposure (matrix) NA where a dyad was not observed.
#' @param type (string) The network's type.
#' @noRd
simplest_effort <- function(exposure, type) {
  given <- exposure[!is.na(exposure)]
  if (length(given) > 0 && all(given == given[1])) {
    return(list(rows = given[1]))
  }
  for (side in if (type == "undirected") NULL else 1:2) {
    by_node <- if (side == 1) exposure else t(exposure)
    first <- by_node[cbind(seq_len(nrow(by_node)), max.col(!is.na(by_node), "first"))]
    if (all(by_node == first, na.rm = TRUE)) {
      return(stats::setNames(list(replace(first, is.na(first), 0)), c("rows", "columns")[side]))
    }
  }
  list(dyads = exposure)
}
