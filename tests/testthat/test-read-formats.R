test_that("workbooks read like text", {
  skip_if_not_installed("openxlsx")
  file <- withr::local_tempfile(fileext = ".XLSX")
  sheets <- list(june = data.frame(plant = rownames(meadow), meadow), july = data.frame("a", "x"))
  openxlsx::write.xlsx(sheets, file, startRow = 3, startCol = 2)
  expect_match(capture_messages(x <- read_network(file)), "july")
  expect_equal(as.matrix(x), meadow)
  expect_equal(dim(read_quietly(file, sheet = 2, header_rows = 1)), c(1, 1))
  expect_error(read_quietly(file, sheet = "may"), "june", class = "exchnet_error")
  misnamed <- text_file("a,b", extension = ".xls")
  expect_error(read_quietly(misnamed), "workbook", class = "exchnet_error")
})

test_that("KONECT lists keep their sides apart, and their empty nodes", {
  expect_equal(
    unname(read_lines_as_matrix(c("% bip unweighted", "% 2 2 3", "1 1 ", "2\t1 "))),
    matrix(c(1, 1, 0, 0, 0, 0), 2)
  )
  timed <- c("% sym positive", "1 2 3 1260759144", "2 1 1 1260759145", "3 2 5 1260759146")
  expect_equal(unname(read_lines_as_matrix(timed)), matrix(c(0, 4, 0, 4, 0, 5, 0, 5, 0), 3))
  expect_error(
    read_lines_as_matrix(c("% bip unweighted", "% 1 9000000000 2", "1 1")),
    class = "exchnet_error_limit"
  )
})

test_that("Matrix Market files are read whole or not at all", {
  file <- withr::local_tempfile(fileext = ".mtx")
  Matrix::writeMM(Matrix::Matrix(meadow, sparse = TRUE), file)
  expect_equal(as.matrix(read_quietly(file)), unname(meadow))
  expect_error(read_lines_as_matrix(utils::head(readLines(file), -1)), class = "exchnet_error")
})

test_that("a workbook's cells keep their types", {
  skip_if_not_installed("openxlsx")
  visits <- data.frame(
    day = as.Date("2021-05-01") + c(0, 0, 4), plant = c("a", "b", "a"), bee = "x",
    n = c(1.234, 2, 3)
  )
  book <- openxlsx::buildWorkbook(list(other = data.frame(a = 1), "2023" = visits))
  read <- function(...) {
    openxlsx::saveWorkbook(book, file <- withr::local_tempfile(fileext = ".xlsx"))
    read_quietly(file, sheet = 2023, from = "plant", to = "bee", ...)
  }
  expect_named(read(by = "day"), c("2021-05-01", "2021-05-05"))
  expect_equal(read(decimal = ",")$facts$total, 6.234)
  expect_error(read(weight = "day"), "2021-05-01", class = "exchnet_error")
  openxlsx::writeFormula(book, "2023", "1+1", startCol = 4, startRow = 3)
  expect_error(read(blank = 0), "Row 3.*#FORMULA!", class = "exchnet_error")
  expect_equal(read(na = "#FORMULA!")$facts$missing, 1)
})

test_that("what igraph writes is read", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("xml2")
  graph <- igraph::as.igraph(as_network(meadow))
  extensions <- c(graphml = ".graphml", gml = ".gml", pajek = ".net")
  for (format in names(extensions)) {
    file <- withr::local_tempfile(fileext = extensions[[format]])
    id <- if (format == "gml") seq_len(7) + 0 else igraph::V(graph)$name
    written <- igraph::set_vertex_attr(graph, "id", value = id)
    more <- if (format == "gml") list(id = id)
    suppressWarnings(do.call(igraph::write_graph, c(list(written, file, format), more)))
    expect_equal(as.matrix(read_quietly(file)), meadow)
  }
})
