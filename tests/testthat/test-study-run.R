# With identical nodes, the mean of a Poisson web has a known normal interval.
mean_interval <- function(x) {
  y <- as.matrix(x)
  error <- sqrt(mean(y) / length(y))
  data.frame(
    term = "lambda", estimate = mean(y), std.error = error,
    conf.low = mean(y) - qnorm(0.9) * error, conf.high = mean(y) + qnorm(0.9) * error
  )
}

test_that("the table equals the one worked out from the replicates", {
  set.seed(1)
  study <- simulation_study(bedd_model(9), list(c(5, 8), c(20, 10)), 300, mean_interval)
  expect_equal(c(study$rows, study$columns), c(5, 20, 8, 10))
  expect_equal(study$truth, c(9, 9))
  expect_lt(max(abs(study$coverage - 0.8) / study$coverage_se), 3)
  expect_equal(study$sd, sqrt(9 / c(40, 200)), tolerance = 0.12)
  draws <- subset(attr(study, "draws"), rows == 20)
  errors <- draws$estimate - 9
  expect_equal(study$bias[2], mean(errors))
  expect_equal(study$bias_se[2], sd(errors) / sqrt(300))
  expect_equal(study$coverage[2], mean(draws$conf.low <= 9 & draws$conf.high >= 9))
  expect_equal(study$width[2], median(draws$conf.high - draws$conf.low))
  distance <- suppressWarnings(ks.test(errors, "pnorm", mean(errors), sd(errors)))$statistic
  expect_equal(study$ks[2], unname(distance))
  expect_equal(levels(droplevels(plot(study)$data$panel))[1:2], c("Coverage", "Bias"))
})

test_that("a failed replicate is counted, reported, and does not cover", {
  set.seed(2)
  fragile <- function(x) {
    if (x$values[1] == 0) stop("no {first} link")
    low <- if (x$values[1] == 1) NA else 0
    data.frame(term = "lambda", estimate = 1, conf.low = low, conf.high = 2)
  }
  first <- function(x) c(first = x$values[1])
  study <- simulation_study(bedd_model(1), 4, 100, list(fragile = fragile, first = first))
  values <- subset(attr(study, "draws"), estimator == "first")$estimate
  expect_equal(study$failed, c(sum(values == 0), 0))
  expect_equal(study$no_interval[1], sum(values == 1))
  expect_equal(study$coverage, c(mean(values > 1), NA))
  expect_output(print(study), paste(sum(values == 0), "times: no {first} link"), fixed = TRUE)
  expect_output(print(study), "Give `truth`")
  expect_error(simulation_study(bedd_model(), 4, 5, class), "every net", class = "exchnet_error")
})

test_that("the truth comes from the model, given each drawn lambda", {
  set.seed(3)
  estimators <- list(
    moments = function(x) weight_moments(x, 2),
    kernel = function(x) ustat(x, list(F2 = ~ Y[1, 1] * Y[1, 2]))
  )
  model <- bedd_model(function() runif(1, 1, 9), 3, 2)
  draws <- attr(simulation_study(model, 20, 6, estimators), "draws")
  expect_equal(draws$truth[1:18], c(rbind(unique(draws$lambda), 3, 2)))
  expect_equal(draws$truth[19:24], 3 * unique(draws$lambda)^2)
  given <- simulation_study(bedd_model(2), 5, 4, function(x) 3, truth = function(x) x$origin$lambda)
  expect_equal(given$bias, 1)
})

test_that("a test's rejections are counted", {
  set.seed(4)
  test <- function(x) t.test(c(x$values), mu = 20)
  study <- simulation_study(bedd_model(20), 6, 300, test, truth = 20, alpha = 0.05)
  expect_equal(study$rejected, 1 - study$coverage)
  expect_lt(abs(study$rejected - 0.05), 0.04)
})

test_that("a sequential plan and two workers give identical tables, with the user's globals", {
  skip_on_cran()
  rlang::local_bindings(survey_rho = 0.8, survey_shape = 2, .env = globalenv())
  estimator <- evalq(function(x) heterogeneity(observe_dyads(x, rho = survey_rho)), globalenv())
  model <- bedd_model(2, f = evalq(function(u) qgamma(u, survey_shape), globalenv()), G2 = 2)
  run <- function() {
    set.seed(5)
    simulation_study(model, list(c(13, 22), c(20, 20)), 15, list(partial = estimator))
  }
  sequential <- run()
  expect_equal(sequential$failed, rep(0, 4))
  previous <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(previous))
  expect_identical(run(), sequential)
})

test_that("a study of a block model matches the fitted blocks to the true ones", {
  set.seed(8)
  model <- sbm_model(c(0.5, 0.5), matrix(c(1, 4, 0.2, 7), 2))
  study <- simulation_study(model, 40, 20, function(x) fit_sbm(observe_dyads(x, rho = 0.7), 2))
  expect_equal(study$term, c("mean[1,1]", "mean[1,2]", "mean[2,1]", "mean[2,2]"))
  expect_equal(study$truth, c(1, 0.2, 4, 7))
  expect_equal(study$mean, study$truth, tolerance = 0.03)
})
