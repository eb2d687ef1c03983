#' Measure an estimator's bias and coverage by simulation
#'
#' Draws networks from a model, applies the estimator to each, and compares the results with the
#' truth. The replicates run under the current [future::plan()], and the table is the same under
#' every plan.
#'
#' A replicate whose estimator fails is counted in `failed` and counts against `coverage`, as does
#' one without an interval. The other columns describe the replicates that gave a value.
#'
#' @param model (`exchnet_model`) The model.
#' @param sizes (numeric, list or matrix) The sizes: a vector of numbers of nodes a side, or a list
#'   (or the rows of a matrix) of `c(rows, columns)`.
#' @param replicates (integer) The number of networks of each size.
#' @param estimator (function, or a named list of them) Takes a network, and may hide some of it
#'   with [observe_dyads()]. It returns [estimates][exchnet_estimates]; a fit from [fit_sbm()],
#'   whose blocks are matched to the true ones; an `htest`; named numbers; or a data frame with
#'   `term`, `estimate`, and perhaps `std.error`, `conf.low`, `conf.high` and `p.value`. Several
#'   estimators see the same networks.
#' @param truth (named numeric, function or NULL) The true values by term, or a function from a
#'   drawn network to them. By default they come from the model, for block means and for the terms
#'   that [ustat_theory()] knows. With a random lambda they are conditional on the one drawn.
#' @param alpha (number) The level at which p-values are counted in `rejected`.
#' @return A data frame of class `exchnet_study`, with a row for each size, estimator and term:
#'
#'   * `rows`, `columns`, `estimator`, `term`, `replicates`, and the mean `truth`;
#'   * `failed` and `no_interval`: the replicates without an estimate, and the others without
#'     limits;
#'   * the `mean` estimate, its `bias`, the `sd` of its error, and the mean reported `std.error`;
#'   * `coverage`, the median `width`, and for tests the share `rejected`;
#'   * `ks`: the Kolmogorov-Smirnov distance from the errors to the normal law with their mean and
#'     variance. Normal errors pass `ks_limit` one time in 20;
#'   * the Monte Carlo standard errors `bias_se`, `coverage_se`, `width_se` and `rejected_se`.
#'
#'   `attr(, "draws")` holds every replicate, with the `reason` for each failure. `plot()` shows
#'   coverage, bias, width and distance against the size.
#' @examples
#' set.seed(1)
#' study <- simulation_study(bedd_model(1, F2 = 3, G2 = 2), list(c(13, 22), c(32, 48)), 50)
#' study
#' plot(study)
#' @family models
#' @export
simulation_study <- function(model, sizes, replicates = 1000, estimator = heterogeneity,
                             truth = NULL, alpha = 0.05) {
  check_model(if (!missing(model)) model, "model")
  sizes <- as_sizes(if (!missing(sizes)) sizes, model$type)
  check_count(replicates, min = 2, max = 1e6)
  estimators <- as_estimators(estimator)
  if (!is.null(truth) && !is.function(truth)) check_truth(truth)
  check_level(alpha)
  uses <- Filter(is.function, c(estimators, list(truth), model_functions(model)))
  results <- map_tasks(
    rep(sizes, each = replicates), study_task(model, estimators, truth), "Replicates",
    uses = uses
  )
  draws <- gather_draws(results, sizes, replicates, names(estimators))
  if (is.null(truth)) draws$truth <- model_truth(model, draws, results)
  summarise_draws(draws, alpha)
}

#' @param sizes (any) Must be network sizes. They are returned as a list of rows and columns.
#' @param type (string) The networks' type.
#' @noRd
as_sizes <- function(sizes, type) {
  if (is.data.frame(sizes)) sizes <- as.matrix(sizes)
  if (!(is.numeric(sizes) || is.list(sizes)) || length(sizes) == 0) {
    abort_argument(sizes, "sizes", "numbers of nodes, or a list of c(rows, columns)")
  }
  if (is.matrix(sizes)) sizes <- lapply(seq_len(nrow(sizes)), function(size) unname(sizes[size, ]))
  unique(lapply(unname(sizes), as_size, type, "sizes"))
}

