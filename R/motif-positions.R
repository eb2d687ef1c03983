#' How often each node holds each position in a motif
#'
#' The 44 bipartite motifs of two to six nodes have 148 distinct positions, numbered as in Simmons
#' et al. (2019). A node's counts in them describe its role in the web. Each count is of induced
#' copies: a set of nodes holds one motif at most.
#'
#' With missing dyads the counts are estimates, cut off at 0, and assume that dyads are missing
#' completely at random. A count is then `NA` if too few of the node's dyads were observed.
#'
#' @section One-mode networks:
#' An undirected network has the 73 orbits of Przulj (2007), `orbit0` (the degree) to `orbit72`, as
#' the package orca numbers them. A directed network has 30 positions, numbered in the order of the
#' triads. Other programs number those differently. The food-web names are for links that point
#' from prey to predator.
#'
#' | Triad | Links | Positions |
#' |---|---|---|
#' | `021D` | b <- a -> b | 1 a, the shared prey; 2 b, a competitor |
#' | `021U` | a -> b <- a | 3 a, one of two prey; 4 b, the shared predator |
#' | `021C` | a -> b -> c | 5 a, the base of a chain; 6 b, its middle; 7 c, its top |
#' | `111D` | a <-> b <- c | 8 a; 9 b; 10 c |
#' | `111U` | a <-> b -> c | 11 a; 12 b; 13 c |
#' | `030T` | a -> b -> c, a -> c | 14 a, the base; 15 b, the middle; 16 c, the omnivore |
#' | `030C` | a -> a -> a -> the first | 17 a |
#' | `201` | a <-> b <-> a | 18 a; 19 b |
#' | `120D` | b <- a -> b, b <-> b | 20 a; 21 b |
#' | `120U` | a -> b <- a, a <-> a | 22 a; 23 b |
#' | `120C` | a -> b -> c, a <-> c | 24 a; 25 b; 26 c |
#' | `210` | a -> b <-> c, a <-> c | 27 a; 28 b; 29 c |
#' | `300` | all mutual | 30 |
#'
#' @inheritSection motif_frequencies Large counts and limits
#' @inheritParams motif_frequencies
#' @param x (network) A network, or anything that [as_network()] takes. A positive value is a link.
#' @param normalise (string) What each count is divided by: `"none"`; the node's counts in `"all"`
#'   positions; its counts in motifs with as many nodes (`"size_class"`), with as many rows and as
#'   many columns (`"level_size"`), or in the same `"motif"`; or the counts of all nodes in that
#'   `"position"`. A share of nothing is 0.
#' @return A list of two matrices, `rows` and `columns`, with a line for each node and a column for
#'   each position. A node has 0 in the positions of the other side. For a one-mode network, one
#'   such matrix.
#' @inherit motif_frequencies references
#' @examples
#' roles <- motif_positions(example_network("Safariland"), max_nodes = 4, normalise = "size_class")
#' round(roles$rows[, c("position11", "position12", "position14")], 2)
#' @family estimates
#' @export
motif_positions <- function(x, max_nodes = NULL, normalise = "none", type = NULL) {
  if (!is.null(max_nodes)) max_nodes <- check_count(max_nodes, 2, 6)
  check_choice(normalise, c("none", "all", "size_class", "level_size", "motif", "position"))
  x <- motif_web(x, type, "motif_positions()")
  key <- c("positions", x$type, motif_size(max_nodes, x$type))
  table <- motif_table(motif_size(max_nodes, x$type), x$type, least = 0L)
  positions <- remembered(paste(c(key, "table"), collapse = " "), position_polynomials(table))
  sides <- deleted_sides(x)
  check_cells(sum(as.double(x$dim[sides])) * length(positions), "The table of positions")
  values <- run_engine(x, key, positions, list(link_layer(x)), exact = TRUE)
  places <- seq_along(positions)
  labels <- if (x$type == "undirected") paste0("orbit", places - 1L) else paste0("position", places)
  tabulate_side <- function(side) {
    counts <- values[[side]]
    if (x$facts$missing > 0) counts <- pmax(replace(counts, !is.finite(counts), NA_real_), 0)
    if (normalise != "none") counts <- position_shares(counts, positions, table, normalise)
    dimnames(counts) <- list(node_names(x, side), labels)
    counts
  }
  result <- sapply(names(sides), tabulate_side, simplify = FALSE)
  if (x$facts$missing > 0) {
    inform(c(
      "Some dyads are unobserved, so these counts are estimates.",
      i = if (anyNA(result, recursive = TRUE)) "NA: too few of that node's dyads were observed."
    ))
  }
  if (x$type == "bipartite") result else result$rows
}

#' A rooted kernel for each position, in order
#' @param table (list) As from `motif_table()`.
#' @noRd
position_polynomials <- function(table) {
  polynomials <- list()
  for (motif in seq_along(table$motif)) {
    held <- c(table$row_positions[[motif]], table$column_positions[[motif]])
    for (root in which(!duplicated(held))) {
      # The labelings that put this position first on its side.
      side <- if (root <= table$rows[motif]) table$rows[motif] else table$columns[motif]
      weight <- table$labelings[motif] * sum(held == held[root]) / side
      polynomials[[held[root]]] <- c(
        induced_polynomial(table$links[[motif]], weight),
        root = root, motif = motif
      )
    }
  }
  polynomials
}

#' Normalise the counts of one side
#' @param counts (matrix) Node by position.
#' @param positions (list) As from `position_polynomials()`.
#' @inheritParams motif_pools
#' @noRd
position_shares <- function(counts, positions, table, normalise) {
  known <- replace(counts, is.na(counts), 0)
  shares <- if (normalise == "position") {
    known / rep(colSums(known), each = nrow(known))
  } else {
    share_of_pool(known, motif_pools(table, normalise)[vapply(positions, `[[`, 1L, "motif")])
  }
  shares[known == 0] <- 0
  replace(shares, is.na(counts), NA_real_)
}
