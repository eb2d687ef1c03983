# The variance of what one site gives when it is sampled again. Its limits are Student's.

# Units or links beyond this number are left out in as many random groups.
most_groups <- 100L

# The degrees of freedom up to which the links stand in for sampling units that are lacking.
least_site_df <- 4

#' @param x (`exchnet_network`) The network.
#' @return 0 for a bare matrix.
#' @noRd
count_units <- function(x) length(x$samples$names)

#' The most groups of `samples` and of `links` to leave out
#' @param x (`exchnet_network`) The network.
#' @param most (integer) The most of either.
#' @param brittle (logical) Whether each term can hang on a few links.
#' @noRd
deletion_groups <- function(x, most = most_groups, brittle = FALSE) {
  units <- count_units(x)
  most * c(samples = units > 1L, links = units != 1L && (units <= least_site_df || any(brittle)))
}

#' The jackknife's deviations, whose cross-product is its covariance
#' @param replicates (matrix) A line for each group left out. A value may be missing.
#' @param estimate (numeric) The values of the whole.
#' @param logged (logical) Whether each term's limits are set on the log scale.
#' @return The `deviations`, and for each term the `centre` of its replicates and how many it has,
#'   `count`.
#' @noRd
jackknife_deviations <- function(replicates, estimate, logged) {
  groups <- nrow(replicates)
  replicates[!is.finite(replicates)] <- NA_real_
  count <- colSums(!is.na(replicates))
  centre <- colMeans(replicates, na.rm = TRUE)
  # A total shrinks with the effort, and its deviations with it.
  growth <- ifelse(logged & centre > 0 & estimate > 0, estimate / centre, 1)
  scale <- ifelse(count < 2, NA_real_, growth * (groups - 1) / sqrt(groups * pmax(count - 1, 1)))
  deviations <- replicates - rep(centre, each = groups)
  # Rounding error must not pass for a variance.
  deviations[is.na(deviations) | abs(deviations) < 1e-12 * abs(replicates)] <- 0
  list(deviations = deviations * rep(scale, each = groups), centre = centre, count = count)
}

#' The variance over whole links
#' @inheritParams site_variance
#' @noRd
link_variance <- function(values, x, logged) {
  jackknife <- jackknife_deviations(values$links, values$estimate, logged)
  groups <- max(nrow(values$links), 2)
  squares <- jackknife$deviations^2
  # The jackknife holds the number of links fixed, and a new survey would not. Links arrive with
  # their species, so it varies as a Poisson count of species does.
  species <- min(sum(lengths(heaviest_nodes(x)[node_sides(x)])), x$facts$links)
  slope <- (values$estimate - jackknife$centre) / log(groups / (groups - 1))
  slope[abs(slope) < 1e-10 * abs(values$estimate)] <- 0
  # A variance that a few heavy links make up is known as poorly as that of so few units.
  contributors <- colSums(squares)^2 / colSums(squares^2)
  list(
    deviations = rbind(jackknife$deviations, slope / sqrt(species), deparse.level = 0),
    df = pmax(pmin(jackknife$count - 1, contributors, na.rm = TRUE), 1)
  )
}

#' The variance over sampling units, over links, or over both where the units are few
#' @param values (list) From the resampler: `estimate`, and its replicates `samples` and `links`.
#'   It may also say which terms are `brittle`.
#' @param x (`exchnet_network`) The network.
#' @param logged (logical) Whether each term's limits are set on the log scale.
#' @return `deviations`, whose cross-product is the covariance, and each term's `df`.
#' @noRd
site_variance <- function(values, x, logged) {
  if (count_units(x) <= 1L) {
    return(link_variance(values, x, logged))
  }
  units <- jackknife_deviations(values$samples, values$estimate, logged)
  own <- pmax(units$count - 1, 1)
  if (nrow(values$links) == 0L) {
    return(list(deviations = units$deviations, df = own))
  }
  links <- link_variance(values, x, logged)
  # The links miss what changes between units, so they may raise the variance but never lower it.
  larger <- colSums(links$deviations^2) > colSums(units$deviations^2)
  is_few <- count_units(x) <= least_site_df
  # No unit's absence removes a link that two units saw, though the next survey may miss it.
  borrowed <- if (is_few) {
    1 - own / least_site_df
  } else {
    (values$brittle %||% FALSE) * least_site_df / (least_site_df + own)
  }
  borrowed[!larger %in% TRUE] <- 0
  weigh <- function(part, weight) {
    replace(part, rep(weight == 0, each = nrow(part)), 0) * rep(sqrt(weight), each = nrow(part))
  }
  list(
    deviations = rbind(weigh(units$deviations, 1 - borrowed), weigh(links$deviations, borrowed)),
    df = if (is_few) rep(least_site_df, length(own)) else own
  )
}

