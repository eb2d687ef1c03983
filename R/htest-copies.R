# A statistic of one network's subsamples at the common effort.

# F2 varies most between subsamples, and what R measures costs most.
most_subsamples <- c(weights = 3000L, indices = 1000L, in_r = 100L)

#' How one network is subsampled
#' @param x (network) The network.
#' @param rule (list) Its standard.
#' @param kept (number) The share of it that the standard takes.
#' @param plan (list) From `plan_effort()`.
#' @inheritParams measure_networks
#' @return Its `rule` and `kept`, the `stays` and `most` of `core_job()`, whether it `is_whole`, and
#'   the `thinnings` that were asked for.
#' @noRd
copy_settings <- function(x, rule, kept, plan, thinnings) {
  stays <- !plan$drop | x$declared %||% c(FALSE, FALSE)
  list(
    rule = rule, kept = kept, stays = as.list(stays), most = plan$most, thinnings = thinnings,
    is_whole = kept == 1 && all(x$dim <= plan$most) &&
      (all(stays) || all(lengths(heaviest_nodes(x)) == x$dim))
  )
}

#' The number of subsamples. Their error falls with a web's size, so each web gets the same work
#' @param x (network) The network.
#' @param settings (list) From `copy_settings()`.
#' @param most (integer) The most.
#' @noRd
count_draws <- function(x, settings, most) {
  visits <- if (count_units(x) == 0L) settings$kept * x$facts$total else 0
  steps <- subsample_steps(x, visits) + 100 * x$facts$links
  settings$thinnings %||% as.integer(min(max(1e8 / steps, 10), most))
}

#' An R function of each subsample, in a list
#' @inheritParams count_draws
#' @param measure (function) From a network to anything.
#' @noRd
map_subsamples <- function(x, settings, measure) {
  results <- list()
  keep <- function(web, share) {
    results[[length(results) + 1L]] <<- measure(web)
    numeric()
  }
  job <- core_job(
    x,
    callback = resample_callback(x, keep, 0L, TRUE), stays = settings$stays, most = settings$most
  )
  draws <- count_draws(x, settings, most_subsamples[["in_r"]])
  call_core(core_subsamples(x, job, settings$rule, draws))
  if (length(results) == 0L) abort_input("No subsample holds a link.")
  results
}

#' A network's values in each subsample: a matrix with a column for each term
#' @inheritParams count_draws
#' @inheritParams plan_effort
#' @noRd
subsample_values <- function(x, statistic, settings) {
  if (statistic$kind != "function") {
    job <- statistic_job(x, statistic, settings)
    most <- most_subsamples[[if (is.null(statistic$values)) statistic$kind else "in_r"]]
    draws <- count_draws(x, settings, most)
    values <- job$arrange(call_core(core_subsamples(x, job$core, settings$rule, draws)))
    return(`colnames<-`(values, statistic$terms))
  }
  measure <- function(web) statistic$estimator(web)$estimate
  whole <- measure(x)
  if (settings$is_whole) {
    return(rbind(whole))
  }
  copies <- map_subsamples(x, settings, try_estimator(measure))
  copies[vapply(copies, inherits, NA, "error")] <- list(whole * NA_real_)
  check_same_terms(lapply(copies, names))
  do.call(rbind, copies)
}

#' The `core` job of a named statistic, and the function that `arrange`s its values under the terms
#' @inheritParams subsample_values
#' @noRd
statistic_job <- function(x, statistic, settings) {
  if (statistic$kind == "indices") {
    job <- index_job(x, statistic$indices, is.na(index_obstacles(statistic$indices, x)))
    steps <- index_steps(x, statistic$indices) * settings$kept * count_draws(x, settings, 10L)
    check_work(steps, "These indices", "Leave out those that compare nodes in pairs.")
    job$core$modules <- starting_modules(x, "modularity" %in% job$core$names)
    return(job)
  }
  is_weight <- is.null(statistic$values)
  measure <- function(web, share) statistic$values(web)
  list(
    core = core_job(
      x,
      weights = is_weight, stays = settings$stays, most = settings$most,
      callback = if (!is_weight) resample_callback(x, measure, length(statistic$terms))
    ),
    arrange = function(values) {
      at <- if (is_weight) match(statistic$name, weight_statistics) else TRUE
      rbind(values, deparse.level = 0)[, at, drop = FALSE]
    }
  )
}

#' The estimates over species of each of a network's subsamples
#' @inheritParams subsample_values
#' @noRd
species_copies <- function(x, statistic, settings) {
  whole <- statistic$estimator(x)
  terms <- names(whole$estimate)
  if (all(is.na(standard_errors(whole)[terms %in% (statistic$terms %||% terms)]))) {
    abort_input("It has too few nodes or links.")
  }
  if (settings$is_whole) {
    return(list(whole))
  }
  lapply(map_subsamples(x, settings, try_estimator(statistic$estimator)), function(one) {
    if (inherits(one, "error")) refused_estimates(one, whole) else one
  })
}

#' A network's estimates over its samples, as a list of one
#' @inheritParams subsample_values
#' @noRd
sample_copies <- function(x, statistic, settings) {
  standard <- if (settings$kept < 1) settings$rule
  if (statistic$kind == "indices") {
    return(list(network_indices(x, statistic$terms, standard)))
  }
  check_resamplable(x, "`over = \"samples\"`")
  settings$stays <- Map(`&`, settings$stays, listed_anyway(x))
  job <- statistic_job(x, statistic, settings)
  is_share <- statistic$kind == "motifs" && x$type == "bipartite"
  draws <- count_draws(x, settings, if (is.null(statistic$values)) standard_draws else 30L)
  values <- lapply(call_core(core_resample(
    x, job$core, as.list(standard), draws,
    deletion_groups(x, if (is.null(standard)) most_callback_groups else standard_groups)
  )), job$arrange)
  values$estimate <- stats::setNames(c(values$estimate), statistic$terms)
  scale <- if (is_share) "logit" else "log"
  list(site_estimates(values, x, scale, lower = 0, upper = if (is_share) 1 else Inf))
}
