# Block models of several networks: accuracy, calibration, the peers' criteria, and speed.
# Usage: Rscript sbm-joint.R [parts] [replicates]
# The parts are planted, test, peers, hidden and speed, joined by commas. EXCHNET_BENCH_DATA names a
# folder with thompson_food_webs.csv and medan_webs.csv (colSBM's webs as tables of pairs) and
# euppollnet_visits.csv.gz. The package sbm supplies the multipartite web, and is timed on it.
library(exchnet)

arguments <- commandArgs(TRUE)
parts <- strsplit(c(arguments, "planted,test,peers,hidden,speed")[1], ",")[[1]]
replicates <- as.integer(c(arguments[-1], 100)[1])
folder <- Sys.getenv("EXCHNET_BENCH_DATA")

# Small fits gain nothing from threads, so only the timings use them.
threads <- options(exchnet.threads = 1)

show <- function(title, table) {
  cat("\n", title, "\n", sep = "")
  print(table, digits = 3)
}

read_webs <- function(file, ...) {
  path <- file.path(folder, file)
  if (file.exists(path)) suppressMessages(read_network(path, ...))
}

# Each has 45 nodes. `other` is the model of a network that departs, with about the same density.
planted_case <- function(shares, means, other, size = 45) {
  list(model = sbm_model(shares, means), other = sbm_model(shares, other), size = size)
}
cases <- list(
  two = planted_case(c(0.4, 0.6), 0.1 + diag(c(0.3, 0.2)), 0.3 - diag(c(0.22, 0.18))),
  three = planted_case(
    c(0.25, 0.35, 0.4), 0.08 + diag(c(0.45, 0.35, 0.25)), 0.6 * tcrossprod(c(1, 0.6, 0.25))
  ),
  equal = planted_case(rep(1 / 3, 3), 0.1 + diag(0.3, 3), 0.28 - diag(0.24, 3)),
  core = planted_case(c(0.3, 0.7), matrix(c(0.4, 0.2, 0.2, 0.08), 2), 0.05 + diag(c(0.4, 0.17))),
  bipartite = planted_case(
    list(c(0.5, 0.5), c(0.4, 0.6)), matrix(c(0.5, 0.12, 0.12, 0.35), 2),
    matrix(c(0.7, 0.3, 0.2, 0.03), 2), c(20, 25)
  )
)
draw_many <- function(case, count = 10) {
  lapply(seq_len(count), function(k) draw_network(case$model, case$size))
}

mean_ari <- function(labels, networks) {
  mean(mapply(function(own, x) mean(compare_labels(own, x$origin$labels)$ari), labels, networks))
}

# Whether each interval of the first network holds its true mean; NULL with too few or many blocks.
covers <- function(fit, networks, model) {
  if (any(fit$blocks != dim(model$means)[seq_along(fit$blocks)])) {
    return(NULL)
  }
  truth <- lapply(seq_along(fit$blocks), function(side) {
    join <- function(labels) {
      unlist(lapply(labels, function(own) if (is.list(own)) own[[side]] else own), FALSE, FALSE)
    }
    drawn <- lapply(networks, function(x) x$origin$labels)
    as.integer(compare_labels(join(block_labels(fit)), join(drawn))$matching)
  })
  means <- block_means(fit)
  means <- means[means$network == "1", ]
  true <- model$means[cbind(truth[[1]][means$from], truth[[length(truth)]][means$to])]
  means$conf.low <= true & true <= means$conf.high
}

if ("planted" %in% parts) {
  show("Ten planted networks: adjusted Rand index, and coverage", t(sapply(cases, function(case) {
    set.seed(1)
    runs <- lapply(seq_len(replicates), function(run) {
      networks <- draw_many(case)
      fit <- fit_joint_sbm(networks)
      list(
        joint = mean_ari(block_labels(fit), networks),
        separate = mean_ari(lapply(fit_sbm(networks), block_labels), networks),
        coverage = covers(fit, networks, case$model)
      )
    })
    field <- function(name) lapply(runs, `[[`, name)
    c(
      vapply(names(runs[[1]])[1:2], function(name) mean(unlist(field(name))), 0),
      right_size = mean(lengths(field("coverage")) > 0), coverage = mean(unlist(field("coverage")))
    )
  })))
}

