# Coverage of the intervals over species, and size and power of the tests. ?calibration sums it up,
# but for the cells named "interval", which ?heterogeneity_interval does.
#
#   Rscript inst/bench/calibration.R [pattern] [replicates] [seed]
#
# `pattern` picks cells by name, such as "^interval" or "product". Each cell is seeded by its name,
# so it gives the same figures alone or with others. The real webs need the package bipartite.
library(exchnet)

arguments <- c(".", "400", "2")
given <- commandArgs(trailingOnly = TRUE)
arguments[seq_along(given)] <- given
replicates <- as.integer(arguments[[2]])

# Webs ---------------------------------------------------------------------------------------------

# The quantile function of weights with mean 1 and a given second moment.
weight_quantiles <- function(weights, moment) {
  force(moment)
  switch(weights,
    power = function(u) u^(moment - 1 + sqrt(moment * (moment - 1))),
    gamma = function(u) qgamma(u, 1 / (moment - 1)),
    lognormal = function(u) qlnorm(u, sdlog = sqrt(log(moment)))
  )
}

families <- c(poisson = "poisson", overdispersed = "negative_binomial", binary = "bernoulli")

# A function that draws a web of a given size. Binary webs are as dense as their weights allow.
web_source <- function(weights, values, moments = c(3, 2), lambda = 1) {
  if (values == "binary") lambda <- 0.9 / prod(moments + sqrt(moments * (moments - 1)))
  model <- bedd_model(
    lambda,
    f = weight_quantiles(weights, moments[[1]]), g = weight_quantiles(weights, moments[[2]]),
    family = families[[values]]
  )
  function(size) as.matrix(draw_network(model, size))
}

draw_values <- function(means, values) {
  count <- length(means)
  means[] <- switch(values,
    poisson = rpois(count, means), overdispersed = rnbinom(count, size = 1, mu = means),
    binary = runif(count) < means
  )
  means
}

hide <- function(web, share = 0.4) replace(web, runif(length(web)) < share, NA)
seen_only <- function(web) web[rowSums(web) > 0, colSums(web) > 0]
bipartite <- function(web, ...) as_network(web, type = "bipartite", ...)

# A web whose rows were watched for 10 to 80 minutes.
watched <- function(means, values) {
  minutes <- runif(nrow(means), 10, 80)
  bipartite(draw_values(means * minutes / 45, values), effort = list(rows = minutes))
}

# Cells --------------------------------------------------------------------------------------------

cell <- function(..., run) {
  name <- paste(vapply(list(...), paste, character(1), collapse = "x"), collapse = " ")
  if (grepl(arguments[[1]], name)) {
    set.seed(sum(utf8ToInt(name) * seq_len(nchar(name))) + as.integer(arguments[[3]]))
    seconds <- system.time(outcome <- run())[["user.self"]]
    cat(sprintf("%-66s %s  (%.1f s)\n", name, outcome, seconds))
  }
}

# A missing interval counts as a miss. Width is on the log scale, over the estimator's central 95%.
coverage <- function(..., truth, draw) {
  cell("interval", ..., run = function() {
    runs <- replicate(replicates, {
      result <- tryCatch(heterogeneity(bipartite(draw())), exchnet_error = function(error) NULL)
      if (is.null(result)) matrix(NA_real_, 2, 3) else cbind(coef(result, TRUE), confint(result))
    })
    paste(vapply(1:2, function(term) {
      low <- runs[term, 2, ]
      high <- runs[term, 3, ]
      spread <- diff(log(quantile(runs[term, 1, ], c(0.025, 0.975), na.rm = TRUE)))
      sprintf(
        "%s %5.2f coverage %.3f width %.2f", c("F2", "G2")[[term]], truth[[term]],
        mean((low <= truth[[term]] & truth[[term]] <= high) %in% TRUE),
        median(log(high / low), na.rm = TRUE) / spread
      )
    }, character(1)), collapse = "  ")
  })
}

rejection <- function(..., test, times = replicates) {
  cell(..., run = function() {
    p <- replicate(times, tryCatch(test()$p.value, exchnet_error = function(error) NA))
    sprintf("rejects %.3f of %d", mean(p <= 0.05, na.rm = TRUE), sum(!is.na(p)))
  })
}

