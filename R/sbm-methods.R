#' Methods for a fitted block model
#'
#' The terms are the block means (`mean[1,2]`), the block proportions (`proportion[1]`, or
#' `row_proportion[1]` and `column_proportion[1]`) and the covariates' effects, on the scale of the
#' link function. [block_means()] describes the intervals, which are conditional on the number of
#' blocks.
#'
#' `logLik()` is the variational bound, `nobs()` the number of observed dyads. `print()` names the
#' next best size. It suggests degree correction when the totals of the blocks explain most of the
#' differences among their means and, if directed, those that send more receive more.
#'
#' With covariates or degree correction, `summary()` also gives what each term, then the abundance
#' of the nodes, then the blocks add to the log-likelihood. As in [anova()] of an [lm()]
#' the order matters, and abundance and the blocks are flattered by their many parameters.
#'
#' A design's rates have Wilson's limits and its coefficients Wald's, given the blocks. Degree
#' sampling's standard errors come from 50 simulated networks. Snowball sampling has none.
#' @param x,object (`exchnet_sbm`) From [fit_sbm()].
#' @param level,conf.level (number) The confidence level.
#' @param method (string) As in [block_means()].
#' @param parm (character or integer) The terms; all by default.
#' @param component (string) `"model"`, or `"sampling"` for the parameters of the sampling design.
#' @param digits (whole number) Significant digits.
#' @param ... Not used.
#' @return `tidy()` gives a data frame with `term`, `estimate`, `std.error`, `conf.low`,
#'   `conf.high` and the `reason` for any `NA`; `summary()` prints it under the fit. `glance()`
#'   gives one line on the whole fit. The others give what they do for [glm()].
#' @examples
#' fit <- fit_sbm(example_network("french_blogs"), blocks = 2, covariates = ~ same(party))
#' summary(fit)
#' confint(fit, "same(party)")
#' glance(fit)
#' @family blocks
#' @name exchnet_sbm
NULL

#' @rdname exchnet_sbm
#' @export
coef.exchnet_sbm <- function(object, ...) {
  object <- check_fit(object)
  unlist(unname(sbm_estimates(object)))
}

#' @rdname exchnet_sbm
#' @export
vcov.exchnet_sbm <- function(object, method = "robust", ...) {
  sbm_covariance(check_fit(object), method)
}

#' @rdname exchnet_sbm
#' @export
confint.exchnet_sbm <- function(object, parm, level = 0.95, method = "robust", ...) {
  fit <- check_fit(object)
  held <- names(fit$effects)[!is.na(fit$held)]
  # An effect that is held is the same in every draw of the labels, so it needs none.
  if (!missing(parm) && length(held) > 0 && all(parm %in% held) && identical(method, "robust")) {
    limits <- effect_limits(fit, known_label_variance(fit, TRUE), (1 + check_level(level)) / 2)
    return(select_limits(unname(limits[, -1, drop = FALSE]), names(fit$effects), level, parm))
  }
  table_limits(sbm_table(fit, level, method), level, parm)
}

#' The limits of some terms, with a message on those that are NA
#' @param table (data frame) From `sbm_table()`.
#' @inheritParams exchnet_sbm
#' @noRd
table_limits <- function(table, level, parm) {
  limits <- select_limits(cbind(table$conf.low, table$conf.high), table$term, level, parm)
  inform_reasons(table[table$term %in% rownames(limits), ])
  limits
}

#' @rdname exchnet_sbm
#' @export
logLik.exchnet_sbm <- function(object, ...) {
  object <- check_fit(object)
  df <- count_law_parameters(object) + sum(object$blocks[node_sides(object)] - 1) +
    count_shared_parameters(object) + design_of(object)$count_parameters(object)
  structure(object$bound, df = df, nobs = stats::nobs(object), class = "logLik")
}

#' The number of the block pairs' parameters, with the dispersion
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
count_law_parameters <- function(fit) {
  length(listed_pairs(fit)) * (1 + length(family_of(fit)$pair_parameters)) + length(fit$dispersion)
}

#' @rdname exchnet_sbm
#' @importFrom stats nobs
#' @export
nobs.exchnet_sbm <- function(object, ...) {
  object <- check_fit(object)
  object$network$facts$observed
}

# nolint start: object_name_linter. The generic fixes this argument's name.
#' @rdname exchnet_sbm
#' @export
tidy.exchnet_sbm <- function(x, conf.level = 0.95, method = "robust", component = "model", ...) {
  check_choice(component, c("model", "sampling"))
  if (component == "sampling") {
    return(design_table(check_fit(x), check_level(conf.level)))
  }
  sbm_table(check_fit(x), check_level(conf.level), method)
}
# nolint end

#' @rdname exchnet_sbm
#' @export
glance.exchnet_sbm <- function(x, ...) {
  x <- check_fit(x)
  sizes <- if (x$type == "bipartite") {
    list(row_blocks = x$blocks[["rows"]], column_blocks = x$blocks[["columns"]])
  } else {
    list(blocks = x$blocks[["rows"]])
  }
  list2DF(c(x[c("type", "family", "sampling")], sizes, list(
    logLik = x$bound, evidence = x$evidence %||% NA_real_, icl = x$icl,
    joint_icl = x$path$joint_icl[x$path$selected],
    nobs = stats::nobs(x), iterations = x$iterations, converged = x$converged
  )))
}

#' @rdname exchnet_sbm
#' @export
summary.exchnet_sbm <- function(object, level = 0.95, method = "robust", ...) {
  object <- check_fit(object)
  table <- sbm_table(object, level, method)
  result <- list(
    format = 1L, heading = describe_sbm(object, 3), estimates = table, level = level,
    method = method, remarks = c(sbm_remarks(object), label_remarks(table$reason, table$term)),
    explained = if (length(object$effects) > 0 || object$degree_corrected) explained_parts(object),
    sampling = if (object$network$facts$missing > count_forbidden(object$network)) {
      design_table(object, level)
    }
  )
  structure(result, class = "exchnet_sbm_summary")
}

#' @rdname exchnet_sbm
#' @export
print.exchnet_sbm_summary <- function(x, digits = 3, ...) {
  check_result(x, "exchnet_sbm_summary", "summary()")
  check_count(digits, max = 22)
  title <- paste(describe_level(x$level), x$method, "intervals, given the number of blocks")
  writeLines(c(x$heading, "", title))
  print_table(x$estimates[names(x$estimates) != "reason"], digits)
  if (NROW(x[["sampling"]]) > 0) {
    cat("\nThe sampling design\n")
    print_table(x$sampling[names(x$sampling) != "reason"], digits)
  }
  if (!is.null(x$explained)) {
    cat("\nWhat each part adds to the log-likelihood, after those above it\n")
    print_table(x$explained, digits)
  }
  print_remarks(x$remarks)
  invisible(x)
}
