#' Any U-statistic of a network
#'
#' A U-statistic is the mean of a kernel over all p x q submatrices of the network, with their rows
#' and columns in every order. It estimates the kernel's expectation without bias when rows, and
#' columns, are exchangeable. Several kernels give their joint covariance, for [delta_method()].
#'
#' @section Kernels:
#' A formula is written in the cells `Y[1,1]`, `Y[1,2]`, ... of the submatrix, and p and q are its
#' largest indices. The operators mean what they do in arithmetic. Other names are looked up where
#' the formula was written. The kernels of Le Minh (2021) have names:
#'
#' | Name | Formula | Mean under a Poisson BEDD model |
#' |---|---|---|
#' | `"h1"` | `Y[1,1] * Y[1,2]` | `lambda^2 F2` |
#' | `"h2"` | `Y[1,1] * Y[2,2]` | `lambda^2` |
#' | `"h3"` | `Y[1,1] * Y[2,1]` | `lambda^2 G2` |
#' | `"h4"` | `(Y[1,1]^2 - Y[1,1]) * (Y[1,2]^2 - Y[1,2])` | `lambda^4 F4 G2^2` |
#' | `"h5"` | `Y[1,1]` | `lambda` |
#' | `"h6"` | `(Y[1,1]^2 - Y[1,1]) * Y[1,2]` | `lambda^3 F3 G2` |
#' | `"h7"` | `Y[1,1] * Y[1,2] * Y[2,1] * (1 - Y[2,2])` | `lambda^3 F2 G2 (1 - lambda F2 G2)` |
#'
#' A sum of products of single-cell functions, such as `log1p(Y[1,1]) * (Y[1,2] > 0)`, is computed
#' exactly without visiting the submatrices, and so is its value without each node. Where terms
#' cancel, the sums are redone with 106 and then 768 bits, to keep about ten digits. If no product
#' closes a cycle of rows and columns, time and memory are proportional to the links.
#'
#' Any other formula, and any function, is evaluated on every ordered submatrix if there are at most
#' `samples` of them. Otherwise that many are drawn at random, and the variance includes the error
#' of doing so. The printed result says which was done.
#'
#' @section One-mode networks:
#' In a directed or an undirected network the indices name distinct nodes, and the mean is over all
#' ordered sets of them: `~ Y[1,2] * Y[2,3] * Y[3,1]` is a triangle, or a cycle if the links have a
#' direction, and `~ Y[1,2] * Y[2,1]` is a mutual tie. Self-loops are ignored, so `Y[1,1]` is an
#' error. A kernel may have 4 nodes if the network is directed, and 5 if not. Triangles and larger
#' cliques are listed in a time that hubs hardly raise. Other cycles take a time that grows with the
#' squares of the degrees, or for five nodes with the paths of three links. [one_mode_intervals]
#' describes the limits; the next two sections are about bipartite networks.
#'
#' @section The interval:
#' It is Student's, on the log scale if the formula's form shows that it is never negative on these
#' values. A web that lacks the rare large nodes has both a low estimate and a low variance, so the
#' limits allow for one more row and one more column that would each set a record.
#'
#' A node's influence is the change in the estimate when it is left out. Measured from the least,
#' the record is the largest influence times `(1 - level)^-g`, as under a Pareto tail, where `g` is
#' Hill's index from the `sqrt(m)` largest of `m`. On the log scale `g` is at most 3 / 4, a bound
#' chosen by simulation, and the upper limit rises in the same proportion as the estimate would.
#' Otherwise each limit moves as far as the estimate would, times `1 + min(R / abs(estimate), 1)`
#' for Student's reach `R`, on the degrees of freedom of [motif_interval]. [calibration] gives the
#' coverage.
#'
#' A kernel that multiplies three or more values of one node gets limits only where
#' [weight_moments()] gives them to that moment. The same goes for a signed kernel that multiplies
#' two, if that side has fewer than 20 nodes.
#'
#' @section Degenerate kernels:
#' The jackknife counts k times the part of the variance that needs k nodes at once, and a
#' degenerate kernel (see [ustat_theory()]) has no part with k = 1. In a quarter of the web, made of
#' every other row and column, that part grows 2^k times. If the jackknife variance grows more than
#' 3 times, it is divided accordingly, and `print()` says so. This is checked for sums of products,
#' in webs of at least 16 x 16. It is skipped for a kernel that cannot be negative if F2 and G2 are
#' both 1.1 or more.
#'
#' @section Missing dyads and effort:
#' Dyads that are `NA` are taken to be missing completely at random: whether a dyad was observed
#' must not depend on its value, nor on how well linked its nodes are. Each product of cells is
#' averaged over the submatrices in which those cells were observed. That also serves for nodes that
#' did not respond, if they are like those that did. If the network has `effort`,
#' each value is first divided by it, so that results are about rates.
#'
#' One shortcut is taken. If more than 100,000 dyads are missing, and as many observed, and their
#' stars and four-cycles are within 1 in 10,000 of a random scatter's, then kernels with cycles take
#' the number of observed submatrices from the density, and do not count them.
#'
#' Presence does not grow in proportion to effort: it saturates. So in a 0/1 web whose effort
#' varies, a link is taken to be at least one event, with the chance `1 - exp(-effort * a * b)` for
#' fitted weights `a` and `b` of its nodes. Each link is weighted by its chance at the mean effort
#' over its chance at its own, and results are about the web that the mean effort would show.
#'
#' @section Limits:
#' These are refused at once: a bipartite kernel with p + q above 6, unless it is a single row or
#' column of up to 8 cells; a formula that expands to more than 5,000 terms or to a degree above 64;
#' kernels with more than 200,000 terms once their rows and columns are merged in every way (a star
#' of 8 cells has 4,140); cycles that would take more than 500 billion steps to count; sums by node
#' that would need more than 8 GB.
#'
#' @inheritParams heterogeneity
#' @param kernels (formula, function, string or list) A one-sided formula, a function of a 2 x 2
#'   submatrix, a [ustat_kernel()], some of the names `"h1"` to `"h7"`, or a named list of those.
#' @param samples (integer or NULL) The most submatrices on which to evaluate a kernel that is not a
#'   sum of products, from 100 to 5 million. The default is 2 million for a formula of vectorised
#'   base functions such as `pmin()`, and 200,000 for anything else.
#' @return An [exchnet_estimates] object with a term for each kernel.
#' @inherit heterogeneity references
#' @examples
#' web <- example_network("Safariland")
#' ustat(web, list(
#'   shared = ~ (Y[1, 1] > 0) * (Y[2, 1] > 0),
#'   overlap = ~ pmin(Y[1, 1], Y[2, 1])
#' ))
#' delta_method(ustat(web, c("h1", "h2")), ~ h1 / h2)
#' @family estimates
#' @export
ustat <- function(x, kernels, method = "jackknife", level = 0.95, samples = NULL, type = NULL,
                  over = "species") {
  if (missing(kernels)) abort_input("{.arg kernels} is missing. Give a formula or a function.")
  read <- as_kernels(kernels, NULL)
  check_choice(method, estimate_methods)
  check_over(over, method)
  check_level(level)
  if (!is.null(samples)) check_count(samples, 100, 5e6)
  if (is_network_list(x)) {
    estimator <- function(web) ustat(web, kernels, method, level, samples, over = over)
    return(estimates_by_network(x, estimator, type))
  }
  x <- observed_web(x, type, "ustat()", one_mode = TRUE)
  check_method_fits(method, x)
  read <- lapply(read, fit_kernel, x$type)
  result <- if (method == "bedd") {
    bedd_ustat(x, read, level)
  } else if (over == "samples") {
    ustat_over_samples(x, read, level, samples)
  } else if (x$type != "bipartite") {
    one_mode_ustat(x, read, level, samples)
  } else {
    jackknife_ustat(x, read, level, samples)
  }
  if (!x$facts$binary && "h7" %in% unlist(lapply(read, `[[`, "paper"))) {
    result$notes <- c(result$notes, paste(
      "h7 is a motif's frequency only on 0/1 values. For that, use motif_frequencies(), or give",
      "`as.matrix(x) > 0`."
    ))
  }
  result$kernels <- lapply(read, kept_kernel)
  result
}

