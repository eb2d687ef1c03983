#' How a block model's intervals are made
#'
#' The derivations behind the default of [block_means()], whose page gives their coverage. Where a
#' step is a choice and not a theorem, this page says so.
#'
#' @section One block pair, with known labels:
#' A pair's mean \eqn{\mu} has the level \eqn{\eta = g(\mu)}, for the family's link \eqn{g}. Dyad
#' \eqn{d} has the mean \eqn{\mu_d}, with slope \eqn{m_d} in the level. Its value adds \eqn{r_d},
#' of variance \eqn{V_d}, to the error of the estimate. Its score and information are
#' \deqn{s_d = m_d r_d / V_d, \qquad i_d = m_d^2 / V_d.}
#' In most families \eqn{r_d = y_d - \mu_d}. A hurdle with presence \eqn{p} estimates \eqn{p} and
#' the mean weight apart. If a weight has the score \eqn{u} and the information \eqn{j} for the log
#' of its mean, then \eqn{r_d = \mu_d \{1(y_d > 0)(1 + u / j) / p - 1\}} and
#' \eqn{V_d = \mu_d^2 \{(1 + 1 / j) / p - 1\}}. For gamma weights \eqn{j} is the shape, and
#' \eqn{r_d} is again \eqn{y_d - \mu_d}. For lognormal ones \eqn{j = 1 / \sigma^2}.
#'
#' The pair's *size* \eqn{n} is the number of dyads at effort 1 and covariates 0 that would hold
#' the information \eqn{I = \sum i_d}. The model's variance of the estimate is \eqn{V(\mu) / n}.
#'
#' @section Overdispersion and returned ties:
#' The level's error is \eqn{\sum s_d / I} to first order. If unordered pairs of nodes are
#' independent, its variance is \eqn{(S + P) / I^2}, where \eqn{S = \sum s_d^2} and \eqn{P} sums
#' each score times that of the reverse dyad, where that is in the same block pair. So the model's
#' variance is inflated by \eqn{(S / I)(1 + P / S)}. The scores are first centred, and \eqn{S} is
#' multiplied by \eqn{N / (N - 1)} for the pair's \eqn{N} dyads. Between the pairs \eqn{(q, l)} and
#' \eqn{(l, q)} of a directed network the same products give a correlation, which [vcov()] holds.
#'
#' \eqn{S / I} is noisy where links are few. It is given \eqn{\nu} degrees of freedom: the number
#' of links (of dyads, in a family without zeros), and at most \eqn{N - 1}. As in a moderated t
#' statistic, the ratio that is used is
#' \deqn{(\nu S / I + 4 R) / (\nu + 4),}
#' with a t quantile on \eqn{\nu + 4} degrees of freedom. \eqn{R} is the mean ratio of all pairs,
#' each weighted by \eqn{\min(\nu, 10)}, and of a 1 with weight 1. The 4 and the 10 are choices.
#' So are two floors. In a family with zeros the ratio is at least 1, and the quantile is normal
#' where it is 1. A negative \eqn{P} counts as 0. For 0/1 values the mean fixes the variance, so the
#' ratio is 1.
#'
#' @section Parameters that all pairs share:
#' Covariate effects \eqn{\beta} are estimated after each covariate is centred, within each block
#' pair, at its mean \eqn{\bar x} weighted by information. They are then uncorrelated with the
#' centred levels, and a level at covariates 0 gains the variance \eqn{\bar x' C \bar x}, where
#' \eqn{C} is the covariance of \eqn{\beta}.
#'
#' \eqn{C} has the correlations of the regression with random node effects that [fit_sbm()]
#' describes. A term's variance is the largest of that regression's own; its sandwich in which dyads
#' that share a node are dependent; and, unless the term is a trait whose effect is held, the block
#' model's own and its sandwich over unordered pairs of nodes. For \eqn{p} traits of \eqn{n} nodes,
#' a trait's is multiplied by \eqn{(n - 1) / (n - 1 - p)}. To this is added the squared difference
#' between the fit's estimate and the regression's, which is large where blocks have formed around
#' the term. The quantile is Student's on \eqn{n - 1 - p} degrees of freedom, for the smaller side
#' on which the term varies. Taking the largest and adding the difference are choices.
#'
#' The two rates of double-standard sampling enter in the same way, from the information of a dyad
#' that is a seen 1, a seen 0 or unseen. In a lognormal hurdle every level holds
#' \eqn{\sigma^2 / 2}, which \eqn{L} links estimate with the variance \eqn{\sigma^4 / (2 L)}.
#'
#' @section Uncertain labels:
#' By the law of total variance, the variance of the estimates over draws of the labels is added to
#' that with known labels. Two Gibbs chains start at the fit's labels. A labelling has the weight of
#' its likelihood at the best block means, times a Dirichlet prior of 4 on the proportions, which
#' keeps a weak block from dwindling. By Laplace's approximation this is the posterior with the
#' means integrated out under Jeffreys's prior, up to a factor of \eqn{N^{-1/2}} for each block
#' pair, which one node's move hardly changes.
#'
#' The draws' mean and the estimate differ, and neither is always the nearer to the truth. So the
#' limits are set around each, and the interval holds both.
#'
#' @section Limits:
#' The size is first divided by the ratio of the pair's whole variance to the model's. Gaussian
#' limits are the estimate give or take \eqn{t} standard errors. In the other families the variance
#' has two parts.
#'
#' One depends on the mean as a count's or a share's does. It gives score limits: the roots in
#' \eqn{\mu} of \eqn{n (\hat\mu - \mu)^2 = t^2 \mu}, or of Wilson's
#' \eqn{n (\hat\mu - \mu)^2 = t^2 \mu (1 - \mu)}. In a hurdle they are those of the presence, times
#' the mean weight.
#'
#' The other, \eqn{c}, is constant on the link scale. It is the shared parameters' variance, plus
#' \eqn{1 / (k n)} for a negative binomial of size \eqn{k}, \eqn{1 / n} for the exponential, or
#' \eqn{1 / (j p n)} for a hurdle. The two are combined as independent errors are, on each side by
#' itself: a score limit \eqn{\ell} moves to the distance
#' \deqn{\sqrt{\{g(\ell) - g(\hat\mu)\}^2 + t^2 c}}
#' from the level. With many links this is the Wald interval on the link scale.
#'
#' With under a tenth of an event, the link scale says nothing, and the score limits stand alone.
#' For the negative binomial the upper one, \eqn{\ell}, then becomes \eqn{k (e^{\ell / k} - 1)}: the
#' mean at which a dyad is as likely to be 0 as a Poisson count of mean \eqn{\ell} is.
#'
#' A block proportion has the multinomial variance plus that over the draws, and Wilson's limits
#' at the number of nodes that would give that variance.
#' @family blocks
#' @name sbm_methods
NULL
