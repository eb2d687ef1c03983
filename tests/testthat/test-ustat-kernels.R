test_that("kernels get names, and their size is their largest indices", {
  last <- 3
  kernels <- as_kernels(list("h1", ~ Y[2, last], mine = max, ustat_kernel(min, 1, 8)))
  expect_named(kernels, c("h1", "kernel2", "mine", "kernel4"))
  expect_equal(unname(vapply(kernels, `[[`, 1L, "columns")), c(2, 3, 2, 8))
  expect_output(print(ustat_kernel(min, 1, 8)), "1 x 8")
})

test_that("a kernel that is too large is refused", {
  expect_error(as_kernels(~ Y[3, 1] * Y[1, 4]), "3 x 4", class = "exchnet_error_limit")
  expect_error(as_kernels(~ Y[1, 9]), class = "exchnet_error_limit")
  expect_error(as_kernels(~ Y[1e12, 1]), class = "exchnet_error_limit")
  expect_error(ustat_kernel(max, 5, 2), class = "exchnet_error_limit")
})

test_that("a bad kernel gets an error that says what is wrong", {
  y <- matrix(0:11, 3)
  refused <- function(kernels, message) {
    expect_error(ustat(y, kernels), message, class = "exchnet_error_input")
  }
  refused("h8", "h8")
  refused(list(), "empty")
  refused(c("h1", "h1"), "Two kernels")
  refused(a ~ Y[1, 1], "one-sided")
  refused(~ 3, "no cell")
  refused(~ sum(Y), "one cell at a time")
  refused(~ Y[1, ], "one cell at a time")
  refused(~ Y[0, 1], "one cell at a time")
  refused(~ Y[1, 1] * undefined_name, "undefined_name")
  refused(~ Y[1, 1] * c(1, 2), "one finite number")
  refused(~ log(Y[1, 1]), "-Inf where a cell is 0")
  refused(~ Y[1, 1] / (Y[1, 1] * Y[1, 2]), "finite number")
  refused(function(y) y, "one number")
  refused(function(y) "text", "one number")
  refused(function(y) stop("{broken}"), "\\{broken\\}")
  expect_error(ustat(y), "missing", class = "exchnet_error_input")
})