#' U-statistics with the jackknife covariance
#' @inheritParams compute_kernels
#' @param level (number) The confidence level.
#' @noRd
jackknife_ustat <- function(x, kernels, level, samples) {
  values <- compute_kernels(x, kernels, samples = samples)
  positive <- nonnegative_kernels(x, kernels)
  suspects <- stats::setNames(values$how == "exact", names(kernels))
  if (any(positive) && x$facts$minimum >= 0 && min(x$dim) >= least_quartered_side) {
    uneven <- weight_values(x, 2L, nodes = FALSE)$estimate[-1L] >= alike_moment
    suspects <- suspects & !(positive & isTRUE(all(uneven)))
  }
  nodes <- vapply(kernels, function(kernel) kernel$rows + kernel$columns, 1L)
  jackknife <- allow_for_degeneracy(node_parts(values), x, suspects, nodes, function(web) {
    node_parts(compute_kernels(web, kernels[suspects]))
  })
  parts <- c(jackknife$parts, sampling_part(values))
  unbounded <- beyond_reach(x, kernels, positive) & is.na(values$reason)
  new_estimates(
    values$estimate, parts, jackknife_method, level,
    title = "U-statistics", scale = ifelse(positive, "log", "identity"),
    lower = ifelse(positive, 0, -Inf), rule = ifelse(unbounded, "none", "record"),
    rule_data = record_data(values), reason = replace(values$reason, unbounded, out_of_reach),
    notes = c(how_notes(values), jackknife$notes, zero_notes(values, positive), sampling_notes(x))
  )
}

