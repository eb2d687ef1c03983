test_that("a first column of ids is never a species", {
  y <- matrix(c(0, 2, 1, 0, 1), 5, 4, dimnames = list(11:15, letters[1:4]))
  framed <- function(name) {
    stats::setNames(data.frame(11:15, y, row.names = NULL), c(name, colnames(y)))
  }
  for (name in c("X", "plant", "Plant_ID")) expect_equal(as.matrix(as_network(framed(name))), y)
  expect_error(as_network(framed("Pflanze")), "names, or values", class = "exchnet_error_ambiguous")
})

test_that("text among the numbers names its column and row", {
  frame <- data.frame(plant = rownames(meadow), meadow)
  frame$Pieris[2] <- "?"
  expect_error(as_network(frame), "Row 2.*Pieris", class = "exchnet_error")
})
