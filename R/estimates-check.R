estimates_makers <- "heterogeneity(), ustat() or the like"

#' The estimates of each network that a result holds, once they are known to be sound
#' @param x (`exchnet_estimates`) The estimates of one network or of several.
#' @return A list, named only if `x` came from a list of networks.
#' @noRd
member_estimates <- function(x) {
  if (!inherits(x, "exchnet_estimates_list")) {
    return(list(check_estimates(x)))
  }
  check_result(x, "exchnet_estimates", estimates_makers, "estimates", list(identity))
  members <- x[["networks"]]
  check_parts(c(
    networks = is.list(members) && !is.object(members) && length(members) > 0L &&
      are_texts(names(members)),
    level = is_level(x[["level"]])
  ), estimates_makers)
  members <- lapply(members, check_estimates)
  columns <- lapply(members, function(member) names(member$extra))
  check_parts(c(extra = length(unique(columns)) == 1L), estimates_makers)
  members
}

#' Stop unless `x` is one network's estimates, as their maker left them
#' @param x (any) The object, which is returned.
#' @noRd
check_estimates <- function(x) {
  x <- check_result(
    x, "exchnet_estimates", estimates_makers, "estimates", list(name_interval_rules)
  )
  fields <- unclass(x)
  terms <- names(fields[["estimate"]])
  size <- length(terms)
  numbers <- function(field, ...) {
    value <- fields[[field]]
    are_numbers(value, size, ...) && is.null(dim(value))
  }
  check_parts(c(
    estimate = all(size > 0L, are_texts(terms), !anyNA(terms), numbers("estimate", na = TRUE)) &&
      is_finite_or_na(fields[["estimate"]]),
    raw = numbers("raw", na = TRUE), df = numbers("df", min = 0, na = TRUE),
    lower = numbers("lower"), upper = numbers("upper"),
    covariance = is_covariance(fields[["covariance"]], size) &&
      is_finite_or_na(fields[["covariance"]]),
    parts = each_is(fields[["parts"]], function(part) {
      is.list(part) && is_covariance(part[["covariance"]], size) &&
        are_numbers(part[["df"]], na = TRUE)
    }),
    rule = are_texts(fields[["rule"]], size),
    rule_data = is.list(fields[["rule_data"]]) && length(fields[["rule_data"]]) == size,
    extra = each_is(fields[["extra"]], function(column) is.vector(column) && is.atomic(column)) &&
      all(lengths(fields[["extra"]]) == size),
    scale = are_texts(fields[["scale"]], size, c("identity", "log", "logit")),
    method = identical(names(fields[["method"]]), names(jackknife_method)),
    reason = are_texts(fields[["reason"]], size), title = are_texts(fields[["title"]], 1),
    notes = are_texts(fields[["notes"]] %||% character()), level = is_level(fields[["level"]])
  ), estimates_makers)
  x
}

#' Whether a part is NULL, or a named list whose items all pass a test
#' @param items (any) The part.
#' @param test (function) From an item to a flag.
#' @noRd
each_is <- function(items, test) {
  is.null(items) || (is.list(items) && length(names(items)) == length(items) &&
                       all(vapply(items, test, logical(1))))
}

#' @param x (any) A part.
#' @param size (integer) The number of terms.
#' @noRd
is_covariance <- function(x, size) are_numbers(x, c(size, size), na = TRUE)

#' @param x (numeric) A part.
#' @noRd
is_finite_or_na <- function(x) !any(is.nan(x) | is.infinite(x))

#' @param x (any) A part.
#' @noRd
is_level <- function(x) is_number(x) && x > 0 && x < 1

#' From format 1, where a term's rule shows only in its class and fields. It has no replicates.
#' @param x (`exchnet_estimates`) The estimates of one network.
#' @noRd
name_interval_rules <- function(x) {
  terms <- names(x$estimate)
  jackknife <- identical(x$method, "jackknife")
  x$method <- if (jackknife) jackknife_method else plug_in_method
  x$parts <- lapply(x$parts, function(part) covariance_part(part$covariance, part$df))
  rules <- if (jackknife && inherits(x, "exchnet_motifs")) {
    motif_rules(x$resolution, x$df)
  } else {
    weight_rules(terms, x$calibration, jackknife && identical(x$title, weight_moments_title))
  }
  x[c("resolution", "calibration")] <- NULL
  x[names(rules)] <- rules
  x
}
