# Zeros are sampled at one rate, and ones at another.
double_standard_design <- function() {
  new_design("double-standard", "rho",
    core = "double-standard", follows_values = TRUE,
    draw = function(x, settings) double_standard_mask(x, check_rates(settings$rho, 2)),
    conclude = conclude_double_standard,
    count_parameters = function(fit) min(length(listed_pairs(fit)), 2),
    given_mask = function(fit) {
      rho <- double_standard_rates(fit)
      given <- function(chances) {
        logit_link$mean(fit$levels, max(chances[["one"]], 1e-300) / max(chances[["zero"]], 1e-300))
      }
      list(seen_means = given(rho), unseen_means = given(1 - rho))
    },
    redraw = function(fit) list(rho = double_standard_rates(fit)),
    variance = double_standard_variance,
    precision = function(fit) {
      rho <- fit$design$parameters$rho
      variances <- diag(double_standard_variance(fit)$shared %||% diag(NA_real_, 2))
      list(units = rho * (1 - rho) / variances)
    },
    unidentified = "The block means are too alike to tell the two sampling rates apart."
  )
}

#' Sample all dyads as zeros, then decide again for the links
#' @param x (network) The network.
#' @param rho (numeric) The probabilities of observing a 0 and a 1.
#' @noRd
double_standard_mask <- function(x, rho) {
  mask <- dyad_mask(x, matrix(rho[1]))
  listed <- each_dyad_once(expand_columns(mask), x$type)
  links <- each_dyad_once(network_links(x), x$type)
  cell <- function(pairs) pairs$row + (pairs$column - 1) * as.double(x$dim[1])
  zeros <- !(cell(listed) %in% cell(links))
  ones <- (stats::runif(length(links$row)) < rho[2]) == (mask$form == "observed")
  pairs <- Map(function(a, b) c(a[zeros], b[ones]), listed, links[names(listed)])
  c(mask["form"], compress_pairs(pairs, x$dim, x$type))
}

#' One block cannot tell the two rates apart: their ratio is the recorded one, or else 1
#' @param fit (`exchnet_sbm`) The fit.
#' @param found (list) The core's rates for a `zero` and a `one`.
#' @noRd
conclude_double_standard <- function(fit, found) {
  rho <- c(zero = found$zero, one = found$one)
  recorded <- fit$design$recorded$rho
  single <- "One block cannot tell the two sampling rates apart:"
  if (all(fit$blocks == 1) && length(recorded) == 2 && all(recorded > 0)) {
    fit$levels <- fit$levels + log(recorded[[1]] / recorded[[2]])
    p <- stats::plogis(fit$levels[1])
    rho[] <- pmin(recorded * found$zero / sum(recorded * c(1 - p, p)), 1)
    fit$design$note <- paste(single, "their ratio is the one that observe_dyads() recorded.")
  } else if (all(fit$blocks == 1)) {
    rho[] <- NA
    fit$design$note <- paste(single, "they were taken as equal.")
  }
  fit$design$parameters <- list(rho = rho)
  fit
}

#' The chances of observing a `zero` and a `one`; the observed share where they are not known
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
double_standard_rates <- function(fit) {
  rho <- fit$design$parameters$rho
  replace(rho, is.na(rho), fit$network$facts$observed / count_possible(fit$network))
}

#' The `size`, `loadings` and `shared` when each dyad is a seen 1, a seen 0 or unseen
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
double_standard_variance <- function(fit) {
  if (fit$network$facts$observed == count_possible(fit$network)) {
    return(list())
  }
  places <- listed_pairs(fit)
  p <- pmin(pmax(fit$means[places], 1e-12), 1 - 1e-12)
  if (length(places) == 1) {
    # The ratio of the rates is taken as known, so the log odds vary as the observed ones do.
    seen <- pmin(pmax(fit$seen_means[places], 1e-12), 1 - 1e-12)
    return(list(size = fit$dyads[places] * seen * (1 - seen) / (p * (1 - p))))
  }
  all <- pmax(count_pair_dyads(fit)[places], 1e-12)
  zero <- fit$design$parameters$rho[["zero"]]
  one <- fit$design$parameters$rho[["one"]]
  unseen <- 1 - p * one - (1 - p) * zero
  gap <- zero - one
  own <- all * (one / p + zero / (1 - p) + gap^2 / unseen)
  cross <- all * cbind(-1 - gap * (1 - p) / unseen, 1 - gap * p / unseen)
  rates <- crossprod(cbind(1 - p, p) * sqrt(all / unseen)) +
    diag(c(sum(all * (1 - p)) / zero, sum(all * p) / one))
  shared <- invert_information(rates - crossprod(cross / sqrt(own)), diag(rates))
  list(size = own * p * (1 - p), loadings = cross / (own * p * (1 - p)), shared = shared)
}
