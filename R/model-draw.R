# A draw is held sparsely if it has more dyads than this, and a lower expected density.
sparse_draw <- list(dyads = 1e5, density = 0.1)

#' Draw a network from a model
#'
#' A large network in which fewer than a tenth of the dyads are expected to be links is drawn in
#' time and memory proportional to its nodes and links, and stays sparse. Either way, the result is
#' refused if it would hold more than `getOption("exchnet.max_cells")` values.
#'
#' @param model (`exchnet_model`) From [bedd_model()], [graphon_model()], [sbm_model()] or
#'   [fit_bedd()].
#' @param size (integer) `c(rows, columns)`, or the number of nodes of a one-mode or square network.
#'   A fitted model has its network's size by default.
#' @return A network, as from [as_network()]. Its `origin` holds what was drawn on the way: the
#'   `labels` of a block model's nodes; or `lambda`, with a BEDD model's `weights` or a graphon's
#'   `positions`. Where the rows and the columns have their own, these are lists of the two.
#' @examples
#' set.seed(1)
#' draw_network(bedd_model(lambda = 1, F2 = 3, G2 = 2), c(30, 40))
#'
#' sparse <- sbm_model(c(0.5, 0.5), matrix(c(8, 1, 1, 8), 2) / 10000)
#' draw_network(sparse, 10000)
#' @family models
#' @export
draw_network <- function(model, size = NULL) {
  check_model(if (!missing(model)) model, "model")
  draw_model(model, as_size(size %||% model[["size"]], model$type))
}

#' @param size (any) Must be the size of a network of that type. It is returned as rows and columns.
#' @param type (string) The network's type.
#' @param arg (string) The argument's name.
#' @noRd
as_size <- function(size, type, arg = "size") {
  if (!is.numeric(size) || !(length(size) %in% 1:2)) {
    abort_argument(size, arg, "c(rows, columns), or a number of nodes")
  }
  if (length(size) == 2 && !is.null(names(size))) size <- order_sides(size)
  size <- rep_len(as.double(size), 2)
  for (count in size) check_count(count, min = if (type == "bipartite") 1 else 2, arg = arg)
  if (type != "bipartite" && size[1] != size[2]) {
    abort_input("The model is {type}, so {.arg {arg}} is one number, not {toString(size)}.")
  }
  # A node takes several vectors of its own.
  check_cells(5 * sum(size), "A network with this many nodes")
  size
}

#' @param model (`exchnet_model`) A checked model.
#' @param size (numeric) Rows and columns.
#' @noRd
draw_model <- function(model, size) {
  if (inherits(model, "exchnet_sbm_model")) {
    draw_labels <- function(shares, count) sample.int(length(shares), count, TRUE, shares)
    labels <- if (model$type == "bipartite") {
      Map(draw_labels, model$proportions, size)
    } else {
      draw_labels(model$proportions, size[1])
    }
    x <- draw_from_blocks(labels, model$means, model, model$type, presence = model$presence)
    x$origin <- list(labels = labels)
    return(x)
  }
  bedd <- inherits(model, "exchnet_bedd_model")
  lambda <- draw_lambda(model)
  u <- stats::runif(size[1])
  v <- if (model$type == "bipartite") stats::runif(size[2]) else u
  if (bedd) {
    weights <- list(
      rows = evaluate_weights(model$f, list(u), "f"),
      columns = evaluate_weights(model$g, list(v), "g")
    )
    labels <- list(rows = rep.int(1L, size[1]), columns = rep.int(1L, size[2]))
    x <- draw_from_blocks(labels, matrix(dyad_mean(model, lambda)), model, model$type, weights)
    if (model$type == "undirected") weights <- weights$rows
    x$origin <- list(lambda = lambda, weights = weights)
  } else {
    x <- draw_graphon(model, lambda, u, v)
    positions <- if (model$type == "bipartite") list(rows = u, columns = v) else u
    x$origin <- list(lambda = lambda, positions = positions)
  }
  x
}

