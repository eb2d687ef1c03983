# The motifs of one-mode networks. Each has its links as pairs of nodes, then the position of each
# node. The nodes are in the order in which they are drawn around a circle.

# The connected triads, in the order of the census. A link points from its first node.
triad_definitions <- c(
  `021D` = "12 13; 1 2 2",
  `021U` = "21 31; 4 3 3",
  `021C` = "21 13; 6 5 7",
  `111D` = "12 21 31; 9 8 10",
  `111U` = "12 21 13; 12 11 13",
  `030T` = "21 13 23; 15 14 16",
  `030C` = "12 23 31; 17 17 17",
  `201` = "12 21 13 31; 19 18 18",
  `120D` = "12 13 23 32; 20 21 21",
  `120U` = "21 31 23 32; 23 22 22",
  `120C` = "21 13 23 32; 25 24 26",
  `210` = "21 13 31 23 32; 28 27 29",
  `300` = "12 21 13 31 23 32; 30 30 30"
)

# The graphlets and orbits of Przulj (2007). G0, the link, is counted only for its orbit.
graphlet_definitions <- c(
  G0 = "12; 0 0",
  G1 = "12 13; 2 1 1",
  G2 = "12 13 23; 3 3 3",
  G3 = "12 14 23; 5 5 4 4",
  G4 = "12 13 14; 7 6 6 6",
  G5 = "12 14 23 34; 8 8 8 8",
  G6 = "12 13 14 23; 11 10 10 9",
  G7 = "12 13 14 23 34; 13 12 13 12",
  G8 = "12 13 14 23 24 34; 14 14 14 14",
  G9 = "12 15 23 45; 17 16 15 15 16",
  G10 = "12 14 15 23; 21 20 18 19 19",
  G11 = "12 13 14 15; 23 22 22 22 22",
  G12 = "12 15 23 25 45; 25 26 24 24 26",
  G13 = "12 13 15 23 45; 30 29 29 27 28",
  G14 = "12 13 14 15 34; 33 31 32 32 31",
  G15 = "12 15 23 34 45; 34 34 34 34 34",
  G16 = "12 14 15 23 34; 38 37 36 37 35",
  G17 = "12 13 14 15 23 34; 42 40 41 40 39",
  G18 = "12 13 14 15 23 45; 44 43 43 43 43",
  G19 = "12 14 15 23 24 34; 47 48 46 48 45",
  G20 = "12 15 23 24 35 45; 49 50 49 49 50",
  G21 = "12 15 23 25 34 45; 52 53 51 51 53",
  G22 = "12 15 23 24 25 35 45; 54 55 54 54 55",
  G23 = "12 13 14 15 23 24 34; 58 57 57 57 56",
  G24 = "12 13 14 15 23 34 45; 61 59 60 60 59",
  G25 = "12 15 23 24 34 35 45; 62 63 64 64 63",
  G26 = "12 15 23 24 25 34 35 45; 65 67 66 66 67",
  G27 = "12 13 14 15 23 25 34 45; 69 68 68 68 68",
  G28 = "12 13 14 15 23 24 34 35 45; 71 70 71 71 70",
  G29 = "12 13 14 15 23 24 25 34 35 45; 72 72 72 72 72"
)

#' `motif_table()` for a one-mode network
#' @param type (string) "directed" or "undirected".
#' @return The same fields, with the nodes as both `rows` and `columns`, and their positions as
#'   `row_positions`. A motif's `links` are NA where they repeat a dyad or are on the diagonal.
#' @noRd
one_mode_motifs <- function(type) {
  directed <- type == "directed"
  fields <- strsplit(if (directed) triad_definitions else graphlet_definitions, "; ", fixed = TRUE)
  numbers <- function(k) lapply(strsplit(vapply(unname(fields), `[`, "", k), " "), as.integer)
  nodes <- lengths(numbers(2L))
  links <- Map(function(pairs, size) {
    links <- matrix(0L, size, size)
    links[cbind(pairs %/% 10L, pairs %% 10L)] <- 1L
    replace(links, if (directed) row(links) == col(links) else row(links) >= col(links), NA)
  }, numbers(1L), nodes)
  list(
    motif = seq_along(links) - !directed, term = names(fields), rows = nodes, columns = nodes,
    links = links, row_positions = lapply(numbers(2L), `+`, !directed),
    labelings = vapply(links, count_relabelings, 1L, directed)
  )
}

#' The number of distinct matrices that reordering the nodes gives
#' @param links (0/1 matrix) A motif.
#' @param directed (flag) Whether its links are.
#' @noRd
count_relabelings <- function(links, directed) {
  links[is.na(links)] <- 0L
  if (!directed) links <- links + t(links)
  orders <- arrangements(nrow(links), nrow(links)) - 1L
  # A matrix is coded by its binary digits, as in count_labelings().
  length(unique(rowSums((2^orders %*% links) * 2^(nrow(links) * orders))))
}

#' The number of links of each motif
#' @param table (list) As from `motif_table()`.
#' @noRd
motif_links <- function(table) vapply(table$links, sum, 1, na.rm = TRUE)

#' The arguments of `new_estimates()` that give the shares their intervals over nodes
#' @inheritParams motif_shares
#' @noRd
one_mode_motif_terms <- function(values, x, table, normalise) {
  values$resolution <- clump_resolution(x, table)
  values <- motif_shares(values, x, table, normalise)
  measure <- function(half) {
    motif_shares(motif_values(half, max(table$rows)), x, table, normalise)$rows
  }
  terms <- one_mode_terms(
    x, values, measure, table$rows,
    hubs = if (normalise == "node_sets") "raise" else "pull", resolution = values$resolution
  )
  c(terms, list(scale = "logit", reason = values$reason))
}

#' How much one clump of copies that was not seen would move each share of node sets
#' @inheritParams node_sets
#' @noRd
clump_resolution <- function(x, table) {
  facts <- x$facts
  seen <- facts$observed / (facts$observed + facts$missing)
  neighbours <- max(2 * facts$links / (seen * x$dim[1L]), 1)
  # Even a motif without leaves comes in clumps: one link between two hubs closes many triangles.
  leaves <- vapply(table$links, function(links) {
    links[is.na(links)] <- 0L
    min(max(sum(rowSums(links + t(links) > 0) == 1), 1), nrow(links) - 2)
  }, 1)
  cells <- vapply(table$links, function(links) sum(!is.na(links)), 1)
  neighbours^leaves / pmax(node_sets(x, table) * seen^cells, 1)
}
