# Least squares on the sites, with cluster-robust intervals for any sum of its coefficients.

# The covariance takes time in proportion to the squared number of sites.
most_regressed <- 5000

interval_columns <- c("response", "estimate", "std.error", "conf.low", "conf.high")

#' A regression with its `coefficients`, their `covariance`, and the groups' `means`
#' @param fit (`exchnet_regression`) One without those.
#' @noRd
with_inference <- function(fit) {
  if (nrow(fit$values) > most_regressed) {
    abort_limit("This has {format_count(nrow(fit$values))} networks, and the limit is
                 {format_count(most_regressed)}.")
  }
  names <- colnames(design_matrix(fit))
  factors <- lapply(Filter(is.factor, fit$predictors), function(own) levels(droplevels(own)))
  margins <- lapply(names(factors), function(name) margin_matrix(fit, name, factors[[name]]))
  own <- seq_along(names)
  sums <- robust_sums(fit, do.call(rbind, c(list(diag(length(own))), margins)), fit$level)
  labelled <- function(table, ...) data.frame(table[1L], ..., table[-1L], row.names = NULL)
  fit$coefficients <- labelled(sums[sums$sum %in% own, names(sums) != "sum"], term = names)
  fit$covariance <- lapply(attr(sums, "covariances"), `[`, own, own, drop = FALSE)
  if (length(factors) > 0L) {
    fit$means <- labelled(
      sums[!sums$sum %in% own, interval_columns],
      factor = rep(names(factors), lengths(factors)), group = unlist(factors, use.names = FALSE)
    )
  }
  if (all(is.na(fit$coefficients$estimate))) {
    abort_input(c(
      "Too few networks give a value to estimate any coefficient.",
      i = if (length(fit$notes) > 0L) "{fit$notes[length(fit$notes)]}"
    ))
  }
  fit
}

#' The model matrix of some sites
#' @param fit (`exchnet_regression`) The regression.
#' @param sites (data frame) Their predictors.
#' @noRd
design_matrix <- function(fit, sites = fit$predictors) {
  in_formula({
    own <- stats::model.frame(fit$terms, fit$predictors, drop.unused.levels = TRUE)
    frame <- stats::model.frame(
      fit$terms, sites,
      xlev = stats::.getXlevels(fit$terms, own), na.action = stats::na.pass
    )
    values <- stats::model.matrix(fit$terms, frame)
    stopifnot("it gives an infinite value" = !any(is.infinite(values)))
    stopifnot("it has no term" = ncol(values) > 0L)
    values
  })
}

#' For each value of a variable, the mean row of the model matrix with all sites set to that value
#' @inheritParams design_matrix
#' @param name (string) The variable.
#' @param values (vector) Its values.
#' @noRd
margin_matrix <- function(fit, name, values) {
  sites <- fit$predictors
  at <- rep(seq_along(values), each = nrow(sites))
  set <- sites[rep_len(seq_len(nrow(sites)), length(at)), , drop = FALSE]
  set[[name]][] <- values[at]
  `rownames<-`(rowsum(design_matrix(fit, set), at) / nrow(sites), values)
}

#' Sums of the coefficients, for each response
#' @inheritParams design_matrix
#' @param weights (matrix) A row for each sum, and a column for each coefficient.
#' @param level (number) The confidence level.
#' @return A data frame, with the sums' `covariances` for each response as an attribute.
#' @noRd
robust_sums <- function(fit, weights, level) {
  design <- design_matrix(fit)
  cluster <- as.integer(fit$cluster %||% seq_len(nrow(design)))
  fits <- lapply(asplit(fit$values, 2L), function(y) {
    used <- !is.na(y)
    own <- with_strata(design[used, , drop = FALSE], fit$strata[used], cluster[used])
    padded <- cbind(weights, matrix(0, nrow(weights), ncol(own) - ncol(weights)))
    robust_fit(own, as.vector(y)[used], cluster[used], padded)
  })
  table <- data.frame(
    response = rep(names(fits), each = nrow(weights)), sum = seq_len(nrow(weights)),
    do.call(rbind, lapply(unname(fits), `[[`, "table"))
  )
  table$statistic <- table$estimate / table$std.error
  table$p.value <- 2 * stats::pt(-abs(table$statistic), table$df)
  table[c("conf.low", "conf.high")] <- robust_limits(table, level)
  last <- c("df", "reason")
  table <- table[c(setdiff(names(table), last), last)]
  structure(table, covariances = lapply(fits, `[[`, "covariance"))
}

#' @param table (data frame) With `estimate`, `std.error` and `df`.
#' @inheritParams robust_sums
#' @noRd
robust_limits <- function(table, level) {
  reach <- stats::qt((1 + level) / 2, table$df) * table$std.error
  list(table$estimate - reach, table$estimate + reach)
}

#' A model matrix whose coefficients are those within strata, at the mean stratum
#'
#' A stratum that lies inside one cluster gets no column, which would fit that cluster's mean
#' exactly and leave none of its variance. The other columns are centred within it instead.
#' @param design (matrix) The model matrix.
#' @param strata (factor or NULL) Each site's.
#' @param cluster (integer) Each site's.
#' @noRd
with_strata <- function(design, strata, cluster) {
  strata <- as.integer(droplevels(strata %||% factor(NULL)))
  if (max(strata, 0L) < 2L) {
    return(design)
  }
  is_nested <- tapply(cluster, strata, function(own) all(own == own[1L]))
  overall <- function(x) rep(colMeans(x), each = nrow(x))
  shifts <- cell_means(design, strata)[strata, , drop = FALSE] - overall(design)
  within <- design - shifts * as.vector(is_nested)[strata]
  # What centring leaves of a column that is constant within strata is rounding error.
  flat <- colSums(abs(within - overall(within))) <= 1e-10 * colSums(abs(design))
  within[, flat] <- overall(within[, flat, drop = FALSE])
  indicators <- outer(strata, which(!is_nested), "==")
  cbind(within, indicators - overall(indicators))
}

#' One response's sums: their `table` and `covariance`
#' @inheritParams with_strata
#' @inheritParams robust_sums
#' @param y (numeric) The response.
#' @noRd
robust_fit <- function(design, y, cluster, weights) {
  count <- nrow(weights)
  table <- data.frame(estimate = rep(NA_real_, count), std.error = NA_real_, df = NA_real_)
  table$reason <- "It cannot be told apart from the other terms, or from the strata."
  covariance <- matrix(NA_real_, count, count)
  known <- is_estimable(weights, design)
  if (!any(known)) {
    return(list(table = table, covariance = covariance))
  }
  decomposed <- qr(design)
  kept <- decomposed$pivot[seq_len(decomposed$rank)]
  x <- design[, kept, drop = FALSE]
  weights <- weights[, kept, drop = FALSE]
  model <- stats::lm(y ~ 0 + x)
  table$estimate[known] <- drop(weights[known, , drop = FALSE] %*% stats::coef(model))
  table$reason[known] <- "No interval: it rests on a single cluster, or nothing varies."
  judged <- known & !rests_on_one_cluster(weights, x, cluster) &
    sum(stats::residuals(model)^2) > 1e-20 * sum(y^2)
  if (any(judged)) {
    # Loading it announces that it replaces a method of the package sandwich.
    suppressMessages(loadNamespace("clubSandwich"))
    robust <- clubSandwich::vcovCR(model, cluster, "CR2")
    covariance <- unname(weights %*% robust %*% t(weights))
    # A group whose values are all the same has a variance of 0, up to rounding.
    usual <- rowSums((weights %*% stats::vcov(model)) * weights)
    judged <- judged & diag(covariance) > 1e-10 * usual
    covariance[!outer(judged, judged, "&")] <- NA_real_
  }
  if (any(judged)) {
    sums <- clubSandwich::linear_contrast(model, robust, unname(weights[judged, , drop = FALSE]))
    pooled <- pooled_errors(model, cluster, weights[judged, , drop = FALSE])
    table$std.error[judged] <- pmax(sums$SE, pooled)
    table$df[judged] <- sums$df
    table$reason[judged] <- NA
    covariance <- covariance * tcrossprod(table$std.error / sqrt(diag(covariance)))
  }
  list(table = table, covariance = covariance)
}

#' The sums' standard errors if all the clusters that they rest on were equally variable
#'
#' A few skewed values mostly miss their own tail, and then have both a low mean and a low variance.
#' The robust error trusts that variance, most of all where those few decide the sum.
#' @param model (`lm`) The fit, of full rank.
#' @inheritParams robust_fit
#' @noRd
pooled_errors <- function(model, cluster, weights) {
  basis <- qr.Q(model$qr)
  # Each sum is the product of the response with a column of this.
  pulls <- basis %*% backsolve(qr.R(model$qr), t(weights), transpose = TRUE)
  along <- function(values) rowsum(pulls * as.vector(values), cluster)^2
  expected <- rowsum(pulls^2, cluster) - Reduce(`+`, lapply(asplit(basis, 2L), along))
  total <- colSums(pulls^2)
  expected[expected <= 1e-12 * rep(total, each = nrow(expected))] <- NA_real_
  sqrt(total * colMeans(along(stats::residuals(model)) / expected, na.rm = TRUE))
}

#' Whether each sum lies in the span of the model matrix's rows
#' @inheritParams robust_fit
#' @noRd
is_estimable <- function(weights, design) {
  is_given <- !is.na(rowSums(weights))
  if (nrow(design) == 0L) {
    return(logical(nrow(weights)))
  }
  size <- sqrt(colSums(design^2))
  size[size == 0] <- 1
  sums <- t(replace(weights, is.na(weights), 0)) / size
  is_given & colSums(qr.resid(qr(t(design) / size), sums)^2) <= 1e-12 * colSums(sums^2)
}

#' Whether each sum is lost without some cluster. The residuals then hold none of that variance
#' @inheritParams robust_fit
#' @noRd
rests_on_one_cluster <- function(weights, design, cluster) {
  leverage <- rowsum(rowSums(qr.Q(qr(design))^2), cluster)
  lost <- lapply(rownames(leverage)[leverage > 1 - 1e-7], function(own) {
    !is_estimable(weights, design[cluster != own, , drop = FALSE])
  })
  Reduce(`|`, lost, rowSums(weights != 0) == 0)
}
