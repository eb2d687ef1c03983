sparse <- function(y) Matrix::Matrix(y, sparse = TRUE, doDiag = FALSE)

test_that("random products equal enumeration, and so do their leave-one-out values", {
  withr::local_seed(1)
  sizes <- list(c(1, 1), c(2, 2), c(2, 3), c(3, 2), c(3, 3), c(3, 3), c(2, 4), c(4, 2), c(1, 5))
  for (size in sizes) {
    for (kind in c("binary", "counts", "fractions", "signed")) {
      for (hidden in c(0, 0.15, 0.6)) {
        y <- if (size[1] > size[2]) random_web(6, 5, kind) else random_web(5, 6, kind)
        y[stats::runif(30) < hidden] <- NA
        text <- random_product(size[1], size[2])
        wanted <- brute_formula(y, size[1], size[2], text)
        floor <- if (kind == "signed") 1e-4 else 0
        expect_each_close(engine_formula(y, text), wanted, floor = floor)
        expect_each_close(engine_formula(sparse(y), text), wanted, floor = floor)
        expect_each_close(engine_formula(y, text, nodes = FALSE), wanted$estimate, floor = floor)
      }
    }
  }
})

test_that("every 3 x 3 pattern with a cycle is right, whichever side holds the anchors", {
  withr::local_seed(2)
  cells <- sprintf("Y[%d,%d]", rep(1:3, 3), rep(1:3, each = 3))
  for (absent in list(NULL, 1, c(1, 5), c(1, 2), c(1, 4), c(1, 5, 6), c(2, 3, 4), c(2, 6, 7))) {
    for (y in list(random_web(4, 8), random_web(8, 4))) {
      for (powers in list(1, c(1, 2, 1, 1, 1, 3, 2, 1, 1))) {
        text <- paste(paste0(cells, "^", powers)[setdiff(1:9, absent)], collapse = " * ")
        expect_each_close(engine_formula(y, text), brute_formula(y, 3, 3, text))
      }
    }
  }
})

test_that("sums of products with constants equal enumeration", {
  withr::local_seed(3)
  for (text in c(
    "Y[1,1] * Y[1,2] * Y[2,1] * (1 - Y[2,2])", "(Y[1,1] - Y[2,2])^2 / 3 + 2",
    "exp(-Y[1,1]) * (Y[1,2] == 0) - Y[2,2] / (1 + Y[2,1])", "max(Y[1,1], 1) * -Y[2,2]^0.5"
  )) {
    y <- random_web(5, 7)
    wanted <- brute_formula(y, 2, 2, sub("max", "pmax", text))
    expect_each_close(engine_formula(y, text), wanted)
    expect_each_close(engine_formula(sparse(y), text), wanted)
  }
})

test_that("a star of eight leaves keeps its digits beside a dominant cell or counts of a million", {
  withr::local_seed(4)
  star <- function(y) mean(apply(y, 1, function(row) mean(utils::combn(row, 8, prod))))
  text <- paste0("Y[1,", 1:8, "]", collapse = " * ")
  dominated <- replace(matrix(stats::runif(30, 0.01, 0.1), 3), 5, 1e9)
  for (y in list(dominated, matrix(stats::rpois(30, 1e6), 3), replace(random_web(3, 10), 1, 1e6))) {
    wanted <- list(
      star(y), vapply(1:3, function(i) star(y[-i, ]), 1), vapply(1:10, function(j) star(y[, -j]), 1)
    )
    expect_each_close(engine_formula(y, text), wanted)
    flipped <- engine_formula(t(y), gsub("1,(\\d)", "\\1,1", text))
    expect_each_close(flipped[c(1, 3, 2)], wanted)
  }
})

test_that("cycles and differences keep their digits too", {
  withr::local_seed(5)
  full <- paste0("Y[", rep(1:3, 3), ",", rep(1:3, each = 3), "]", collapse = " * ")
  y <- replace(random_web(5, 6, "fractions"), 8, 1e8)
  expect_each_close(engine_formula(y, full), brute_formula(y, 3, 3, full))
  y[c(2, 19)] <- NA
  expect_each_close(engine_formula(y, full), brute_formula(y, 3, 3, full))
  for (y in list(1e6 + random_web(5, 6), 1e6 + random_web(5, 6, "fractions"))) {
    text <- "(Y[1,1] - Y[1,2])^2"
    expect_each_close(engine_formula(y, text), brute_formula(y, 1, 2, text))
  }
})

test_that("a sum with no terms is exactly 0, whatever the values", {
  y <- diag(c(0.1, 1e5, 0.3, 7.7))[, c(1:4, 4)]
  values <- engine_formula(y, "Y[1,1] * Y[1,2] * Y[2,1] * Y[2,2]")
  expect_identical(unique(unlist(values, use.names = FALSE)), 0)
})

