// The inner loops of the E step, over rows of doubles padded to whole packs.
#pragma once

#include "core/base/vectors.h"
#include "core/network/sparse.h"

namespace exchnet::sbm {

inline int padded(int count) { return (count + kLanes - 1) / kLanes * kLanes; }

struct RowLoops {
  // out = base + the rows of `matrix`, weighted by `weights`. Both come in `groups` runs of
  // `count`; a run of weights is padded, and a row of the matrix is `width` long.
  void (*combine)(const double* weights, int groups, int count, const double* matrix, int width,
                  const double* base, double* out);

  // Turns `count` log weights into probabilities, and pads them with zeros. Those below 1e-10
  // become 0, so that later sums can skip them.
  void (*softmax)(double* values, int count);

  // Adds factor * entry * change to the row of `table` of each entry in a column of `list`.
  void (*spread)(const SparseView& list, Index column, double factor, const double* change,
                 int width, double* table, Offset row_length);
};

const RowLoops& choose_row_loops(bool vectorised);

}  // namespace exchnet::sbm
