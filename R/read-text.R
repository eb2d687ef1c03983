# A text is a list: the `path` of a plain UTF-8 file, whether it is `temporary`, its first lines
# (`head`), and whether they are the `whole` of it.

# A table's layout is judged from this many rows, however long it is.
sample_rows <- 1000

#' @param path (string) A file, perhaps compressed.
#' @param encoding (string) Its encoding.
#' @noRd
open_text <- function(path, encoding) {
  temporary <- !is.null(compression(path)) || encoding != "UTF-8"
  if (temporary) {
    bytes <- read_bytes(path)
    writeBin(decode_bytes(bytes, encoding), path <- tempfile())
  }
  bytes <- reading(readBin(path, "raw", 2^19), "text")
  ends <- grepRaw("\n", bytes, fixed = TRUE, all = TRUE)
  if (length(ends) == 0) ends <- grepRaw("\r", bytes, fixed = TRUE, all = TRUE)
  whole <- length(bytes) < 2^19 && length(ends) <= 2 * sample_rows
  if (!whole) bytes <- bytes[seq_len(max(0, utils::head(ends, 2 * sample_rows)))]
  list(path = path, temporary = temporary, head = split_lines(bytes), whole = whole)
}

#' @param text (list) From `open_text()`.
#' @noRd
all_lines <- function(text) if (text$whole) text$head else split_lines(read_bytes(text$path))

#' The function that opens a compressed file, or NULL for a plain one
#' @param path (string) The file.
#' @noRd
compression <- function(path) {
  connection <- file(path)
  on.exit(close(connection))
  list(gzfile = gzfile, bzfile = bzfile, xzfile = xzfile)[[summary(connection)$class]]
}

#' All of a file's bytes, decompressed
#'
#' R reads a cut gzip or bzip2 file without a word. So a copy gets one more member, which is reached
#' only if those before it are whole.
#' @param path (string) The file.
#' @noRd
read_bytes <- function(path) {
  open <- compression(path)
  ending <- rep(as.raw(7), if (is.null(open)) 0 else 64)
  if (!is.null(open)) {
    file.copy(path, copy <- tempfile(), copy.mode = FALSE)
    path <- copy
    on.exit(unlink(copy))
    writeBin(ending, connection <- open(path, "ab"))
    close(connection)
  }
  connection <- reading(gzfile(path, "rb"), "text")
  on.exit(close(connection), add = TRUE, after = FALSE)
  chunks <- list(raw())
  repeat {
    if (max(file.size(path), sum(lengths(chunks))) >= 2^31 - 1) {
      abort_limit("The file holds more than 2 GB of text, which is the limit. Split it.")
    }
    size <- min(2^26, 8 * file.size(path) + 2^16)
    chunk <- reading(readBin(connection, "raw", size), "compressed text: it is cut or damaged")
    if (length(chunk) == 0) break
    chunks <- c(chunks, list(chunk))
  }
  bytes <- unlist(chunks)
  if (!identical(utils::tail(bytes, length(ending)), ending)) {
    abort_input("The compressed file is cut short or damaged. Copy or download it again.")
  }
  `length<-`(bytes, length(bytes) - length(ending))
}

#' Bytes as UTF-8, or an error with the line that is not text in that encoding
#' @param bytes (raw) The bytes.
#' @param encoding (string) Their encoding.
#' @noRd
decode_bytes <- function(bytes, encoding) {
  decoded <- reading(
    iconv(list(bytes), encoding, "UTF-8", sub = "\001", toRaw = TRUE)[[1]], paste(encoding, "text")
  )
  bad <- unlist(lapply(as.raw(0:1), grepRaw, decoded, fixed = TRUE))
  if (length(bad) > 0) {
    line <- 1 + sum(decoded[seq_len(min(bad))] == charToRaw("\n"))
    abort_input(c(
      "Line {format_count(line)} of the file is not {encoding} text.",
      i = "Give its {.arg encoding}. Excel on Windows saves CSV as {.val windows-1252}, and
           Unicode text as {.val UTF-16}."
    ))
  }
  decoded
}

#' @param bytes (raw) Text that should be UTF-8.
#' @noRd
split_lines <- function(bytes) {
  if (identical(bytes[1:3], charToRaw("\ufeff"))) bytes <- bytes[-(1:3)]
  connection <- rawConnection(decode_bytes(bytes, "UTF-8"))
  on.exit(close(connection))
  readLines(connection, warn = FALSE, encoding = "UTF-8")
}
