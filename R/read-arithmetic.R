# The margins that show in the numbers, whatever they are called.

#' Some nodes' values, with a column for each line of the other side
#' @param draft (list) The draft.
#' @param side (1 or 2) The side of the lines.
#' @param nodes (integer) The nodes.
#' @noRd
dense_lines <- function(draft, side, nodes) {
  values <- draft$matrix
  if (!is.null(values)) {
    return(if (side == 2) values[nodes, , drop = FALSE] else t(values[, nodes, drop = FALSE]))
  }
  pairs <- draft$pairs
  node <- match(seq_len(draft$size[3 - side]), nodes)[pairs[[3 - side]]]
  kept <- which(!is.na(node))
  kept <- kept[!is.na(pairs[[side]][kept])]
  cell <- node[kept] + length(nodes) * (pairs[[side]][kept] - 1L)
  weight <- as.double(pairs$weight[kept] %||% rep(1, length(kept)))
  matrix(sum_by(weight, cell, length(nodes) * draft$size[side]), length(nodes), draft$size[side])
}

#' The `lines` of one side that stand apart, which of them the rest have `explained`, and the
#' `chance` that nodes would do so; NULL if there are none
#' @param draft (list) The draft.
#' @param side (1 or 2) Rows or columns.
#' @param aside (list) The margins known so far.
#' @noRd
derived_lines <- function(draft, side, aside) {
  nodes <- which(!aside[[3 - side]])
  lines <- which(!aside[[side]])
  # A margin has a value for every node, and a sample of the nodes is evidence enough.
  sparse <- is.null(draft$matrix) &&
    (is.null(draft$pairs$weight) || max(tabulate(draft$pairs[[side]])) < length(nodes) / 2)
  if (any(length(nodes) < 2, length(lines) < 3, sparse)) {
    return(NULL)
  }
  n <- min(length(nodes), 60, max(10, 1e6 %/% length(lines)))
  values <- dense_lines(draft, side, nodes[round(seq.int(1, length(nodes), length.out = n))])
  values <- replace(values, !is.finite(values), 0)[, lines, drop = FALSE]
  # The outer nodes may be margins too, and the corner where two meet may hold anything.
  inner <- (1 + (n > 5)):(n - (n > 3) - (n > 5))
  filled <- values[inner, , drop = FALSE] != 0
  full <- which(colSums(filled) == sum(rowSums(filled) > 0))
  if ((length(full) > 0 || any(aside[[side]])) && !all(values == 0 | values == 1)) {
    found <- search_lines(unname(values) + 0, inner, full)
    if (!is.null(found)) replace(found, "lines", list(lines[found$lines]))
  }
}

#' Try each set of up to four likely lines against the sums and the counts of all the others
#'
#' A sum, a mean and a share are all multiples of the sum.
#' @param values (matrix) A column for each line.
#' @param inner (integer) The rows that must agree.
#' @param full (integer) The lines without zeros.
#' @noRd
search_lines <- function(values, inner, full) {
  k <- ncol(values)
  tried <- unique(c(
    1, k - 0:2, utils::head(full, 2), utils::tail(full, 2), which.max(colSums(values)),
    which.min(colSums(abs(values - rowMeans(values))))
  ))
  sets <- small_sets(length(tried), min(4, k - 2))
  rests <- lapply(list(values, values != 0), function(x) {
    all <- rowSums(x) - x[, tried] %*% sets
    list(all = all, inner = all[inner, ], squares = colSums(all[inner, ]^2))
  })
  chances <- array(1, dim(sets))
  for (j in seq_along(tried)) {
    line <- values[, tried[j]]
    if (all(line == 0 | line == 1) || length(unique(line[line != 0])) < 2) next
    tolerance <- rounding_unit(line)
    for (rest in rests) {
      ratio <- c(line[inner] %*% rest$inner) / rest$squares
      # The sum of squared gaps rules out nearly every set, at little cost.
      squares <- sum(line[inner]^2)
      slack <- length(inner) * tolerance^2 + 1e-12 * squares
      near <- which(sets[j, ] == 1 & ratio > 0 & squares - ratio^2 * rest$squares <= slack)
      gaps <- abs(rest$inner[, near] * rep(ratio[near], each = length(inner)) - line[inner])
      matched <- near[colSums(matrix(gaps > tolerance, length(inner))) == 0]
      for (set in matched[seq_along(matched) <= 8]) {
        others <- values[, -tried[sets[, set] == 1]]
        agrees <- abs(rest$all[, set] * ratio[set] - line) <= tolerance
        chance <- chance_of_line(line, agrees, others, ratio[set], tolerance)
        chances[j, set] <- min(chances[j, set], chance)
      }
    }
  }
  if (any(chances < 1)) {
    chance <- exp(colSums(log(chances))) * choose(k, colSums(sets))
    best <- sets[, which.min(chance)] == 1
    list(
      lines = tried[best], explained = chances[best, which.min(chance)] < 1, chance = min(chance)
    )
  }
}

