#' A fit's network against networks that are simulated from the fit
#' @param fit (`exchnet_sbm`) The fit.
#' @param replicates (integer) How many networks; 0 gives NULL.
#' @noRd
simulated_checks <- function(fit, replicates) {
  if (replicates == 0) {
    return(NULL)
  }
  observed <- network_statistics(fit$network, fit$family)
  simulated <- do.call(cbind, map_tasks(seq_len(replicates), check_task(fit), "Simulated networks"))
  rows <- lapply(seq_along(observed), function(statistic) {
    value <- observed[[statistic]]
    draws <- simulated[statistic, !is.na(simulated[statistic, ])]
    limits <- stats::quantile(draws, c(0.025, 0.975), names = FALSE)
    tail <- min(resampled_p_value(c(value, draws)), resampled_p_value(-c(value, draws)))
    summary <- if (length(draws) > 0) c(mean(draws), min(2 * tail, 1)) else rep(NA_real_, 2)
    data.frame(
      statistic = names(observed)[statistic], observed = value, simulated = summary[1],
      low = limits[1], high = limits[2], p.value = summary[2]
    )
  })
  structure(do.call(rbind, rows), replicates = replicates)
}

#' The work of one replicate, as a closure that carries only the fit
#' @inheritParams simulated_checks
#' @noRd
check_task <- function(fit) {
  force(fit)
  function(replicate) network_statistics(draw_from_fit(fit), fit$family)
}

#' Degrees, reciprocity and clustering, over the observed dyads; NA where there is none
#' @param x (network) The network.
#' @param family (string) The fit's family. Where every dyad is a link, clustering is left out.
#' @noRd
network_statistics <- function(x, family) {
  links <- network_links(x)
  totals <- node_totals(x, links)
  names(totals) <- switch(x$type,
    bipartite = c("row degree", "column degree"),
    directed = c("out-degree", "in-degree"),
    c("degree", "")
  )
  totals <- totals[nzchar(names(totals))]
  statistics <- c(
    stats::setNames(vapply(totals, stats::sd, numeric(1)), paste("sd of", names(totals))),
    stats::setNames(vapply(totals, max, numeric(1)), paste("largest", names(totals))),
    reciprocity = if (x$type == "directed") {
      sum(links$value * dyad_values(x, links$column, links$row), na.rm = TRUE) / sum(links$value^2)
    },
    clustering = if (families[[family]]$has_zeros) closed_paths(x, links)
  )
  replace(statistics, is.nan(statistics), NA)
}

#' The share of paths that one more link closes
#' @param x (network) The network.
#' @param links (list) Its links.
#' @param most (integer) The most paths to look at.
#' @noRd
closed_paths <- function(x, links, most = 20000) {
  by_row <- order(links$row)
  in_row <- tabulate(links$row, x$dim[1])
  in_column <- tabulate(links$column, x$dim[2])
  row_partner <- function(row, rank) links$column[by_row[(cumsum(in_row) - in_row)[row] + rank + 1]]
  bipartite <- x$type == "bipartite"
  linked <- function(row, column) !(dyad_values(x, row, column) %in% c(0, NA))
  # Each link (i, j) goes on to k in row j; or, if bipartite, to k in column j and to l in row i.
  paths <- as.double(if (bipartite) in_column[links$column] else in_row[links$column])
  if (bipartite) paths <- paths * in_row[links$row]
  count <- min(sum(paths), most)
  picked <- floor((seq_len(count) - 0.5) * sum(paths) / count)
  link <- findInterval(picked, cumsum(paths)) + 1
  rank <- picked - (cumsum(paths) - paths)[link]
  i <- links$row[link]
  j <- links$column[link]
  if (!bipartite) {
    k <- row_partner(j, rank)
    return(mean(linked(i, k)[k != i]))
  }
  k <- links$row[(cumsum(in_column) - in_column)[j] + rank %/% in_row[i] + 1]
  l <- row_partner(i, rank %% in_row[i])
  mean(linked(k, l)[k != i & l != j])
}