if ("test" %in% parts) {
  show("anova() at 0.05 with 19 simulations; the last departs", t(sapply(cases, function(case) {
    set.seed(2)
    rowMeans(replicate(replicates, {
      networks <- draw_many(case)
      shared <- anova(fit_joint_sbm(networks), replicates = 19)$p.value
      networks[[10]] <- draw_network(case$other, case$size)
      apart <- anova(fit_joint_sbm(networks), replicates = 19)$p.value
      c(size = shared[1], power = apart[1], named = apart[11], misnamed = min(apart[2:10])) <= 0.05
    }))
  })))
}

# The expected complete log-likelihood of a 0/1 network's values, at a fit's memberships.
expected_loglik <- function(x, memberships, means) {
  y <- as.matrix(x)
  zeros <- 1 - y - if (x$type == "bipartite") 0 else diag(nrow(y))
  over <- function(values) t(memberships[[1]]) %*% values %*% memberships[[length(memberships)]]
  sum(over(y) * log(pmax(means, 1e-300)) + over(zeros) * log(pmax(1 - means, 1e-300)))
}

# The same of one set's labels, less the price of its proportions; with `entropy`, the bound's part.
label_score <- function(memberships, entropy) {
  sizes <- colSums(memberships)
  sum(sizes * log(sizes / sum(sizes))) - (length(sizes) - 1) / 2 * log(sum(sizes)) -
    entropy * sum(memberships * log(pmax(memberships, 1e-300)))
}

mean_matrix <- function(fit, network) {
  terms <- coef(fit)
  own <- terms[startsWith(names(terms), paste0(network, "mean["))]
  matrix(own, ncol = as.integer(sub(".*,(\\d+)]", "\\1", names(own)[length(own)])), byrow = TRUE)
}

# colSBM's BIC-L with everything shared, at its best size on the path.
bic_l <- function(fit, networks) {
  path <- sbm_path(fit)
  max(vapply(seq_len(nrow(path)), function(row) {
    fit <- select_blocks(fit, path[row, ])
    memberships <- block_probabilities(fit)
    if (is.matrix(memberships[[1]])) memberships <- lapply(memberships, list)
    means <- mean_matrix(fit, "")
    sets <- do.call(Map, c(list(rbind), unname(memberships)))
    sum(mapply(expected_loglik, networks, memberships, list(replace(means, is.na(means), 0)))) +
      sum(vapply(sets, label_score, 0, entropy = TRUE)) - length(means) / 2 * log(nobs(fit))
  }, 0))
}

# The ICL of sbm and GREMLINS.
multipartite_icl <- function(fit, networks, sides) {
  memberships <- block_probabilities(fit)
  sum(vapply(memberships, label_score, 0, entropy = FALSE), mapply(function(x, name, sets) {
    means <- mean_matrix(fit, paste0(name, ":"))
    own <- Map(function(all, nodes) all[nodes, , drop = FALSE], memberships[sets], dimnames(x))
    expected_loglik(x, own, means) - length(means) / 2 * log(prod(dim(x)))
  }, networks, names(networks), sides))
}

food_webs <- read_webs(
  "thompson_food_webs.csv",
  from = "prey", to = "predator", by = "web", type = "directed"
)[c("M_Martins", "NC_Cooper", "NC_Herlzier")]
fit_shared <- function(networks) {
  fit_joint_sbm(networks, proportions = "shared", density = "shared", criterion = "icl")
}
has_sbm <- requireNamespace("sbm", quietly = TRUE)
partners <- c(flovis = "visitor", ant = "ant", bird = "bird")
sides <- lapply(unname(partners), function(partner) c("plant", partner))
layers <- if (has_sbm) sbm::multipartiteEcologicalNetwork[paste0("Inc_plant_", names(partners))]
fit_layers <- function() fit_joint_sbm(layers, "labels", sides, criterion = "icl")

if ("peers" %in% parts) {
  medan <- read_webs("medan_webs.csv", from = "insect", to = "plant", by = "web")
  scores <- sapply(1:10, function(seed) {
    set.seed(seed)
    c(
      food_webs = if (length(food_webs) > 0) bic_l(fit_shared(food_webs), food_webs),
      medan = if (length(medan) > 0) bic_l(fit_shared(medan), medan),
      multipartite = if (has_sbm) multipartite_icl(fit_layers(), lapply(layers, as_network), sides)
    )
  }, simplify = FALSE)
  cat("\nThe peers' own criteria, over 10 seeds\n")
  print(round(t(apply(do.call(rbind, scores), 2, stats::quantile, c(0, 0.5, 1))), 2))
}

