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
