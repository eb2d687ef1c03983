test_that("the p-value is that of all shuffles among the observed cells", {
  web <- cbind(c(4, 0, 1), c(3, NA, 0), c(2, 1, 0), c(NA, 0, 5))
  orders <- list(1:3, c(1, 3, 2), c(2, 1, 3), c(2, 3, 1), c(3, 1, 2), 3:1)
  arrangements <- lapply(1:4, function(j) {
    centred <- web[, j] - mean(web[, j], na.rm = TRUE)
    possible <- Filter(function(order) identical(is.na(centred[order]), is.na(centred)), orders)
    lapply(possible, function(order) replace(centred[order], is.na(centred), 0))
  })
  padding <- mean(web[which(web > 0)]) / 2
  expected <- drop((!is.na(web)) %*% colMeans(web, na.rm = TRUE)) + padding
  squares <- apply(expand.grid(lapply(arrangements, seq_along)), 1, function(choice) {
    centred <- replace(do.call(cbind, Map(`[[`, arrangements, choice)), is.na(web), NA)
    total <- expected + rowSums(centred, na.rm = TRUE)
    variance <- rowSums((centred - rowMeans(centred, na.rm = TRUE))^2, na.rm = TRUE)
    sum(abs(log(total / expected)) * total / sqrt(variance + padding^2))
  })
  set.seed(1)
  result <- test_homogeneity(web, replicates = 1e5)
  expect_equal(result$p.value, mean(squares >= squares[1] - 1e-9), tolerance = 0.02)
  expect_equal(result$statistic[[1]], squares[1] / mean(squares), tolerance = 0.02)
})

test_that("the size holds for overdispersed counts, and uneven rows are found", {
  set.seed(2)
  model <- bedd_model(1, F2 = 1, G2 = 3, family = "negative_binomial")
  rate <- function(margin, replicates) {
    test <- function() test_homogeneity(draw_network(model, c(13, 22)), margin, 99)
    rejection_rate(replicates, test)
  }
  expect_lte(rate("rows", 300), size_bound(300))
  expect_gte(rate("columns", 30), 0.9)
})

test_that("rows that were watched for longer do not differ once their effort is given", {
  set.seed(3)
  minutes <- seq(10, 80, length.out = 15)
  draw <- function() matrix(rpois(300, outer(minutes / 40, rexp(20))), 15)
  expect_lt(test_homogeneity(draw())$p.value, 0.01)
  rate <- rejection_rate(150, function() {
    test_homogeneity(as_network(draw(), effort = minutes), replicates = 99)
  })
  expect_lte(rate, size_bound(150))
})

test_that("storage and threads do not change the result, and bad input is refused", {
  web <- as.matrix(example_network("small1976"))
  run <- function(x, threads) {
    withr::local_options(exchnet.threads = threads)
    set.seed(4)
    test_homogeneity(x)$statistic
  }
  expect_identical(run(web, 1), run(Matrix::Matrix(web, sparse = TRUE), 2))
  expect_equal(test_homogeneity(matrix(0.1, 3, 4))$p.value, 1)
  expect_error(test_homogeneity(web[1, , drop = FALSE]), class = "exchnet_error")
  expect_error(test_homogeneity(0 * web), class = "exchnet_error")
  expect_error(test_homogeneity(web, "both"), class = "exchnet_error")
})

test_that("rows with equal means do not differ because two of them are bursty", {
  set.seed(5)
  draw <- function() matrix(rnbinom(1100, rep(c(0.15, 500), c(2, 20)), mu = 3), 22)
  expect_lte(rejection_rate(300, function() test_homogeneity(draw(), "rows", 39)), size_bound(300))
})

test_that("identical rows watched for 1 to 10 hours do not differ in their presences", {
  set.seed(6)
  hours <- seq(1, 10, length.out = 24)
  draw <- function() as_network(matrix(rpois(1200, hours / 3) > 0, 24) + 0, effort = hours)
  expect_lte(rejection_rate(200, function() test_homogeneity(draw(), "rows", 39)), size_bound(200))
})

test_that("pooling the zeros of a sparse web gives what shuffling every dyad does", {
  set.seed(7)
  hours <- runif(60, 1, 10)
  counts <- matrix(rnbinom(12000, 1, mu = outer(hours, c(1, rexp(199, 40)))), 60)
  for (web in list(counts, 1 * (counts > 0))) {
    run <- function(effort) {
      core_row_dispersions(as_network(web, effort = effort), TRUE, max(web) > 1, 2000)
    }
    pooled <- run(list(rows = hours))
    listed <- run(list(rows = hours, dyads = 1 + 0 * web))
    expect_equal(pooled[1], listed[1], tolerance = 0.002)
    expect_equal(mean(pooled[-1]), mean(listed[-1]), tolerance = 0.02)
    expect_equal(sd(pooled[-1]), sd(listed[-1]), tolerance = 0.1)
  }
})

test_that("rows with a few visits each do not differ because their effort does", {
  set.seed(8)
  hours <- seq(1, 10, length.out = 18)
  draw <- function() as_network(matrix(rpois(630, outer(hours, rexp(35, 45))), 18), effort = hours)
  expect_lte(rejection_rate(200, function() test_homogeneity(draw(), "rows", 39)), size_bound(200))
})
