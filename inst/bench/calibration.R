# Coverage of the F2 and G2 intervals, and size and power of the tests. ?calibration sums it up.
#
#   Rscript inst/bench/calibration.R [pattern] [replicates] [seed]
#
# `pattern` picks cells by name, such as "^interval" or "product". Each cell is seeded by its name,
# so it gives the same figures alone or with others. The real webs need the package bipartite.
library(exchnet)

arguments <- c(".", "1000", "2")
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
    seconds <- system.time(outcome <- run())[["elapsed"]]
    cat(sprintf("%-66s %s  (%.1f s)\n", name, outcome, seconds))
  }
}

# A missing interval counts as a miss. Width is on the log scale, over the estimator's central 95%.
coverage <- function(..., truth, draw) {
  cell("interval", ..., run = function() {
    runs <- replicate(replicates, {
      result <- tryCatch(heterogeneity(bipartite(draw())), exchnet_error = function(error) NULL)
      if (is.null(result)) matrix(NA_real_, 2, 3) else cbind(coef(result), confint(result))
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

rejection <- function(..., test) {
  cell(..., run = function() {
    p <- replicate(replicates, tryCatch(test()$p.value, exchnet_error = function(error) NA))
    sprintf("rejects %.3f of %d", mean(p <= 0.05, na.rm = TRUE), sum(!is.na(p)))
  })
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

real_webs <- list(
  tuned = c("memmott1999", "junker2013", "kato1990", "Safariland"),
  new = c(
    "small1976", "barrett1987", "elberling1999", "inouye1988", "motten1982", "olesen2002flores"
  )
)
for (use in names(real_webs)[nzchar(system.file(package = "bipartite"))]) {
  for (name in real_webs[[use]]) {
    web <- unname(get(data(list = name, package = "bipartite")))
    truth <- vapply(list(rowSums(web), colSums(web)), function(r) mean(r^2) / mean(r)^2, numeric(1))
    coverage(use, "real", name, truth = truth, draw = function() {
      web[sample(nrow(web), replace = TRUE), sample(ncol(web), replace = TRUE)]
    })
  }
}

# Comparisons --------------------------------------------------------------------------------------

compare <- function(...) compare_networks(..., type = "bipartite")$p.value
comparison <- function(..., p) rejection(..., test = function() list(p.value = p()))
small <- c(13, 22)
medium <- c(32, 48)
large <- c(128, 128)

for_each_kind(function(kind, draw, truth) {
  for (statistic in c("F2", "G2", "lambda")) {
    for (sizes in list(list(small, large), list(medium, medium))) {
      comparison("size pair", statistic, kind, sizes[[1]], sizes[[2]], p = function() {
        compare(draw(sizes[[1]]), draw(sizes[[2]]), statistic)
      })
    }
  }
  comparison("size list F2", kind, "of 5 sizes", p = function() {
    compare(lapply(list(small, c(20, 30), medium, c(60, 40), c(90, 90)), draw))
  })
})

for_each_kind(among = c(1, 3, 5, 7), function(kind, draw, truth) {
  comparison("size motifs", kind, small, medium, p = function() {
    compare(draw(small), draw(medium), "motifs")
  })
})

# To save time, groups of motif profiles average fewer thinned copies than the default.
copies <- function(statistic) if (statistic == "motifs") 3 else 10
treatments <- rep(c("a", "b"), each = 6)
for_each_kind(among = c(3, 7), function(kind, draw, truth) {
  comparison("size groups F2", kind, "6 + 6", small, c(64, 96), p = function() {
    compare(lapply(rep(list(small, c(64, 96)), each = 6), draw), groups = treatments)
  })
  comparison("size groups G2", kind, "6 pairs", p = function() {
    webs <- lapply(rep(list(small, medium), 6), draw)
    compare(webs, statistic = "G2", groups = treatments, strata = rep(1:6, 2))
  })
})

heavy <- web_source("lognormal", "poisson")
for (statistic in c("lambda", "motifs")) {
  comparison("size groups of 5 + 5", statistic, "lognormal poisson", small, medium, p = function() {
    webs <- lapply(rep(list(small, medium), each = 5), heavy)
    compare(webs, statistic = statistic, groups = rep(1:2, each = 5), thinnings = copies(statistic))
  })
}

# One community at two efforts; species that were not seen are lost.
for (k in c(1, 6)) {
  kind <- paste(kinds[k, ], collapse = " ")
  poor <- web_source(kinds$weights[[k]], kinds$values[[k]], lambda = 0.2)
  rich <- web_source(kinds$weights[[k]], kinds$values[[k]], lambda = 2)
  for (statistic in c("F2", "G2")) {
    comparison("size effort 1:10", statistic, kind, c(64, 96), p = function() {
      compare(seen_only(poor(c(64, 96))), seen_only(rich(c(64, 96))), statistic)
    })
  }
  comparison("size effort 1:10 motifs", kind, medium, p = function() {
    compare(seen_only(poor(medium)), seen_only(rich(medium)), "motifs")
  })
  comparison("size effort 1:10 lambda given", kind, medium, p = function() {
    x <- bipartite(seen_only(poor(medium)), effort = 1)
    compare(x, bipartite(seen_only(rich(medium)), effort = 10), "lambda")
  })
  for (statistic in c("G2", if (k == 1) "motifs")) {
    comparison("size effort 1:10 groups", statistic, kind, medium, p = function() {
      webs <- lapply(rep(c(poor, rich), each = 6), function(draw) seen_only(draw(medium)))
      compare(webs, statistic = statistic, groups = treatments, thinnings = copies(statistic))
    })
  }
}

uneven <- web_source("power", "poisson", c(3, 2))
even <- web_source("power", "poisson", c(2, 2))
comparison("power pair F2 3 against 2", large, p = function() compare(uneven(large), even(large)))
comparison("power motifs F2 3 against 2", c(64, 64), p = function() {
  compare(uneven(c(64, 64)), even(c(64, 64)), "motifs")
})
comparison("power groups F2 3 against 2 6 + 6", medium, p = function() {
  compare(lapply(rep(c(uneven, even), each = 6), function(draw) draw(medium)), groups = treatments)
})

# Degenerate nulls ---------------------------------------------------------------------------------

homogeneity <- function(web) test_homogeneity(web, type = "bipartite")
# To save time, with fewer webs than the default of 499.
product_form <- function(web) test_product_form(web, replicates = 199, type = "bipartite")

for (values in names(families)) {
  lambda <- if (values == "binary") 0.15 else 1
  columns <- function(size) outer(rep(lambda, size[[1]]), 2 * runif(size[[2]]))
  for (size in list(small, large)) {
    rejection("size homogeneity", values, size, test = function() {
      homogeneity(draw_values(columns(size), values))
    })
  }
  rejection("size homogeneity missing", values, medium, test = function() {
    homogeneity(hide(draw_values(columns(medium), values)))
  })
  for (size in list(small, medium)) {
    rejection("size homogeneity effort", values, size, test = function() {
      homogeneity(watched(columns(size), values))
    })
  }
  degrees <- function() lambda * outer(2 * runif(32), 2 * runif(48))
  rejection("size product effort", values, medium, test = function() {
    product_form(watched(degrees() / (1 + (values == "binary")), values))
  })
  rejection("power product two modules", values, medium, test = function() {
    modules <- 0.5 + outer(runif(32) < 0.5, runif(48) < 0.5, "==")
    product_form(draw_values(degrees() * modules, values))
  })
}

for_each_kind(function(kind, draw, truth) {
  for (size in list(small, medium)) {
    rejection("size product", kind, size, test = function() product_form(draw(size)))
  }
  rejection("size product missing", kind, medium, test = function() {
    product_form(hide(draw(medium)))
  })
})
for_each_kind(among = c(6, 7), function(kind, draw, truth) {
  rejection("size product", kind, large, test = function() product_form(draw(large)))
})
for (values in c("poisson", "overdispersed")) {
  sparse <- web_source("gamma", values, lambda = 0.05)
  rejection("size product sparse", values, c(80, 120), test = function() {
    product_form(sparse(c(80, 120)))
  })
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
