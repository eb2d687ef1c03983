round_trip <- function(x, ...) read_quietly(write_network(x, withr::local_tempfile(), ...))

test_that("what is written reads back the same", {
  set.seed(15)
  for (type in network_types) {
    for (layout in c("matrix", "pairs")) {
      for (y in list(random_values(type) / 3, unname(random_values(type, hidden = 0.8)))) {
        back <- round_trip(as_network(y, type = type), layout)
        expect_identical(as.matrix(back), y)
        expect_equal(back$type, type)
      }
    }
    x <- as_network(random_values(type, size = c(5, 7)), type = type, effort = 1:5)
    observed <- !is.na(as.matrix(x)) & (type == "bipartite" | diag(1, 5, ncol(x)) == 0)
    expect_equal(network_exposure(round_trip(x))[observed], network_exposure(x)[observed])
  }
})

test_that("odd names come back, and none can run as a formula", {
  names <- c(
    "=1+1", "+a", "-b", "@c", "'=d", "\te", " =f", "NA", "Total", "007", "a,\"b\"", " g ", "#h",
    "\u00e9\nx"
  )
  y <- matrix(seq_len(14^2) + 0, 14, dimnames = list(names, rev(names)))
  x <- as_network(y, type = "bipartite", margins = character())
  for (layout in c("matrix", "pairs")) {
    expect_identical(as.matrix(round_trip(x, layout)), y)
    file <- write_network(x, withr::local_tempfile(), layout)
    cells <- unlist(utils::read.csv(file, header = FALSE, colClasses = "character"))
    expect_false(any(grepl("^\\s*[-=+@]", cells)))
  }
})

test_that("a path that cannot be written is refused", {
  for (file in c(tempdir(), file.path(tempfile(), "web.csv"))) {
    expect_error(write_network(meadow, file), "Cannot write", class = "exchnet_error")
  }
})

test_that("the extension names the format, or is refused", {
  starts <- list(.tsv = charToRaw("exchnet bipartite matrix\t"), .csv.gz = as.raw(c(31, 139)))
  for (extension in names(starts)) {
    file <- write_network(meadow, withr::local_tempfile(fileext = extension))
    expect_equal(readBin(file, "raw", length(starts[[extension]])), starts[[extension]])
    expect_equal(as.matrix(read_quietly(file)), meadow)
  }
  expect_error(write_network(meadow, "web.gml"), "csv", class = "exchnet_error_unsupported")
})

test_that("attributes of the nodes and of the site come back", {
  plants <- data.frame(
    name = rownames(meadow), height = c(0.1, NA, 1 / 3), rank = 3:1, wild = c(TRUE, NA, FALSE),
    colour = factor(c("red", NA, "=b"), c("red", "none", "=b")), note = c("", NA, "NA"),
    seen = as.Date("2020-05-01") + 0:2
  )
  x <- as_network(meadow, nodes = list(rows = plants))
  x$site <- list(habitat = "heath", latitude = -3.5)
  expect_identical(round_trip(x)[c("nodes", "site")], x[c("nodes", "site")])
})

test_that("a sparse network with effort or respondents stays small", {
  pairs <- data.frame(from = 1:500, to = c(2:500, 1L))
  build <- function(...) as_network(pairs, nodes = 1:1100, type = "directed", ...)
  for (x in list(build(effort = c(1:900, numeric(200))), build(respondents = 1:600))) {
    file <- write_network(x, withr::local_tempfile())
    expect_lt(file.size(file), 5e4)
    expect_equal(read_quietly(file)[c("facts", "effort")], x[c("facts", "effort")])
  }
})

test_that("a number that no decimal gives back is written in hexadecimal", {
  expect_equal(number_text(c(0.5, 1 / 3), c("%.2g", "%a")), c("0.5", "0x1.5555555555555p-2"))
  lines <- c("exchnet bipartite matrix,x,y", "a,0x1.5555555555555p-2,1")
  expect_identical(read_lines_as_matrix(lines)[1], 1 / 3)
})

test_that("a file that has the effort on every pair's row is read", {
  lines <- c(
    "exchnet bipartite pairs observed-only,to,weight,effort", "a,,,", "b,,,", ",x,,", "a,x,1,5",
    "b,x,0,7"
  )
  expect_equal(read_quietly(text_file(lines))$effort$rows, c(5, 7))
})
