# A text is a list: the `path` of a plain UTF-8 file, whether it is `temporary`, its first lines
# (`head`), and whether they are the `whole` of it.

head_bytes <- 2^15
most_text_bytes <- 2^31 - 2

#' @param path (string) A file, perhaps compressed.
#' @param encoding (string) Its encoding.
#' @noRd
open_text <- function(path, encoding) {
  connection <- file(path)
  temporary <- summary(connection)$class != "file" || encoding != "UTF-8"
  close(connection)
  if (temporary) {
    bytes <- decode_bytes(read_bytes(path), encoding)
    path <- tempfile()
    writeBin(bytes, path)
  }
  bytes <- readBin(path, "raw", head_bytes)
  whole <- length(bytes) < head_bytes
  if (!whole) bytes <- bytes[seq_len(max(0, which(bytes %in% charToRaw("\r\n"))))]
  list(path = path, temporary = temporary, head = split_lines(bytes), whole = whole)
}

#' @param text (list) From `open_text()`.
#' @noRd
all_lines <- function(text) if (text$whole) text$head else split_lines(read_bytes(text$path))

#' All of a file's bytes, decompressed
#' @param path (string) The file.
#' @noRd
read_bytes <- function(path) {
  connection <- gzfile(path, "rb")
  on.exit(close(connection))
  chunks <- list()
  size <- file.size(path)
  while (max(size, sum(lengths(chunks))) <= most_text_bytes) {
    chunk <- reading(readBin(connection, "raw", min(2^26, max(8 * size, 2^16))), "compressed text")
    if (length(chunk) == 0) {
      return(check_complete_gzip(path, c(raw(), unlist(chunks))))
    }
    chunks[[length(chunks) + 1]] <- chunk
  }
  abort_limit("The file holds more than 2 GB of text, which is the limit. Split it.")
}

#' R reads a gzip file that was cut short without a word, so compare with the size that it records
#' @param path (string) The file.
#' @param bytes (raw) What was read from it.
#' @noRd
check_complete_gzip <- function(path, bytes) {
  if (identical(readBin(path, "raw", 2), as.raw(c(0x1f, 0x8b)))) {
    ending <- utils::tail(readBin(path, "raw", file.size(path)), 4)
    # A file may join several members, and its ending then gives the size of the last one.
    if (sum(as.integer(ending) * 256^(seq_along(ending) - 1)) > length(bytes)) {
      abort_input("The compressed file ends too early. Copy or download it again.")
    }
  }
  bytes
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
      i = "Give its {.arg encoding}. Excel on Windows saves CSV as {.val windows-1252}, and \\
           Unicode text as {.val UTF-16}."
    ))
  }
  decoded
}

#' @param bytes (raw) Text that should be UTF-8.
#' @noRd
split_lines <- function(bytes) {
  connection <- rawConnection(decode_bytes(bytes, "UTF-8"))
  on.exit(close(connection))
  lines <- readLines(connection, warn = FALSE, encoding = "UTF-8")
  if (length(lines) > 0) lines[1] <- sub("^\ufeff", "", lines[1])
  lines
}
