# Some nodes are sampled, and then their partners, wave by wave.
snowball_design <- function() {
  new_design("snowball", c("rho", "waves"),
    samples_nodes = TRUE,
    draw = function(x, settings) {
      seeds <- sample_at_rates(x, settings$rho)
      node_mask(x, roll_snowball(x, seeds, check_count(settings$waves %||% 2, arg = "waves")))
    },
    read = function(x, sampled, predictors) {
      list(
        parameters = list(sampled = mean(unlist(sampled))), criterion = NA_real_,
        note = "With its seeds unknown, snowball sampling has no likelihood and no joint criterion."
      )
    }
  )
}

#' Add the partners of the sampled nodes, wave by wave
#' @param x (network) The network.
#' @param sampled (list of logical) The first wave, on one side or on both.
#' @param waves (integer) The number of waves, the first included.
#' @noRd
roll_snowball <- function(x, sampled, waves) {
  links <- network_links(x)
  from <- links$row
  to <- links$column
  if (x$type == "bipartite") {
    from <- c(links$row, links$column + x$dim[1])
    to <- c(links$column + x$dim[1], links$row)
  }
  reached <- unlist(sampled)
  degree <- tabulate(from, length(reached))
  first <- cumsum(degree) - degree + 1L
  to <- to[order(from)]
  newest <- which(reached)
  while (waves > 1 && length(newest) > 0) {
    partners <- to[sequence(degree[newest], first[newest])]
    newest <- unique(partners[!reached[partners]])
    reached[newest] <- TRUE
    waves <- waves - 1
  }
  unname(split(reached, rep(seq_along(sampled), lengths(sampled))))
}