#' The sets of up to `most` of `count` items, the smallest first, as columns of 0 and 1
#' @param count,most (integer) The two numbers.
#' @noRd
small_sets <- function(count, most) {
  remembered(paste("sets", count, most), {
    sets <- outer(seq_len(count) - 1, seq_len(2^count - 1), function(bit, set) set %/% 2^bit %% 2)
    sets[, order(colSums(sets))[seq_len(sum(colSums(sets) <= most))], drop = FALSE]
  })
}

#' The last digit of numbers that may have been rounded. Of whole ones, only percentages are.
#' @param line (numeric) The numbers.
#' @noRd
rounding_unit <- function(line) {
  scaled <- outer(line, 10^(0:6))
  digits <- which(colSums(abs(scaled - floor(scaled + 0.5)) > 1e-6) == 0)[1] - 1
  rounded <- isTRUE(digits > 0 || (digits == 0 && abs(sum(line) - 100) <= 2))
  max(if (rounded) 10^-digits, 1e-9 * abs(line))
}

#' How often a node would have a line's values, were they drawn from the other links
#' @param line (numeric) The values.
#' @param agrees (logical) Which of them follow from the others.
#' @param others (matrix) The other lines.
#' @param ratio (number) The line as a multiple of their sum or count.
#' @param tolerance (number) How far rounding may have moved a value.
#' @noRd
chance_of_line <- function(line, agrees, others, ratio, tolerance) {
  whole_sum <- abs(ratio - 1) < 0.01
  # In a table of products or of running numbers, every line follows from the others.
  rank <- sum(svd(others, 0, 0)$d > tolerance * sqrt(length(others)) / 2)
  if (rank < 3 - any(whole_sum, others == 0)) {
    return(1)
  }
  links <- sort(others[others != 0])
  line <- line[agrees & line != 0]
  alike <- findInterval(line + tolerance, links) - findInterval(line - tolerance, links)
  # A fraction among whole numbers is much rarer than a whole number not yet seen.
  unseen <- ifelse(line != round(line) & all(links == round(links)), 0.01, 0.5)
  # A value of a few rounding units agrees with almost anything.
  shares <- sort(pmax((alike + unseen) / (length(links) + 1), pmin(1, 2 * tolerance / abs(line))))
  # Unless it gives a sum, a mean or shares, the ratio was fitted, which spends one value.
  fitted <- all(abs(c(ratio, ratio * ncol(others), sum(line), sum(line) / 100) - 1) > 0.011)
  min(1, prod(shares[seq_along(shares) > fitted]) * 3^sum(!agrees))
}

#' The outer lines of a matrix that have no zeros, and each ten times the total of the rest
#' @param draft (list) One with `matrix`.
#' @param side (1 or 2) Rows or columns.
#' @param aside (list) The margins known so far.
#' @noRd
dominant_lines <- function(draft, side, aside) {
  lines <- which(!aside[[side]])
  nodes <- which(!aside[[3 - side]])
  k <- length(lines)
  outer <- if (k > 2 && length(nodes) > 2) lines[unique(c(1, k, if (k > 4) c(2, k - 1)))]
  values <- dense_lines(draft, 3 - side, outer)[, nodes, drop = FALSE]
  totals <- rowSums(values, na.rm = TRUE) * (rowSums(!is.na(values) & values > 0) == length(nodes))
  big <- which(totals > 0)
  if (length(big) > 0) all <- colSums(abs(dense_lines(draft, side, nodes)), na.rm = TRUE)
  for (count in rev(seq_along(big))) {
    big <- big[order(-totals[big])][seq_len(count)]
    rest <- sum(all[setdiff(lines, outer[big])])
    if (all(rest > 0, k - count > 1, totals[big] >= 10 * rest)) {
      return(outer[big])
    }
  }
  integer()
}
