# Times every export, family and design on a small and a large input, dense and sparse.
# Usage: Rscript inst/bench/all-exports.R [pattern of row names]
library(exchnet)

set.seed(1)
sizes <- list(small = c(20, 30), large = c(300, 450))
two_blocks <- matrix(c(4, 1, 1, 3), 2)

# The inputs of one column of the table. A sparse one also has fewer links.
make_inputs <- function(size, sparse) {
  density <- if (sparse) max(0.02, 3 / size[1]) else 0.3
  store <- function(x, ...) as_network(if (sparse) as_sparse_matrix(x) else as.matrix(x), ...)
  model <- bedd_model(density, 1.5, 1.5)
  people <- data.frame(name = seq_len(size[2]), age = stats::rnorm(size[2]))
  blocks <- sbm_model(c(0.4, 0.6), two_blocks * density / 2)
  web <- store(draw_network(model, size))
  ties <- store(draw_network(blocks, size[2]), nodes = people)
  list(
    size = size, density = density, store = store, model = model, blocks = blocks, web = web,
    ties = ties, other = store(draw_network(model, size)), holed = observe_dyads(web, rho = 0.8),
    pairs = as.data.frame(web), fit = fit_sbm(observe_dyads(ties, rho = 0.8)),
    file = write_network(web, tempfile()), estimates = ustat(web, c("h1", "h2"))
  )
}

calls <- alist(
  as_network = as_network(pairs, type = "bipartite"), read_network = read_network(file),
  write_network = write_network(web, tempfile()), pool_networks = pool_networks(list(web, other)),
  as_sparse_matrix = as_sparse_matrix(web), observe_dyads = observe_dyads(web, rho = 0.5),
  draw_network = draw_network(model, size), fit_bedd = fit_bedd(web),
  heterogeneity = heterogeneity(web), "heterogeneity, NA" = heterogeneity(holed),
  weight_moments = weight_moments(web), "ustat, h1 to h7" = ustat(web, paste0("h", 1:7)),
  "ustat, pmin" = ustat(web, ~ pmin(Y[1, 1], Y[1, 2])),
  delta_method = delta_method(estimates, ~ h1 / h2), ustat_theory = ustat_theory(model, "h7", size),
  motif_frequencies = motif_frequencies(web), "motif_frequencies, NA" = motif_frequencies(holed),
  "motif_frequencies, expected" = motif_frequencies(web, 4, expected = TRUE),
  motif_positions = motif_positions(web), compare_networks = compare_networks(web, other),
  "compare_networks, motifs" = compare_networks(web, other, "motifs"),
  test_homogeneity = test_homogeneity(web), test_product_form = test_product_form(web),
  compare_power = compare_power(model, bedd_model(1, 3, 2), size),
  "simulation_study, 100" = simulation_study(model, list(size), 100),
  block_means = block_means(fit), select_blocks = select_blocks(fit, 1), predict = predict(fit),
  missing_links = missing_links(fit), simulate = simulate(fit),
  network_indices = network_indices(web), node_indices = node_indices(web),
  completeness = completeness(web), find_modules = find_modules(web, replicates = 99),
  extinction_curve = extinction_curve(web), turnover = turnover(list(web, other)),
  regress_networks = regress_networks(rep(list(web, other), 3), h2 ~ x, data.frame(x = 1:6)),
  fit_joint_sbm = fit_joint_sbm(list(web, other)),
  group_networks = group_networks(list(web, other)),
  sbm_diagnostics = sbm_diagnostics(fit), compare_labels = compare_labels(fit, fit),
  "fit_sbm, covariate" = fit_sbm(ties, covariates = ~ absdiff(age)),
  "fit_sbm, degree-corrected" = fit_sbm(ties, degree_corrected = TRUE)
)
jobs <- lapply(calls, function(call) function(inputs) function() eval(call, inputs))

family_job <- function(family) {
  function(inputs) {
    means <- two_blocks * inputs$density / 2
    trials <- if (family == "binomial") 5
    model <- sbm_model(c(0.4, 0.6), means, family,
      trials = trials, presence = if (endsWith(family, "hurdle")) means
    )
    x <- inputs$store(draw_network(model, inputs$size[2]))
    function() fit_sbm(x, family = family, trials = trials)
  }
}
families <- c(
  "bernoulli", "binomial", "poisson", "negative_binomial", "gaussian", "exponential", "hurdle",
  "lognormal_hurdle"
)
jobs[paste("fit_sbm,", families)] <- lapply(families, family_job)

designs <- list(
  dyad = list(rho = 0.6), node = list(rho = 0.6), snowball = list(rho = 0.15),
  "covar-dyad" = list(covariates = ~ absdiff(age), coefficients = c(1, -1)),
  "covar-node" = list(covariates = ~age, coefficients = c(0.5, 1)),
  "double-standard" = list(rho = c(0.5, 0.8)), "block-dyad" = list(rho = two_blocks / 5),
  "block-node" = list(rho = c(0.4, 0.8)), degree = list(coefficients = c(0, 0.01))
)
design_job <- function(design) {
  function(inputs) {
    settings <- designs[[design]]
    if (startsWith(design, "block")) settings$labels <- rep_len(1:2, inputs$size[2])
    x <- do.call(observe_dyads, c(list(inputs$ties, design), settings))
    function() fit_sbm(x, sampling = design, sampling_covariates = settings$covariates)
  }
}
jobs[paste("fit_sbm,", names(designs))] <- lapply(names(designs), design_job)

# Quick calls are repeated after a first one, which loads code and plans the sums.
milliseconds <- function(run) {
  once <- function(times) {
    1000 / times * system.time(gcFirst = FALSE, for (k in seq_len(times)) {
      exchnet:::forget_inference()
      suppressMessages(run())
    })[[3]]
  }
  first <- once(1)
  format(signif(if (first > 300) first else once(if (first > 20) 2 else 10), 2), scientific = FALSE)
}

columns <- expand.grid(form = c("dense", "sparse"), size = names(sizes), stringsAsFactors = FALSE)
inputs <- Map(make_inputs, sizes[columns$size], columns$form == "sparse")
table_row <- function(cells) cat("|", paste(cells, collapse = " | "), "|\n")
table_row(c("Milliseconds", paste(columns$size, columns$form, sep = ", ")))
for (name in grep(c(commandArgs(TRUE), "")[1], names(jobs), value = TRUE)) {
  table_row(c(name, vapply(inputs, function(input) {
    tryCatch(milliseconds(jobs[[name]](input)), exchnet_error_limit = function(error) "refused")
  }, "")))
}
