set.seed(14)
pairs <- data.frame(
  user = sample(300, 15000, TRUE), item = paste("item", sample(200, 15000, TRUE)),
  rating = sample(9, 15000, TRUE) / 2
)
lines <- c("# ratings", "user,item,rating", do.call(paste, c(pairs, sep = ",")))
read_long <- function(lines, ...) read_quietly(text_file(lines), from = "user", to = "item", ...)
late <- 14000

test_that("a long table gives what a data frame gives, in any dialect", {
  expected <- as_network(pairs, "user", "item")
  expect_gt(length(lines), 2 * sample_rows)
  expect_identical(read_long(lines), expected)
  expect_identical(read_long(chartr(",.", ";,", lines)), expected)
  expect_identical(read_long(append(lines, c("", ",,"), late)), expected)
  expect_identical(read_long(replace(lines, late, sub(",", ",\"", lines[late]))), expected)
})

test_that("ids far down a long table stay labels", {
  for (id in c("007", "7.0", "7e0", "+7", "-07", "-0")) {
    x <- read_long(replace(lines, late, paste0(id, ",item 1,2")))
    expect_true(id %in% rownames(x), info = id)
  }
  expect_true("+7" %in% rownames(read_long(replace(lines, 5, "+7,item 1,2"))))
})

test_that("a fault far down a long table names its line", {
  for (row in c("1,item 1", "1,item 1,2,3", "1,item 1,many", "1,item 1,", "1,item 1,0x1A")) {
    expect_error(read_long(replace(lines, late, row)), "ine 14,000", class = "exchnet_error")
  }
  expect_error(read_long(c(lines, "1,item 1")), "Line 15,003", class = "exchnet_error")
})

test_that("line breaks inside quoted cells do not break a long table", {
  for (padding in c("", strrep("x", 11))) {
    noted <- c(paste0(padding, "note,", lines[2]), paste0("\"sunny\nand warm\",", lines[-(1:2)]))
    expect_identical(read_long(noted), as_network(pairs, "user", "item"))
  }
})

test_that("the fast reader and the slow one agree on the same lines", {
  agree <- function(lines, ...) {
    file <- text_file(lines)
    options <- network_options(...)
    for (decimal in list(NULL, ",")) {
      dialect <- dialect_options(encoding = "UTF-8", decimal = decimal, na = "-9")
      text <- open_text(file, "UTF-8")
      grid <- function() split_cells(lines, dialect)
      suppressMessages(expect_identical(
        read_long_table(text, dialect, options, grid), grid_network(grid(), dialect, options)
      ))
    }
  }
  rows <- paste(pairs$user, 1000 + pairs$rating * 2, "1.234", pairs$user %% 3, sep = "\t")[1:3000]
  rows[2900:2903] <- c("+7\t1001\t2\t1", "7\t-07\t-9\t1", "\t\t\t", "8\t\t\t2")
  agree(c("a\tb\tn\tplot", rows), from = "a", to = "b", fill = FALSE)
  agree(c("a\tb\tn\tplot", rows), from = "a", to = "b", by = "plot", fill = FALSE)
})
