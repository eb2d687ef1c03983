test_that("the methods agree with one another", {
  set.seed(91)
  x <- draw_network(family_model("binomial", "directed", 2), 25)
  fit <- fit_sbm(x, 2, trials = 5, covariates = list(z = random_covariate(x)))
  table <- tidy(fit, conf.level = 0.9)
  expect_equal(
    table$term, c(sprintf("mean[%d,%d]", c(1, 1, 2, 2), 1:2), sprintf("proportion[%d]", 1:2), "z")
  )
  expect_equal(coef(fit), stats::setNames(table$estimate, table$term))
  expect_equal(sqrt(diag(vcov(fit))), stats::setNames(table$std.error, table$term))
  expect_gte(min(eigen(vcov(fit), only.values = TRUE)$values), -1e-12)
  expect_equal(unname(confint(fit, level = 0.9)), cbind(table$conf.low, table$conf.high))
  expect_equal(block_means(fit, 0.9)$conf.low, table$conf.low[1:4])
  expect_equal(summary(fit, 0.9)$estimates, table)
  expect_equal(c(nobs(fit), attr(logLik(fit), "df")), c(600, 6))
  expect_equal(glance(fit)$logLik, as.numeric(logLik(fit)))
  expect_output(print(summary(fit)), "given the number of blocks")
  expect_error(confint(fit, "w"), "terms", class = "exchnet_error_input")
  expect_error(block_means(fit, method = "wald"), "asymptotic", class = "exchnet_error_input")
})

test_that("print gives the chosen family, a close runner-up, and advice on abundance", {
  set.seed(92)
  text <- function(fit) gsub("\\s+", " ", paste(utils::capture.output(print(fit)), collapse = " "))
  web <- text(fit_sbm(example_network("memmott1999"), criterion = "icl"))
  expect_match(web, "negative binomial values.*chosen from the data")
  expect_match(web, "runner-up, 3 x 3 blocks")
  expect_match(web, "degree_corrected = TRUE")
  expect_no_match(text(fit_sbm(draw_network(two_blocks(), 150))), "runner-up|degree_corrected")
})

test_that("a matrix of trials gives means for one trial", {
  set.seed(93)
  trials <- matrix(sample(1:9, 600, TRUE), 20)
  y <- matrix(stats::rbinom(600, trials, 0.3), 20)
  fit <- fit_sbm(y, trials = trials)
  expect_equal(c(fit$means), sum(y) / sum(trials))
  expect_equal(fit$bound, sum(stats::dbinom(y, trials, c(fit$means), log = TRUE)))
  expect_equal(block_means(fit)$dyads, 600)
})

test_that("one number of trials, and a matrix of it, are the same model", {
  set.seed(94)
  for (type in network_types) {
    x <- observe_dyads(draw_network(family_model("binomial", type), 40), rho = 0.8)
    where_observed <- ifelse(is.na(as.matrix(x)), NA, 5)
    fits <- lapply(list(5, matrix(5, 40, 40), where_observed), function(trials) {
      withr::with_seed(1, fit_sbm(x, 2, trials = trials))
    })
    read <- function(fit) {
      list(fit$icl, sbm_diagnostics(fit, 0), predict(fit), residuals(fit, "pearson"))
    }
    for (fit in fits[-1]) {
      expect_equal(read(fit), read(fits[[1]]))
      expect_equal(5 * block_means(fit)[3:6], block_means(fits[[1]])[3:6])
      expect_equal(sum(network_links(simulate(fit)[[1]])$value) / sum(network_links(x)$value), 1,
        tolerance = 0.1
      )
    }
  }
})

test_that("a fit is never its own runner-up", {
  set.seed(95)
  fit <- fit_sbm(matrix(stats::rpois(120, 3), 10), 1:2)
  fit$path$selected <- seq_len(nrow(fit$path)) == 2
  fit$path$emptied[2] <- 1
  expect_equal(unname(fit$blocks), c(1, 1))
  expect_no_match(toString(sbm_remarks(fit)), "1 x 1")
  for (replicate in 1:20) {
    fit <- fit_sbm(matrix(stats::rnbinom(120, 2, mu = 3), 10))
    if (all(fit$blocks == 1)) expect_equal(which(fit$path$selected), 1)
  }
})
