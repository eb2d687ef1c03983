#' Modules, how stable they are, and whether chance explains them
#'
#' Finds the groups of rows and columns that maximise Barber's modularity: the share of the weight
#' that lies inside modules, less the share that the nodes' totals would put there. Every web has
#' such a maximum, and clumped counts give it a high one, so go by the test. In a one-mode
#' network a node's row and column go together, which gives Newman's modularity, or if it is
#' directed Leicht and Newman's.
#'
#' The search is the Leiden algorithm from several starts, each shaken out of its local optimum
#' many times. Null webs get a shorter search, and for the test so does the web itself. For an
#' interval of the modularity, see [network_indices()].
#'
#' A node's stability is how often it stays with its module when the modules are found again from a
#' random half of the sampling units, among the halves that hold it. With fewer than four units,
#' three quarters of the links are taken instead. Up to 200 such parts are used. A node with one
#' partner always goes with it, and is only as stable as that partner.
#'
#' @section Null models:
#' | Name | Keeps | Needs |
#' |---|---|---|
#' | `"abundance"` | each node's expected total, and the clumping of the counts | counts, or 0/1 |
#' | `"r2dtable"` | both margins; visits are independent | counts |
#' | `"vaznull"` | the total and the number of links; no node is left empty | counts, or 0/1 |
#' | `"curveball"` | the degrees | an index of presence, or 0/1 |
#' | `"switching"` | the degrees, out and in, and the mutual ties | a one-mode network |
#'
#' Real visits come in clumps, so against `"r2dtable"` and `"vaznull"` most webs look specialised
#' and modular, whatever their structure. They are here because papers ask for them.
#'
#' In the `"abundance"` null every pair has a liking of its own, drawn from a gamma distribution and
#' scaled to the nodes' totals. Its shape is set so that a visit's row says as much about its column
#' as in the real web. The test thus asks whether the preferences are organised, not whether there
#' are any. For a 0/1 web, or an index of presence, all that abundance decides is the degrees, and
#' the webs are the curveball's. [site_intervals] gives the test's size and power.
#'
#' A one-mode network has only `"switching"`, which `"abundance"` and `"curveball"` then mean. Pairs
#' of links exchange their ends and take their values with them. It keeps reciprocity, and so cannot
#' test it.
#'
#' No null allows for missing or forbidden dyads, or unequal effort. `"abundance"` and `"vaznull"`
#' take time in proportion to the cells. A test that cannot be made, or would take more than 500
#' billion steps, is `NA` with the reason.
#'
#' @inheritParams network_indices
#' @param x (network) A network, or anything that [as_network()] takes. With unequal
#'   effort its rates are used. Missing dyads among the linked nodes are refused.
#' @param replicates (integer) The number of null webs. 0 skips the test and the stability.
#' @return A list of class `exchnet_modules`, with `modularity`, the one-sided `p.value`, and
#'   `null.mean`, `null.sd` and `z`. Modules are numbered by weight, and a node without links has
#'   `NA`. [block_labels()] gives each node's module, `augment()` a data frame of the nodes with
#'   `module` and `stability`, `tidy()` one of the modules, `glance()` one row, and `plot()` the
#'   matrix in order of module.
#' @references Barber, M. J. (2007). Modularity and community detection in bipartite networks.
#'
#' Leicht, E. A. and Newman, M. E. J. (2008). Community structure in directed networks.
#'
#' Traag, V. A., Waltman, L. and van Eck, N. J. (2019). From Louvain to Leiden: guaranteeing
#'   well-connected communities.
#' @examples
#' modules <- find_modules(example_network("small1976"), replicates = 199)
#' modules
#' head(augment(modules))
#' plot(modules)
#' @family one site
#' @export
find_modules <- function(x, null = "abundance", replicates = 999, type = NULL) {
  model <- read_null(null)
  replicates <- check_count(replicates, 0, 1e6)
  x <- site_web(x, type, "find_modules()")
  index <- read_indices("modularity", web_index_traits)
  refuse_for(index_obstacles(index, x), "find_modules()")
  by_units <- count_units(x) >= 4L
  parts <- min(replicates, 2L * most_groups)
  check_cells(parts * sum(x$dim), "The stability of every node", copies = 2)
  bar <- open_progress("Modules")
  on.exit(close_progress(bar))
  searched <- (parts + 1) / (parts + 1 + (!is.null(model)) * replicates)
  enter_stage(bar, 0, searched)
  found <- call_core(core_modules(x, parts, by_units))
  enter_stage(bar, searched, 1)
  tested <- if (replicates > 0L && !is.null(model)) {
    test_indices(x, index, found$modularity, model, replicates)
  }
  stability <- colMeans(found$agreement, na.rm = TRUE)
  stability[is.nan(stability)] <- NA_real_
  from_test <- function(value) value %||% NA_real_
  structure(list(
    format = 1L, network = x, modularity = found$modularity, p.value = from_test(tested$high),
    null = tested$model %||% NA_character_, replicates = replicates,
    null.mean = from_test(tested$columns$null.mean), null.sd = from_test(tested$columns$null.sd),
    z = from_test(tested$columns$z), reason = tested$obstacle %||% NA_character_,
    labels = lapply(found[c("rows", "columns")], function(own) replace(own + 1L, own < 0L, NA)),
    stability = stability,
    resampled = if (by_units) "half of the sampling units" else "three quarters of the links"
  ), class = "exchnet_modules")
}