#' The estimates of one site
#' @inheritParams site_variance
#' @param scale (character) For each term, as for `new_estimates()`.
#' @param notes (character) Sentences to print after the one on what the intervals cover.
#' @param ... (any) The other arguments of `new_estimates()`.
#' @noRd
site_estimates <- function(values, x, scale, notes = character(), ...) {
  variance <- site_variance(values, x, rep_len(scale, length(values$estimate)) == "log")
  unit <- if (count_units(x) > 0L) "samples" else "links"
  part <- covariance_part(crossprod(variance$deviations), variance$df, values[[unit]])
  new_estimates(
    values$estimate, stats::setNames(list(part), unit), site_method(x),
    scale = scale, notes = c(site_note(x), notes), ...
  )
}

#' @inheritParams count_units
#' @noRd
site_method <- function(x) {
  units <- count_units(x)
  failure <- if (units == 1L) {
    paste(
      "No interval: one sampling unit cannot show how the next would differ. For a rough one over",
      "links, give as.matrix(x)."
    )
  } else {
    "No interval: this value does not exist, or does not vary, when parts of the web are left out."
  }
  if (units == 0L) {
    estimate_method("links", "intervals over whole links", failure, zero_variance = FALSE)
  } else {
    estimate_method("samples", "intervals over sampling units", failure, zero_variance = FALSE)
  }
}

#' What the intervals cover, and what they were made from
#' @inheritParams count_units
#' @noRd
site_note <- function(x) {
  units <- count_units(x)
  paste(
    "The intervals cover what this site gives on average when it is sampled with this effort.",
    if (units == 0L) {
      paste(
        "They come from leaving out whole links, and are rough: give `samples` to as_network() for",
        "intervals from the dates or transects."
      )
    } else if (units > 1L) {
      paste0(
        "They come from leaving out its sampling units",
        if (units <= least_site_df) " and, since those are few, whole links", "."
      )
    }
  )
}

#' Limits for terms that are too many to keep their covariance
#' @inheritParams site_variance
#' @param terms (list) Their `scale`, `lower` and `upper`.
#' @param level (number) The confidence level.
#' @param reason (character) For each, NA or why it gets no limits.
#' @return The last columns of a table.
#' @noRd
site_limits <- function(values, x, terms, level, reason = NA_character_) {
  size <- length(values$estimate)
  terms <- lapply(terms, rep_len, size)
  # In runs, which bounds the working copies and lets an interrupt through.
  runs <- lapply(split(seq_len(size), (seq_len(size) - 1L) %/% 10000L), function(run) {
    variance <- site_variance(pick_terms(values, run), x, terms$scale[run] == "log")
    list(error = sqrt(colSums(variance$deviations^2)), df = variance$df)
  })
  variance <- data.table::rbindlist(runs)
  error <- variance$error
  reason <- rep_len(reason, size)
  reason[is.na(reason) & !(is.finite(error) & error > 0)] <- site_method(x)$failure
  error[!is.na(reason)] <- NA_real_
  terms[c("estimate", "error", "df")] <- list(values$estimate, error, variance$df)
  limits <- t_limits(terms, (1 - level) / 2)
  list(std.error = error, conf.low = limits$low, conf.high = limits$high, reason = reason)
}
