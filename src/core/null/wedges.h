// Sums over the four-cycles of a sparse matrix, in a time that its hubs hardly raise.
#pragma once

#include <array>
#include <vector>

#include "core/base/executor.h"
#include "core/network/sparse.h"

namespace exchnet::null {

// For each of two layers of values on the entries, the sum of the products round all four-cycles.
std::array<double, 2> cycle_sums(const SparseMatrix& pattern, const std::vector<double>& first,
                                 const std::vector<double>& second, Executor& executor);

// About how many steps that takes: for each entry, the degree of its lighter node.
double wedge_work(const SparseMatrix& pattern);

}  // namespace exchnet::null
