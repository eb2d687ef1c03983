#' A sampling design: all that R knows of one way to choose the observed dyads
#' @param name (string) As users write it.
#' @param arguments (character) Those of `observe_dyads()` that it reads.
#' @param draw (function) A mask for a network `x`, from a list of `settings`: the `arguments`, with
#'   `labels` for each side and `predictors` in place of `covariates`.
#' @param core (string) The name of its type in `src/core/design`.
#' @param samples_nodes (flag) Whether a dyad is observed when one of its nodes is sampled.
#' @param follows_values (flag) Whether a 0 and a 1 have different chances of being observed.
#' @param predictors (function or NULL) Evaluates the user's `covariates` on a network `x`.
#' @param read (function) What the mask says whatever the blocks, from the network `x`, the flags of
#'   its `sampled` nodes and the `predictors`: the `parameters`, a `note` on those that are NA, and
#'   the `criterion` that the mask's likelihood, less its penalty, adds to the ICL. That is 0 where
#'   the design is part of the fit.
#' @param conclude (function) Takes a `fit` and what the core `found` of the design, and returns the
#'   fit with the design's `parameters` and `note`, and any correction of its `levels`.
#' @param count_parameters (function) Those that it adds to the likelihood of a `fit`.
#' @param given_mask (function) Of a `fit`: the block means among the dyads that were observed
#'   (`seen_means`) and that were not (`unseen_means`), where they are not the block means.
#' @param redraw (function) Of a `fit`: the `settings` with which a simulated network draws its mask
#'   again. NULL keeps the fit's mask, which is right if, given the labels, it says nothing of the
#'   values.
#' @param variance (function) Of a `fit`: the parts of `known_label_variance()` that it replaces.
#' @param precision (function) Of a `fit`: for its rates `rho`, the number of `units` whose share
#'   would be as precise; for its `coefficients`, their standard `errors`.
#' @param unidentified (string or NULL) Why those may be NA.
#' @param corrects_draws (flag) Whether the means under each draw of the labels allow for it.
#' @noRd
new_design <- function(name, arguments, draw, core = "ignorable", samples_nodes = FALSE,
                       follows_values = FALSE, predictors = NULL,
                       read = function(x, sampled, predictors) list(criterion = 0),
                       conclude = function(fit, found) fit, count_parameters = function(fit) 0,
                       given_mask = function(fit) list(), redraw = function(fit) NULL,
                       variance = function(fit) list(), precision = function(fit) fit$design,
                       unidentified = NULL, corrects_draws = TRUE) {
  mget(names(formals()))
}

#' @param fit (`exchnet_sbm`) A fit, or the fields that define its model.
#' @noRd
design_of <- function(fit) designs[[check_choice(fit[["sampling"]], names(designs), "sampling")]]

#' Whether a sampled node may reveal its column as well as its row
#' @param design (list) From `new_design()`.
#' @param x (network) The network.
#' @noRd
can_reveal_incoming <- function(design, x) {
  x$type == "directed" && design$samples_nodes && !design$follows_values
}

#' Whether a design leaves the blocks and their means as the observed dyads give them
#' @param design (list) From `new_design()`.
#' @noRd
is_ignorable <- function(design) design$core == "ignorable"
