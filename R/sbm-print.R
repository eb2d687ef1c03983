#' @rdname exchnet_sbm
#' @export
print.exchnet_sbm <- function(x, digits = 3, ...) {
  x <- check_fit(x)
  check_count(digits, max = 22)
  writeLines(describe_sbm(x, digits))
  print_means(x, digits, "Block means")
  unobserved <- if (any(x$dyads == 0)) "A pair of blocks with no observed dyad has no mean."
  print_remarks(c(sbm_remarks(x), unobserved))
  invisible(x)
}

#' Print the matrix of block means, unless it is too large to read
#' @inheritParams describe_sbm
#' @param title (string) What it is.
#' @noRd
print_means <- function(fit, digits, title) {
  if (max(fit$blocks) <= 12) {
    cat("\n", title, ":\n", sep = "")
    means <- ifelse(fit$dyads > 0, fit$means, NA)
    shown <- vapply(zapsmall(means, digits + 3), format, "", digits = digits)
    print(noquote(array(shown, fit$blocks, lapply(unname(fit$blocks), seq_len))), right = TRUE)
  }
}

#' The lines that say what was fitted, and to what
#' @param fit (`exchnet_sbm`) The fit.
#' @param digits (integer) Significant digits.
#' @noRd
describe_sbm <- function(fit, digits) {
  x <- fit$network
  bipartite <- fit$type == "bipartite"
  sizes <- lapply(fit$labels, function(labels) toString(format_count(tabulate(labels))))
  lines <- c(
    sprintf(
      "Block model of %s %s network: %s nodes, %s of %s dyads observed",
      if (fit$type == "undirected") "an" else "a", fit$type,
      paste(format_count(x$dim[seq_len(1 + bipartite)]), collapse = " x "),
      format_count(x$facts$observed), format_count(x$facts$observed + x$facts$missing)
    ),
    paste("Family:", describe_family(fit, describe_law(fit))),
    if (x$facts$missing > 0 || fit$sampling != plain_design) describe_design(fit$design, digits),
    describe_choice(fit),
    if (bipartite) paste(c("Row sizes:", "Column sizes:"), sizes) else paste("Sizes:", sizes$rows),
    if (length(fit$effects) > 0) paste("Effects:", describe_numbers(fit$effects, digits))
  )
  strwrap(lines, width = getOption("width"), exdent = 2)
}

#' @param fit (`exchnet_sbm`) A fit, or a part of one.
#' @param law (string) Its family, in words.
#' @noRd
describe_family <- function(fit, law) {
  terms <- c(
    paste0(law, if (!fit$family_given) ", chosen from the data"),
    if (!is.null(fit$network$effort)) "with effort", if (fit$degree_corrected) "degree-corrected"
  )
  paste(terms, collapse = "; ")
}

#' @inheritParams is_joint
#' @noRd
describe_choice <- function(fit) {
  sprintf(
    "Blocks: %s (%s %.1f%s)", describe_blocks(fit$blocks, fit), criterion_labels[[fit$criterion]],
    fit_score(fit), if (nrow(fit$path) > 1) sprintf(", of %d sizes tried", nrow(fit$path)) else ""
  )
}

#' @param values (numeric) Numbers to list, each after its name if it has one.
#' @param digits (integer) Significant digits.
#' @noRd
describe_numbers <- function(values, digits) {
  toString(trimws(paste(names(values), vapply(values, format, "", digits = digits))), width = 300)
}

#' @param design (list) A fit's.
#' @param digits (integer) Significant digits.
#' @noRd
describe_design <- function(design, digits) {
  parts <- vapply(design$parameters, function(values) {
    if (is.matrix(values)) {
      paste(signif(range(values, na.rm = TRUE), digits), collapse = " to ")
    } else {
      describe_numbers(unlist(values), digits)
    }
  }, "")
  sprintf("Sampling: %s (%s)", design$name, paste0(names(parts), ": ", parts, collapse = "; "))
}

