# Three networks of two blocks in one family, whose levels are apart by `shifts`.
planted_networks <- function(family = "bernoulli", type = "undirected", shifts = c(0, 0, 0)) {
  base <- matrix(c(0.7, 0.12, 0.12, 0.35), 2)
  shares <- if (type == "bipartite") list(c(0.4, 0.6), c(0.4, 0.6)) else c(0.4, 0.6)
  own <- families[[family]]
  lapply(shifts, function(shift) {
    unit <- if (own$has_trials) 3 else if (own$link$name == "log") 4 else 1
    means <- own$link$mean(own$link$level(base) + shift)
    model <- sbm_model(shares, unit * means, family, type,
      dispersion = if (!is.null(own$dispersion)) if (family == "gaussian") 0.1 else 1.5,
      trials = if (own$has_trials) 3, presence = if (length(own$pair_parameters) > 0) base
    )
    draw_network(model, if (type == "bipartite") c(24, 30) else 30)
  })
}

# Each observed dyad once, with its network, its value, its effort and its pair of blocks.
joint_dyads <- function(fit) {
  do.call(rbind, Map(function(part, name) {
    dyads <- each_dyad_once(network_dyads(part$network, TRUE), part$type)
    blocks <- cbind(part$labels$rows[dyads$row], part$labels$columns[dyads$column])
    if (part$type == "undirected") blocks <- t(apply(blocks, 1, sort))
    data.frame(
      network = name, value = dyad_values(part$network, dyads$row, dyads$column),
      effort = dyad_weights(part, dyads$row, dyads$column), pair = paste(blocks[, 1], blocks[, 2])
    )
  }, fit$parts, names(fit$parts)))
}

# The variational bound of a joint fit of Bernoulli or Poisson networks, dyad by dyad.
brute_joint_bound <- function(fit) {
  values <- vapply(fit$parts, function(part) {
    y <- observed_values(part$network)
    sum(vapply(seq_along(part$means), function(pair) {
      blocks <- arrayInd(pair, part$blocks)
      weight <- outer(part$memberships$rows[, blocks[1]], part$memberships$columns[, blocks[2]])
      mean <- part$means[pair]
      density <- if (part$family == "poisson") dpois(y, mean, TRUE) else dbinom(y, 1, mean, TRUE)
      sum((weight * density)[weight > 0], na.rm = TRUE)
    }, 0)) / if (part$type == "undirected") 2 else 1
  }, 0)
  sets <- if (is_free(fit, "proportions")) {
    do.call(c, lapply(fit$parts, function(part) part$memberships[node_sides(part)]))
  } else {
    gather_sets(fit, lapply(fit$parts, `[[`, "memberships"))
  }
  sum(values, vapply(sets, function(chances) {
    sum((chances * log(rep(colMeans(chances), each = nrow(chances)) / chances))[chances > 0])
  }, 0))
}

joint_ari <- function(fit, networks) {
  side <- function(labels) unlist(lapply(labels, function(own) both_sides(own)$rows), FALSE, FALSE)
  truth <- lapply(networks, function(x) x$origin$labels)
  compare_labels(side(block_labels(fit)), side(truth))$ari
}

# Layers on 50 nodes in four blocks, each of which can tell only two halves apart.
planted_layers <- function() {
  labels <- stats::setNames(rep_len(1:4, 50), sprintf("n%02d", 1:50))
  layer <- function(half, nodes, draw) {
    y <- matrix(draw(2500, c(outer(half, half, "=="))), 50, dimnames = rep(list(names(labels)), 2))
    y[nodes, nodes]
  }
  networks <- list(
    ties = layer(labels > 2, sample(50), function(n, same) rbinom(n, 1, 0.05 + 0.6 * same)),
    calls = layer(labels %% 2, sample(50, 44), function(n, same) rpois(n, 0.2 + 2 * same))
  )
  list(labels = labels, networks = lapply(networks, function(y) {
    as_network(`diag<-`(y, 0), type = "directed")
  }))
}
