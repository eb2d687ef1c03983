# The limits of a U-statistic. A web that lacks the rare large nodes has both a low estimate and a
# low variance, so the limits allow for a row and a column that would each set a record.

# Where a record multiplies a limit, the tail's index is held below this. A kernel has a variance
# only below 1 / 2 and a mean only below 1, yet Hill's estimate from a few nodes is often above
# both.
largest_tail_index <- 3 / 4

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
#' On the log scale the upper limit rises in the same proportion as the estimate would. On the
#' identity both limits move in the proportion that Student's add to its size, at most twofold.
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
    index <- pmin.int(own("index"), ifelse(signed, Inf, largest_tail_index))
    (own("span") * exp(pmin.int(index * rarity, 100)) - own("origin")) * fade(rarity)
  }
  logged <- rep_len(!signed & terms$estimate > 0, length(rarity))
  added <- (limits$high - terms$estimate) / abs(terms$estimate)
  stretch <- 1 + ifelse(logged, added, pmin.int(added, 1, na.rm = TRUE))
  low <- limits$low - ifelse(logged, 0, stretch * (reach("row_low") + reach("column_low")))
  high <- limits$high + stretch * (reach("row_high") + reach("column_high"))
  list(low = pmax.int(low, terms$lower), high = pmin.int(high, terms$upper))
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
