# Dyads are sampled at a rate for each pair of blocks.
block_dyad_design <- function() {
  new_design("block-dyad", c("rho", "labels"),
    core = "block-dyad",
    draw = function(x, settings) {
      dyad_mask(x, as_pair_rates(settings$rho, settings$labels, x$type), settings$labels)
    },
    conclude = function(fit, found) {
      all <- count_pair_dyads(fit)
      fit$design$parameters <- list(rho = ifelse(all > 1e-9, pmin(fit$dyads / all, 1), NA_real_))
      fit$design$note <- if (any(all <= 1e-9)) {
        "A block of one node has no sampling rate with itself."
      }
      fit
    },
    precision = function(fit) list(units = count_pair_dyads(fit)),
    count_parameters = function(fit) length(listed_pairs(fit))
  )
}

#' @param rho (any) Must be a probability for each pair of blocks.
#' @param labels (list) The blocks of the rows and of the columns.
#' @param type (string) The network's type.
#' @noRd
as_pair_rates <- function(rho, labels, type) {
  blocks <- vapply(labels, max, integer(1))
  # A block may have no node in this network.
  if (is.matrix(rho)) blocks <- pmax(blocks, dim(rho))
  if (type != "bipartite") blocks[] <- max(blocks)
  as_block_matrix(rho, blocks, "rho", 0, 1, type)
}
