#' Expected-degree and graphon models
#'
#' Each row has a latent position `u` and each column a position `v`, uniform on (0, 1). Given
#' these, the dyads are independent. In the bipartite expected degree distribution (BEDD) model, a
#' dyad's mean is `lambda * f(u) * g(v)`. In a graphon model it is `lambda * w(u, v)`.
#'
#' `f`, `g` and `w` are divided by their means, so `lambda` is always the mean value of a dyad. `f`
#' and `g` may be unbounded, as the gamma and lognormal quantile functions are. Without them, the
#' power function `(a + 1) * u^a` is used whose second moment is `F2` or `G2`.
#'
#' In a one-mode model a node has one position, for its row and its column, and no link to itself.
#' If it is directed, `f` is its weight as a sender and `g` as a receiver: two rising functions make
#' those go together, and a falling `g` sets them against each other. If it is undirected, `f`
#' serves both ends, and `w` must be symmetric.
#'
#' A Bernoulli or binomial model is refused if a probability would pass 1, and the error gives the
#' largest `lambda` that works. For a graphon, the mean and the largest value are read from a grid
#' of 362 x 362 points.
#'
#' @param lambda (number or function) The mean value of a dyad. A function of no arguments draws a
#'   new one for each network, which is recorded as `x$origin$lambda`. For a graphon, `NULL` takes
#'   `w` as the means themselves.
#' @param F2,G2 (number) The second moment of the row and of the column weights, from 1 (all alike)
#'   to 10,000.
#' @param f,g (function) The weight of a row and of a column at each position, in place of `F2` and
#'   `G2`: vectorised, and not negative. Any quantile function will do.
#' @param w (function) The weight of a dyad at each pair of positions `(u, v)`: vectorised, and not
#'   negative.
#' @param family (string) `"poisson"`, `"bernoulli"`, `"binomial"` or `"negative_binomial"`.
#' @param dispersion (number) The negative binomial size, 1 by default: the variance is
#'   `mean + mean^2 / dispersion`.
#' @param trials (integer) The number of binomial trials. The mean is `trials` times the
#'   probability.
#' @param type (string) `"bipartite"`, `"directed"` or `"undirected"`.
#' @return An [exchnet_model], which holds `lambda` and `family`, and `f`, `g`, `F2` and `G2` or
#'   `w`.
#' @references "U-statistics on bipartite exchangeable networks", section 3.1.
#' @examples
#' model <- bedd_model(lambda = 1, F2 = 3, G2 = 2)
#' model
#' draw_network(model, c(30, 40))
#'
#' # Heavy tails, overdispersed counts, and an intensity that varies between networks.
#' bedd_model(function() rexp(1), f = qlnorm, g = qexp, family = "negative_binomial")
#'
#' # Two modules.
#' graphon_model(function(u, v) ifelse((u < 0.5) == (v < 0.5), 1.5, 0.5), lambda = 2)
#'
#' # A food web in which consumers (v) eat what is smaller than they are (u).
#' smaller <- function(u, v) plogis(20 * (v - u))
#' draw_network(graphon_model(smaller, 0.1, "bernoulli", type = "directed"), 40)
#' @family models
#' @export
bedd_model <- function(lambda = 1, F2 = 1, G2 = 1, f = NULL, g = NULL, # nolint: object_name_linter.
                       family = "poisson", dispersion = NULL, trials = NULL, type = "bipartite") {
  law <- as_value_law(family, dispersion, trials, count_families)
  check_choice(type, network_types)
  if (!is.null(f) && !missing(F2)) abort_input("Give {.arg F2} or {.arg f}, not both.")
  if (!is.null(g) && !missing(G2)) abort_input("Give {.arg G2} or {.arg g}, not both.")
  if (type == "undirected" && (!is.null(g) || !missing(G2))) {
    abort_input("An undirected model's nodes have one weight: give {.arg F2} or {.arg f} alone.")
  }
  rows <- weight_side(f, F2, "f", "F2")
  columns <- if (type == "undirected") rows else weight_side(g, G2, "g", "G2")
  model <- new_bedd_model(lambda, rows, columns, law, type = type)
  check_model(model)
  model
}

