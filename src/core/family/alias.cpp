#include "core/family/alias.h"

#include <numeric>

namespace exchnet::family {

AliasTables::AliasTables(std::size_t outcomes) {
  while (mask_ + 1 < outcomes) mask_ = 2 * mask_ + 1;
}

void AliasTables::add(std::vector<double> weights) {
  const std::size_t slots = mask_ + 1;
  const std::size_t first = entries_.size();
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  weights.resize(slots, 0.0);
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t slot = 0; slot < slots; ++slot) {
    weights[slot] = weights[slot] / total * static_cast<double>(slots);
    (weights[slot] < 1.0 ? light : heavy).push_back(slot);
    entries_.push_back(slot);  // Its own alias, unless it is topped up below.
  }
  // The last heavy slot stays, so that rounding never leaves an impossible outcome to itself.
  while (!light.empty() && !heavy.empty()) {
    const std::size_t taker = light.back();
    const std::size_t giver = heavy.back();
    light.pop_back();
    entries_[first + taker] =
        (static_cast<std::uint64_t>(weights[taker] * 0x1p64) & ~mask_) | giver;
    weights[giver] -= 1.0 - weights[taker];
    if (weights[giver] < 1.0 && heavy.size() > 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
}

}  // namespace exchnet::family
