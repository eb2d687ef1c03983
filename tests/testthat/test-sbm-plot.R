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
