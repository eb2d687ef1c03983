# The tables of ?comparison_calibration.
# Usage: Rscript inst/bench/compare-calibration.R visits.csv [part ...]
# site-common.R describes the file. The parts are nulls, motifs, gradients, sizes, power, seeds and
# speed; the last needs bipartite.
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
common <- new.env()
sys.source(file.path(dirname(script), "site-common.R"), common)
sites <- common$sites
dates <- common$dates
of_dates <- common$of_dates
bare <- common$bare
report <- common$report
study <- network_table(sites)$study
indices <- names(coef(network_indices(sites[[1]], replicates = 0)))
pick <- function(items, count) items[sample.int(length(items), count)]

# Each design gives `webs`, and their `groups` and `cluster`.
less_effort <- function(count, poor) {
  function() {
    studies <- names(which(table(study[dates >= 3]) >= count))
    among <- which(dates >= 3 & (count > 25 | study == pick(studies, 1)))
    groups <- seq_len(count) <= poor
    webs <- Map(function(site, is_poor) {
      own <- length(site$samples$names)
      if (is_poor) of_dates(site, sample(own, ceiling(own / 3))) else site
    }, sites[pick(among, count)], groups)
    list(webs = webs, groups = groups, cluster = seq_len(count))
  }
}
junk_studies <- function(treated) {
  function() {
    studies <- pick(unique(study), 6)
    chosen <- unlist(lapply(studies, function(own) pick(which(study == own & dates >= 2), 4)))
    cluster <- match(study[chosen], studies)
    list(webs = sites[chosen], groups = cluster <= treated, cluster = cluster)
  }
}
# Each site gives two webs: its early dates and its late ones.
junk_sites <- function(treated) {
  function() {
    webs <- lapply(sites[pick(which(dates >= 4), 30)], function(site) {
      own <- seq_along(site$samples$names)
      lapply(split(own, own > max(own) / 2), of_dates, site = site)
    })
    cluster <- rep(1:30, each = 2)
    list(webs = unlist(webs, FALSE), groups = cluster <= treated, cluster = cluster)
  }
}
designs <- list(
  "effort 3+3" = less_effort(6, 3), "effort 2+4" = less_effort(6, 2),
  "effort 15+15" = less_effort(30, 15), "effort 6+24" = less_effort(30, 6),
  "junk 3+3" = junk_studies(3), "junk 2+4" = junk_studies(2), "junk 15+15" = junk_sites(15),
  "junk 6+24" = junk_sites(6)
)

# The p-values of both functions, on the same subsamples. Few are taken, to save time.
both_tests <- function(design, statistic, regressed = TRUE) {
  compared <- compare_networks(
    design$webs,
    statistic = statistic, groups = design$groups, cluster = design$cluster, thinnings = 10,
    replicates = 199
  )
  values <- compared$values[, regressed, drop = FALSE]
  values[, colnames(values) == "F2"] <- log(values[, colnames(values) == "F2"])
  labels <- data.frame(design[c("groups", "cluster")])
  fit <- tidy(regress_networks(design$webs, values ~ groups, labels, cluster = "cluster"))
  p <- function(table, by) table$p.value[match(colnames(values), table[[by]])]
  permuted <- stats::setNames(p(tidy(compared), "term"), colnames(values))
  cbind(
    compare = c(permuted, any = compared$p.value),
    regress = c(p(fit[fit$term == "groupsTRUE", ], "response"), NA)
  )
}
null_rates <- function(replicates, ...) {
  rates <- sapply(designs, simplify = "array", function(design) {
    found <- lapply(seq_len(replicates), function(replicate) {
      tryCatch(both_tests(design(), ...), exchnet_error = function(error) NULL)
    })
    rowMeans(simplify2array(Filter(length, found)) <= 0.05, na.rm = TRUE, dims = 2)
  })
  for (test in colnames(rates)) report(paste("False findings of", test), rates[, test, ])
}

parts <- list()
parts$nulls <- function() null_rates(300, c("F2", indices))
parts$motifs <- function() null_rates(400, "motifs", paste0("motif", 1:7))