#' The part of the covariance that sampling submatrices adds, in a list; NULL if none were sampled
#' @inheritParams how_notes
#' @noRd
sampling_part <- function(values) {
  if (!identical(sum(values$variance), 0)) {
    list(submatrices = covariance_part(diag(values$variance, length(values$variance))))
  }
}

#' A sentence for each kernel that was never seen to be positive
#' @inheritParams how_notes
#' @param positive (logical) Whether each is known never to be negative.
#' @noRd
zero_notes <- function(values, positive) {
  sprintf(
    "%s is 0 on every submatrix, so its interval of no width says nothing about other samples.",
    names(values$estimate)[which(positive & values$estimate == 0)]
  )
}

#' The sentences that say how each kernel was computed
#' @param values (list) From `compute_kernels()`.
#' @noRd
how_notes <- function(values) {
  ways <- split(names(values$estimate), values$how)
  sprintf("%s: %s.", vapply(ways, toString, ""), names(ways))
}

#' U-statistics with intervals over the site's samples
#' @inheritParams jackknife_ustat
#' @noRd
ustat_over_samples <- function(x, kernels, level, samples) {
  values <- compute_kernels(x, kernels, FALSE, samples)
  positive <- nonnegative_kernels(x, kernels)
  measure <- function(web, share) {
    # The resampler allows for the shrinking of a positive value. Any other is taken on rates.
    rates <- if (is.null(web$effort) && !all(positive)) with_effort(web, share) else web
    of <- function(own, which) {
      if (any(which)) compute_kernels(own, kernels[which], FALSE, samples)$estimate
    }
    c(of(web, positive), of(rates, !positive))[names(kernels)]
  }
  over_samples(
    x, measure, values$estimate,
    scale = ifelse(positive, "log", "identity"), level = level, title = "U-statistics",
    lower = ifelse(positive, 0, -Inf), reason = values$reason,
    notes = c(how_notes(values), sampling_notes(x))
  )
}

#' U-statistics with the plug-in covariance
#' @param x (`exchnet_network`) The network.
#' @param kernels (list) As from `as_kernels()`.
#' @param level (number) The confidence level.
#' @noRd
bedd_ustat <- function(x, kernels, level) {
  polynomials <- lapply(kernels, kernel_polynomial, shift = TRUE)
  other <- names(kernels)[lengths(polynomials) == 0L]
  if (length(other) > 0L) {
    abort_unsupported(c(
      "{.code method = \"bedd\"} needs sums of products, and {.val {other}} {?is/are} not.",
      i = "Use {.code method = \"jackknife\"}."
    ))
  }
  values <- compute_kernels(x, kernels, nodes = FALSE)
  motif <- x$facts$binary & vapply(kernels, function(kernel) identical(kernel$paper, "h7"), NA)
  covariance <- bedd_covariance(x, polynomials, ifelse(motif, values$estimate, NA), "ustat()")
  new_estimates(
    values$estimate,
    covariance = covariance, method = plug_in_method, level = level, title = "U-statistics",
    reason = plug_in_reason(values$reason, covariance), notes = sampling_notes(x)
  )
}

#' `expand_kernel()`, which is done only once for the paper's kernels
#' @inheritParams expand_kernel
#' @noRd
kernel_polynomial <- function(kernel, shift) {
  if (is.null(kernel$paper)) {
    return(expand_kernel(kernel, shift))
  }
  remembered(paste("expanded", kernel$paper), expand_kernel(kernel))
}

