# Indices against their values in null webs.

null_models <- c("abundance", "r2dtable", "vaznull", "curveball", "switching")

#' The null model's name, or NULL for none
#' @param null (any) The user's argument.
#' @noRd
read_null <- function(null) {
  if (is.null(null) || isFALSE(null)) {
    return(NULL)
  }
  if (isTRUE(null)) "abundance" else check_choice(null, null_models)
}

#' A one-mode network has one null, which keeps the degrees as the default and the curveball do
#' @inheritParams test_indices
#' @noRd
null_of_type <- function(x, model) {
  if (x$type != "bipartite" && model %in% c("abundance", "curveball")) "switching" else model
}

#' The model that serves each index
#'
#' To an index of presence, all that totals and clumping decide is the degrees.
#' @inheritParams test_indices
#' @noRd
models_of_indices <- function(x, indices, model) {
  of_presence <- x$facts$binary | index_trait(indices, "reads") == "links"
  ifelse(model == "abundance" & of_presence, "curveball", model)
}

#' Why a model cannot serve an index, or NA
#' @param index (list) One of `read_indices()`.
#' @inheritParams test_indices
#' @noRd
null_obstacle <- function(index, model, x, replicates) {
  if ((model == "switching") == (x$type == "bipartite")) {
    return(sprintf("The %s null is not for %s networks. Use the default.", model, x$type))
  }
  linked <- sub_network(x, heaviest_nodes(x))
  if (linked$facts$missing > 0 || !is.null(x$effort)) {
    return("No null model allows for dyads that are missing or forbidden, or for unequal effort.")
  }
  is_served <- switch(model,
    curveball = x$facts$binary | index$reads == "links",
    vaznull = x$facts$binary | has_counts(x),
    switching = TRUE,
    has_counts(x)
  )
  if (!is_served) {
    return(sprintf(
      "The %s null %s. To test presence alone, give `as.matrix(x) > 0` and the default null.",
      model, if (model == "curveball") "has no weights" else "needs counts of visits"
    ))
  }
  steps <- switch(model,
    abundance = 100 * prod(linked$dim), vaznull = 20 * prod(linked$dim),
    r2dtable = 50 * x$facts$total, curveball = , switching = 500 * x$facts$links
  )
  # The abundance null first draws 240 webs to match the clumping.
  work_reason(
    (replicates + 240) * (steps + index_steps(x, list(index))), paste("The", model, "null"),
    "Use fewer `replicates`, or another null."
  )
}

#' Compare indices with a null model
#' @param x (`exchnet_network`) From `site_web()`.
#' @param indices (list) From `read_indices()`.
#' @param estimate (numeric) Their values; one that is missing is not tested.
#' @param model (string) One of `null_models`.
#' @param replicates (integer) The number of null webs.
#' @return The `columns` of the table; for each index the chance of a value as `high`, and NA or the
#'   `obstacle` to its test; the `model` used; and `notes`.
#' @noRd
test_indices <- function(x, indices, estimate, model, replicates) {
  model <- null_of_type(x, model)
  models <- models_of_indices(x, indices, model)
  obstacle <- unname(mapply(null_obstacle, indices, models, list(x), replicates))
  usable <- is.finite(estimate) & is.na(obstacle)
  observed <- rep(NA_real_, length(indices))
  drawn <- matrix(NA_real_, replicates, length(indices))
  bar <- open_progress("Null webs")
  on.exit(close_progress(bar))
  used <- unique(models[usable])
  for (own in used) {
    enter_stage(bar, (match(own, used) - 1) / length(used), match(own, used) / length(used))
    served <- usable & models == own
    job <- index_job(x, indices, served)
    values <- call_core(core_null_indices(x, job$core, own, replicates))
    observed[served] <- job$arrange(values$observed)[served]
    drawn[, served] <- job$arrange(values$null)[, served]
  }
  tested <- summarise_null(observed, drawn)
  fixed <- ifelse(tested$columns$null.sd %in% 0, "The null keeps this index as it is.", NA)
  matched <- models == "abundance" & usable & index_names(indices) %in% entropy_indices
  fixed[matched] <- paste(
    "The abundance null is made as clumped as the web, which all but fixes this index. The",
    "r2dtable null tests it against independent visits."
  )
  notes <- label_remarks(ifelse(is.na(obstacle), fixed, obstacle), names(indices))
  c(tested, list(model = model, obstacle = obstacle, notes = c(
    sprintf("Two-sided p-values against %s %s null webs.", format_count(replicates), model), notes
  )))
}

entropy_indices <- c("h2", "interaction_diversity", "interaction_evenness")

#' @param observed (numeric) A value of each index.
#' @param drawn (matrix) A line for each null web. Values that do not exist are passed over.
#' @noRd
summarise_null <- function(observed, drawn) {
  gaps <- drawn - rep(observed, each = nrow(drawn))
  gaps[!is.finite(gaps)] <- NA_real_
  gaps[which(abs(gaps) <= 1e-10 * abs(drawn))] <- 0
  count <- colSums(!is.na(gaps))
  count[count < 2] <- NA
  mean_gap <- colSums(gaps, na.rm = TRUE) / count
  sd <- sqrt(colSums((gaps - rep(mean_gap, each = nrow(gaps)))^2, na.rm = TRUE) / (count - 1))
  chance <- function(beyond) (1 + colSums(beyond, na.rm = TRUE)) / (1 + count)
  high <- chance(gaps >= 0)
  list(high = high, columns = list(
    null.mean = observed + mean_gap, null.sd = sd, z = ifelse(sd > 0, -mean_gap / sd, NA_real_),
    p.value = pmin(2 * pmin(high, chance(gaps <= 0)), 1)
  ))
}