#' @param lambda (number or function) The mean value of a dyad.
#' @param rows,columns (list) From `weight_side()`.
#' @param law (list) From `value_law()`.
#' @param fitted (flag) Whether it was estimated, in which case probabilities are capped at 1.
#' @param type (string) The type of its networks.
#' @noRd
new_bedd_model <- function(lambda, rows, columns, law, fitted = FALSE, type = "bipartite") {
  new_model("exchnet_bedd_model", type, law, list(
    lambda = lambda, f = rows$fun, g = columns$fun,
    F2 = side_moments(rows, 2), G2 = side_moments(columns, 2),
    sides = list(rows = rows[-1], columns = columns[-1]),
    largest = rows$largest * columns$largest, fitted = fitted
  ))
}

#' @rdname bedd_model
#' @export
graphon_model <- function(w, lambda = NULL, family = "poisson", dispersion = NULL, trials = NULL,
                          type = "bipartite") {
  law <- as_value_law(family, dispersion, trials, count_families)
  check_choice(type, network_types)
  check_function(if (!missing(w)) w, "w")
  grid <- legendre_grid(120)
  points <- c(2^-40, grid$value, 1 - 2^-40)
  mass <- c(0, grid$mass, 0)
  values <- graphon_matrix(w, points, points)
  scale <- sum(values * outer(mass, mass))
  if (!(scale > 0)) abort_input("{.arg w} is 0 everywhere, so the model has no links.")
  if (type == "undirected" && any(abs(values - t(values)) > 1e-9 * max(values))) {
    abort_input("{.arg w} must be symmetric for an undirected network. Is it directed?")
  }
  model <- new_model("exchnet_graphon_model", type, law, list(
    lambda = lambda %||% scale, w = scaled_function(w, scale), largest = max(values) / scale,
    fitted = FALSE
  ))
  check_model(model)
  model
}

#' @param w (function) A graphon.
#' @param u,v (numeric) The positions of the rows and of the columns.
#' @noRd
graphon_matrix <- function(w, u, v) {
  values <- evaluate_weights(w, list(rep(u, length(v)), rep(v, each = length(u))), "w")
  dim(values) <- c(length(u), length(v))
  values
}

#' @param lambda (any) Must be an intensity at which no probability passes 1.
#' @param model (BEDD or graphon model) The model.
#' @noRd
check_lambda <- function(lambda, model) {
  check_number(lambda, 0, 1e80, open = TRUE)
  top <- largest_mean(model)
  if (!is.finite(top) || isTRUE(model$fitted) || lambda * model$largest <= top * (1 + 1e-9)) {
    return(invisible(lambda))
  }
  limit <- top / model$largest
  if (limit == 0) {
    abort_input(c(
      "The weights are unbounded, so a probability would pass 1 whatever {.arg lambda} is.",
      i = "Use bounded weights, or a Poisson or negative binomial family."
    ))
  }
  # Rounded down, so that the value shown does work.
  unit <- 10^(floor(log10(limit)) - 5)
  limit <- floor(limit / unit + 1e-6) * unit
  abort_input(c(
    "With {.arg lambda} = {format(lambda)}, a probability would reach {signif(lambda / limit, 4)}.",
    i = "The largest {.arg lambda} that works is {format(limit)}."
  ))
}

#' The mean value of a dyad: `lambda` times the effort that a fitted model's dyads have
#' @param model (BEDD or graphon model) The model.
#' @param lambda (number) Its intensity.
#' @noRd
dyad_mean <- function(model, lambda) lambda * (model[["effort"]] %||% 1)

#' The intensity of the next network
#' @param model (BEDD or graphon model) A checked model.
#' @noRd
draw_lambda <- function(model) {
  lambda <- model$lambda
  if (!is.function(lambda)) {
    return(lambda)
  }
  lambda <- tryCatch(lambda(), error = function(error) {
    abort_input(c(
      "{.arg lambda} failed: {conditionMessage(error)}",
      i = "It must draw one number from no arguments, as {.code function() rexp(1)} does."
    ))
  })
  check_lambda(lambda, model)
}
