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
#' scale for a positive quantity, and otherwise as it is. The variance is a jackknife's.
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
#' @family one site
#' @name site_intervals
NULL
