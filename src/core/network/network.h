// A network as the core sees it: views of memory that the caller owns.
#pragma once

#include "core/network/mask.h"
#include "core/network/sparse.h"

namespace exchnet {

enum class NetworkType { bipartite, directed, undirected };

// Exactly one of the three is set. Dense values are column-major. An unobserved dyad and the
// diagonal of a one-mode network are 0; an undirected network holds both triangles.
struct Values {
  const double* real = nullptr;
  const int* integer = nullptr;
  SparseView sparse;

  bool is_sparse() const { return sparse.start != nullptr; }
};

// A dyad's exposure is the product of the parts that are set. It is positive where observed.
struct Effort {
  const double* rows = nullptr;
  const double* columns = nullptr;
  const double* dyads = nullptr;  // column-major

  bool any() const { return rows != nullptr || columns != nullptr || dyads != nullptr; }
};

struct Network {
  Index rows = 0;
  Index columns = 0;
  NetworkType type = NetworkType::bipartite;
  Values values;
  Mask mask;
  Effort effort;

  Offset cell(Index row, Index column) const { return Offset{column} * rows + row; }

  double value(Index row, Index column) const {
    if (values.real != nullptr) return values.real[cell(row, column)];
    if (values.integer != nullptr) return values.integer[cell(row, column)];
    const Index place = values.sparse.find(row, column);
    return place < 0 ? 0.0 : values.sparse.value[place];
  }

  double exposure(Index row, Index column) const {
    return (effort.rows != nullptr ? effort.rows[row] : 1.0) *
           (effort.columns != nullptr ? effort.columns[column] : 1.0) *
           (effort.dyads != nullptr ? effort.dyads[cell(row, column)] : 1.0);
  }

  // Calls visit(row, value), in order, for the values of a column that are not 0.
  template <typename Visit>
  void for_each_link(Index column, const Visit& visit) const {
    if (values.is_sparse()) {
      const SparseView& sparse = values.sparse;
      for (Index k = sparse.start[column]; k < sparse.start[column + 1]; ++k) {
        visit(sparse.index[k], sparse.value[k]);
      }
      return;
    }
    for (Index row = 0; row < rows; ++row) {
      const double entry = value(row, column);
      if (entry != 0.0) visit(row, entry);
    }
  }
};

// The values that are not 0, on the dyads that the mask observes.
SparseMatrix links(const Network& network);

inline SparseMatrix missing_dyads(const Network& network) {
  return list_dyads(network.mask, false);
}
inline SparseMatrix observed_dyads(const Network& network) {
  return list_dyads(network.mask, true);
}

}  // namespace exchnet
