#include "core/network/network.h"

#include "core/base/memory.h"

namespace exchnet {

SparseMatrix links(const Network& network) {
  SparseMatrix result(network.rows, network.columns);
  if (network.values.is_sparse()) {
    reserve_pages(result.index, network.values.sparse.size());
    reserve_pages(result.value, network.values.sparse.size());
  }
  for (Index column = 0; column < network.columns; ++column) {
    network.for_each_link(column, [&](Index row, double value) {
      if (network.mask.observed(row, column)) result.add(row, value);
    });
    result.close_column();
  }
  return result;
}

}  // namespace exchnet
