test_that("titles and notes above the table are passed over", {
  titles <- list(
    "Meadow", c("Meadow,,,,", ",,,,"), c("Site,Meadow", "Date,1 May", ""),
    c("Visits, by plant, 2020", "")
  )
  for (title in titles) expect_equal(read_lines_as_matrix(c(title, meadow_lines)), meadow)
  expect_equal(read_lines_as_matrix(c("a,b,c,d,e", meadow_lines), skip = 1), meadow)
  expect_equal(read_lines_as_matrix(paste0(",", c(",,,,", meadow_lines), ",")), meadow)
})

test_that("no row is lost without a header, and write.table()'s short header is understood", {
  file <- withr::local_tempfile()
  for (rows in c(TRUE, FALSE)) {
    for (columns in c(TRUE, FALSE)) {
      utils::write.table(meadow, file, row.names = rows, col.names = columns)
      x <- read_quietly(file)
      expect_equal(unname(as.matrix(x)), unname(meadow))
      expect_equal(c(!is.null(rownames(x)), !is.null(colnames(x))), c(rows, columns))
    }
  }
  expect_equal(sum(read_lines_as_matrix(c("a,x,2", "b,y,3", "c,y,5"))), 10)
  expect_equal(sum(read_lines_as_matrix(c("a x", "b y", "a y"))), 3)
})

test_that("ids stay labels", {
  y <- read_lines_as_matrix(c(",01,02,1", "007,1,0,2", "7,0,3,0"))
  expect_equal(dimnames(y), list(c("007", "7"), c("01", "02", "1")))
  pairs <- c("a,b", "007,1.10", "7,1.1")
  expect_equal(dim(read_lines_as_matrix(pairs, from = "a", to = "b")), c(2, 2))
})

test_that("several header rows and label columns make one name each", {
  lines <- c(
    ",,genus,Apis,Bombus,", ",,species,mellifera,lucorum,terrestris", "genus,species,no.,1,2,3",
    "Rosa,canina,1,4,0,1", "Rosa,gallica,2,0,2,0"
  )
  expect_error(read_lines_as_matrix(lines), class = "exchnet_error")
  expect_equal(
    read_lines_as_matrix(lines, header_rows = 3, label_columns = 3),
    matrix(c(4, 0, 0, 2, 1, 0), 2, dimnames = list(
      c("Rosa canina", "Rosa gallica"), c("Apis mellifera", "Bombus lucorum", "Bombus terrestris")
    ))
  )
})

test_that("a layout in doubt names the argument that settles it", {
  asks <- function(lines, argument) {
    expect_error(read_lines_as_matrix(lines), argument, class = "exchnet_error_ambiguous")
  }
  asks(c("Pflanze,Insekt", "a,x", "b,y"), "header_rows")
  asks(c("meadow,11,12,13,14", "a,0,1,0,2", "b,1,1,0,0"), "header_rows")
  asks(c("1,0,1,0,2", "2,1,1,0,0", "3,0,0,1,0", "4,0,0,1,0"), "label_columns")
  asks(c("1 2", "2 3", "1 3"), "from")
})

test_that("a short or a long row names its line", {
  for (row in c("Rosa canina,0,2,0", "Rosa canina,0,2,0,0,5")) {
    lines <- replace(meadow_lines, 3, row)
    expect_error(read_lines_as_matrix(lines), "Line 3", class = "exchnet_error")
  }
})
