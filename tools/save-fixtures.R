# Saves one small result of each class among the tests, which check that they keep opening. Run it
# once for each release that adds a class or a format, from the top of the checkout. It never
# replaces a saved file. Usage: Rscript tools/save-fixtures.R format-2.rds

.libPaths(c(".rlib", .libPaths()))
library(exchnet)
file <- file.path("tests/testthat/fixtures", commandArgs(TRUE)[[1]])
stopifnot(!file.exists(file))

set.seed(1)
web <- example_network("Safariland")
other <- example_network("small1976")
people <- data.frame(name = letters[1:24], sex = c("f", "m", "m"))
blocks <- sbm_model(c(0.5, 0.5), matrix(c(0.8, 0.1, 0.1, 0.7), 2))
ties <- as_network(as.matrix(draw_network(blocks, 24)), nodes = people)
dated <- example_network("gibson2006")
sites <- example_network("vazquez2003")
bedd <- bedd_model(1, 3, 2)
fit <- fit_sbm(observe_dyads(ties, rho = 0.8))
saved <- list(
  dense = web, sparse = as_network(as_sparse_matrix(web), effort = 1:9),
  mask_missing = observe_dyads(ties, rho = 0.99), mask_bits = observe_dyads(ties, rho = 0.5),
  mask_observed = observe_dyads(ties, rho = 0.01), mask_nodes = observe_dyads(ties, "node", 0.5),
  network_summary = summary(web), bedd = bedd, fitted_bedd = fit_bedd(web), blocks = blocks,
  graphon = graphon_model(function(u, v) u + v), kernel = ustat_kernel(max),
  heterogeneity = heterogeneity(other), several = heterogeneity(list(a = web, b = other)),
  ustat = ustat(other, c("h1", "h2")), motifs = motif_frequencies(other, 4, expected = TRUE),
  theory = ustat_theory(bedd, "h1", c(20, 30)), comparison = compare_networks(web, other),
  homogeneity = test_homogeneity(web), product_form = test_product_form(web),
  power = compare_power(bedd, bedd_model(1, 2, 2), c(50, 50)),
  study = simulation_study(bedd, list(c(10, 12)), 20), fit = fit, fit_bipartite = fit_sbm(web),
  fit_covariate = fit_sbm(ties, covariates = ~ same(sex)), fit_summary = summary(fit),
  links = missing_links(fit, n = 3), diagnostics = sbm_diagnostics(fit, 20),
  labels = compare_labels(c(1, 1, 2), c(1, 2, 2)), fits = fit_sbm(list(a = web, b = web), 2),
  transformed = delta_method(heterogeneity(other), ~ 1 / F2), dated = dated,
  forbidden = as_network(web, forbidden = as.matrix(web) == 0 & row(as.matrix(web)) == 1),
  indices = network_indices(dated), nodes = node_indices(dated, "degree"),
  completeness = completeness(dated), modules = find_modules(dated, replicates = 19),
  extinction = extinction_curve(dated), turnover = turnover(sites[1:3]),
  groups = compare_networks(sites, statistic = c("h2", "generality"), groups = "grazed"),
  joint = fit_joint_sbm(sites[1:2], density = "free"),
  joint_labels = fit_joint_sbm(sites[1:2], "labels"),
  regression = regress_networks(sites, nodf ~ grazed)
)

# The numbers that each must still give.
source("tests/testthat/helper-fixtures.R")
dir.create(dirname(file), showWarnings = FALSE)
saveRDS(list(objects = saved, numbers = lapply(saved, stored_numbers)), file, compress = "xz")
