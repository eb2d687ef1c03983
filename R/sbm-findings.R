#' How often a block model's findings are true
#'
#' What [fit_sbm()] reports under its defaults where the truth is known, from
#' `inst/bench/sbm-findings.R`. A share of 50 replicates is known to about 0.03 near 0.05.
#'
#' @section Traits:
#' How often the 95% interval excludes 0 for normal noise on the rows of a real network, and for an
#' effect of 0.5 in 25 x 79 webs whose node effects have a standard deviation of 1. The last column
#' is `lme4::glmer()` with crossed random effects.
#'
#' | Trait | Network | Replicates | Plain | Degree-corrected | glmer |
#' |---|---|---|---|---|---|
#' | Noise | memmott1999 | 50 | 0.06 | 0.02 | |
#' | Noise | memmott1999, 0/1 | 50 | 0.04 | 0.04 | |
#' | Noise | small1976 | 50 | 0.06 | 0.04 | |
#' | Noise | french_blogs | 25 | 0.04 | 0.04 | |
#' | Real | Counts | 40 | 0.55 | 0.55 | 0.68 |
#' | Real | 0/1 | 40 | 0.60 | 0.58 | 0.63 |
#'
#' Under degree correction, an effect of 1 for `same(group)` among 60 uneven nodes is estimated at
#' 0.99 (Poisson), 0.99 (negative binomial) and 0.98 (Bernoulli), and is covered in 0.98, 0.98 and
#' 0.96 of 100 networks.
#'
#' @section False blocks:
#' | Network without blocks | Replicates | Fits with blocks |
#' |---|---|---|
#' | Safariland, cells shuffled; the same, degree-corrected | 50 | 0.02; 0 |
#' | memmott1999, cells shuffled | 300 | 0.07 |
#' | Ten sites of EuPPollNet, cells shuffled; the same as 0/1 | 30 each | 0.05; 0.003 |
#' | Lognormal weights, 30 x 50 | 50 | 0.06 |
#' | 200 nodes of degree 5, with 60% of ties returned | 50 | 0.06 |
#' | memmott1999's totals alone, degree-corrected; the same as 0/1 | 50 | 0; 0 |
#'
#' The worst of the ten sites had blocks in 4 of its 30 shuffles.
#'
#' @section Small and weak blocks:
#' The fit finds all of 30 cliques of 10 nodes. On 40 groups of 15, with link probabilities 0.5 and
#' 0.005, its adjusted Rand index is 0.97 (two networks).
#'
#' Near the limit of detection it is cautious, since the variational bound is loose there. For two
#' blocks of 200 nodes of degree 8 (20 networks), the index is 0.48 at 2.2 times the Kesten-Stigum
#' threshold and 0.06 at 1.7 times. The Bethe Hessian, told that there are two, has 0.56 and 0.38.
#'
#' @section Missing links:
#' From half of the dates of each of 35 sites of EuPPollNet (three splits each), [missing_links()]
#' ranks the zeros that the other half fills with a mean AUC of 0.709. The product of the totals has
#' 0.702, and the difference a standard error of 0.003.
#'
#' With 20% of the dyads hidden, the log loss of its `probability`, over 40 masks (four for the last
#' three networks):
#'
#' | Network | Plain | Degree-corrected | A constant | A product of degrees |
#' |---|---|---|---|---|
#' | gibson2006 | 0.573 | 0.574 | 0.641 | 0.748 |
#' | small1976 | 0.589 | 0.582 | 0.640 | 0.599 |
#' | memmott1999 | 0.325 | 0.320 | 0.425 | 0.342 |
#' | vazquez2003, mean of the 8 sites | 0.414 | 0.402 | 0.463 | 0.536 |
#' | junker2013 | 0.132 | 0.133 | 0.160 | 0.144 |
#' | kato1990 | 0.074 | 0.075 | 0.094 | 0.084 |
#' | french_blogs | 0.160 | 0.156 | 0.273 | 0.249 |
#'
#' Both fits beat both baselines at each of those 8 sites.
#'
#' @section Several networks:
#' From `inst/bench/sbm-joint.R`, on 40 sets of ten planted networks of 45 nodes for each line. The
#' adjusted Rand index is that of [fit_joint_sbm()], and of separate fits. The coverage is the mean
#' over the block means. [anova()][anova.exchnet_joint_sbm] has 19 replicates, and its power is for
#' one network with another matrix.
#'
#' | Blocks | Joint | Separate | Coverage | Size | Power |
#' |---|---|---|---|---|---|
#' | Two modules | 0.88 | 0.74 | 0.98 | 0.05 | 0.90 |
#' | Three modules | 0.89 | 0.74 | 0.96 | 0 | 1 |
#' | Three equal modules | 0.81 | 0.47 | 0.97 | 0 | 0.83 |
#' | Core and periphery | 0.65 | 0.48 | 0.97 | 0.05 | 0.90 |
#' | Bipartite, 2 x 2 | 0.69 | 0.23 | 0.98 | 0.05 | 1 |
#'
#' Blocks so weak that a node's label stays in doubt even when the means are known are missed by a
#' joint fit too.
#'
#' With 20% of the dyads of 0/1 webs hidden, `predict()` has a lower log loss under shared means
#' than in separate fits in each of 11 studies of 4 to 80 sites: by 0.003 to 0.032, and 0.355
#' against 0.366 for vazquez2003. Shared labels do better than separate fits in 5 of them.
#' @family blocks
#' @name sbm_findings
NULL
