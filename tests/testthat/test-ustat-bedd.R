power_weights <- function(count, alpha) (alpha + 1) * stats::runif(count)^alpha

test_that("on counts the variance of F2 is equation (17), and that of G2 its mirror", {
  withr::local_seed(1)
  y <- matrix(stats::rpois(40 * 55, 3 * outer(power_weights(40, 2), power_weights(55, 1))), 40)
  equation <- function(y) {
    u <- as.list(coef(ustat(y, paste0("h", 1:6))))
    f2 <- u$h1 / u$h2
    (u$h4 / u$h3^2 + f2 * (4 * f2^2 - f2 - 4 * u$h6 / (u$h5 * u$h3))) / nrow(y)
  }
  result <- heterogeneity(y, method = "bedd")
  expect_equal(diag(vcov(result)), c(F2 = equation(y), G2 = equation(t(y))))
  expect_equal(
    unname(confint(result)["F2", ]),
    coef(result)[["F2"]] + stats::qnorm(c(0.025, 0.975)) * sqrt(equation(y))
  )
})

test_that("on 0/1 values F2 and h7 take their moments from stars, as in section 3.4", {
  withr::local_seed(2)
  y <- matrix(stats::rbinom(3000, 1, 0.2 * outer(power_weights(50, 1), power_weights(60, 1))), 50)
  stars <- function(y) vapply(1:4, function(k) mean(choose(rowSums(y), k)) / choose(ncol(y), k), 1)
  a <- stars(y)
  b <- stars(t(y))
  bracket <- function(a, b) {
    b[2]^2 * (a[4] * a[2]^2 * b[2]^2 / a[1]^8 - a[4] * a[2] * b[2] / a[1]^5 -
      a[3] * a[2]^2 * b[2] / a[1]^6 + a[3] * a[2] / a[1]^3 / 2 + a[4] / a[1]^2 / 4 +
      a[2]^3 / a[1]^4 / 4)
  }
  h7 <- ustat(y, "h7", method = "bedd")
  wanted <- 4 * (bracket(a, b) - coef(h7)^2) / 50 + 4 * (bracket(b, a) - coef(h7)^2) / 60
  expect_equal(vcov(h7)[[1]], wanted[[1]])
  motifs <- motif_frequencies(3 * y, method = "bedd")
  expect_equal(confint(motifs)["motif5", ], 4 * confint(h7)[1, ])

  result <- heterogeneity(y, method = "bedd")
  f2 <- coef(result)[["F2"]]
  expect_equal(vcov(result)[[1]], (a[4] / a[1]^4 + f2 * (4 * f2^2 - f2 - 4 * a[3] / a[1]^3)) / 50)
})

test_that("the plug-in covariance of any polynomial is near the jackknife's under the model", {
  withr::local_seed(3)
  y <- matrix(stats::rpois(12e4, 4 * outer(power_weights(300, 1), power_weights(400, 2))), 300)
  kernels <- list("h1", "h2", other = ~ Y[1, 1]^2 * (3 + Y[2, 1]))
  ratio <- vcov(ustat(y, kernels, method = "bedd")) / vcov(ustat(y, kernels))
  expect_lt(max(abs(ratio - 1)), 0.05)
  ratio <- diag(vcov(weight_moments(y, 3, method = "bedd"))) / diag(vcov(weight_moments(y, 3)))
  expect_lt(max(abs(ratio - 1)), 0.15)
})

test_that("one quadruplet gives the moments of Poisson and binomial counts, with effort too", {
  withr::local_seed(4)
  f <- power_weights(300, 1)
  g <- power_weights(400, 2)
  moments <- function(w) vapply(2:4, function(k) mean(w^k) / mean(w)^k, 1)
  truth <- c(moments(f), moments(g))
  estimates <- function(x, ...) coef(weight_moments(x, method = "bedd", ...))[-1]
  poisson <- matrix(stats::rpois(12e4, 2 * outer(f, g)), 300)
  expect_each_close(estimates(poisson), truth, 0.03)
  binomial <- matrix(stats::rbinom(12e4, 5, outer(f, g) / 6), 300)
  expect_each_close(estimates(binomial, trials = 5), truth, 0.03)
  effort <- rep(c(1, 5), 150)
  watched <- matrix(stats::rpois(12e4, outer(f * effort, g)), 300)
  expect_each_close(estimates(as_network(watched, effort = effort)), truth, 0.03)

  u <- as.list(coef(ustat(poisson, c("h3", "h5", "h6"))))
  expect_equal(estimates(poisson)[["F3"]], u$h6 / (u$h5 * u$h3))
  expect_error(estimates(binomial, trials = 3), "largest count", class = "exchnet_error")
})

test_that("a variance that is not positive gives NA limits with the reason", {
  y <- matrix(c(1, 0, 0, 0, 1, 1, 1, 2, 0, 0, 8, 2), 3)
  table <- as.data.frame(heterogeneity(y, method = "bedd"))
  expect_true(anyNA(table$conf.low))
  expect_match(table$reason[is.na(table$conf.low)], "not positive")
  table <- as.data.frame(weight_moments(matrix(rep(0:1, c(7, 3)), 13, 20), 5, method = "bedd"))
  expect_match(table$reason[table$term == "F5"], "higher moments")
})

test_that("data and kernels outside the model are refused", {
  y <- matrix(1:20, 4)
  expect_error(heterogeneity(y / 3, method = "bedd"), "counts", class = "exchnet_error")
  expect_error(ustat(y, ~ log1p(Y[1, 1]), method = "bedd"), class = "exchnet_error_unsupported")
  expect_error(ustat(y, max, method = "bedd"), class = "exchnet_error_unsupported")
})

test_that("plug-in moments of counts past 1e15 are those of the same rates", {
  set.seed(3)
  web <- matrix(rpois(600, 1e8 * outer(runif(20), runif(30))), 20)
  moments <- function(y) coef(weight_moments(y, method = "bedd"))
  expect_equal(moments(web * 1e10), moments(web + 0) * c(1e10, rep(1, 6)), tolerance = 1e-6)
})
