#' Network models
#'
#' [bedd_model()], [graphon_model()], [sbm_model()] and [fit_bedd()] return an `exchnet_model`.
#'
#' @param x,object (`exchnet_model`) The model.
#' @param nsim (integer) How many networks to draw.
#' @param seed (integer or NULL) A seed for these draws only, as in [stats::simulate()].
#' @param size (integer) As in [draw_network()]. A fitted model has its network's size by default.
#' @param ... Must be empty for `simulate()`; otherwise ignored.
#' @return `simulate()` gives a list of networks. `plot()` gives a ggplot object: the weight
#'   functions of a BEDD model, or else the mean of a dyad by the positions or blocks of its ends.
#' @examples
#' model <- bedd_model(lambda = 1, F2 = 3, G2 = 2)
#' plot(model)
#' networks <- simulate(model, nsim = 3, seed = 1, size = c(20, 30))
#' networks[[1]]
#' @family models
#' @name exchnet_model
NULL

#' @param class (string) The kind of model.
#' @param type (string) The type of its networks.
#' @param law (list) From `value_law()`. Its fields are the model's, so a model serves as a law.
#' @param parameters (list) Its own fields.
#' @noRd
new_model <- function(class, type, law, parameters) {
  model <- c(list(format = 1L, type = type), law, parameters)
  class(model) <- c(class, "exchnet_model")
  if (class != "exchnet_sbm_model") model$probe <- probe_weights(model)
  model
}

#' Check a model's class and law, and that its functions give what they gave
#' @param model (any) Must be a model.
#' @param arg (string) The argument's name.
#' @noRd
check_model <- function(model, arg = deparse1(substitute(model))) {
  check_result(model, "exchnet_model", "bedd_model(), graphon_model() or sbm_model()", arg)
  as_value_law(model$family, model$dispersion, model$trials, model_families)
  if (inherits(model, "exchnet_sbm_model")) {
    return(invisible(model))
  }
  if (!is_close(model$probe, probe_weights(model))) {
    abort_input(c(
      "The weight functions of {.arg {arg}} no longer give the values that it was built from.",
      i = "They must not be random or replaced, or use a variable that has changed since."
    ))
  }
  if (!is.function(model$lambda)) check_lambda(model$lambda, model)
  invisible(model)
}

#' A few values of a model's functions, by which a change in them shows
#' @param model (BEDD or graphon model) The model.
#' @noRd
probe_weights <- function(model) {
  u <- c(0.13, 0.61, 0.97)
  if (inherits(model, "exchnet_bedd_model")) {
    c(evaluate_weights(model[["f"]], list(u), "f"), evaluate_weights(model[["g"]], list(u), "g"))
  } else {
    c(graphon_matrix(model[["w"]], u, u))
  }
}

#' Whether a stored part is what it is worked out to be, up to another machine's rounding
#' @param stored (any) The part.
#' @param fresh (numeric) Its value now.
#' @noRd
is_close <- function(stored, fresh) {
  are_numbers(stored, length(fresh), na = TRUE) &&
    isTRUE(all(abs(stored - fresh) <= 1e-9 * fresh | (is.na(stored) & is.na(fresh))))
}

#' @rdname exchnet_model
#' @export
print.exchnet_model <- function(x, ...) {
  check_model(x)
  if (inherits(x, "exchnet_sbm_model")) {
    print_block_model(x)
    return(invisible(x))
  }
  bedd <- inherits(x, "exchnet_bedd_model")
  kind <- if (!bedd) "Graphon" else if (isTRUE(x$fitted)) "Fitted BEDD" else "BEDD"
  lambda <- if (is.function(x$lambda)) "random" else format(x$lambda, digits = 4)
  type <- if (x$type != "bipartite") paste0(", ", x$type, ",")
  cat(kind, " model", type, " with ", describe_law(x), "\n", "lambda: ", lambda, "\n", sep = "")
  if (bedd) {
    own <- c(TRUE, x$type != "undirected")
    moments <- c(F2 = x$F2, G2 = x$G2)[own]
    shown <- ifelse(is.na(moments), "infinite, or too large to compute", signif(moments, 4))
    writeLines(paste0(names(moments), ": ", shown))
    scales <- c(f = x$sides$rows$scale, g = x$sides$columns$scale)[own]
    scales <- scales[abs(scales - 1) > 1e-6]
    writeLines(sprintf("%s was divided by its mean, %.4g.", names(scales), scales))
  }
  writeLines(strwrap(x$notes))
  invisible(x)
}

#' @param x (block model) The model.
#' @noRd
print_block_model <- function(x) {
  cat("Block model, ", x$type, ", with ", describe_law(x), "\n", sep = "")
  shown <- vapply(both_sides(x$proportions), function(shares) toString(signif(shares, 3)), "")
  if (x$type == "bipartite") {
    writeLines(strwrap(paste0(c("Row", "Column"), " proportions: ", shown), exdent = 2))
  } else {
    writeLines(strwrap(paste("Proportions:", shown[1]), exdent = 2))
  }
  for (part in c("means", family_of(x)$pair_parameters)) {
    cat(c(means = "Means:\n", presence = "Probabilities of a positive value:\n")[[part]])
    print(array(signif(x[[part]], 3), dim(x$means), lapply(dim(x$means), seq_len)))
  }
}

