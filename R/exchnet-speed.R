#' Speed
#'
#' @name exchnet_speed
#' @keywords internal
NULL
