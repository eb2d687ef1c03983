// Trophic levels of a food web, whose links run from the prey's row to the consumer's column.
#pragma once

#include <vector>

#include "core/base/executor.h"
#include "core/network/sparse.h"

namespace exchnet::index {

// 1 for a node without prey, and otherwise 1 more than its prey's mean, weighted by the values,
// which are positive. It is NaN if any of the node's food comes from a loop that nothing feeds.
std::vector<double> trophic_levels(const SparseView& diets, Executor& executor);

// The variance of the levels of each node's prey; NaN for a node without any.
std::vector<double> omnivories(const SparseView& diets, const std::vector<double>& levels);

}  // namespace exchnet::index
