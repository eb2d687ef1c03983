#' Make an htest of a comparison
#' @param test (list) From `test_all_contrasts()` or `test_groups()`, on the scale of the
#'   comparison, with each term's `ratio`.
#' @param statistics (list) From `comparison_statistics()`.
#' @param measured (list) For each, the result of `measure_networks()`.
#' @noRd
new_comparison <- function(test, statistics, measured) {
  effects <- c("estimate", "conf.low", "conf.high")
  natural_table <- function(table) {
    table <- lapply(table, unname)
    list2DF(replace(table, effects, lapply(table[effects], natural_scale, test$ratio[table$term])))
  }
  contrasts <- natural_table(test$contrasts)
  lead <- lapply(contrasts, `[[`, test$lead)
  ratio <- test$ratio[[lead$term]]
  single <- nrow(contrasts) == 1L
  effect <- paste(if (ratio) "ratio of" else "difference in", lead$term)
  between <- paste(lead$first, if (ratio) "/" else "-", lead$second)
  is_mixed <- length(unique(test$ratio)) > 1L
  names <- toString(vapply(statistics, `[[`, "", "name"), width = 80)
  new_test(
    "exchnet_comparison",
    statistic = test$statistic, parameter = test$parameter, p.value = test$p.value,
    estimate = stats::setNames(lead$estimate, sprintf("%s (%s)", effect, between)),
    conf.int = structure(natural_scale(unname(test$interval), ratio), conf.level = test$level),
    null.value = if (single) stats::setNames(as.double(ratio), effect),
    alternative = if (single) "two.sided" else "some contrast differs; the clearest is shown",
    method = paste0(test$title, " of ", names, shared_effort(measured)),
    data.name = test$data.name, contrasts = contrasts, ratio = if (is_mixed) test$ratio else ratio,
    values = natural_scale(test$values, rep(test$ratio, each = nrow(test$values))),
    groups = test$groups, means = if (!is.null(test$means)) natural_table(test$means),
    kept = measured[[1L]]$plan$kept, notes = c(
      measured_notes(statistics, measured), test$notes,
      if (is_mixed) paste0("Ratios, not differences: ", toString(names(which(test$ratio))), ".")
    )
  )
}

#' @param values (numeric) On the scale of the comparison.
#' @param ratio (logical) Whether each is a logarithm; recycled.
#' @noRd
natural_scale <- function(values, ratio) {
  logged <- rep_len(ratio, length(values))
  values[logged] <- exp(values[logged])
  replace(values, is.nan(values), NA_real_)
}

#' The words for the statistics' effort, if they share one
#' @inheritParams new_comparison
#' @noRd
shared_effort <- function(measured) {
  efforts <- unique(lapply(measured, function(own) own$plan$title))
  if (length(efforts) == 1L) efforts[[1L]]
}

#' What was done about effort, under the statistics' names where they differ in it
#' @inheritParams new_comparison
#' @noRd
measured_notes <- function(statistics, measured) {
  notes <- lapply(measured, `[[`, "notes")
  if (length(unique(notes)) == 1L) {
    return(notes[[1L]])
  }
  label_remarks(unlist(notes), rep(vapply(statistics, `[[`, "", "name"), lengths(notes)))
}
