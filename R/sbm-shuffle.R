#' Test whether a network has any blocks
#'
#' Compares what the best blocks gain over one block with what they gain in shuffled networks.
#'
#' The statistic is the fit's criterion at the best size above one block, less that at one block,
#' after an open search. Each shuffle deals the observed values again among the observed dyads, so
#' it keeps their tails, and is searched in the same way. In a directed network the two values of a
#' pair of nodes move together, so returned ties stay returned. The test is then exact.
#'
#' With effort, covariates or degree correction, values move only among dyads whose means without
#' blocks are within about a quarter of each other. The test is then approximate, and asks whether
#' there are blocks beyond those terms. Without degree correction, classes of abundance are blocks.
#'
#' A network with such terms, or with unobserved dyads, may have 2 million observed dyads.
#' @param object (`exchnet_sbm`) From [fit_sbm()], without `labels`.
#' @param replicates (whole number) How many shuffles.
#' @param ... Not used.
#' @return A data frame of class `anova`, with the `gain`, its mean and its largest value in the
#'   shuffles, and the `p.value`.
#' @examples
#' set.seed(1)
#' anova(fit_sbm(example_network("Safariland")), replicates = 39)
#' @family blocks
#' @importFrom stats anova
#' @export
anova.exchnet_sbm <- function(object, ..., replicates = 99) {
  check_no_dots(...)
  fit <- check_fit(object)
  check_count(replicates, max = 1e6)
  if (any(lengths(fit$known) > 0)) {
    abort_unsupported("A fit with known {.arg labels} has blocks by assumption. Leave them out.")
  }
  if (!can_shuffle(fit)) {
    abort_limit("With unobserved dyads, effort, covariates or degree correction, shuffling takes
                 {format_count(most_dyad_terms)} observed dyads at most.")
  }
  open <- list()
  fit$control$max_blocks <- max(fit$control$max_blocks, 2L)
  fit <- first_search(fit, open)
  gain <- block_gain(fit)
  gains <- unlist(map_tasks(seq_len(replicates), shuffle_task(fit, open), "Shuffled networks"))
  table <- data.frame(
    gain = gain, shuffled = mean(gains), largest = max(gains),
    p.value = resampled_p_value(c(gain, gains)), row.names = "blocks"
  )
  heading <- sprintf(
    "Are there any blocks? Their gain in %s over one block, and in %s shuffled networks\n",
    criterion_labels[[fit$criterion]], format_count(replicates)
  )
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

#' What the best size above one block gains over one block
#' @param fit (`exchnet_sbm`) One whose path has both.
#' @noRd
block_gain <- function(fit) {
  single <- path_row(fit, 1)
  # Sizes that emptied into one block tie but for rounding.
  round(max(path_scores(fit)[!single]) - path_scores(fit)[single], 6)
}

#' The fit, or that with one block if shuffled values gain as much
#'
#' It records the number of `shuffles`, and whether the blocks `passed`.
#' @param fit (`exchnet_sbm`) From `search_blocks()`.
#' @param allowed (list) The sizes that each side may take.
#' @noRd
check_gain <- function(fit, allowed) {
  if (!needs_check(fit)) {
    return(fit)
  }
  gain <- block_gain(fit)
  shuffled_gain <- shuffle_task(fit, allowed)
  gains <- numeric()
  # Beating all 19 is a test at the level 0.05. A gain that is far out needs only a few.
  while (length(gains) < 19) {
    gains <- c(gains, shuffled_gain())
    lead <- gain - max(gains)
    if (lead <= 0 || (length(gains) >= 3 && lead > 5 * (diff(range(gains)) + 1))) break
  }
  fit$shuffles <- list(count = length(gains), passed = lead > 0)
  if (lead > 0) fit else select_blocks(fit, 1)
}

#' Whether heavy tails or returned ties could have made a fit's blocks
#' @param fit (`exchnet_sbm`) From `search_blocks()`.
#' @noRd
needs_check <- function(fit) {
  fit$criterion == "evidence" && any(fit$blocks > 1) && any(path_row(fit, 1)) &&
    any_part(fit, risks_false_blocks) && !any_part(fit, function(part) {
    any(lengths(part$known) > 0) || !is_ignorable(design_of(part)) || !can_shuffle(part)
  })
}

#' @param fit (`exchnet_sbm`) A fit, or a part of one.
#' @noRd
risks_false_blocks <- function(fit) {
  # A user who names a family with no dispersion has said what the tails are.
  tails <- !fit$network$facts$binary && !(fit$family_given && is.null(fit$dispersion))
  tails || fit$type == "directed"
}

#' Whether, without blocks, every dyad is observed and has the same law
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
is_uniform <- function(fit) {
  x <- fit$network
  x$facts$missing == 0 && sbm_is_plain(fit) && is.null(x$effort) && !fit$degree_corrected
}

#' @inheritParams is_uniform
#' @noRd
can_shuffle <- function(fit) is_uniform(fit) || fit$network$facts$observed <= most_dyad_terms

#' A function that gives the `block_gain()` of one shuffled network
#' @inheritParams check_gain
#' @noRd
shuffle_task <- function(fit, allowed) {
  dealers <- lapply(parts_of(fit), function(part) {
    if (is_uniform(part)) link_dealer(part) else stratum_dealer(part)
  })
  force(allowed)
  function(replicate) {
    problem <- sbm_problem(map_parts(fit, with_dealt_values, dealers))
    path <- call_core(core_sbm_fit(problem, allowed, first_control(fit), fit$key))$path
    block_gain(replace(fit, "path", list(path_table(path, fit))))
  }
}

#' @inheritParams is_uniform
#' @param deal (function) Gives the `row`, `column` and `value` of the shuffled dyads.
#' @noRd
with_dealt_values <- function(fit, deal) {
  dealt <- deal()
  links <- lapply(dealt, `[`, dealt$value != 0)
  fit$network$values <- compress_pairs(links, fit$network$dim, fit$type, as.double(links$value))
  with_regression(fit)
}

#' A function that throws the links at new dyads, in time in proportion to their number
#' @inheritParams is_uniform
#' @noRd
link_dealer <- function(fit) {
  x <- fit$network
  links <- each_dyad_once(network_links(x), x$type)
  values <- cbind(links$value)
  if (fit$type == "directed") {
    back <- dyad_values(x, links$column, links$row)
    once <- back == 0 | links$row < links$column
    values <- cbind(pmax(links$value, back), pmin(links$value, back))[once, , drop = FALSE]
  }
  values <- values[order(values[, 1], values[, ncol(values)]), , drop = FALSE]
  nodes <- fit$node_order %||% lapply(c(rows = x$dim[1], columns = x$dim[2]), seq_len)
  function() {
    cell <- sample.int(x$facts$observed / ncol(values), nrow(values)) - 1
    row <- cell %% x$dim[1]
    column <- cell %/% x$dim[1]
    # In a ring of nodes, each pair is once a node and one of those that follow it by under half.
    if (fit$type != "bipartite") column <- (row + column + 1) %% x$dim[1]
    ends <- cbind(nodes$rows[row + 1], nodes$columns[column + 1])
    if (fit$type == "directed") {
      turned <- stats::runif(nrow(ends)) < 0.5
      ends[turned, ] <- ends[turned, 2:1]
      ends <- rbind(ends, ends[, 2:1])
    }
    list(row = ends[, 1], column = ends[, 2], value = c(values))
  }
}

#' A function that deals the observed values among dyads whose means without blocks are alike
#' @inheritParams is_uniform
#' @noRd
stratum_dealer <- function(fit) {
  width <- 0.25
  dyads <- ordered_dyads(fit)
  value <- dyad_values(fit$network, dyads$row, dyads$column)
  shift <- c(covariate_values(fit$covariates, dyads$row, dyads$column) %*% fit$effects)
  if (is_additive(family_of(fit))) shift <- shift / sqrt(fit$dispersion)
  level <- shift + log(dyad_weights(fit, dyads$row, dyads$column))
  trials <- dyad_trials(fit$trials, dyads$row, dyads$column)
  bin <- round((level - min(level)) / width)
  kind <- data.table::frankv(list(bin, trials), ties.method = "dense")
  reverse <- rep(NA_integer_, length(value))
  if (fit$type == "directed") {
    cell <- function(row, column) row + as.double(fit$network$dim[1]) * column
    reverse <- match(cell(dyads$column, dyads$row), cell(dyads$row, dyads$column))
  }
  rank <- kind + if (fit$type == "directed") stats::runif(length(kind)) else 0
  first <- which(is.na(reverse) | rank > rank[reverse])
  stratum <- data.table::frankv(list(kind[first], kind[reverse[first]]), ties.method = "dense")
  to <- first[order(stratum)]
  paired <- !is.na(reverse[to])
  function() {
    from <- first[order(stratum, stats::runif(length(first)))]
    value[c(to, reverse[to][paired])] <- value[c(from, reverse[from][paired])]
    c(dyads, list(value = value))
  }
}
