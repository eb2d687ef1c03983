#' A stochastic block model
#'
#' Each node falls in a block, independently. Given the blocks, the dyads are independent, and the
#' mean of each depends only on the blocks of its two ends.
#'
#' @param proportions (numeric) The probability of each block; they must add up to 1. For a
#'   bipartite model, `list(rows, columns)`.
#' @param means (numeric matrix) The expected value of a dyad from each block (row) to each block
#'   (column). It counts a hurdle's zeros, and is `trials` times the probability for binomial
#'   values.
#' @param family (string) `"bernoulli"`, `"poisson"`, `"negative_binomial"`, `"binomial"`,
#'   `"gaussian"`, `"exponential"`, `"hurdle"` (zeros, and gamma weights) or `"lognormal_hurdle"`.
#'   `NULL` takes Bernoulli if the means are probabilities, Gaussian if one is negative, and
#'   otherwise Poisson.
#' @param type (string) `"undirected"`, `"directed"` or `"bipartite"`. `NULL` takes bipartite if
#'   `proportions` is a list, undirected if `means` is symmetric, and otherwise directed.
#' @param dispersion (number) The negative binomial size, the Gaussian variance, the shape of a
#'   hurdle's gamma weights, or the variance of the logs of its lognormal ones; 1 by default.
#' @param trials (integer) The number of binomial trials.
#' @param presence (number, or a matrix like `means`) For a hurdle, the probability that a dyad is
#'   not 0.
#' @return An [exchnet_model], which holds these arguments.
#' @examples
#' model <- sbm_model(c(0.4, 0.6), matrix(c(0.4, 0.1, 0.1, 0.3), 2))
#' model
#' x <- draw_network(model, 100)
#' table(x$origin$labels)
#'
#' web <- sbm_model(list(c(0.5, 0.5), c(0.2, 0.8)), matrix(c(4, 1, 0.5, 2), 2), "negative_binomial")
#' draw_network(web, c(20, 30))
#' @family models
#' @export
sbm_model <- function(proportions, means, family = NULL, type = NULL, dispersion = NULL,
                      trials = NULL, presence = NULL) {
  if (missing(proportions) || missing(means)) {
    abort_input("A block model needs both {.arg proportions} and {.arg means}.")
  }
  type <- type %||% if (is.list(proportions)) "bipartite"
  if (!is.null(type)) check_choice(type, network_types)
  proportions <- as_proportions(proportions, identical(type, "bipartite"))
  blocks <- lengths(both_sides(proportions))
  means <- as_block_matrix(means, blocks, "means", -1e80, 1e80)
  type <- type %||% if (isSymmetric(means)) "undirected" else "directed"
  law <- as_value_law(family %||% default_model_family(means), dispersion, trials, model_families)
  family <- family_of(law)
  lowest <- switch(family$values, any = -Inf, positive = 1e-80, 0)
  means <- as_block_matrix(means, blocks, "means", lowest, largest_mean(law), type)
  has_presence <- function(family) "presence" %in% family$pair_parameters
  if (has_presence(family)) {
    presence <- as_presence(presence, means, type)
  } else if (!is.null(presence)) {
    abort_input("{.arg presence} is for {.code {name_families(has_presence)}}, and the family is
                 {family$name}.")
  }
  new_model("exchnet_sbm_model", type, law, list(
    proportions = proportions, means = means, presence = presence
  ))
}

#' @param proportions (any) Must be block probabilities, for each side if `bipartite`.
#' @param bipartite (flag) Whether the model has two sides.
#' @noRd
as_proportions <- function(proportions, bipartite) {
  if (bipartite) {
    if (length(both_sides(proportions)) != 2) {
      abort_argument(proportions, "proportions", "a list of two: the rows' and the columns'")
    }
    return(lapply(order_sides(both_sides(proportions)), as_proportions, FALSE))
  }
  if (!is.numeric(proportions) || !all(is.finite(proportions) & proportions > 0)) {
    abort_argument(proportions, "proportions", "a vector of positive numbers")
  }
  if (abs(sum(proportions) - 1) > 1e-6) {
    abort_input("{.arg proportions} must add up to 1, not {format(sum(proportions))}.")
  }
  as.double(proportions) / sum(proportions)
}

#' @param values (any) Must hold a number in the range for each pair of blocks.
#' @param blocks (integer) The numbers of row and of column blocks.
#' @param arg (string) The argument's name.
#' @param min,max (number) The range.
#' @param type (string) The network's type; if undirected, the matrix must be symmetric.
#' @noRd
as_block_matrix <- function(values, blocks, arg, min, max, type = "directed") {
  blocks <- unname(blocks)
  if (all(is.vector(values, "numeric"), min(blocks) == 1, length(values) == prod(blocks))) {
    values <- matrix(values, blocks[1])
  }
  if (!is.numeric(values) || !identical(dim(values), as.integer(blocks))) {
    wanted <- sprintf("a %d x %d matrix, for the pairs of blocks", blocks[1], blocks[2])
    abort_argument(values, arg, wanted)
  }
  values <- matrix(as.double(values), blocks[1])
  for (bad in utils::head(which(is.na(values) | values < min | values > max), 1)) {
    cell <- sprintf("%s[%s]", arg, toString(arrayInd(bad, blocks)))
    check_number(values[bad], min, max, arg = cell)
  }
  if (type == "undirected" && any(abs(values - t(values)) > 1e-10 * abs(values))) {
    abort_input("{.arg {arg}} must be symmetric for an undirected network. Is it directed?")
  }
  values
}

#' @param presence (any) Must give the probability of a positive value for each pair of blocks.
#' @param means (matrix) The means.
#' @param type (string) The network's type.
#' @noRd
as_presence <- function(presence, means, type) {
  if (is_number(presence)) presence <- presence * (means > 0)
  presence <- as_block_matrix(presence, dim(means), "presence", 0, 1, type)
  if (any((presence == 0) != (means == 0))) {
    abort_input("{.arg presence} must be 0 for exactly the pairs of blocks whose mean is 0.")
  }
  presence
}
