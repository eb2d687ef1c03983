# A burst of visits lowers an entropy, and a survey that missed the bursts shows both a high value
# and a small variance. So Student's lower limit is stretched from its reach, in nats, to
# exp(reach) - 1, which matters less the more precise the estimate is.
# Each term's data is the entropy, in nats, of a value of 1.

entropy_rule <- list(
  limits = function(terms, tails) {
    limits <- t_limits(terms, tails)
    nats <- unlist(terms$data)
    reach <- expm1(nats * (terms$estimate - limits$low)) / nats
    limits$low <- pmax.int(terms$estimate - reach, terms$lower)
    limits
  }
)
