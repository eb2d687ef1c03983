test_that("stray quotes lose no row", {
  for (row in c("Bellis\",3,0,0,1", "\"Bellis,3,0,0,1", "\"Bellis\"\",3,0,0,1")) {
    lines <- replace(meadow_lines, c(2, 4), c(row, "\"Salix\",1,7,12,4"))
    expect_equal(read_lines_as_matrix(lines), meadow)
  }
  dittos <- c("plant,insect,note", "a,x,sunny", "b,x,\"", "c,x,\"", "d,x,")
  expect_error(read_lines_as_matrix(dittos), "line 3", class = "exchnet_error_ambiguous")
})

test_that("quoted cells may hold separators and line breaks", {
  lines <- c("plant,insect,note", "\"Rosa, wild\",x,\"two", "lines\"", "b,x,", "c,x")
  expect_equal(rownames(read_lines_as_matrix(lines[1:4], from = 1, to = 2)), c("Rosa, wild", "b"))
  expect_error(read_lines_as_matrix(lines), "Line 5", class = "exchnet_error")
})

test_that("comments are passed over, but not a row whose name starts with #", {
  expect_equal(read_lines_as_matrix(c("# a, b, c, d, e", "%", "sep=,", meadow_lines)[-3]), meadow)
  expect_equal(read_lines_as_matrix(c("sep=;", chartr(",", ";", meadow_lines))), meadow)
  expect_equal(rownames(read_lines_as_matrix(c("#1,0,0,2,1", "b,1,0,0,1"))), c("#1", "b"))
})
