# The tables of ?site_intervals.
# Usage: Rscript inst/bench/site-calibration.R visits.csv [part ...]
# site-common.R describes the file.
# The parts are halves, pairs, species, power, standard, simulated, nodes, completeness and modules.
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
common <- new.env()
sys.source(file.path(dirname(script), "site-common.R"), common)
sites <- common$sites
dates <- common$dates
of_dates <- common$of_dates
bare <- common$bare
report <- common$report
tuned <- network_table(sites)$study %in% c("15_Magrach", "22_Kallnik", "31_Roberts", "7_Scheper")

# Two disjoint random sets of `size` dates; of half the dates if it is 0.
split_site <- function(site, size) {
  order <- sample(length(site$samples$names))
  if (size == 0) size <- length(order) %/% 2
  list(of_dates(site, order[seq_len(size)]), of_dates(site, order[size + seq_len(size)]))
}
with_dates <- function(size, among) which(among & dates >= if (size == 0) 8 else 2 * size)

# Welch's test on the estimates' own scale. It is NA if a web has no interval.
differ <- function(a, b) {
  variances <- cbind(diag(vcov(a)), diag(vcov(b)))
  df <- rowSums(variances)^2 / rowSums(variances^2 / cbind(a$df, b$df))
  abs(coef(a) - coef(b)) > stats::qt(0.975, df) * sqrt(rowSums(variances))
}
rejections <- function(pairs, measure) {
  found <- do.call(cbind, lapply(pairs, function(pair) {
    differ(measure(pair[[1]]), measure(pair[[2]]))
  }))
  c(rowMeans(found, na.rm = TRUE), no_interval = mean(is.na(found)))
}

clumped_site <- function(rows, columns, visits) {
  means <- outer(rlnorm(rows), rlnorm(columns, 0, 1.3)) * rlnorm(rows * columns)
  means * visits / sum(means)
}
# Each date has its own weather, each species its own day, and each cell its own burst.
clumped_survey <- function(means, dates, cell_size) {
  counts <- replicate(dates, {
    day <- rgamma(1, 4, 4) * outer(rexp(nrow(means)), rexp(ncol(means)))
    array(rnbinom(length(means), cell_size, mu = means * day), dim(means))
  })
  seen <- data.frame(which(counts > 0, arr.ind = TRUE), visits = counts[counts > 0])
  as_network(seen, 1, 2, "visits", type = "bipartite", samples = "dim3")
}

parts <- list()

parts$halves <- function() {
  for (held_out in c(FALSE, TRUE)) {
    columns <- list()
    for (size in c(2, 3, 4, 0)) {
      pairs <- lapply(sites[rep_len(with_dates(size, tuned != held_out), 600)], split_site, size)
      name <- if (size == 0) "half" else size
      columns[[paste("dates", name)]] <- rejections(pairs, network_indices)
      columns[[paste("bare", name)]] <- rejections(pairs, function(web) network_indices(bare(web)))
    }
    report(paste("False differences;", if (held_out) "other studies" else "tuned on"), columns)
  }
}

# The package's own test of two sites, which uses the limits and not the standard errors.
parts$pairs <- function() {
  indices <- names(coef(network_indices(sites[[1]], replicates = 0)))
  report("compare_networks() on halves; other studies", sapply(c(2, 3, 4), function(size) {
    pairs <- lapply(sites[rep_len(with_dates(size, !tuned), 600)], split_site, size)
    found <- sapply(pairs, function(pair) {
      tidy(compare_networks(pair, statistic = indices, replicates = 19))$p.value
    })
    stats::setNames(rowMeans(found <= 0.05, na.rm = TRUE), indices)
  }))
}

parts$species <- function() {
  pairs <- lapply(sites[rep_len(with_dates(0, TRUE), 215)], split_site, 0)
  species <- function(measure) rejections(pairs, function(web) measure(web, over = "samples"))
  report("False differences over samples", cbind(rate = c(
    species(function(web, over) weight_moments(web, 2, over = over)),
    species(function(web, over) motif_frequencies(web, 4, over = over))
  )))
}

parts$power <- function() {
  rich <- with_dates(0, TRUE)
  study <- network_table(sites)$study
  report("Halves of two sites told apart", sapply(c(one_study = TRUE, two = FALSE), function(same) {
    rejections(lapply(rep_len(rich, 300), function(site) {
      others <- setdiff(rich[(study[rich] == study[site]) == same], site)
      both <- c(site, others[sample.int(length(others), 1)])
      lapply(sites[both], function(own) split_site(own, min(dates[both]) %/% 2)[[1]])
    }), network_indices)
  }))
}

