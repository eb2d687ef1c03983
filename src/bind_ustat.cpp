// The U-statistic engine, as R calls it.
#include <algorithm>
#include <map>
#include <memory>
#include <tuple>

#include "bind_common.h"
#include "core/base/random.h"
#include "core/ustat/weights.h"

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

// Some kernels, with a KernelSet for each way in which they have been asked for.
struct CompiledKernels {
  std::vector<ustat::Kernel> kernels;
  std::map<std::tuple<std::vector<bool>, bool, bool, NetworkType>, ustat::KernelSet> sets;

  ustat::KernelSet& set(const std::vector<bool>& binary, bool by_node, bool exact_counts,
                        NetworkType type) {
    const auto key = std::tuple(binary, by_node, exact_counts, type);
    if (sets.count(key) == 0) {
      sets.try_emplace(key, ustat::Specification{kernels, binary, by_node, exact_counts, type});
    }
    return sets.at(key);
  }
};

ustat::Cells stored_cells(const Network& network) {
  const SparseView& sparse = network.values.sparse;
  return {network.rows, network.columns, sparse.start, sparse.index, {}, true, network.type};
}

Rcpp::RObject to_matrix(const std::vector<double>& values, Index nodes) {
  if (values.empty()) return R_NilValue;
  return Rcpp::NumericMatrix(nodes, static_cast<int>(values.size() / nodes), values.begin());
}

// Each layer is as from new_layer().
ustat::Statistics evaluate(SEXP kernels, const Network& network, const Rcpp::List& layers,
                           bool by_node, bool exact_counts) {
  ustat::Cells cells = stored_cells(network);
  std::vector<bool> binary;
  for (const SEXP layer : layers) {
    const Rcpp::List fields(layer);
    const SEXP values = fields["values"];
    const bool real = TYPEOF(values) == REALSXP;
    if (Rf_xlength(values) != cells.stored()) throw InputError("A layer does not fit the network.");
    cells.layers.push_back({real ? REAL(values) : nullptr, real ? nullptr : INTEGER(values)});
    binary.push_back(Rf_asLogical(fields["binary"]) == TRUE);
    cells.counts = cells.counts && Rf_asLogical(fields["counts"]) == TRUE;
  }
  bind::Session session;
  return Rcpp::XPtr<CompiledKernels>(kernels)
      ->set(binary, by_node, exact_counts, network.type)
      .evaluate(cells, network.mask, session);
}

}  // namespace

// With a `weight_order`, the kernels of those moments of the weights come first.
// [[Rcpp::export(rng = false)]]
SEXP core_kernels(const Rcpp::List& polynomials, int weight_order = 0) {
  auto read = std::make_unique<CompiledKernels>();
  if (weight_order > 0) read->kernels = ustat::weight_kernels(weight_order);
  for (const SEXP polynomial : polynomials) read->kernels.push_back(read_kernel(polynomial));
  return Rcpp::XPtr<CompiledKernels>(read.release());
}

// [[Rcpp::export(rng = false)]]
Rcpp::List core_ustat(SEXP kernels, const Rcpp::List& x, const Rcpp::List& layers, bool by_node,
                      bool exact_counts) {
  const Network network = bind::read_network(x);
  const ustat::Statistics result = evaluate(kernels, network, layers, by_node, exact_counts);
  return Rcpp::List::create(Rcpp::Named("estimate") = result.estimate,
                            Rcpp::Named("count") = result.count,
                            Rcpp::Named("rows") = to_matrix(result.rows, network.rows),
                            Rcpp::Named("columns") = to_matrix(result.columns, network.columns));
}

// `kernels` come from core_kernels(), and the first layer holds the rates divided by `unit`.
// [[Rcpp::export(rng = false)]]
Rcpp::List core_weight_moments(SEXP kernels, const Rcpp::List& x, const Rcpp::List& layers,
                               bool by_node, int order, double unit) {
  const Network network = bind::read_network(x);
  const ustat::Statistics stars = evaluate(kernels, network, layers, by_node, false);
  const auto moments = [&](const std::vector<double>& means) {
    return ustat::weight_moments(means, means.size() / stars.estimate.size(), order, unit);
  };
  const auto margin = [&](ustat::Side side) {
    const ustat::Margin own = ustat::weight_margin(stars, side, order, unit);
    return Rcpp::List::create(Rcpp::Named("mean") = own.mean, Rcpp::Named("square") = own.square);
  };
  const ustat::StarMeans means = ustat::star_means(stars.estimate, order);
  return Rcpp::List::create(
      Rcpp::Named("estimate") = moments(stars.estimate), Rcpp::Named("products") = means.others,
      Rcpp::Named("stars") =
          Rcpp::List::create(Rcpp::Named("cell") = means.cell, Rcpp::Named("rows") = means.rows,
                             Rcpp::Named("columns") = means.columns),
      Rcpp::Named("rows") = to_matrix(moments(stars.rows), network.rows),
      Rcpp::Named("columns") = to_matrix(moments(stars.columns), network.columns),
      Rcpp::Named("nodes") = Rcpp::List::create(Rcpp::Named("rows") = margin(ustat::kRows),
                                                Rcpp::Named("columns") = margin(ustat::kColumns)));
}

// The exposure of each stored cell. It is 1 where the value is 0, so that any rate is defined.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector core_stored_exposure(const Rcpp::List& x) {
  const Network network = bind::read_network(x);
  const bool sparse = network.values.is_sparse();
  Rcpp::NumericVector exposure(stored_cells(network).stored(), 1.0);
  R_xlen_t next = 0;
  for (Index column = 0; column < network.columns; ++column) {
    network.for_each_link(column, [&](Index row, double /*value*/) {
      exposure[sparse ? next++ : network.cell(row, column)] = network.exposure(row, column);
    });
  }
  return exposure;
}

// Each of `count` lines holds `picked` distinct items, in random order and counted from 1.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix core_sample_arrangements(int items, int picked, int count) {
  Stream stream(bind::draw_key(), 0);
  Rcpp::IntegerMatrix picks(count, picked);
  std::vector<int> line(picked);
  for (int draw = 0; draw < count; ++draw) {
    for (auto next = line.begin(); next != line.end();) {
      *next = 1 + static_cast<int>(stream.below(items));
      if (std::find(line.begin(), next, *next) == next) ++next;
    }
    for (int k = 0; k < picked; ++k) picks[Offset{k} * count + draw] = line[k];
  }
  return picks;
}
