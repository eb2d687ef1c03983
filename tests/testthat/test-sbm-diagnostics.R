test_that("a model's sampling rate is set against log(n) / n", {
  result <- sbm_diagnostics(two_blocks(), size = 100, rho = 0.02)
  expect_equal(result$sampling_threshold, log(100) / 100)
  expect_output(print(result), "0.434 times")
  set.seed(1)
  unobserved <- replicate(200, {
    seen <- !is.na(as.matrix(observe_dyads(draw_network(two_blocks(), 100), rho = 0.02)))
    diag(seen) <- FALSE
    sum(rowSums(seen) == 0)
  })
  expect_equal(result$unobserved_nodes, mean(unobserved), tolerance = 0.06)
  expect_error(sbm_diagnostics(two_blocks(), rho = 0.5), "size", class = "exchnet_error")
  expect_error(sbm_diagnostics(bedd_model()), "sbm_model", class = "exchnet_error")
})

test_that("a right model passes its checks, and an unobserved node is named", {
  set.seed(2)
  y <- as.matrix(draw_network(two_blocks(type = "directed"), 80))
  dimnames(y) <- rep(list(paste0("n", 1:80)), 2)
  y[7, ] <- y[, 7] <- NA
  result <- sbm_diagnostics(fit_sbm(y, blocks = 2), replicates = 199)
  expect_equal(result$unobserved_names, "n7")
  expect_equal(result$sampling_rate, 78 / 80)
  expect_gt(min(result$checks$p.value), 0.01)
  expect_output(print(result), "guesses: 1 \\(n7\\)")
})

test_that("returned ties, uneven degrees and closed triangles are detected", {
  set.seed(3)
  returned <- as.matrix(draw_network(two_blocks(), 80))
  fit <- fit_sbm(as_network(returned, type = "directed"), blocks = 2)
  expect_output(print(sbm_diagnostics(fit, 39)), "Ties are returned")
  blogs <- sbm_diagnostics(fit_sbm(example_network("french_blogs"), blocks = 2), 39)
  expect_true(all(blogs$checks$observed > blogs$checks$high))
  expect_output(print(blogs), "degree_corrected.*clustering")
  expect_null(sbm_diagnostics(fit, replicates = 0)$checks)
  expect_error(sbm_diagnostics(fit, size = 10), class = "exchnet_error")
})
