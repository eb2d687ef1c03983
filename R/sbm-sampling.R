node_designs <- c("node", "snowball", "covar-node", "block-node", "degree")

#' What a design says about the mask, whatever the blocks
#'
#' The result has the `parameters`, a `note` on those that are NA, the `mask` as sampled nodes if
#' the design samples nodes, and the `criterion`: what the mask's likelihood, less its penalty, adds
#' to the ICL. That is 0 where the design is part of the fit.
#' @param model (list) The fields of a fit that define its model.
#' @param covariates (any) The user's `sampling_covariates`.
#' @param observed (list) The number of observed dyads of each row and column.
#' @noRd
read_design <- function(model, covariates, observed) {
  x <- model$network
  sampling <- model$sampling
  check_design(model, covariates)
  mask <- if (sampling %in% node_designs) sampled_node_mask(x, observed, sampling)
  sampled <- mask[if (x$type == "bipartite") c("rows", "columns") else "rows"]
  design <- switch(sampling,
    "dyad" = rate_design(x$facts$observed, x$facts$observed + x$facts$missing),
    "node" = rate_design(vapply(sampled, sum, numeric(1)), lengths(sampled)),
    "snowball" = list(
      parameters = list(sampled = mean(unlist(sampled))), criterion = NA_real_,
      note = "With its seeds unknown, snowball sampling has no likelihood and no joint criterion."
    ),
    "covar-dyad" = covariate_dyad_design(x, covariates),
    "covar-node" = covariate_node_design(x, covariates, sampled),
    list(criterion = 0)
  )
  c(list(name = sampling, mask = mask), design)
}

