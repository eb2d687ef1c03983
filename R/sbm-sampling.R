#' The design of a fit: the user's, else the one that `observe_dyads()` recorded, else the simplest
#' @param model (list) The fields of a fit that define its model, with the user's `sampling`.
#' @param covariates (any) The user's `sampling_covariates`.
#' @param observed (list) The number of observed dyads of each row and column.
#' @noRd
choose_design <- function(model, covariates, observed) {
  read <- function(name, record = NULL) {
    read_design(designs[[name]], model, covariates, observed, record)
  }
  name <- model[["sampling"]]
  records <- design_records(model$network)
  if (!is.null(name)) {
    return(read(name, records[[name]]))
  }
  if (length(records) == 0) {
    return(read(plain_design))
  }
  # Hiding more dyads does not undo what an earlier design did to the estimates.
  ignorable <- vapply(designs[names(records)], is_ignorable, NA)
  design <- designs[[names(records)[which.min(ignorable)]]]
  tryCatch(read(design$name, records[[design$name]]), exchnet_error = function(error) {
    problem <- "The network was observed by {design$name} sampling, which cannot be fitted here."
    if (design$follows_values) {
      abort_unsupported(c(
        problem,
        i = "{refusal_text(error)}",
        i = "{.code sampling = \"{plain_design}\"} ignores it, and gives biased block means."
      ))
    }
    if (!is_ignorable(design)) inform(c(problem, i = "The fit ignores it."))
    read(plain_design)
  })
}

#' The designs that `observe_dyads()` applied to a network, by name, the latest first
#' @param x (network) The network.
#' @noRd
design_records <- function(x) {
  records <- list()
  record <- x$origin[["design"]]
  while (is.list(record) && rlang::is_string(record[["name"]], names(designs))) {
    records <- c(records, stats::setNames(list(record), record$name))
    record <- record[["after"]]
  }
  records
}

