#' Networks along gradients and factors
#'
#' Regresses a statistic of each network on what is known of its site. The webs are first brought to
#' a common effort, as [compare_networks()] describes, and the site or its cluster is the replicate.
#'
#' The coefficients are those of least squares. Their covariance is cluster-robust, with Bell and
#' McCaffrey's correction (CR2), and each has its own Satterthwaite degrees of freedom, so the
#' intervals hold with few clusters and unequal variances. Both come from the package clubSandwich.
#' A few skewed values mostly miss their own tail, so a standard error is never taken to be less
#' than it would be if the clusters that it rests on shared one variance. Between two groups that is
#' the larger of Welch's error and Student's.
#' A coefficient that rests on a single cluster has nothing to be judged against, and gets no
#' interval. [comparison_calibration] has the error rates on real studies.
#'
#' @param networks (list) The networks, or anything that [as_network()] takes.
#' @param formula (formula) Its left side is any `statistic` of [compare_networks()], the name of a
#'   function of a network, or a column of `data`; or an expression in those, such as
#'   `log(generality)` or `cbind(h2, nodf)`. `F2` and `G2` alone mean `log(F2)` and `log(G2)`, since
#'   a few sites make their plain means; `I(F2)` is the value itself. The right side is as for
#'   [lm()], in the columns of `data` and of [network_table()].
#' @param data (data frame or NULL) More about the sites. It is matched by its column `network` if
#'   it has one, and otherwise by position. Sites with a missing value are left out, and named.
#' @param cluster (vector, factor or string) The site or study that a network shares with others, or
#'   the name of that column. By default each network is its own.
#' @param strata (vector, factor or string) Blocks within which networks are compared. Each gets a
#'   mean of its own, which is not reported.
#' @inheritParams compare_networks
#' @return A list of class `exchnet_regression`, with the `values` that were regressed, and `means`:
#'   for each level of each factor, the mean of the predictions with all sites set to that level.
#'
#'   `tidy()` gives a row for each coefficient: `term`, `estimate`, `std.error`, `statistic`,
#'   `p.value`, `conf.low`, `conf.high` and `df`. With several responses, `response` comes first,
#'   `p.adjusted` is Holm's over the responses, and `coef()`, `vcov()` and `confint()` name the
#'   coefficients `response:term`; the covariance between responses is `NA`.
#'
#'   `predict()` gives a vector, or a matrix with a column for each response. With
#'   `interval = "confidence"` it gives a data frame. `plot()` draws the sites, and the means or the
#'   line along one variable.
#' @references Pustejovsky, J. E. and Tipton, E. (2018). Small-sample methods for cluster-robust
#'   variance estimation and hypothesis testing in fixed effects models.
#' @examples
#' set.seed(1)
#' sites <- example_network("vazquez2003")
#' fit <- regress_networks(sites, cbind(h2, nodf) ~ grazed)
#' fit
#' plot(fit)
#' @family tests
#' @export
regress_networks <- function(networks, formula, data = NULL, cluster = NULL, strata = NULL,
                             standardise = NULL, level = 0.95, type = NULL) {
  if (missing(networks) || !is_network_list(networks)) {
    abort_input("{.arg networks} must be a list of networks.")
  }
  if (missing(formula) || !rlang::is_formula(formula, scoped = TRUE, lhs = TRUE)) {
    abort_input("{.arg formula} must have two sides, as in {.code h2 ~ habitat + latitude}.")
  }
  standardise <- read_standardise(standardise)
  check_level(level)
  networks <- try_networks(name_networks(networks), type)
  columns <- join_site_data(site_columns(networks), data)
  design <- design_labels(list(cluster = cluster, strata = strata), names(networks), columns)
  formula[[2L]] <- logged_if_skewed(formula[[2L]], setdiff(c("F2", "G2"), names(columns)))
  predictors <- site_predictors(formula, columns)
  known <- stats::complete.cases(cbind(predictors, 1))
  predictors <- predictors[known, , drop = FALSE]
  responses <- site_responses(
    formula, networks[known], columns[known, , drop = FALSE], predictors, standardise
  )
  terms <- predictor_terms(formula, predictors)
  fit <- structure(list(
    format = 1L, title = paste0(deparse1(formula), responses$title), level = level, terms = terms,
    predictors = predictors, values = responses$values,
    cluster = if (!is.null(design$cluster)) design$cluster[known], strata = design$strata[known],
    notes = c(
      label_remarks(ifelse(known, NA, "Left out: a predictor is missing."), names(networks), NULL),
      responses$notes
    )
  ), class = "exchnet_regression")
  with_inference(fit)
}

#' A left side in which each response that is just one of some statistics is its logarithm
#' @param left (language) The formula's left side.
#' @param skewed (character) Those statistics.
#' @noRd
logged_if_skewed <- function(left, skewed) {
  if (rlang::is_call(left, "cbind")) left[-1L] <- lapply(left[-1L], logged_if_skewed, skewed)
  if (rlang::is_symbol(left, skewed)) call("log", left) else left
}

#' The sites' columns, with the user's in place of any of the same name
#' @param columns (data frame) From `site_columns()`.
#' @inheritParams regress_networks
#' @noRd
join_site_data <- function(columns, data) {
  if (is.null(data)) {
    return(columns)
  }
  if (!is.data.frame(data)) abort_argument(data, "data", "a data frame")
  data <- as.data.frame(data)
  if ("network" %in% names(data)) {
    listed <- label_text(data$network)
    absent <- setdiff(columns$network, listed)
    twice <- intersect(listed[duplicated(listed)], columns$network)
    if (length(absent) > 0L) abort_input("{.arg data} has no row for {list_names(absent)}.")
    if (length(twice) > 0L) abort_input("{.arg data} has several rows for {list_names(twice)}.")
    data <- data[match(columns$network, listed), names(data) != "network", drop = FALSE]
  } else if (nrow(data) != nrow(columns)) {
    abort_input(c(
      "{.arg data} has {nrow(data)} row{?s} for {nrow(columns)} network{?s}.",
      i = "To match them by name, give it a column {.field network}."
    ))
  }
  replace(columns, names(data), data)
}

