#' A fit, in the current format
#' @param fit (any) Must be a fit.
#' @param arg (string) The argument's name.
#' @noRd
check_fit <- function(fit, arg = deparse1(substitute(fit))) {
  if (missing(fit)) abort_input("A result of {.fn fit_sbm} is needed.")
  check_result(fit, "exchnet_sbm", "fit_sbm()", arg = arg, upgrades = list(upgrade_sbm_1))
}

#' The same for a joint fit, and for a fit of either kind
#' @inheritParams check_fit
#' @noRd
check_joint_fit <- function(fit, arg = deparse1(substitute(fit))) {
  check_result(fit, "exchnet_joint_sbm", "fit_joint_sbm()", arg = arg)
}
check_any_fit <- function(fit, arg = deparse1(substitute(fit))) {
  joint <- !missing(fit) && inherits(fit, "exchnet_joint_sbm")
  if (joint) check_joint_fit(fit, arg) else check_fit(fit, arg)
}

#' Format 1 has no `seen_means`, `node_order` or `criterion`
#'
#' Its nodes stay in the network's order, so that its intervals and predictions are as they were.
#' It has no `link` and nothing `held` either, and is read without them.
#' @param fit (`exchnet_sbm`) One in format 1.
#' @noRd
upgrade_sbm_1 <- function(fit) {
  fit[c("node_order", "criterion")] <- list(NULL, "icl")
  with_means_given_mask(fit)
}
