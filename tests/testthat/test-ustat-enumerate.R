test_that("other kernels equal enumeration, with missing dyads, sparse input and a dominant cell", {
  withr::local_seed(1)
  text <- "pmin(Y[1,1], Y[1,2]) * abs(Y[2,3] - Y[1,1])"
  for (hidden in c(0, 0.2)) {
    y <- replace(random_web(5, 6, "fractions"), stats::runif(30) < hidden, NA)
    y[7] <- 1e12
    wanted <- brute_formula(y, 2, 3, text)
    expect_each_close(engine_formula(y, text), wanted)
    expect_each_close(engine_formula(Matrix::Matrix(y, sparse = TRUE), text), wanted)
    expect_each_close(engine_formula(y, sub("pmin", "min", text)), wanted)
  }
})

test_that("a function gets its submatrix in the right shape", {
  withr::local_seed(2)
  y <- random_web(5, 6)
  kernel <- ustat_kernel(function(y) y[1, 3] * y[1, 2]^2 * y[2, 3], 2, 3)
  wanted <- brute_formula(y, 2, 3, "Y[1,3] * Y[1,2]^2 * Y[2,3]")
  expect_each_close(kernel_values(as_network(y), kernel)[names(wanted)], wanted)
})

test_that("a sampled kernel is unbiased, and its variance adds the sampling error once", {
  withr::local_seed(3)
  y <- matrix(stats::rpois(1200, outer(stats::runif(30, 1, 4), stats::runif(40, 1, 2))), 30)
  kernel <- ~ pmin(Y[1, 1], Y[2, 2])
  exact <- ustat(y, kernel)
  draws <- replicate(200, {
    result <- ustat(y, kernel, samples = 150)
    c(coef(result), vcov(result))
  })
  sampling <- stats::var(draws[1, ])
  expect_lt(abs(mean(draws[1, ]) - coef(exact)), 4 * sqrt(sampling / 200))
  expect_each_close(mean(draws[2, ]), vcov(exact) + sampling, 0.1)
  expect_gt(sampling, 0.2 * vcov(exact))
  expect_output(print(ustat(y, kernel, samples = 150)), "sampled, 150 of")
  expect_identical(
    withr::with_seed(1, ustat(y, kernel, samples = 150)),
    withr::with_seed(1, ustat(y, kernel, samples = 150))
  )
})
