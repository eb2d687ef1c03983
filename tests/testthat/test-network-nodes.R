test_that("nodes set the order, add empty nodes and bring attributes", {
  plants <- data.frame(height = 1:4, name = c("Salix", "Viola", "Bellis", "Rosa canina"))
  x <- as_network(meadow, nodes = list(rows = plants))
  expect_equal(as.matrix(x), rbind(meadow, Viola = 0)[plants$name, ])
  expect_equal(x$nodes$rows$height, 1:4)
  expect_equal(rownames(as_network(unname(meadow), nodes = list(letters[1:3], NULL))), letters[1:3])
})

test_that("a node of the data that is not listed is an error", {
  expect_error(
    as_network(meadow, nodes = list(rows = c("Salix", "Bellis"))), "Rosa canina",
    class = "exchnet_error"
  )
  expect_error(as_network(meadow, nodes = rownames(meadow)), "list", class = "exchnet_error")
  expect_error(as_network(meadow, type = "directed"), "square", class = "exchnet_error")
})
