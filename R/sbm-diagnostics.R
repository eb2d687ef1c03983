#' Check a block model's assumptions, and how well it fits
#'
#' Reports the quantities on which the theory of block models for sampled networks rests. For a fit,
#' it also compares the network with others that are simulated from the fit.
#'
#' * **Identifiability margin**: the smallest gap between the mean values of two blocks, each taken
#'   over all partners. A positive gap is enough to identify the parameters (assumption A4), but is
#'   not needed: equal planted blocks have none, and are easily found. It is given for each side of
#'   a bipartite or directed network.
#' * **Class distinctness**: for the two most alike blocks, the largest Kullback-Leibler divergence
#'   between their dyads with any one block (Definition 2.18). Both directions count in a directed
#'   network. At 0, two blocks are one.
#' * **Symmetries**: the number of ways to renumber the blocks that leave the parameters as they
#'   are, the identity included (Definition 2.13).
#' * **Sampling rate**: the share of dyads observed, against `log(n) / n`. The theory needs it to be
#'   much larger. For a bipartite network, that is the log of the longer side over the shorter side.
#' * **Unobserved nodes**: those with no observed dyad; for a model, their expected number when
#'   dyads are sampled at random.
#'
#' With covariates, effort or degree correction, the first three describe a dyad whose covariates
#' are 0 and whose effort and node effects are 1. With a matrix of trials, it has the mean number
#' of the observed dyads.
#'
#' The simulated networks are from [simulate()][simulate.exchnet_sbm]. A degree is a node's total
#' value. Reciprocity is `sum(y * t(y)) / sum(y^2)`, which for 0/1 values is the share of links that
#' are returned. Clustering is the share of paths of two links (three in a bipartite network) that
#' one more link closes; above 20,000 paths, that many are taken at even steps.
#'
#' @param fit (`exchnet_sbm` or `exchnet_model`) From [fit_sbm()] or [sbm_model()]. A result of
#'   [fit_joint_sbm()] gives a list with the diagnostics of each network.
#' @param replicates (integer) For a fit, the number of networks to simulate; 0 for none.
#' @param size (integer or NULL) For a model, the network's size, as in [draw_network()].
#' @param rho (number) For a model with a `size`, the probability that a dyad is observed.
#' @param tolerance (number) The relative difference below which two parameters count as equal.
#' @return A list of class `exchnet_sbm_diagnostics`: `margin` and `distinctness`, by side;
#'   `symmetries`; `smallest_proportion`; `sampling_rate` and `sampling_threshold`;
#'   `unobserved_nodes` (a count) and `unobserved_names`; and `checks`, a data frame of each
#'   `statistic` with its `observed` value, the `simulated` mean, their central 95% from `low` to
#'   `high`, and a two-sided `p.value`. Those p-values are cautious, since the fit has seen the
#'   data.
#' @references "Consistency and Asymptotic Normality of Stochastic Block Models Estimators from
#'   Sampled Data", section 2.
#' @examples
#' model <- sbm_model(c(0.4, 0.6), matrix(c(0.4, 0.1, 0.1, 0.3), 2))
#' sbm_diagnostics(model, size = 100, rho = 0.1)
#'
#' set.seed(1)
#' sbm_diagnostics(fit_sbm(example_network("french_blogs"), blocks = 4), replicates = 40)
#' @family blocks
#' @export
sbm_diagnostics <- function(fit, replicates = 100, size = NULL, rho = 1, tolerance = 1e-6) {
  if (missing(fit)) fit <- NULL
  if (inherits(fit, "exchnet_joint_sbm")) {
    parts <- check_joint_fit(fit)$parts
    return(lapply(parts, sbm_diagnostics, replicates, size, tolerance = tolerance))
  }
  if (!inherits(fit, c("exchnet_sbm", "exchnet_sbm_model"))) {
    abort_argument(fit, "fit", "a result of fit_sbm() or sbm_model()")
  }
  check_count(replicates, min = 0, max = 1e6)
  check_number(tolerance, 0, 1)
  if (inherits(fit, "exchnet_sbm")) {
    fit <- check_fit(fit)
    if (any(!is.null(size), !missing(rho))) {
      abort_input("{.arg size} and {.arg rho} are for a model. A fit has those of its network.")
    }
    sampling <- c(observed_sampling(fit), list(checks = simulated_checks(fit, replicates)))
  } else {
    check_model(fit)
    check_number(rho, 0, 1)
    if (is.null(size) && !missing(rho)) abort_input("To judge {.arg rho}, give {.arg size} too.")
    sampling <- if (!is.null(size)) planned_sampling(as_size(size, fit$type), rho, fit$type)
  }
  structure(
    c(list(format = 1L, type = fit$type), parameter_diagnostics(fit, tolerance), sampling),
    class = "exchnet_sbm_diagnostics"
  )
}

#' @param size (numeric) Rows and columns.
#' @noRd
sampling_threshold <- function(size) log(max(size)) / min(size)

