// The values among some of a network's nodes.
#include "bind_common.h"

#include <algorithm>

using namespace exchnet;

namespace {

using Nodes = std::vector<Index>;

Nodes read_nodes(const Rcpp::IntegerVector& given, Index count) {
  Nodes nodes;
  for (const int node : given) {
    if (node < 1 || node > count) throw InputError("A node is not in the network.");
    nodes.push_back(node - 1);
  }
  return nodes;
}

template <typename Matrix, typename Value>
SEXP dense_part(const Network& network, const Value* values, const Nodes& rows,
                const Nodes& columns) {
  Matrix part = Rcpp::no_init(static_cast<int>(rows.size()), static_cast<int>(columns.size()));
  Value* next = part.begin();
  for (const Index column : columns) {
    const Value* own = values + network.cell(0, column);
    for (const Index row : rows) *next++ = own[row];
  }
  return part;
}

SparseMatrix sparse_part(const Network& network, const Nodes& rows, const Nodes& columns) {
  SparseMatrix part(static_cast<Index>(rows.size()), static_cast<Index>(columns.size()));
  Nodes place(network.rows, -1);
  for (Index row = 0; row < part.rows; ++row) place[rows[row]] = row;
  for (const Index column : columns) {
    network.for_each_link(column, [&](Index row, double value) {
      if (place[row] >= 0) part.add(place[row], value);
    });
    part.close_column();
  }
  if (std::is_sorted(rows.begin(), rows.end())) return part;
  return transpose(transpose(part));
}

}  // namespace

// In the form of the network's own values. The nodes are distinct, and counted from 1.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject core_values_among(const Rcpp::List& x, const Rcpp::IntegerVector& rows,
                                const Rcpp::IntegerVector& columns) {
  const Network network = bind::read_network(x);
  const Nodes own = read_nodes(rows, network.rows);
  const Nodes other = read_nodes(columns, network.columns);
  const Values& values = network.values;
  if (values.is_sparse()) return Rcpp::wrap(bind::to_list(sparse_part(network, own, other)));
  return values.real != nullptr
             ? dense_part<Rcpp::NumericMatrix>(network, values.real, own, other)
             : dense_part<Rcpp::IntegerMatrix>(network, values.integer, own, other);
}
