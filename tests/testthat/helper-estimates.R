# A matrix's mean and mean square with their leave-one-out values, by really deleting each node.
deleted_moments <- function(y, ..., more = list()) {
  moments <- function(y) c(a = mean(y), b = mean(y^2))
  rows <- t(vapply(seq_len(nrow(y)), function(i) moments(y[-i, ]), numeric(2)))
  columns <- t(vapply(seq_len(ncol(y)), function(j) moments(y[, -j]), numeric(2)))
  parts <- c(node_parts(list(rows = rows, columns = columns)), more)
  new_estimates(moments(y), parts, jackknife_method, ...)
}

small_counts <- function(rows = 7, columns = 11) {
  matrix(stats::rpois(rows * columns, 3), rows)
}

moments_of_large <- function(x) {
  if (nrow(x) < 3) abort_input("This web is too small.")
  deleted_moments(as.matrix(x))
}

# A function that draws a matrix with F2 = 3 and G2 = 2.
calibration_webs <- function(weights, family = "poisson", lambda = 1) {
  quantiles <- function(moment) {
    switch(weights,
      gamma = function(u) stats::qgamma(u, 1 / (moment - 1)),
      lognormal = function(u) stats::qlnorm(u, sdlog = sqrt(log(moment)))
    )
  }
  model <- if (weights == "power") {
    bedd_model(lambda, F2 = 3, G2 = 2, family = family)
  } else {
    bedd_model(lambda, f = quantiles(3), g = quantiles(2), family = family)
  }
  function(rows, columns) unname(as.matrix(draw_network(model, c(rows, columns))))
}

seen_only <- function(web) web[rowSums(web) > 0, colSums(web) > 0]

rejection_rate <- function(replicates, test) mean(replicate(replicates, test()$p.value) <= 0.05)

# The largest rate that a test of the right size shows in all but 1 run of 200.
size_bound <- function(replicates) stats::qbinom(0.995, replicates, 0.05) / replicates

# The least rate that an interval of that coverage, or a test of that power, shows in all but 1 run
# of 200.
least_rate <- function(replicates, rate) stats::qbinom(0.005, replicates, rate) / replicates

# The share of webs whose `limits()`, a matrix with a row for each term, hold the truth.
coverage_rate <- function(replicates, truth, limits) {
  runs <- replicate(replicates, limits())
  rowMeans(rbind(runs[, 1, ] <= truth & truth <= runs[, 2, ]))
}
