# Comparisons of single networks, on one statistic or several.

#' The function that gives a single network's estimates
#' @inheritParams compare_networks
#' @param statistics (list) From `comparison_statistics()`.
#' @noRd
contrast_measure <- function(over, statistics, method) {
  kinds <- vapply(statistics, `[[`, "", "kind")
  if (!is.null(over) && "function" %in% kinds) {
    abort_input("A function gives its own intervals: set {.arg over} inside it.")
  }
  over <- over %||% if ("indices" %in% kinds) "samples" else "species"
  check_over(over, method)
  if (over == "species" && "indices" %in% kinds) {
    abort_input("An index has no interval over species. Use {.code over = \"samples\"}.")
  }
  if (over == "species") species_copies else sample_copies
}

#' The contrasts of every statistic, as one test
#' @param measured (list) For each statistic, the result of `measure_networks()`.
#' @inheritParams contrast_measure
#' @noRd
test_all_contrasts <- function(measured, statistics, level, replicates) {
  count <- length(statistics)
  tests <- Map(function(own, statistic) {
    check_same_terms(lapply(own$results, function(copies) names(copies[[1L]]$estimate)))
    test_contrasts(own$results, statistic, level, replicates)
  }, measured, statistics)
  gather <- function(part) lapply(tests, `[[`, part)
  first <- c(which.min(unlist(gather("p.value"))), 1L)[[1L]]
  test <- tests[[first]]
  if (count > 1L) {
    wider <- 1 - (1 - level) / count
    clearest <- test_contrasts(measured[[first]]$results, statistics[[first]], wider, replicates)
    test$interval <- clearest$interval
  }
  before <- gather("contrasts")[seq_len(first - 1L)]
  test$lead <- test$lead + sum(lengths(lapply(before, `[[`, "term")))
  test$contrasts <- do.call(Map, c(list(c), gather("contrasts")))
  test$contrasts$p.adjusted <- pmin(count * test$contrasts$p.adjusted, 1)
  test$p.value <- min(count * test$p.value, 1)
  names <- unique(unlist(lapply(gather("values"), rownames)))
  test$values <- `rownames<-`(do.call(cbind, lapply(gather("values"), function(values) {
    values[match(names, rownames(values)), , drop = FALSE]
  })), names)
  test$ratio <- unlist(gather("ratio"))
  first_estimates <- measured[[1L]]$results[[1L]][[1L]]
  test$notes <- unique(c(
    unlist(gather("notes")), unlist(Map(estimate_notes, measured, statistics)),
    if (first_estimates$method$name %in% c("samples", "links")) {
      paste0(
        "The test uses ", first_estimates$method$intervals,
        ". It allows for sampling these sites again, and says nothing of other sites."
      )
    }
  ))
  test
}

#' The reasons that come with most of a network's own estimates
#' @param measured (list) From `measure_networks()`.
#' @inheritParams plan_effort
#' @noRd
estimate_notes <- function(measured, statistic) {
  usual <- function(own) if (mean(is.na(own)) < 0.5) own[!is.na(own)][1L] else NA_character_
  remarks <- lapply(measured$results, function(copies) {
    terms <- names(copies[[1L]]$estimate)
    reasons <- apply(do.call(cbind, lapply(copies, `[[`, "reason")), 1L, usual)
    used <- terms %in% (statistic$terms %||% terms)
    label_remarks(reasons[used], terms[used])
  })
  label_remarks(unlist(remarks), rep(names(remarks), lengths(remarks)))
}
