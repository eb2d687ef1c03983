# turnover(): its speed against bipartite, and its test on real sites.
# Usage: Rscript inst/bench/turnover.R visits.csv
# The file holds EuPPollNet's visits, with the columns study, site, date, plant, insect and visits.
library(exchnet)

set.seed(1)
visits <- read.csv(commandArgs(TRUE)[1])
visits$date <- as.Date(visits$date)
visits <- visits[!is.na(visits$date), ]
sites <- split(visits, visits[c("study", "site")], drop = TRUE)
webs_by <- function(rows, by, ...) {
  suppressMessages(as_network(rows, "plant", "insect", "visits", by = by, type = "bipartite", ...))
}

# A row for each comparison, with the p-value of each term by presence and by weight.
p_values <- function(parts) {
  t(vapply(Filter(length, parts), function(rows) {
    webs <- webs_by(rows, "part", samples = "date")
    c(turnover(webs)$p.value, turnover(webs, binary = FALSE)$p.value)
  }, c(S = 1, WN = 1, OS = 1, ST = 1, w.S = 1, w.WN = 1, w.OS = 1, w.ST = 1)))
}
report <- function(title, parts) {
  p <- p_values(parts)
  cat("\n", title, ": share of ", nrow(p), " comparisons with p <= 0.05\n", sep = "")
  print(round(colMeans(p <= 0.05), 3))
}
dealt <- function(rows, share) {
  dates <- sample(unique(rows$date))
  rows$part <- rows$date %in% dates[seq_len(length(dates) * share)]
  rows
}
rich <- Filter(function(rows) length(unique(rows$date)) >= 8, sites)
cat(length(rich), "sites have 8 dates or more.\n")
report("Split halves", lapply(rep(rich, 20), dealt, 1 / 2))
report("A third of the dates against the rest", lapply(rep(rich, 20), dealt, 1 / 3))
months <- function(rows, least) {
  rows$part <- format(rows$date, "%m")
  rows <- rows[rows$part %in% c("05", "08"), ]
  dates <- table(factor(unique(rows[c("part", "date")])$part, c("05", "08")))
  if (all(dates >= least)) rows
}
for (least in c(2, 4)) {
  report(paste("May against August,", least, "dates or more each"), lapply(sites, months, least))
}

if (requireNamespace("bipartite", quietly = TRUE)) {
  webs <- lapply(sample(webs_by(visits, c("study", "site")), 50), as.matrix)
  stacked <- bipartite::webs2array(webs)
  cpu <- function(code) sum(system.time(code)[1:2])
  for (binary in c(TRUE, FALSE)) {
    ours <- cpu(for (k in 1:10) found <- turnover(webs, binary, type = "bipartite")) / 10
    theirs <- cpu(peer <- bipartite::betalinkr_multi(stacked, binary = binary))
    gap <- max(abs(found$estimate - c(t(peer[c("S", "WN", "OS", "ST")]))))
    cat(sprintf(
      "\n50 webs, binary = %s: %.3f s of CPU against %.1f s, %.0f times; largest difference %.1g\n",
      binary, ours, theirs, theirs / ours, gap
    ))
  }
}
