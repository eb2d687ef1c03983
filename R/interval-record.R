# The limits of a U-statistic. A web that lacks the rare large nodes has both a low estimate and a
# low variance, so the limits allow for a row and a column that would each set a record.

#' The data of the rule, for each term
#' @param values (list) The leave-one-out values `rows` and `columns`.
#' @return The lower and the upper tail of the rows, those of the columns, and the `df`.
#' @noRd
record_data <- function(values) {
  data <- rbind(
    core_influence_tails(values$rows), core_influence_tails(values$columns),
    heavy_tailed_df(values$rows, values$columns)
  )
  ends <- paste(rep(c("row", "column"), each = 2L), c("low", "high"), sep = "_")
  rownames(data) <- c(paste(rep(ends, each = 3L), c("span", "origin", "index"), sep = "_"), "df")
  lapply(seq_len(ncol(data)), function(term) data[, term])
}

#' Student's limits, moved out for the record nodes
#'
#' The log scale allows for a variance that rises with the estimate, so there the records only set
#' the least upper limit. On the identity they are added to both.
#' @param terms,tails (list, numeric) As `interval_rule()` describes.
#' @noRd
record_limits <- function(terms, tails) {
  data <- rule_columns(terms)
  signed <- terms$scale != "log"
  terms$df[signed] <- data$df[signed]
  limits <- t_limits(terms, tails)
  rarity <- record_rarity(rep(tails, each = length(signed)))
  reach <- function(end) {
    own <- function(field) data[[paste(end, field, sep = "_")]]
    (own("span") * exp(pmin.int(own("index") * rarity, 100)) - own("origin")) * fade(rarity)
  }
  signed <- rep_len(signed, length(rarity))
  low <- limits$low - ifelse(signed, reach("row_low") + reach("column_low"), 0)
  high <- ifelse(signed, limits$high, terms$estimate) + reach("row_high") + reach("column_high")
  list(low = pmax.int(low, terms$lower), high = pmin.int(pmax.int(high, limits$high), terms$upper))
}

#' The limits for a comparison with a web of the same size
#' @inheritParams record_limits
#' @noRd
matched_record_limits <- function(terms, tails) {
  t_limits(replace(terms, "df", rule_columns(terms)["df"]), tails)
}

#' Under a Pareto tail, the log of a new record over the old is the tail's index times this
#' @param tail (numeric) The probability that a limit leaves out.
#' @noRd
record_rarity <- function(tail) -log(2 * tail)

#' The share of an allowance that is made: it fades below level 0.5, so that the limits close
#' @param rarity (numeric) From `record_rarity()`.
#' @noRd
fade <- function(rarity) pmin.int(rarity / log(2), 1)

record_rule <- list(limits = record_limits, matched_limits = matched_record_limits)
