// A large mask whose dyads are scattered at random. Its cycles would take far longer to count than
// the network's, and their numbers follow from its density: where the four-cycles are as many as
// the density predicts, so is every small pattern (Chung, Graham and Wilson, 1989).
#pragma once

#include <vector>

#include "core/ustat/run/sums.h"

namespace exchnet::ustat {

// `listed` holds the dyads that are observed, or else those that are not.
struct ListedMask {
  const Cells& listed;
  bool observed;
};

// Whether the mask is large, and its stars and four-cycles are within 1 in 10,000 of that number.
bool is_large_and_even(const ListedMask& mask, Executor& executor);

// What DistinctSums would give for each shape, nearly, from the densities of the mask and its
// nodes.
std::vector<Sum> even_mask_sums(const std::vector<Pattern>& shapes, const ListedMask& mask,
                                bool by_node);

}  // namespace exchnet::ustat
