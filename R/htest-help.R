#' How comparisons of sites fare on real studies
#'
#' @family tests
#' @name comparison_calibration
NULL
