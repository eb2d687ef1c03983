# One progress bar for a job, however many steps and calls to the core it has.

# While a job runs: its `label`, when it `started`, cli's `id` once it is drawn, the share that is
# `shown`, and the `stage`, which is the stretch of the bar that the next step may fill.
running_job <- new.env(parent = emptyenv())

#' Begin a job, or a step of the one that is running. C++ calls these too.
#' @param label (string) The bar's name, if this is the whole job.
#' @param bar (list) What `open_progress()` returned.
#' @param fraction (number) The share of this step that is done.
#' @noRd
open_progress <- function(label) {
  is_whole <- is.null(running_job$stage)
  if (is_whole) {
    list2env(list(label = label, started = Sys.time(), shown = 0, stage = c(0, 1)), running_job)
  }
  list(is_whole = is_whole, stage = running_job$stage)
}
update_progress <- function(bar, fraction, label = NULL) {
  if (bar$is_whole && !is.null(label)) running_job$label <- label
  running_job$shown <- max(running_job$shown, place_on_bar(bar, fraction))
  if (is.null(running_job$id)) {
    # Making a bar takes longer than the whole job of a small network.
    if (unclass(Sys.time()) - unclass(running_job$started) < 0.1) {
      return(invisible())
    }
    running_job$id <- cli::cli_progress_bar(
      format = "{cli::pb_spin} {cli::pb_status}{cli::pb_bar} {cli::pb_percent} {cli::pb_elapsed}",
      total = 1000, current = FALSE, auto_terminate = FALSE, .auto_close = FALSE
    )
  }
  cli::cli_progress_update(
    id = running_job$id, set = round(1000 * running_job$shown), status = running_job$label
  )
}
close_progress <- function(bar) {
  running_job$stage <- bar$stage
  if (bar$is_whole) {
    id <- running_job$id
    rm(list = names(running_job), envir = running_job)
    if (!is.null(id)) cli::cli_progress_done(id = id)
  }
}

#' Say which part of a step the work that follows is
#' @param bar (list) From `open_progress()`.
#' @param from,to (number) Shares of that step.
#' @noRd
enter_stage <- function(bar, from, to) {
  running_job$stage <- place_on_bar(bar, c(from, to))
  update_progress(bar, from)
}

#' @inheritParams enter_stage
#' @param fraction (numeric) Shares of the step.
#' @noRd
place_on_bar <- function(bar, fraction) {
  bar$stage[1L] + (bar$stage[2L] - bar$stage[1L]) * pmin.int(pmax.int(fraction, 0), 1)
}