#' @inheritParams read_design
#' @noRd
check_design <- function(model, covariates) {
  sampling <- model$sampling
  if (startsWith(sampling, "covar") == (length(covariates) == 0)) {
    abort_input("{.arg sampling_covariates} go with the designs {.val covar-dyad} and
                 {.val covar-node}, which need them. The design is {.val {sampling}}.")
  }
  if (sampling %in% c("double-standard", "degree")) {
    check_values(model$network, "binary", paste(sampling, "sampling"))
    if (model$family != "bernoulli" || has_dyad_terms(model)) {
      abort_unsupported("{sampling} sampling is for the Bernoulli family, without covariates,
                         effort or degree correction. Leave those out, or change {.arg sampling}.")
    }
  }
}

#' The mask as flags of the nodes whose dyads were all observed, which must account for it
#' @param x (network) The network.
#' @param observed (list) The number of observed dyads of each row and column.
#' @param sampling (string) The design.
#' @noRd
sampled_node_mask <- function(x, observed, sampling) {
  partners <- rev(x$dim) - (x$type != "bipartite")
  sampled <- Map(`==`, observed, partners)
  mask <- node_mask(x, sampled[if (x$type == "bipartite") 1:2 else 1])
  row <- which(!mask$rows & observed$rows > sum(mask$columns))[1]
  if (is.na(row)) {
    return(mask)
  }
  one_row <- list(form = "nodes", rows = seq_len(x$dim[1]) == row, columns = logical(x$dim[2]))
  if (x$type == "undirected") one_row$columns <- one_row$rows
  dyads <- network_dyads(with_mask(x, one_row), observed = TRUE)
  column <- dyads$column[dyads$row == row & !mask$columns[dyads$column]][1]
  subject <- if (x$type == "directed") "its sender has" else "both of its nodes have"
  abort_input(c(
    "{sampling} sampling cannot have observed {describe_cell(x, row, column)}: {subject} dyads that
     are NA, and a sampled node has none.",
    i = "If dyads went missing one by one, use {.code sampling = \"dyad\"}."
  ))
}

#' Sampling at one rate, or at one for each side
#' @param hits,units (numeric) How many were sampled, and of how many.
#' @noRd
rate_design <- function(hits, units) {
  rho <- hits / units
  terms <- c(hits * log(rho), (units - hits) * log1p(-rho))
  list(
    parameters = list(rho = if (length(rho) == 1) unname(rho) else rho),
    criterion = sum(terms[!is.nan(terms)]) - sum(log(units)) / 2
  )
}

#' Sampling by a logistic regression
#' @param predictors (matrix) A line for each unit.
#' @param seen (logical) Which were sampled.
#' @noRd
logistic_design <- function(predictors, seen) {
  predictors <- cbind("(Intercept)" = 1, predictors)
  penalty <- ncol(predictors) * log(length(seen)) / 2
  if (all(seen) || !any(seen)) {
    unknown <- stats::setNames(rep(NA_real_, ncol(predictors)), colnames(predictors))
    return(list(
      parameters = list(coefficients = unknown), criterion = -penalty, note = nothing_missing
    ))
  }
  # Its warnings are about separation, which the note reports.
  found <- suppressWarnings(stats::glm.fit(predictors, as.double(seen), family = stats::binomial()))
  note <- if (anyNA(found$coefficients)) {
    "A sampling covariate follows from the others, so its coefficient is NA."
  } else if (!found$converged || found$deviance < 1e-6) {
    "The covariates decide what was sampled, so the sampling coefficients have no finite estimate."
  }
  list(
    parameters = list(coefficients = found$coefficients), criterion = -found$deviance / 2 - penalty,
    note = note
  )
}

nothing_missing <- "Nothing is missing, so the sampling coefficients cannot be estimated."

#' @param x (network) The network.
#' @param covariates (any) The user's.
#' @noRd
covariate_dyad_design <- function(x, covariates) {
  count <- x$facts$observed + x$facts$missing
  if (count > most_dyad_terms) {
    abort_limit(c(
      "covar-dyad sampling is a regression on all {format_count(count)} dyads, and the limit is
       {format_count(most_dyad_terms)}.",
      i = "{.code sampling = \"dyad\"} gives the same blocks."
    ))
  }
  parts <- lapply(c(TRUE, FALSE), function(seen) each_dyad_once(network_dyads(x, seen), x$type))
  dyads <- Map(c, parts[[1]], parts[[2]])
  predictors <- complete_covariates(dyad_covariates(covariates, x), dyads, x)
  logistic_design(predictors, seq_len(count) <= x$facts$observed)
}

#' Sides that have the covariates share the coefficients; one that lacks them has a rate
#' @inheritParams covariate_dyad_design
#' @param sampled (list of logical) The sampled nodes of each side.
#' @noRd
covariate_node_design <- function(x, covariates, sampled) {
  predictors <- lapply(names(sampled), node_covariates, covariates = covariates, x = x)
  has <- vapply(predictors, ncol, integer(1)) > 0
  if (length(unique(lapply(predictors[has], colnames))) != 1) {
    abort_input("{.arg sampling_covariates} must be attributes of one side's nodes, or of both.")
  }
  seen <- unlist(sampled[has], use.names = FALSE)
  design <- logistic_design(do.call(rbind, predictors[has]), seen)
  others <- unlist(sampled[!has])
  if (any(others)) {
    rest <- rate_design(sum(others), length(others))
    design$parameters <- c(design$parameters, rest$parameters)
    design$criterion <- design$criterion + rest$criterion
  }
  design
}

#' Add the parameters of a design that is part of the fit
#' @param fit (`exchnet_sbm`) A fit that has all else.
#' @param estimate (list) The core's.
#' @noRd
estimate_design <- function(fit, estimate) {
  design <- fit$design
  design$note <- if (!identical(design$criterion, 0)) design$note
  sides <- function(values) if (fit$type == "bipartite") values else values$rows
  if (fit$sampling == "block-dyad") {
    all <- count_pair_dyads(fit)
    design$parameters <- list(rho = ifelse(all > 1e-9, pmin(fit$dyads / all, 1), NA_real_))
    if (any(all <= 1e-9)) design$note <- "A block of one node has no sampling rate with itself."
  } else if (fit$sampling == "block-node") {
    design$parameters <- list(rho = sides(Map(function(memberships, sampled) {
      colSums(memberships * sampled) / colSums(memberships)
    }, fit$memberships, design$mask[c("rows", "columns")])))
  } else if (fit$sampling == "double-standard") {
    design$parameters <- list(rho = c(zero = estimate$rates[1], one = estimate$rates[2]))
    if (all(fit$blocks == 1)) {
      design$parameters$rho[] <- NA
      design$note <- "One block cannot tell the two sampling rates apart: they were taken as equal."
    }
  } else if (fit$sampling == "degree") {
    coefficients <- stats::setNames(estimate$degree$coefficients, c("(Intercept)", "degree"))
    if (fit$network$facts$missing == 0) {
      coefficients[] <- NA
      design$note <- nothing_missing
    }
    design$parameters <- list(coefficients = coefficients)
  }
  design
}

#' The expected number of dyads, observed or not, of each block pair
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
count_pair_dyads <- function(fit) {
  memberships <- fit$memberships
  ordered <- outer(colSums(memberships$rows), colSums(memberships$columns))
  if (fit$type != "bipartite") ordered <- ordered - crossprod(memberships$rows)
  count_once(ordered, fit$type)
}

#' Sums over ordered dyads as sums over dyads
#' @param sums (matrix) For each block pair.
#' @param type (string) The network's.
#' @noRd
count_once <- function(sums, type) {
  if (type == "undirected") diag(sums) <- diag(sums) / 2
  sums
}
