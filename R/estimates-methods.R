#' @rdname exchnet_estimates
#' @export
coef.exchnet_estimates <- function(object, unbiased = FALSE, ...) {
  members <- member_estimates(object)
  stacked_estimates(members, if (check_flag(unbiased)) "raw" else "estimate")
}

#' The estimates of one network or several, as one named vector
#' @param members (list) From `member_estimates()`.
#' @param field (string) "estimate", or "raw" for the uncut ones.
#' @noRd
stacked_estimates <- function(members, field = "estimate") {
  if (is.null(names(members))) {
    return(members[[1L]][[field]])
  }
  values <- lapply(unname(members), `[[`, field)
  stacked <- unlist(values)
  stats::setNames(stacked, paste(rep(names(members), lengths(values)), names(stacked), sep = ":"))
}

#' @rdname exchnet_estimates
#' @export
vcov.exchnet_estimates <- function(object, ...) {
  members <- member_estimates(object)
  terms <- names(stacked_estimates(members))
  check_cells(length(terms)^2, "The covariance matrix")
  covariance <- matrix(0, length(terms), length(terms), dimnames = list(terms, terms))
  filled <- 0L
  for (member in members) {
    block <- filled + seq_along(member$estimate)
    covariance[block, block] <- member$covariance
    filled <- filled + length(block)
  }
  covariance
}

#' @rdname exchnet_estimates
#' @export
confint.exchnet_estimates <- function(object, parm, level = object$level, ...) {
  members <- member_estimates(object)
  check_level(level)
  limits <- do.call(rbind, lapply(unname(members), estimate_limits, level))
  select_limits(limits, names(stacked_estimates(members)), level, parm)
}

# nolint start: object_name_linter. The generics fix these argument names.
#' @rdname exchnet_estimates
#' @export
as.data.frame.exchnet_estimates <- function(x, row.names = NULL, optional = FALSE, ...) {
  estimates_table(member_estimates(x), x$level)
}

#' @rdname exchnet_estimates
#' @export
tidy.exchnet_estimates <- function(x, conf.level = x$level, ...) {
  members <- member_estimates(x)
  estimates_table(members, check_level(conf.level))
}
# nolint end

#' The table of one network's estimates, or of several networks'
#' @param members (list) From `member_estimates()`.
#' @param level (number) The confidence level.
#' @noRd
estimates_table <- function(members, level) {
  tables <- lapply(unname(members), estimate_columns, level)
  if (is.null(names(members))) {
    return(list2DF(tables[[1L]]))
  }
  sizes <- vapply(tables, function(table) length(table$term), integer(1))
  list2DF(c(list(network = rep(names(members), sizes)), do.call(Map, c(list(c), tables))))
}

#' The columns of one network's table
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @inheritParams estimates_table
#' @noRd
estimate_columns <- function(x, level) {
  limits <- one_sided_limits(x, (1 - level) / 2)
  c(
    list(
      term = names(x$estimate), estimate = c(x$estimate, use.names = FALSE),
      std.error = standard_errors(x), conf.low = c(limits$low), conf.high = c(limits$high)
    ),
    x$extra,
    list(reason = x$reason)
  )
}

#' @rdname exchnet_estimates
#' @export
print.exchnet_estimates <- function(x, digits = 3, ...) {
  members <- member_estimates(x)
  check_count(digits, min = 1, max = 22)
  first <- members[[1L]]
  cat(first$title, "\n", describe_level(x$level), " ", first$method$intervals, "\n\n", sep = "")
  table <- estimates_table(members, x$level)
  table$reason <- NULL
  print_table(table, digits)
  remarks <- lapply(members, estimate_remarks)
  print_remarks(label_remarks(unlist(remarks), rep(names(members), lengths(remarks))))
  invisible(x)
}

#' What must be said under one network's table
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @noRd
estimate_remarks <- function(x) {
  terms <- names(x$estimate)
  remark <- "The unbiased estimate was cut to its range; coef(x, unbiased = TRUE) gives it."
  clipped <- ifelse(x$raw != x$estimate, remark, NA)
  c(label_remarks(c(x$reason, clipped), c(terms, terms)), x$notes)
}
