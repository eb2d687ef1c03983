test_that("tasks have their own streams, and leave the caller's generator as it was", {
  draw <- function() {
    set.seed(16)
    c(unlist(map_tasks(1:30, function(task) runif(1), "Drawing")), runif(1))
  }
  drawn <- draw()
  expect_identical(drawn, draw())
  expect_equal(anyDuplicated(drawn), 0)
  expect_equal(RNGkind()[1], "Mersenne-Twister")
  expect_identical(map_tasks(c(a = 1, b = 4), sqrt, "Roots", random = FALSE), list(a = 1, b = 2))
})

test_that("a cluster gives the same draws, and gets the user's global variables", {
  skip_on_cran()
  assign("shift_for_tasks", 10, globalenv())
  withr::defer(rm("shift_for_tasks", envir = globalenv()))
  draw <- eval(quote(function(task) runif(1) + shift_for_tasks), globalenv())
  run <- function() {
    set.seed(17)
    c(unlist(map_tasks(1:9, draw, "Drawing", uses = list(draw))), runif(1))
  }
  here <- run()
  previous <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(previous))
  expect_identical(run(), here)
})

test_that("a bad number of threads is refused", {
  withr::local_options(exchnet.threads = 0)
  expect_error(as_network(meadow), "exchnet.threads", class = "exchnet_error")
})

test_that("threaded calls finish in forked children", {
  skip_on_os("windows")
  y <- matrix(1, 1000, 900)
  total <- function(task) as_network(y)$facts$total
  expect_equal(total(0), 9e5)
  expect_equal(unlist(parallel::mclapply(1:2, total, mc.cores = 2)), c(9e5, 9e5))
})
