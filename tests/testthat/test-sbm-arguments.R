refused <- function(call, pattern) expect_error(call, pattern, class = "exchnet_error")
counts <- matrix(c(0, 1, 2, 3, 1, 0, 4, 1, 2, 2, 0, 1), 3)
dimnames(counts) <- list(letters[1:3], LETTERS[1:4])

test_that("networks without anything to fit are refused", {
  refused(fit_sbm(), "x")
  refused(fit_sbm(matrix(1:4, 1)), "1 x 4")
  refused(fit_sbm(0 * counts), "no links")
  refused(fit_sbm(NA * counts), "NA")
  refused(fit_sbm(0 * counts + 2, family = "gaussian"), "vary")
  refused(fit_sbm(counts * 1e20, family = "poisson"), "Rescale")
})

test_that("a value outside the family is named", {
  refused(fit_sbm(counts, family = "bernoulli"), "row \"c\", column \"A\"")
  refused(fit_sbm(replace(counts, 5, 0.5), family = "poisson"), "row \"b\", column \"B\"")
  refused(fit_sbm(replace(counts, 5, -1), family = "hurdle"), "row \"b\", column \"B\"")
  refused(fit_sbm(counts, family = "exponential"), "row \"a\", column \"A\"")
  refused(fit_sbm(counts, trials = 3), "row \"a\", column \"C\"")
  refused(fit_sbm(counts, trials = replace(counts + 1, 2, NA)), "row \"b\", column \"A\"")
})

test_that("arguments are checked", {
  refused(fit_sbm(counts, family = "binomial"), "trials")
  refused(fit_sbm(counts, family = "poisson", trials = 4), "trials")
  refused(fit_sbm(counts, 0), "blocks")
  refused(fit_sbm(counts, 9), "from 1\\s+to 3")
  refused(fit_sbm(counts, list(row = 2)), "rows =")
  refused(fit_sbm(counts, labels = 1:3), "rows =")
  refused(fit_sbm(counts, labels = list(rows = 1:2)), "3 nodes")
  refused(fit_sbm(counts, labels = list(rows = c(z = 1))), "\"z\"")
  refused(fit_sbm(counts, list(rows = 1), labels = list(rows = c(1, 2, NA))), "known labels")
  refused(fit_sbm(counts, control = list(speed = 1)), "sbm_control")
  refused(sbm_control(tolerance = -1), "tolerance")
  refused(fit_sbm(counts - 1, degree_corrected = TRUE), "Gaussian")
})

test_that("dyad terms past their limit are refused at once", {
  x <- as_network(Matrix::sparseMatrix(1:3000, 1:3000, x = 2, dims = c(3000, 3001)))
  expect_error(fit_sbm(x, degree_corrected = TRUE), "2,000,000", class = "exchnet_error_limit")
})

test_that("tiny and degenerate networks give finite fits with every method", {
  set.seed(31)
  networks <- list(
    matrix(c(0, 1, 1, 0), 2), matrix(1, 3, 4), matrix(c(1, NA, NA, NA, NA, NA), 2),
    matrix(2.5, 2, 3), diag(4)[, -1] * 1e12, rbind(c(1e-30, 2, 3), c(1e30, 1, 2)), counts
  )
  for (y in networks) {
    for (blocks in list(NULL, 2)) {
      fit <- fit_sbm(y, blocks)
      expect_true(all(is.finite(c(fit$icl, fit$bound, fit$means, unlist(fit$memberships)))))
      table <- tidy(fit)
      expect_equal(is.na(table$conf.high + table$conf.low + table$std.error), !is.na(table$reason))
      expect_false(any(is.nan(c(unlist(table[2:5]), vcov(fit)))))
      expect_output(print(fit), "Block model")
    }
  }
})

test_that("sides with other names are refused, and not taken by their place", {
  web <- example_network("Safariland")
  expect_error(fit_sbm(web, list(insects = 2, plants = 3)), "rows = ", class = "exchnet_error")
  expect_error(fit_sbm(web, list(rows = 2, rows = 3)), "rows = ", class = "exchnet_error")
})
