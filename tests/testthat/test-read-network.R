test_that("reading says what it understood", {
  expect_message(
    read_network(text_file(meadow_lines)),
    "bipartite network: 3 rows x 4 columns, 7 links, total 30, no missing"
  )
})

test_that("bad arguments are refused", {
  file <- text_file(meadow_lines)
  refused <- function(pattern, ...) {
    expect_error(read_quietly(...), pattern, class = "exchnet_error")
  }
  refused("no readable file", "absent.csv")
  refused("no readable file", tempdir())
  refused("wieght", file, wieght = "n")
  refused("skip", file, skip = -1)
  refused("sheet", file, sheet = 2)
  refused("no data", text_file(character(), ""))
  refused("no values", text_file("plant,insect,visits"))
  refused("header", text_file(meadow_lines[1]))
})

test_that("random networks read back the same in random dialects", {
  set.seed(13)
  either <- function(...) list(...)[[sample(...length(), 1)]]
  for (round in 1:120) {
    y <- random_values(sample(network_types, 1), size = sample(5:9, 2)) * either(1, 0.25)
    y[1, 2:3] <- y[2:3, 1] <- 2.5
    sep <- either(",", ";", "\t", " ")
    decimal <- if (sep == ",") "." else either(".", ",")
    quote <- either("", "\"")
    label <- function(names) paste0(quote, names, if (nzchar(quote)) either("", " "), quote)
    numbers <- ifelse(is.na(y), "-", chartr(".", decimal, y))
    long <- either(TRUE, FALSE)
    cells <- if (long) {
      body <- cbind(label(rownames(y)[row(y)]), label(colnames(y)[col(y)]), c(numbers))
      rbind(label(either(c("from", "to", "weight"), c("FROM", "To", "Count"))), body)
    } else {
      corner <- if (sep == " ") "species" else either("", "species")
      rbind(label(c(corner, colnames(y))), cbind(label(rownames(y)), numbers))
    }
    lines <- paste0(apply(cells, 1, paste, collapse = sep), either("", sep))
    lines <- append(lines, either(NULL, "", strrep(sep, ncol(cells) - 1)), 3)
    padded <- paste0("Meadow", strrep(sep, ncol(cells) - 1))
    lines <- c(either(NULL, "# notes, by hand; 2020", c("Meadow", ""), padded), lines)
    lines[1] <- paste0(either("", "\ufeff"), lines[1])
    type <- if (long) if (identical(rownames(y), colnames(y))) "directed"
    x <- read_quietly(text_file(lines, either("\n", "\r\n", "\r")), na = "-", type = type)
    expect_equal(as.matrix(x), y, info = paste(lines, collapse = "\n"))
  }
})

test_that("one message names the columns taken, and all that was left out", {
  lines <- c("Heath", "from,to,n,year", "a,b,2,1", "a,a,3,1", "a,,4,1", "b,c,1,1", "Total,,10,")
  said <- capture_messages(read_network(text_file(lines), type = "directed", fill = FALSE))
  expect_length(said, 1)
  parts <- c(
    '"from" and "to"', 'weights are in "n"', '"Heath"', '"year"', '"Total" (weight 10)',
    "partner (weight 4)", "itself (weight 3)"
  )
  for (part in parts) expect_match(said, part, fixed = TRUE)
})

test_that("the decimal mark of R's output changes nothing", {
  withr::local_options(OutDec = ",")
  x <- read_quietly(text_file(sub("12", "-9.9", sub("7", "7.5", meadow_lines))), na = -9.9)
  expect_no_warning(expect_output(print(summary(x)), "total 18.5, 1 missing"))
})
