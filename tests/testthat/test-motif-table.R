test_that("the table holds every connected matrix of up to six nodes once", {
  table <- motif_table()
  # The numbers of connected labelled bipartite graphs on p + q nodes (OEIS A227322).
  connected <- c("1 5" = 1, "2 2" = 5, "2 3" = 19, "3 2" = 19, "2 4" = 65, "3 3" = 205)
  labelled <- tapply(table$labelings, paste(table$rows, table$columns), sum)
  expect_equal(c(labelled[names(connected)]), connected)
  expect_setequal(unlist(c(table$row_positions, table$column_positions)), 1:148)
  expect_identical(lengths(lapply(2:6, function(size) motif_table(size)$motif)),
                   c(1L, 3L, 7L, 17L, 44L))
})
