# The label sampler takes longer than a fit, so `fit_sbm()` does not run it, and a plain list cannot
# keep what a method finds later. So the session does, under a hash of the fit. All of it follows
# from the fit alone: another session works out the same numbers.

inference_cache <- new.env(parent = emptyenv())

# Past this many bytes, or this many entries, all that is kept is dropped.
most_inference <- c(bytes = 64e6, entries = 256)

#' Work out a part of a fit's inference once in a session
#' @param fit (`exchnet_sbm`) The fit.
#' @param part (string) Names the part.
#' @param value (any) Evaluated only the first time.
#' @noRd
once_per_fit <- function(fit, part, value) {
  # Predictions fill in the effort and trials of unobserved dyads, which the inference never reads.
  # Those of the observed ones show in the estimate.
  if (!is_joint(fit)) fit$network$effort <- fit$trials <- NULL
  key <- paste(part, rlang::hash(fit))
  if (is.null(inference_cache[[key]])) {
    entry <- list(value = value, bytes = as.double(utils::object.size(value)))
    bytes <- unlist(eapply(inference_cache, `[[`, "bytes"))
    if (any(c(sum(bytes), length(bytes)) >= most_inference)) forget_inference()
    inference_cache[[key]] <- entry
  }
  inference_cache[[key]]$value
}

forget_inference <- function() rm(list = names(inference_cache), envir = inference_cache)
