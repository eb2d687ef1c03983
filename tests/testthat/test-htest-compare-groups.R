# Networks whose statistic is a given number.
compare_numbers <- function(values, ...) {
  webs <- lapply(values, function(value) matrix(value, 2, 3))
  compare_networks(webs, statistic = function(x) as.matrix(x)[[1]], thinnings = 0, ...)
}

test_that("relabellings are all the distinct ones within strata, or a sample of them", {
  labels <- c(2L, 1L, 3L, 1L, 1L, 2L, 2L)
  strata <- c(1L, 2L, 1L, 1L, 2L, 2L, 1L)
  all <- core_relabellings(labels, strata, 35)
  expect_equal(c(nrow(all), nrow(unique(all))), c(36, 36))
  for (drawn in list(all, core_relabellings(labels, strata, 20))) {
    expect_equal(drawn[1, ], labels)
    expect_true(all(apply(drawn[, strata == 2], 1, sort) == c(1, 1, 2)))
  }
})

test_that("equal groups give the exact test of the difference in means, and its inverse", {
  set.seed(1)
  values <- rnorm(10) + rep(c(1.5, 0), each = 5)
  exact <- function(shift) {
    shifted <- values - rep(c(shift, 0), each = 5)
    gaps <- abs(combn(10, 5, function(first) mean(shifted[first]) - mean(shifted[-first])))
    mean(gaps >= gaps[1] - 1e-12)
  }
  result <- compare_numbers(values, groups = rep(c("a", "b"), each = 5))
  expect_equal(result$p.value, exact(0))
  expect_equal(unname(result$estimate), mean(values[1:5]) - mean(values[6:10]))
  expect_true(all(vapply(result$conf.int + c(1, -1) * 0.002, exact, 0) > 0.05))
  expect_true(all(vapply(result$conf.int - c(1, -1) * 0.002, exact, 0) <= 0.05))
})

test_that("pairs give the exact sign-flip test, with labels matched by name", {
  set.seed(2)
  values <- setNames(rep(rnorm(7, sd = 10), 2) + rnorm(14) + rep(1:0, each = 7), letters[1:14])
  differences <- values[1:7] - values[8:14]
  sums <- abs(as.matrix(expand.grid(rep(list(c(1, -1)), 7))) %*% differences)
  result <- compare_numbers(
    values,
    groups = rev(setNames(rep(1:2, each = 7), names(values))),
    strata = sample(setNames(rep(1:7, 2), names(values)))
  )
  expect_equal(result$p.value, mean(sums >= sums[1] - 1e-12))
  expect_equal(unname(result$estimate), mean(differences))
})

test_that("too few networks, equal values and several groups are handled", {
  few <- compare_numbers(c(1, 2, 3, 11, 12, 13), groups = rep(1:2, each = 3))
  expect_equal(c(few$p.value, few$conf.int), c(0.1, -Inf, Inf))
  expect_match(few$notes, "too few networks", all = FALSE)
  expect_equal(compare_numbers(rep(0.1, 8), groups = rep(1:2, 4))$p.value, 1)
  set.seed(3)
  three <- compare_numbers(rnorm(18) + rep(c(0, 0, 5), each = 6), groups = rep(1:3, each = 6))
  expect_lt(three$p.value, 0.01)
  expect_equal(tidy(three)$p.adjusted < 0.05, c(FALSE, TRUE, TRUE))
})

test_that("webs of a larger group are drawn down to the smaller size", {
  set.seed(4)
  webs <- lapply(rep(c(10, 200), each = 4), function(rows) {
    outer(c(1000, rep(5, rows - 1)), rep(1, 12))
  })
  result <- compare_networks(webs, groups = rep(1:2, each = 4))
  expect_match(result$notes, "at most 10 rows", all = FALSE)
  # The one large row of 200 is seldom among the 10 that are drawn.
  expect_lt(max(result$values[5:8, ]), coef(heterogeneity(webs[[8]]))[["F2"]] / 5)
})

test_that("for motifs, the larger webs are cut to one draw of the smaller size", {
  set.seed(5)
  webs <- lapply(rep(c(6, 60), each = 3), function(rows) matrix(rbinom(rows * 9, 1, 0.5), rows))
  result <- compare_networks(webs, statistic = "motifs", groups = rep(1:2, each = 3))
  links <- unname(result$values[, "motif1"]) * 54
  expect_equal(links, round(links))
  expect_equal(links[1:3], vapply(webs[1:3], sum, 0))
})

test_that("a comparison of many networks is the same on a cluster of two workers", {
  skip_on_cran()
  set.seed(8)
  draw <- calibration_webs("gamma")
  webs <- lapply(rep(c(15, 30), 3), function(rows) seen_only(draw(rows, 40)))
  under <- function(...) {
    previous <- future::plan(...)
    on.exit(future::plan(previous))
    set.seed(1)
    list(
      compare_networks(webs, type = "bipartite"),
      compare_networks(webs, groups = rep(1:2, each = 3), type = "bipartite")
    )
  }
  expect_identical(under("cluster", workers = 2), under("sequential"))
})
