// Permutations of values within columns.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/network/network.h"

namespace exchnet::null {

// How far the row totals lie from their means under permutation: first for the network as it is,
// then for `replicates` shuffles of each column's values among its observed dyads. If rows may be
// `bursty` it is the sum of their studentised distances, and otherwise that of their squared ones.
// A shuffle costs O(links + rows).
std::vector<double> row_dispersions(const Network& network, bool bursty, int replicates,
                                    std::uint64_t key, Executor& executor);

}  // namespace exchnet::null
