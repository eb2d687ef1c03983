saved <- readRDS(test_path("fixtures", "format-1.rds"))$objects

test_that("estimates of format 1 have the limits and the print of new ones", {
  web <- example_network("Safariland")
  other <- example_network("small1976")
  fresh <- list(
    heterogeneity = heterogeneity(other), several = heterogeneity(list(a = web, b = other)),
    ustat = ustat(other, c("h1", "h2")), motifs = motif_frequencies(other, 4)
  )
  for (name in names(fresh)) {
    expect_identical(saved[[name]]$format, 1L)
    expect_equal(coef(saved[[name]], unbiased = TRUE), coef(fresh[[name]], unbiased = TRUE))
    # A saved U-statistic has no leave-one-out values, and so keeps Student's limits.
    if (name == "ustat") fresh$ustat$rule[] <- "t"
    expect_equal(confint(saved[[name]], level = 0.9), confint(fresh[[name]], level = 0.9))
    expect_equal(capture.output(saved[[name]])[1:2], capture.output(fresh[[name]])[1:2])
  }
  logged <- lapply(list(saved$several, fresh$several), delta_method, ~ log(F2))
  expect_equal(tidy(logged[[1]]), tidy(logged[[2]]))
  ratio <- tidy(delta_method(saved$several, ~ F2 / G2))
  expect_true(all(ratio$conf.low < ratio$estimate & ratio$estimate < ratio$conf.high))
})

test_that("a comparison takes estimates of format 1 from a user's function", {
  webs <- list(example_network("Safariland"), example_network("small1976"))
  compare <- function(statistic) {
    withr::with_seed(1, tidy(compare_networks(webs, statistic = statistic, thinnings = 0)))
  }
  old <- function(x) saved$several$networks[[if (nrow(x) == 9) "a" else "b"]]
  fresh <- compare(function(x) heterogeneity(x))
  expect_equal(compare(old)[1, 1:6], fresh[1, 1:6], tolerance = 0.05)
})
