#' The interval of F2 and G2
#'
#' How [heterogeneity()] sets its default limits, and which part of that is a heuristic.
#' [calibration] gives the measured coverage and width.
#'
#' @section The jackknife:
#' Each row is left out in turn, and then each column. The two jackknife variances of log F2 are
#' added, which assumes nothing about the values but that rows, and columns, are exchangeable. Let
#' `R` be that standard error times a t quantile on Satterthwaite's degrees of freedom. If a
#' leave-one-out value is not positive, the standard error over the estimate stands in.
#'
#' The limits start from `F2 * exp(R)` above, and below from `F2 / (1 + R)`, the symmetric limit
#' for the evenness `1 / F2`. F2 cannot be below 1, but its unbiased estimate can: it is then
#' reported as 1, and no limit is below 1.
#'
#' @section Two heuristic corrections:
#' There are `m` rows and `n` columns; for G2, swap them. Let `w` be the row means, scaled to a mean
#' of 1. The plug-in value `P = mean(w^2)` is F2 with the noise of the counts left in.
#'
#' **The unseen node.** Abundances are heavy-tailed, so most webs lack the rare, very large nodes
#' that make much of their community's F2. Such a web has a low estimate and a low standard error,
#' and no resampling of it can show what it lacks. So the upper limit is multiplied by the rise in
#' `P` when one more row is added, `exp(g)` times as large as the largest. At level 0.95,
#'
#' `g = k + 3 / sqrt(m) + 0.8 * (1 - 1 / F2) + 0.25 * r - 1`, or 0 if that is more.
#'
#' * `k = log(P) / (-8 * log(mean(sqrt(w))))`, at most 2, is the shape of the tail. It is 1 for
#'   lognormal weights of any variance, and less for gamma or bounded ones.
#' * `r` is `sqrt(n)` times the standard error from the columns alone, held between 1 and 6. It is
#'   large when a few cells make the row totals.
#'
#' At other levels `g` is in proportion to `-log(1 - level)`, as the size of a new record is under a
#' Pareto tail.
#'
#' **The lower limit** is `F2 / (1 + R)^a`, where
#'
#' `a = exp(0.6 * s - 3.5 / m) * (F2 / P)^1.4`, or 0.6 if that is more.
#'
#' `s` is the standard error from the rows alone, at most 1.5: where a few rows make the estimate,
#' it may be far too high. `F2 / P` is small where the counts are noisy, and the jackknife counts
#' that noise up to three times.
#'
#' The constants have no theory behind them. They were chosen by simulation at level 0.95. Both
#' corrections fade as a web grows, if its weights have a finite fourth moment.
#'
#' @section Where the formulas come from:
#' The rows hold the shares `s` of the total, so `P = m * sum(s^2)`. One more row, `u` times
#' that total, makes it `(m + 1) * (sum(s^2) + u^2) / (1 + u)^2`. The upper limit is multiplied by
#' the ratio of the two, at `u = max(s) * exp(g)`, if that is above 1. Below level 0.5 the ratio is
#' raised to the power `-log2(1 - level)`, so that the limits close on the estimate.
#'
#' Lognormal weights of mean 1 and log-variance `v` have `log(mean(w^2)) = v` and
#' `log(mean(sqrt(w))) = -v / 8`, which makes `k` equal to 1. The evenness `1 / F2` has the standard
#' error of `log(F2)` over F2, so its symmetric upper limit is `(1 + R) / F2`, the inverse of the
#' lower limit above.
#'
#' @section Higher moments:
#' Under lognormal weights, half of the k-th moment comes from nodes more than `k * sqrt(log(F2))`
#' standard deviations up. So F3, F4, ... get limits only if the web can expect one such node, with
#' F2 at its upper 95% limit, or if its values are 0 and 1, which bounds the weights. Otherwise the
#' limits are `NA`. They are `Fk * exp(-R)` and `Fk * exp(R)`, and the upper one is multiplied by
#' the rise in `mean(w^k)` from the same unseen node.
#'
#' @section In a comparison:
#' Two webs of one size lack the same rare nodes, so [compare_networks()] starts from limits without
#' the unseen node: `F2 / (1 + c * R)^(1 / c)` and `F2 * exp((exp(c * R) - 1) / c)`. The error of
#' log F2 rises with the estimate, about as its power `c = 2 / 3`. For the upper limit, that
#' error is taken to be at least `1.75 * k` times its value for gamma weights, which is
#' `(F2 - 1) * sqrt(2 / (m * F2))`. Both constants were chosen by simulation.
#' The smaller web's limits then move out towards its own, by the share of the larger web's rows
#' that it lacks. Other statistics over species are treated likewise, starting from Student's
#' limits.
#'
#' @section When a web cannot determine the value:
#' F2 multiplies *different* cells of a row, which is what frees it from the noise of the counts. So
#' a row whose total sits in one cell adds almost nothing: that cell may be a busy species or a
#' single burst of visits, and the web cannot tell which. `print()`, and the `reason` column, say
#' that the value is undetermined, and name the cell, if one row's squared cells would add more than
#' twice the estimate and one cell holds most of that row. They also say so if the standard error of
#' the logarithm is above 1.2. Report the interval then, not the estimate.
#' @examples
#' heterogeneity(example_network("Safariland"))
#' @family estimates
#' @name heterogeneity_interval
NULL

