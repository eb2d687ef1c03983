# The connected bipartite graphs of two to six nodes, with the numbers that Simmons et al. (2019)
# gave to them and to their positions. Each has the rows of its matrix, then the position of each
# row, then that of each column.
motif_definitions <- c(
  "1; 2; 1",
  "11; 4; 3 3",
  "1/1; 6 6; 5",
  "1/1/1; 8 8 8; 7",
  "01/11; 11 12; 9 10",
  "11/11; 14 14; 13 13",
  "111; 16; 15 15 15",
  "1/1/1/1; 18 18 18 18; 17",
  "01/01/11; 21 21 22; 19 20",
  "10/01/11; 24 24 25; 23 23",
  "01/11/11; 28 29 29; 26 27",
  "11/11/11; 31 31 31; 30 30",
  "001/111; 34 35; 32 32 33",
  "101/011; 38 38; 36 36 37",
  "011/111; 41 42; 39 40 40",
  "111/111; 44 44; 43 43 43",
  "1111; 46; 45 45 45 45",
  "1/1/1/1/1; 48 48 48 48 48; 47",
  "01/01/01/11; 51 51 51 52; 49 50",
  "10/01/01/11; 55 56 56 57; 53 54",
  "01/01/11/11; 60 60 61 61; 58 59",
  "10/01/11/11; 63 63 64 64; 62 62",
  "01/11/11/11; 67 68 68 68; 65 66",
  "11/11/11/11; 70 70 70 70; 69 69",
  "001/001/111; 73 73 74; 71 71 72",
  "010/001/111; 78 78 77; 76 75 75",
  "001/101/011; 82 81 81; 80 80 79",
  "010/101/011; 86 87 88; 83 84 85",
  "001/011/111; 92 93 94; 89 90 91",
  "101/011/011; 98 99 99; 95 96 97",
  "011/011/111; 102 102 103; 100 101 101",
  "100/011/111; 106 107 108; 104 105 105",
  "001/111/111; 111 112 112; 109 109 110",
  "110/101/011; 114 114 114; 113 113 113",
  "101/011/111; 117 117 118; 115 115 116",
  "011/111/111; 121 122 122; 119 120 120",
  "111/111/111; 124 124 124; 123 123 123",
  "0001/1111; 127 128; 125 125 125 126",
  "1001/0111; 132 133; 129 130 130 131",
  "0011/1111; 136 137; 134 134 135 135",
  "1011/0111; 140 140; 138 138 139 139",
  "0111/1111; 143 144; 141 142 142 142",
  "1111/1111; 146 146; 145 145 145 145",
  "11111; 148; 147 147 147 147 147"
)

# The most nodes of a motif in each type of network.
largest_motifs <- c(bipartite = 6L, directed = 3L, undirected = 5L)

#' The motifs of up to some size
#' @param max_nodes (integer) The most nodes.
#' @param type (string) The network's type.
#' @param least (integer) The lowest number of a motif; 0 is the link of an undirected network.
#' @return For each motif: its number `motif`, its `term`, `rows`, `columns`, the 0/1 matrix
#'   `links`, `row_degrees`, `column_degrees`, `row_positions`, `column_positions`, and `labelings`,
#'   the number of distinct matrices that reordering its rows and columns gives.
#' @noRd
motif_table <- function(max_nodes = 6L, type = "bipartite", least = 1L) {
  remembered(paste("motif table", max_nodes, type, least), {
    table <- if (type == "bipartite") bipartite_motifs() else one_mode_motifs(type)
    nodes <- if (type == "bipartite") table$rows + table$columns else table$rows
    lapply(table, `[`, nodes <= max_nodes & table$motif >= least)
  })
}

#' `motif_table()` for a bipartite network
#' @noRd
bipartite_motifs <- function() {
  fields <- strsplit(motif_definitions, "; ", fixed = TRUE)
  numbers <- function(text, separator) lapply(strsplit(text, separator), as.integer)
  field <- function(k) vapply(fields, `[`, "", k)
  links <- lapply(strsplit(field(1L), "/"), function(rows) do.call(rbind, numbers(rows, "")))
  list(
    motif = seq_along(links), term = paste0("motif", seq_along(links)),
    rows = vapply(links, nrow, 1L), columns = vapply(links, ncol, 1L),
    links = links, row_degrees = lapply(links, rowSums), column_degrees = lapply(links, colSums),
    row_positions = numbers(field(2L), " "),
    column_positions = numbers(field(3L), " "), labelings = vapply(links, count_labelings, 1L)
  )
}

