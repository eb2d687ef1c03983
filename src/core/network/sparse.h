// Sparse matrices in compressed columns.
#pragma once

#include <algorithm>
#include <vector>

#include "core/base/types.h"

namespace exchnet {

// Column j holds entries start[j] .. start[j + 1] - 1, in order of their row `index`.
struct SparseView {
  Index rows = 0;
  Index columns = 0;
  const Index* start = nullptr;
  const Index* index = nullptr;
  const double* value = nullptr;  // null for a pattern

  Index size() const { return start[columns]; }

  // Starts to fetch a column that will soon be read.
  void prefetch(Index column) const {
    constexpr Index kPerLine = 16;
    const Index end = std::min(start[column + 1], start[column] + 4 * kPerLine);
    for (Index k = start[column]; k < end; k += kPerLine) __builtin_prefetch(index + k);
    __builtin_prefetch(index + end);
  }

  // The position of a cell among the entries, or -1.
  Index find(Index row, Index column) const;
};

// Owns what a SparseView shows. Fill it column by column with add() and close_column().
struct SparseMatrix {
  Index rows = 0;
  Index columns = 0;
  std::vector<Index> start{0};
  std::vector<Index> index;
  std::vector<double> value;  // empty for a pattern

  SparseMatrix() = default;
  SparseMatrix(Index row_count, Index column_count) : rows(row_count), columns(column_count) {}

  void add(Index row) { index.push_back(row); }
  void add(Index row, double entry) {
    index.push_back(row);
    value.push_back(entry);
  }
  void close_column();

  Index size() const { return static_cast<Index>(index.size()); }
  SparseView view() const {
    return {rows, columns, start.data(), index.data(), value.empty() ? nullptr : value.data()};
  }
};

// Throws LimitError if a SparseMatrix cannot hold that many entries.
void check_entry_count(Offset entries);

SparseMatrix transpose(const SparseView& matrix);
inline SparseMatrix transpose(const SparseMatrix& matrix) { return transpose(matrix.view()); }

// Whether the offsets rise from 0 to `entries`, and each column's rows are in range and in order.
bool is_well_formed(const SparseView& matrix, Offset entries);

}  // namespace exchnet
