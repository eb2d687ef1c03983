# The error rates of the one-mode indices in ?site_intervals.
# Usage: Rscript one-mode-indices.R [coverage] [size]
library(exchnet)
options(width = 200, cli.progress_show_after = Inf)
streams <- example_network("layer2010")
real <- lapply(
  c(
    lake = list(example_network("tuesday_lake")),
    streams[c("Old Lodge", "Duddon Pike Beck", "Hardknott Gill")],
    blogs = list(example_network("french_blogs")[1:60, ])
  ),
  function(x) unname(as.matrix(x))
)
# A directed network in which most ties are returned.
set.seed(1)
real$friends <- real$blogs * stats::rbinom(length(real$blogs), 1, 0.75)
type_of <- function(y) if (isSymmetric(y)) "undirected" else "directed"

# Each real link has a rate, each date its weather, each species its activity on that date, and each
# pair a burst of its own. Six dates see about two thirds of the links.
surveyor <- function(y) {
  type <- type_of(y)
  ends <- which(y > 0 & (type == "directed" | upper.tri(y)), arr.ind = TRUE)
  rates <- stats::rlnorm(nrow(ends), -1, 1)
  function(dates) {
    seen <- do.call(rbind, lapply(seq_len(dates), function(date) {
      activity <- stats::rgamma(nrow(y), 4, 4)
      means <- rates * stats::rgamma(1, 6, 6) * activity[ends[, 1]] * activity[ends[, 2]]
      data.frame(ends, date, count = stats::rnbinom(length(means), 1, mu = means))
    }))
    suppressMessages(as_network(seen, "row", "col", "count", type = type, samples = "date"))
  }
}

coverage <- function(surveys = 150) {
  forms <- list(
    dates = identity, counts = function(x) as_network(as.matrix(x), type = x$type),
    presence = function(x) as_network(as.matrix(x) > 0, type = x$type)
  )
  rows <- list()
  for (name in names(real)) {
    survey <- surveyor(real[[name]])
    for (dates in c(3, 10)) {
      drawn <- replicate(surveys, survey(dates), simplify = FALSE)
      for (form in names(forms)) {
        all <- tidy(network_indices(lapply(drawn, forms[[form]])))
        truth <- stats::ave(all$estimate, all$term, FUN = function(own) mean(own, na.rm = TRUE))
        covers <- all$conf.low <= truth & truth <= all$conf.high
        rows[[length(rows) + 1]] <- data.frame(name, dates, form, term = all$term, covers)
      }
    }
  }
  rows <- do.call(rbind, rows)
  rate <- function(by) round(tapply(rows$covers, rows[by], mean, na.rm = TRUE), 2)
  print(stats::ftable(rate(c("form", "dates", "name", "term"))))
  print(stats::ftable(rate(c("form", "dates", "term"))))
  cat("Without an interval:\n")
  print(round(tapply(is.na(rows$covers), rows[c("form", "term")], mean), 2))
}

# Webs without modules: the real cells shuffled, or counts from the product of the real degrees.
size <- function(webs = 60) {
  fold <- function(z, y) if (isSymmetric(y)) z * upper.tri(z) + t(z * upper.tri(z)) else z
  product <- function(y, size) {
    means <- 2 * outer(rowSums(y), colSums(y)) / sum(y)
    array(stats::rnbinom(length(y), size, mu = means), dim(y))
  }
  nulls <- list(
    shuffled = function(y) array(sample(y), dim(y)),
    presence = function(y) 1 * (product(y, 1e6) > 0),
    poisson = function(y) product(y, 1e6), clumped = function(y) product(y, 0.3)
  )
  print(round(sapply(nulls, function(draw) {
    vapply(real, function(y) {
      mean(replicate(webs, {
        x <- suppressMessages(as_network(fold(draw(y), y), type = type_of(y)))
        find_modules(x, replicates = 39)$p.value <= 0.05
      }))
    }, 0)
  }), 3))
}

for (part in if (length(commandArgs(TRUE)) > 0) commandArgs(TRUE) else c("coverage", "size")) {
  set.seed(1)
  match.fun(part)()
}
