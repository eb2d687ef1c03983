plain_numbers <- estimate_method("none", "intervals", zero_variance = FALSE)

#' What is compared, and how
#' @inheritParams compare_networks
#' @param plain (flag) Whether a function may return plain numbers.
#' @return `name`; `estimator`, a function of a network, and the user's functions that it `uses`;
#'   the `terms` to take from it (NULL for all);
#'   whether it is compared as a `ratio`, and its `floor` if so; `side` (1 or 2 for F2 or G2); and
#'   whether it is a function of `rates`, which thinning leaves alone unless species are lost.
#'   With `draw_once`, large webs are cut down by `cut_to_size()` and not anew for each copy.
#' @noRd
comparison_statistic <- function(statistic, method, plain) {
  force(method)
  if (is.function(statistic)) {
    return(list(
      name = "the given statistic", estimator = checked_statistic(statistic, plain), ratio = FALSE,
      rates = FALSE, method = method, uses = list(statistic)
    ))
  }
  check_choice(statistic, c("F2", "G2", "lambda", "motifs"))
  if (statistic == "motifs") {
    if (method == "bedd") {
      abort_unsupported("{.code method = \"bedd\"} compares F2, G2 or lambda, not motif profiles.")
    }
    return(list(
      name = "the motif profile", estimator = motif_frequencies, ratio = FALSE, rates = FALSE,
      method = method, draw_once = TRUE
    ))
  }
  side <- switch(statistic, F2 = 1L, G2 = 2L)
  estimator <- if (is.null(side)) {
    function(x) weight_moments(x, order = 2, method = method)
  } else {
    function(x) heterogeneity(x, method = method)
  }
  list(
    name = statistic, estimator = estimator, terms = statistic, ratio = method != "bedd",
    floor = if (is.null(side)) 0 else 1, side = side, rates = TRUE, method = method
  )
}

#' A user's statistic, made to return the estimates of one network or stop
#' @param statistic (function) The user's function.
#' @param plain (flag) Whether it may return plain numbers.
#' @noRd
checked_statistic <- function(statistic, plain) {
  force(statistic)
  force(plain)
  function(x) {
    value <- tryCatch(statistic(x), error = function(error) {
      if (inherits(error, "exchnet_error")) rlang::cnd_signal(error)
      abort_input(c(
        "{.arg statistic} failed: {conditionMessage(error)}",
        i = "It is given a network object; {.code as.matrix()} makes a matrix of it."
      ))
    })
    if (inherits(value, "exchnet_estimates") && !inherits(value, "exchnet_estimates_list")) {
      return(check_estimates(value))
    }
    if (!plain || !is.numeric(value) || length(value) == 0L) {
      abort_input(c(
        "{.arg statistic} must return one network's estimates, not {describe_value(value)}.",
        i = "Plain numbers have no variance, so they can be compared only between {.arg groups}."
      ))
    }
    check_cells(length(value)^2, "A statistic with so many terms")
    terms <- rlang::names2(value)
    terms <- make.unique(ifelse(nzchar(terms), terms, "value"))
    new_estimates(stats::setNames(as.double(value), terms), list(), plain_numbers)
  }
}

#' Measure every network as it was sampled, setting aside those of a list that are refused
#' @param networks (named list) Anything that `as_network()` takes.
#' @param statistic (list) From `comparison_statistic()`.
#' @param type (string or NULL) Passed to `as_network()`.
#' @return The usable `networks`, their `estimates`, and `notes`.
#' @noRd
measure_networks <- function(networks, statistic, type) {
  networks <- try_networks(networks, type)
  estimates <- map_networks(networks, try_estimator(statistic$estimator), uses = statistic$uses)
  refused <- vapply(estimates, inherits, logical(1), "exchnet_error")
  if (sum(!refused) < 2L) {
    if (!any(refused)) abort_input("{.arg x} holds one network, and a comparison needs two.")
    rlang::abort(
      paste0("Network ", encodeString(names(which(refused))[[1L]], quote = "\""), " is unusable."),
      class = setdiff(class(estimates[refused][[1L]]), c("rlang_error", "error", "condition")),
      parent = estimates[refused][[1L]], call = NULL
    )
  }
  reasons <- vapply(estimates[refused], refusal_text, character(1))
  estimates <- estimates[!refused]
  terms <- lapply(estimates, function(one) names(one$estimate))
  if (length(unique(terms)) > 1L) {
    abort_input("{.arg statistic} must give the same terms, in the same order, for every network.")
  }
  used <- is.null(statistic$terms) | terms[[1L]] %in% statistic$terms
  remarks <- lapply(estimates, function(one) {
    if (one$method$name != plain_numbers$name) label_remarks(one$reason[used], terms[[1L]][used])
  })
  # A web too small to compare must not set the intensity that the others are thinned to.
  informative <- vapply(estimates, function(one) !all(is.na(standard_errors(one)[used])), NA)
  if (sum(informative) >= 2L) {
    reasons[names(which(!informative))] <- "It has too few nodes or links."
    estimates <- estimates[informative]
  }
  list(
    networks = networks[names(estimates)], estimates = estimates,
    notes = c(
      label_remarks(sprintf("Left out. %s", reasons), names(reasons)),
      label_remarks(unlist(remarks), rep(names(remarks), lengths(remarks)))
    )
  )
}

#' The values of the terms compared, on the scale of the comparison
#' @param values (numeric) On the estimates' own scale.
#' @param statistic (list) From `comparison_statistic()`.
#' @noRd
comparison_scale <- function(values, statistic) {
  if (statistic$ratio) log(pmax(values, statistic$floor)) else values
}

#' Average a quantity over the thinned copies of one network
#' @param copies (list) Their estimates.
#' @param extract (function) From estimates to an array, always of one shape.
#' @return That array; NA where most copies cannot give it.
#' @noRd
average_copies <- function(copies, extract) {
  values <- lapply(copies, extract)
  average <- values[[1L]]
  stacked <- matrix(unlist(values, use.names = FALSE), length(average))
  average[] <- rowMeans(stacked, na.rm = TRUE)
  average[rowMeans(is.na(stacked)) > 0.5] <- NA_real_
  average
}

#' The value of each term in each network, on the scale of the comparison
#' @param copies (named list) For each network, the estimates of its thinned copies.
#' @param statistic (list) From `comparison_statistic()`.
#' @noRd
comparison_values <- function(copies, statistic) {
  terms <- statistic$terms %||% names(copies[[1L]][[1L]]$estimate)
  values <- do.call(rbind, lapply(copies, average_copies, function(one) {
    comparison_scale(one$estimate[terms], statistic)
  }))
  values[!is.finite(values)] <- NA_real_
  values
}
