# The search prices every pair of blocks, and keeps a partition for every size.
most_blocks <- 200

#' @param x (network) Must hold something that a block model could explain.
#' @noRd
check_fittable <- function(x) {
  if (min(x$dim) < 2) {
    abort_input("A block model needs at least 2 rows and 2 columns, and the network is
                 {x$dim[1]} x {x$dim[2]}.")
  }
  if (x$facts$observed == 0) {
    abort_input("No dyad of the network was observed: all are NA. Use 0 for an absent link.")
  }
  if (x$facts$links == 0) {
    abort_input("The network has no links: every observed value is 0, so there are no blocks.")
  }
}

#' The families to try, each of which can take the values
#' @param x (network) The network.
#' @param family (string or NULL) The user's choice.
#' @param trials (number, matrix or NULL) The binomial trials.
#' @noRd
candidate_families <- function(x, family, trials) {
  facts <- x$facts
  families <- if (!is.null(family)) {
    family
  } else if (!is.null(trials)) {
    "binomial"
  } else if (facts$binary) {
    "bernoulli"
  } else if (facts$minimum < 0) {
    "gaussian"
  } else if (facts$whole) {
    c("negative_binomial", "poisson")
  } else if (facts$links < facts$observed || facts$minimum == facts$maximum) {
    "hurdle"
  } else {
    c("gaussian", "exponential", "hurdle")
  }
  check_family_values(x, families[1], trials)
  families
}

#' @param x (network) Its values must be possible in the family.
#' @param family (string) The family.
#' @param trials (number, matrix or NULL) The binomial trials.
#' @noRd
check_family_values <- function(x, family, trials) {
  facts <- x$facts
  subject <- paste("The", family, "family")
  if (family != "gaussian") {
    kind <- if (family %in% count_families) "counts" else "nonnegative"
    check_values(x, if (family == "bernoulli") "binary" else kind, subject)
  } else if (all(facts$links == facts$observed, facts$minimum == facts$maximum)) {
    abort_input("{subject} needs values that vary, and all are {facts$minimum}.")
  }
  size <- max(facts$maximum, -facts$minimum)
  if (size < 1e-100 || (family %in% count_families && size > 1e15)) {
    abort_limit("{subject} cannot take values whose largest is {format(size)}. Rescale them.")
  }
  if (family == "exponential" && facts$links < facts$observed) {
    dyads <- first_zero(x)
    abort_input(c(
      "{subject} needs values above 0, but {describe_cell(x, dyads$row, dyads$column)} holds 0.",
      i = "For zeros among positive weights, use {.code family = \"hurdle\"}."
    ))
  }
  if (family == "binomial") check_successes(x, trials)
}

#' @param x (network) Its counts must not exceed their trials.
#' @param trials (number or matrix) The binomial trials.
#' @noRd
check_successes <- function(x, trials) {
  links <- network_links(x)
  most <- dyad_trials(trials, links$row, links$column)
  over <- which(links$value > most)[1]
  if (!is.na(over)) {
    abort_input("{describe_cell(x, links$row[over], links$column[over])} holds
                 {links$value[over]}, which is more than its {most[over]} {.arg trials}.")
  }
}

#' The `row` and `column` of an observed 0
#' @param x (network) One that has some.
#' @noRd
first_zero <- function(x) {
  # A sample this large holds about 50 zeros, or all dyads.
  limit <- 50 * x$facts$observed / (x$facts$observed - x$facts$links)
  dyads <- call_core(core_sbm_sample_dyads(x, limit, 0L))
  lapply(dyads[c("row", "column")], `[`, match(0, dyads$value))
}

#' @param trials (any) Must be NULL, a whole number, or a matrix of them.
#' @param family (string or NULL) The user's choice.
#' @param x (network) The network.
#' @noRd
as_trials <- function(trials, family, x) {
  if (is.null(trials)) {
    if (identical(family, "binomial")) abort_input("The binomial family needs {.arg trials}.")
    return(NULL)
  }
  if (!identical(family %||% "binomial", "binomial")) {
    abort_input("{.arg trials} is for {.code family = \"binomial\"}, and the family is {family}.")
  }
  if (is.null(dim(trials))) {
    return(check_count(trials))
  }
  trials <- dyad_matrix(trials, x, "trials")
  usable <- !is.na(trials) & trials >= 1 & trials <= 1e15 & trials == round(trials)
  bad <- which(!usable & !is.na(observed_values(x)), arr.ind = TRUE)
  if (nrow(bad) > 0) {
    abort_input(c(
      "{describe_cell(x, bad[1, 1], bad[1, 2])} is observed, and has
       {trials[bad[1, , drop = FALSE]]} {.arg trials}.",
      i = "Give a whole number from 1, or set the dyad to NA."
    ))
  }
  replace(trials, !usable, 0)
}

#' The network's matrix, with NA wherever there is no observed dyad
#' @param x (network) The network.
#' @noRd
observed_values <- function(x) {
  values <- as.matrix(x)
  if (x$type != "bipartite") diag(values) <- NA
  values
}

#' The trials of some dyads; 1 outside the binomial family
#' @param trials (number, matrix or NULL) The fit's.
#' @param row,column (integer) The dyads.
#' @noRd
dyad_trials <- function(trials, row, column) {
  if (is.matrix(trials)) trials[cbind(row, column)] else rep(as.double(trials %||% 1), length(row))
}

#' Known blocks: for each side NULL, or `code` (from 1, or NA) and the `levels` that they stand for
#' @param labels (any) The user's argument.
#' @param x (network) The network.
#' @noRd
as_known_labels <- function(labels, x) {
  if (is.null(labels)) {
    return(list(rows = NULL, columns = NULL))
  }
  if (x$type == "bipartite" && !is.list(labels)) {
    abort_argument(labels, "labels", "list(rows = , columns = ), for a bipartite network")
  }
  Map(known_side, as_sides(labels, x, "labels"), c("rows", "columns"), list(x))
}

#' @param labels (any) One side's.
#' @param side (string) Which.
#' @param x (network) The network.
#' @noRd
known_side <- function(labels, side, x) {
  if (is.null(labels)) {
    return(NULL)
  }
  nodes <- node_names(x, side)
  usable <- is_plain_vector(labels)
  if (usable && !is.null(names(labels))) {
    absent <- "{.arg labels} names {list_names(absent)}, which the network does not have."
    labels <- labels[match(seq_along(nodes), match_nodes(names(labels), nodes, absent))]
  }
  if (!usable || length(labels) != length(nodes)) {
    abort_argument(labels, "labels", sprintf("a block or NA for each of %d nodes", length(nodes)))
  }
  levels <- sort(unique(unname(labels)), method = "radix")
  if (length(levels) > most_blocks) {
    abort_limit("{.arg labels} names {length(levels)} blocks, and the limit is {most_blocks}.")
  }
  if (length(levels) > 0) list(code = match(labels, levels), levels = as.vector(levels))
}

#' The sizes that each side may take, rising; none stands for any
#' @param blocks (any) The user's argument.
#' @param known (list) From `as_known_labels()`.
#' @param x (network) The network.
#' @noRd
as_allowed_blocks <- function(blocks, known, x) {
  Map(function(sizes, known, nodes) {
    if (is.null(sizes)) {
      return(integer())
    }
    if (!is.numeric(sizes) || length(sizes) == 0) abort_argument(sizes, "blocks", "whole numbers")
    for (size in unique(sizes)) check_count(size, arg = "blocks")
    least <- length(known$levels)
    most <- if (is.null(known)) nodes else least + sum(is.na(known$code))
    possible <- sort(unique(as.integer(sizes[sizes >= least & sizes <= most])))
    if (length(possible) == 0) {
      abort_input("{.arg blocks} is {toString(sizes, width = 40)}, but these {nodes} nodes
                   {if (least > 0) 'with their known labels ' else ''}can make from {max(least, 1)}
                   to {most} blocks.")
    }
    if (max(possible) > most_blocks) {
      abort_limit("{.arg blocks} goes up to {max(possible)}, and the limit is {most_blocks}.")
    }
    possible
  }, as_sides(blocks, x, "blocks"), known, x$dim)
}

#' Flags of the nodes that have no observed dyad
#' @param observed (list) The number of observed dyads of each row and column.
#' @param x (network) The network.
#' @noRd
find_isolated <- function(observed, x) {
  isolated <- lapply(observed, `==`, 0)
  if (x$type == "bipartite") isolated else both_sides(isolated$rows & isolated$columns)
}
