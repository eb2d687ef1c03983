# The sweep of odd inputs: sound calls of every export, with parts swapped for odd ones.
# tools/sweep.R runs it at full size.

sweep_web <- function() {
  y <- matrix(stats::rpois(48, outer(c(4, 2, 1, 1, 0.5, 0.5), c(3, 2, 1, 1, 1, 0.5, 0.5, 0.5))), 6)
  `dimnames<-`(y, list(letters[1:6], LETTERS[1:8]))
}

sweep_ties <- function() {
  model <- sbm_model(c(0.5, 0.5), matrix(c(0.8, 0.1, 0.1, 0.7), 2))
  people <- data.frame(name = letters[1:14], age = 21:34, sex = c("f", "m"))
  as_network(as.matrix(draw_network(model, 14)), nodes = people)
}

odd_values <- function() {
  list(
    NULL, NA, NaN, Inf, -Inf, 0, -1, 1, 2, 0.5, 7L, 1e-300, 1e10, 1e300, TRUE, FALSE, "", "a",
    "NA", "{stop('run')}", "\xff", NA_character_, c(1, 2), c(0, NA), c(a = 1, a = 2), 1:3, letters,
    numeric(), character(), factor("a"), list(), list(1), list(rows = 1, columns = 2),
    list(NULL), sum, function(...) NA, function(...) "a", function(...) stop("refused"), ~1,
    ~unknown, y ~ x, quote(a), as.Date("2020-05-01"), 1i, as.raw(1), emptyenv(), matrix(1), diag(2),
    data.frame(), matrix(NA_real_, 2, 2), array(1, c(2, 2, 2))
  )
}

odd_networks <- function() {
  y <- sweep_web()
  one <- replace(0 * y, 1, 1)
  ties <- as.matrix(sweep_ties())
  odd_names <- c("{x}", "%s", "\u00e9\u4e2d", "a\nb", strrep("long ", 60), "NA")
  list(
    y[0, ], y[1, , drop = FALSE], y[, 1, drop = FALSE], y[1, 1, drop = FALSE], y[1:2, 1:2],
    y[1:2, 1:3], y[1:3, 1:4], 0 * y, 0 * y + 1, 0 * y + 5, NA * y, one, 1e9 * one, y > 0, -y, y / 7,
    y - 1, 1e9 * y, 1e99 * y, 1e300 * y, 1e-300 * y, replace(y, 1, 1e15), replace(y, 2, NaN),
    replace(y, 2, Inf), replace(y, 2, NA), replace(y, row(y) == 1, NA), replace(NA * y, 1, 3),
    replace(y, (row(y) + col(y)) %% 2 == 0, NA), replace(y, 1, "a"), unname(y), t(y),
    `rownames<-`(y, odd_names), `storage.mode<-`(.Machine$integer.max * one, "integer"),
    as.table(y), as.data.frame(y), as.data.frame(as.table(y)), Matrix::Matrix(y, sparse = TRUE),
    Matrix::Matrix(0 * y, sparse = TRUE), ties, 0 * ties, 1 - 0 * ties, NA * ties, 3.5 * ties,
    ties * upper.tri(ties), ties[1:2, 1:2], ties[1, 1, drop = FALSE], as_network(y, effort = 1:6),
    as_network(y, effort = 10^seq(-25, 25, 10)), as_network(y > 0, effort = y + 1),
    as_network(ties * (row(ties) < 4), type = "directed", respondents = letters[1:3]),
    dated_web(random_dates(1)), dated_web(random_dates(2)), dated_web(array(one, c(6, 8, 3))),
    dated_web(array(c(y, 0 * y), c(6, 8, 2)) / 3), as_network(y, forbidden = y == 0),
    list(y, 0 * y), list(a = y, b = "a"), list(y, ties), list(list(y)), list(y),
    data.frame(a = c("x", NA), b = c(NA, "y")), data.frame(a = "x", b = "y")
  )
}

