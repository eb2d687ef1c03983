# read_network() against data.table::fread() alone, on tables of 10 million pairs, with 2 threads.
# Usage: Rscript inst/bench/read-speed.R [pairs]
library(exchnet)

pairs <- as.numeric(c(commandArgs(TRUE), 1e7)[1])
set.seed(1)
ids <- list(from = sample(2e5, pairs, TRUE), to = sample(5e4, pairs, TRUE))
tables <- list(
  "numeric ids, counts" = function() c(ids, list(weight = rpois(pairs, 2) + 1L)),
  "names, ratings" = function() {
    list(
      from = paste("user", 1:2e5)[ids$from], to = paste("film", 1:5e4)[ids$to],
      weight = sample(10, pairs, TRUE) / 2
    )
  }
)
fastest <- function(call) min(replicate(3, system.time(call())[["elapsed"]]))

for (name in names(tables)) {
  file <- tempfile(fileext = ".csv")
  data.table::fwrite(tables[[name]](), file)
  ours <- function() suppressMessages(read_network(file, type = "bipartite"))
  seconds <- c(fastest(function() data.table::fread(file, nThread = 2)), fastest(ours))
  cat(sprintf(
    "%-20s fread %.2f s, read_network %.2f s, ratio %.1f, network %.0f MB\n",
    name, seconds[1], seconds[2], seconds[2] / seconds[1], object.size(ours()) / 1e6
  ))
  unlink(file)
}
