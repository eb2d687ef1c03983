# The chance that a dyad holds a link. Blocks alone give one value to a whole block pair, and are
# too sure of a pair with few dyads. So this takes node effects from who was seen with whom, and
# lets the fit's blocks move them only as far as their links warrant.

#' Whether `link_chances()` serves a fit
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
has_link_chances <- function(fit) {
  facts <- fit$network$facts
  facts$links < facts$observed && facts$observed + facts$missing <= most_dyad_terms &&
    !design_of(fit)$follows_values
}

#' The `probability` that some unobserved dyads are not 0, or a `score` for some zeros
#' @param fit (`exchnet_sbm`) The fit.
#' @param row,column (integer) The dyads.
#' @param hidden (flag) Whether they are unobserved.
#' @noRd
link_chances <- function(fit, row, column, hidden) {
  rates <- fit[["rates"]] %||% presence_rates(fit)
  preferences <- fit[["preferences"]] %||% shrunken_preferences(fit, list(rates))
  nodes <- rates$nodes
  if (!hidden) {
    nodes <- Map(node_activity, rates$dyads, fit$network$dim, list(rates$value), list(rates$base))
  }
  rate <- rates$base_rate(row, column) * nodes[[1]][row] * nodes[[2]][column] *
    average_over_blocks(fit, preferences, row, column)
  if (hidden) list(probability = -expm1(-rate)) else list(score = rate)
}

#' The rates of events without the blocks
#'
#' Gives the `nodes`' effects and the function for the `base_rate` that they multiply. For each of
#' the observed `dyads` it gives the `value`, the block `pair`, the `base` rate and the `rate`.
#' @inheritParams link_chances
#' @noRd
presence_rates <- function(fit) {
  model <- presence_model(fit)
  found <- regress_on_nodes(model)
  base_rate <- function(row, column) {
    shift <- c(covariate_values(fit$covariates, row, column) %*% found$effects)
    dyad_weights(model, row, column) * exp(found$intercept + shift)
  }
  nodes <- lapply(found$nodes, exp)
  dyads <- network_dyads(fit$network, observed = TRUE)
  base <- base_rate(dyads$row, dyads$column)
  list(
    nodes = nodes, base_rate = base_rate, dyads = dyads, base = base,
    value = abs(dyad_values(fit$network, dyads$row, dyads$column)),
    pair = dyad_pairs(fit, dyads$row, dyads$column),
    rate = base * nodes$rows[dyads$row] * nodes$columns[dyads$column]
  )
}

#' Give the parts of a fit that shares its means their `rates`, and the `preferences` of them all
#' @param parts (list) The parts.
#' @noRd
with_shared_preferences <- function(parts) {
  served <- vapply(parts, has_link_chances, NA)
  rates <- lapply(parts[served], presence_rates)
  preferences <- if (any(served)) shrunken_preferences(parts[[1]], rates)
  parts[served] <- Map(function(part, own) {
    replace(part, c("rates", "preferences"), list(own, preferences))
  }, parts[served], rates)
  parts
}

#' The geometric mean of each node's total and its partners, each over what its dyads would give
#'
#' A web lists only the species that were seen, so it understates how they differ, and shrinking
#' them further ranks its zeros worse.
#' @param node (integer) One end of each observed dyad.
#' @param count (integer) The nodes at that end.
#' @param value,base (numeric) Each dyad's value, and its rate without node effects or blocks.
#' @noRd
node_activity <- function(node, count, value, base) {
  share <- function(values) sum_by(values / sum(values), node, count)
  # A node with no link ranks as if it had half of the least one.
  seen <- function(values) pmax(share(values), min(values[values > 0]) / sum(values) / 2)
  sqrt(seen(value) * seen(sign(value))) / share(base)
}

#' The degree-corrected model of which dyads are not 0; trials count as effort
#' @inheritParams link_chances
#' @noRd
presence_model <- function(fit) {
  x <- fit$network
  links <- each_dyad_once(network_links(x), x$type)
  x$values <- compress_pairs(links, x$dim, x$type, rep(1, length(links$row)))
  if (is.matrix(fit$trials)) x$effort$dyads <- fit$trials * (x$effort$dyads %||% 1)
  fit$trials <- fit$node_effects <- fit$common <- NULL
  changed <- list(
    network = with_facts(x), family = "bernoulli", link = "any_event", degree_corrected = TRUE,
    sampling = plain_design
  )
  replace(fit, names(changed), changed)
}

#' What each block pair multiplies its dyads' rates by, under an exponential prior of mean 1
#' @inheritParams link_chances
#' @param rates (list) What `presence_rates()` gives for each network that has these blocks.
#' @noRd
shrunken_preferences <- function(fit, rates) {
  field <- function(name) unlist(lapply(rates, `[[`, name), use.names = FALSE)
  pair <- field("pair")
  rate <- field("rate")
  linked <- field("value") > 0
  total <- function(values, at = TRUE) {
    count_once(matrix(sum_by(values, pair[at], prod(fit$blocks)), fit$blocks[["rows"]]), fit$type)
  }
  expected <- total(rate)
  preferences <- 1 + 0 * expected
  # The EM for the events behind each link, which are at least one.
  for (step in 1:25) {
    own <- rate[linked] * preferences[pair[linked]]
    preferences <- (total(own / -expm1(-own), linked) + 1) / (expected + 1)
  }
  preferences
}
