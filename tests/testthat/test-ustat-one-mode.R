as_sparse <- function(y, type) as_network(Matrix::Matrix(y * 1, sparse = TRUE), type = type)

test_that("every graphlet, with a different function on each link, equals brute force", {
  withr::local_seed(1)
  for (links in motif_table(5L, "undirected", least = 0L)$links) {
    y <- random_one_mode(7, "undirected", sample(c("counts", "fractions", "signed"), 1))
    cells <- matrix(sample(nrow(links))[which(links == 1, arr.ind = TRUE)], ncol = 2)
    text <- product_of_cells(cells[, 1], cells[, 2])
    expect_each_close(
      engine_one_mode(as_network(y, type = "undirected"), text),
      brute_one_mode(y, nrow(links), text),
      floor = 1e-6
    )
  }
})

test_that("random products equal brute force, dense and sparse, with and without NA", {
  withr::local_seed(2)
  for (trial in 1:120) {
    type <- if (trial %% 3 == 0) "undirected" else "directed"
    nodes <- sample(2:most_kernel_nodes[[type]], 1, prob = 2:most_kernel_nodes[[type]])
    y <- random_one_mode(7, type, sample(c("binary", "counts", "fractions", "signed"), 1))
    hidden <- matrix(stats::runif(49) < sample(c(0, 0, 0.1, 0.55), 1), 7)
    if (type == "undirected") hidden <- (hidden & upper.tri(y)) | t(hidden & upper.tri(y))
    y[hidden & row(y) != col(y)] <- NA
    cells <- ordered_picks(nodes, 2)
    cells <- cells[sample(nrow(cells), sample(nrow(cells), 1)), , drop = FALSE]
    text <- product_of_cells(cells[, 1], cells[, 2])
    x <- if (trial %% 2 == 0) as_sparse(y, type) else as_network(y, type = type)
    expect_each_close(engine_one_mode(x, text), brute_one_mode(y, max(cells), text), floor = 1e-6)
  }
})

test_that("nodes that did not respond give what their dyads as NA give", {
  withr::local_seed(3)
  for (trial in 1:30) {
    type <- c("directed", "undirected")[1 + trial %% 2]
    x <- observe_dyads(as_network(random_one_mode(7, type), type = type), "node", rho = 0.6)
    cells <- ordered_picks(most_kernel_nodes[[type]], 2)
    cells <- cells[sample(nrow(cells), sample(6, 1)), , drop = FALSE]
    text <- product_of_cells(cells[, 1], cells[, 2])
    if (x$facts$observed == 0) next
    expect_each_close(engine_one_mode(x, text), brute_one_mode(as.matrix(x), max(cells), text))
  }
})

test_that("sums of products, and kernels that are enumerated, equal brute force", {
  withr::local_seed(4)
  y <- random_one_mode(7, "directed")
  x <- as_network(y, type = "directed")
  for (text in c(
    "(Y[1,2] - Y[2,1])^2", "exp(-Y[1,2]) * (1 - Y[2,3]) * (Y[4,1] + 2)", "pmin(Y[1,2], Y[3,1])"
  )) {
    nodes <- max(as.integer(regmatches(text, gregexpr("\\d(?=[],])", text, perl = TRUE))[[1]]))
    expect_each_close(engine_one_mode(x, text), brute_one_mode(y, nodes, text))
  }
  widest <- ustat_kernel(function(y) max(y[1, ]) + sum(diag(y)), nodes = 3)
  expect_each_close(
    kernel_values(x, widest)[c("estimate", "rows")], brute_one_mode(y, 3, "pmax(Y[1,2], Y[1,3])")
  )
  sampled <- ustat(x, ~ pmax(Y[1, 2], Y[3, 4]), samples = 500)
  expect_match(sampled$notes[1], "sampled, 500 of 840")
  expect_equal(coef(sampled)[[1]], brute_one_mode(y, 4, "pmax(Y[1,2], Y[3,4])")$estimate,
               tolerance = 0.1)
})

test_that("values that cancel to many digits are still right", {
  withr::local_seed(5)
  y <- random_one_mode(7, "undirected", "fractions")
  y[1, 2] <- y[2, 1] <- 1e12
  for (text in paste("Y[1,2] * Y[2,3] * Y[3,4] *", c("Y[4,5] * Y[5,1]", "Y[3,1]"))) {
    nodes <- if (grepl("5", text)) 5 else 4
    expect_each_close(
      engine_one_mode(as_network(y, type = "undirected"), text), brute_one_mode(y, nodes, text)
    )
  }
})