# For each term, the coverage among the webs that get limits, and their share. `limits` gives a row
# for each term, with its estimate and limits. A truth that is NA is the mean of the estimates.
coverage_by_term <- function(..., truth, limits, times = replicates) {
  cell(..., run = function() {
    runs <- replicate(times, limits())
    truth <- ifelse(is.na(truth), rowMeans(runs[, 1, ], na.rm = TRUE), truth)
    covered <- runs[, 2, ] <= truth & truth <= runs[, 3, ]
    paste0(sprintf(
      "\n  %-12s covers %.3f given %.3f", rownames(runs), rowMeans(covered, na.rm = TRUE),
      rowMeans(!is.na(covered))
    ), collapse = "")
  })
}

with_limits <- function(...) {
  do.call(rbind, lapply(list(...), function(x) cbind(coef(x), confint(x))))
}

kinds <- rbind(
  expand.grid(
    weights = c("power", "gamma", "lognormal"), values = c("poisson", "overdispersed"),
    stringsAsFactors = FALSE
  ),
  c("power", "binary")
)

# Calls run(kind, draw, moments) for each kind of weights and values.
for_each_kind <- function(run, moments = c(3, 2), lambda = 1, among = seq_len(nrow(kinds))) {
  for (k in among) {
    own <- if (kinds$values[[k]] == "binary") (moments + 1) / 2 else moments
    draw <- web_source(kinds$weights[[k]], kinds$values[[k]], own, lambda)
    run(paste(kinds[k, ], collapse = " "), draw, own)
  }
}

# Intervals ----------------------------------------------------------------------------------------

# The constants were fitted to other draws of the "tuned" settings, and of ones like "extreme" and
# "missing"; never to the others.
settings <- list(
  list("tuned", c(13, 22), c(3, 2), 1), list("tuned", c(13, 22), c(2, 3), 1),
  list("tuned", c(32, 48), c(3, 2), 1), list("tuned", c(32, 48), c(2, 3), 1),
  list("tuned", c(128, 128), c(3, 2), 1),
  list("new", c(16, 40), c(2.5, 2.2), 2), list("new", c(45, 20), c(2.2, 2.5), 0.7),
  list("new", c(60, 90), c(2.5, 3), 1.5), list("new", c(128, 80), c(2.2, 2.5), 0.5),
  list("new", c(25, 100), c(2.8, 2.4), 5), list("new sparse", c(100, 120), c(2.5, 2.2), 0.05),
  list("extreme", c(22, 30), c(1.5, 4), 1)
)
for (setting in settings) {
  for_each_kind(moments = setting[[3]], lambda = setting[[4]], function(kind, draw, truth) {
    size <- setting[[2]]
    coverage(setting[[1]], kind, size, truth, truth = truth, draw = function() draw(size))
  })
}
for_each_kind(function(kind, draw, truth) {
  coverage("missing", kind, c(60, 90), truth = truth, draw = function() hide(draw(c(60, 90))))
})
for (weights in c("power", "gamma", "lognormal")) {
  model <- bedd_model(f = weight_quantiles(weights, 3), g = weight_quantiles(weights, 2))
  for (values in c("poisson", "overdispersed")) {
    coverage("effort", weights, values, c(32, 48), truth = c(3, 2), draw = function() {
      watched(outer(model$f(runif(32)), model$g(runif(48))), values)
    })
  }
}

other_tails <- list(
  "log-logistic" = function(u) exp(qlogis(u) / 3), "log-uniform" = function(u) 100^u,
  "two lognormals" = function(u) qlnorm((2 * u) %% 1, 1.2 * (u > 0.5), 0.7)
)
for (name in names(other_tails)) {
  model <- bedd_model(f = other_tails[[name]], g = other_tails[[name]])
  for (size in list(c(13, 22), c(60, 90))) {
    coverage("other tail", name, size, truth = c(model$F2, model$G2), draw = function() {
      as.matrix(draw_network(model, size))
    })
  }
}

has_bipartite <- nzchar(system.file(package = "bipartite"))
real_web <- function(name) unname(get(data(list = name, package = "bipartite")))
resampled <- function(web) web[sample(nrow(web), replace = TRUE), sample(ncol(web), replace = TRUE)]
real_webs <- list(
  tuned = c("memmott1999", "junker2013", "kato1990", "Safariland"),
  new = c(
    "small1976", "barrett1987", "elberling1999", "inouye1988", "motten1982", "olesen2002flores"
  )
)
for (use in names(real_webs)[has_bipartite]) {
  for (name in real_webs[[use]]) {
    web <- real_web(name)
    truth <- vapply(list(rowSums(web), colSums(web)), function(r) mean(r^2) / mean(r)^2, numeric(1))
    coverage(use, "real", name, truth = truth, draw = function() resampled(web))
  }
}

