# A web that lacks the largest nodes has both a low mean and a low standard error. So in a ratio of
# two webs' means, each upper limit reaches this many times as far, on the log scale.
lambda_stretch <- 1.3

lambda_rule <- list(
  limits = function(terms, tails) t_limits(terms, tails),
  ratio_limits = function(terms, tails) {
    limits <- t_limits(terms, tails)
    limits$high <- terms$estimate * (limits$high / terms$estimate)^lambda_stretch
    limits
  }
)