# A sound call for each export and method: its function's name, then its arguments.
sweep_calls <- function() {
  y <- sweep_web()
  ties <- sweep_ties()
  pairs <- cbind(as.data.frame(as.table(y)), site = c("s", "t"))
  file <- tempfile(fileext = ".csv")
  utils::write.csv(y, file)
  bedd <- bedd_model(2, 2, 2)
  blocks <- sbm_model(c(0.5, 0.5), matrix(c(0.8, 0.1, 0.1, 0.7), 2))
  hidden <- observe_dyads(ties, rho = 0.8)
  fit <- fit_sbm(hidden, blocks = 1:2)
  estimates <- ustat(y, c("h1", "h2"))
  few <- list(replicates = 99)
  dated <- dated_web(random_dates(5))
  sites <- lapply(rep(2:3, 3), function(dates) dated_web(random_dates(dates)))
  arcs <- lapply(1:4, function(k) as_network(matrix(stats::rpois(100, 0.4), 10), type = "directed"))
  calls <- list(
    list("as_network", x = y), list("as_network", x = pairs, from = 1, to = 2, by = "site"),
    list("read_network", file = file), list("write_network", x = y, file = tempfile()),
    list("as_sparse_matrix", x = y), list("pool_networks", networks = list(y, y[1:3, ])),
    list("example_network", name = "Safariland"), list("heterogeneity", x = y),
    list("heterogeneity", x = y, method = "bedd"), list("weight_moments", x = y),
    list("weight_moments", x = y, method = "bedd"), list("ustat", x = y, kernels = "h4"),
    list("ustat", x = y, kernels = ~ pmin(Y[1, 1], Y[1, 2])), list("ustat_kernel", f = max),
    list("delta_method", estimates = estimates, formula = ~ h1 / h2),
    list("motif_frequencies", x = y), list("motif_positions", x = y),
    c(list("motif_frequencies", x = y, max_nodes = 4, expected = TRUE, replicates = 19)),
    list("compare_networks", x = y, y = t(y)),
    c(list("compare_networks", x = y, y = t(y), statistic = "motifs"), few),
    c(list("compare_networks", x = list(y, t(y), y + 1, y[-1, ]), groups = c(1, 1, 2, 2)), few),
    c(list("test_homogeneity", x = y), few), c(list("test_product_form", x = y), few),
    list("compare_power", model_x = bedd, model_y = bedd_model(2, 3, 2), size_x = c(20, 30)),
    list("bedd_model", lambda = 1, F2 = 2), list("graphon_model", w = function(u, v) u + v),
    list("sbm_model", proportions = c(0.5, 0.5), means = diag(2) / 2), list("fit_bedd", x = y),
    list("draw_network", model = bedd, size = c(5, 6)),
    list("draw_network", model = blocks, size = 9),
    list("observe_dyads", x = ties, rho = 0.5),
    list("observe_dyads", x = y, design = "node", rho = 0.5),
    list("ustat_theory", model = bedd, kernels = "h1", size = c(9, 9)),
    list("simulation_study", model = bedd, sizes = list(c(6, 8)), replicates = 4),
    list("fit_sbm", x = y), list("fit_sbm", x = hidden, blocks = 2, sampling = "double-standard"),
    list("fit_sbm", x = ties, blocks = 2, covariates = ~ same(sex)),
    list("fit_sbm", x = y, degree_corrected = TRUE), list("sbm_control"),
    list("fit_joint_sbm", networks = list(y, y[-1, ])),
    list("group_networks", networks = list(y, y)),
    list("fit_joint_sbm", networks = list(y, y[-1, ] > 0), share = "labels"),
    list("select_blocks", fit = fit, blocks = 1), list("compare_labels", a = c(1, 1, 2), b = 1:3),
    list("sbm_diagnostics", fit = fit, replicates = 20), list("sbm_diagnostics", fit = blocks),
    list("simulate", object = bedd, size = c(4, 5)),
    c(list("compare_networks", x = dated, y = dated[-1, ], statistic = c("h2", "F2")), few),
    c(list("compare_networks", x = sites, statistic = "h2", groups = 1:6 > 3, cluster = 1:6), few),
    list("regress_networks", networks = sites, formula = h2 ~ x, data = data.frame(x = 1:6)),
    list("regress_networks", networks = sites, formula = cbind(F2, nodf) ~ links, strata = 1:6 > 3),
    list("network_table", networks = list(y, dated)),
    c(list("turnover", networks = list(dated, dated[1:4, ])), few),
    list("network_indices", x = dated), c(list("network_indices", x = y, null = TRUE), few),
    list("network_indices", x = y, indices = list("h2", a = sum), standardise = list(visits = 9)),
    list("network_indices", x = dated, standardise = list(coverage = 0.5)),
    list("node_indices", x = dated), list("completeness", x = dated, coverage = 0.9),
    list("completeness", x = y, at = 2), c(list("find_modules", x = y), few),
    list("extinction_curve", x = y), list("heterogeneity", x = dated, over = "samples"),
    list("motif_frequencies", x = y, max_nodes = 4, normalise = "all", over = "samples"),
    list("ustat", x = arcs[[1]], kernels = ~ Y[1, 2] * Y[2, 3] * Y[3, 1]),
    list("heterogeneity", x = arcs[[1]]), list("motif_frequencies", x = hidden),
    list("motif_frequencies", x = arcs[[1]], expected = TRUE, replicates = 19),
    list("motif_positions", x = ties), list("node_indices", x = arcs[[1]]),
    c(list("network_indices", x = arcs[[1]], null = TRUE), few),
    c(list("find_modules", x = ties), few), list("bedd_model", lambda = 1, type = "directed"),
    list("ustat_theory", model = blocks, kernels = "G2", size = 9),
    c(list("compare_networks", x = ties, y = hidden, statistic = c("motifs", "F2")), few),
    c(list("compare_networks", x = arcs, statistic = c("motifs", "G2"), groups = 1:4 > 2), few)
  )
  of_fit <- c("block_labels", "block_probabilities", "block_means", "sbm_path", "missing_links")
  c(calls, lapply(of_fit, list, fit = fit))
}

