# The size of test_homogeneity() at 0.05, for rows that were watched for 1 to 10 hours.
library(exchnet)
set.seed(1)
cases <- merge(
  data.frame(
    rows = c(18, 18, 60, 60, 500), columns = c(35, 35, 200, 100, 1000),
    mean = c(0.12, 1.5, 0.12, 1, 0.01)
  ),
  data.frame(values = c("poisson", "overdispersed", "presence"))
)
cases$rejects <- do.call(mapply, c(function(rows, columns, mean, values) {
  p <- replicate(if (rows > 100) 100 else 300, {
    hours <- stats::runif(rows, 1, 10)
    means <- outer(hours / 5.5, mean * stats::rexp(columns))
    size <- if (values == "overdispersed") 0.5 else 1e6
    y <- matrix(stats::rnbinom(length(means), size, mu = means), rows)
    if (values == "presence") y <- 1 * (y > 0)
    x <- as_network(y, type = "bipartite", effort = list(rows = hours))
    test_homogeneity(x, replicates = 99)$p.value
  })
  base::mean(p <= 0.05)
}, cases))
print(cases, digits = 2)
