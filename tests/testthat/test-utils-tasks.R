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

test_that("a job has one bar, on which its steps follow each other", {
  places <- numeric()
  step <- function(task) {
    bar <- open_progress("Step")
    on.exit(close_progress(bar))
    expect_false(bar$is_whole)
    for (fraction in c(0.5, 0.1, 1)) {
      update_progress(bar, fraction)
      places <<- c(places, running_job$shown)
    }
  }
  map_tasks(1:2, step, "Job")
  expect_equal(places, c(0.25, 0.25, 0.5, 0.75, 0.75, 1))
  expect_error(map_tasks(1:2, function(task) stop("failed"), "Job"), "failed")
  expect_length(names(running_job), 0)
})

test_that("the limit on cells counts a call's working copies", {
  withr::local_options(exchnet.max_cells = 3e4)
  expect_equal(dim(draw_network(bedd_model(), 100)), c(100, 100))
  expect_error(
    draw_network(graphon_model(function(u, v) u), 100), "4 working copies",
    class = "exchnet_error_limit"
  )
})
