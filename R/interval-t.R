#' Student's limits, symmetric on each term's scale and cut to its range
#'
#' An estimate at the edge of its scale, such as 0 on the log scale, gets them on the identity.
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @noRd
t_limits <- function(terms, tails) {
  tail <- rep(tails, each = length(terms$estimate))
  centre <- rep_len(terms$estimate, length(tail))
  reach <- stats::qt(tail, terms$df, lower.tail = FALSE) * terms$error
  low <- centre - reach
  high <- centre + reach

  logged <- which(terms$scale == "log" & centre > 0)
  ratio <- exp(reach[logged] / centre[logged])
  low[logged] <- centre[logged] / ratio
  high[logged] <- centre[logged] * ratio

  shares <- which(terms$scale == "logit" & centre > 0 & centre < 1)
  odds <- stats::qlogis(centre[shares])
  shift <- reach[shares] / (centre[shares] * (1 - centre[shares]))
  low[shares] <- stats::plogis(odds - shift)
  high[shares] <- stats::plogis(odds + shift)

  list(low = pmax.int(low, terms$lower), high = pmin.int(high, terms$upper))
}

t_rule <- list(limits = t_limits)
