test_that("shares are counts over node sets, and their covariance that of deleting each node", {
  withr::local_seed(1)
  y <- matrix(stats::rbinom(19 * 23, 1, 0.4), 19)
  result <- motif_frequencies(y)
  table <- motif_table()
  sets <- choose(19, table$rows) * choose(23, table$columns)
  expect_each_close(coef(result), as.data.frame(result)$count / sets)
  expect_equal(coef(result)[["motif5"]], 4 * coef(ustat(y, "h7"))[[1]])
  shares <- function(y) motif_values(as_network(y), nodes = FALSE)$estimate
  expect_each_close(vcov(result), jackknife_by_deleting(y, shares), floor = 1e-8)
  portable <- withr::with_options(list(exchnet.vectorised = FALSE), motif_frequencies(y))
  expect_identical(portable, result)
})

test_that("counts past 2^53 are rounded once, and those beside them stay exact", {
  y <- matrix(0, 3, 6000)
  y[1, ] <- 1
  y[2, 1:3] <- 1
  y[3, 1] <- 1
  y[3, 6000] <- 1
  count <- as.data.frame(motif_frequencies(y, 6))$count
  # 6000 choose 5, and 5997 choose 3 times 3 plus 5998 choose 3 times 2, by integer arithmetic.
  expect_identical(count[44], 64692062985001200)
  expect_identical(count[38], 3 * 35928046990 + 2 * 35946025996)
  expect_identical(count[c(6, 16, 37)], c(4, 1, 0))
})

test_that("limits stay inside [0, 1], and an unseen motif has a positive upper limit", {
  for (y in list(example_network("Safariland"), matrix(1, 6, 7), matrix(0, 6, 7))) {
    table <- as.data.frame(motif_frequencies(y))
    expect_true(all(0 <= table$conf.low & table$conf.low <= table$estimate))
    expect_true(all(table$estimate <= table$conf.high & table$conf.high <= 1))
    expect_true(any(table$count == 0))
    expect_true(all(table$conf.high > table$conf.low))
  }
})

test_that("a motif too large for the web is NA with the reason", {
  table <- as.data.frame(motif_frequencies(matrix(1, 3, 7), normalise = "all"))
  expect_identical(is.na(table$estimate), motif_table()$rows > 3)
  expect_match(table$reason[18], "needs 5 x 1 nodes")
  expect_equal(sum(table$estimate, na.rm = TRUE), 1)
})

test_that("each normalisation divides by its pool, and has an interval", {
  web <- example_network("memmott1999")
  count <- as.data.frame(motif_frequencies(web))$count
  table <- motif_table()
  pools <- list(
    all = rep(1, 44), size_class = table$rows + table$columns,
    level_size = paste(table$rows, table$columns)
  )
  for (normalise in names(pools)) {
    result <- as.data.frame(motif_frequencies(web, normalise = normalise))
    expect_equal(result$estimate, count / stats::ave(count, pools[[normalise]], FUN = sum))
    expect_true(all(result$conf.low <= result$estimate & result$estimate <= result$conf.high))
  }
  limits <- confint(motif_frequencies(web, 4, normalise = "size_class"))
  expect_identical(unname(limits["motif1", ]), c(1, 1))
  expect_true(all(limits[-1, 1] > 0 & limits[-1, 2] < 1))
  ratio <- function(y) {
    counts <- coef(motif_frequencies(y, 3))[2:3] * c(25 * choose(79, 2), choose(25, 2) * 79)
    counts / sum(counts)
  }
  pooled <- motif_frequencies(web, 3, normalise = "size_class")
  expect_equal(vcov(pooled)[2:3, 2:3], jackknife_by_deleting(as.matrix(web), ratio))
})

test_that("under the BEDD model a pooled share has the same variance by both methods", {
  withr::local_seed(3)
  web <- matrix(stats::rbinom(6e4, 1, outer(stats::runif(200), stats::runif(300))), 200)
  pooled <- motif_frequencies(web, 3, normalise = "size_class")
  plug_in <- motif_frequencies(web, 3, method = "bedd", normalise = "size_class")
  expect_equal(vcov(plug_in)[2, 2], vcov(plug_in)[3, 3])
  expect_each_close(vcov(plug_in)[2, 2], vcov(pooled)[2, 2], 0.15)
})

test_that("with missing dyads the counts are unbiased estimates, and say so", {
  withr::local_seed(2)
  y <- matrix(stats::rbinom(20 * 24, 1, 0.5), 20)
  hide <- function() as_network(replace(y, stats::runif(length(y)) < 0.2, NA))
  draws <- replicate(100, motif_values(hide(), nodes = FALSE)$estimate)
  z <- (rowMeans(draws) - coef(motif_frequencies(y))) / apply(draws, 1, stats::sd) * 10
  expect_lt(max(abs(z)), 4)
  result <- motif_frequencies(hide())
  expect_output(print(result), "estimate\\.")
  expect_true(all(confint(result) >= 0 & confint(result) <= 1))
})

test_that("bad input is refused, and a list gives one table", {
  expect_error(motif_frequencies(matrix(-1:10, 3)), "-1", class = "exchnet_error")
  expect_error(motif_frequencies(matrix(1:12, 3), 7), "max_nodes", class = "exchnet_error")
  expect_error(motif_positions(matrix(1:12, 3), normalise = "sum"), class = "exchnet_error")
  webs <- list(a = matrix(1, 4, 5), b = matrix(0:1, 4, 5))
  expect_identical(as.data.frame(motif_frequencies(webs, 4))$motif, rep(1:7, 2))
})