#' What a design says about the mask, whatever the blocks
#'
#' To what the design's `read()` gives, this adds its `name`, the `mask` as sampled nodes if it
#' samples nodes, and the `recorded` settings by which the mask was drawn, if they are known.
#' @param design (list) From `new_design()`.
#' @param record (list or NULL) What `observe_dyads()` recorded of it.
#' @inheritParams choose_design
#' @noRd
read_design <- function(design, model, covariates, observed, record) {
  x <- model$network
  predictors <- record[["predictors"]]
  given <- length(covariates) > 0
  if (given && !is.null(design$predictors)) predictors <- design$predictors(covariates, x)
  if (is.null(design$predictors) == (given || !is.null(predictors))) {
    abort_input("{.arg sampling_covariates} go with the designs
                 {.val {names(Filter(function(own) !is.null(own$predictors), designs))}}, which need
                 them. The design is {.val {design$name}}.")
  }
  check_design_fits(design, model)
  mask <- if (design$samples_nodes) sampled_node_mask(x, observed, design$name)
  recorded <- record[names(record) %in% design$arguments]
  c(
    list(name = design$name, mask = mask, recorded = recorded),
    design$read(x, mask[node_sides(x)], predictors)
  )
}

#' @inheritParams read_design
#' @noRd
check_design_fits <- function(design, model) {
  x <- model$network
  if (design$follows_values) {
    check_values(x, "binary", paste(design$name, "sampling"))
    if (family_of(model)$values != "binary" || has_dyad_terms(model)) {
      abort_unsupported("{design$name} sampling is for the Bernoulli family, without covariates,
                         effort or degree correction. Leave those out, or change {.arg sampling}.")
    }
  }
  if (design$samples_nodes && !is_ignorable(design) && !is.null(x$forbidden)) {
    abort_unsupported("{design$name} sampling cannot be fitted to a network with forbidden pairs.")
  }
}

#' The mask as flags of the nodes whose dyads were all observed, which must account for it
#' @param x (network) The network.
#' @param observed (list) The number of observed dyads of each row and column.
#' @param sampling (string) The design.
#' @noRd
sampled_node_mask <- function(x, observed, sampling) {
  partners <- rev(x$dim) - (x$type != "bipartite")
  forbidden <- Map(tabulate, lapply(list(x$forbidden$row, x$forbidden$column), as.integer), x$dim)
  sampled <- Map(function(seen, closed, all) seen + closed == all, observed, forbidden, partners)
  mask <- node_mask(x, sampled[node_sides(x)])
  unexplained_row <- function(mask) {
    closed <- tabulate(as.integer(x$forbidden$row[mask$columns[x$forbidden$column]]), x$dim[1])
    which(!mask$rows & observed$rows > sum(mask$columns) - closed)[1]
  }
  row <- unexplained_row(mask)
  if (is.na(row)) {
    return(mask)
  }
  if (can_reveal_incoming(designs[[sampling]], x)) {
    both <- c(list(form = "nodes"), both_sides(sampled$rows & sampled$columns))
    if (is.na(unexplained_row(both))) {
      return(both)
    }
  }
  one_row <- list(form = "nodes", rows = seq_len(x$dim[1]) == row, columns = logical(x$dim[2]))
  if (x$type == "undirected") one_row$columns <- one_row$rows
  dyads <- network_dyads(with_mask(x, one_row), observed = TRUE)
  column <- dyads$column[dyads$row == row & !mask$columns[dyads$column]][1]
  subject <- if (x$type == "directed") "its sender has" else "both of its nodes have"
  abort_input(c(
    "{sampling} sampling cannot have observed {describe_cell(x, row, column)}: {subject} dyads that
     are NA, and a sampled node has none.",
    i = "If dyads went missing one by one, use {.code sampling = \"{plain_design}\"}."
  ))
}

#' The design's parameters, as `sbm_table()` gives the model's
#' @inheritParams block_means
#' @noRd
design_table <- function(fit, level) {
  parameters <- fit$design$parameters
  precision <- design_of(fit)$precision(fit)
  quantile <- stats::qnorm((1 + level) / 2)
  rho <- unlist(parameters["rho"]) %||% numeric()
  units <- rep_len(as.double(precision[["units"]] %||% NA), length(rho))
  if (is.matrix(parameters[["rho"]])) {
    places <- listed_pairs(fit)
    rho <- stats::setNames(rho[places], sub("mean", "rho", names(sbm_estimates(fit)$means)))
    units <- units[places]
  }
  slopes <- parameters[["coefficients"]] %||% numeric()
  errors <- rep_len(precision[["errors"]] %||% NA_real_, length(slopes))
  rows <- unname(rbind(
    cbind(slopes, errors, slopes + outer(errors, c(-quantile, quantile))),
    cbind(rho, sqrt(rho * (1 - rho) / units), score_limits(rho, units, quantile))
  ))
  reason <- fit$design$note %||% "The fit holds no measure of this estimate's precision."
  list2DF(list(
    term = as.character(c(names(slopes), names(rho))), estimate = rows[, 1], std.error = rows[, 2],
    conf.low = rows[, 3], conf.high = rows[, 4],
    reason = ifelse(is.na(rowSums(rows)), reason, NA_character_)
  ))
}

#' The expected number of dyads, observed or not, of each block pair
#' @param fit (`exchnet_sbm`) The fit.
#' @noRd
count_pair_dyads <- function(fit) {
  memberships <- fit$memberships
  ordered <- outer(colSums(memberships$rows), colSums(memberships$columns))
  if (fit$type != "bipartite") ordered <- ordered - crossprod(memberships$rows)
  forbidden <- fit$network$forbidden
  ordered <- ordered - crossprod(
    memberships$rows[forbidden$row, , drop = FALSE],
    memberships$columns[forbidden$column, , drop = FALSE]
  )
  count_once(ordered, fit$type)
}

#' Sums over ordered dyads as sums over dyads
#' @param sums (matrix) For each block pair.
#' @param type (string) The network's.
#' @noRd
count_once <- function(sums, type) {
  if (type == "undirected") diag(sums) <- diag(sums) / 2
  sums
}
