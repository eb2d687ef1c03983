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

wide <- matrix(
  c(5, 0, 1, 0, 9, 2, 0, 3, 0, 14, 1, 0, 6, 2, 0, 0, 0, 7, 1, 0, 0, 4, 11, 0, 0, 8, 3, 1, 0, 2), 6,
  dimnames = list(paste0("P", 1:6), paste0("A", 1:5))
)

test_that("sums, means, shares and counts are margins in any place, form and language", {
  sums <- rowSums(wide)
  lines <- list(sums, round(sums / 5, 1), round(100 * sums / sum(sums)), sums / sum(sums))
  for (line in lines) {
    for (place in 0:5) {
      y <- cbind(wide, Yhteensa = line)[, append(1:5, 6, place)]
      pairs <- as.data.frame(as.table(y))
      for (x in list(y, as.data.frame(y), Matrix::Matrix(y, sparse = TRUE), pairs[y > 0, ])) {
        found <- tryCatch(suppressMessages(as_network(x)), exchnet_error_ambiguous = function(e) {
          expect_match(conditionMessage(e), 'margins = "Yhteensa"')
          suppressMessages(as_network(x, margins = "Yhteensa"))
        })
        expect_equal(as.matrix(found), wide)
      }
    }
  }
  y <- cbind(wide, Razem = sums, Gatunki = rowSums(wide > 0))
  y <- rbind(y, Lacznie = c(colSums(wide), NA, NA))
  expect_message(x <- as_network(y), "Lacznie.*weight 80.*Razem.*Gatunki")
  expect_equal(as.matrix(x), wide)
  expect_equal(
    as.matrix(suppressMessages(as_network(rbind(wide, Somme = 1)[c(1:3, 7, 4:6), ]))), wide
  )
})

test_that("what chance or a product explains is no margin", {
  star <- cbind(1, diag(6))
  for (y in list(star, outer(1:6, 1:5), matrix(1:30, 6), matrix(c(1, 1, 1, 2, 2, 3), 2))) {
    dimnames(y) <- list(letters[seq_len(nrow(y))], paste0("A", seq_len(ncol(y))))
    expect_equal(as.matrix(as_network(y)), y)
  }
})

test_that("an outer line that dwarfs the rest, or that a total leaves out, is asked about", {
  flowers <- c(2200, 570, 91, 1400, 380, 77)
  for (y in list(cbind(Blueten = flowers, wide), t(cbind(wide, Blueten = flowers)))) {
    expect_error(as_network(y), "Blueten.*margins", class = "exchnet_error_ambiguous")
  }
  y <- cbind(Hoehe = c(3, 1, 2, 6, 4, 9), wide, Kokku = rowSums(wide))
  expect_error(as_network(y), "Hoehe", class = "exchnet_error_ambiguous")
})

test_that("a rare node is no share of the others because its values round alike", {
  y <- cbind(10 * wide, Rarus = c(0.1, 0.2, 0.1, 0.1, 0.1, 0.2))
  expect_equal(as.matrix(as_network(y)), y)
})

test_that("a named matrix without rows is refused as empty", {
  expect_error(as_network(matrix(0, 0, 3, dimnames = list(NULL, 1:3))), "at least one of each")
})
