test_that("the sweep has a call for every export", {
  set.seed(1)
  swept <- vapply(sweep_calls(), `[[`, "", 1)
  expect_setequal(setdiff(getNamespaceExports("exchnet"), swept), c("augment", "glance", "tidy"))
})

test_that("the sweep sees each kind of fault", {
  for (call in list(list("stop", "plain"), list("sqrt", -1), list("/", 0, 0))) {
    expect_s3_class(try_call(call[[1]], call[-1]), "fault")
  }
})

test_that("odd inputs end in a result or an exchnet_error", {
  skip_on_cran()
  faults <- sweep_faults(1:300)
  expect_equal(vapply(faults, function(x) paste(x$seed, x$call, x$fault), ""), character())
})
