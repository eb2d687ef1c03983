# Interrupts each long computation in another R process, as Ctrl-C does, and prints how long it took
# to stop and whether that R still works. Then tries jobs past a limit under a cap on memory.
# Run it from the top of the checkout, after tools/test.R has installed the package.
# Usage: Rscript tools/interrupts.R [pattern of job names]

.libPaths(c(".rlib", .libPaths()))
prepare <- quote({
  library(exchnet)
  options(cli.progress_show_after = Inf)
  set.seed(1)
  web <- draw_network(bedd_model(0.3, 1.5, 1.5), c(2000, 2000))
  small <- draw_network(bedd_model(0.3, 1.5, 1.5), c(300, 400))
  planted <- sbm_model(rep(0.1, 10), 5e-5 + diag(1e-3, 10))
  ties <- draw_network(planted, 2e5)
  degrees <- bedd_model(4e-4, 3, 3, type = "directed")
  arcs <- draw_network(degrees, 2e4)
  watched <- as_network(as_sparse_matrix(arcs), type = "bipartite", effort = list(rows = 1:2e4))
  sparse <- as_sparse_matrix(ties)
  one_block <- fit_sbm(ties, 1)
  unsure <- fit_sbm(draw_network(sbm_model(c(0.5, 0.5), 0.01 + diag(0.006, 2)), 3000), blocks = 2)
})
long_jobs <- alist(
  motif_frequencies = motif_frequencies(web), motif_positions = motif_positions(web),
  one_mode_motifs = repeat motif_frequencies(arcs),
  fit_joint_sbm = fit_joint_sbm(list(ties, ties)),
  motif_ratios = motif_frequencies(small, expected = TRUE),
  ustat = ustat(web, ~ Y[1, 1] * Y[1, 2] * Y[2, 2] * Y[2, 3] * Y[3, 3] * log1p(Y[3, 1])),
  ustat_function = ustat(web, function(y) max(y), samples = 1e6),
  test_homogeneity = test_homogeneity(web, replicates = 99999),
  test_product_form = test_product_form(small, replicates = 9999),
  compare_networks = compare_networks(web, web, "motifs"),
  simulation_study = simulation_study(bedd_model(1, 2, 2), list(c(500, 500)), 1e5),
  draw_network = repeat draw_network(bedd_model(1, 2, 2), c(10000, 10000)),
  network_indices = network_indices(web), node_indices = repeat node_indices(arcs),
  find_modules = find_modules(arcs), ustat_theory = repeat ustat_theory(degrees, "030T", 100),
  test_homogeneity_effort = test_homogeneity(watched, replicates = 99999),
  fit_sbm_degrees = fit_sbm(ties, degree_corrected = TRUE),
  fit_sbm = fit_sbm(ties), fit_sbm_dyads = fit_sbm(small, degree_corrected = TRUE, blocks = 2:40),
  block_means = repeat block_means(unsure), sbm_diagnostics = sbm_diagnostics(unsure, 10000)
)
huge_jobs <- expression(
  as.matrix(ties), write_network(ties, tempfile(), "matrix"), predict(one_block),
  draw_network(bedd_model(), c(1e6, 1e6)), observe_dyads(ties, rho = 0.5),
  ustat(web, ~ Y[4, 4] * Y[1, 1] * Y[2, 2] * Y[3, 3]),
  as_network(ties, effort = sparse), fit_sbm(ties, blocks = 1e5),
  simulate(bedd_model(), 1e6, size = c(1000, 1000))
)

session <- callr::r_session$new()
in_session <- function(code) eval(code, globalenv())
invisible(session$run(in_session, list(prepare)))
passed <- logical()
for (name in grep(c(commandArgs(TRUE), "")[1], names(long_jobs), value = TRUE)) {
  session$call(in_session, list(bquote(
    tryCatch(is.null(.(long_jobs[[name]])), interrupt = function(interrupt) "stopped")
  )))
  if (session$poll_process(1200) == "timeout") session$interrupt()
  delay <- system.time(session$poll_process(60000), FALSE)[["elapsed"]]
  stopped <- identical(session$read()$result, "stopped")
  usable <- is.finite(session$run(in_session, list(quote(coef(heterogeneity(web))[[1]]))))
  passed[name] <- stopped && usable && delay < 1
  cat(sprintf("%-24s %s after %.2f s\n", name, if (stopped) "stopped" else "NOT STOPPED", delay))
}
session$close()

capped <- tempfile(fileext = ".R")
writeLines(deparse(bquote({
  .(prepare)
  for (job in .(huge_jobs)) {
    seconds <- system.time(error <- tryCatch(eval(job), error = identity), FALSE)[["elapsed"]]
    refused <- inherits(error, "exchnet_error") && seconds < 1
    cat(if (refused) "refused" else "NOT REFUSED", "in", seconds, "s:", deparse(job), "\n")
  }
})), capped)
report <- system(intern = TRUE, paste(
  "ulimit -v 3000000;", paste0("R_LIBS=", shQuote(paste(.libPaths(), collapse = ":"))),
  shQuote(file.path(R.home("bin"), "Rscript")), shQuote(capped)
))
writeLines(report)
passed <- c(passed, startsWith(report, "refused"), length(report) == length(huge_jobs))
cat(sum(passed), "passed,", sum(!passed), "failed\n")
quit(status = as.integer(!all(passed)))
