# What the scripts on real sites share. Their first argument is a file of EuPPollNet's visits, with
# the columns study, site, habitat, latitude, date, plant, insect and visits.
library(exchnet)
options(width = 200)
arguments <- commandArgs(TRUE)
visits <- utils::read.csv(arguments[1])
sites <- suppressMessages(as_network(
  visits, "plant", "insect", "visits", c("study", "site"), "bipartite", samples = "date"
))
dates <- network_table(sites)$samples

# A web as it would be read from those dates alone.
of_dates <- function(site, kept) {
  web <- exchnet:::network_of_units(site, kept)
  values <- as.matrix(web)
  web[rowSums(values) > 0, colSums(values) > 0]
}
bare <- function(web) as_network(as.matrix(web), type = "bipartite", margins = character())

report <- function(title, columns) {
  cat("\n", title, "\n", sep = "")
  print(round(as.data.frame(columns, optional = TRUE), 3))
}

run_parts <- function(parts) {
  for (name in if (length(arguments) > 1) arguments[-1] else names(parts)) {
    set.seed(1)
    parts[[name]]()
  }
}
