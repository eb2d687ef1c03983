test_that("blanks are 0 only in a matrix without zeros or blank rows", {
  blanked <- gsub("(?<=,)0", "", meadow_lines, perl = TRUE)
  expect_match(capture_messages(x <- read_network(text_file(blanked)))[1], "5 blank cells")
  expect_equal(as.matrix(x), meadow)
  with_zeros <- replace(blanked, 2, meadow_lines[2])
  for (lines in list(with_zeros, c(blanked, "Viola,,,,", "Zea,1,1,1,1"))) {
    expect_error(read_lines_as_matrix(lines), "blank", class = "exchnet_error_ambiguous")
  }
  expect_equal(read_lines_as_matrix(blanked, blank = NA), replace(meadow, meadow == 0, NA))
  expect_error(read_lines_as_matrix(c("a,b,n", "p,x,2", "q,x,")), "line 3", class = "exchnet_error")
})

test_that("a one-mode diagonal may hold anything", {
  y <- read_lines_as_matrix(c(",a,b,c", "a,-,1,0", "b,1,,2", "c,0,2,x"))
  expect_equal(unname(y), matrix(c(0, 1, 0, 1, 0, 2, 0, 2, 0), 3))
})

test_that("missing-value codes apply to values, and do not erase ids", {
  expect_equal(read_lines_as_matrix(meadow_lines, na = 12), replace(meadow, 9, NA))
  y <- read_lines_as_matrix(c("a,b,n", "9,x,2", "8,x,9"), from = "a", to = "b", na = "9")
  expect_equal(y, matrix(c(NA, 2), dimnames = list(8:9, "x")))
})

test_that("a duplicated name, a nameless row and a repeated header name their lines", {
  refused <- function(lines, pattern) {
    expect_error(read_lines_as_matrix(lines), pattern, class = "exchnet_error")
  }
  refused(c(meadow_lines, "Bellis ,1,1,1,1"), "Bellis.*line 2.*line 5")
  refused(c(meadow_lines, ",1,1,1,1"), "Line 5")
  refused(c("plant,insect", "a,x", "plant,insect", "b,x"), "line 3")
})

test_that("margins in a file are set aside, whatever their corner holds", {
  lines <- paste0(c(meadow_lines, "Total,4,9,12,5"), c(",Minutes", ",10", ",20", ",30", ","))
  x <- read_quietly(text_file(lines), effort = "Minutes")
  expect_equal(as.matrix(x), meadow)
  expect_equal(x$effort$rows, c(10, 20, 30))
})
