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
  expect_gt(sum(nchar(lines)), head_bytes)
  expect_identical(read_long(lines), expected)
  expect_identical(read_long(chartr(",.", ";,", lines)), expected)
  expect_identical(read_long(append(lines, c("", ",,"), late)), expected)
  expect_identical(read_long(replace(lines, late, sub(",", ",\"", lines[late]))), expected)
})

test_that("ids far down a long table stay labels", {
  for (id in c("007", "7.0", "7e0")) {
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
