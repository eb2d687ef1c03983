#' Block models of several networks
#'
#' Given a list of networks, [fit_sbm()] returns a list of fits, one for each. Blocks are numbered
#' within each fit, so a term of one network has nothing to do with the same term of another.
#' @param x (`exchnet_sbm_list`) The fits.
#' @param i (character, integer or logical) Those to keep.
#' @param ... Arguments of the method for [one fit][exchnet_sbm].
#' @return `tidy()`, `glance()` and `augment()` give the fits' tables one under another, with the
#'   column `network` first.
#' @examples
#' webs <- lapply(c(safariland = "Safariland", small = "small1976"), example_network)
#' fits <- fit_sbm(webs, blocks = 2)
#' glance(fits)
#' head(tidy(fits))
#' fits$small
#' @family blocks
#' @name exchnet_sbm_list
NULL

#' @rdname exchnet_sbm_list
#' @export
tidy.exchnet_sbm_list <- function(x, ...) stack_fits(x, tidy, ...)

#' @rdname exchnet_sbm_list
#' @export
glance.exchnet_sbm_list <- function(x, ...) stack_fits(x, glance, ...)

#' @rdname exchnet_sbm_list
#' @export
augment.exchnet_sbm_list <- function(x, ...) stack_fits(x, augment, ...)

#' @rdname exchnet_sbm_list
#' @export
`[.exchnet_sbm_list` <- function(x, i) structure(NextMethod(), class = class(x))

#' @rdname exchnet_sbm_list
#' @export
print.exchnet_sbm_list <- function(x, ...) {
  print(c(x), ...)
  invisible(x)
}

#' @param fits (list) Each must be a fit.
#' @param table (function) Makes a data frame of one.
#' @param ... Its other arguments.
#' @noRd
stack_fits <- function(fits, table, ...) {
  tables <- lapply(fits, function(fit) table(check_fit(fit), ...))
  as.data.frame(data.table::rbindlist(tables, fill = TRUE, idcol = "network"))
}
