// Permutations of values within columns.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/network/network.h"

namespace exchnet::null {

// The values of the dyads without a link, where those are not 0 but are too many to list. In a
// shuffle a row gets so many of them that their sum is normal.
struct PooledZeros {
  std::vector<double> mean;  // this and the next two: of each column's
  std::vector<double> variance;
  std::vector<double> least;
  std::vector<double> row_totals;
  std::vector<double> row_squares;  // the sum of value x (value - twice its whole column's mean)
};

struct ColumnValues {
  SparseMatrix listed;
  PooledZeros zeros;  // empty if the other values are 0; otherwise no dyad may be missing
};

// How far the row totals lie from their means under permutation: first for the network as it is,
// then for `replicates` shuffles of each column's values among its observed dyads. If rows may be
// `bursty` it is the sum of their studentised distances, and otherwise that of their squared ones.
// A shuffle costs O(links + rows).
std::vector<double> row_dispersions(ColumnValues values, const Network& network, bool bursty,
                                    int replicates, std::uint64_t key, Executor& executor);

}  // namespace exchnet::null
