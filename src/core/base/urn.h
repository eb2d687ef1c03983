// Weighted draws from items whose weights change between draws.
#pragma once

#include <cstddef>
#include <vector>

#include "core/base/random.h"
#include "core/base/types.h"

namespace exchnet {

// A Fenwick tree over whole-number weights: a draw and a change each take logarithmic time.
class Urn {
 public:
  explicit Urn(const std::vector<double>& counts) : sums_(counts.size() + 1, 0) {
    for (std::size_t place = 1; place < sums_.size(); ++place) {
      const auto count = static_cast<Offset>(counts[place - 1]);
      total_ += count;
      sums_[place] += count;
      const std::size_t parent = place + lowest_bit(place);
      if (parent < sums_.size()) sums_[parent] += sums_[place];
    }
    while (2 * top_ < sums_.size()) top_ *= 2;
  }

  Offset total() const { return total_; }

  void add(Index item, Offset count) {
    total_ += count;
    for (std::size_t place = item + 1; place < sums_.size(); place += lowest_bit(place)) {
      sums_[place] += count;
    }
  }

  // An item, in proportion to its count. The urn must not be empty.
  Index draw(Stream& stream) const {
    Offset rank = stream.below(total_);
    std::size_t place = 0;
    for (std::size_t step = top_; step > 0; step /= 2) {
      if (place + step < sums_.size() && sums_[place + step] <= rank) {
        place += step;
        rank -= sums_[place];
      }
    }
    return static_cast<Index>(place);
  }

  // A draw without replacement.
  Index take(Stream& stream) {
    const Index item = draw(stream);
    add(item, -1);
    return item;
  }

 private:
  static std::size_t lowest_bit(std::size_t place) { return place & (~place + 1); }

  std::vector<Offset> sums_;
  Offset total_ = 0;
  std::size_t top_ = 1;
};

}  // namespace exchnet
