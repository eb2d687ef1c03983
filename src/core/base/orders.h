// Orders of items that are the same on every platform, as those of std::shuffle are not.
#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/types.h"

namespace exchnet {

// 0, 1, ..., count - 1.
inline std::vector<Index> in_order(Index count) {
  std::vector<Index> items(count);
  std::iota(items.begin(), items.end(), 0);
  return items;
}

template <typename Iterator>
void shuffle_range(Iterator first, Iterator last, Stream& stream) {
  for (auto left = last - first; left > 1; --left) {
    std::swap(first[left - 1], first[stream.below(left)]);
  }
}

inline std::vector<Index> random_order(Index count, Stream& stream) {
  std::vector<Index> items = in_order(count);
  shuffle_range(items.begin(), items.end(), stream);
  return items;
}

}  // namespace exchnet
