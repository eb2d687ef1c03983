# Links between a block pair's level and its mean. Each has:
# * `level(mean)`, and `mean(level, weight)` for one trial of a dyad with that effort;
# * `slope(mean, trials, weight)`: that of a dyad's mean in the level;
# * `reweigh(parameters, weight)`: the `levels` and `effects` if all effort were `weight` times as
#   large.

log_link <- list(
  name = "log", level = log,
  mean = function(level, weight = 1) exp(level) * weight,
  slope = function(mean, trials = 1, weight = 1) mean,
  reweigh = function(parameters, weight) {
    parameters$levels <- parameters$levels - log(weight)
    parameters
  }
)

logit_link <- list(
  name = "logit", level = function(mean) stats::qlogis(mean),
  mean = function(level, weight = 1) stats::plogis(level + log(weight)),
  slope = function(mean, trials = 1, weight = 1) mean * (1 - mean / trials),
  reweigh = log_link$reweigh
)

# A 1 is at least one event, and the level is the log of their rate.
any_event_link <- list(
  name = "any_event", level = function(mean) log(-log1p(-mean)),
  mean = function(level, weight = 1) -expm1(-exp(level) * weight),
  slope = function(mean, trials = 1, weight = 1) -log_ratio_term(1 - mean, 1),
  reweigh = log_link$reweigh
)

identity_link <- list(
  name = "identity", level = identity,
  mean = function(level, weight = 1) level * weight,
  slope = function(mean, trials = 1, weight = 1) weight + 0 * mean,
  reweigh = function(parameters, weight) lapply(parameters, `/`, weight)
)

#' Whether covariates add to the mean, which may then be any number
#' @param family (list) From `new_family()`.
#' @noRd
is_additive <- function(family) family$link$name == "identity"