# Every other kind of estimate ---------------------------------------------------------------------

higher_moments <- function(weights, moment) {
  power <- moment - 1 + sqrt(moment * (moment - 1))
  switch(weights,
    power = (power + 1)^(3:4) / (3:4 * power + 1),
    gamma = cumprod(1 + 1:3 * (moment - 1))[-1],
    lognormal = moment^c(3, 6)
  )
}

kernels <- list(
  "h1", "h2",
  star = ~ Y[1, 1] * Y[1, 2] * Y[1, 3], signed = ~ Y[1, 1] * Y[1, 2] - Y[1, 1] * Y[2, 2],
  shared = ~ (Y[1, 1] > 0) * (Y[1, 2] > 0)
)
every_estimate <- function(web) {
  moments <- weight_moments(web)
  own <- ustat(web, kernels)
  with_limits(
    moments, own, delta_method(own, ~ h1 / h2),
    delta_method(moments, list(~ F2 / G2, ~ lambda * F2, ~ 1 / F2)), motif_frequencies(web, 4)
  )
}

every_truth <- function(lambda, rows, columns) {
  c(
    lambda, rows, columns, lambda^2 * c(rows[[1]], 1, lambda * rows[[2]], rows[[1]] - 1), NA,
    rows[[1]] * c(1, 1 / columns[[1]], lambda), 1 / rows[[1]], rep(NA, 7)
  )
}

# The first three were used in tuning.
for (name in c(
  "memmott1999", "motten1982", "junker2013", "small1976", "barrett1987", "elberling1999"
)[has_bipartite]) {
  web <- real_web(name)
  moments <- function(totals) colMeans(outer(totals / mean(totals), 2:4, "^"))
  truth <- every_truth(mean(web), moments(rowSums(web)), moments(colSums(web)))
  coverage_by_term("terms real", name, truth = truth, limits = function() {
    every_estimate(bipartite(resampled(web)))
  })
}

settings <- list(
  list("tuned", c(13, 22), c(3, 2), 1, 5:6), list("tuned", c(25, 50), c(3, 2), 1, 5:6),
  list("new", c(16, 40), c(2.5, 2.2), 2, 4:6), list("new", c(45, 20), c(2.2, 2.5), 0.7, c(2, 3, 6)),
  list("new", c(60, 90), c(2.5, 3), 0.2, 4:6), list("new", c(120, 80), c(1.15, 1.3), 1, c(1, 5, 6))
)
for (setting in settings) {
  size <- setting[[2]]
  lambda <- setting[[4]]
  among <- setting[[5]]
  for_each_kind(moments = setting[[3]], lambda = lambda, among = among, function(kind, draw, own) {
    moments <- lapply(own, function(second) c(second, higher_moments(sub(" .*", "", kind), second)))
    truth <- every_truth(lambda, moments[[1]], moments[[2]])
    coverage_by_term("terms", setting[[1]], kind, size, truth = truth, limits = function() {
      every_estimate(bipartite(draw(size)))
    })
  })
}

# The presence of events in rows that were watched for 1 to 10 hours.
watched_presence <- function(rates) {
  hours <- runif(nrow(rates), 1, 10)
  bipartite(presence(draw_values(rates * hours / 5.5, "poisson")), effort = list(rows = hours))
}
presence <- function(counts) (counts > 0) + 0

for (weights in c("gamma", "lognormal")) {
  model <- bedd_model(f = weight_quantiles(weights, 2.5), g = weight_quantiles(weights, 2))
  chance <- -expm1(-outer(model$f(ppoints(1000)), model$g(ppoints(1000))))
  truth <- c(mean(rowMeans(chance)^2), mean(colMeans(chance)^2)) / mean(chance)^2
  coverage_by_term("terms new 0/1 effort", weights, c(30, 45), truth = truth, limits = function() {
    with_limits(heterogeneity(watched_presence(outer(model$f(runif(30)), model$g(runif(45))))))
  })
}

degenerate <- list(
  star = ~ (Y[1, 1] - 2) * (Y[1, 2] - 2), product = ~ Y[1, 1] * Y[2, 2] * (Y[1, 1] - Y[1, 2] - 1),
  cycle = ~ (Y[1, 1] - 2) * (Y[1, 2] - 2) * (Y[2, 1] - 2) * (Y[2, 2] - 2)
)
cell("degenerate new", c(50, 60), run = function() {
  runs <- replicate(replicates, {
    result <- ustat(bipartite(matrix(rpois(3000, 2), 50)), degenerate)
    cbind(with_limits(result), diag(vcov(result)))
  })
  covered <- runs[, 2, ] <= 0 & runs[, 3, ] >= 0
  paste0(sprintf(
    "\n  %-12s covers %.3f given %.3f error over spread %.2f", names(degenerate),
    rowMeans(covered, na.rm = TRUE), rowMeans(!is.na(covered)),
    sqrt(rowMeans(runs[, 4, ])) / apply(runs[, 1, ], 1, sd)
  ), collapse = "")
})

