#' How comparisons of sites fare on real studies
#'
#' False findings at 0.05 of [compare_networks()] with `groups`, and of [regress_networks()], where
#' there is nothing to find. The sites are 234 of EuPPollNet (Lanuza and others, 2025), from ten
#' studies, with their dates as `samples`. No rule was tuned on these nulls.
#'
#' * **Less effort.** Some sites, drawn at random, keep a third of their dates. Six sites come from
#'   one study, and 30 from all.
#' * **Junk treatment.** Labels go at random to six studies of four sites each, or to 30 sites of
#'   two webs each, and those are the `cluster`.
#'
#' The table gives the median and the highest rate over F2 and the 17 indices, in 300 draws, and the
#' highest over the motifs of up to 4 nodes, in 400. By chance alone, the highest of 18 true rates
#' of 0.05 is about 0.075, and that of the 7 motifs about 0.065. To save time, each draw takes 10
#' subsamples of a web and 199 relabellings.
#'
#' | Null, clusters | Comparison: median | top | motifs | Regression: median | top | motifs |
#' |---|--:|--:|--:|--:|--:|--:|
#' | Less effort, 3 + 3 | 0 | 0 | 0 | 0.05 | 0.073 | 0.068 |
#' | Less effort, 2 + 4 | 0 | 0 | 0 | 0.02 | 0.040 | 0.023 |
#' | Less effort, 15 + 15 | 0.02 | 0.043 | 0.040 | 0.05 | 0.080 | 0.058 |
#' | Less effort, 6 + 24 | 0.03 | 0.073 | 0.072 | 0.02 | 0.050 | 0.030 |
#' | Junk, 3 + 3 | 0 | 0 | 0 | 0.04 | 0.063 | 0.058 |
#' | Junk, 2 + 4 | 0 | 0 | 0 | 0.01 | 0.023 | 0.015 |
#' | Junk, 15 + 15 | 0.04 | 0.073 | 0.043 | 0.05 | 0.083 | 0.060 |
#' | Junk, 6 + 24 | 0.04 | 0.073 | 0.040 | 0.02 | 0.033 | 0.018 |
#'
#' The adjusted test of all 18 terms, or of all 44 motifs, rejects at most 0.04. Six clusters have
#' too few relabellings for the comparison to reject at all.
#'
#' @section Directed and undirected networks:
#' From `bench/compare-one-mode.R`: the share of 400 pairs that differ at 0.05, in F2 or in any
#' motif. The simulated networks have hubs, blocks or neither, and 30 to 120 nodes; the two of a
#' pair may differ threefold in density or fourfold in size, or lack 30% of their responses. The
#' real pairs are disjoint sets of nodes of the blogs, the lake and a stream, of equal or unequal
#' size, or with half the ties of one removed. The allowance for a motif that is never seen was
#' chosen on these.
#'
#' | Pairs | F2 | Motifs |
#' |---|---|---|
#' | Simulated alike | 0 to 0.018 | 0 to 0.022 |
#' | From one real network | 0.003 to 0.058 | 0 to 0.048 |
#' | Hubs against none, 60 nodes | 0.98 to 1.00 | 0.98 to 0.99 |
#'
#' A junk gradient over the ten streams is found in at most 0.023 of draws, for each of 16 terms.
#'
#' @section Other checks:
#' * Along a skewed junk gradient over 6 or 30 real sites, a slope is found in at most 0.03 of 300
#'   draws, and the line's interval covers the mean of all sites in 0.90 to 0.98.
#' * Three 13 x 22 webs against twelve of 64 x 96, with equal F2 and lognormal weights, differ in
#'   0.023 of 1,000 draws.
#' * Between the field margins and grasslands of one study, 15 sites of each show a difference in
#'   some term in 0.97 of draws, and 6 of each in 0.25. Connectance alone shows it in 1.00 and 0.62.
#' * On all 49 sites of that study, the default p-value varies 1.13-fold over 20 seeds, and
#'   1.14-fold without the dates.
#'
#' `bench/compare-calibration.R` in the installed package gives the other figures.
#' @references Lanuza, J. B. and others (2025). EuPPollNet. \doi{10.1111/geb.70000}
#' @family tests
#' @name comparison_calibration
NULL
