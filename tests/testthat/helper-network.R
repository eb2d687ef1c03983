# A file with these lines, removed when the calling test ends.
text_file <- function(lines, ending = "\n", extension = ".csv", envir = parent.frame()) {
  file <- withr::local_tempfile(fileext = extension, .local_envir = envir)
  writeBin(charToRaw(enc2utf8(paste0(lines, ending, collapse = ""))), file)
  file
}

read_quietly <- function(...) suppressMessages(read_network(...))

read_lines_as_matrix <- function(lines, ...) as.matrix(read_quietly(text_file(lines), ...))

meadow <- matrix(
  c(3, 0, 1, 0, 2, 7, 0, 0, 12, 1, 0, 4), 3,
  dimnames = list(c("Bellis", "Rosa canina", "Salix"), c("Apis", "Bombus", "Pieris", "Syrphus"))
)

meadow_lines <- c(
  ",Apis,Bombus,Pieris,Syrphus", "Bellis,3,0,0,1", "Rosa canina,0,2,0,0", "Salix,1,7,12,4"
)

# A random named matrix of the given type, with NAs and a zero diagonal where it has one.
random_values <- function(type, hidden = 0.2, size = sample(4:12, 2)) {
  if (type != "bipartite") size[2] <- size[1]
  y <- matrix(as.double(rpois(prod(size), 1)), size[1])
  y[runif(length(y)) < hidden] <- NA
  if (type == "undirected") y[lower.tri(y)] <- t(y)[lower.tri(y)]
  if (type != "bipartite") diag(y) <- 0
  prefix <- if (type == "bipartite") "c" else "r"
  dimnames(y) <- list(sprintf("r%02d", row(y)[, 1]), sprintf("%s%02d", prefix, col(y)[1, ]))
  y
}

# Rows, columns, links and total.
shape_of <- function(x) {
  c(dim(x), sum(as.matrix(x) != 0, na.rm = TRUE), sum(as.matrix(x), na.rm = TRUE))
}

# A file, with " / " between its lines, gives `shape`. With `ask` it first gives an error that
# matches, and `advice` holds the arguments that the error asks for.
expect_read <- function(text, shape, ..., ask = NULL, advice = list(), extension = ".csv") {
  file <- text_file(unlist(strsplit(text, " / ", fixed = TRUE)), extension = extension)
  if (!is.null(ask)) testthat::expect_error(read_quietly(file, ...), ask, class = "exchnet_error")
  if (!is.null(shape)) {
    testthat::expect_equal(shape_of(do.call(read_quietly, c(file, list(...), advice))), shape)
  }
}
