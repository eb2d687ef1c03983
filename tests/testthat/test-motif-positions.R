test_that("counts and positions equal enumeration of induced subgraphs", {
  withr::local_seed(1)
  seen <- 0
  for (density in c(0.35, 0.55, 0.8)) {
    y <- matrix(stats::rbinom(56, 1, density) * 2.5, if (density == 0.55) 8 else 7)
    wanted <- brute_motifs(y)
    seen <- seen + wanted$counts
    for (given in list(y, Matrix::Matrix(y, sparse = TRUE))) {
      expect_identical(as.data.frame(motif_frequencies(given))$count, wanted$counts)
      expect_identical(lapply(motif_positions(given), unname), wanted$positions)
    }
  }
  expect_true(all(seen > 0))
})

test_that("names are kept, and each normalisation adds up to 1 over its pool", {
  web <- example_network("Safariland")
  counts <- motif_positions(web, 4)
  expect_identical(lapply(counts, rownames), list(rows = rownames(web), columns = colnames(web)))
  expect_identical(colnames(counts$rows), paste0("position", 1:16))
  shares <- function(normalise) motif_positions(web, 4, normalise)$rows
  expect_equal(shares("all"), counts$rows / rowSums(counts$rows))
  expect_equal(shares("size_class")[, 7:16], proportions(counts$rows[, 7:16], 1))
  expect_equal(shares("position")[, 12], counts$rows[, 12] / sum(counts$rows[, 12]))
  expect_equal(shares("level_size")[1, 9:14], proportions(counts$rows[1, 9:14]))
  expect_equal(shares("motif")[1, 9:12], proportions(counts$rows[1, 9:12]))
  expect_identical(unique(c(motif_positions(matrix(0, 2, 3), normalise = "all")$rows)), 0)
})

test_that("with missing dyads the counts are estimates, and say so", {
  y <- replace(matrix(1, 7, 8), c(1, 12, 30), NA)
  expect_message(estimated <- motif_positions(y), "estimates")
  expect_equal(estimated, motif_positions(matrix(1, 7, 8)))
  y[2, ] <- NA
  expect_message(estimated <- motif_positions(y, 3), "too few")
  expect_identical(unname(estimated$rows[2, c(2, 4, 6)]), rep(NA_real_, 3))
})
