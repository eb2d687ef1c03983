test_that("workbooks read like text", {
  skip_if_not_installed("openxlsx")
  file <- withr::local_tempfile(fileext = ".XLSX")
  sheets <- list(june = data.frame(plant = rownames(meadow), meadow), july = data.frame("a", "x"))
  openxlsx::write.xlsx(sheets, file, startRow = 3, startCol = 2)
  expect_match(capture_messages(x <- read_network(file))[1], "july")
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

test_that("GraphML, GML and Pajek files are read through igraph", {
  skip_if_not_installed("igraph")
  graph <- igraph::as.igraph(as_network(meadow))
  graph <- igraph::set_vertex_attr(graph, "id", value = igraph::V(graph)$name)
  extensions <- c(graphml = ".graphml", gml = ".gml", pajek = ".net")
  for (format in names(extensions)) {
    file <- withr::local_tempfile(fileext = extensions[[format]])
    written <- if (format == "pajek") graph else igraph::delete_vertex_attr(graph, "id")
    suppressWarnings(igraph::write_graph(written, file, format))
    expect_equal(as.matrix(read_quietly(file)), meadow)
  }
})
