# Successes in a known number of trials.
binomial_family <- function() {
  new_family("binomial", "counts",
    link = logit_link, has_trials = TRUE, check = check_successes,
    largest_mean = function(law) law$trials %||% 1,
    variance = function(mean, law) mean * (1 - mean / law$trials),
    divergence = function(a, b, law, other) share_divergence(a, b, law$trials %||% 1),
    expectation = function(fun, means, law) {
      expected_count(fun, means, -1 / law$trials, function(count, mean) {
        stats::pbinom(count, law$trials, mean / law$trials, lower.tail = FALSE)
      })
    },
    count_limits = function(means, size, quantile, law) score_limits(means, size, quantile)
  )
}

#' @param x (network) Its counts must not exceed their trials.
#' @param trials (number or matrix) The trials.
#' @noRd
check_successes <- function(x, trials) {
  links <- network_links(x)
  most <- dyad_trials(trials, links$row, links$column)
  over <- which(links$value > most)[1]
  if (!is.na(over)) {
    abort_input("{describe_cell(x, links$row[over], links$column[over])} holds
                 {links$value[over]}, which is more than its {most[over]} {.arg trials}.")
  }
}