# Comparisons --------------------------------------------------------------------------------------

# To save time, the sizes are measured with few subsamples of a web that has lost species.
comparison <- function(..., of, statistic = "F2", times = replicates, thinnings = 3) {
  rejection(..., statistic, times = times, test = function() {
    webs <- lapply(of(), bipartite)
    compare_networks(webs, statistic = statistic, thinnings = thinnings, replicates = 999)
  })
}
small <- c(13, 22)
medium <- c(32, 48)
large <- c(128, 128)

for (weights in c("gamma", "lognormal")) {
  sources <- lapply(c(1.5, 8), function(f2) web_source(weights, "overdispersed", c(f2, 2)))
  of <- function() lapply(sources, function(draw) draw(c(25, 79)))
  name <- paste("power pair tuned 1.5 against 8", weights)
  comparison(name, of = of, times = 2 * replicates, thinnings = NULL)
}
sources <- lapply(3:2, function(f2) web_source("power", "poisson", c(f2, 2)))
comparison("power pair tuned 3 against 2", large, thinnings = NULL, of = function() {
  lapply(sources, function(draw) draw(large))
})

among <- c(1, 3, 5, 6)
for_each_kind(moments = c(2.5, 2.2), lambda = 1.5, among = among, function(kind, draw, truth) {
  webs <- function(...) function() lapply(list(...), draw)
  for (statistic in c("F2", "lambda")) {
    comparison("size pair new equal", kind, statistic = statistic, of = webs(c(30, 60), c(30, 60)))
    unequal <- webs(c(15, 30), c(90, 70))
    comparison("size pair new unequal", kind, statistic = statistic, of = unequal)
  }
  comparison("size list new", kind, of = webs(c(20, 30), c(25, 60), medium, c(40, 40), c(45, 30)))
})

for_each_kind(among = 5:6, lambda = 0.7, function(kind, draw, truth) {
  for (sizes in list(list(c(25, 40), c(25, 40)), list(c(16, 25), c(40, 50)))) {
    comparison("size 0/1 new", kind, sizes[[1]], sizes[[2]], statistic = "motifs", of = function() {
      lapply(sizes, function(size) presence(draw(size)))
    })
  }
})

# Equal F2 under tails of different shapes.
tails <- lapply(c("lognormal", "power"), web_source, "poisson", c(2.5, 2.2), 1.5)
for (sizes in list(list(c(30, 60), c(30, 60)), list(c(15, 30), c(90, 70)))) {
  comparison("size pair new lognormal against power", sizes[[1]], sizes[[2]], of = function() {
    Map(function(draw, size) draw(size), tails, sizes)
  })
}

# One community at efforts 1 : 10; species that were not seen are lost.
for (k in c(1, 6)) {
  sources <- Map(web_source, kinds[k, 1], kinds[k, 2], lambda = c(0.2, 2), USE.NAMES = FALSE)
  comparison("size lost species new", kinds[k, 1], kinds[k, 2], of = function() {
    lapply(sources, function(draw) seen_only(draw(c(64, 96))))
  })
}

# Degenerate nulls ---------------------------------------------------------------------------------

# To save time, these tests have few replicates. A p-value can still be exactly 0.05.
homogeneity <- function(..., draw) {
  rejection("size homogeneity", ..., test = function() {
    test_homogeneity(draw(), replicates = 99, type = "bipartite")
  })
}
product_form <- function(..., draw, webs = 19, times = replicates) {
  rejection(..., times = times, test = function() {
    test_product_form(draw(), replicates = webs, type = "bipartite")
  })
}

columns <- function(size) outer(rep(1.5, size[[1]]), rgamma(size[[2]], 2, 2))
for (values in c("poisson", "overdispersed")) {
  homogeneity("new", values, draw = function() draw_values(columns(small), values))
  homogeneity("new missing", values, draw = function() hide(draw_values(columns(medium), values)))
  homogeneity("new effort", values, draw = function() watched(columns(c(18, 35)), values))
}
for (size in list(c(18, 35), c(40, 60))) {
  homogeneity("new 0/1 effort", size, draw = function() watched_presence(columns(size) / 2))
  for (shapes in list(c(0.3, 1000), c(0.1, 1000), c(0.2, 2))) {
    homogeneity("new two bursty rows", shapes, size, draw = function() {
      means <- columns(size)
      matrix(rnbinom(length(means), rep(shapes, c(2, size[[1]] - 2)), mu = means), size[[1]])
    })
  }
}