#' @rdname exchnet_model
#' @export
plot.exchnet_model <- function(x, ...) {
  check_model(x)
  plot <- if (inherits(x, "exchnet_bedd_model")) plot_weights(x) else plot_mean_surface(x)
  plot + ggplot2::labs(subtitle = describe_law(x)) + theme_exchnet()
}

#' @param model (BEDD model) The model.
#' @noRd
plot_weights <- function(model) {
  u <- (seq_len(500) - 0.5) / 500
  sides <- c("Rows (f)", "Columns (g)")
  curves <- data.frame(
    u = u, side = factor(rep(sides, each = length(u)), sides),
    weight = c(evaluate_weights(model$f, list(u), "f"), evaluate_weights(model$g, list(u), "g"))
  )
  if (model$type == "undirected") curves <- replace(curves[seq_along(u), ], "side", "Nodes (f)")
  ggplot2::ggplot(curves, ggplot2::aes(.data$u, .data$weight, colour = .data$side)) +
    ggplot2::geom_line(ggplot2::aes(linetype = .data$side)) +
    ggplot2::scale_colour_manual(values = unname(exchnet_colours)) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(
      x = "Latent position", y = "Weight (mean 1)", colour = NULL, linetype = NULL,
      title = "BEDD model"
    )
}

#' The means as tiles: a graphon's on a grid, and a block model's as wide as its proportions
#' @param model (graphon or block model) The model.
#' @noRd
plot_mean_surface <- function(model) {
  blocks <- inherits(model, "exchnet_sbm_model")
  widths <- both_sides(if (blocks) model$proportions else rep(1 / 120, 120))
  centres <- lapply(widths, function(width) cumsum(width) - width / 2)
  random <- is.function(model$lambda)
  means <- if (blocks) {
    model$means
  } else {
    graphon_matrix(model$w, centres$rows, centres$columns) * if (random) 1 else model$lambda
  }
  tiles <- data.frame(
    y = centres$rows[row(means)], height = widths$rows[row(means)],
    x = centres$columns[col(means)], width = widths$columns[col(means)], mean = c(means)
  )
  breaks <- if (blocks) centres else both_sides(0:4 / 4)
  labels <- if (blocks) lapply(centres, seq_along) else breaks
  thinned <- ggplot2::guide_axis(check.overlap = TRUE)
  unit <- if (blocks) "block" else "position"
  ggplot2::ggplot(tiles, ggplot2::aes(.data$x, .data$y, fill = .data$mean)) +
    ggplot2::geom_tile(ggplot2::aes(width = .data$width, height = .data$height)) +
    ggplot2::scale_fill_gradient(low = "grey95", high = exchnet_colours[["blue"]]) +
    ggplot2::scale_x_continuous(breaks = breaks$columns, labels = labels$columns) +
    ggplot2::scale_y_reverse(breaks = breaks$rows, labels = labels$rows) +
    ggplot2::guides(x = thinned, y = thinned) +
    ggplot2::coord_fixed(expand = FALSE) +
    ggplot2::labs(
      x = paste("Column", unit), y = paste("Row", unit), fill = if (random) "w" else "Mean",
      title = if (blocks) "Block model" else "Graphon model"
    )
}

#' @rdname exchnet_model
#' @importFrom stats simulate
#' @export
simulate.exchnet_model <- function(object, nsim = 1, seed = NULL, size = NULL, ...) {
  check_no_dots(...)
  check_model(object)
  size <- as_size(size %||% object[["size"]], object$type)
  simulate_draws(nsim, seed, function() draw_model(object, size))
}

#' Repeat a draw, treating `seed` as `stats::simulate()` does
#' @param nsim (any) Must be the number of draws.
#' @param seed (any) NULL, or a seed that leaves the caller's random stream where it was.
#' @param draw (function) Draws one network.
#' @noRd
simulate_draws <- function(nsim, seed, draw) {
  check_count(nsim, max = 1e6)
  if (!is.null(seed)) {
    check_count(seed, min = -.Machine$integer.max)
    if (!exists(".Random.seed", globalenv())) stats::runif(1)
    state <- get(".Random.seed", globalenv())
    on.exit(set_random_state(state))
    set.seed(seed)
  }
  first <- draw()
  stored <- if (is.list(first$values)) length(first$values$index) else length(first$values)
  check_cells(nsim * (stored + sum(first$dim)), "Keeping all these networks")
  rest <- lapply(seq_len(nsim - 1), function(draw_number) draw())
  stats::setNames(c(list(first), rest), paste0("sim_", seq_len(nsim)))
}