#' U-statistics and their leave-one-out values, for kernels as a user gives them
#' @inheritParams compute_kernels
#' @param kernels (any) As for `ustat()`.
#' @noRd
kernel_values <- function(x, kernels, nodes = TRUE) {
  compute_kernels(x, as_kernels(kernels, x$type), nodes)
}

#' U-statistics and their leave-one-out values
#' @inheritParams bedd_ustat
#' @param nodes (flag) Whether the leave-one-out values `rows` and `columns` are wanted.
#' @param samples (integer or NULL) As for `ustat()`.
#' @return Those, and for each kernel its `estimate`, the `variance` that sampling adds, `how` it
#'   was computed, and NA or the `reason` why it is missing.
#' @noRd
compute_kernels <- function(x, kernels, nodes = TRUE, samples = NULL) {
  count <- length(kernels)
  polynomials <- lapply(kernels, kernel_polynomial, shift = x$facts$links < x$facts$observed)
  exact <- lengths(polynomials) > 0L
  result <- list(estimate = numeric(count), variance = numeric(count), how = rep("exact", count))
  names(result$estimate) <- names(kernels)
  sides <- if (nodes) deleted_sides(x)
  for (side in names(sides)) {
    result[[side]] <- matrix(0, x$dim[sides[[side]]], count, dimnames = list(NULL, names(kernels)))
  }
  for (group in c(if (any(exact)) list(which(exact)), as.list(which(!exact)))) {
    values <- if (exact[group[1L]]) {
      polynomial_values(x, polynomials[group], nodes)
    } else {
      enumerated_values(x, kernels[[group]], samples)
    }
    for (field in intersect(c("estimate", "variance", "how"), names(values))) {
      result[[field]][group] <- values[[field]]
    }
    for (side in names(sides)) result[[side]][, group] <- values[[side]]
  }
  result$reason <- engine_reason(
    result$estimate, vapply(kernels, `[[`, 1L, "rows"), vapply(kernels, `[[`, 1L, "columns"), x
  )
  result
}

#' Run the engine on polynomials that each have their own layers
#' @inheritParams compute_kernels
#' @param polynomials (list) As from `expand_kernel()`.
#' @noRd
polynomial_values <- function(x, polynomials, nodes) {
  layers <- list(rate_layer(x))
  rates <- layers[[1L]]$values
  linked <- if (any(lengths(lapply(polynomials, `[[`, "layers")) > 1L)) which(rates != 0)
  for (k in seq_along(polynomials)) {
    places <- 1L
    for (transform in polynomials[[k]]$layers[-1L]) {
      layer <- new_layer(replace(numeric(length(rates)), linked, transform(rates[linked])))
      place <- Position(function(known) identical(known, layer), layers, nomatch = 0L)
      if (place == 0L) place <- length(layers) + 1L
      layers[[place]] <- layer
      places <- c(places, place)
    }
    polynomials[[k]]$layers <- NULL
    polynomials[[k]]$monomials <- lapply(polynomials[[k]]$monomials, function(factors) {
      factors[, "layer"] <- places[factors[, "layer"]]
      factors
    })
  }
  run_engine(x, rlang::hash(polynomials), polynomials, layers, nodes)
}

#' Whether each kernel is known never to be negative on this network
#' @inheritParams bedd_ustat
#' @noRd
nonnegative_kernels <- function(x, kernels) {
  facts <- x$facts
  few <- is.null(x$effort) && facts$whole && facts$maximum - facts$minimum < 1000
  distinct_rates <- function() {
    if (few) {
      return(as.double(seq(facts$minimum, facts$maximum)))
    }
    rates <- rate_layer(x)$values
    c(if (facts$links < facts$observed) 0, unique(as.double(rates[rates != 0])))
  }
  check_all <- function(values) {
    holds <- function(kernel) {
      is.null(kernel$fun) && tryCatch(
        is_nonnegative(kernel$expression, kernel$environment, values, facts$minimum),
        exchnet_error = function(error) FALSE
      )
    }
    vapply(kernels, function(kernel) {
      if (!few || is.null(kernel$paper)) {
        return(holds(kernel))
      }
      # On whole values, the signs of the paper's factors depend on no more than this.
      key <- paste("sign of", kernel$paper, facts$minimum < 0, facts$maximum > 1)
      remembered(key, holds(kernel))
    }, NA, USE.NAMES = FALSE)
  }
  check_all(distinct_rates())
}
