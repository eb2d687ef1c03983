test_that("margins are set aside, reported and kept", {
  y <- rbind(cbind("Num. of hosts sampled" = c(5, 6, 7), meadow), Abundance = c(NA, 1:4))
  expect_message(x <- as_network(y, effort = "num. of hosts sampled"), "Abundance")
  expect_equal(as.matrix(x), meadow)
  expect_equal(x$effort$rows, c(5, 6, 7))
  expect_equal(unname(x$margins$columns$Abundance), 1:4)
  expect_equal(as.matrix(suppressMessages(as_network(addmargins(as.table(meadow))))), meadow)
})

test_that("a species is never dropped as a margin", {
  species <- c("Sumac", "Totalia sp.", "Effortia", "Abundantia rubra", "Total sp. 1", "Hosta")
  y <- matrix(1:12, 6, dimnames = list(species, c("a", "b")))
  expect_equal(rownames(as_network(as.data.frame(y))), species)
  named_total <- rbind(meadow, Total = 1)
  expect_equal(as.matrix(as_network(named_total, margins = character())), named_total)
})

test_that("a total under another name is asked about", {
  y <- as.data.frame(rbind(meadow, Yhteensa = colSums(meadow)))
  expect_error(as_network(y), "Yhteensa.*margins", class = "exchnet_error_ambiguous")
  expect_equal(as.matrix(suppressMessages(as_network(y, margins = "Yhteensa"))), meadow)
})
