# Measuring all the networks of a comparison, and setting aside those that cannot be used.

#' The result of `measure_networks()` for each statistic
#' @inheritParams measure_sites
#' @param ... (any) Its other arguments.
#' @noRd
measure_each <- function(networks, statistics, ...) {
  bar <- open_progress("Networks")
  on.exit(close_progress(bar))
  lapply(seq_along(statistics), function(k) {
    enter_stage(bar, (k - 1) / length(statistics), k / length(statistics))
    measure_networks(networks, statistics[[k]], ...)
  })
}

#' Measure the networks for one statistic
#' @param networks (named list) From `try_networks()`.
#' @inheritParams plan_effort
#' @param thinnings (integer or NULL) The number of subsamples.
#' @param measure (function) From a network, the statistic and `copy_settings()` to its result.
#' @return The `results` of the networks that could be used, the `plan` for them, and `notes`.
#' @noRd
measure_networks <- function(networks, statistic, predictors, standardise, thinnings, measure) {
  prepared <- lapply(networks, try_estimator(function(x) prepare_network(x, statistic)))
  refusals <- Filter(function(own) inherits(own, "error"), prepared)
  used <- !names(networks) %in% names(refusals)
  check_two_left(sum(used), refusals)
  plan <- plan_effort(networks[used], statistic, subset_parts(predictors, used), standardise)
  kept <- !is.na(plan$kept)
  jobs <- Map(function(x, rule, share) {
    list(network = x, settings = copy_settings(x, rule, share, plan, thinnings))
  }, prepared[used][kept], plan$rules[kept], plan$kept[kept])
  results <- map_networks(jobs, copy_measurer(measure, statistic), uses = statistic$uses)
  failed <- vapply(results, inherits, NA, "error")
  refusals <- c(refusals, results[failed])
  check_two_left(sum(!failed), refusals, plan$notes)
  reasons <- vapply(refusals, refusal_text, "")
  list(results = results[!failed], plan = plan, notes = c(plan$notes, left_out_notes(reasons)))
}

#' It is made here so that it carries no networks with it to a worker
#' @inheritParams measure_networks
#' @noRd
copy_measurer <- function(measure, statistic) {
  force(measure)
  force(statistic)
  try_estimator(function(job) measure(job$network, statistic, job$settings))
}

#' @param count (integer) The networks that can be used.
#' @param refusals (named list) The errors of others.
#' @param notes (character) What else left some out.
#' @noRd
check_two_left <- function(count, refusals, notes = character()) {
  if (count >= 2L) {
    return(invisible())
  }
  if (length(refusals) == 0L) {
    abort_input(c(
      "A comparison needs two networks, and {count} can be used.",
      i = if (length(notes) > 0L) "{notes[length(notes)]}"
    ))
  }
  rlang::abort(
    paste0("Network ", encodeString(names(refusals)[[1L]], quote = "\""), " is unusable."),
    class = setdiff(class(refusals[[1L]]), c("rlang_error", "error", "condition")),
    parent = refusals[[1L]], call = NULL
  )
}

#' @param terms (list) The terms of each network, or of each subsample.
#' @noRd
check_same_terms <- function(terms) {
  if (length(unique(terms)) > 1L) {
    abort_input("{.arg statistic} must give the same terms, in the same order, for every network.")
  }
}

#' The values of all the statistics in each network
#' @param statistics (list) From `comparison_statistics()`.
#' @inheritParams measure_networks
#' @return `values`, with a row for each network, and for each term whether it is a `ratio`, whose
#'   logarithm is given, and the `least` that it can be. For each statistic, its results of
#'   `summarise_subsamples()` in `parts`, and of `measure_networks()` in `measured`.
#' @noRd
measure_sites <- function(networks, statistics, predictors, standardise, thinnings) {
  measured <- measure_each(
    networks, statistics, predictors, standardise, thinnings, subsample_values
  )
  parts <- Map(summarise_subsamples, measured, statistics, list(names(networks)))
  list(
    values = do.call(cbind, lapply(parts, `[[`, "values")), parts = parts, measured = measured,
    ratio = unlist(lapply(parts, `[[`, "ratio")), least = unlist(lapply(parts, `[[`, "least"))
  )
}

#' The means of one statistic's subsamples
#' @param measured (list) From `measure_networks()`.
#' @inheritParams plan_effort
#' @param names (character) All the networks.
#' @return `values`, `ratio` and `least`; each network's `deviations` from its means, with a column
#'   for each subsample; and the `share` of it that a subsample takes.
#' @noRd
summarise_subsamples <- function(measured, statistic, names) {
  check_same_terms(lapply(measured$results, colnames))
  terms <- colnames(measured$results[[1L]])
  values <- matrix(NA_real_, length(names), length(terms), dimnames = list(names, terms))
  deviations <- lapply(stats::setNames(nm = names), function(name) matrix(0, length(terms)))
  for (name in names(measured$results)) {
    copies <- t(measured$results[[name]])
    scaled <- comparison_scale(copies, statistic)
    lost <- !is.finite(scaled)
    scaled[lost] <- copies[lost] <- NA_real_
    centre <- rowMeans(scaled, na.rm = TRUE)
    deviations[[name]] <- replace(scaled - centre, lost, 0)
    # An index is averaged as network_indices() does. F2 has too long a tail for that.
    if (statistic$kind == "indices") centre <- comparison_scale(rowMeans(copies, TRUE), statistic)
    values[name, ] <- replace(centre, rowMeans(lost) > 0.5, NA)
  }
  plan <- measured$plan
  list(
    values = values, deviations = deviations, share = (plan$kept * plan$listed %||% 1)[names],
    ratio = stats::setNames(rep_len(statistic$ratio, length(terms)), terms),
    least = comparison_scale(rep(-Inf, length(terms)), statistic)
  )
}

#' Name the networks that were measured, and lack some term
#' @param sites (list) From `measure_sites()`.
#' @param terms (logical) The terms that matter.
#' @noRd
valueless_notes <- function(sites, terms = TRUE) {
  lacking <- do.call(cbind, Map(function(part, measured) {
    is.na(part$values) & rownames(part$values) %in% names(measured$results)
  }, sites$parts, sites$measured))[, terms, drop = FALSE]
  remarks <- apply(lacking, 1L, function(own) {
    what <- if (sum(own) > 3L) "some terms" else toString(colnames(lacking)[own])
    if (any(own)) sprintf("Left out of %s, for lack of a value.", what) else NA_character_
  })
  label_remarks(remarks, rownames(lacking), width = NULL)
}
