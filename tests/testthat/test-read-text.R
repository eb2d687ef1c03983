test_that("compressed text is read, unless it was cut short", {
  for (open in list(gzfile, bzfile, xzfile)) {
    file <- withr::local_tempfile()
    writeLines(meadow_lines, connection <- open(file, "w"))
    close(connection)
    expect_equal(as.matrix(read_quietly(file)), meadow)
    writeBin(utils::head(readBin(file, "raw", 1000), -14), file)
    expect_error(read_quietly(file), class = "exchnet_error")
  }
})

test_that("a wrong encoding names its line, and the right one works", {
  text <- paste0(sub("Salix", "S\u00e4lix", meadow_lines), "\r\n", collapse = "")
  for (encoding in c("windows-1252", "UTF-16LE")) {
    file <- withr::local_tempfile()
    writeBin(iconv(text, "UTF-8", encoding, toRaw = TRUE)[[1]], file)
    line <- if (encoding == "UTF-16LE") "Line 1.*encoding" else "Line 4.*encoding"
    expect_error(read_quietly(file), line, class = "exchnet_error")
    expect_equal(rownames(read_quietly(file, encoding = encoding))[3], "S\u00e4lix")
  }
  expect_error(read_quietly(file, encoding = "runes"), "runes", class = "exchnet_error")
})
