#include "core/network/sparse.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <string>

namespace exchnet {

Index SparseView::find(Index row, Index column) const {
  const Index* end = index + start[column + 1];
  const Index* found = std::lower_bound(index + start[column], end, row);
  return found != end && *found == row ? static_cast<Index>(found - index) : -1;
}

void check_entry_count(Offset entries) {
  if (entries > std::numeric_limits<Index>::max()) {
    throw LimitError("This needs a list of " + std::to_string(entries) +
                     " dyads, and the limit is 2147483647. Use a part of the network.");
  }
}

void SparseMatrix::close_column() {
  check_entry_count(static_cast<Offset>(index.size()));
  start.push_back(size());
}

SparseMatrix transpose(const SparseView& matrix) {
  SparseMatrix turned(matrix.columns, matrix.rows);
  turned.start.assign(static_cast<std::size_t>(matrix.rows) + 1, 0);
  turned.index.resize(matrix.size());
  if (matrix.value != nullptr) turned.value.resize(matrix.size());
  for (Index k = 0; k < matrix.size(); ++k) ++turned.start[matrix.index[k] + 1];
  std::partial_sum(turned.start.begin(), turned.start.end(), turned.start.begin());

  std::vector<Index> next(turned.start);
  for (Index column = 0; column < matrix.columns; ++column) {
    for (Index k = matrix.start[column]; k < matrix.start[column + 1]; ++k) {
      const Index place = next[matrix.index[k]]++;
      turned.index[place] = column;
      if (matrix.value != nullptr) turned.value[place] = matrix.value[k];
    }
  }
  return turned;
}

bool is_well_formed(const SparseView& matrix, Offset entries) {
  if (matrix.start[0] != 0 || matrix.size() != entries ||
      !std::is_sorted(matrix.start, matrix.start + matrix.columns + 1)) {
    return false;
  }
  for (Index column = 0; column < matrix.columns; ++column) {
    Index previous = -1;
    for (Index k = matrix.start[column]; k < matrix.start[column + 1]; ++k) {
      if (matrix.index[k] <= previous) return false;
      previous = matrix.index[k];
    }
    if (previous >= matrix.rows) return false;
  }
  return true;
}

}  // namespace exchnet
