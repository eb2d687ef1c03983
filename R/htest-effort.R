# Bringing networks to a common effort; ?compare_networks gives the rules. A plan is a list of:
# * `rules`, the standard of each network (empty if it stays whole), and the share that it has
#   `kept`, which is NA for one that is left out;
# * `drop`, whether nodes without links are left out, and the `most` rows and columns to keep;
# * `title`, the words for the effort, and `notes`.

# A web is too poor to set the effort if it has less than this share of the usual effort.
poor_share <- 0.5

# Efforts whose ratio is beyond this are known to differ.
unequal_effort_ratio <- 1.25

#' The plan for one statistic
#' @param networks (named list) The networks.
#' @param statistic (list) One of `comparison_statistics()`.
#' @param predictors (list) For each network, the values of what it is compared by.
#' @param standardise (list, `FALSE` or NULL) The user's, checked.
#' @noRd
plan_effort <- function(networks, statistic, predictors, standardise) {
  units <- vapply(networks, count_units, 1L)
  by_units <- all(units > 0L)
  is_rate <- statistic$kind == "weights"
  exposed <- if (is_rate) check_effort_given(networks, statistic)
  if (isFALSE(standardise)) {
    plan <- whole_plan(networks, "The webs are as sampled: effort can read as a difference.")
  } else if (!is.null(standardise)) {
    plan <- standard_plan(networks, standardise)
  } else {
    if (!is_rate) refuse_unequal_effort(networks, predictors, by_units)
    plan <- if (by_units) {
      common_plan(networks, "samples", units, predictors)
    } else {
      bare_plan(networks, statistic, predictors, all(exposed))
    }
  }
  if (any(exposed)) plan$notes <- c(plan$notes, "Values were divided by their effort, where given.")
  if (isFALSE(standardise)) plan else plan_common_size(plan, networks, statistic, predictors)
}

#' The plan that leaves every network whole
#' @inheritParams plan_effort
#' @param note (string) Why.
#' @noRd
whole_plan <- function(networks, note) {
  list(
    rules = lapply(networks, function(x) list()), kept = vapply(networks, function(x) 1, 1),
    drop = FALSE, most = c(Inf, Inf), notes = note
  )
}

#' The plan for webs that do not all have sampling units
#' @inheritParams plan_effort
#' @param exposed (flag) Whether all have effort.
#' @noRd
bare_plan <- function(networks, statistic, predictors, exposed) {
  holds <- function(test) all(vapply(networks, test, NA))
  unknown <- "a difference cannot be told from one in sampling effort."
  plan <- if (statistic$name == "lambda" && !exposed) {
    whole_plan(networks, paste("No effort was given, so", unknown))
  } else if (holds(function(x) x$facts$binary)) {
    whole_plan(networks, paste("0/1 data are compared as they are, so", unknown))
  } else if (!holds(function(x) (x$facts$binary | has_counts(x)) & x$facts$minimum >= 0)) {
    whole_plan(networks, paste("Only counts can be thinned, so", unknown))
  } else if (statistic$kind == "weights") {
    intensity_plan(networks, statistic$side, predictors)
  } else {
    common_plan(networks, "visits", vapply(networks, function(x) x$facts$total, 1), predictors)
  }
  if (!holds(function(x) count_units(x) == 0L)) {
    plan$notes <- c(plan$notes, "Only some webs have sampling units, so those were not made equal.")
  }
  plan
}

#' Which networks have effort; for lambda, it must be all or none
#' @inheritParams plan_effort
#' @noRd
check_effort_given <- function(networks, statistic) {
  exposed <- vapply(networks, function(x) !is.null(x$effort), logical(1))
  if (statistic$name == "lambda" && any(exposed) && !all(exposed)) {
    abort_input(c(
      "{.val {names(networks)[!exposed]}} ha{?s/ve} no {.arg effort}, unlike the others.",
      i = "A count cannot be compared with a rate. Give every network its effort, or none."
    ))
  }
  exposed
}

#' Stop if effort is known to differ in a way that no subsample undoes
#' @inheritParams plan_effort
#' @param by_units (flag) Whether the numbers of units will be made equal.
#' @noRd
refuse_unequal_effort <- function(networks, predictors, by_units) {
  effort <- vapply(networks, function(x) {
    if (by_units) mean(x$samples$effort %||% NA_real_) else mean_exposure(x)
  }, 1)
  known <- is.finite(effort) & effort > 0
  if (sum(known) < 2L) {
    return(invisible())
  }
  logs <- log(effort[known])
  if (length(predictors) == 0L) predictors <- list(names(networks))
  ratio <- max(vapply(subset_parts(predictors, known), function(by) {
    fitted <- if (is.numeric(by)) qr.fitted(qr(cbind(1, by)), logs) else stats::ave(logs, by)
    exp(diff(range(fitted)))
  }, 1))
  if (ratio > unequal_effort_ratio) {
    abort_ambiguous(c(
      "The effort{if (by_units) ' of a sampling unit' else ''} differs {signif(ratio, 2)}-fold
       between what is compared, and this statistic depends on it.",
      i = if (!by_units) "Give {.arg samples} to {.fn as_network}: an equal number of dates undoes
                          that, and an equal number of visits does not.",
      i = "To compare all the same, give {.code standardise = list(visits = 100)}, with a number
           that suits your counts, or {.code standardise = FALSE}."
    ))
  }
}