#' @param estimator (any) Must be a function or a list of them. It is returned as a named list.
#' @noRd
as_estimators <- function(estimator) {
  several <- rlang::is_bare_list(estimator) && length(estimator) > 0
  estimators <- if (several) estimator else list(estimator)
  for (one in estimators) check_function(one, "estimator")
  labels <- rlang::names2(estimators)
  names(estimators) <- make.unique(ifelse(nzchar(labels), labels, paste(seq_along(labels))))
  estimators
}

#' @param truth (any) Must be numbers named by term, or one number for every term.
#' @noRd
check_truth <- function(truth) {
  if (!is.numeric(truth) || (length(truth) != 1 && !rlang::is_named(truth))) {
    abort_argument(truth, "truth", "numbers named by term, or a function that gives them")
  }
  truth
}

#' The user's own functions inside a model
#' @param model (`exchnet_model`) The model.
#' @noRd
model_functions <- function(model) {
  scaled <- Filter(is.function, model[c("f", "g", "w")])
  c(list(model$lambda), lapply(scaled, function(fun) environment(fun)$fun))
}

#' The work of one replicate, as a closure that carries only what a worker needs
#' @param model (`exchnet_model`) The model.
#' @param estimators (list) The estimators.
#' @inheritParams simulation_study
#' @noRd
study_task <- function(model, estimators, truth) {
  force(model)
  force(estimators)
  force(truth)
  function(size) {
    x <- draw_model(model, size)
    known <- if (is.function(truth)) {
      check_truth(tryCatch(truth(x), error = function(error) {
        abort_input("{.arg truth} failed: {conditionMessage(error)}")
      }))
    } else {
      truth
    }
    lapply(estimators, function(estimator) {
      table <- tryCatch(study_table(estimator(x), x, model), error = function(error) {
        list(failure = refusal_text(error))
      })
      if (!is.null(known)) {
        table$truth <- if (is.null(names(known))) known else unname(known[table$term])
      }
      table$lambda <- x$origin$lambda
      table
    })
  }
}

#' What an estimator returned, as a list of columns
#' @param result (any) What it returned.
#' @param x (network) The drawn network.
#' @param model (`exchnet_model`) Its model.
#' @noRd
study_table <- function(result, x, model) {
  if (inherits(result, "exchnet_estimates") && !inherits(result, "exchnet_estimates_list")) {
    table <- estimate_columns(result, result$level)
    table$kernels <- result[["kernels"]]
    return(table)
  }
  table <- if (inherits(result, "exchnet_estimates")) {
    as.list(as.data.frame(result))
  } else if (inherits(result, "exchnet_sbm")) {
    matched_block_means(result, x, model)
  } else if (inherits(result, "htest")) {
    estimate <- if (length(result$estimate) == 1) result$estimate else result$statistic
    list(
      term = names(estimate) %||% "test", estimate = unname(estimate), p.value = result$p.value,
      conf.low = result$conf.int[1], conf.high = result$conf.int[2]
    )
  } else if (is.numeric(result) || is.logical(result)) {
    list(term = names(result) %||% seq_along(result), estimate = as.double(result))
  } else if (is.data.frame(result)) {
    as.list(result)
  }
  checked_columns(table, result)
}

#' @param table (list or NULL) Must hold terms and their estimates.
#' @inheritParams study_table
#' @noRd
checked_columns <- function(table, result) {
  numbers <- table[intersect(names(table), study_measures)]
  sound <- length(table[["term"]]) > 0 && !is.null(table[["estimate"]]) &&
    all(vapply(numbers, function(column) is.numeric(column %||% 0) || all(is.na(column)), TRUE))
  if (!sound) {
    abort_input("It returned {describe_value(result)}, without terms and estimates.")
  }
  terms <- as.character(table$term)
  terms[is.na(terms) | !nzchar(terms)] <- "value"
  c(list(term = make.unique(terms)), table[names(table) == "reason"], numbers)
}

study_measures <- c("estimate", "std.error", "conf.low", "conf.high", "p.value", "truth")