test_that("many blocks of anchors agree with matrix algebra, on any threads and instructions", {
  withr::local_seed(6)
  cycle <- "Y[1,1] * Y[1,2] * Y[2,1] * Y[2,2]"
  by_algebra <- function(y) {
    shared <- tcrossprod(y)^2 - tcrossprod(y^2)
    (sum(shared) - sum(diag(shared))) / prod(dim(y), dim(y) - 1)
  }
  for (density in c(0.01, 0.6)) {
    y <- matrix(stats::rexp(600 * 350) * (stats::runif(600 * 350) < density), 600)
    values <- withr::with_options(list(exchnet.threads = 2), engine_formula(y, cycle))
    expect_each_close(
      c(values$estimate, values$rows[590], values$columns[17]),
      c(by_algebra(t(y)), by_algebra(t(y[-590, ])), by_algebra(t(y[, -17])))
    )
    single <- withr::with_options(list(exchnet.threads = 1), engine_formula(y, cycle))
    expect_identical(single, values)
    portable <- withr::with_options(list(exchnet.vectorised = FALSE), engine_formula(y, cycle))
    expect_each_close(portable, values)
  }
})

test_that("permuting rows and columns only permutes the leave-one-out values", {
  withr::local_seed(7)
  y <- replace(random_web(37, 41, "fractions"), sample(37 * 41, 100), NA)
  rows <- sample(37)
  columns <- sample(41)
  for (trial in 1:4) {
    text <- random_product(3, 3)
    values <- engine_formula(y, text)
    expect_each_close(
      engine_formula(y[rows, columns], text),
      list(values$estimate, values$rows[rows], values$columns[columns])
    )
  }
})

test_that("a network of ten billion dyads is never made dense", {
  withr::local_seed(8)
  size <- 1e5
  y <- Matrix::sparseMatrix(sample(size, 2e4, TRUE), sample(size, 2e4, TRUE), x = 1,
                            dims = c(size, size))
  sums <- Matrix::rowSums(y)
  wanted <- (sum(sums^2) - sum(y^2)) / (size^2 * (size - 1))
  expect_each_close(engine_formula(y, "Y[1,1] * Y[1,2]")$estimate, wanted)
  expect_identical(unname(engine_formula(y, "Y[1,1] * Y[1,2] * Y[2,1] * Y[2,2]")$estimate), 0)
})

test_that("too many cycles are refused before they are counted", {
  hub <- Matrix::sparseMatrix(rep(1, 2e6), seq_len(2e6), x = 1, dims = c(3, 2e6))
  expect_error(motif_frequencies(hub), class = "exchnet_error_limit")
})

test_that("a large mask is summed from its density only where that is right", {
  withr::local_seed(41)
  y <- matrix(stats::rbinom(600 * 700, 1, 0.05), 600)
  cycles <- function(y) {
    shared <- tcrossprod(y)
    shared <- shared * (shared - 1)
    rowSums(shared) - diag(shared)
  }
  chances <- list(
    scattered = 0.3, by_row = rep(c(0.2, 0.4), 300),
    checked = 0.3 + 0.2 * outer(rep(c(-1, 1), 300), rep(c(-1, 1), 350))
  )
  for (name in names(chances)) {
    seen <- matrix(stats::runif(length(y)) > chances[[name]], 600)
    held <- cycles(y * seen)
    possible <- cycles(seen * 1)
    expect_each_close(
      engine_formula(replace(y, !seen, NA), "Y[1,1] * Y[1,2] * Y[2,1] * Y[2,2]")[1:2],
      c(sum(held) / sum(possible), (sum(held) - 2 * held) / (sum(possible) - 2 * possible)),
      tolerance = if (name == "scattered") 2e-4 else 1e-9
    )
  }
})

test_that("pairs that share few neighbours are still counted in the densest patterns", {
  withr::local_seed(42)
  cells <- sprintf("Y[%d,%d]", rep(1:3, 3), rep(1:3, each = 3))
  for (trial in 1:8) {
    y <- random_web(6, 6, "fractions")
    y[4:6, ] <- y[4:6, ] * stats::rbinom(18, 1, 0.5)
    y[1:3, 1:3] <- y[1:3, 1:3] + 1
    kept <- cells[(1 + trial %% 2):9]
    if (trial > 4) kept <- paste0(kept, "^", sample(2, length(kept), TRUE))
    text <- paste(kept, collapse = " * ")
    expect_each_close(engine_formula(y, text), brute_formula(y, 3, 3, text))
  }
})

test_that("a mask of sampled rows and columns gives what its dyads as NA give", {
  withr::local_seed(43)
  for (trial in 1:10) {
    x <- observe_dyads(as_network(random_web(6, 7), type = "bipartite"), "node", rho = 0.5)
    text <- random_product(2, 3)
    expect_each_close(engine_formula(x, text), brute_formula(as.matrix(x), 2, 3, text))
    counts <- function(x) suppressMessages(motif_positions(x, 4))
    expect_each_close(counts(x), counts(as.matrix(x)), floor = 1)
  }
})