two_modules <- function(means, contrast) {
  same <- outer(runif(nrow(means)) < 0.5, runif(ncol(means)) < 0.5, "==")
  means * (1 + contrast * (2 * same - 1))
}
degrees <- function() outer(2 * runif(32), 2 * runif(48))
for (values in c("poisson", "overdispersed")) {
  product_form("size product counts effort", values, draw = function() watched(degrees(), values))
  product_form("power product counts", values, times = replicates / 4, draw = function() {
    draw_values(two_modules(degrees(), 0.5), values)
  })
}
for_each_kind(among = c(1, 5, 6), function(kind, draw, truth) {
  product_form("size product counts", kind, small, draw = function() draw(small))
  product_form("size product counts missing", kind, medium, draw = function() hide(draw(medium)))
})
product_form("size product 0/1 new effort", draw = function() watched_presence(degrees() / 2))

# Motif ratios, for the motifs of up to four nodes. A web is rejected if any of them is.
motif_ratios <- function(web) {
  tidy(motif_frequencies(bipartite(web), 4, expected = TRUE, replicates = 19))
}
any_ratio <- function(..., draw) {
  rejection(..., test = function() {
    list(p.value = min(motif_ratios(draw())$p.adjusted, na.rm = TRUE))
  })
}

# Abundance only: counts from the product of a real web's totals.
abundance_webs <- list(
  tuned = c("memmott1999", "barrett1987", "small1976", "Safariland", "motten1982"),
  new = c("elberling1999", "inouye1988", "olesen2002flores", "kevan1970", "ollerton2003")
)
for (use in names(abundance_webs)[has_bipartite]) {
  for (name in abundance_webs[[use]]) {
    web <- real_web(name)
    means <- outer(rowSums(web), colSums(web)) / sum(web)
    links <- function(means, values = "poisson") presence(seen_only(draw_values(means, values)))
    product_form("size product 0/1", use, name, draw = function() links(means))
    product_form(
      "power product 0/1 1.8 : 0.2", use, name,
      webs = 39, times = replicates / 4, draw = function() links(two_modules(means, 0.8))
    )
    if (!name %in% c("memmott1999", "barrett1987", "elberling1999", "ollerton2003")) next
    product_form("size product 0/1 of bursts", use, name, draw = function() {
      links(means, "overdispersed")
    })
    any_ratio("size ratios 0/1", use, name, draw = function() links(means))
    any_ratio("size ratios overdispersed", use, name, draw = function() {
      seen_only(draw_values(means, "overdispersed"))
    })
  }
}

# Equal modules leave all nodes alike, so the webs that they are compared with have one probability.
shares <- function(model) coef(ustat_theory(model, c("motif5", "motif6"), medium))
for (contrast in c(0, 0.5, 0.8)) {
  model <- sbm_model(c(0.5, 0.5), 0.3 * (1 + contrast * (2 * diag(2) - 1)), type = "bipartite")
  truth <- shares(model) / shares(bedd_model(0.3, family = "bernoulli"))
  limits <- function() {
    table <- motif_ratios(as.matrix(draw_network(model, medium)))
    as.matrix(table[5:6, c("ratio", "ratio.low", "ratio.high")])
  }
  coverage_by_term(
    "terms ratios new", contrast,
    truth = truth, limits = limits, times = replicates / 2
  )
}

# Plans --------------------------------------------------------------------------------------------

cell("plans: sequential against a cluster of two", run = function() {
  model <- bedd_model(1, 3, 2, family = "negative_binomial")
  estimators <- list(
    interval = heterogeneity, homogeneity = function(x) test_homogeneity(x, replicates = 99),
    product = function(x) test_product_form(x, replicates = 39),
    pair = function(x) compare_networks(x, draw_network(model, c(20, 30)))
  )
  start <- sample.int(1e6, 1)
  study <- function(...) {
    previous <- future::plan(...)
    on.exit(future::plan(previous))
    set.seed(start)
    simulation_study(model, list(small, medium), ceiling(replicates / 10), estimators)
  }
  if (identical(study("sequential"), study("cluster", workers = 2))) "identical" else "DIFFERENT"
})
