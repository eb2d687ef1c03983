# The p-value of Pearson's test that counts follow a law, given by its quantile and distribution
# functions.
count_fit <- function(values, quantile, distribution) {
  cuts <- unique(quantile(c(0.002, 1:19 / 20, 0.998)))
  cuts <- cuts[pmin(distribution(cuts), 1 - distribution(cuts)) > 10 / length(values)]
  seen <- tabulate(findInterval(values, cuts, left.open = TRUE) + 1, length(cuts) + 1)
  stats::chisq.test(seen, p = diff(c(0, distribution(cuts), 1)))$p.value
}

# How many standard deviations a sum of independent values lies from its expectation.
total_z <- function(values, means, variances) {
  sum(values - means) / sqrt(sum(variances + 0 * values))
}

two_blocks <- function(...) sbm_model(c(0.4, 0.6), matrix(c(0.4, 0.1, 0.1, 0.3), 2), ...)

two_modules <- function(u, v) ifelse((u < 0.5) == (v < 0.5), 1.5, 0.5)

power_moment <- function(second, order) {
  exponent <- second - 1 + sqrt(second * (second - 1))
  (exponent + 1)^order / (order * exponent + 1)
}

drawn_shapes <- function(size = 150) {
  lapply(network_types, function(type) draw_network(two_blocks(type = type), size))
}
