#' The estimates of each network that a result holds, in the current format
#' @param x (`exchnet_estimates`) The estimates of one network or of several.
#' @return A list, named only if `x` came from a list of networks.
#' @noRd
member_estimates <- function(x) {
  if (!inherits(x, "exchnet_estimates_list")) {
    return(list(check_estimates(x)))
  }
  # A list's own fields are the same in both formats.
  lapply(check_estimates(x, upgrades = list(identity))$networks, check_estimates)
}

#' One network's estimates, in the current format
#' @param x (any) The object.
#' @param upgrades (list of functions) As for `check_result()`.
#' @noRd
check_estimates <- function(x, upgrades = list(name_interval_rules)) {
  check_result(
    x, "exchnet_estimates", "heterogeneity(), ustat() or the like", "estimates", upgrades
  )
}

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
    weight_rules(terms, x$calibration)
  }
  x[c("resolution", "calibration")] <- NULL
  x[names(rules)] <- rules
  x
}
