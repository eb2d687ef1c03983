#' exchnet: network statistics with honest error bars
#'
#' Start with `vignette("exchnet")`. [read_network()] reads a file. [network_indices()],
#' [completeness()], [heterogeneity()] and [motif_frequencies()] describe a web with intervals.
#' [compare_networks()] and [regress_networks()] test differences between sites, and
#' [find_modules()] and [fit_sbm()] find groups. [exchnet_speed] gives timings.
#'
#' @section Options:
#' * `exchnet.threads`: how many threads a call uses, 2 by default. Results do not depend on it. A
#'   forked child, as in [parallel::mclapply()], uses one.
#' * `exchnet.vectorised`: `FALSE` turns off the AVX2 code that is otherwise chosen at run time.
#' * `exchnet.max_cells`: the most numbers that a step may hold in dense matrices, counting its
#'   working copies: 250 million (2 GB) by default. A larger request is refused at once.
#'
#' Work over many networks or replicates follows [future::plan()]. [set.seed()] decides every random
#' result.
#'
#' @section Errors:
#' Every error has the class `exchnet_error`, and one of these:
#' * `exchnet_error_input`: the data or an argument cannot be used.
#' * `exchnet_error_ambiguous`: the input has two readings; the message names the argument that
#'   settles it.
#' * `exchnet_error_unsupported`: the function does not apply to this kind of network.
#' * `exchnet_error_limit`: the job is past a stated limit.
#'
#' @section Saved results:
#' Networks, models, estimates and fits are plain lists with a `format` number. What [saveRDS()]
#' stores opens in later versions of the package.
#'
#' @useDynLib exchnet, .registration = TRUE
#' @importFrom Rcpp evalCpp
#' @importFrom RcppParallel RcppParallelLibs
#' @importFrom rlang .data %||%
#' @keywords internal
"_PACKAGE"

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment
