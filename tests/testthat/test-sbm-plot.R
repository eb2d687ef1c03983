test_that("the plots show the fit's own numbers", {
  set.seed(7)
  for (type in c("undirected", "bipartite")) {
    fit <- small_fit(type)
    cells <- matrix(plot(fit)$data$value, nrow(fit$network))
    first <- lapply(fit$labels, function(labels) seq_len(sum(labels == 1)))
    own <- as.matrix(fit$network)[fit$labels$rows == 1, fit$labels$columns == 1]
    expect_equal(sort(cells[first$rows, first$columns], na.last = TRUE), sort(own, na.last = TRUE))
    expect_equal(plot(fit, "means")$data$estimate, block_means(fit)$estimate)
    expect_equal(ggplot2::ggplot_build(plot(fit, "path"))$plot$data$icl, sbm_path(fit)$icl)
  }
})

test_that("a food web's blocks can be shown from the lowest trophic level", {
  set.seed(1)
  # The blocks are numbered by size, which is not their order in the chain.
  level <- rep(c(2, 3, 1), c(30, 20, 10))
  web <- function() matrix(rbinom(3600, 1, 0.8 * outer(level + 1, level, "==")), 60)
  fit <- fit_sbm(web(), 3, type = "directed")
  cells <- plot(fit, order = "trophic")$data
  links <- cells[cells$value > 0, ]
  expect_true(all(links$row < links$column))
  cells <- plot(fit_joint_sbm(list(web(), web()), type = "directed"), order = "trophic")$data
  expect_true(all(cells$top < cells$left))
  expect_error(plot(fit, "path", order = "trophic"), class = "exchnet_error_unsupported")
  bipartite <- fit_sbm(example_network("Safariland"))
  expect_error(plot(bipartite, order = "trophic"), "food web", class = "exchnet_error_unsupported")
  ring <- fit_sbm(diag(6)[c(2:6, 1), ], type = "directed")
  expect_error(plot(ring, order = "trophic"), "no basal species", class = "exchnet_error_input")
})
