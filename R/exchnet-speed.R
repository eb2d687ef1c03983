#' Speed
#'
#' Whole calls from R with default arguments and two threads, on two cores of an AMD EPYC with
#' R 4.2.2 and the reference BLAS. Each ratio comes from one run of the script named, which is in
#' `system.file("bench", package = "exchnet")`. Times vary by some 20% between runs.
#'
#' @section Block models beside the peers:
#' `sbm-speed.R` times `fit_sbm()` with its search over sizes, as the median of five seeds, and the
#' fastest peer once. The score is the complete log-likelihood of a package's labels less the ICL
#' penalty; the table gives our worst seed's less the best peer's. Memory is the process's peak.
#'
#' | Network | Seconds | Peer | Its seconds | Ratio | Score | MB, ours and its |
#' |---|--:|---|--:|--:|--:|--:|
#' | French blogs, 30% hidden | 0.056 | missSBM | 6.5 | 117 | +30.3 | 107, 334 |
#' | French blogs | 0.033 | greed | 2.8 | 85 | +15.3 | 105, 361 |
#' | Planted, 500 nodes, half hidden | 0.032 | missSBM | 10.5 | 327 | 0.0 | 105, 396 |
#' | The same, 1,000 nodes | 0.10 | missSBM | 34.6 | 343 | 0.0 | 146, 665 |
#' | The same, 2,000 nodes | 0.47 | missSBM | 126 | 269 | 0.0 | 341, 1478 |
#' | Fungus-tree | 0.016 | blockmodels | 6.5 | 407 | -0.1 | 235, 332 |
#' | memmott1999, Poisson | 0.030 | blockmodels | 13.5 | 451 | +8.7 | 84, 132 |
#' | kato1990, binary | 0.058 | blockmodels | 8.1 | 139 | +40.4 | 93, 185 |
#' | Planted bipartite, 300 x 600 | 0.043 | blockmodels | 10.9 | 253 | 0.0 | 93, 184 |
#'
#' The geometric mean of the ratios is 232. On 20,000 nodes and 300,000 links, `fit_sbm()` takes
#' 0.27 s and graph-tool 2.45 takes 287 s; both find the ten blocks. That row and the one of 2,000
#' nodes ran with another job on the second core.
#'
#' | A million nodes | Links | Seconds | GB | Rand index | Times 100,000 nodes |
#' |---|--:|--:|--:|--:|--:|
#' | All dyads observed | 15 million | 27 | 1.4 | 1.000 | 14.4 |
#' | Half of the nodes sampled | 11 million | 34 | 1.3 | 0.999 | 14.5 |
#' | 15 observed dyads a node | 7 million | 46 | 1.0 | 1.000 | 14.8 |
#'
#' At 200,000 nodes two threads are 1.5 to 1.9 times as fast as one. Moving nodes within one
#' candidate is serial, so only different candidates run side by side. A search that ends at many
#' blocks on both sides is slow, because the EM runs at every size tried: 671 x 9066 ratings, which
#' end at 34 x 21 blocks, take about two minutes of processor time.
#'
#' @section Everything else beside its baseline:
#' | Job | Baseline | Ratio | Script |
#' |---|---|--:|---|
#' | F2 with its variance, 4000 x 4000 integers | row and column sums in R | 23 | `ustat-speed.R` |
#' | The same, doubles | | 14 | |
#' | h1 to h7, 2000 x 2000, 0/1 | `crossprod()`, estimates only | 58 | |
#' | The same, counts | | 5.7 | |
#' | Motif counts with intervals, memmott1999 | bmotif 2.0.2 | 6 | `motif-speed.R` |
#' | The same, junker2013 | | 33 | |
#' | The same, kato1990 | | 167 | |
#' | The same, 200 x 400, 10% to 50% links | | 404 to 92 | |
#' | Motif positions, junker2013 | | 8,500 | |
#' | `draw_network()`, lambda 0.01 to 50 | `rpois()` on `outer()` | 28 to 5.2 | `models-speed.R` |
#' | The study of the paper's Figure 1 | row and column sums in R | 6.0 | |
#'
#' bmotif could not be installed, so its times are ones recorded earlier on the same kind of
#' machine. The last two rows use one thread; the study spends its time drawing, and 0.6 ms in R for
#' each replicate. Against `tcrossprod()`, which skips zeros, h1 to h7 are 15 and 1.9 times as fast.
#'
#' `heterogeneity()` on a 13 x 22 web takes as long as two or three two-sample `t.test()` calls. All
#' 44 motifs with intervals take 1 s and 175 MB on 671 x 9066 nodes with 100,004 links.
#' `read_network()` reads 10 million pairs in 2.9 times the time of `data.table::fread()` if the ids
#' are numbers, and 1.6 times if they are names (`read-speed.R`).
#'
#' @section Every export:
#' Milliseconds, from `all-exports.R`. Small webs are 20 x 30 and large ones 300 x 450; one-mode
#' networks have 30 and 450 nodes. A dense input has a mean of 0.3, and a sparse one 0.15 if small
#' and 0.02 if large. The product-form test, covariates and degree correction visit every dyad, and
#' so gain nothing from sparse input.
#'
#' | Call | Small, dense | Small, sparse | Large, dense | Large, sparse |
#' |---|--:|--:|--:|--:|
#' | as_network | 0.4 | 0.4 | 1.3 | 0.7 |
#' | read_network | 3 | 2.4 | 56 | 73 |
#' | write_network | 0.8 | 0.8 | 24 | 22 |
#' | pool_networks | 0.7 | 0.8 | 13 | 83 |
#' | as_sparse_matrix | 0.7 | 0.7 | 3.6 | 1 |
#' | observe_dyads | 0.2 | 0.2 | 3 | 1.8 |
#' | draw_network | 0.4 | 0.3 | 1 | 0.7 |
#' | fit_bedd | 3 | 2.3 | 120 | 40 |
#' | heterogeneity | 0.3 | 0.2 | 0.7 | 0.5 |
#' | heterogeneity, NA | 0.4 | 0.4 | 2.5 | 2.4 |
#' | weight_moments | 0.3 | 0.3 | 1.7 | 0.7 |
#' | ustat, h1 to h7 | 1.1 | 1.1 | 4.4 | 1.7 |
#' | ustat, pmin | 5.2 | 4.8 | 1400 | 1100 |
#' | delta_method | 0.5 | 0.4 | 0.4 | 0.4 |
#' | ustat_theory | 2.2 | 2.1 | 2.2 | 2.2 |
#' | motif_frequencies | 1.6 | 1.4 | 97 | 8.3 |
#' | motif_frequencies, NA | 2 | 2.2 | 160 | 90 |
#' | motif_frequencies, expected | 140 | 120 | 6500 | 800 |
#' | motif_positions | 1.2 | 1.1 | 95 | 10 |
#' | compare_networks | 9.8 | 3.1 | 41 | 18 |
#' | compare_networks, motifs | 51 | 50 | 1200 | 130 |
#' | test_homogeneity | 1.5 | 1 | 150 | 18 |
#' | test_product_form | 5.9 | 4 | 1900 | 2100 |
#' | compare_power | 7.7 | 6.8 | 7.8 | 7.1 |
#' | simulation_study, 100 | 87 | 88 | 160 | 140 |
#' | block_means | 1.4 | 1.8 | 29 | 1.8 |
#' | select_blocks | 1.1 | 1.1 | 6 | 2.9 |
#' | predict | 0.8 | 1.2 | 76 | 15 |
#' | missing_links | 1 | 1 | 66 | 3.5 |
#' | simulate | 0.7 | 0.7 | 3.2 | 2 |
#' | sbm_diagnostics | 120 | 100 | 1400 | 530 |
#' | compare_labels | 1.1 | 1.1 | 1.3 | 1.2 |
#' | fit_sbm, covariate | 4.4 | 6.8 | 360 | 2300 |
#' | fit_sbm, degree-corrected | 5.9 | 4.2 | 220 | 670 |
#' | fit_sbm, bernoulli | 2 | 1.3 | 12 | 15 |
#' | fit_sbm, binomial | 1.3 | 1.3 | 18 | 20 |
#' | fit_sbm, poisson | 1.4 | 1.3 | 11 | 11 |
#' | fit_sbm, negative_binomial | 1.7 | 1.7 | 12 | 15 |
#' | fit_sbm, gaussian | 1.3 | 1.7 | 24 | 24 |
#' | fit_sbm, exponential | 1.6 | 1.6 | 20 | 23 |
#' | fit_sbm, hurdle | 1.5 | 1.4 | 20 | 16 |
#' | fit_sbm, dyad | 1.7 | 1.3 | 20 | 17 |
#' | fit_sbm, node | 1.6 | 1.3 | 13 | 9.7 |
#' | fit_sbm, snowball | 1.4 | 1.5 | 16 | 17 |
#' | fit_sbm, covar-dyad | 3 | 3.5 | 520 | 190 |
#' | fit_sbm, covar-node | 2.2 | 2.1 | 18 | 22 |
#' | fit_sbm, double-standard | 4 | 3 | 25 | 20 |
#' | fit_sbm, block-dyad | 1.9 | 1.7 | 24 | 19 |
#' | fit_sbm, block-node | 1.4 | 1.5 | 13 | 9.9 |
#' | fit_sbm, degree | 1.8 | 1.8 | 16 | 15 |
#' @name exchnet_speed
#' @keywords internal
NULL
