#' The estimates of each network's thinned copies
#' @param sampled (list) From `measure_networks()`.
#' @param plan (list) From `plan_thinning()`.
#' @param statistic (list) From `comparison_statistic()`.
#' @return For each network, a list of estimates: its own if the plan leaves it as it is.
#' @noRd
measure_thinned <- function(sampled, plan, statistic) {
  copies <- lapply(sampled$estimates, list)
  jobs <- Map(function(x, kept) {
    random <- kept < 1 || any(x$dim > plan$most)
    list(network = x, kept = kept, count = if (random) plan$thinnings else as.integer(plan$drop))
  }, sampled$networks, plan$kept)
  changed <- vapply(jobs, function(job) job$count > 0L, logical(1))
  if (!any(changed)) {
    return(copies)
  }
  measure <- copy_measurer(try_estimator(statistic$estimator), plan$drop, plan$most)
  template <- sampled$estimates[[1L]]
  measured <- map_networks(jobs[changed], measure, "Thinning", statistic$uses)
  copies[changed] <- lapply(measured, lapply, function(one) {
    if (inherits(one, "error")) refused_estimates(one, template) else one
  })
  copies
}

#' A function that draws and measures the copies of one network
#'
#' It is made here so that it carries no networks with it to a worker.
#' @param estimator (function) From a network to estimates or an error.
#' @param drop (flag) Whether to leave out nodes without links.
#' @param most (numeric) The most rows, and the most columns, to keep.
#' @noRd
copy_measurer <- function(estimator, drop, most) {
  settings <- list(estimator = estimator, drop = drop, most = most)
  function(job) {
    x <- job$network
    links <- network_links(x)
    lapply(seq_len(job$count), function(copy) {
      thinned <- thin_links(links, job$kept, x$type == "undirected")
      nodes <- lapply(x$dim, seq_len)
      if (settings$drop) {
        ends <- thinned[c("row", "column")]
        if (x$type != "bipartite") ends <- rep(list(unlist(ends)), 2L)
        nodes <- Map(function(end, count) which(tabulate(end, count) > 0L), ends, x$dim)
      }
      for (side in which(lengths(nodes) > settings$most)) {
        nodes[[side]] <- sort(sample(nodes[[side]], settings$most[[side]]))
      }
      settings$estimator(tryCatch(
        sub_network(x, nodes, thinned, job$kept),
        exchnet_error = identity
      ))
    })
  }
}

#' Keep each count with a probability
#' @param links (list) From `network_links()`.
#' @param kept (number) The probability.
#' @param mirrored (flag) Whether each link is listed both ways.
#' @noRd
thin_links <- function(links, kept, mirrored) {
  if (kept == 1) {
    return(links)
  }
  links$value <- as.double(stats::rbinom(length(links$value), links$value, kept))
  if (mirrored) {
    below <- links$row > links$column
    links$value[below] <- links$value[order(links$row, links$column)][below]
  }
  lapply(links, `[`, links$value > 0)
}

#' One random draw of each network's nodes, to the size that a plan allows
#'
#' An average over many draws would vary less than the value of a web that is small to begin with.
#' Motif shares are so skewed that a permutation test takes that for a difference.
#' @param networks (named list) The networks.
#' @param plan (list) From `plan_thinning()`.
#' @noRd
cut_to_size <- function(networks, plan) {
  Map(function(x, shares) {
    nodes <- Map(function(all, some) sort(sample.int(all, some)), x$dim, round(x$dim * shares))
    sub_network(x, nodes)
  }, networks, asplit(plan$drawn, 1L))
}
