files <- list.files(test_path("fixtures"), "^format-[0-9]+[.]rds$", full.names = TRUE)
saved <- do.call(Map, c(list(c), lapply(files, readRDS)))

test_that("there is a saved object of every class", {
  classes <- unlist(getNamespaceInfo("exchnet", "S3methods")[, 2])
  expect_equal(setdiff(classes, unlist(lapply(saved$objects, class))), character())
})

test_that("saved objects give the numbers that they gave", {
  expect_equal(lapply(saved$objects, stored_numbers), saved$numbers)
})

test_that("saved objects work with all their methods", {
  withr::local_pdf(NULL)
  for (k in seq_along(saved$objects)) {
    name <- names(saved$objects)[k]
    object <- saved$objects[[k]]
    for (method in methods_of(object)) {
      sized <- method$generic == "simulate" && inherits(object, "exchnet_model")
      size <- if (sized) list(size = if (name == "blocks") 10 else c(5, 6))
      utils::capture.output(result <- do.call(method$generic, c(list(object), size)))
      expect_false(is.null(result), info = paste(name, method$generic))
    }
  }
})
