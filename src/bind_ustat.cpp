// The U-statistic engine, as R calls it.
#include <memory>

#include "bind_common.h"
#include "core/ustat/engine.h"

namespace {

using namespace exchnet;

ustat::Kernel read_kernel(const Rcpp::List& polynomial) {
  ustat::Kernel kernel;
  kernel.rows = Rcpp::as<int>(polynomial["rows"]);
  kernel.columns = Rcpp::as<int>(polynomial["columns"]);
  if (polynomial.containsElementNamed("root")) kernel.root = Rcpp::as<int>(polynomial["root"]) - 1;
  const Rcpp::NumericVector coefficients = polynomial["coefficients"];
  const Rcpp::List monomials = polynomial["monomials"];
  for (R_xlen_t k = 0; k < monomials.size(); ++k) {
    const Rcpp::IntegerMatrix factors = monomials[k];
    ustat::Monomial monomial{coefficients[k], {}};
    for (int line = 0; line < factors.nrow(); ++line) {
      monomial.factors.push_back(
          {factors(line, 0) - 1, factors(line, 1) - 1, factors(line, 2) - 1});
    }
    kernel.monomials.push_back(std::move(monomial));
  }
  return kernel;
}

ustat::Cells read_cells(const Network& network, const Rcpp::List& layers, bool counts) {
  const SparseView& sparse = network.values.sparse;
  ustat::Cells cells{network.rows, network.columns, sparse.start, sparse.index, {}, counts};
  for (const SEXP layer : layers) {
    const bool real = TYPEOF(layer) == REALSXP;
    if (Rf_xlength(layer) != cells.stored()) throw InputError("A layer does not fit the network.");
    cells.layers.push_back({real ? REAL(layer) : nullptr, real ? nullptr : INTEGER(layer)});
  }
  return cells;
}

SEXP to_matrix(const std::vector<double>& values, Index nodes, std::size_t kernels) {
  if (values.empty()) return R_NilValue;
  return Rcpp::NumericMatrix(nodes, static_cast<int>(kernels), values.begin());
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP core_kernel_set(const Rcpp::List& polynomials, const std::vector<bool>& binary, bool by_node,
                     bool exact_counts) {
  ustat::Specification specification{{}, binary, by_node, exact_counts};
  for (const SEXP polynomial : polynomials)
    specification.kernels.push_back(read_kernel(polynomial));
  auto set = std::make_unique<ustat::KernelSet>(std::move(specification));
  return Rcpp::XPtr<ustat::KernelSet>(set.release());
}

// `layers` are numeric, integer or logical vectors, each with a value for every stored cell.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_ustat(SEXP kernel_set, const Rcpp::List& x, const Rcpp::List& layers, bool counts) {
  bind::Session session;
  const Network network = bind::read_network(x);
  const ustat::Statistics result =
      Rcpp::XPtr<ustat::KernelSet>(kernel_set)
          ->evaluate(read_cells(network, layers, counts), network.mask, session);
  const std::size_t kernels = result.estimate.size();
  const Rcpp::RObject rows = to_matrix(result.rows, network.rows, kernels);
  const Rcpp::RObject columns = to_matrix(result.columns, network.columns, kernels);
  return Rcpp::List::create(Rcpp::Named("estimate") = result.estimate,
                            Rcpp::Named("count") = result.count, Rcpp::Named("rows") = rows,
                            Rcpp::Named("columns") = columns);
}

// The exposure of each stored cell. It is 1 where the value is 0, so that any rate is defined.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_stored_exposure(const Rcpp::List& x) {
  const Network network = bind::read_network(x);
  const bool sparse = network.values.is_sparse();
  Rcpp::NumericVector exposure(read_cells(network, Rcpp::List(), false).stored(), 1.0);
  R_xlen_t next = 0;
  for (Index column = 0; column < network.columns; ++column) {
    network.for_each_link(column, [&](Index row, double /*value*/) {
      exposure[sparse ? next++ : network.cell(row, column)] = network.exposure(row, column);
    });
  }
  return exposure;
}

// The rates of some cells, whose rows and columns count from 1. NA where not observed.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_cell_rates(const Rcpp::List& x, const Rcpp::IntegerVector& rows,
                                    const Rcpp::IntegerVector& columns) {
  const Network network = bind::read_network(x);
  Rcpp::NumericVector rates(rows.size(), NA_REAL);
  for (R_xlen_t k = 0; k < rates.size(); ++k) {
    const Index row = rows[k] - 1;
    const Index column = columns[k] - 1;
    if (network.mask.observed(row, column)) {
      rates[k] = network.value(row, column) / network.exposure(row, column);
    }
  }
  return rates;
}
