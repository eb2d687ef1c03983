#' The diagnostics that depend only on a block model's parameters
#' @param model (`exchnet_sbm` or block model) Its parameters.
#' @param tolerance (number) The relative difference below which two numbers are equal.
#' @noRd
parameter_diagnostics <- function(model, tolerance) {
  shares <- both_sides(model$proportions)
  means <- model$means
  law <- value_law(model$family, model$dispersion, model$trials)
  if (is.matrix(law$trials)) {
    # Such a fit holds its means for one trial.
    law$trials <- mean(law$trials[!is.na(observed_values(model$network))])
    means <- means * law$trials
  }
  # Means that may be any number are compared on the scale of the noise, whatever their origin.
  if (is_additive(family_of(law))) {
    means <- means - min(means) + sqrt(family_of(law)$variance(0, law))
  }
  check_cells(10 * max(dim(means)) * length(means), "Comparing this many blocks")
  margin <- c(
    rows = smallest_gap(means %*% shares$columns, tolerance),
    columns = smallest_gap(shares$rows %*% means, tolerance)
  )
  presence <- model$presence %||% array(1, dim(means))
  classes <- paste(equal_classes(means, tolerance), equal_classes(presence, tolerance))
  dim(classes) <- dim(means)
  rows <- block_divergences(means, presence, classes, law)
  columns <- block_divergences(t(means), t(presence), t(classes), law)
  closest <- function(apart) if (nrow(apart) > 1) min(apart[row(apart) != col(apart)]) else NA_real_
  list(
    margin = if (model$type == "undirected") margin[["rows"]] else margin,
    distinctness = if (model$type == "bipartite") {
      c(rows = closest(rows), columns = closest(columns))
    } else {
      closest(pmax(rows, columns))
    },
    symmetries = count_symmetries(parameter_colours(shares, classes, model$type, tolerance)),
    smallest_proportion = min(unlist(shares))
  )
}

#' @param values (numeric) Numbers; one alone gives NA.
#' @param tolerance (number) The relative difference that counts as 0.
#' @noRd
smallest_gap <- function(values, tolerance) {
  if (length(values) < 2) {
    return(NA_real_)
  }
  if (anyDuplicated(equal_classes(values, tolerance))) 0 else min(diff(sort(values)))
}

#' Number values so that equal ones share a number
#' @inheritParams smallest_gap
#' @noRd
equal_classes <- function(values, tolerance) {
  sorted <- sort(values)
  starts <- c(TRUE, diff(sorted) > tolerance * abs(sorted[-1]))
  findInterval(values, sorted[starts])
}

#' For each two row blocks, the largest divergence between their dyads with one column block
#' @param means,presence (matrix) The parameters of each pair of blocks.
#' @param classes (character matrix) The same for pairs of blocks whose parameters are equal.
#' @param law (list) From `value_law()`.
#' @noRd
block_divergences <- function(means, presence, classes, law) {
  blocks <- nrow(means)
  from <- rep(seq_len(blocks), blocks)
  to <- rep(seq_len(blocks), each = blocks)
  apart <- divergence(law, means[from, ], means[to, ], presence[from, ], presence[to, ])
  apart[classes[from, ] == classes[to, ]] <- 0
  matrix(apply(matrix(apart, blocks^2), 1, max), blocks)
}

#' The Kullback-Leibler divergence from one law of a family to another
#' @param law (list) From `value_law()`.
#' @param a,b (numeric) The two means.
#' @param present_a,present_b (numeric) A hurdle's two probabilities of a positive value.
#' @noRd
divergence <- function(law, a, b, present_a, present_b) {
  with_presence <- function(presence) c(law, list(presence = presence))
  family_of(law)$divergence(a, b, with_presence(present_a), with_presence(present_b))
}

#' The parameters as a square matrix of colours, whose automorphisms are their symmetries
#' @param shares (list) The proportions of the row and of the column blocks.
#' @param type (string) The network's type.
#' @param tolerance (number) The relative difference that counts as 0.
#' @inheritParams block_divergences
#' @noRd
parameter_colours <- function(shares, classes, type, tolerance) {
  colours <- classes
  own <- equal_classes(shares$rows, tolerance)
  if (type == "bipartite") {
    own <- c(own, -equal_classes(shares$columns, tolerance))
    colours <- matrix("", length(own), length(own))
    colours[seq_len(nrow(classes)), -seq_len(nrow(classes))] <- classes
  }
  diag(colours) <- paste(diag(colours), own, sep = "/")
  matrix(match(colours, colours), nrow(colours))
}

#' The number of permutations that leave a matrix as it is; NA if the search is too long
#'
#' It is the product, over the nodes in turn, of the number of places where a node can go while the
#' earlier ones stay put. So 20 interchangeable blocks need 190 searches, and not 20! of them.
#' @param colours (integer matrix) Square.
#' @noRd
count_symmetries <- function(colours) {
  nodes <- seq_len(nrow(colours))
  profile <- vapply(nodes, function(node) {
    toString(c(colours[node, node], sort(colours[node, ]), sort(colours[, node])))
  }, character(1))
  # allowed[i, j] says that node i may still go to place j.
  allowed <- outer(profile, profile, `==`)
  budget <- list2env(list(steps = 2e8 / (length(colours) + 5000)))
  count <- 1
  for (node in nodes) {
    places <- setdiff(which(allowed[node, ]), node)
    count <- count * (1 + sum(vapply(places, can_move, NA, node, allowed, colours, budget)))
    allowed <- pin_node(node, node, allowed, colours)
  }
  if (budget$steps < 0 || !is.finite(count)) NA_real_ else count
}

#' The places that are left to the nodes once one of them is moved
#' @param place,node (integer) The move.
#' @param allowed (logical matrix) The places that each node had.
#' @inheritParams count_symmetries
#' @noRd
pin_node <- function(place, node, allowed, colours) {
  nodes <- seq_len(nrow(colours))
  allowed & outer(colours[node, ], colours[place, ], `==`) &
    outer(colours[, node], colours[, place], `==`) & outer(nodes == node, nodes == place, `==`)
}

#' Whether some symmetry makes a move
#' @inheritParams pin_node
#' @param budget (environment) Holds the `steps` that the search has left.
#' @noRd
can_move <- function(place, node, allowed, colours, budget) {
  budget$steps <- budget$steps - 1
  if (budget$steps < 0) {
    return(FALSE)
  }
  allowed <- pin_node(place, node, allowed, colours)
  choices <- rowSums(allowed)
  # Keeping the other nodes in order works at once for interchangeable blocks.
  guess <- integer(0)
  for (other in seq_along(choices)) guess[other] <- setdiff(which(allowed[other, ]), guess)[1]
  if (identical(colours[guess, guess], colours)) {
    return(TRUE)
  }
  open <- which(choices > 1)[1]
  works <- function(place) can_move(place, open, allowed, colours, budget)
  min(choices) > 0 && !is.na(open) && !is.na(Position(works, which(allowed[open, ])))
}
