test_that("the paper's names give its symmetric kernels, with their joint covariance", {
  withr::local_seed(1)
  paper <- function(y) {
    mean_of <- function(text) brute_formula(y, 2, 2, text)$estimate
    c(
      h1 = mean_of("(Y[1,1] * Y[1,2] + Y[2,1] * Y[2,2]) / 2"),
      h2 = mean_of("(Y[1,1] * Y[2,2] + Y[1,2] * Y[2,1]) / 2"),
      h3 = mean_of("(Y[1,1] * Y[2,1] + Y[1,2] * Y[2,2]) / 2"),
      h4 = mean_of("Y[2,1] * (Y[2,1] - 1) * Y[2,2] * (Y[2,2] - 1)"),
      h5 = mean(y),
      h6 = mean_of("Y[1,1] * Y[1,2] * (Y[1,1] + Y[1,2] - 2) / 2"),
      h7 = mean_of("Y[1,2] * Y[2,1] * Y[2,2] * (1 - Y[1,1])")
    )
  }
  y <- random_web(4, 6)
  result <- ustat(y, paste0("h", 1:7))
  expect_each_close(coef(result), paper(y))
  expect_named(coef(result), paste0("h", 1:7))
  expect_each_close(vcov(result), jackknife_by_deleting(y, paper))
})

test_that("exact and enumerated kernels share one covariance, and the print says which is which", {
  withr::local_seed(2)
  result <- ustat(random_web(6, 8), list("h1", same = function(y) y[1, 1] * y[1, 2]))
  expect_equal(coef(result)[["same"]], coef(result)[["h1"]])
  expect_equal(as.vector(vcov(result)), rep(vcov(result)[[1]], 4))
  expect_output(print(result), "h1: exact\\.")
  expect_output(print(result), "same: exact, by enumerating 1,680")
})

test_that("an interval is on the log scale only for a kernel that cannot be negative", {
  withr::local_seed(3)
  kernels <- list("h4", "h7", square = ~ (Y[1, 1] - Y[1, 2])^2, gap = ~ Y[1, 1] - 2 * Y[2, 2])
  expect_identical(ustat(random_web(6, 8), kernels)$scale, c("log", "identity", "log", "identity"))
  expect_identical(ustat(random_web(6, 8, "binary"), "h7")$scale, "log")
  expect_lt(coef(ustat(-random_web(6, 8), "h5")), 0)
})

test_that("kernels see rates, and the result does not depend on an earlier call", {
  withr::local_seed(4)
  y <- random_web(6, 8)
  for (cut in 1:2) {
    kernels <- list(above = ~ (Y[1, 1] > cut) * Y[1, 2], least = ~ pmin(Y[1, 1], Y[2, 1]))
    wanted <- c(
      above = brute_formula(y / 1:6, 1, 2, sprintf("(Y[1,1] > %d) * Y[1,2]", cut))$estimate,
      least = brute_formula(y / 1:6, 2, 1, "pmin(Y[1,1], Y[2,1])")$estimate
    )
    expect_equal(coef(ustat(as_network(y, effort = 1:6), kernels)), wanted)
  }
})

test_that("what the network cannot give is NA with the reason", {
  reasons <- function(...) as.data.frame(ustat(...))$reason
  y <- matrix(1:6, 2)
  expect_match(reasons(y, list(~ Y[3, 1], ~ pmin(Y[3, 1], Y[1, 1]))), "needs 3 x 1 nodes")
  expect_match(reasons(rbind(c(1, NA, NA), c(NA, 2, NA)), list("h1", max)), "No submatrix")
  expect_match(reasons(y * 1e40, ~ Y[1, 1]^9), "too large")
  table <- as.data.frame(ustat(list(a = y, b = y[1, , drop = FALSE]), "h2"))
  expect_identical(is.na(table$estimate), c(FALSE, TRUE))
})

test_that("h7 on counts says that it is no motif frequency", {
  web <- as.matrix(example_network("Safariland"))
  expect_match(ustat(web, "h7")$notes, "only on 0/1 values", all = FALSE)
  expect_false(any(grepl("0/1", ustat(web > 0, "h7")$notes)))
})
