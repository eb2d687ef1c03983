test_that("names that differ by accident are one node", {
  spellings <- c(
    "Ros\u00e9 a", " Rose\u0301 a", "Ros\u00e9\u00a0a", "\"Ros\u00e9  a\"", "'Ros\u00e9 a'"
  )
  expect_equal(rownames(as_network(data.frame(spellings, "x"))), "Ros\u00e9 a")
})

test_that("ids keep their spelling and sort by value; factors keep their levels", {
  expect_equal(rownames(as_network(data.frame(c("10", "007", "7"), "x"))), c("007", "7", "10"))
  expect_equal(rownames(as_network(data.frame(c(1e5, 2), "x"), 1, 2)), c("2", "100000"))
  expect_equal(rownames(as_network(data.frame(factor("a", c("z", "a")), "x"))), c("z", "a"))
})