#' Measured coverage, size and power
#'
#' How the default interval of [heterogeneity()] and the three tests do in simulation. Each cell has
#' 1,000 replicates, so a figure has a Monte Carlo error of about 0.01 (up to 0.1 for a width). To
#' repeat the study, which takes about an hour, run
#' `system.file("bench", "calibration.R", package = "exchnet")` with `Rscript`.
#'
#' Webs have power, gamma or lognormal node weights, and Poisson or overdispersed counts (negative
#' binomial of size 1). There are also 0/1 webs, with power weights whose F2 - 1 is half as large.
#'
#' @section The 95% interval of F2 and G2:
#' A web with no interval counts as a miss. Width is the median width on the log scale, over the
#' length of the estimator's own central 95%; the table gives the largest in any cell. The constants
#' of [the interval][heterogeneity_interval] were fitted to other draws of the tuned settings, and
#' of settings like the extreme one and the one with missing dyads. They were not fitted to the
#' rest.
#'
#' | Settings | Power or gamma: coverage | Width | Lognormal: coverage | Width |
#' |---|---|---|---|---|
#' | Tuned | 0.957 to 0.999 | 1.45 | 0.906 to 0.980 | 1.27 |
#' | New | 0.959 to 0.996 | 1.41 | 0.929 to 0.965 | 1.21 |
#' | Sparse | 0.970 to 0.982 | 1.27 | 0.930 to 0.945 | 1.05 |
#' | Missing dyads | 0.962 to 0.994 | 1.43 | 0.912 to 0.966 | 1.17 |
#' | Effort | 0.969 to 0.995 | 1.40 | 0.914 to 0.962 | 1.22 |
#' | Extreme | 0.975 to 0.998 | 1.68 | 0.862 to 0.991 | 1.55 |
#'
#' * Tuned: 13 x 22, 32 x 48 and 128 x 128; F2 and G2 of 2 and 3; lambda 1.
#' * New: 16 x 40, 45 x 20, 60 x 90, 128 x 80 and 25 x 100; F2 and G2 from 2.2 to 3; lambda from 0.5
#'   to 5.
#' * Sparse: 100 x 120, with lambda 0.05.
#' * Missing dyads: 40% at 60 x 90.
#' * Effort: rows watched for 10 to 80 minutes, at 32 x 48.
#' * Extreme: 22 x 30, with F2 = 1.5, where the interval is widest, and G2 = 4, where it covers
#'   least. A small web from an even community looks like one from an uneven community whose large
#'   species were missed, so covering the second better makes the first wider.
#'
#' Under other laws of the weights, at 13 x 22 and 60 x 90, coverage is 0.89 to 0.97 (log-logistic,
#' with no third moment), 0.97 to 0.99 (a mixture of two lognormals) and 0.975 or more (log-uniform,
#' where the width reaches 1.51).
#'
#' Rows and columns were also resampled with replacement from webs of the package bipartite. The
#' truth is then `mean(r^2) / mean(r)^2` of the web's own totals `r`.
#'
#' | Web | Coverage of F2 | of G2 | Width |
#' |---|---|---|---|
#' | memmott1999 (tuned) | 0.961 | 0.975 | 1.26 |
#' | junker2013 (tuned) | 0.897 | 0.951 | 1.38 |
#' | kato1990 (tuned) | 0.928 | 0.982 | 1.78 |
#' | Safariland (tuned) | 0.970 | 0.929 | 0.98 |
#' | small1976 | 0.982 | 0.981 | 1.36 |
#' | five others | 0.962 to 0.999 | 0.955 to 0.997 | 1.58 |
#'
#' @section Size of the tests at 0.05:
#' The defaults are used, except that the test of product form has 199 `replicates`, and groups are
#' compared on motifs with 3 `thinnings`.
#'
#' | Null | Cells | Rejected |
#' |---|---|---|
#' | Two webs, F2 or G2; 32 x 48 each, or 13 x 22 against 128 x 128 | 28 | 0.001 to 0.027 |
#' | The same, lambda | 14 | 0.014 to 0.049 |
#' | Two webs, all motifs jointly; 13 x 22 against 32 x 48 | 4 | 0.000 to 0.015 |
#' | A list of five webs of different sizes, F2 | 7 | 0.001 to 0.006 |
#' | Groups, paired or of different sizes | 6 | 0.031 to 0.058 |
#' | Two webs at efforts 1 : 10 that have lost their unseen species | 8 | 0.000 to 0.019 |
#' | Groups of six such webs | 3 | 0.046 to 0.056 |
#' | [test_homogeneity()], also with missing dyads or effort | 15 | 0.039 to 0.055 |
#' | [test_product_form()], likewise, and on sparse webs | 28 | 0.031 to 0.059 |
#'
#' The tests between single webs are conservative, the joint ones of motifs and of lists most of
#' all. A study by [simulation_study()] of an interval and the three tests gives identical tables in
#' one process and on a cluster of two.
#'
#' @section Power at 0.05:
#' | Alternative | Rejected |
#' |---|---|
#' | F2 = 3 against 2, two Poisson webs of 128 x 128 | 0.93 |
#' | The same, six webs of 32 x 48 in each group | 0.91 |
#' | The same, two webs of 64 x 64 compared on all motifs | 0.28 |
#' | Product form against two modules at 1.5 : 0.5, 32 x 48, Poisson with lambda 1 | 1.00 |
#' | The same, overdispersed | 0.98 |
#' | The same, 0/1 with 15% of dyads linked | 0.57 |
#' @family estimates
#' @name calibration
NULL