pick <- function(options) options[[sample.int(length(options), 1)]]

edit_by_hand <- function(object) {
  parts <- unclass(object)
  k <- sample.int(length(parts), 1)
  part <- parts[[k]]
  parts[k] <- list(if (is.list(part) && length(part) > 0 && stats::runif(1) < 0.6) {
    edit_by_hand(part)
  } else if (is.atomic(part) && !is.raw(part) && stats::runif(1) < 0.5) {
    pick(list(part[-1], c(part, part), replace(part, 1, pick(list(NA, -1, 1e6)))))
  } else {
    pick(odd_values())
  })
  `attributes<-`(parts, attributes(object))
}

is_result <- function(x) is.list(x) && length(x) > 0 && any(startsWith(class(x), "exchnet_"))

with_odd_argument <- function(arguments, names, networks) {
  first <- names(arguments)[1]
  name <- if (length(arguments) > 0 && stats::runif(1) < 0.5) first else pick(names)
  takes_network <- name %in% c("x", "y", "networks") && !is_result(arguments[[name]])
  # Only what reaches C++ is checked part by part.
  is_editable <- inherits(arguments[[name]], "exchnet_network")
  arguments[name] <- list(if (is_editable && stats::runif(1) < 0.7) {
    edit_by_hand(arguments[[name]])
  } else if (takes_network && stats::runif(1) < 0.8) {
    pick(networks)
  } else {
    pick(odd_values())
  })
  arguments
}

# The generics that have a method for this result, with those methods' arguments.
methods_of <- function(result) {
  known <- getNamespaceInfo("exchnet", "S3methods")
  generics <- unique(unlist(known[known[, 2] %in% class(result), 1]))
  lapply(setdiff(generics, c("dim", "dimnames", "as.igraph")), function(generic) {
    methods <- mget(paste0(generic, ".", class(result)), asNamespace("exchnet"), ifnotfound = 0)
    list(generic = generic, arguments = setdiff(names(formals(Find(is.function, methods))), "..."))
  })
}

has_nan <- function(x) {
  if (is.double(x)) any(is.nan(x)) else is.list(x) && any(vapply(unclass(x), has_nan, NA))
}

# The result, or a string of class "fault" that says what was wrong with the outcome.
try_call <- function(name, arguments) {
  fault <- function(...) structure(paste(...), class = "fault")
  run <- function() {
    setTimeLimit(elapsed = 30, transient = TRUE)
    on.exit(setTimeLimit())
    printed <- utils::capture.output({
      result <- suppressMessages(do.call(name, arguments, quote = TRUE))
    })
    if (inherits(result, "ggplot")) ggplot2::ggplot_build(result)
    shown <- if (inherits(result, "exchnet_estimates")) as.data.frame(result) else result
    nan <- !inherits(result, "ggplot") && has_nan(shown) && !has_nan(arguments)
    if (nan || (any(grepl("\\bNaN\\b", printed)) && !has_nan(arguments))) fault("NaN") else result
  }
  tryCatch(run(),
    exchnet_error = function(error) NULL,
    error = function(error) fault("error:", conditionMessage(error)),
    warning = function(warning) fault("warning:", conditionMessage(warning)),
    interrupt = function(interrupt) fault("took over 30 s")
  )
}

# One odd call, and then one method of what it returns. Gives NULL, or a description of the fault.
sweep_once <- function(seed, calls, networks) {
  set.seed(seed)
  call <- pick(calls)
  name <- call[[1]]
  arguments <- call[-1]
  names <- union(setdiff(names(formals(name)), "..."), names(arguments))
  if (name == "read_network") names <- union(names, names(formals(as_network))[-1])
  sound <- stats::runif(1) < 0.2
  for (k in seq_len(if (sound) 0 else pick(c(1, 1, 2)))) {
    arguments <- with_odd_argument(arguments, names, networks)
  }
  # Without one of our objects, the generic never reaches the package.
  result <- if (name != "simulate" || is_result(arguments$object)) try_call(name, arguments)
  methods <- if (is_result(result)) methods_of(result)
  if (length(methods) > 0) {
    method <- pick(methods)
    name <- c(name, method$generic)
    more <- stats::setNames(list(result), method$arguments[1])
    if (sound) more <- with_odd_argument(more, method$arguments, networks)
    if (is_result(more[[1]])) result <- try_call(method$generic, more)
    arguments <- c(arguments, more)
  }
  if (inherits(result, "fault")) {
    call <- paste(name, collapse = " > ")
    list(seed = seed, call = call, fault = c(result), arguments = arguments)
  }
}

sweep_faults <- function(seeds, only = NULL) {
  # Odd paths are written to as well.
  withr::local_dir(withr::local_tempdir())
  withr::local_pdf(NULL)
  set.seed(1)
  networks <- odd_networks()
  calls <- sweep_calls()
  if (!is.null(only)) calls <- Filter(function(call) grepl(only, call[[1]]), calls)
  Filter(length, lapply(seeds, sweep_once, calls, networks))
}