# The log loss on a fifth of the dyads, which are hidden. `column` is one of missing_links()'s,
# and is kept 0.001 from 0 and 1.
hidden_loss <- function(sites, column) {
  seen <- lapply(sites, observe_dyads, rho = 0.8)
  usable <- function(x) all(c(0, 1, NA) %in% sign(as.matrix(x)))
  seen <- Filter(usable, seen)
  loss <- function(links) {
    -mean(unlist(Map(function(x, own) {
      linked <- as.matrix(x)[cbind(own$from, own$to)] > 0
      stats::dbinom(linked, 1, pmin(pmax(own[[column]], 0.001), 0.999), log = TRUE)
    }, sites[names(seen)], links[names(seen)])))
  }
  joint <- function(share) {
    links <- as.data.frame(missing_links(fit_joint_sbm(seen, share), n = Inf))
    loss(split(links, links$network))
  }
  c(
    separate = loss(lapply(fit_sbm(seen), missing_links, n = Inf)), means = joint("means"),
    labels = tryCatch(joint("labels"), exchnet_error_input = function(error) NA)
  )
}

if ("hidden" %in% parts) {
  studies <- list(vazquez2003 = example_network("vazquez2003"))
  path <- file.path(folder, "euppollnet_visits.csv.gz")
  if (file.exists(path)) {
    visits <- utils::read.csv(path)
    studies <- c(studies, lapply(split(visits, visits$study), function(study) {
      sites <- suppressMessages(
        as_network(study, from = "plant", to = "insect", weight = "visits", by = "site")
      )
      Filter(function(x) min(dim(x)) >= 3, sites)
    }))
  }
  losses <- function(column, prepare, most = Inf) {
    t(sapply(studies[lengths(studies) <= most], function(sites) {
      set.seed(3)
      runs <- replicate(ceiling(replicates / 20), hidden_loss(lapply(sites, prepare), column))
      c(sites = length(sites), rowMeans(runs, na.rm = TRUE))
    }))
  }
  presence <- function(x) as_network(sign(as.matrix(x)), type = "bipartite")
  show("Log loss of predict() on hidden dyads, of 0/1 webs", losses("expected", presence))
  show("The same of missing_links(), of counts", losses("probability", identity, most = 16))
}

if ("speed" %in% parts) {
  set.seed(4)
  options(threads)
  seconds <- function(run, times = 5) {
    stats::median(replicate(times, system.time(run())[["elapsed"]]))
  }
  web <- sbm_model(list(c(0.3, 0.7), c(0.2, 0.3, 0.5)), outer(c(0.9, 0.3), c(1, 0.4, 0.15)))
  webs <- lapply(1:200, function(k) draw_network(web, c(13, 22)))
  times <- c(
    food_webs = if (length(food_webs) > 0) seconds(function() fit_shared(food_webs)),
    food_webs_default = if (length(food_webs) > 0) seconds(function() fit_joint_sbm(food_webs)),
    webs_20 = seconds(function() fit_joint_sbm(webs[1:20])),
    webs_200 = seconds(function() fit_joint_sbm(webs))
  )
  if (has_sbm) {
    defined <- Map(function(y, sets) {
      sbm::defineSBM(y, "bernoulli", "bipartite", dimLabels = c(row = sets[1], col = sets[2]))
    }, unname(layers), sides)
    settings <- list(verbosity = 0, nbCores = getOption("exchnet.threads", 2))
    times <- c(times,
      multipartite = seconds(fit_layers),
      multipartite_default = seconds(function() fit_joint_sbm(layers, "labels", sides)),
      sbm = seconds(function() sbm::estimateMultipartiteSBM(defined, settings), 1)
    )
  }
  show("Seconds", times)
  show("Ratios", c(
    webs_200_to_20 = unname(times["webs_200"] / times["webs_20"]),
    sbm_to_ours = unname(times["sbm"] / times["multipartite"])
  ))
}