#' @param fit (`exchnet_sbm`) A fit.
#' @noRd
observed_sampling <- function(fit) {
  x <- fit$network
  unobserved <- unlist(lapply(node_sides(x), function(side) {
    node_names(x, side)[fit$isolated[[side]]]
  }))
  list(
    sampling_rate = x$facts$observed / count_possible(x),
    sampling_threshold = sampling_threshold(x$dim), unobserved_nodes = length(unobserved),
    unobserved_names = unobserved
  )
}

#' @param size (numeric) Rows and columns.
#' @param rho (number) The probability that a dyad is observed.
#' @param type (string) The network's type.
#' @noRd
planned_sampling <- function(size, rho, type) {
  dyads <- switch(type, bipartite = rev(size), directed = 2 * (size[1] - 1), size[1] - 1)
  list(
    sampling_rate = rho, sampling_threshold = sampling_threshold(size),
    unobserved_nodes = sum(size[seq_along(dyads)] * (1 - rho)^dyads)
  )
}

#' @export
print.exchnet_sbm_diagnostics <- function(x, ...) {
  check_result(x, "exchnet_sbm_diagnostics", "sbm_diagnostics()")
  cat("Block model diagnostics\n")
  print_remarks(c(parameter_remarks(x), if (!is.null(x$sampling_rate)) sampling_remarks(x)))
  if (!is.null(x$checks)) {
    cat("\nThe network against", attr(x$checks, "replicates"), "simulated from the fit:\n")
    print_table(x$checks, 3)
    print_remarks(check_remarks(x$checks))
  }
  invisible(x)
}

#' @param x (`exchnet_sbm_diagnostics`) The diagnostics.
#' @noRd
parameter_remarks <- function(x) {
  if (all(is.na(x$margin))) {
    return("There is one block, so there are no blocks to tell apart.")
  }
  by_side <- function(values) {
    shown <- ifelse(is.na(values), "none, with one block", signif(values, 3))
    toString(if (length(values) > 1) sprintf("%s (%s)", shown, names(values)) else shown)
  }
  gap <- if (x$type == "directed") max(x$margin) else min(x$margin, na.rm = TRUE)
  c(
    paste0("Identifiability margin: ", by_side(x$margin), ". ", if (gap > 0) {
      "The blocks differ in their mean values, which is enough to identify them."
    } else {
      "Two blocks have the same mean value, so only their choice of partners can tell them apart."
    }),
    paste0("Class distinctness: ", by_side(x$distinctness), ". ", if (any(x$distinctness %in% 0)) {
      "Two blocks connect in the same way, and no network can separate them."
    } else {
      "That is the evidence in one dyad, at best, between the two most alike blocks."
    }),
    if (is.na(x$symmetries)) {
      "Symmetries: not counted, since the search took too many steps."
    } else if (x$symmetries > 1) {
      paste(
        "Symmetries:", format_count(x$symmetries), "numberings of the blocks give the same",
        "parameters, so the labels are known only up to those."
      )
    } else {
      "Symmetries: none but the identity."
    },
    sprintf("The smallest block holds %.3g%% of its nodes.", 100 * x$smallest_proportion)
  )
}

#' @param x (`exchnet_sbm_diagnostics`) The diagnostics.
#' @noRd
sampling_remarks <- function(x) {
  multiple <- x$sampling_rate / x$sampling_threshold
  verdicts <- c(
    "That is below the rate at which every node is seen, and the theory does not apply.",
    "That is near the limit of the theory: expect uncertain labels.",
    "That is well above the limit of the theory."
  )
  c(
    sprintf(
      "Sampling rate: %.3g, which is %.3g times log(n) / n. %s",
      x$sampling_rate, multiple, verdicts[findInterval(multiple, c(1, 5)) + 1]
    ),
    if (is.null(x$unobserved_names)) {
      sprintf("Nodes expected to have no observed dyad: %.2f.", x$unobserved_nodes)
    } else if (x$unobserved_nodes == 0) {
      "Every node has an observed dyad."
    } else {
      sprintf(
        "Nodes with no observed dyad, whose blocks are guesses: %.0f (%s).",
        x$unobserved_nodes, toString(x$unobserved_names, width = 100)
      )
    }
  )
}

#' @param checks (data frame) From `simulated_checks()`.
#' @noRd
check_remarks <- function(checks) {
  outside <- checks$statistic[which(checks$p.value <= 0.05)]
  c(
    if (any(grepl("degree", outside))) {
      "The degrees are not what the fit gives. If more uneven, try degree_corrected = TRUE."
    },
    if ("reciprocity" %in% outside) {
      "Ties are returned more or less often than the fit gives: its two directions are independent."
    },
    if ("clustering" %in% outside) {
      "The fit does not give this clustering: there is structure that its blocks do not hold."
    },
    if (anyNA(checks$p.value)) "NA: the networks have too few links for that statistic.",
    if (attr(checks, "replicates") < 39) {
      "With fewer than 39 simulated networks, no p-value can reach 0.05."
    } else if (length(outside) == 0) {
      "None of these statistics is unusual for the fit."
    }
  )
}
