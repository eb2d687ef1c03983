all_cycles <- function(e) {
  gram <- tcrossprod(e)
  sum(gram^2) - sum(diag(gram)^2) - sum(colSums(e^2)^2) + sum(e^4)
}

test_that("the statistics are those of glm() residuals and of every quadruplet", {
  set.seed(1)
  web <- small_counts(6, 5)
  quadruplets <- function(y, kernel) {
    combn(6, 2, function(i) combn(5, 2, function(j) kernel(y[i, j])))
  }
  paper <- quadruplets(web, function(y) {
    gap <- y[1, 1] + y[2, 2] - y[1, 2] - y[2, 1]
    (y[1, 1] * y[2, 2] * (gap - 2) + y[1, 2] * y[2, 1] * (-gap - 2)) / 4
  })
  expect_equal(test_product_form(web)$estimate[[1]], mean(paper))

  web[c(2, 9, 28)] <- NA
  effort <- matrix(runif(30, 1, 2), 6)
  fit <- glm(
    c(web) ~ factor(row(web)) + factor(col(web)), poisson,
    offset = log(c(effort)), na.action = na.exclude
  )
  cycles <- quadruplets(matrix(residuals(fit, "pearson"), 6), prod)
  result <- test_product_form(as_network(web, effort = effort))
  expected <- sum(cycles, na.rm = TRUE) / sqrt(sum(cycles^2, na.rm = TRUE))
  expect_equal(result$statistic[[1]], expected, tolerance = 1e-6)
  expect_equal(unname(is.na(result$residuals)), is.na(web))
})

test_that("a sparse web has the statistic and the overdispersion that dense algebra gives", {
  set.seed(5)
  for (missing in c(0, 0.05)) {
    web <- seen_only(calibration_webs("gamma", "negative_binomial", 0.2)(45, 70))
    web[web == 0 & runif(length(web)) < missing] <- NA
    expect_lt(mean(is.na(web) | web > 0), 0.25)
    fit <- glm(c(web) ~ factor(row(web)) + factor(col(web)), poisson, na.action = na.exclude)
    e <- matrix(replace(residuals(fit, "pearson"), is.na(web), 0), nrow(web))
    means <- matrix(fitted(fit), nrow(web))
    adjusted <- function(excess) {
      weights <- means / (1 + excess * means)
      sum(dnbinom(web, 1 / excess, mu = means, log = TRUE), na.rm = TRUE) -
        sum(log(c(rowSums(weights, TRUE), colSums(weights, TRUE)))) / 2
    }
    for (vectorised in c(TRUE, FALSE)) {
      withr::local_options(exchnet.vectorised = vectorised)
      result <- test_product_form(t(web), 19)
      expected <- all_cycles(e) / 2 / sqrt(all_cycles(e^2))
      expect_equal(result$statistic[[1]], expected, tolerance = 1e-5)
      best <- optimize(adjusted, c(0.01, 10), maximum = TRUE)$maximum
      expect_equal(result$overdispersion, best, tolerance = 0.02)
    }
  }
})

test_that("a web with hubs on both sides has the statistic that dense algebra gives", {
  set.seed(9)
  web <- seen_only(matrix(rpois(9e5, 200 * outer((1:900)^-1.2, (1:1000)^-1.2)), 900))
  web[1, ] <- web[, 1] <- 1
  web <- rbind(web, cbind(1, matrix(0, 900, ncol(web) - 1)))
  web <- cbind(web, rbind(1, matrix(0, nrow(web) - 1, 1000)))
  means <- outer(rowSums(web), colSums(web)) / sum(web)
  e <- (web - means) / sqrt(means)
  expect_equal(test_product_form(web, 19)$statistic[[1]], all_cycles(e) / 2 / sqrt(all_cycles(e^2)))
})

