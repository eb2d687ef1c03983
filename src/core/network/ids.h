// From whole-number ids, which may have gaps, to node numbers.
#pragma once

#include <vector>

#include "core/base/executor.h"

namespace exchnet {

// Returns the distinct ids in order, and writes each entry's rank among them, from 1. An entry
// equal to `blank` is no id, and stays as it is.
std::vector<int> rank_ids(const int* ids, Offset count, int blank, int* ranks, Executor& executor);

}  // namespace exchnet
