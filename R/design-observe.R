#' Hide dyads by a sampling design
#'
#' Imitates a survey that did not observe every pair. The dyads that it misses become `NA`, and
#' those that were `NA` stay so.
#'
#' | `design` | What is sampled | With what probability |
#' |---|---|---|
#' | `"dyad"` | dyads | `rho` |
#' | `"double-standard"` | dyads of a 0/1 network | `rho[1]` for a 0, `rho[2]` for a 1 |
#' | `"block-dyad"` | dyads | `rho[q, l]` from block `q` to block `l` |
#' | `"covar-dyad"` | dyads | logistic in the `covariates` |
#' | `"node"` | nodes | `rho` |
#' | `"block-node"` | nodes | `rho[q]` in block `q` |
#' | `"covar-node"` | nodes | logistic in the `covariates` |
#' | `"degree"` | nodes of a 0/1 network | logistic in the node's degree |
#' | `"snowball"` | nodes | `rho` in the first wave; each later wave adds all partners |
#'
#' A sampled node reveals all its dyads; in a directed network, only its outgoing ones unless
#' `incoming` is set, and its degree and partners are those of its outgoing links. In a bipartite
#' network both sides are sampled. There `rho` may differ by side: `c(rows, columns)` for `"node"`
#' and `"snowball"`, and `list(rows, columns)` for `"block-node"`.
#'
#' A sparse network stays sparse. The designs that sample nodes cost time and memory in proportion
#' to the nodes and links. The others also list the observed or the missing dyads, whichever are
#' fewer, except `"covar-dyad"`, which visits every dyad.
#'
#' @param x (network) Anything that [as_network()] takes.
#' @param design (string) A name from the table, as in the `sampling` argument of [fit_sbm()].
#' @param rho (numeric) The probabilities of being observed.
#' @param labels (vector, or `list(rows, columns)`) Each node's block, as numbers from 1 or as a
#'   factor; matched by name if named. By default, the true blocks of a network that was drawn from
#'   an [sbm_model()].
#' @param covariates (formula or list) As the `sampling_covariates` of [fit_sbm()].
#' @param coefficients (numeric) The intercept, then a slope for each covariate or for the degree,
#'   on the logit scale.
#' @param waves (integer) The number of snowball waves, the first included; 2 by default.
#' @param incoming (flag) Whether a sampled node of a directed network also reveals its incoming
#'   dyads. It is for the designs that sample nodes, other than `"degree"`.
#' @param type (string or NULL) As in [as_network()].
#' @param ... Must be empty.
#' @return The network, with the design recorded in `origin$design`, where [fit_sbm()] finds it.
#' @examples
#' set.seed(1)
#' x <- draw_network(sbm_model(c(0.4, 0.6), matrix(c(0.4, 0.1, 0.1, 0.3), 2)), 60)
#' observe_dyads(x, rho = 0.5)
#' observe_dyads(x, "double-standard", rho = c(0.3, 0.9))
#' observe_dyads(x, "block-node", rho = c(0.2, 0.8))
#' observe_dyads(x, "degree", coefficients = c(-3, 0.2))
#' @family networks
#' @export
observe_dyads <- function(x, design = "dyad", rho = NULL, ..., labels = NULL, covariates = NULL,
                          coefficients = NULL, waves = NULL, incoming = FALSE, type = NULL) {
  check_no_dots(...)
  x <- one_network(x, type)
  design <- designs[[check_choice(design, names(designs))]]
  given <- Filter(Negate(is.null), list(
    rho = rho, labels = labels, covariates = covariates, coefficients = coefficients, waves = waves
  ))
  unused <- setdiff(names(given), design$arguments)
  if (length(unused) > 0) {
    abort_input("The design {.val {design$name}} takes {.arg {design$arguments}}, and not
                 {.arg {unused}}.")
  }
  if (check_flag(incoming) && !can_reveal_incoming(design, x)) {
    abort_input("{.arg incoming} is for a directed network whose nodes are sampled, not by degree.")
  }
  if (design$follows_values) check_values(x, "binary", paste(design$name, "sampling"))
  settings <- given[setdiff(names(given), c("labels", "covariates"))]
  if (!is.null(design$predictors)) settings$predictors <- design$predictors(covariates, x)
  if ("labels" %in% design$arguments) labels <- as_node_blocks(labels %||% x$origin$labels, x)
  record <- c(list(name = design$name), settings)
  record$after <- x$origin$design
  mask <- design$draw(x, c(settings, list(labels = labels)))
  if (incoming) mask$columns <- mask$rows
  x <- with_mask(x, mask)
  x$origin$design <- record
  x
}

#' @param rho (any) Must be probabilities.
#' @param lengths (integer) How many are allowed.
#' @noRd
check_rates <- function(rho, lengths) {
  if (!is.numeric(rho) || !(length(rho) %in% lengths)) {
    wanted <- paste(lengths, collapse = " or ")
    abort_argument(rho, "rho", paste(wanted, if (wanted == "1") "probability" else "probabilities"))
  }
  for (rate in rho) check_number(rate, 0, 1, arg = "rho")
  as.double(rho)
}

#' The blocks of the rows and of the columns, as integers
#' @param labels (any) Must give each node a block.
#' @param x (network) The network.
#' @noRd
as_node_blocks <- function(labels, x) {
  if (is.list(labels) != (x$type == "bipartite") || length(both_sides(labels)) != 2) {
    wanted <- if (x$type == "bipartite") "list(rows, columns) of blocks" else "a vector of blocks"
    abort_argument(labels, "labels", wanted)
  }
  Map(side_blocks, order_sides(both_sides(labels)), c("rows", "columns"), list(x))
}

#' @param blocks (any) Must give each node of one side a block.
#' @param side (string) `"rows"` or `"columns"`.
#' @param x (network) The network.
#' @noRd
side_blocks <- function(blocks, side, x) {
  if (!is.null(names(blocks))) {
    absent <- setdiff(node_names(x, side), names(blocks))
    if (length(absent) > 0) abort_input("{.arg labels} is named, but lacks {.val {absent}}.")
    blocks <- blocks[node_names(x, side)]
  }
  if (is.factor(blocks)) blocks <- as.integer(blocks)
  count <- nrow(x$nodes[[side]])
  if (!is.numeric(blocks) || length(blocks) != count || !all(blocks %in% seq_len(1e4))) {
    abort_argument(blocks, "labels", sprintf("a block number from 1 for each of %d nodes", count))
  }
  as.integer(blocks)
}
