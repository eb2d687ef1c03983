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
#' The lower limit is `F2 / (1 + R)`, the symmetric limit for the evenness `1 / F2`. F2 cannot be
#' below 1, but its estimate can: the estimate is then reported as it is, the limits are set as if
#' it were 1, and no limit is below 1.
#'
#' @section The unseen node, a heuristic:
#' Abundances are heavy-tailed, so most webs lack the rare, very large nodes that make much of their
#' community's F2. Such a web has a low estimate and a low standard error, and no resampling of it
#' can show what it lacks. The upper limit is therefore the larger of
#'
#' * `F2 * exp(1.3 * R)`, and
#' * F2 times the change in `mean(w^2) / mean(w)^2` of the row means `w` when one more row is added,
#'   `exp(g)` times as large as the largest.
#'
#' At level 0.95, for `m` rows and `n` columns,
#'
#' `g = 0.8 * h + 3.5 / sqrt(m) + 0.6 * (1 - 1 / F2) + 0.25 * (r - 1)`.
#'
#' Here `h` is Hill's tail index of the `ceiling(sqrt(m))` largest rows. `r` is `sqrt(n)` times the
#' standard error from the columns alone, held between 1 and 6; it is large when a few cells make
#' the row totals. At other levels `g` is in proportion to `-log(1 - level)`, as the size of a new
#' record is under a Pareto tail. For G2, swap rows and columns.
#'
#' The constants have no theory behind them. They were chosen by simulation at level 0.95, on webs
#' with F2 from 1.5 to 4 and on four real webs. As a web grows, the added node matters less, and the
#' interval tends to the jackknife's with an upper arm 1.3 times as long.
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