#' A fit's block means, under the numbers of the true blocks
#' @param fit (`exchnet_sbm`) The fit.
#' @inheritParams study_table
#' @noRd
matched_block_means <- function(fit, x, model) {
  if (!inherits(model, "exchnet_sbm_model") || any(fit$blocks != dim(model$means))) {
    abort_input("The fit's number of blocks is not the model's, so their means cannot be matched.")
  }
  true_block <- Map(function(fitted, true, blocks) {
    best_assignment(table(factor(fitted, seq_len(blocks)), factor(true, seq_len(blocks))))
  }, fit$labels, both_sides(x$origin$labels), dim(model$means))
  table <- block_means(fit)
  pairs <- cbind(true_block$rows[table$from], true_block$columns[table$to])
  if (model$type == "undirected") pairs <- t(apply(pairs, 1, sort))
  table$term <- sprintf("mean[%d,%d]", pairs[, 1], pairs[, 2])
  table$truth <- model$means[pairs]
  as.list(table[order(pairs[, 1], pairs[, 2]), ])
}

#' One row for each replicate, estimator and term; a term that a replicate lacks is a failure
#' @param results (list) For each replicate, the table of each estimator.
#' @param sizes (list) The sizes.
#' @param replicates (integer) The replicates of each size.
#' @param labels (character) The estimators' names.
#' @noRd
gather_draws <- function(results, sizes, replicates, labels) {
  parts <- lapply(labels, function(label) {
    tables <- lapply(results, `[[`, label)
    given <- lapply(tables, `[[`, "term")
    terms <- unique(unlist(given))
    failures <- vapply(tables, function(table) table$failure %||% NA_character_, character(1))
    if (is.null(terms)) {
      abort_input("The estimator failed on every network. The first time: {failures[1]}")
    }
    check_cells(10 * length(terms) * length(tables), "The table of replicates")
    task <- rep(seq_along(tables), each = length(terms))
    place <- match(unlist(given), terms) + length(terms) * rep(seq_along(given) - 1, lengths(given))
    column <- function(name, empty) {
      values <- lapply(tables, function(table) rep_len(table[[name]] %||% NA, length(table$term)))
      replace(empty, place, as.vector(unlist(values), typeof(empty)))
    }
    size <- do.call(rbind, sizes)[(task - 1) %/% replicates + 1, , drop = FALSE]
    lacking <- ifelse(is.na(failures), "The estimator did not return this term.", failures)
    list2DF(c(
      list(
        rows = as.integer(size[, 1]), columns = as.integer(size[, 2]),
        estimator = rep(label, length(task)), term = rep(terms, length(tables)),
        replicate = as.integer((task - 1) %% replicates + 1),
        lambda = vapply(tables, function(table) table$lambda %||% NA_real_, numeric(1))[task]
      ),
      lapply(stats::setNames(nm = study_measures), column, rep(NA_real_, length(task))),
      list(reason = column("reason", lacking[task]))
    ))
  })
  do.call(rbind, parts)
}

#' The true value for each draw, where the model gives it
#' @param model (`exchnet_model`) The model.
#' @param draws (data frame) From `gather_draws()`.
#' @param results (list) For each replicate, the table of each estimator.
#' @noRd
model_truth <- function(model, draws, results) {
  truth <- draws$truth
  for (label in unique(draws$estimator)) {
    wanted <- which(draws$estimator == label & is.na(truth))
    kernels <- Find(function(result) !is.null(result[[label]]$kernels), results)[[label]]$kernels
    terms <- lapply(stats::setNames(nm = unique(draws$term[wanted])), function(name) {
      own <- kernels[[name]]
      if (is.null(own)) builtin_term(name, model$type) else expand_kernel(own)
    })
    terms <- terms[lengths(terms) > 0]
    if (length(terms) == 0) next
    lambdas <- draws$lambda[wanted]
    for (same in split(wanted, match(lambdas, unique(lambdas)))) {
      truth[same] <- model_theory(model, terms, draws$lambda[same[1]])$mean[draws$term[same]]
    }
  }
  truth
}