#' What a reader of the fit must be told
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
sbm_remarks <- function(fit) {
  isolated <- unlist(for_sides(fit, function(side) {
    if (any(fit$isolated[[side]])) node_names(fit$network, side)[fit$isolated[[side]]]
  }))
  as.character(c(
    search_remarks(fit),
    if (length(isolated) > 0) {
      paste("With no observed dyad, and so given the block proportions:", list_names(isolated))
    },
    if (follows_totals(fit)) describe_abundance(fit),
    fit$design$note
  ))
}

#' What a reader must be told of how the blocks were found
#' @inheritParams is_joint
#' @noRd
search_remarks <- function(fit) {
  emptied <- fit$path$emptied[fit$path$selected]
  c(
    if (!fit$converged) "The fit did not converge. Raise `max_iterations` in sbm_control().",
    if (emptied > 0) cli::pluralize("{emptied} block{?s} emptied and {?was/were} dropped."),
    if (nrow(fit$path) > 1 && max(fit$blocks) == fit$control$max_blocks) {
      "The search stopped at `max_blocks`, which sbm_control() can raise."
    },
    describe_runner_up(fit), describe_shuffles(fit)
  )
}

#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
describe_runner_up <- function(fit) {
  # A size that lost blocks may have become the fit's own.
  others <- which(!fit$path$selected & fit$path$emptied == 0 & !path_row(fit, fit$blocks))
  rival <- others[which.max(path_scores(fit)[others])]
  gap <- fit_score(fit) - path_scores(fit)[rival]
  if (length(rival) == 0 || (isFALSE(fit$shuffles$passed) && all(fit$blocks == 1))) {
    return(NULL)
  }
  blocks <- describe_blocks(path_sizes(fit)[rival, ], fit)
  wording <- c(
    "The best size is %s: its %s is %.1f higher. See select_blocks().",
    "The runner-up, %s, is close: its %s is %.1f lower. See select_blocks().",
    "The number of blocks is clear: at the next best, %s, the %s is %.1f lower."
  )
  sprintf(
    wording[findInterval(gap, c(0, 3)) + 1],
    paste(blocks, if (blocks == "1") "block" else "blocks"),
    criterion_labels[[fit$criterion]], abs(gap)
  )
}

#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
describe_shuffles <- function(fit) {
  if (isFALSE(fit$shuffles$passed)) {
    "More blocks fit better than one, but shuffled values gained as much. See anova()."
  } else if (isTRUE(fit$shuffles$passed) && any(fit$blocks > 1)) {
    sprintf("Blocks gain more here than in each of %d shuffles. See anova().", fit$shuffles$count)
  }
}

#' @param fit (`exchnet_sbm`) One whose blocks follow the totals.
#' @noRd
describe_abundance <- function(fit) {
  facts <- fit$network$facts
  fits <- facts$observed <= most_dyad_terms || facts$binary || family_of(fit)$sums_effort
  paste0(
    "The blocks mostly follow the nodes' totals, so they are classes of abundance and not ",
    "modules. To look for modules, try `degree_corrected = TRUE`",
    if (!fits) " on the links as 0 or 1", "."
  )
}

#' Whether a product of row and column means holds most of the block means' Poisson deviance
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
follows_totals <- function(fit) {
  if (fit$degree_corrected || is_additive(family_of(fit)) || all(fit$blocks == 1)) {
    return(FALSE)
  }
  dyads <- fit$dyads * if (fit$type == "undirected") 1 + diag(fit$blocks[[1]]) else 1
  totals <- fit$means * dyads
  deviance <- function(means) {
    expected <- means * dyads
    sum((totals * log(totals / (expected * sum(totals) / sum(expected, na.rm = TRUE))))[totals > 0])
  }
  sent <- rowSums(totals) / rowSums(dyads)
  received <- colSums(totals) / colSums(dyads)
  # Trophic groups differ in their totals too, but those that send more do not receive more.
  one_order <- fit$type != "directed" || identical(order(sent), order(received))
  one_order && isTRUE(deviance(outer(sent, received)) < 0.4 * deviance(1))
}
