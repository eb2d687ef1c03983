# Whether what fit_sbm() reports is true: the figures of ?sbm_findings.
#
#   Rscript inst/bench/sbm-findings.R part [replicates [visits.csv [pattern]]]
#
# The parts are the names of `parts`, below. "shuffled" and "dates" need a table of visits with the
# columns study, site, date, plant, insect and visits, such as EuPPollNet's. The pattern picks
# some of a part's cases.
library(exchnet)
options(exchnet.threads = 1, width = 130)
arguments <- commandArgs(TRUE)
replicates <- if (length(arguments) > 1) as.integer(arguments[2]) else 100

repeated <- function(once, count = replicates) {
  rowMeans(rbind(sapply(seq_len(count), function(seed) {
    set.seed(seed)
    once()
  })))
}
show <- function(case, values) {
  if (length(arguments) > 3 && !grepl(arguments[4], case)) {
    return(invisible())
  }
  cat(sprintf("%-42s", case), paste(names(values), signif(values, 3), collapse = "  "), "\n")
}
cpu_seconds <- function(work) sum(system.time(work)[1:2])
web <- function(name) as.matrix(example_network(name))
excludes <- function(fit, term, value = 0) {
  limits <- suppressMessages(confint(fit, term))
  isTRUE(limits[1] > value || limits[2] < value)
}
has_blocks <- function(fit) any(fit$blocks > 1)
shuffled <- function(y) array(sample(y), dim(y))
symmetric <- function(y) y * upper.tri(y) + t(y * upper.tri(y))
coins <- function(chances) (array(stats::runif(length(chances)), dim(chances)) < chances) + 0
auc <- function(score, linked) (mean(rank(score)[linked]) - (sum(linked) + 1) / 2) / sum(!linked)

# The sites with at least 6 dates, 10 plants and 20 insects, in a fixed random order.
dated_sites <- function() {
  visits <- utils::read.csv(arguments[3])
  kinds <- function(values) length(unique(values))
  sites <- Filter(function(site) {
    kinds(site$date) >= 6 && kinds(site$plant) >= 10 && kinds(site$insect) >= 20
  }, split(visits, paste(visits$study, visits$site)))
  set.seed(1)
  sample(sites)
}
site_matrix <- function(site) unclass(stats::xtabs(round(visits) ~ plant + insect, site))

parts <- list()

parts$junk <- function() {
  webs <- list(
    memmott1999 = web("memmott1999"), "memmott1999, 0/1" = sign(web("memmott1999")),
    small1976 = web("small1976"), french_blogs = example_network("french_blogs")
  )
  for (name in names(webs)) {
    show(name, repeated(function() {
      covariates <- ~noise
      environment(covariates) <- list2env(list(noise = stats::rnorm(nrow(webs[[name]]))))
      vapply(c(plain = FALSE, corrected = TRUE), function(corrected) {
        fit <- fit_sbm(webs[[name]], covariates = covariates, degree_corrected = corrected)
        excludes(fit, "noise")
      }, NA)
    }, if (name == "french_blogs") replicates / 2 else replicates))
  }
}

# Webs of memmott1999's size, with normal node effects of sd 1 and a trait of effect 0.5.
parts$power <- function() {
  for (family in c("poisson", "binomial")) {
    show(family, repeated(function() {
      trait <- stats::rnorm(25)
      rate <- exp(outer(0.5 * trait + stats::rnorm(25), stats::rnorm(79), "+") - 1.5)
      y <- array(stats::rpois(length(rate), rate), dim(rate))
      if (family == "binomial") y <- sign(y)
      dyads <- data.frame(y = c(y), i = c(row(y)), j = c(col(y)), x = trait[c(row(y))])
      theirs <- cpu_seconds(mixed <- lme4::glmer(y ~ x + (1 | i) + (1 | j), dyads, family))
      plain <- cpu_seconds(found <- excludes(fit_sbm(y, covariates = ~trait), "trait"))
      ours <- cpu_seconds({
        fit <- fit_sbm(y, covariates = ~trait, degree_corrected = TRUE)
        corrected <- excludes(fit, "trait")
      })
      c(
        glmer = stats::coef(summary(mixed))["x", 4] < 0.05, plain = found, corrected = corrected,
        estimate = fit$effects[[1]], s_glmer = theirs, s_plain = plain, s_corrected = ours
      )
    }))
  }
}

