weights <- function(..., sep = ";", decimal = NULL) {
  cells <- c(...)
  lines <- paste(c("plant", letters[seq_along(cells)]), "insect", c("n", cells), sep = sep)
  c(read_lines_as_matrix(lines, decimal = decimal))
}

test_that("decimal and thousands marks are read where the file settles them", {
  expect_equal(weights("1,5", "2", "1.200,25"), c(1.5, 2, 1200.25))
  expect_equal(weights("1.5", "1e2", "1,200.25"), c(1.5, 100, 1200.25))
  expect_equal(weights("0,125", "1\u00a0200"), c(0.125, 1200))
  expect_equal(weights("1.234", sep = ","), 1.234)
})

test_that("a number with two readings asks, and text names its cell", {
  for (number in c("1,234", "1.234")) {
    expect_error(weights("2", number), "Line 3.*decimal", class = "exchnet_error_ambiguous")
  }
  expect_equal(weights("1,234", decimal = ","), 1.234)
  for (text in c("about 3", "#DIV/0!", "0x1A", "Inf", "2,5")) {
    expect_error(weights("1.5", text, "3.5"), "Line 3, column \"n\"", class = "exchnet_error")
  }
  expect_error(
    read_lines_as_matrix(sub("12", "l2", meadow_lines)), "Line 4, column \"Pieris\"",
    class = "exchnet_error"
  )
})
