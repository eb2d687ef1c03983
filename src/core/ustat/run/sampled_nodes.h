// The sums over a mask that observes all the dyads of some nodes. They need no list of dyads: a
// pattern is observed or not according to which of its nodes were sampled.
#pragma once

#include <vector>

#include "core/network/mask.h"
#include "core/ustat/run/sums.h"

namespace exchnet::ustat {

// As DistinctSums would give for each shape, on a mask of the form `nodes`.
std::vector<Sum> sampled_node_sums(const std::vector<Pattern>& shapes, const Mask& mask,
                                   bool by_node);

}  // namespace exchnet::ustat
