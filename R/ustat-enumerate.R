# Kernels that are not sums of products are evaluated on submatrices, all of them or a sample.

#' The U-statistic of one kernel, by evaluating it
#' @param x (`exchnet_network`) The network.
#' @param kernel (list) As from `as_kernels()`.
#' @param samples (integer or NULL) The most ordered submatrices to evaluate.
#' @return `estimate`, the leave-one-out values `rows` and `columns`, the `variance` that sampling
#'   adds, and a sentence that says `how`.
#' @noRd
enumerated_values <- function(x, kernel, samples) {
  fast <- is.null(kernel$fun) && in_kernel(is_elementwise(kernel$expression, kernel$environment))
  samples <- samples %||% if (fast) 2e6 else 2e5
  size <- c(kernel$rows, kernel$columns)
  sides <- deleted_sides(x)
  ways <- (choose(x$dim, size) * factorial(size))[sides]
  sampled <- prod(ways) > samples
  picks <- lapply(unname(sides), function(k) {
    if (sampled) {
      return(core_sample_arrangements(x$dim[k], size[k], samples))
    }
    if (prod(ways) == 0) {
      return(matrix(0L, 0L, size[k]))
    }
    lines <- rep(seq_len(ways[k]), each = prod(ways[seq_len(k - 1L)]), length.out = prod(ways))
    arrangements(x$dim[k], size[k])[lines, , drop = FALSE]
  })
  evaluated <- evaluate_submatrices(x, kernel, picks[[1L]], picks[[length(picks)]])
  values <- evaluated$values
  variance <- if (sampled) stats::var(values) / length(values) else 0
  side <- function(k) {
    without <- means_without(values, picks[[k]][evaluated$observed, , drop = FALSE], x$dim[k])
    if (sampled) remove_sampling_noise(without, size[k], variance) else without
  }
  how <- if (sampled) {
    sprintf(
      "sampled, %s of %s ordered submatrices; the variance includes the sampling error",
      format_count(samples), format(prod(ways), digits = 2)
    )
  } else {
    sprintf("exact, by enumerating %s ordered submatrices", format_count(prod(ways)))
  }
  c(list(estimate = mean(values), variance = variance, how = how), lapply(sides, side))
}

#' Every way to pick distinct items in order, one on each line
#' @param items,picked (integer) How many there are, and how many are picked.
#' @noRd
arrangements <- function(items, picked) {
  picks <- matrix(seq_len(items))
  for (k in seq_len(picked - 1L)) {
    added <- rep(seq_len(items), each = nrow(picks))
    picks <- picks[rep(seq_len(nrow(picks)), items), , drop = FALSE]
    picks <- cbind(picks, added, deparse.level = 0)[rowSums(picks == added) == 0, , drop = FALSE]
  }
  picks
}

#' A kernel's values on those submatrices where all its cells were `observed`
#' @inheritParams enumerated_values
#' @param rows,columns (integer matrix) The nodes of each submatrix, one on each line.
#' @noRd
evaluate_submatrices <- function(x, kernel, rows, columns) {
  size <- c(kernel$rows, kernel$columns)
  names <- cells_in(kernel$expression)
  places <- if (is.null(kernel$fun)) cell_places(names) else arrayInd(seq_len(prod(size)), size)
  cells <- lapply(seq_len(nrow(places)), function(k) {
    if (x$type != "bipartite" && places[k, 1L] == places[k, 2L]) {
      return(numeric(nrow(rows)))
    }
    row <- rows[, places[k, 1L]]
    column <- columns[, places[k, 2L]]
    values <- dyad_values(x, row, column)
    if (is.null(x$effort)) values else values / dyad_exposure(x, row, column)
  })
  observed <- which(!Reduce(`|`, lapply(cells, is.na)))
  cells <- lapply(cells, `[`, observed)
  values <- if (is.null(kernel$fun)) {
    evaluate_cells(kernel$expression, kernel$environment, stats::setNames(cells, names))
  } else {
    stacked <- do.call(rbind, cells)
    apply_kernel <- function(k) kernel$fun(`dim<-`(stacked[, k], size))
    kernel_numbers(in_kernel(lapply(seq_along(observed), apply_kernel)), length(observed))
  }
  bad <- which(!is.finite(values))[1L]
  if (!is.na(bad)) {
    abort_input(c(
      "The kernel is {values[bad]} on the submatrix of rows {toString(rows[observed[bad], ])} and
       columns {toString(columns[observed[bad], ])}.",
      i = "It must give a finite number for all values, zeros included."
    ))
  }
  list(values = values, observed = observed)
}

#' The mean of the values whose submatrices do not hold each node
#' @param values (numeric) One for each submatrix.
#' @param picks (integer matrix) The nodes of each submatrix on one side.
#' @param nodes (integer) The number of nodes on that side.
#' @noRd
means_without <- function(values, picks, nodes) {
  held <- 0
  both <- cbind(values, abs(values))
  for (k in seq_len(ncol(picks))) held <- held + sum_by(both, picks[, k], nodes)
  sums <- sum(values) - held[, 1L]
  # Subtracting the part of a node that holds nearly everything would leave only rounding error.
  for (node in which(held[, 2L] > 0.9 * sum(abs(values)))) {
    sums[node] <- sum(values[rowSums(picks == node) == 0])
  }
  sums / (length(values) - tabulate(picks, nodes))
}

#' Shrink leave-one-out values so that their jackknife variance has no sampling error
#'
#' The jackknife counts that error once for each node of a submatrix, and it is added back once.
#' @param without (numeric) The leave-one-out values of one side.
#' @param picked (integer) The kernel's nodes on that side.
#' @param variance (number) The variance that sampling adds to the estimate.
#' @noRd
remove_sampling_noise <- function(without, picked, variance) {
  nodes <- length(without)
  deviation <- without - mean(without)
  jackknife <- sum(deviation^2) * (nodes - 1) / nodes
  if (!isTRUE(jackknife > 0)) {
    return(without)
  }
  noise <- variance * picked * (nodes - 1) / (nodes - picked)
  mean(without) + deviation * sqrt(max(1 - noise / jackknife, 0))
}
