#' @param x (any) Must be a result of `regress_networks()`.
#' @noRd
check_regression <- function(x) check_result(x, "exchnet_regression", "regress_networks()", "x")

#' The names of the coefficients
#' @param fit (`exchnet_regression`) The regression.
#' @noRd
coefficient_names <- function(fit) {
  table <- fit$coefficients
  if (ncol(fit$values) == 1L) table$term else paste(table$response, table$term, sep = ":")
}

#' A table without its column `response`, if there is only one
#' @param table (data frame) The table.
#' @inheritParams coefficient_names
#' @noRd
by_response <- function(table, fit) table[names(table) != "response" | ncol(fit$values) > 1L]

#' @rdname regress_networks
#' @param x,object (`exchnet_regression`) The regression.
#' @param digits (integer) Significant digits to print.
#' @param ... Not used.
#' @export
print.exchnet_regression <- function(x, digits = 3, ...) {
  table <- tidy(x)
  check_count(digits, min = 1, max = 22)
  used <- rowSums(!is.na(x$values)) > 0L
  cat(
    "Regression of networks: ", x$title, "\n", describe_level(x$level), " robust intervals, from ",
    sum(used), " networks",
    if (!is.null(x$cluster)) paste(" in", length(unique(x$cluster[used])), "clusters"), "\n\n",
    sep = ""
  )
  print_table(table[!names(table) %in% c("statistic", "reason")], digits)
  if (!is.null(x$means)) {
    cat("\nMeans of the groups\n")
    print_table(by_response(x$means, x), digits)
  }
  print_remarks(c(label_remarks(table$reason, coefficient_names(x)), x$notes))
  invisible(x)
}

#' @rdname regress_networks
#' @export
tidy.exchnet_regression <- function(x, ...) {
  table <- check_regression(x)$coefficients
  if (ncol(x$values) > 1L) {
    table$p.adjusted <- stats::ave(table$p.value, table$term, FUN = stats::p.adjust)
  }
  by_response(table[c(setdiff(names(table), "reason"), "reason")], x)
}

#' @rdname regress_networks
#' @export
coef.exchnet_regression <- function(object, ...) {
  stats::setNames(check_regression(object)$coefficients$estimate, coefficient_names(object))
}

#' @rdname regress_networks
#' @export
vcov.exchnet_regression <- function(object, ...) {
  names <- coefficient_names(check_regression(object))
  covariance <- matrix(NA_real_, length(names), length(names), dimnames = list(names, names))
  for (response in names(object$covariance)) {
    own <- object$coefficients$response == response
    covariance[own, own] <- object$covariance[[response]]
  }
  covariance
}

#' @rdname regress_networks
#' @param parm (character or integer) The coefficients wanted; all by default.
#' @export
confint.exchnet_regression <- function(object, parm, level = object$level, ...) {
  limits <- robust_limits(check_regression(object)$coefficients, check_level(level))
  select_limits(do.call(cbind, limits), coefficient_names(object), level, parm)
}

#' @rdname regress_networks
#' @param newdata (data frame or NULL) The predictors; by default those of the sites. With `strata`,
#'   the prediction is for the mean stratum.
#' @param interval (string) `"none"` or `"confidence"`.
#' @export
predict.exchnet_regression <- function(object, newdata = NULL, interval = "none",
                                       level = object$level, ...) {
  check_no_dots(...)
  fit <- check_regression(object)
  check_choice(interval, c("none", "confidence"))
  newdata <- newdata %||% fit$predictors
  needed <- names(fit$predictors)
  if (!is.data.frame(newdata) || nrow(newdata) == 0L || !all(needed %in% names(newdata))) {
    abort_argument(newdata, "newdata", paste("a data frame with", list_names(needed)))
  }
  for (name in names(Filter(is.factor, fit$predictors))) newdata[[name]] <- factor(newdata[[name]])
  check_cells(nrow(newdata) * max(nrow(fit$values)^2, nrow(newdata)), "Predicting so many sites")
  sums <- robust_sums(fit, design_matrix(fit, newdata), check_level(level))
  if (interval == "none") {
    names <- list(rownames(newdata), colnames(fit$values))
    values <- matrix(sums$estimate, nrow(newdata), dimnames = names)
    return(if (ncol(values) == 1L) stats::setNames(c(values), names[[1L]]) else values)
  }
  by_response(sums[interval_columns], fit)
}

#' @rdname regress_networks
#' @param along (string) The variable of the horizontal axis; by default the formula's first.
#' @export
plot.exchnet_regression <- function(x, along = names(x$predictors)[1], ...) {
  check_no_dots(...)
  fit <- check_regression(x)
  if (ncol(fit$predictors) == 0L) abort_input("The regression has no variable to plot along.")
  values <- fit$predictors[[check_choice(along, names(fit$predictors))]]
  at <- sort(unique(values))
  # A line may bend between the sites, unless the formula makes a factor of the variable.
  made <- attr(fit$terms, "dataClasses")
  makes_factor <- any(made %in% c("factor", "ordered") & !names(made) %in% names(fit$predictors))
  if (!is.factor(values) && !makes_factor) at <- seq(min(values), max(values), length.out = 25)
  means <- robust_sums(fit, margin_matrix(fit, along, at), fit$level)
  responses <- colnames(fit$values)
  sites <- data.frame(
    at = values, term = rep(responses, each = length(values)), estimate = c(fit$values)
  )
  means <- data.frame(at = at, term = means$response, means[interval_columns])
  plot_sites(sites, means, stats::setNames(logical(length(responses)), responses)) +
    ggplot2::labs(x = along, title = wrap_text(fit$title, 70), caption = paste0(
      "Sites, and the mean with its ", describe_level(fit$level), " interval",
      if (ncol(fit$predictors) > 1L) ", averaged over the other variables", "."
    ))
}