#' @param x (any) Must be a result of `find_modules()`, which is returned.
#' @noRd
check_modules <- function(x) check_result(x, "exchnet_modules", "find_modules()", "x")

#' Each node's module, under its name; in a bipartite web, a list of the rows' and the columns'
#' @inheritParams check_modules
#' @noRd
module_labels <- function(x) {
  labels <- check_modules(x)$labels
  labels <- Map(stats::setNames, labels, lapply(names(labels), node_names, x = x$network))
  if (x$network$type == "bipartite") labels else labels$rows
}

#' @rdname find_modules
#' @param digits (integer) Significant digits to print.
#' @param ... Not used.
#' @export
print.exchnet_modules <- function(x, digits = 3, ...) {
  table <- tidy(x)
  check_count(digits, min = 1, max = 22)
  number <- function(value) format(value, digits = digits)
  cat(nrow(table), " module", if (nrow(table) != 1L) "s", ", with ",
      if (x$network$type == "bipartite") "Barber's ", "modularity ", number(x$modularity), "\n",
      sep = "")
  if (!is.na(x$p.value)) {
    cat("Against ", format_count(x$replicates), " ", x$null, " null webs (mean ",
        number(x$null.mean), ", sd ", number(x$null.sd), "): p = ", number(x$p.value), "\n",
        sep = "")
  }
  cat("\n")
  print_table(utils::head(table, 20), digits)
  print_remarks(c(
    if (nrow(table) > 20L) "tidy() lists the other modules.",
    if (!is.na(x$reason)) paste("No test.", x$reason),
    if (isTRUE(x$p.value > 0.05)) "Null webs are often as modular: these modules may be chance.",
    if (isTRUE(x$p.value <= 0.05) && x$null %in% c("r2dtable", "vaznull")) {
      "This null does not keep the clumping of the counts, which alone can give a small p-value."
    },
    if (x$replicates > 0L) {
      paste0("Stability: how often a node stays with its module in a random ", x$resampled, ".")
    },
    if (!is.null(x$network$effort)) "The values are rates: each is divided by its effort."
  ))
  invisible(x)
}

#' @rdname find_modules
#' @export
tidy.exchnet_modules <- function(x, ...) {
  x <- check_modules(x)
  links <- network_links(x$network)
  share <- links$value / dyad_exposure(x$network, links$row, links$column)
  share <- share / sum(share)
  ends <- list(x$labels$rows[links$row], x$labels$columns[links$column])
  own <- x$labels[node_sides(x$network)]
  module <- unlist(own, use.names = FALSE)
  count <- max(module, na.rm = TRUE)
  inside <- sum_by(share * (ends[[1L]] == ends[[2L]]), ends[[1L]], count)
  sizes <- lapply(own, tabulate, count)
  if (length(sizes) == 1L) names(sizes) <- "nodes"
  data.frame(
    module = seq_len(count), sizes, share = inside,
    modularity = inside - sum_by(share, ends[[1L]], count) * sum_by(share, ends[[2L]], count),
    stability = as.vector(tapply(x$stability, factor(module, seq_len(count)), function(values) {
      if (all(is.na(values))) NA_real_ else mean(values, na.rm = TRUE)
    }))
  )
}

#' @rdname find_modules
#' @export
augment.exchnet_modules <- function(x, ...) {
  x <- check_modules(x)
  data.frame(
    list_nodes(x$network)[c("side", "node")],
    module = unlist(x$labels[node_sides(x$network)], use.names = FALSE), stability = x$stability
  )
}

#' @rdname find_modules
#' @export
glance.exchnet_modules <- function(x, ...) {
  x <- check_modules(x)
  shown <- c("modularity", "null", "null.mean", "null.sd", "z", "p.value", "replicates")
  data.frame(modules = max(unlist(x$labels), na.rm = TRUE), x[shown])
}

#' @rdname find_modules
#' @export
plot.exchnet_modules <- function(x, ...) {
  check_no_dots(...)
  x <- check_modules(x)
  linked <- lapply(x$labels, function(labels) which(!is.na(labels)))
  test <- if (!is.na(x$p.value)) sprintf("; p = %.2g against the %s null", x$p.value, x$null)
  plot_matrix(sub_network(x$network, linked), Map(`[`, x$labels, linked)) +
    ggplot2::ggtitle("Modules", paste0("Modularity ", signif(x$modularity, 3), test))
}