#' The variables of the right side, as a data frame; text and flags become factors
#' @inheritParams regress_networks
#' @param columns (data frame) What is known of each network.
#' @noRd
site_predictors <- function(formula, columns) {
  variables <- lapply(stats::setNames(nm = all.vars(formula[[3L]])), function(name) {
    value <- columns[[name]] %||% get0(name, environment(formula))
    if (!is.atomic(value) || is.null(value)) site_column(name, columns, "formula")
    if (is.character(value) || is.logical(value)) as_groups(value) else value
  })
  # Anything else, such as the degree of a polynomial, is found where the formula was written.
  variables <- Filter(function(value) length(value) == nrow(columns), variables)
  structure(variables, class = "data.frame", row.names = columns$network)
}

#' The terms of the right side, which remember their bases and hold no more than they use
#' @inheritParams regress_networks
#' @param predictors (data frame) From `site_predictors()`.
#' @noRd
predictor_terms <- function(formula, predictors) {
  right <- self_contained(formula[-2L], names(predictors))
  frame <- in_formula(stats::model.frame(right, predictors))
  terms <- stats::terms(frame)
  if (!is.null(attr(terms, "offset")) || nrow(frame) != nrow(predictors)) {
    abort_input("The right side of {.arg formula} must have no offset, and a value for each site.")
  }
  terms
}

#' Evaluate a part of the user's formula, giving its errors the package's class
#' @param code (any) The call, evaluated here.
#' @noRd
in_formula <- function(code) {
  refuse <- function(error) abort_input("{.arg formula} failed: {conditionMessage(error)}")
  tryCatch(code, error = refuse, warning = refuse)
}

#' The left side's `values`, with a column for each response; and a `title` and `notes` on effort
#' @inheritParams regress_networks
#' @inheritParams site_predictors
#' @inheritParams predictor_terms
#' @noRd
site_responses <- function(formula, networks, columns, predictors, standardise) {
  left <- formula[[2L]]
  wanted <- setdiff(all.vars(left), names(columns))
  named <- intersect(wanted, statistic_names())
  outside <- lapply(stats::setNames(nm = setdiff(wanted, named)), get0, environment(formula))
  if (any(lengths(outside) == 0L)) {
    abort_input(c(
      "{.val {names(which(lengths(outside) == 0L))}} is neither a statistic nor a column.",
      i = "The statistics are {toString(statistic_names())}."
    ))
  }
  functions <- Filter(is.function, outside)
  statistics <- c(
    if (length(named) > 0L) comparison_statistics(named, networks),
    unlist(lapply(unname(functions), comparison_statistics, networks), FALSE)
  )
  result <- list()
  variables <- as.list(columns)
  if (length(statistics) > 0L) {
    sites <- measure_sites(networks, statistics, as.list(predictors), standardise, NULL)
    variables <- c(statistic_variables(sites, statistics, names(functions)), variables)
    result <- list(
      title = shared_effort(sites$measured),
      notes = c(measured_notes(statistics, sites$measured), valueless_notes(sites))
    )
  } else if (!is.null(standardise)) {
    abort_input("{.arg standardise} has nothing to act on: the left side uses no statistic.")
  }
  c(result, list(values = response_matrix(left, variables, environment(formula), names(networks))))
}

#' Each statistic's values, under the name that a formula gives it
#' @param sites (list) From `measure_sites()`.
#' @param statistics (list) From `comparison_statistics()`.
#' @param functions (character) The names of those that are functions, which come last.
#' @noRd
statistic_variables <- function(sites, statistics, functions) {
  given <- c(rep("motifs", length(statistics) - length(functions)), functions)
  unlist(unname(Map(function(part, statistic, name) {
    values <- natural_scale(part$values, rep(part$ratio, each = nrow(part$values)))
    is_named <- statistic$kind %in% c("weights", "indices")
    if (is_named) as.data.frame(values) else stats::setNames(list(drop(values)), name)
  }, sites$parts, statistics, given)), FALSE)
}

#' @param left (language) The formula's left side.
#' @param variables (named list) Their values.
#' @param envir (environment) Where the formula was written.
#' @param names (character) The networks.
#' @noRd
response_matrix <- function(left, variables, envir, names) {
  parts <- if (rlang::is_call(left, "cbind")) as.list(left)[-1L] else list(left)
  labels <- ifelse(nzchar(rlang::names2(parts)), rlang::names2(parts), vapply(parts, deparse1, ""))
  values <- do.call(cbind, Map(function(part, label) {
    value <- in_formula(eval(part, variables, envir))
    if (!is.numeric(value) || NROW(value) != length(names)) {
      abort_argument(value, label, "a number for each network")
    }
    infinite <- rowSums(is.infinite(cbind(value))) > 0L
    if (any(infinite)) abort_input("{.code {label}} is infinite for {list_names(names[infinite])}.")
    if (is.matrix(value)) value else matrix(value, dimnames = list(NULL, label))
  }, parts, labels))
  terms <- colnames(values) %||% as.character(seq_len(ncol(values)))
  structure(replace(values, is.nan(values), NA), dimnames = list(names, make.unique(terms)))
}
