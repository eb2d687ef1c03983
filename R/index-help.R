#' Intervals for one site, and how often they hold
#'
#' [network_indices()], [node_indices()], [completeness()], [extinction_curve()] and
#' `over = "samples"` ask what a site would give, on average, if it were sampled again with the same
#' effort. That is not the value of the whole community, which nearly every index approaches only
#' slowly. Visits are never resampled: they come in clumps, and their standard errors are several
#' times too small.
#'
#' @section The method:
#' The interval is Student's, centred on the observed value: on the logit scale for a share, the log
#' scale for a positive quantity, and otherwise as it is, like a bare matrix's coverage. The
#' variance is a jackknife's.
#'
#' * **Five sampling units or more.** Each unit is left out in turn, with the species that only it
#'   saw. A unit in which nothing was seen counts. For a positive quantity the deviations are taken
#'   relative to the replicates' mean, since a total shrinks with the effort.
#' * **A bare matrix.** Each link is left out, with all its visits. That holds the number of links
#'   fixed, so a term is added: the squared change of the value with the log of the number of links,
#'   over the number of species. The degrees of freedom are the effective number of links behind the
#'   variance: the squared sum of their squared deviations, over the sum of the fourth powers.
#' * **Two to four units.** The units' variance has 1 to 3 degrees of freedom. The links' stands in
#'   for the rest of 4, if it is the larger: the links miss what changes between units.
#' * **Reciprocity, trophic levels and omnivory** can hang on a few links, which no unit's absence
#'   removes and the next survey may miss. With five units or more the links' variance is averaged
#'   in, if it is the larger, with the weight of 4 degrees of freedom.
#' * **One unit** gives no interval.
#'
#' Over 100 units or links are left out in 100 random groups; 50 for `over = "samples"`, and 20 with
#' `standardise`. Modules are searched for again in each replicate, from those of the whole web. A
#' replicate in which a value does not exist is passed over.
#'
#' Interaction diversity and evenness are entropies. A burst of visits lowers them, and a survey
#' that missed the bursts shows both a high value and a small variance. So their lower limit reaches
#' exp(r) - 1 nats where Student's reaches r.
#'
#' The units must be interchangeable: dates through a season are, if another survey would also
#' spread over it. Pieces of one transect walk are not.
#'
#' @section False differences on real sites:
#' A site's dates were dealt at random into two sets, whose values were compared by Welch's test at
#' 0.05, from the standard errors. The sites are 234 of EuPPollNet (Lanuza and others, 2025), with
#' 600 splits for each figure, so that a rate of 0.05 is known to 0.02. The method was chosen on
#' four studies, but for its term in the number of species; the table has the other six.
#'
#' | Dates in each set | Median index | Worst index | From the bare matrix: median | worst |
#' |---|--:|--:|--:|--:|
#' | 2 | 0.02 | 0.065 | 0.03 | 0.069 |
#' | 3 | 0.02 | 0.073 | 0.03 | 0.089 |
#' | 4 | 0.02 | 0.043 | 0.04 | 0.117 |
#' | half of 8 or more | 0.03 | 0.057 | 0.02 | 0.087 |
#'
#' On the four studies the worst is 0.052 with dates, and 0.069 without. The 0.073 is interaction
#' diversity, whose lower limit is wider than its standard error says: [compare_networks()], which
#' uses the limits, rejects at most 0.037 for any index with 2, 3 or 4 dates. With two dates, a
#' sixth of the comparisons lack an interval, nearly always in a web of under ten links.
#'
#' On halves of the 46 sites with 8 dates or more:
#'
#' | What is compared | Rejected |
#' |---|--:|
#' | Six indices with `standardise`, by units, visits or coverage | at most 0.065 |
#' | lambda, F2, G2 and the motifs of up to 4 nodes, over samples | at most 0.019 |
#' | The terms of [completeness()] | at most 0.014 |
#' | A node's strength; its other indices | 0.081; at most 0.041 |
#' | Halves of two sites of one study, by index | 0.04 to 0.23 |
#' | Halves of two sites of different studies | 0.07 to 0.46 |
#'
#' The last two rows are the power. It is low: a few dates say little about one site.
#'
#' From half of a site's dates, `completeness(at = 2)` predicts 1.04 times the links that the other
#' half adds in the median site, and 0.86 to 1.24 times in 80% of them. From the bare matrix it
#' predicts 0.16 times.
#'
#' @section Coverage on simulated visits:
#' Each date has its own weather, each species its own activity on that date, and each pair a burst
#' of its own. The table has the 17 indices, in 1,500 surveys of five 15 x 35 sites.
#'
#' | Dates | Lowest | Median | Highest |
#' |---|--:|--:|--:|
#' | 3 | 0.955 | 0.989 | 1.000 |
#' | 5 | 0.923 | 0.955 | 0.972 |
#' | 10 | 0.930 | 0.965 | 0.983 |
#' | 20 | 0.929 | 0.962 | 0.981 |
#'
#' @section One-mode networks:
#' Surveys were simulated as above on the links of four real food webs and of the blogs, with their
#' ties as they are and with a quarter of the directions removed: 150 for each network and case.
#'
#' | Intervals from | Lowest coverage | Median |
#' |---|--:|--:|
#' | 3 dates | 0.94 | 1.00 |
#' | 10 dates | 0.93 | 0.98 |
#' | the bare matrix, of counts or of presence | 0.94 | 1.00 |
#'
#' So with few dates, or none, they are wider than they need be. A web without a mutual tie has no
#' interval for its reciprocity. The test of modules rejected 0.02 of 1,440 such networks with
#' shuffled cells, or with nothing but their degrees, and at most 5 of any case's 60.
#' `bench/one-mode-indices.R` gives these figures.
#'
#' @section The test of modules:
#' On 100 webs for each case, with the totals of Safariland, small1976 or memmott1999 and no
#' modules, the default test of [find_modules()] rejected at most 0.03: for Poisson, negative
#' binomial (sizes 1 and 0.2) and lognormal counts, shuffled cells, and presence alone. It is
#' cautious, since modules make counts look clumped. Three modules in a 24 x 42 web of 800 visits,
#' with a visit 8 times as likely inside, are found in 0.99 or more. At 3 times they are found in
#' 0.99 of Poisson webs, and 0.10 of negative binomial ones of size 1.
#'
#' `bench/site-calibration.R` in the installed package gives the figures for bipartite webs.
#' @references Lanuza, J. B. and others (2025). EuPPollNet. \doi{10.1111/geb.70000}
#' @family one site
#' @name site_intervals
NULL
