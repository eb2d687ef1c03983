test_that("a saved result or kernel holds what its code uses, and nothing else of the caller's", {
  web <- example_network("small1976")
  made <- local({
    ballast <- stats::runif(1e5)
    k <- 2
    cap <- function(y, times = 1) if (times == 0) y else cap(pmin(y, k), times - 1)
    first <- function(y) {
      ballast <- y[1, 1]
      cap(ballast)
    }
    list(
      formula = ustat(web, ~ cap(Y[1, 1])), fun = ustat(web, first, samples = 100),
      several = ustat(list(web, web), ~ pmin(Y[1, 1], k)), kernel = ustat_kernel(first, 1, 1),
      delta = delta_method(heterogeneity(web), ~ k * F2)
    )
  })
  for (name in names(made)) expect_lt(length(serialize(made[[name]], NULL)), 2e4, label = name)
  read <- unserialize(serialize(made, NULL))
  expect_equal(unname(coef(ustat(web, read$kernel))), mean(pmin(as.matrix(web), 2)))
  expect_equal(c(confint(read$delta)), 2 * c(confint(heterogeneity(web), "F2")))
})

test_that("the variables of a user's formula reach a cluster by every route", {
  skip_on_cran()
  globals <- c("cap_for_tasks", "kernel_for_tasks")
  withr::defer(rm(list = globals, envir = globalenv()))
  calls <- evalq(envir = globalenv(), {
    cap_for_tasks <- 2
    kernel_for_tasks <- ~ pmin(Y[1, 1], cap_for_tasks) * Y[1, 2]
    list(
      function(webs) ustat(webs, ~ pmin(Y[1, 1], cap_for_tasks) * Y[1, 2]),
      function(webs) ustat(webs, list(a = kernel_for_tasks, b = "h1")),
      function(webs) ustat(webs, function(y) min(y, cap_for_tasks), samples = 100),
      function(webs) compare_networks(webs, statistic = function(x) ustat(x, kernel_for_tasks)),
      function(webs) {
        compare_networks(webs, statistic = function(x) {
          delta_method(heterogeneity(x), ~ F2^cap_for_tasks)
        })
      },
      function(webs) {
        estimator <- function(x) ustat(x, kernel_for_tasks)
        simulation_study(bedd_model(1, 2, 2), list(c(8, 9)), 4, estimator)
      }
    )
  })
  set.seed(1)
  webs <- replicate(3, small_counts(), simplify = FALSE)
  run <- function() lapply(calls, function(call) withr::with_seed(2, as.data.frame(call(webs))))
  here <- run()
  previous <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(previous))
  expect_equal(run(), here)
})
