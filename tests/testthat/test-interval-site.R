test_that("with five units or more, the interval is the jackknife's over them", {
  set.seed(1)
  counts <- random_dates(6)
  counts[, , 2] <- 0
  without <- vapply(1:6, function(date) shannon(over_dates(counts, -date)), 1)
  found <- network_indices(dated_web(counts), "interaction_diversity")
  reach <- stats::qt(0.975, 5) * jackknife_error(without)
  expect_equal(c(confint(found)), shannon(over_dates(counts)) + c(1 - exp(reach), reach))
  expect_output(print(found), "intervals over sampling units")
})

# The jackknife over links, and the change that a Poisson count of species would make.
link_error <- function(y) {
  without <- vapply(which(y > 0), function(cell) shannon(replace(y, cell, 0)), 1)
  sqrt(jackknife_error(without)^2 + sum(without - shannon(y))^2 / sum(dim(y)))
}

test_that("over links, the error is that of each link's loss and of their number", {
  set.seed(2)
  y <- random_counts()
  found <- network_indices(y, "interaction_diversity")
  expect_equal(tidy(found)$std.error, link_error(y), tolerance = 0.03)
  expect_output(print(found), "intervals over whole links")
})

test_that("groups of links give about the error that single links do", {
  set.seed(3)
  y <- as.matrix(example_network("memmott1999"))
  errors <- replicate(20, tidy(network_indices(y, "interaction_diversity"))$std.error)
  expect_equal(mean(errors), link_error(y), tolerance = 0.05)
})

test_that("few units borrow from the links, which never lower the error", {
  set.seed(4)
  for (dates in rep(2:4, 3)) {
    counts <- random_dates(dates)
    without <- vapply(seq_len(dates), function(date) shannon(over_dates(counts, -date)), 1)
    errors <- c(
      jackknife_error(without),
      tidy(network_indices(over_dates(counts), "interaction_diversity"))$std.error
    )
    table <- tidy(network_indices(dated_web(counts), "interaction_diversity"))
    expect_gte(table$std.error, errors[1] - 1e-12)
    expect_lte(table$std.error, max(errors) + 1e-12)
    expect_equal(table$conf.high - table$estimate, stats::qt(0.975, 4) * table$std.error)
  }
})

test_that("one unit, or a value that never varies, has no interval", {
  set.seed(5)
  table <- tidy(network_indices(dated_web(random_dates(1))))
  expect_true(all(is.finite(table$estimate) & is.na(table$conf.low)))
  expect_match(table$reason, "one sampling unit")
  same <- dated_web(array(random_counts(), c(6, 9, 6)))
  expect_match(tidy(network_indices(same, "connectance"))$reason, "No interval")
})

test_that("intervals cover what the site gives on average", {
  set.seed(6)
  means <- 0.3 * outer(stats::rlnorm(8), stats::rlnorm(14))
  indices <- c("connectance", "h2", "generality")
  found <- replicate(200, simplify = FALSE, {
    counts <- replicate(8, array(stats::rnbinom(112, 0.5, mu = means * stats::rexp(8)), c(8, 14)))
    network_indices(dated_web(counts), indices)
  })
  truth <- rowMeans(sapply(found, coef))
  covered <- sapply(lapply(found, confint, level = 0.8), function(at) {
    at[, 1] <= truth & truth <= at[, 2]
  })
  # Three Monte Carlo errors below 0.8; above it, room for the jackknife's known caution.
  expect_true(all(rowMeans(covered) > 0.715 & rowMeans(covered) < 0.95))
})

test_that("statistics of the species are resampled over the units", {
  set.seed(7)
  counts <- random_dates(6, 5, 6) + 1
  web <- dated_web(counts)
  relative_error <- function(measure) {
    without <- sapply(1:6, function(date) measure(over_dates(counts, -date))$raw)
    unname(apply(rbind(without), 1, function(values) jackknife_error(values) / mean(values)))
  }
  for (measure in list(heterogeneity, weight_moments, function(x, ...) ustat(x, "h1", ...))) {
    found <- measure(web, over = "samples")
    expect_equal(found$raw, measure(web)$raw)
    expect_equal(tidy(found)$std.error / unname(found$raw), relative_error(measure))
  }
  # A kernel with a sign is linear here, so its error is that of a sum over dates.
  shifted <- ustat(web, ~ Y[1, 1] - 100, over = "samples")
  expect_equal(tidy(shifted)$std.error, sqrt(6) * stats::sd(colMeans(counts, dims = 2)))
  expect_error(heterogeneity(web, "bedd", over = "samples"), class = "exchnet_error_input")
  expect_error(heterogeneity(web, over = "dates"), class = "exchnet_error_input")
})

test_that("motifs are resampled over the units, without the species that a resample lacks", {
  set.seed(8)
  counts <- random_dates(6)
  web <- dated_web(counts)
  without <- vapply(1:6, function(date) mean(without_empty(over_dates(counts, -date)) > 0), 1)
  found <- tidy(motif_frequencies(web, 3, over = "samples"))
  expect_equal(found$std.error[1], jackknife_error(without))
  expect_equal(found$count, tidy(motif_frequencies(web, 3))$count)
})

test_that("a value that the species cannot determine points to the samples", {
  expect_output(print(heterogeneity(example_network("Safariland"))), "over\\s+=\\s+\"samples\"")
})