test_that("cycles of a sparse network with hubs equal the traces of its powers", {
  withr::local_seed(6)
  weights <- (1:300)^-0.75
  y <- matrix(stats::rpois(300^2, 6 * outer(weights, weights)), 300) * upper.tri(diag(300))
  y <- y + t(y)
  square <- y %*% y
  triangles <- diag(square %*% y)
  fives <- sum(square * (square %*% y)) - 5 * sum(triangles * rowSums(y^2)) + 5 * sum(y^3 * square)
  kernels <- list(~ Y[1, 2] * Y[2, 3] * Y[3, 1], ~ Y[1, 2] * Y[2, 3] * Y[3, 4] * Y[4, 5] * Y[5, 1])
  for (threads in 1:2) {
    withr::local_options(exchnet.threads = threads, exchnet.vectorised = threads == 1)
    values <- kernel_values(as_sparse(y, "undirected"), kernels)
    expect_each_close(values$estimate, c(sum(triangles) / prod(300:298), fives / prod(300:296)))
    expect_each_close(values$rows[, 1], (sum(triangles) - 3 * triangles) / prod(299:297))
  }
})

test_that("the heterogeneity of degrees is a ratio of means over distinct nodes", {
  withr::local_seed(7)
  out <- c(1, 1, 1, 2, 2, 5, 9)
  y <- matrix(stats::rpois(49, outer(out, out[c(1, 4, 2, 3, 6, 5, 7)])), 7) * (1 - diag(7))
  y[2, 3] <- NA
  ratio <- function(y, text) {
    Map(`/`, brute_one_mode(y, 3, text), brute_one_mode(y, 4, "Y[1,2] * Y[3,4]"))
  }
  moments <- lapply(c("Y[1,2] * Y[1,3]", "Y[2,1] * Y[3,1]", "Y[1,2] * Y[2,3]"), ratio, y = y)
  central <- vapply(moments, `[[`, 1, "estimate") - 1
  result <- heterogeneity(y, type = "directed")
  expect_equal(coef(result, unbiased = TRUE), c(
    F2 = central[1] + 1, G2 = central[2] + 1, correlation = central[3] / sqrt(prod(central[1:2]))
  ))
  expect_equal(vcov(result)[2, 2], stats::var(moments[[2]]$rows) * 36 / 7)
  expect_equal(coef(heterogeneity(y * 1e40, type = "directed")), coef(result))
  expect_equal(
    coef(heterogeneity(y + t(y), type = "undirected")),
    c(F2 = ratio(y + t(y), "Y[1,2] * Y[1,3]")$estimate)
  )
})

test_that("the lower limit discounts the noise of links, in any order of the nodes", {
  withr::local_seed(8)
  y <- matrix(stats::rbinom(200^2, 1, 0.2), 200) * (1 - diag(200))
  density <- ustat(y, ~ Y[1, 2], type = "directed")
  error <- sqrt(0.16 / (200 * 199))
  expect_equal(sqrt(vcov(density)[[1]]) / error, sqrt(2), tolerance = 0.15)
  below <- coef(density)[[1]] - confint(density)[[1]]
  expect_equal(below / (1.96 * sqrt(vcov(density)[[1]])), sqrt(1 / 1.5), tolerance = 0.07)
  order <- sample(200)
  expect_equal(confint(ustat(y[order, order], ~ Y[1, 2], type = "directed")), confint(density))
  narrow <- confint(density, level = 0.5)
  expect_true(narrow[1] > confint(density)[1] && narrow[2] < confint(density)[2])
})

test_that("what a one-mode network cannot give is refused, or is NA with a reason", {
  x <- as_network(1 - diag(6), type = "directed")
  refused <- function(call, message) expect_error(call, message, class = "exchnet_error")
  refused(ustat(x, "h1"), "self-loop")
  refused(ustat(x, ~ Y[1, 5]), "5 nodes is past the limit")
  refused(ustat(x, ustat_kernel(sum, 1, 2)), "number of `nodes`")
  refused(ustat(x, ~ Y[1, 2], method = "bedd"), "bipartite")
  refused(ustat(matrix(1, 5, 6), ustat_kernel(sum, nodes = 4)), "past the limit")
  refused(heterogeneity(diag(0, 5), type = "directed"), "some links")
  pairs <- utils::combn(5, 2)
  five <- paste("~", paste(sprintf("Y[%d,%d]", pairs[1, ], pairs[2, ]), collapse = " * "))
  refused(ustat(1 - diag(600), stats::as.formula(five), type = "undirected"), "500 billion")
  reason <- function(result) as.data.frame(result)$reason
  expect_match(reason(heterogeneity(x))[3], "no more than chance")
  expect_match(reason(heterogeneity(1 - diag(2), type = "undirected")), "needs 4 nodes")
  expect_match(reason(ustat(1 - diag(2), ~ Y[1, 3], type = "directed")), "network has 2")
})