test_that("a large web gets few replicates if they leave no doubt", {
  set.seed(10)
  model <- sbm_model(list(c(0.5, 0.5), c(0.5, 0.5)), 0.005 + diag(0.04, 2), "poisson")
  result <- test_product_form(draw_network(model, 1000))
  expect_equal(c(result$parameter[[1]], result$p.value), c(99, 0.01))
})

test_that("a huge sparse web is tested as it is stored", {
  set.seed(6)
  web <- draw_network(bedd_model(2e-4, 2, 2), c(2e4, 3e4))
  result <- test_product_form(web, 19)
  # The statistic is about as spread as a standard normal one.
  expect_lt(abs(result$statistic[[1]]), 5)
  expect_equal(dim(result$residuals), c(1000, 1000))
})

test_that("overdispersion is estimated, and is not taken for structure", {
  set.seed(2)
  draw <- calibration_webs("gamma", "negative_binomial")
  expect_equal(test_product_form(draw(80, 100), 19)$overdispersion, 1, tolerance = 0.15)
  expect_lte(rejection_rate(150, function() test_product_form(draw(13, 22), 59)), size_bound(150))
  binary <- bedd_model(0.15, F2 = 1.5, G2 = 1.5, family = "bernoulli")
  rate <- rejection_rate(100, function() test_product_form(draw_network(binary, c(20, 30)), 59))
  expect_lte(rate, size_bound(100))
})

test_that("two modules are found, and the plot puts each together", {
  set.seed(3)
  modules <- 0.5 + outer(1:32 %% 2, 1:48 %% 2, "==")
  draw <- function() matrix(rpois(1536, outer(runif(32), runif(48)) * 4 * modules), 32)
  expect_gte(rejection_rate(20, function() test_product_form(draw(), 59)), 0.9)
  plot <- plot(test_product_form(matrix(rpois(1536, 5 * modules), 32), 19))
  rows <- as.integer(plot$scales$get_scales("y")$labels)
  expect_length(rle(rows %% 2)$lengths, 2)
})

test_that("threads do not change the result, an exact fit passes, and bad input is refused", {
  web <- as.matrix(example_network("small1976"))
  run <- function(threads) {
    withr::local_options(exchnet.threads = threads)
    set.seed(4)
    lapply(list(web, diag(30)[, -1] + (row(diag(30)) == 2)[, -1]), function(y) {
      core_product_test(as_network(y), max(y) == 1, 500)
    })
  }
  expect_identical(run(1), run(2))
  expect_equal(test_product_form(outer(1:4, 1:6))$statistic[[1]], 0)
  expect_error(test_product_form(web / 2), class = "exchnet_error_input")
  expect_error(test_product_form(rbind(1:3, 0)), class = "exchnet_error_input")
  huge <- matrix(2L, 2600, 2600)
  expect_error(test_product_form(huge, type = "bipartite"), class = "exchnet_error_limit")
})

test_that("the weights of a 0/1 web are those of glm() with the complementary log-log link", {
  set.seed(7)
  effort <- matrix(runif(2400, 0.5, 2), 40)
  web <- matrix(rpois(2400, outer(runif(40, 0.3, 2), runif(60, 0.3, 1)) * effort) > 0, 40) + 0
  web[sample(2400, 100)] <- NA
  oracle <- glm(
    c(web) ~ factor(row(web)) + factor(col(web)), binomial("cloglog"),
    offset = log(c(effort)), na.action = na.exclude
  )
  result <- test_product_form(as_network(web, effort = effort), 19)
  expect_equal(c(result$residuals), unname(residuals(oracle, "pearson")), tolerance = 0.02)
})

test_that("the presence of counts with nothing but abundance has product form", {
  set.seed(8)
  web <- as.matrix(example_network("gibson2006"))
  means <- outer(rowSums(web), colSums(web)) / sum(web)
  draw <- function() matrix(rpois(length(means), means) > 0, nrow(means)) + 0
  expect_lte(rejection_rate(100, function() test_product_form(draw(), 19)), size_bound(100))
})
