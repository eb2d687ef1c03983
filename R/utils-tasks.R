#' Apply a function to many items under the current future plan, with a progress bar
#'
#' With `random`, each item has its own stream of R's generator, so the result is the same under
#' every plan.
#' @param items (list or vector) What to work on.
#' @param fun (function) Takes one item.
#' @param label (string) The progress bar's name.
#' @param random (flag) Whether `fun` draws random numbers.
#' @param uses (list) Any user's code that `fun` reaches other than by name. A worker in another
#'   process is sent the global variables and the packages that it and `fun` need.
#' @noRd
map_tasks <- function(items, fun, label, random = TRUE, uses = list()) {
  results <- vector("list", length(items))
  names(results) <- names(items)
  seeds <- if (random) task_seeds(length(items))
  if (random) {
    # The tasks replace the caller's stream, and the futures move it on.
    state <- get(".Random.seed", globalenv())
    on.exit(set_random_state(state), add = TRUE)
  }
  bar <- open_progress(label)
  on.exit(close_progress(bar), add = TRUE)
  local <- inherits(future::plan(), "sequential")
  run <- if (local) run_here(fun) else run_in_futures(fun, uses)
  # Batches grow until one takes about a second: the bar moves, and futures stay a small cost.
  size <- min(future::nbrOfWorkers(), length(items))
  done <- 0
  while (done < length(items)) {
    batch <- seq(done + 1, min(length(items), done + size))
    started <- Sys.time()
    enter_stage(bar, done / length(items), max(batch) / length(items))
    results[batch] <- run(items[batch], seeds[batch])
    if (difftime(Sys.time(), started, units = "secs") < 0.3) size <- 4 * size
    done <- max(batch)
  }
  results
}

#' @param state (integer) A value of `.Random.seed`.
#' @noRd
set_random_state <- function(state) assign(".Random.seed", state, globalenv())

#' The two ways to run a batch: each returns a function of the items and their seeds
#'
#' A sequential future would cost far more than a small network does.
#' @param fun (function) Takes one item.
#' @param uses (list) The user's functions that it calls.
#' @noRd
run_here <- function(fun) {
  function(items, seeds) {
    lapply(seq_along(items), function(task) {
      if (!is.null(seeds)) set_random_state(seeds[[task]])
      fun(items[[task]])
    })
  }
}
run_in_futures <- function(fun, uses) {
  needs <- global_needs(list(fun, uses))
  settings <- options()[startsWith(names(options()), "exchnet.")]
  task <- with_settings(fun, settings)
  function(items, seeds) {
    future.apply::future_lapply(
      items, task,
      future.seed = seeds, future.packages = union("exchnet", needs$packages),
      future.globals = needs$globals
    )
  }
}

#' @param fun (function) Takes one item.
#' @param settings (list) The caller's options, which a worker in another process lacks.
#' @noRd
with_settings <- function(fun, settings) {
  force(fun)
  force(settings)
  function(item) {
    previous <- options(settings)
    on.exit(options(previous))
    fun(item)
  }
}

#' One L'Ecuyer-CMRG seed for each task, drawn from the caller's generator
#' @param count (integer) How many.
#' @noRd
task_seeds <- function(count) {
  # 10407 codes that generator, with inversion for normals and rejection for sample().
  state <- matrix(sample.int(.Machine$integer.max, 6 * count, replace = TRUE), 6)
  lapply(seq_len(count), function(task) c(10407L, state[, task]))
}
