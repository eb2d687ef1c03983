#' Speed
#'
#' Whole calls from R with default arguments and two threads, on two cores of an AMD EPYC with
#' R 4.2.2 and the reference BLAS. Each ratio comes from one run of the script named, and times vary
#' by some 20% between runs. The scripts are in `system.file("bench", package = "exchnet")`, where
#' `Rscript speed.R` prints all of these tables.
#'
#' @section Block models beside the peers:
#' `sbm-speed.R` times `fit_sbm()` with its search over sizes, as the median of five seeds, and the
#' fastest peer once. The score is the complete log-likelihood of a package's labels less the ICL
#' penalty; the table gives our worst seed's less the best peer's. Memory is the process's peak.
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
#' The geometric mean of the ratios is 230. On 20,000 nodes and 300,000 links, `fit_sbm()` takes
#' 0.37 s and graph-tool 2.45 takes 323 s; both find the ten blocks.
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
#' as fast as the portable path. A search that ends at many blocks on both sides is slower, because
#' the EM runs at every size tried: 671 x 9066 ratings, which end at 43 x 23 blocks, take 19 s.
#'
#' @section Everything else beside its baseline:
#' | Job | Baseline | Ratio | Script |
#' |---|---|--:|---|
#' | F2 with its variance, 4000 x 4000 integers | row and column sums in R | 23 | `ustat-speed.R` |
#' | The same, doubles | | 21 | |
#' | The same, doubles, one thread | | 13 | |
#' | h1 to h7, 2000 x 2000, 0/1 | `crossprod()`, estimates only | 58 | |
#' | The same, counts | | 5.9 | |
#' | Motif counts with intervals, memmott1999 | bmotif 2.0.2 | 5 | `motif-speed.R` |
#' | The same, junker2013 | | 34 | |
#' | The same, kato1990 | | 164 | |
#' | The same, 200 x 400, 10% to 50% links | | 367 to 78 | |
#' | Motif positions, junker2013 | | 8,700 | |
#' | `draw_network()`, lambda 0.01 to 50 | `rpois()` on `outer()` | 38 to 5.3 | `models-speed.R` |
#' | The study of the paper's Figure 1 | the paper's formulas in R | 218 | |
#' | The same | row and column sums in R | 10 | |
#'
#' bmotif could not be installed, so its times are ones recorded on the same kind of machine.
#' Against `tcrossprod()`, which skips zeros, h1 to h7 are 14 and 2.5 times as fast. The last three
#' rows use one thread. The study spends about a third of its time drawing, and another third on R's
#' checks and bookkeeping.
#'
#' `heterogeneity()` on a 13 x 22 web takes as long as two or three one-sample `t.test()` calls. All
#' 44 motifs with intervals take 1 s and 175 MB on 671 x 9066 nodes with 100,004 links.
#' `read_network()` reads 10 million pairs in 2.9 times the time of `data.table::fread()` if the ids
#' are numbers, and 1.6 times if they are names (`read-speed.R`).
#'
#' @section Every export:
#' Milliseconds, from `all-exports.R`. Small webs are 20 x 30 and large ones 300 x 450; one-mode
#' networks have 30 and 450 nodes. A dense input has a mean of 0.3, and a sparse one 0.15 if small
#' and 0.02 if large. The slow rows do more work than their neighbours. The test of product form,
#' expected motifs and diagnostics repeat their statistic on many drawn networks, and motifs are
#' compared on ten thinned copies. A kernel such as `pmin` is evaluated on sampled submatrices.
#' Covariates and degree correction visit every dyad, and so gain nothing from sparse input.
#'
#' | Call | Small, dense | Small, sparse | Large, dense | Large, sparse |
#' |---|--:|--:|--:|--:|
#' | as_network | 0.4 | 0.4 | 1.3 | 0.6 |
#' | read_network | 2 | 2.1 | 55 | 70 |
#' | write_network | 0.6 | 0.7 | 23 | 21 |
#' | pool_networks | 0.5 | 0.5 | 4.7 | 0.9 |
#' | as_sparse_matrix | 0.7 | 0.6 | 3.1 | 0.9 |
#' | observe_dyads | 0.2 | 0.2 | 2.9 | 1.5 |
#' | draw_network | 0.2 | 0.3 | 0.5 | 0.5 |
#' | fit_bedd | 1.6 | 1.3 | 17 | 4.2 |
#' | heterogeneity | 0.1 | 0.2 | 0.5 | 0.4 |
#' | heterogeneity, NA | 0.3 | 0.2 | 2.3 | 1.7 |
#' | weight_moments | 0.2 | 0.2 | 0.8 | 0.5 |
#' | ustat, h1 to h7 | 1.1 | 1.1 | 4.3 | 1.6 |
#' | ustat, pmin | 3.3 | 3.4 | 900 | 600 |
#' | delta_method | 0.5 | 0.5 | 0.4 | 0.4 |
#' | ustat_theory | 2.1 | 2.2 | 2.2 | 2.1 |
#' | motif_frequencies | 1.4 | 1.3 | 100 | 8.9 |
#' | motif_frequencies, NA | 2.2 | 2.2 | 170 | 100 |
#' | motif_frequencies, expected | 140 | 110 | 6500 | 810 |
#' | motif_positions | 1 | 0.8 | 98 | 8.9 |
#' | compare_networks | 7.5 | 2.6 | 36 | 2.4 |
#' | compare_networks, motifs | 48 | 48 | 1300 | 140 |
#' | test_homogeneity | 1.3 | 0.9 | 150 | 17 |
#' | test_product_form | 9.6 | 10 | 2100 | 260 |
#' | compare_power | 6.5 | 7.3 | 6.6 | 7.3 |
#' | simulation_study, 100 | 43 | 42 | 98 | 91 |
#' | block_means | 1.3 | 1.3 | 27 | 2.2 |
#' | select_blocks | 1 | 1.1 | 5.6 | 2.9 |
#' | predict | 0.7 | 0.8 | 100 | 29 |
#' | missing_links | 1 | 0.9 | 72 | 3.4 |
#' | simulate | 0.7 | 0.6 | 3.2 | 2 |
#' | sbm_diagnostics | 56 | 46 | 750 | 340 |
#' | compare_labels | 1.1 | 1 | 1.2 | 1.1 |
#' | fit_sbm, covariate | 3.6 | 5.4 | 350 | 1100 |
#' | fit_sbm, degree-corrected | 3.5 | 3 | 210 | 600 |
#' | fit_sbm, bernoulli | 1.3 | 1.4 | 12 | 7.1 |
#' | fit_sbm, binomial | 1.7 | 1.3 | 18 | 13 |
#' | fit_sbm, poisson | 1.1 | 1.3 | 11 | 16 |
#' | fit_sbm, negative_binomial | 2.1 | 1.6 | 12 | 16 |
#' | fit_sbm, gaussian | 1.3 | 1.3 | 22 | 21 |
#' | fit_sbm, exponential | 1.5 | 1.5 | 22 | 22 |
#' | fit_sbm, hurdle | 1.4 | 1.4 | 18 | 10 |
#' | fit_sbm, dyad | 1.3 | 2.9 | 18 | 15 |
#' | fit_sbm, node | 1.5 | 1.4 | 14 | 5.8 |
#' | fit_sbm, snowball | 1.3 | 1.3 | 12 | 17 |
#' | fit_sbm, covar-dyad | 2.5 | 2.5 | 110 | 98 |
#' | fit_sbm, covar-node | 2.1 | 1.7 | 14 | 11 |
#' | fit_sbm, double-standard | 2.5 | 2.6 | 27 | 26 |
#' | fit_sbm, block-dyad | 1.7 | 1.6 | 23 | 20 |
#' | fit_sbm, block-node | 1.3 | 1.8 | 13 | 6.7 |
#' | fit_sbm, degree | 1.8 | 1.8 | 16 | 9.9 |
#' @name exchnet_speed
#' @keywords internal
NULL