parts$standard <- function() {
  pairs <- lapply(sites[rep_len(with_dates(0, TRUE), 129)], split_site, 0)
  indices <- c("connectance", "nodf", "h2", "modularity", "generality", "interaction_diversity")
  standards <- list(samples = 3, visits = 60, coverage = 0.3)
  report("False differences at a standard effort", sapply(names(standards), function(name) {
    rejections(pairs, function(web) network_indices(web, indices, standards[name]))
  }))
}

parts$simulated <- function() {
  report("Coverage on clumped visits; five sites of 300 surveys each", sapply(
    c("3 dates" = 3, "5 dates" = 5, "10 dates" = 10, "20 dates" = 20),
    function(dates) {
      rowMeans(replicate(5, {
        means <- clumped_site(15, 35, 60)
        found <- replicate(300, network_indices(clumped_survey(means, dates, 0.7)), FALSE)
        truth <- rowMeans(sapply(found, coef), na.rm = TRUE)
        covered <- sapply(lapply(found, confint), function(at) at[, 1] <= truth & truth <= at[, 2])
        rowMeans(covered, na.rm = TRUE)
      }))
    }
  ))
}

parts$nodes <- function() {
  pairs <- lapply(sites[rep_len(with_dates(0, TRUE), 129)], split_site, 0)
  report("False differences of the nodes that have intervals in both halves", sapply(
    list(dates = identity, bare = bare),
    function(form) {
      both <- do.call(rbind, lapply(pairs, function(pair) {
        merge(node_indices(form(pair[[1]])), node_indices(form(pair[[2]])), 1:3)
      }))
      # Each estimate's reach toward the other, combined as independent errors are.
      higher <- both$estimate.x > both$estimate.y
      reach <- cbind(
        ifelse(higher, both$conf.low.x, both$conf.high.x) - both$estimate.x,
        ifelse(higher, both$conf.high.y, both$conf.low.y) - both$estimate.y
      )
      apart <- abs(both$estimate.x - both$estimate.y) > sqrt(rowSums(reach^2))
      tapply(apart, both$term, mean, na.rm = TRUE)
    }
  ))
}

parts$completeness <- function() {
  rich <- with_dates(0, TRUE)
  ratios <- sapply(sites[rich], function(site) {
    rowMeans(replicate(10, {
      order <- sample(length(site$samples$names))
      size <- length(order) %/% 2
      half <- of_dates(site, order[seq_len(size)])
      added <- of_dates(site, order[seq_len(2 * size)])$facts$links - half$facts$links
      predicted <- sapply(list(half, bare(half)), function(web) coef(completeness(web, 2))["links"])
      (predicted - half$facts$links) / added
    }))
  })
  rownames(ratios) <- c("dates", "bare")
  report("Links predicted over links added", apply(ratios, 1, quantile, c(0.1, 0.5, 0.9)))
  pairs <- lapply(sites[rep_len(rich, 215)], split_site, 0)
  report("False differences", sapply(c("at 2" = 2, "at Inf" = Inf), function(at) {
    rejections(pairs, function(web) completeness(web, at))
  }))
}

parts$modules <- function() {
  webs <- lapply(c(Safariland = "Safariland", small1976 = "small1976", memmott1999 = "memmott1999"),
                 function(name) as.matrix(example_network(name)))
  product <- function(web) outer(rowSums(web), colSums(web)) / sum(web)
  clumped <- function(size) function(web) rnbinom(length(web), size, mu = product(web))
  makers <- list(
    poisson = clumped(1e6), "negative binomial 1" = clumped(1),
    "negative binomial 0.2" = clumped(0.2),
    lognormal = function(web) rpois(length(web), product(web) * rlnorm(length(web), -1.125, 1.5)),
    shuffled = sample, presence = function(web) rpois(length(web), product(web)) > 0
  )
  rate <- function(make) mean(replicate(100, find_modules(make(), replicates = 99)$p.value <= 0.05))
  report("Modules found where there are none", sapply(webs, function(web) {
    sapply(makers, function(make) rate(function() array(make(web), dim(web))))
  }))
  report("Three planted modules found, by how much likelier a visit is inside", sapply(
    c("3" = 3, "8" = 8),
    function(ratio) {
      sapply(c(poisson = 1e6, "negative binomial 1" = 1), function(size) {
        rate(function() {
          inside <- outer(rep(1:3, 8), rep(1:3, 14), "==")
          means <- outer(rlnorm(24, 0, 0.7), rlnorm(42, 0, 0.7)) * ifelse(inside, ratio, 1)
          array(rnbinom(24 * 42, size, mu = 800 * means / sum(means)), dim(means))
        })
      })
    }
  ))
}

common$run_parts(parts)
