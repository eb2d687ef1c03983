# Sites whose response is a column, so that only the regression is tested.
regress_table <- function(data, formula, ...) {
  regress_networks(rep(list(diag(3)[, 1:2]), nrow(data)), formula, data, ...)
}

random_sites <- function(count) {
  data.frame(
    y = rnorm(count), x = runif(count), habitat = rep_len(c("bog", "fen", "heath"), count),
    site = sample(rep_len(1:8, count))
  )
}

test_that("coefficients, predictions and group means are those of lm()", {
  set.seed(1)
  sites <- random_sites(30)
  formula <- y ~ habitat * poly(x, 2)
  fit <- regress_table(sites, formula, cluster = "site")
  model <- lm(formula, sites)
  expect_equal(coef(fit), coef(model))
  new <- data.frame(habitat = c("fen", "bog"), x = c(0.2, 0.9))
  expect_equal(predict(fit, new), predict(model, new))
  means <- sapply(fit$means$group, function(own) {
    mean(predict(model, transform(sites, habitat = own)))
  })
  expect_equal(fit$means$estimate, unname(means))
  expect_equal(unname(sqrt(diag(vcov(fit)))), tidy(fit)$std.error)
  expect_equal(unname(confint(fit)), unname(as.matrix(tidy(fit)[c("conf.low", "conf.high")])))
  expect_error(predict(fit, data.frame(habitat = "dune", x = 1)), "dune", class = "exchnet_error")
})

test_that("balanced designs give the t tests of the clusters' means, and of the pairs", {
  set.seed(2)
  sites <- data.frame(y = rnorm(24), site = 1:8, late = rep(c(FALSE, TRUE, TRUE), each = 8))
  sites$grazed <- sites$site > 4
  means <- tapply(sites$y, sites$site, mean)
  fit <- tidy(regress_table(sites, y ~ grazed, cluster = "site"))
  expect_equal(fit$p.value[2], t.test(means[1:4], means[5:8], var.equal = TRUE)$p.value)
  pairs <- sites[1:16, ]
  paired <- t.test(pairs$y[9:16] - pairs$y[1:8])
  for (cluster in list(NULL, "site")) {
    fit <- regress_table(pairs, y ~ late, strata = "site", cluster = cluster)
    expect_equal(unname(confint(fit)[2, ]), c(paired$conf.int))
    expect_equal(fit$means$estimate, as.vector(tapply(pairs$y, pairs$late, mean)))
  }
})

test_that("unequal groups get the larger of Welch's standard error and Student's", {
  set.seed(12)
  few <- rep(c(TRUE, FALSE), c(5, 20))
  for (spread in c(0.2, 5)) {
    y <- rnorm(25, sd = ifelse(few, spread, 1))
    fit <- regress_table(data.frame(y, few), y ~ few)
    welch <- t.test(y[few], y[!few])$stderr
    student <- t.test(y[few], y[!few], var.equal = TRUE)$stderr
    expect_equal(tidy(fit)$std.error[2], if (spread > 1) welch else student, tolerance = 0.05)
    expect_equal(fit$means$std.error, c(t.test(y[!few])$stderr, t.test(y[few])$stderr))
  }
})

test_that("a term that rests on one cluster, or on none, gets no interval", {
  set.seed(3)
  sites <- transform(random_sites(24), lone = site == 1, half = site > 4)
  table <- tidy(regress_table(sites, y ~ lone + x, cluster = "site"))
  expect_equal(is.na(table$p.value), c(FALSE, TRUE, FALSE))
  expect_match(table$reason[2], "single cluster")
  flat <- expect_silent(regress_table(sites, I(y * half) ~ half))
  expect_equal(is.na(tidy(flat)$p.value), c(TRUE, FALSE))
  for (cluster in list(NULL, "site")) {
    table <- tidy(regress_table(sites, y ~ half + x, strata = "site", cluster = cluster))
    expect_equal(is.na(table$estimate[2:3]), c(TRUE, FALSE))
    expect_equal(table$estimate[3], coef(lm(y ~ x + factor(site), sites))[["x"]])
  }
})

test_that("the left side takes indices, functions and expressions, at one effort", {
  set.seed(4)
  counts <- lapply(setNames(rep(3:5, 3), letters[1:9]), random_dates)
  webs <- lapply(counts, dated_web)
  data <- data.frame(network = rev(letters[1:9]), x = c(NA, 8:1))
  visits <- function(web) sum(as.matrix(web))
  fit <- regress_networks(webs, cbind(h2, spread = log(generality), visits) ~ x, data)
  alone <- matrix(coef(network_indices(webs[1:8], c("h2", "generality"), list(samples = 3))), 2)
  expect_equal(unname(fit$values[, 1:2]), cbind(alone[1, ], log(alone[2, ])))
  expect_equal(fit$values[, 3], sapply(counts[1:8], function(own) 3 * sum(own) / dim(own)[3]))
  expect_equal(unname(coef(fit)[3:4]), unname(coef(lm(log(alone[2, ]) ~ I(1:8)))))
  expect_equal(tidy(fit)$response, rep(c("h2", "spread", "visits"), each = 2))
  expect_output(print(fit), "at 3 sampling units.*i: Left out")
  expect_equal(ggplot2::layer_data(plot(fit), 1)$y, c(fit$values))
  expect_equal(ncol(regress_networks(webs, motifs ~ x, data)$values), 44)
})

test_that("a saved regression holds no more of its caller than the formula uses", {
  set.seed(5)
  ballast <- runif(1e6)
  degree <- 2
  fit <- regress_table(random_sites(12), y ~ poly(x, degree))
  expect_lt(length(serialize(fit, NULL)), length(ballast))
  expect_equal(predict(unserialize(serialize(fit, NULL))), predict(fit))
})

test_that("bad calls are classed errors", {
  set.seed(6)
  sites <- random_sites(6)
  webs <- replicate(6, random_counts(), FALSE)
  calls <- alist(
    regress_networks(webs[[1]], h2 ~ x, sites), regress_networks(webs, ~x, sites),
    regress_networks(webs, h3 ~ x, sites), regress_networks(webs, h2 ~ z, sites),
    regress_networks(webs, h2 ~ x, sites[1:5, ]), regress_networks(webs, habitat ~ x, sites),
    regress_networks(webs, h2 ~ x, cbind(sites, network = c(1:5, 5))),
    regress_networks(webs, h2 ~ x, sites, cluster = "study"),
    regress_networks(webs, y ~ offset(x), sites), regress_networks(webs, log(0 * y) ~ x, sites),
    regress_networks(webs, y ~ x, sites, standardise = list(visits = 9))
  )
  for (call in calls) expect_error(eval(call), class = "exchnet_error")
})
