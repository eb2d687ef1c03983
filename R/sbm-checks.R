#' A fit, in the current format
#' @param fit (any) Must be a fit.
#' @param arg (string) The argument's name.
#' @noRd
check_fit <- function(fit, arg = deparse1(substitute(fit))) {
  if (missing(fit)) abort_input("A result of {.fn fit_sbm} is needed.")
  upgrades <- list(upgrade_sbm_1, upgrade_sbm_2)
  check_result(fit, "exchnet_sbm", "fit_sbm()", arg = arg, upgrades = upgrades)
}

#' Format 1 has no `seen_means` and no `node_order`
#'
#' Its nodes stay in the network's order, so that its intervals and predictions are as they were.
#' @param fit (`exchnet_sbm`) One in format 1.
#' @noRd
upgrade_sbm_1 <- function(fit) {
  fit["node_order"] <- list(NULL)
  with_means_given_mask(fit)
}

#' Format 2 has no `criterion`. It has no `link` and nothing `held` either, and is read without them
#' @param fit (`exchnet_sbm`) One in format 2.
#' @noRd
upgrade_sbm_2 <- function(fit) replace(fit, "criterion", "icl")
