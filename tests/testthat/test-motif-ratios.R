with_ratios <- function(x, ...) as.data.frame(motif_frequencies(x, ..., expected = TRUE))

test_that("bootstrap webs follow the model's law given the degrees and the mask", {
  set.seed(1)
  y <- rbind(c(1, 1, 0, 1), c(1, 0, 1, NA), c(0, 1, 0, 0), c(1, 0, 0, 0))
  seen <- which(!is.na(y))
  fit <- list(rows = c(2, 1, 0.5, 0.2), columns = c(3, 1, 0.5, 0.3), overdispersion = 0.2)
  webs <- as.matrix(expand.grid(rep(list(0:1), length(seen))))
  lines <- cbind(outer(row(y)[seen], 1:4, `==`), outer(col(y)[seen], 1:4, `==`))
  webs <- webs[colSums(t(webs %*% lines) != drop(y[seen] %*% lines)) == 0, ]
  zero <- dnbinom(0, 5, mu = outer(fit$rows, fit$columns))[seen]
  law <- exp(drop(webs %*% qlogis(1 - zero)))
  web <- as_network(y, type = "bipartite")
  drawn <- vapply(rewired_webs(web, 16000, fit), function(x) toString(as.matrix(x)[seen]), "")
  counts <- table(factor(drawn, apply(webs, 1, toString)))
  expect_equal(sum(counts), 16000)
  expect_gt(chisq.test(counts, p = law / sum(law))$p.value, 0.001)
  expect_lt(chisq.test(counts)$p.value, 1e-6)
})

test_that("the expectation is near the BEDD model's own, and stars have the ratio 1", {
  set.seed(2)
  x <- draw_network(bedd_model(0.2, 1.2, 1.3, family = "bernoulli"), c(120, 150))
  table <- with_ratios(x, max_nodes = 4, replicates = 39)
  shares <- table$estimate
  # Motif 6 has the share lambda^4 F2^2 G2^2, and motifs 1 to 3 give those three.
  cycles <- shares[2]^2 * shares[3]^2 / shares[1]^4 * choose(120, 2) * choose(150, 2)
  expect_equal(table$expected[6], cycles, tolerance = 0.03)
  expect_equal(table$ratio, table$count / table$expected)
  stars <- table[c(1:4, 7), c("ratio", "ratio.low", "ratio.high", "p.adjusted")]
  expect_true(all(stars == 1))
  expect_lt(table$ratio.high[6] / table$ratio.low[6], (table$conf.high[6] / table$conf.low[6])^0.2)
})

test_that("two modules are found, with an interval that holds the true ratio", {
  set.seed(3)
  x <- draw_network(sbm_model(c(0.5, 0.5), 0.06 + diag(0.48, 2), type = "bipartite"), c(40, 60))
  for (web in list(x, observe_dyads(x, rho = 0.8))) {
    cycle <- with_ratios(web, max_nodes = 4, replicates = 99)[6, ]
    expect_equal(cycle$p.adjusted, 0.01)
    expect_true(cycle$ratio.low > 1 && cycle$ratio.low < 1 + 0.8^4 && cycle$ratio.high > 1 + 0.8^4)
  }
})

test_that("the adjusted p-values keep their level under the model", {
  set.seed(4)
  model <- bedd_model(0.15, 1.3, 1.5, family = "bernoulli")
  least <- replicate(60, {
    min(with_ratios(draw_network(model, c(15, 20)), 5, replicates = 19)$p.adjusted, na.rm = TRUE)
  })
  expect_gt(binom.test(sum(least <= 0.2), 60, 0.2)$p.value, 0.01)
})

test_that("the step-down p-values equal their definition", {
  set.seed(5)
  values <- matrix(rnorm(3 * 50), 3)
  values[, 1] <- c(0.3, 3, 2)
  scores <- abs(t(scale(t(values))))
  beyond <- function(statistic, among) {
    mean(apply(scores[among, , drop = FALSE], 2, max) >= scores[statistic, 1])
  }
  expected <- cummax(c(beyond(2, 1:3), beyond(3, c(1, 3)), beyond(1, 1)))[c(3, 1, 2)]
  expect_equal(step_down_p_values(values, logical(3)), expected)
})

test_that("tiny and empty webs give NA with a reason, and never NaN", {
  set.seed(6)
  for (y in list(matrix(0, 4, 5), matrix(1, 3, 4), rbind(c(1, 0, 1)), rbind(c(1, 0, NA), 0:2))) {
    result <- motif_frequencies(y, expected = TRUE, replicates = 19)
    table <- as.data.frame(result)
    expect_false(any(vapply(Filter(is.numeric, table), function(column) any(is.nan(column)), NA)))
    expect_true(anyNA(table$ratio))
    expect_output(print(result), "hardly ever|needs")
  }
})

test_that("the ratios do not depend on the number of threads", {
  results <- lapply(1:2, function(threads) {
    withr::local_options(exchnet.threads = threads)
    set.seed(7)
    with_ratios(example_network("memmott1999"), max_nodes = 4, replicates = 19)
  })
  expect_identical(results[[1]], results[[2]])
})

test_that("a motif that differs from its expectation has an interval without 1", {
  set.seed(8)
  table <- do.call(rbind, lapply(c("memmott1999", "small1976", "Safariland"), function(name) {
    with_ratios(as.matrix(example_network(name)) > 0, max_nodes = 5, replicates = 39)
  }))
  model <- sbm_model(c(0.5, 0.5), 0.15 + diag(0.3, 2), type = "bipartite")
  table <- rbind(table, with_ratios(draw_network(model, c(30, 40)), 5, replicates = 39))
  differing <- subset(table, p.adjusted <= 0.05)
  expect_gt(nrow(differing), 3)
  expect_true(all(differing$ratio.low > 1 | differing$ratio.high < 1))
  expect_true(all(table$ratio.low <= table$ratio & table$ratio <= table$ratio.high, na.rm = TRUE))
})
