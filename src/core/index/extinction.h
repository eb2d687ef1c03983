// One side's nodes are removed in turn, and a node of the other dies with its last partner.
#pragma once

#include <vector>

#include "core/index/survey.h"

namespace exchnet::index {

// The share of the other side that survives once each of `shares` of the side `removed` is gone.
// A node's turn is its entry of `ranks` plus `by_degree` times its degree, and the result is the
// exact mean over the orders of the nodes whose turns tie.
Statistic survival(int removed, const std::vector<double>& ranks, double by_degree,
                   const std::vector<double>& shares);

// The area under that curve for a random order, against the share removed.
double robustness(const Web& web, int survivors);

}  // namespace exchnet::index
