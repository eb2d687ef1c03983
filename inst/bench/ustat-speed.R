# heterogeneity() and ustat() against plain R, as whole calls with default arguments.
# Usage: Rscript inst/bench/ustat-speed.R [heterogeneity] [kernels] [sparse]
library(exchnet)

parts <- commandArgs(TRUE)
if (length(parts) == 0) parts <- c("heterogeneity", "kernels", "sparse")
set.seed(1)
cat("BLAS:", extSoftVersion()[["BLAS"]], "\n")

seconds <- function(call, times = 3, repeats = 1) {
  elapsed <- function() system.time(for (k in seq_len(repeats)) call())[["elapsed"]]
  min(replicate(times, elapsed())) / repeats
}
on_threads <- function(call, ...) {
  vapply(1:2, function(threads) {
    old <- options(exchnet.threads = threads)
    on.exit(options(old))
    seconds(call, ...)
  }, 1)
}
report <- function(job, theirs, ours) {
  cat(sprintf(
    "%-42s R %.3f s; 1 thread %.3f s (x %.1f); 2 threads %.3f s (x %.1f)\n",
    job, theirs, ours[1], theirs / ours[1], ours[2], theirs / ours[2]
  ))
}
uneven_means <- function(size) outer(2 * runif(size), 2 * runif(size))

# F2 and its jackknife variance, from margins and two matrix-vector products.
plain_f2 <- function(y) {
  m <- nrow(y)
  n <- ncol(y)
  squares <- y * y
  r <- rowSums(y)
  k <- colSums(y)
  r2 <- rowSums(squares)
  k2 <- colSums(squares)
  ratio <- function(total, rows, columns, cells, m) {
    (m - 1) * (rows - cells) / (total^2 - rows - columns + cells)
  }
  by_row <- ratio(
    sum(r) - r, sum(r^2) - r^2, sum(k^2) - 2 * drop(y %*% k) + r2, sum(r2) - r2, m - 1
  )
  by_column <- ratio(sum(r) - k, sum(r^2) - 2 * drop(r %*% y) + k2, sum(k^2) - k^2, sum(r2) - k2, m)
  c(
    ratio(sum(r), sum(r^2), sum(k^2), sum(r2), m),
    var(by_row) * (m - 1)^2 / m + var(by_column) * (n - 1)^2 / n
  )
}

# The paper's formulas (24) and Appendix I, forming only the one matrix product that cannot be
# avoided. `sum_of(a, b)` adds up the entries of t(a) %*% b, and `trace_of(a, b)` its diagonal.
paper_estimates <- function(y, product) {
  sum_of <- function(a, b) sum(rowSums(a) * rowSums(b))
  trace_of <- function(a, b) sum(a * b)
  m <- nrow(y)
  n <- ncol(y)
  squares <- y * y
  falling <- squares - y
  gram <- product(y)
  cells <- sum(squares)
  in_rows <- sum(gram)
  in_columns <- sum(colSums(y)^2)
  paths <- sum(gram %*% colSums(y)) - sum_of(squares, y) - sum_of(t(squares), t(y)) +
    trace_of(squares, y)
  cycles <- sum(gram^2) - sum_of(squares, squares) - sum_of(t(squares), t(squares)) +
    trace_of(squares, squares)
  c(
    (in_rows - cells) / (n - 1),
    (sum(y)^2 - in_rows - in_columns + cells) / ((m - 1) * (n - 1)),
    (in_columns - cells) / (m - 1),
    (sum_of(falling, falling) - trace_of(falling, falling)) / (n - 1),
    sum(y),
    (sum_of(falling, y) - trace_of(falling, y)) / (n - 1),
    (paths - cycles) / ((m - 1) * (n - 1))
  ) / (m * n)
}

if ("heterogeneity" %in% parts) {
  y <- matrix(rpois(16e6, uneven_means(4000)), 4000)
  for (mode in c("integer", "double")) {
    storage.mode(y) <- mode
    ours <- function() heterogeneity(y, type = "bipartite")
    stopifnot(isTRUE(all.equal(plain_f2(y), c(coef(ours())[[1]], vcov(ours())[[1]]))))
    report(paste("F2, 4000 x 4000,", mode), seconds(function() plain_f2(y)), on_threads(ours, 5))
    before <- gc(reset = TRUE)[2, 6]
    ours()
    cat(sprintf("  R's memory grew by %.0f MB\n", gc()[2, 6] - before))
  }
  web <- matrix(rnbinom(13 * 22, size = 1, mu = 2), 13)
  samples <- list(rnorm(13), rnorm(22))
  calls <- list(
    function() heterogeneity(web), function() t.test(samples[[1]]),
    function() t.test(samples[[1]], samples[[2]])
  )
  # In turns, so that a slow spell of the machine falls on all three.
  small <- apply(replicate(15, vapply(calls, seconds, 1, times = 1, repeats = 2000)), 1, min)
  cat(sprintf(
    "13 x 22: %.0f microseconds, or %.1f one-sample and %.1f two-sample t.test() calls\n",
    1e6 * small[1], small[1] / small[2], small[1] / small[3]
  ))
}

if ("kernels" %in% parts) {
  # The reference BLAS skips zeros in the second form only.
  products <- list(crossprod = crossprod, tcrossprod = function(y) tcrossprod(t(y)))
  means <- uneven_means(2000)
  inputs <- list("0/1" = rbinom(4e6, 1, means / 4), counts = rpois(4e6, means))
  for (name in names(inputs)) {
    y <- matrix(as.double(inputs[[name]]), 2000)
    ours <- function() ustat(y, paste0("h", 1:7), type = "bipartite")
    estimates <- unname(coef(ours()))
    times <- on_threads(ours, 2)
    for (form in names(products)) {
      theirs <- system.time(wanted <- paper_estimates(y, products[[form]]))[["elapsed"]]
      stopifnot(isTRUE(all.equal(wanted, estimates)))
      report(sprintf("h1 to h7, 2000 x 2000, %s, %s", name, form), theirs, times)
    }
  }
}

if ("sparse" %in% parts) {
  for (links in c(1e5, 1e6, 1e7)) {
    size <- links / 20
    y <- Matrix::sparseMatrix(
      sample(size, links, TRUE), sample(2 * size, links, TRUE),
      x = 1 + rpois(links, 1), dims = c(size, 2 * size)
    )
    time <- seconds(function() ustat(y, paste0("h", 1:6)))
    # Linux keeps the peak of the whole process, which includes R and the input.
    status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
    peak <- as.numeric(gsub("\\D", "", c(grep("^VmHWM", status, value = TRUE), "")[1])) / 1000
    cat(sprintf("h1 to h6, %.0e links: %.3f s, peak %.0f MB\n", links, time, peak))
  }
}