#' The mean exposure of the observed dyads; NA without effort
#' @param x (network) The network.
#' @noRd
mean_exposure <- function(x) {
  if (is.null(x$effort)) {
    return(NA_real_)
  }
  if (x$facts$missing == 0 && is.null(x$effort$dyads)) {
    return(mean(x$effort$rows %||% 1) * mean(x$effort$columns %||% 1))
  }
  dyads <- network_dyads(x, observed = TRUE)
  mean(dyad_exposure(x, dyads$row, dyads$column))
}

#' The predictors that put the networks into groups
#' @inheritParams plan_effort
#' @noRd
grouping_predictors <- function(predictors) {
  Filter(function(by) is.factor(by) || length(unique(by)) <= 2L, predictors)
}

#' The effort that all are brought to: the least of those that are not poor
#'
#' The usual effort is the median of the group that has least, so that no group is lost.
#' @param effort (numeric) Each network's.
#' @inheritParams plan_effort
#' @noRd
common_effort <- function(effort, predictors) {
  lower_median <- function(values) stats::quantile(values, 0.5, type = 1, names = FALSE)
  medians <- lapply(grouping_predictors(predictors), function(by) tapply(effort, by, lower_median))
  usual <- min(lower_median(effort), unlist(medians), na.rm = TRUE)
  min(effort[effort >= poor_share * usual & effort > 0], max(effort))
}

#' Name the webs that are too poor
#' @param kept (named numeric) A plan's.
#' @param effort (string) What they have too little of.
#' @noRd
poor_note <- function(kept, effort) {
  poor <- names(which(is.na(kept)))
  sprintf("Left out, with under half the usual %s: %s.", effort, toString(poor))[length(poor) > 0L]
}

#' The plan that brings all to one number of units, or of visits
#' @inheritParams plan_effort
#' @param measure (string) `"samples"` or `"visits"`.
#' @param available (named numeric) How many each has.
#' @noRd
common_plan <- function(networks, measure, available, predictors) {
  target <- common_effort(available, predictors)
  plan <- sized_plan(networks, stats::setNames(list(target), measure), target / available)
  effort <- if (measure == "samples") "number of sampling units" else "number of visits"
  plan$notes <- c(plan$notes, poor_note(plan$kept, effort))
  plan
}

#' The plan that brings all to the user's standard
#' @inheritParams plan_effort
#' @noRd
standard_plan <- function(networks, standardise) {
  plans <- lapply(networks, try_estimator(function(x) plan_standard(x, standardise)))
  refused <- vapply(plans, inherits, NA, "exchnet_error")
  if (all(refused)) rlang::cnd_signal(plans[[1L]])
  reasons <- vapply(plans, function(own) {
    if (inherits(own, "exchnet_error")) refusal_text(own) else own$reason
  }, "")
  kept <- ifelse(is.na(reasons), vapply(plans, function(own) own[["share"]] %||% 1, 1), NA)
  plan <- sized_plan(networks, standardise, kept)
  plan$notes <- c(plan$notes, left_out_notes(reasons))
  plan
}

#' @param reasons (named character) For each network, NA or why it is left out.
#' @noRd
left_out_notes <- function(reasons) {
  reasons <- reasons[!is.na(reasons)]
  label_remarks(sprintf("Left out. %s", reasons), names(reasons), width = NULL)
}

#' @inheritParams plan_effort
#' @param standard (list) The same for all.
#' @param kept (named numeric) The share of each network that it takes; over 1 if that falls short.
#' @noRd
sized_plan <- function(networks, standard, kept) {
  title <- describe_standard(standard)
  list(
    rules = lapply(networks, function(x) standard), kept = replace(kept, which(kept > 1), NA),
    drop = TRUE, most = c(Inf, Inf), title = paste(" at", title), notes = paste0(
      "Each web was brought to ", title, ", by averaging over subsamples.",
      if (names(standard) == "visits") {
        paste(
          " That does not make effort equal: a web that was sampled on fewer dates has missed part",
          "of the season. Only an equal number of sampling units allows for that."
        )
      }
    )
  )
}
