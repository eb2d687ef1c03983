test_that("counts and positions equal brute force", {
  withr::local_seed(1)
  for (type in c("directed", "undirected")) {
    for (density in c(0.3, 0.6, 0.85)) {
      y <- matrix(stats::rbinom(64, 1, density), 8) * (1 - diag(8))
      if (type == "undirected") y[lower.tri(y)] <- t(y)[lower.tri(y)]
      wanted <- brute_one_mode_motifs(y, type)
      expect_identical(motif_values(as_network(y, type = type))$count, wanted$counts)
      expect_identical(unname(motif_positions(y, type = type)), wanted$positions)
    }
  }
})
