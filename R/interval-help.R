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
#' for the evenness `1 / F2`. F2 cannot be below 1, but its estimate can: the estimate is then
#' reported as it is, the limits are set as if it were 1, and no limit is below 1.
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
#'   lognormal weights of any spread, and less for gamma or bounded ones.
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
#' repeat the study, which takes about half an hour, run
#' `system.file("bench", "calibration.R", package = "exchnet")` with `Rscript`.
#'
#' Webs have power, gamma or lognormal node weights, and Poisson or overdispersed counts (negative
#' binomial of size 1). There are also 0/1 webs, with power weights whose F2 - 1 is half as large.
#'
#' @section The 95% interval of F2 and G2:
#' A web with no interval counts as a miss. Width is the median width on the log scale, over the
#' spread of the estimator's own central 95%; the table gives the largest in any cell. The constants
#' of [the interval][heterogeneity_interval] were fitted to other draws of the tuned settings, and
#' of settings like the extreme one. They were not fitted to the rest.
#'
#' | Settings | Power or gamma: coverage | Width | Lognormal: coverage | Width |
#' |---|---|---|---|---|
#' | Tuned | 0.950 to 0.995 | 1.51 | 0.891 to 0.975 | 1.25 |
#' | New | 0.954 to 0.992 | 1.52 | 0.890 to 0.959 | 1.09 |
#' | Missing dyads | 0.952 to 0.993 | 1.44 | 0.897 to 0.929 | 1.12 |
#' | Effort | 0.965 to 0.992 | 1.49 | 0.909 to 0.940 | 1.13 |
#' | Extreme | 0.959 to 0.999 | 1.73 | 0.871 to 0.989 | 1.65 |
#'
#' * Tuned: 13 x 22, 32 x 48 and 128 x 128; F2 and G2 of 2 and 3; lambda 1.
#' * New: 16 x 40, 45 x 20, 60 x 90 and 128 x 80; F2 and G2 from 2.2 to 3; lambda from 0.5 to 2.
#' * Missing dyads: 40% at 60 x 90.
#' * Effort: rows watched for 10 to 80 minutes, at 32 x 48.
#' * Extreme: 22 x 30, with F2 = 1.5, where the interval is widest, and G2 = 4, where it covers
#'   least.
#'
#' Rows and columns were also resampled with replacement from webs of the package bipartite. The
#' truth is then `mean(r^2) / mean(r)^2` of the web's own totals `r`.
#'
#' | Web | Coverage of F2 | of G2 | Width |
#' |---|---|---|---|
#' | memmott1999 (tuned) | 0.959 | 0.963 | 1.32 |
#' | junker2013 (tuned) | 0.880 | 0.947 | 1.14 |
#' | kato1990 (tuned) | 0.926 | 0.984 | 1.74 |
#' | Safariland (tuned) | 0.939 | 0.928 | 1.00 |
#' | small1976 | 0.986 | 0.984 | 1.35 |
#' | five others | 0.942 to 0.988 | 0.938 to 0.987 | 1.68 |
#'
#' @section Size of the tests at 0.05:
#' The slower cells use fewer `thinnings` and `replicates` than the defaults.
#'
#' | Null | Cells | Rejected |
#' |---|---|---|
#' | Two webs, F2 or G2; 32 x 48 each, or 13 x 22 against 128 x 128 | 28 | 0.005 to 0.051 |
#' | The same, lambda | 14 | 0.014 to 0.049 |
#' | Two webs, all motifs jointly; 13 x 22 against 32 x 48 | 4 | 0.000 to 0.013 |
#' | A list of five webs of different sizes, F2 | 7 | 0.000 to 0.012 |
#' | Groups, paired or of different sizes | 6 | 0.032 to 0.057 |
#' | Two webs at efforts 1 : 10 that have lost their unseen species | 8 | 0.000 to 0.039 |
#' | Groups of six such webs | 3 | 0.046 to 0.057 |
#' | [test_homogeneity()], also with missing dyads or effort | 15 | 0.036 to 0.055 |
#' | [test_product_form()], likewise | 26 | 0.031 to 0.072 |
#'
#' The joint tests of motifs and of lists are conservative. The test of product form is a little
#' liberal on 0/1 webs of 32 x 48, which gave its two largest figures; with 4,000 more replicates
#' each (seed 7), those cells gave 0.064 and 0.060.
#'
#' @section Power at 0.05:
#' | Alternative | Rejected |
#' |---|---|
#' | F2 = 3 against 2, two Poisson webs of 128 x 128 | 0.93 |
#' | The same, six webs of 32 x 48 in each group | 0.90 |
#' | The same, two webs of 64 x 64 compared on all motifs | 0.27 |
#' | Product form against two modules at 1.5 : 0.5, 32 x 48, Poisson with lambda 1 | 1.00 |
#' | The same, overdispersed | 0.98 |
#' | The same, 0/1 with 15% of dyads linked | 0.59 |
#' @family estimates
#' @name calibration
NULL