# Junk gradients, and whether the mean of all sites lies in the interval of a few.
parts$gradients <- function() {
  values <- compare_networks(
    sites[dates >= 2],
    statistic = c("F2", indices), groups = rep_len(1:2, sum(dates >= 2)), thinnings = 30,
    replicates = 19
  )$values
  values <- values[rowSums(!is.na(values)) > 0, ]
  values[, "F2"] <- log(values[, "F2"])
  truth <- colMeans(values, na.rm = TRUE)
  rates <- sapply(c("6 sites" = 6, "30 sites" = 30), simplify = "array", function(count) {
    rowMeans(na.rm = TRUE, dims = 2, replicate(300, {
      chosen <- sample(rownames(values), count, replace = TRUE)
      gradient <- data.frame(x = rexp(count))
      fit <- regress_networks(unname(sites[chosen]), values[chosen, ] ~ x, gradient)
      slopes <- tidy(fit)
      line <- predict(fit, data.frame(x = 1), interval = "confidence")
      cbind(
        "False slopes" = stats::setNames(slopes$p.value[slopes$term == "x"] <= 0.05, names(truth)),
        "Coverage of the line" = line$conf.low <= truth & truth <= line$conf.high
      )
    }))
  })
  for (rate in colnames(rates)) report(rate, rates[, rate, ])
}

parts$sizes <- function() {
  weights <- function(moment) function(u) qlnorm(u, sdlog = sqrt(log(moment)))
  model <- bedd_model(1, f = weights(3), g = weights(2))
  found <- replicate(1000, {
    webs <- lapply(rep(list(c(13, 22), c(64, 96)), c(3, 12)), draw_network, model = model)
    compare_networks(webs, groups = rep(1:2, c(3, 12)), thinnings = 30, replicates = 499)$p.value
  })
  cat("\nThree small webs against twelve large ones:", mean(found <= 0.05), "\n")
}

habitats <- sites[study == "7_Scheper"]

parts$power <- function() {
  habitat <- network_table(habitats)$habitat
  report("Two real habitats told apart", sapply(c("6 + 6" = 6, "15 + 15" = 15), function(count) {
    rowMeans(simplify2array(replicate(100, simplify = FALSE, {
      chosen <- unlist(lapply(split(seq_along(habitat), habitat), pick, count))
      groups <- habitat[chosen] == habitat[1]
      design <- list(webs = habitats[chosen], groups = groups, cluster = seq_along(chosen))
      both_tests(design, c("F2", indices))[, "compare"]
    })) <= 0.05, na.rm = TRUE)
  }))
}

parts$seeds <- function() {
  groups <- network_table(habitats)$habitat
  report("p-values of 20 seeds", sapply(list(dates = identity, bare = bare), function(form) {
    p <- sapply(1:20, function(seed) {
      set.seed(seed)
      compare_networks(lapply(habitats, form), groups = groups)$p.value
    })
    c(least = min(p), most = max(p), ratio = max(p) / min(p))
  }))
}

parts$speed <- function() {
  ours <- system.time(suppressMessages({
    webs <- read_network(
      common$arguments[1],
      from = "plant", to = "insect", weight = "visits", by = c("study", "site"), samples = "date"
    )
    regress_networks(
      webs, cbind(connectance, nodf, weighted_nodf, h2, generality, interaction_evenness) ~
        latitude,
      cluster = "study"
    )
  }))[["elapsed"]]
  theirs <- c("connectance", "NODF", "weighted NODF", "H2", "generality", "interaction evenness")
  matrices <- lapply(sites, as.matrix)
  loadNamespace("bipartite")
  raw <- system.time(for (web in matrices) {
    try(suppressWarnings(bipartite::networklevel(web, theirs)), silent = TRUE)
  })[["elapsed"]]
  cat(sprintf("\nFile to regression: %.2f s. networklevel(), raw values: %.2f s.\n", ours, raw))
}

common$run_parts(parts)