# 60 nodes with node effects of sd 0.7, and an effect of 1 for being in the same of three groups.
parts$dyads <- function() {
  draws <- list(
    poisson = function(rate) stats::rpois(length(rate), rate),
    negative_binomial = function(rate) stats::rnbinom(length(rate), 1, mu = rate),
    bernoulli = function(rate) coins(-expm1(-rate))
  )
  for (family in names(draws)) {
    show(family, repeated(function() {
      group <- sample(3, 60, replace = TRUE)
      nodes <- stats::rnorm(60, 0, 0.7)
      rate <- exp(outer(nodes, nodes, "+") + outer(group, group, "==") - 1.5)
      y <- symmetric(array(draws[[family]](rate), dim(rate)))
      fit <- fit_sbm(y, family = family, covariates = ~ same(group), degree_corrected = TRUE,
                     type = "undirected")
      covers <- !excludes(fit, "same(group)", 1)
      c(estimate = fit$effects[[1]], coverage = covers, blocks = has_blocks(fit))
    }))
  }
}

parts$false <- function() {
  memmott <- web("memmott1999")
  abundance <- function() {
    means <- outer(rowSums(memmott), colSums(memmott)) / sum(memmott)
    array(stats::rpois(length(means), means), dim(means))
  }
  cases <- list(
    "Safariland shuffled" = function() fit_sbm(shuffled(web("Safariland"))),
    "memmott1999 shuffled" = function() fit_sbm(shuffled(memmott)),
    "lognormal weights" = function() fit_sbm(matrix(stats::rlnorm(1500, 0, 1.5), 30)),
    "returned ties" = function() {
      # A pair is mutual, or has one tie either way: degree 5, and 60% of ties returned.
      kind <- symmetric(matrix(sample(0:3, 4e4, TRUE, c(192, 3, 2, 2)), 200))
      y <- kind == 1 | (kind == 2 & upper.tri(kind)) | (kind == 3 & lower.tri(kind))
      fit_sbm(y + 0, type = "directed")
    },
    "abundance only, corrected" = function() fit_sbm(abundance(), degree_corrected = TRUE),
    "the same, 0/1" = function() fit_sbm(sign(abundance()), degree_corrected = TRUE),
    "Safariland shuffled, corrected" = function() {
      fit_sbm(shuffled(web("Safariland")), degree_corrected = TRUE)
    }
  )
  for (name in names(cases)) {
    show(name, c(blocks = repeated(function() has_blocks(cases[[name]]()))))
  }
}

parts$shuffled <- function() {
  sites <- dated_sites()[1:10]
  for (name in names(sites)) {
    y <- site_matrix(sites[[name]])
    show(name, c(real = has_blocks(fit_sbm(y)), repeated(function() {
      values <- shuffled(y)
      c(counts = has_blocks(fit_sbm(values)), binary = has_blocks(fit_sbm(sign(values))))
    })))
  }
}

parts$merged <- function() {
  rand <- function(found, truth) compare_labels(found, truth)$ari
  groups <- function(truth, inside, between) {
    symmetric(coins(ifelse(outer(truth, truth, "=="), inside, between)))
  }
  fit_labels <- function(y) block_labels(fit_sbm(y, type = "undirected"))
  clear <- function(truth, inside, between) {
    repeated(function() {
      found <- fit_labels(groups(truth, inside, between))
      c(blocks = max(found), rand = rand(found, truth))
    }, max(replicates / 10, 1))
  }
  show("30 cliques of 10", clear(rep(1:30, 10), 1, 0))
  show("40 groups of 15, 0.5 and 0.005", clear(rep(1:40, 15), 0.5, 0.005))
  for (multiple in c(1.7, 2.2)) {
    show(sprintf("400 nodes, degree 8, %.1f x threshold", multiple), repeated(function() {
      truth <- rep(1:2, 200)
      y <- groups(truth, (8 + sqrt(8 * multiple)) / 400, (8 - sqrt(8 * multiple)) / 400)
      radius <- sqrt(mean(rowSums(y)))
      hessian <- eigen(diag(radius^2 - 1 + rowSums(y)) - radius * y, symmetric = TRUE)
      c(rand = rand(fit_labels(y), truth), bethe = rand(1 + (hessian$vectors[, 399] > 0), truth))
    }))
  }
}

