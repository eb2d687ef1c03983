#' Apply a function to many items under the current future plan, with a progress bar
#'
#' With `random`, each item has its own stream of R's generator, so the result is the same under
#' every plan.
#' @param items (list or vector) What to work on.
#' @param fun (function) Takes one item.
#' @param label (string) The progress bar's name.
#' @param random (flag) Whether `fun` draws random numbers.
#' @noRd
map_tasks <- function(items, fun, label, random = TRUE) {
  results <- vector("list", length(items))
  names(results) <- names(items)
  seeds <- if (random) task_seeds(length(items))
  if (random) {
    # The futures also move the caller's stream on, by an amount that depends on the batches.
    state <- get(".Random.seed", globalenv())
    on.exit(assign(".Random.seed", state, globalenv()), add = TRUE) # nolint: object_name_linter.
  }
  bar <- open_progress(label)
  on.exit(close_progress(bar), add = TRUE)
  # Batches grow until one takes about a second: the bar moves, and futures stay a small cost.
  size <- 4 * min(future::nbrOfWorkers(), length(items))
  done <- 0
  while (done < length(items)) {
    batch <- seq(done + 1, min(length(items), done + size))
    started <- Sys.time()
    results[batch] <- future.apply::future_lapply(
      items[batch], fun,
      future.seed = seeds[batch], future.packages = "exchnet"
    )
    if (difftime(Sys.time(), started, units = "secs") < 0.5) size <- 8 * size
    done <- max(batch)
    update_progress(bar, done / length(items))
  }
  results
}

#' One L'Ecuyer-CMRG seed for each task, drawn from the caller's generator
#' @param count (integer) How many.
#' @noRd
task_seeds <- function(count) {
  # 10407 codes that generator, with inversion for normals and rejection for sample().
  state <- matrix(sample.int(.Machine$integer.max, 6 * count, replace = TRUE), 6)
  lapply(seq_len(count), function(task) c(10407L, state[, task]))
}

#' The progress bar, which C++ also calls
#' @param label (string) Its name.
#' @param bar (string) What `open_progress()` returned.
#' @param fraction (number) The share of the work that is done.
#' @noRd
open_progress <- function(label) {
  cli::cli_progress_bar(
    label,
    total = 1000, current = FALSE, auto_terminate = FALSE, .auto_close = FALSE
  )
}
update_progress <- function(bar, fraction) {
  cli::cli_progress_update(id = bar, set = round(1000 * min(max(fraction, 0), 1)))
}
close_progress <- function(bar) cli::cli_progress_done(id = bar)
