# Size, power and coverage of motif_frequencies(expected = TRUE), with all 44 motifs.
# Usage: Rscript inst/bench/profile-ratios.R [webs a setting] [numbers of the settings]
library(exchnet)

arguments <- as.numeric(commandArgs(TRUE))
webs <- c(arguments, 300)[1]

near_limit <- function(rows, columns, share) {
  weights <- bedd_model(1, rows, columns)
  bedd_model(share / (weights$f(1) * weights$g(1)), rows, columns, family = "bernoulli")
}
modules <- function(lambda, contrast) {
  sbm_model(c(0.5, 0.5), lambda * (1 + contrast * (2 * diag(2) - 1)), type = "bipartite")
}
setting <- function(model, size, rho = 1, even = NULL) {
  motifs <- paste0("motif", 1:44)
  shares <- function(model) coef(ustat_theory(model, motifs, size))
  # Equal modules leave all nodes alike, so their BEDD model has one probability.
  ratios <- if (is.null(even)) 1 else shares(model) / shares(bedd_model(even, family = "bernoulli"))
  list(model = model, size = size, rho = rho, ratios = ratios)
}
settings <- list(
  "BEDD, F2 = G2 = 2, 32 x 48" = setting(near_limit(2, 2, 0.9), c(32, 48)),
  "BEDD, F2 = 1.3, G2 = 1.5, 13 x 22" = setting(near_limit(1.3, 1.5, 0.9), c(13, 22)),
  "BEDD, F2 = 1.1, G2 = 1.4, 64 x 96" = setting(near_limit(1.1, 1.4, 1), c(64, 96)),
  "BEDD, 30% missing, 32 x 48" = setting(near_limit(1.3, 1.5, 0.9), c(32, 48), 0.7),
  "modules 0.45 : 0.15, 32 x 48" = setting(modules(0.3, 0.5), c(32, 48), even = 0.3),
  "modules 0.225 : 0.075, 32 x 48" = setting(modules(0.15, 0.5), c(32, 48), even = 0.15),
  "modules 0.54 : 0.06, 32 x 48" = setting(modules(0.3, 0.8), c(32, 48), even = 0.3)
)
stars <- c(1:4, 7, 8, 17, 18, 44)

for (number in if (length(arguments) > 1) arguments[-1] else seq_along(settings)) {
  case <- settings[[number]]
  set.seed(number)
  results <- replicate(webs, {
    x <- observe_dyads(draw_network(case$model, case$size), rho = case$rho)
    table <- as.data.frame(motif_frequencies(x, expected = TRUE, replicates = 99))
    covered <- table$ratio.low <= case$ratios & case$ratios <= table$ratio.high
    c(any(table$p.adjusted <= 0.05, na.rm = TRUE), covered[-stars])
  })
  coverage <- rowMeans(results[-1, ], na.rm = TRUE)
  cat(sprintf(
    "%-36s rejected %.3f; coverage by motif: median %.2f, least %.2f; no interval %.2f\n",
    names(settings)[number], mean(results[1, ]), median(coverage), min(coverage),
    mean(is.na(results[-1, ]))
  ))
}