parts$dates <- function() {
  sites <- dated_sites()
  scores <- vapply(rep(sites, replicates), function(site) {
    dates <- unique(site$date)
    first <- site$date %in% sample(dates, length(dates) / 2)
    y <- site_matrix(site[first, ])
    if (min(dim(y)) < 4) {
      return(rep(NA_real_, 3))
    }
    ranked <- function(corrected) {
      links <- missing_links(fit_sbm(y, type = "bipartite", degree_corrected = corrected), n = Inf)
      added <- paste(links$from, links$to) %in% paste(site$plant, site$insect)[!first]
      c(auc(links$score, added), auc(rowSums(y)[links$from] * colSums(y)[links$to], added))
    }
    c(ranked(TRUE)[1], ranked(FALSE))
  }, c(corrected = 0, plain = 0, totals = 0))
  scores <- scores[, !is.na(colSums(scores))]
  scores <- t(sapply(split(as.data.frame(t(scores)), colnames(scores)), colMeans))
  gains <- scores[, "plain"] - scores[, "totals"]
  show("AUC", c(
    sites = length(gains), colMeans(scores), error = stats::sd(gains) / sqrt(length(gains)),
    wins = mean(gains > 0)
  ))
}

parts$hidden <- function() {
  shipped <- c("memmott1999", "small1976", "gibson2006", "french_blogs", "kato1990", "junker2013")
  # Safariland is one of vazquez2003's sites.
  webs <- c(sapply(shipped, example_network, simplify = FALSE), example_network("vazquez2003"))
  for (name in names(webs)) {
    x <- webs[[name]]
    show(name, repeated(function() {
      part <- observe_dyads(x, rho = 0.8)
      seen <- sign(as.matrix(part))
      if (x$type != "bipartite") diag(seen) <- NA
      losses <- function(corrected) {
        links <- missing_links(fit_sbm(part, degree_corrected = corrected), n = Inf)
        linked <- as.matrix(x)[cbind(links$from, links$to)] > 0
        density <- mean(seen, na.rm = TRUE)
        # Half a link keeps a node that was seen with nobody from an infinite loss.
        share <- function(y) (rowSums(y, na.rm = TRUE) + 0.5) / (rowSums(!is.na(y)) + 1)
        product <- pmin(share(seen)[links$from] * share(t(seen))[links$to] / density, 0.99)
        vapply(list(links$probability, density, product), function(chance) {
          -mean(stats::dbinom(linked, 1, chance, log = TRUE))
        }, numeric(1))
      }
      kinds <- c("corrected", "plain", "constant", "degrees")
      stats::setNames(c(losses(TRUE)[1], losses(FALSE)), kinds)
    }, if (prod(x$dim) > 1e4) max(replicates / 10, 1) else replicates))
  }
}

# 456 x 1044, with three modules and node effects of sd 1.
parts$speed <- function() {
  set.seed(1)
  modules <- outer(sample(3, 456, TRUE), sample(3, 1044, TRUE), "==")
  rate <- exp(outer(stats::rnorm(456), stats::rnorm(1044), "+") + 1.5 * modules - 5)
  counts <- array(stats::rnbinom(length(rate), 1, mu = rate), dim(rate))
  for (family in c("poisson", "bernoulli", "negative_binomial")) {
    x <- as_network(if (family == "bernoulli") sign(counts) else counts)
    show(family, vapply(c(s_plain = FALSE, s_corrected = TRUE), function(corrected) {
      cpu_seconds(fit_sbm(x, family = family, degree_corrected = corrected))
    }, numeric(1)))
  }
}

parts[[arguments[1]]]()