#' The size of the largest motifs to count
#' @param max_nodes (integer or NULL) What the user gave, which is from 2 to 6.
#' @param type (string) The network's type.
#' @noRd
motif_size <- function(max_nodes, type) {
  largest <- largest_motifs[[type]]
  if (type != "bipartite" && !((max_nodes %||% largest) %in% 3:largest)) {
    abort_limit(c(
      "{.arg max_nodes} is {max_nodes}, and this network is {type}.",
      i = "Directed motifs have 3 nodes, and undirected ones 3 to 5."
    ))
  }
  max_nodes %||% largest
}

#' The number of distinct matrices that reordering rows and columns gives
#' @param links (0/1 matrix) A motif.
#' @noRd
count_labelings <- function(links) {
  row_orders <- arrangements(nrow(links), nrow(links))
  column_orders <- arrangements(ncol(links), ncol(links))
  # A matrix is coded by its binary digits, so reordering it reorders the place values.
  row_values <- 2^(row_orders - 1L)
  column_values <- 2^(nrow(links) * (column_orders - 1L))
  length(unique(as.vector(row_values %*% links %*% t(column_values))))
}

#' The kernel that is `weight` on one 0/1 matrix and 0 on all others
#' @param links (0/1 matrix) That matrix, with NA for a cell that is not read.
#' @param weight (number) The kernel's value there.
#' @return A polynomial: each absent link gives a factor 1 - Y, which is multiplied out.
#' @noRd
induced_polynomial <- function(links, weight) {
  cells <- cbind(row = c(row(links)), column = c(col(links)), layer = 1L)
  chosen <- list(which(links == 1L))
  for (absent in which(links == 0L)) chosen <- c(chosen, lapply(chosen, c, absent))
  list(
    rows = nrow(links), columns = ncol(links),
    coefficients = weight * (-1)^(lengths(chosen) - sum(links, na.rm = TRUE)),
    monomials = lapply(chosen, function(lines) cells[lines, , drop = FALSE]),
    layers = list(identity)
  )
}

#' The 0/1 layer of a network's links
#' @param x (`exchnet_network`) A network with no negative value.
#' @noRd
link_layer <- function(x) {
  values <- stored_values(x)
  list(values = if (x$facts$binary) values else values > 0, binary = TRUE, counts = TRUE)
}

#' A network whose motifs can be counted
#' @inheritParams observed_web
#' @noRd
motif_web <- function(x, type, needed_by) {
  x <- observed_web(x, type, needed_by, one_mode = TRUE)
  if (x$type != "bipartite" && (x$dim[1L] < 3L || x$facts$links == 0)) {
    abort_input(c(
      "{needed_by} needs 3 nodes and some links, and this network has {x$dim[1]} node{?s} and
       {x$facts$links} link{?s}.",
      i = "Check that the whole network was read, with its weights from the right column."
    ))
  }
  check_values(x, "nonnegative", needed_by)
}

#' What each motif is pooled with when counts are turned into shares
#' @param table (list) As from `motif_table()`.
#' @param normalise (string) "all", "size_class", "level_size" or "motif".
#' @noRd
motif_pools <- function(table, normalise) {
  switch(normalise,
    all = rep(1L, length(table$motif)),
    size_class = table$rows + table$columns,
    level_size = 10L * table$rows + table$columns,
    motif = table$motif
  )
}

#' Each value over the sum of its pool, line by line
#' @param counts (matrix) A column for each motif or position.
#' @param pools (integer) The pool of each column.
#' @noRd
share_of_pool <- function(counts, pools) {
  totals <- t(rowsum(t(counts), pools, reorder = FALSE))
  counts / totals[, match(pools, unique(pools)), drop = FALSE]
}
