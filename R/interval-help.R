#' The interval of F2 and G2
#'
#' How [heterogeneity()] sets its default limits, and which part of that is a heuristic.
#' [calibration] sets its coverage beside that of the other intervals.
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
#'
#' @section Coverage and width:
#' From the script of [calibration], with the arguments `^interval 1000`: 1,000 replicates a cell,
#' so a Monte Carlo error of about 0.01 (up to 0.1 for a width). Webs have power, gamma or lognormal
#' weights, and Poisson or overdispersed counts. There are also 0/1 webs, with power weights whose
#' F2 - 1 is half as large.
#'
#' A web with no interval counts as a miss. Width is the median width on the log scale, over the
#' length of the estimator's own central 95%; the table gives the largest in any cell. The constants
#' were fitted to other draws of the tuned settings, and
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
#' @examples
#' heterogeneity(example_network("Safariland"))
#' @family estimates
#' @name heterogeneity_interval
NULL

#' Measured coverage, size and power
#'
#' How the default intervals over species, and the tests of single webs, do in simulation. Intervals
#' over samples are measured in [site_intervals], and tests between groups of webs in
#' [comparison_calibration]. To repeat the study, which takes about ten minutes, run
#' `system.file("bench", "calibration.R", package = "exchnet")` with `Rscript` and the argument
#' `"^(terms|degenerate|size|power)"`.
#'
#' A figure is from 400 replicates unless it says otherwise, and so has a Monte Carlo error of about
#' 0.01. A range runs over the cells of the study and the terms. **New** marks settings that no
#' constant or rule was chosen on. "Overdispersed" counts are negative binomial of size 1.
#'
#' @section Coverage of 95% intervals:
#' Coverage is among the webs that get limits. The last column is their share, over all the cells.
#'
#' | Interval | Tuned | New: power or gamma weights | New: lognormal | Real webs | Given |
#' |---|---|---|---|---|---|
#' | F2, G2, a formula in one | 0.92 to 0.98 | 0.97 to 0.99 | 0.91 to 0.99 | 0.90 to 1.00 | 1.00 |
#' | lambda | 0.98 to 0.99 | 0.96 to 0.98 | 0.98 to 0.99 | 0.96 to 0.99 | 1.00 |
#' | F3 to G4; a 3-star | no limits | 0.96 to 1.00 | 0.75 to 1.00 | no limits | 0.10 |
#' | Positive kernels | 0.97 to 0.99 | 0.95 to 0.99 | 0.95 to 0.99 | 0.92 to 1.00 | 1.00 |
#' | A signed kernel | 0.94 to 0.99 | 1.00 | 0.96 to 1.00 | 0.90 to 0.98 | 0.64 |
#' | Formulas in several | 0.94 to 1.00 | 0.97 to 1.00 | 0.96 to 1.00 | 0.89 to 1.00 | 1.00 |
#' | Motifs 1 to 7 | 0.95 to 0.98 | 0.94 to 0.97 | 0.93 to 0.98 | 0.85 to 0.98 | 1.00 |
#' | F2, G2 of 30 x 45 0/1 webs, watched 1 to 10 hours | | 0.97 to 0.98 | 0.99 | | 1.00 |
#'
#' * Tuned: 13 x 22 and 25 x 50, overdispersed, with gamma or lognormal weights, F2 = 3 and G2 = 2.
#' * New: 16 x 40, 45 x 20 and 60 x 90, with F2 and G2 from 2.2 to 3 and lambda from 0.2 to 2; and
#'   120 x 80 with 1.15 and 1.3. Counts are Poisson or overdispersed.
#' * Real webs: rows and columns resampled from memmott1999, motten1982 and junker2013 (tuned), and
#'   from small1976, barrett1987 and elberling1999.
#' * The kernels are `"h1"`, `"h2"` and `(Y[1,1] > 0) * (Y[1,2] > 0)`; the signed one is h1 - h2.
#'   The formulas are `1 / F2`, `h1 / h2`, `F2 / G2` and `lambda * F2`.
#'
#' Third and fourth moments get limits only in the nearly even 120 x 80 webs. The 0.75 is for G4 in
#' the 12 of 400 lognormal webs that gave it limits; the next lowest is 0.96. On real webs the
#' figures under 0.90 are for `lambda * F2` on memmott1999, and for the star motif 7 on barrett1987,
#' where a third of the samples miss the one plant with many links. [heterogeneity_interval] and
#' [motif_frequencies()] have more settings, and widths.
#'
#' Three degenerate kernels on Poisson webs of 50 x 60 (new) always get limits, which cover 1.00.
#' Their standard errors are 1.00 to 1.24 times the true spread. The [ratios][motif_ratios] of
#' motifs 5 and 6 always get limits in 32 x 48 webs with no, weak or strong modules (new; 200
#' replicates), and cover 0.91 to 0.97.
#'
#' @section Size of the tests at 0.05:
#' To save time, the bootstraps have 19 webs, the shuffles are 99, and a comparison has 3
#' `thinnings`.
#'
#' | Null | Settings | Rejected |
#' |---|---|---|
#' | Two webs of 30 x 60, F2 | new | 0.028 to 0.070 |
#' | 15 x 30 against 90 x 70, F2 | new | 0.000 to 0.030 |
#' | The same pairs, lambda | new | 0.015 to 0.070 |
#' | The same pairs, F2, of lognormal weights against power ones | new | 0.095 and 0.050 |
#' | A list of five webs of different sizes, F2 | new | 0.007 to 0.040 |
#' | Two 0/1 webs of equal or unequal sizes, all motifs jointly | new | 0.013 to 0.028 |
#' | Two webs at efforts 1 : 10 that have lost their unseen species, F2 | new | 0.025 to 0.055 |
#' | [test_homogeneity()] of counts, also with missing dyads or effort | new | 0.028 to 0.065 |
#' | The same, with two bursty rows (negative binomial size 0.1 to 0.3) | new | 0.035 to 0.058 |
#' | The same, 0/1 and watched for 1 to 10 hours | new | 0.050 to 0.052 |
#' | The same, sparse counts, so watched (`effort-homogeneity.R`) | tuned | 0.020 to 0.073 |
#' | [test_product_form()] of counts, also with missing dyads or effort | both | 0.028 to 0.052 |
#' | The same, 0/1 and watched for 1 to 10 hours | new | 0.040 |
#' | The same, abundance only, five webs | tuned | 0.028 to 0.072 |
#' | The same, five other webs | new | 0.037 to 0.048 |
#' | The same, the presence of overdispersed counts, four webs | both | 0.050 to 0.115 |
#' | Any [ratio][motif_ratios] of motifs 1 to 7, abundance only, two webs | tuned | 0.040 to 0.072 |
#' | The same, two other webs | new | 0.045 to 0.050 |
#' | The same four, as overdispersed counts | both | 0.048 to 0.070 |
#'
#' "Abundance only" is the presence of Poisson counts drawn from the product of a real web's totals.
#' If the counts were overdispersed, their presence alone can pass for structure: test the counts.
#'
#' The comparisons have power, gamma or lognormal weights. They must allow for the last, which give
#' the upper figures, and so they are cautious under the first two. A small web cannot show which
#' tail it has. Taking its error from the larger web evens out the sizes, but finds twice as many
#' false differences where the two tails differ.
#'
#' @section Power at 0.05:
#' | Alternative | Replicates | Rejected |
#' |---|---|---|
#' | F2 = 1.5 against 8, two overdispersed webs of 25 x 79, gamma weights (tuned) | 800 | 0.95 |
#' | The same, with lognormal weights (tuned) | 800 | 0.66 |
#' | F2 = 3 against 2, two Poisson webs of 128 x 128, power weights (tuned) | 400 | 0.91 |
#' | Product form against two modules at 1.5 : 0.5, counts, 32 x 48 | 100 | 0.96 to 1.00 |
#' | The same at 1.8 : 0.2, 0/1, on the totals of seven of the ten real webs | 100 | 0.91 to 1.00 |
#' | The same, on the three that have at most 10 rows | 100 | 0.30 to 0.49 |
#' @family estimates
#' @name calibration
NULL
