# Networks whose statistic is a given number.
compare_numbers <- function(values, ...) {
  webs <- lapply(values, function(value) matrix(value, 2, 3))
  compare_networks(webs, statistic = function(x) as.matrix(x)[[1]], thinnings = 0, ...)
}

test_that("relabellings are all the distinct ones within strata, or enough to fix the p-value", {
  counted <- compare_numbers(1:7, groups = c(2, 1, 3, 1, 1, 2, 2), strata = c(1, 2, 1, 1, 2, 2, 1))
  expect_equal(counted$parameter[["relabellings"]], 36)
  set.seed(1)
  values <- rnorm(18) + rep(c(1.2, 0), each = 9)
  gaps <- abs(colSums(combn(values - mean(values), 9)))
  drawn <- compare_numbers(values, groups = rep(1:2, each = 9))
  expect_equal(drawn$p.value / mean(gaps >= gaps[1] - 1e-12), 1, tolerance = 0.07)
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

test_that("a few small webs against many large ones are not taken for a difference", {
  set.seed(5)
  draw <- calibration_webs("lognormal")
  rate <- rejection_rate(150, function() {
    webs <- c(replicate(3, draw(13, 22), FALSE), replicate(12, draw(60, 22), FALSE))
    compare_networks(webs, groups = rep(1:2, c(3, 12)), thinnings = 20, replicates = 99)
  })
  expect_lte(rate, size_bound(150))
})

test_that("a cluster is one replicate of its group, or a stratum if it holds several", {
  set.seed(6)
  values <- rnorm(24)
  site <- rep(1:8, 3)
  expect_equal(
    tidy(compare_numbers(values, groups = site > 4, cluster = site)),
    tidy(compare_numbers(c(tapply(values, site, mean)), groups = 1:8 > 4))
  )
  late <- rep(c(FALSE, TRUE, TRUE), each = 8)
  means <- c(tapply(values, list(site, late), mean))
  expect_equal(
    tidy(compare_numbers(values, groups = late, cluster = site)),
    tidy(compare_numbers(means, groups = rep(c(FALSE, TRUE), each = 8), strata = rep(1:8, 2)))
  )
  expect_error(compare_numbers(values, groups = site > 4, strata = site), "cluster")
})

test_that("indices are compared at one effort, by the sites' own columns, and adjusted together", {
  set.seed(7)
  sites <- example_network("vazquez2003")
  indices <- c("connectance", "generality")
  result <- compare_networks(sites, statistic = c(indices, "F2"), groups = "grazed")
  visits <- sort(network_table(sites)$total)[1]
  alone <- tidy(network_indices(sites, indices, list(visits = visits), replicates = 0))
  expect_equal(c(t(result$values[, indices])), alone$estimate, tolerance = 0.02)
  table <- tidy(result)
  expect_true(all(table$p.value <= table$p.adjusted & table$p.adjusted <= 3 * table$p.value + 1e-9))
  grazed <- network_table(sites)$grazed
  logs <- log(result$values[, "generality"])
  ratio <- exp(mean(logs[!grazed]) - mean(logs[grazed]))
  expect_equal(table$estimate[table$term == "generality"], ratio)
  expect_error(compare_networks(sites, groups = "grazing"), "grazed", class = "exchnet_error")
})

test_that("the plot shows the sites and their groups' means, on a log axis for ratios", {
  set.seed(8)
  sites <- example_network("vazquez2003")
  result <- compare_networks(sites, statistic = "generality", groups = "grazed")
  expect_equal(10^ggplot2::layer_data(plot(result), 1)$y, unname(c(result$values)))
  means <- tapply(log10(result$values), result$groups, mean)
  expect_equal(ggplot2::layer_data(plot(result), 3)$y, as.vector(means))
  expect_equal(10^ggplot2::layer_data(plot(result, "contrasts"), 3)$x, tidy(result)$estimate)
  expect_equal(compare_networks(sites, groups = "grazed")$means$conf.low, c(1, 1))
  mixed <- compare_networks(sites, statistic = c("h2", "generality"), groups = "grazed")
  built <- ggplot2::ggplot_build(plot(mixed))
  axes <- lapply(built$layout$panel_params, `[[`, "y")
  labels <- lapply(axes, function(axis) as.numeric(axis$get_labels()))
  expect_equal(labels[[1]], axes[[1]]$get_breaks())
  expect_equal(log10(labels[[2]]), axes[[2]]$get_breaks())
  points <- split(built$data[[1]]$y, built$data[[1]]$PANEL)
  expect_equal(cbind(points[[1]], 10^points[[2]]), unname(mixed$values))
})

test_that("a web that lacks a term is left out of that term alone", {
  set.seed(9)
  webs <- c(replicate(7, 0 + (random_counts() > 0), FALSE), list(matrix(c(1, 1, 0, 1, 1, 1), 2)))
  result <- compare_networks(webs, statistic = "motifs", groups = rep(1:2, 4))
  expect_equal(nrow(tidy(result)), 44)
  expect_match(result$notes, "8: Left out of some terms", all = FALSE)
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
