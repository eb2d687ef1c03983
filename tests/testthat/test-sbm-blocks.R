test_that("labels and probabilities are named, agree, and number the largest block first", {
  set.seed(81)
  web <- example_network("memmott1999")
  fit <- fit_sbm(web)
  for (side in c("rows", "columns")) {
    labels <- block_labels(fit)[[side]]
    chances <- block_probabilities(fit)[[side]]
    expect_equal(labels, stats::setNames(max.col(chances, "first"), node_names(web, side)))
    expect_equal(unname(rowSums(chances)), rep(1, nrow(chances)))
    expect_false(is.unsorted(-round(colSums(chances), 3)))
  }
})

test_that("the search goes two sizes past the best, and each size can be selected", {
  set.seed(82)
  fit <- fit_sbm(example_network("french_blogs"))
  path <- sbm_path(fit)
  expect_equal(path$blocks, seq_len(max(nrow(path), fit$blocks[["rows"]] + 2)))
  expect_equal(which(path$selected), which.max(path$evidence))
  by_icl <- sbm_path(fit_sbm(example_network("french_blogs"), criterion = "icl"))
  expect_equal(which(by_icl$selected), which.max(by_icl$icl))
  for (size in path$blocks) {
    other <- select_blocks(fit, size)
    expect_equal(utils::tail(other$trace, 1), path$bound[size])
    expect_equal(max(block_labels(other)), size - path$emptied[size])
  }
  expect_identical(select_blocks(select_blocks(fit, 2), fit$blocks[["rows"]]), fit)
  expect_error(select_blocks(fit, 40), "no fit with 40", class = "exchnet_error_input")
})

test_that("a vector of sizes limits the search", {
  set.seed(83)
  expect_equal(sbm_path(fit_sbm(example_network("french_blogs"), c(6, 2, 4)))$blocks, c(2, 4, 6))
  fit <- fit_sbm(example_network("memmott1999"), list(rows = 2:3, columns = c(1, 4)))
  expect_equal(sbm_path(fit)$row_blocks, c(2, 2, 3, 3))
  expect_equal(sbm_path(fit)$column_blocks, c(1, 4, 1, 4))
  expect_equal(select_blocks(fit, list(columns = 1, rows = 3))$blocks, c(rows = 3L, columns = 1L))
  open <- fit_sbm(example_network("memmott1999"), list(rows = 2))
  expect_equal(unique(sbm_path(open)$row_blocks), 2)
})

test_that("a row of the path selects its size", {
  set.seed(85)
  for (name in c("Safariland", "french_blogs")) {
    fit <- fit_sbm(example_network(name), 1:3)
    row <- sbm_path(fit)[2, ]
    expect_equal(which(sbm_path(select_blocks(fit, row))$selected), 2)
    expect_equal(select_blocks(fit, unlist(row)), select_blocks(fit, row))
    expect_equal(sbm_path(fit_sbm(fit$network, row))[1], row[1], ignore_attr = "row.names")
  }
})

test_that("an edit of what the core reads is refused", {
  set.seed(84)
  fit <- fit_sbm(example_network("Safariland"), 2)
  edits <- list(
    labels = lapply(fit$labels, `[`, -1), node_order = lapply(fit$node_order, pmin, 3L),
    trials = matrix(1, 2, 2), family = "gamma", sampling = "quota", format = 4L
  )
  for (part in names(edits)) {
    edited <- replace(fit, part, edits[part])
    expect_error(posterior_draws(check_fit(edited)), class = "exchnet_error")
  }
  for (part in c("family", "design")) {
    problem <- sbm_problem(fit)
    problem$networks[[1]][[part]] <- "other"
    expect_error(call_core(core_sbm_draws(problem, part_labels(fit), 1L)), "no family or sampling")
  }
  expect_error(block_labels(list()), "fit_sbm", class = "exchnet_error")
})
