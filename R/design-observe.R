# The arguments that each design reads.
design_arguments <- list(
  "dyad" = "rho",
  "node" = "rho",
  "covar-dyad" = c("coefficients", "covariates"),
  "covar-node" = c("coefficients", "covariates"),
  "snowball" = c("rho", "waves"),
  "double-standard" = "rho",
  "block-dyad" = c("rho", "labels"),
  "block-node" = c("rho", "labels"),
  "degree" = "coefficients"
)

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
#' A sampled node reveals all its dyads; in a directed network, only its outgoing ones, and its
#' degree and partners are those of its outgoing links. In a bipartite network both sides are
#' sampled. There `rho` may differ by side: `c(rows, columns)` for `"node"` and `"snowball"`, and
#' `list(rows, columns)` for `"block-node"`.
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
#' @param type (string or NULL) As in [as_network()].
#' @param ... Must be empty.
#' @return The network, with the design recorded in `origin$design`.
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
                          coefficients = NULL, waves = NULL, type = NULL) {
  check_no_dots(...)
  x <- one_network(x, type)
  check_choice(design, names(design_arguments))
  given <- Filter(Negate(is.null), list(
    rho = rho, labels = labels, covariates = covariates, coefficients = coefficients, waves = waves
  ))
  wanted <- design_arguments[[design]]
  unused <- setdiff(names(given), wanted)
  if (length(unused) > 0) {
    abort_input("The design {.val {design}} takes {.arg {wanted}}, and not {.arg {unused}}.")
  }
  if ("labels" %in% wanted) labels <- as_node_blocks(labels %||% x$origin$labels, x)
  if (design %in% c("double-standard", "degree")) {
    check_values(x, "binary", paste(design, "sampling"))
  }
  mask <- switch(design,
    "dyad" = block_dyad_mask(x, matrix(check_rates(rho, 1))),
    "block-dyad" = block_dyad_mask(x, as_pair_rates(rho, labels, x$type), labels),
    "double-standard" = double_standard_mask(x, check_rates(rho, 2)),
    "covar-dyad" = covariate_dyad_mask(x, covariates, coefficients),
    node_mask(x, sample_nodes(x, design, given, labels))
  )
  x <- with_mask(x, mask)
  x$origin$design <- c(list(name = design), given[setdiff(names(given), c("labels", "covariates"))])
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

#' @param rho (any) Must be a probability for each pair of blocks.
#' @param labels (list) The blocks of the rows and of the columns.
#' @param type (string) The network's type.
#' @noRd
as_pair_rates <- function(rho, labels, type) {
  blocks <- vapply(labels, max, integer(1))
  # A block may have no node in this network.
  if (is.matrix(rho)) blocks <- pmax(blocks, dim(rho))
  if (type != "bipartite") blocks[] <- max(blocks)
  as_block_matrix(rho, blocks, "rho", 0, 1, type)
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

#' A mask that lists the observed dyads or the missing ones, whichever should be fewer
#' @param x (network) The network.
#' @param rates (matrix) The probability of being observed, for each pair of blocks.
#' @param labels (list) The blocks of the rows and of the columns.
#' @noRd
block_dyad_mask <- function(x, rates, labels = lapply(x$dim, rep.int, x = 1L)) {
  if (expected_total(labels, rates) <= prod(x$dim) / 2) {
    c(list(form = "observed"), draw_pattern(labels, rates, x$type))
  } else {
    c(list(form = "missing"), draw_pattern(labels, 1 - rates, x$type))
  }
}

#' Sample all dyads as zeros, then decide again for the links
#' @param x (network) The network.
#' @param rho (numeric) The probabilities of observing a 0 and a 1.
#' @noRd
double_standard_mask <- function(x, rho) {
  mask <- block_dyad_mask(x, matrix(rho[1]))
  listed <- each_dyad_once(expand_columns(mask), x$type)
  links <- each_dyad_once(network_links(x), x$type)
  cell <- function(pairs) pairs$row + (pairs$column - 1) * as.double(x$dim[1])
  zeros <- !(cell(listed) %in% cell(links))
  ones <- (stats::runif(length(links$row)) < rho[2]) == (mask$form == "observed")
  pairs <- Map(function(a, b) c(a[zeros], b[ones]), listed, links[names(listed)])
  c(mask["form"], compress_pairs(pairs, x$dim, x$type))
}

#' @param x (network) The network.
#' @inheritParams observe_dyads
#' @noRd
covariate_dyad_mask <- function(x, covariates, coefficients) {
  terms <- dyad_covariates(covariates, x)
  check_cells(prod(x$dim) * max(length(terms), 1), "Sampling by dyad covariates")
  predictors <- covariate_values(terms, c(.row(x$dim)), c(.col(x$dim)))
  chances <- logistic_chances(predictors, coefficients)
  # A dyad that is already missing may lack its covariates.
  chances[is.na(chances)] <- 0
  seen <- draw_from_means(matrix(chances, x$dim[1]), value_law("bernoulli"), x$type)
  c(list(form = "observed"), call_core(core_links(seen))[c("start", "index")])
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

#' Flags of the sampled nodes: one vector, or the rows' and the columns' if bipartite
#' @param x (network) The network.
#' @param design (string) A design that samples nodes.
#' @param given (list) The user's arguments.
#' @param labels (list or NULL) The blocks of the rows and of the columns.
#' @noRd
sample_nodes <- function(x, design, given, labels) {
  sides <- if (x$type == "bipartite") 1:2 else 1L
  rho <- given$rho
  chances <- switch(design,
    "block-node" = {
      if (length(both_sides(rho)) != 2) abort_argument(rho, "rho", "list(rows, columns)")
      Map(function(rates, blocks) {
        check_rates(rates, max(length(rates), blocks))[blocks]
      }, order_sides(both_sides(rho))[sides], labels[sides])
    },
    "covar-node" = covariate_node_chances(x, given$covariates, given$coefficients, sides),
    "degree" = lapply(node_degrees(x)[sides], function(degree) {
      logistic_chances(cbind(degree), given$coefficients)
    }),
    as.list(rep_len(check_rates(rho, sides), length(sides)))
  )
  sampled <- Map(function(count, chance) stats::runif(count) < chance, x$dim[sides], chances)
  if (design == "snowball") {
    sampled <- roll_snowball(x, sampled, check_count(given$waves %||% 2, arg = "waves"))
  }
  sampled
}

#' The probabilities of sampling each side's nodes; a side without the covariates is not sampled
#' @param x (network) The network.
#' @param sides (integer) 1 for the rows, and 2 for the columns.
#' @inheritParams observe_dyads
#' @noRd
covariate_node_chances <- function(x, covariates, coefficients, sides) {
  predictors <- Map(node_covariates, list(covariates), list(x), c("rows", "columns")[sides])
  lacking <- vapply(predictors, ncol, integer(1)) == 0
  Map(function(values, skip) {
    if (skip) 0 else logistic_chances(values, coefficients)
  }, predictors, lacking & !all(lacking))
}

#' Add the partners of the sampled nodes, wave by wave
#' @param x (network) The network.
#' @param sampled (list of logical) The first wave, on one side or on both.
#' @param waves (integer) The number of waves, the first included.
#' @noRd
roll_snowball <- function(x, sampled, waves) {
  links <- network_links(x)
  from <- links$row
  to <- links$column
  if (x$type == "bipartite") {
    from <- c(links$row, links$column + x$dim[1])
    to <- c(links$column + x$dim[1], links$row)
  }
  reached <- unlist(sampled)
  degree <- tabulate(from, length(reached))
  first <- cumsum(degree) - degree + 1L
  to <- to[order(from)]
  newest <- which(reached)
  while (waves > 1 && length(newest) > 0) {
    partners <- to[sequence(degree[newest], first[newest])]
    newest <- unique(partners[!reached[partners]])
    reached[newest] <- TRUE
    waves <- waves - 1
  }
  unname(split(reached, rep(seq_along(sampled), lengths(sampled))))
}

#' @param x (network) The network.
#' @param sampled (list of logical) From `sample_nodes()`.
#' @noRd
node_mask <- function(x, sampled) {
  columns <- if (x$type == "directed") logical(x$dim[2]) else sampled[[length(sampled)]]
  list(form = "nodes", rows = sampled[[1]], columns = columns)
}
