// Permutations of values within columns.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/network/network.h"

namespace exchnet::null {

// The sum of squares of the row totals about their means under permutation: first for the network
// as it is, then for `replicates` shuffles of each column's values among its observed dyads.
// A shuffle costs O(links + rows).
std::vector<double> row_dispersions(const Network& network, int replicates, std::uint64_t key,
                                    Executor& executor);

}  // namespace exchnet::null
