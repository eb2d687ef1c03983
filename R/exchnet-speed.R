#' Speed
#'
#' Whole calls from R with two threads, on two cores of an AMD EPYC with
#' R 4.2.2 and the reference BLAS. Each ratio comes from one run of the script named, and times vary
#' by some 20% between runs. The scripts are in `system.file("bench", package = "exchnet")`, where
#' `Rscript speed.R` runs those that need no file of real visits.
#'
#' @section Block models beside the peers:
#' `sbm-speed.R` times `fit_sbm()` with the peers' `criterion = "icl"` and its search over sizes, as
#' the median of five seeds, and the fastest peer once. The score is the complete log-likelihood of
#' a package's labels less the ICL penalty; the table gives our worst seed's less the best peer's.
#' Memory is the process's peak.
#'
#' | Network | Seconds | Peer | Its seconds | Ratio | Score | MB, ours and its |
#' |---|--:|---|--:|--:|--:|--:|
#' | French blogs, 30% hidden | 0.061 | missSBM | 6.2 | 102 | +30.3 | 107, 334 |
#' | French blogs | 0.039 | greed | 3.1 | 79 | +15.3 | 105, 361 |
#' | Planted, 500 nodes, half hidden | 0.044 | missSBM | 10.5 | 238 | 0.0 | 105, 400 |
#' | The same, 1,000 nodes | 0.11 | missSBM | 34.7 | 310 | 0.0 | 144, 657 |
#' | The same, 2,000 nodes | 0.36 | missSBM | 131 | 369 | 0.0 | 339, 1489 |
#' | Fungus-tree | 0.018 | blockmodels | 6.4 | 356 | -0.1 | 235, 332 |
#' | memmott1999, Poisson | 0.022 | blockmodels | 14.9 | 677 | +8.7 | 84, 132 |
#' | kato1990, binary | 0.063 | blockmodels | 8.4 | 134 | +40.4 | 93, 186 |
#' | Planted bipartite, 300 x 600 | 0.046 | blockmodels | 11.6 | 251 | 0.0 | 94, 186 |
#'
#' The geometric mean of the ratios is 230. The default criterion takes as long on the planted
#' networks, and 2 to 3.3 times as long on the blogs and the two webs. On 20,000 nodes and 300,000
#' links, `fit_sbm()` takes 0.37 s and graph-tool 2.45 takes 323 s; both find the ten blocks.
#'
#' Each time below is the median of three networks, and each Rand index the worst.
#'
#' | A million nodes | Links | Seconds | GB | Rand index | Times 100,000 nodes |
#' |---|--:|--:|--:|--:|--:|
#' | All dyads observed | 15 million | 26 | 1.5 | 1.000 | 13.2 |
#' | Half of the nodes sampled | 11 million | 27 | 1.3 | 0.998 | 13.0 |
#' | 15 observed dyads a node | 7 million | 39 | 1.1 | 1.000 | 10.6 |
#'
#' The last column is above 10 because the tables of nodes by blocks leave the processor's cache.
#' At 200,000 nodes two threads are 1.7 times as fast as one, and the vector instructions 1.6 times
#' as fast as the portable path.
#'
#' @section Networks with hubs:
#' Seconds of default calls, from `hubs.R`, on counts with power-law degrees and on MovieLens's
#' 671 x 9066 ratings. A block model of these is slow: it ends at many blocks on both sides, and the
#' EM runs at every size tried.
#'
#' | Call | 30,000 links | 300,000 links | MovieLens |
#' |---|--:|--:|--:|
#' | `fit_sbm()` | 8.5 | over 45 | 37 |
#' | `motif_frequencies()`, all 44 | 0.13 | 6.1 | 0.71 |
#' | `heterogeneity()`, 30% of the nodes sampled | 0.004 | 0.029 | 0.005 |
#'
#' @section Several networks:
#' From `sbm-joint.R speed`, with the peers' models and criterion. sbm's multipartite web takes
#' 0.13 s, against 69 s for `sbm::estimateMultipartiteSBM()`. Three food webs that share everything
#' take 0.045 s, and 0.94 s by default, which tries four models. 200 small webs take 9.8 times as
#' long as 20.
#'
#' @section One-mode motifs:
#' From `motif-one-mode-speed.R`, on one thread as the peers are, with power-law degrees.
#'
#' | Job | Links | Largest degree | Seconds | Peer | Ratio |
#' |---|--:|--:|--:|---|--:|
#' | Triads, ours with intervals | 100,000 | 672 | 0.061 | igraph | 6.6 |
#' | | 100,000 | 3,470 | 0.079 | | 134 |
#' | | 300,000 | 1,196 | 0.22 | | 9.0 |
#' | The 73 orbits | 25,000 | 365 | 0.20 | orca | 5.9 |
#' | | 25,000 | 1,112 | 0.66 | | 29 |
#' | | 100,000 | 682 | 0.87 | | 9.7 |
#'
#' Motifs of three nodes on ten million links take 1.8 GB.
#'
#' @section One site and many, beside bipartite 2.24:
#' | Job | Seconds | bipartite's | Ratio | Script |
#' |---|--:|--:|--:|---|
#' | 16 indices of junker2013, ours with intervals | 0.022 | 29 | 1,300 | `site-speed.R` |
#' | Its modules: modularity 0.574 against 0.562 | 0.012 | 82 | 6,900 | |
#' | 234 webs, file to regression, against raw values | 0.94 | 4.7 | 5 | `compare-calibration.R` |
#' | Turnover of 50 webs, one thread | 0.031 | 17 | 560 | `turnover.R` |
#'
#' `networklevel()` has its defaults, and spends nearly all of that time on robustness and the
#' normalised C score. The test of modules, with 999 null webs, takes 0.9 s. On 290,000 links with
#' hubs, modules take 0.2 s, and the indices with intervals 5 s, or 30 s with the pairwise ones.
#'
#' @section Everything else beside its baseline:
#' | Job | Baseline | Ratio | Script |
#' |---|---|--:|---|
#' | F2 with its variance, 4000 x 4000 integers | row and column sums in R | 34 | `ustat-speed.R` |
#' | The same, doubles | | 21 | |
#' | The same, doubles, one thread | | 14 | |
#' | h1 to h7, 2000 x 2000, 0/1 | `crossprod()`, estimates only | 56 | |
#' | The same, counts | | 4.1 | |
#' | `draw_network()`, lambda 0.01 to 50 | `rpois()` on `outer()` | 38 to 5.3 | `models-speed.R` |
#' | The study of the paper's Figure 1 | the paper's formulas in R | 205 | |
#' | The same | row and column sums in R | 8.9 | |
#'
#' Against `tcrossprod()`, which skips zeros, h1 to h7 are 13 and 1.4 times as fast. The last three
#' rows use one thread. A web whose nodes are alike, or a kernel with a sign, is also computed on
#' its quarters to detect a degenerate case: F2 then takes about twice as long. A matrix with
#' names is first searched for margins, which takes a few milliseconds; [as_network()] does that
#' once.
#'
#' `motif-speed.R` times the motifs beside bmotif, where that can be installed.
#' `read_network()` reads 10 million pairs in 2.7 times the time of `data.table::fread()` if the ids
#' are numbers, and 2.2 times if they are names (`read-speed.R`).
#'
#' `all-exports.R` prints the milliseconds of every export, family and design on small and large
#' inputs, dense and sparse.
#' @name exchnet_speed
#' @keywords internal
NULL