#' Draw a network given its nodes' blocks
#' @param labels (integer, or a list of the rows' and the columns') The blocks.
#' @param means (matrix) The mean of each pair of blocks.
#' @param law (list) From `value_law()`.
#' @param type (string) The network's type.
#' @param weights (NULL, or shaped as `labels`) Factors of the means of each node's dyads.
#' @param presence (matrix or NULL) A hurdle's probabilities of a positive value.
#' @noRd
draw_from_blocks <- function(labels, means, law, type, weights = NULL, presence = NULL) {
  labels <- both_sides(labels)
  weights <- both_sides(weights)
  size <- lengths(labels, use.names = FALSE)
  if (!is.null(presence)) {
    pairs <- draw_pairs(labels, presence, type)
    mean <- (means / presence)[cbind(labels[[1]][pairs$row], labels[[2]][pairs$column])] *
      (weights[[1]][pairs$row] %||% 1) * (weights[[2]][pairs$column] %||% 1)
    values <- compress_pairs(pairs, size, type, draw_values(mean, law))
    return(new_network(values, type, size))
  }
  heaviest <- range(weights[[1]] %||% 1) * range(weights[[2]] %||% 1)
  largest <- max(means) * heaviest[2]
  check_drawable(c(min(means), max(means), heaviest, largest), law)
  counts <- family_of(law)$counts
  links <- if (counts && prod(size) > sparse_draw$dyads) expected_total(labels, means, weights)
  sparse <- isTRUE(links < sparse_draw$density * prod(size))
  check_cells(if (sparse) round(links) else prod(size), "The network", copies = 1 + 4 * sparse)
  # An overdispersed count has a tail like exp(-dispersion * count / mean).
  small <- counts && largest * (1 + 100 / min(law$dispersion, 1)) < 1e9
  storage <- if (sparse) "sparse" else if (small) "integer" else "double"
  values <- call_core(core_draw_blocks(labels, weights, means, law, type, storage))
  new_network(values, type, size)
}

#' The sum of the means of all dyads, which bounds the expected number of links
#' @param labels,weights (list) Those of the rows and of the columns; weights may be NULL.
#' @param means (matrix) The mean of each pair of blocks.
#' @noRd
expected_total <- function(labels, means, weights = list(NULL, NULL)) {
  totals <- Map(function(label, weight, blocks) {
    if (is.null(weight)) tabulate(label, blocks) else sum_by(weight, label, blocks)
  }, labels, weights, dim(means))
  drop(crossprod(totals[[1]], means %*% totals[[2]]))
}

#' Pick dyads independently, as compressed columns
#' @param labels (list) The blocks of the rows and of the columns.
#' @param chances (matrix) The probability for each pair of blocks.
#' @param type (string) The network's type.
#' @noRd
draw_pattern <- function(labels, chances, type) {
  check_cells(round(expected_total(labels, chances)), "The list of dyads")
  weights <- list(rows = NULL, columns = NULL)
  pattern <- call_core(core_draw_blocks(labels, weights, chances, coin_law(), type, "sparse"))
  pattern[c("start", "index")]
}

#' The same as a list of `row` and `column`, with an undirected dyad once
#' @inheritParams draw_pattern
#' @noRd
draw_pairs <- function(labels, chances, type) {
  each_dyad_once(expand_columns(draw_pattern(labels, chances, type)), type)
}

#' Draw a network given the mean of every dyad
#' @param means (matrix) The means. Of an undirected network, the upper triangle is used.
#' @param law (list) From `value_law()`.
#' @param type (string) The network's type.
#' @noRd
draw_from_means <- function(means, law, type) {
  dimnames(means) <- NULL
  if (type != "bipartite") diag(means) <- 0
  values <- draw_values(means, law)
  if (type != "bipartite") diag(values) <- 0
  if (type == "undirected") values[lower.tri(values)] <- t(values)[lower.tri(values)]
  new_network(values, type)
}

#' @param model (graphon model) The model.
#' @param lambda (number) Its intensity.
#' @param u,v (numeric) The positions of the rows and of the columns.
#' @noRd
draw_graphon <- function(model, lambda, u, v) {
  size <- c(length(u), length(v))
  labels <- lapply(size, rep.int, x = 1L)
  # The graphon is only evaluated on a sample of dyads, taken at a rate that bounds every mean. The
  # bound comes from a grid, so it is raised if the sample shows a peak that the grid missed.
  chance <- 1.25 * lambda * model$largest
  while (prod(size) > sparse_draw$dyads && chance < 2 * sparse_draw$density) {
    pairs <- draw_pairs(labels, matrix(chance), model$type)
    means <- lambda * evaluate_weights(model$w, list(u[pairs$row], v[pairs$column]), "w")
    if (all(means <= chance)) {
      value <- draw_values(means, model, chance)
      links <- lapply(pairs, `[`, value > 0)
      values <- compress_pairs(links, size, model$type, value[value > 0])
      return(new_network(values, model$type, size))
    }
    chance <- 2 * max(means)
  }
  check_cells(prod(size), "The network", copies = 4)
  draw_from_means(lambda * graphon_matrix(model$w, u, v), model, model$type)
}
