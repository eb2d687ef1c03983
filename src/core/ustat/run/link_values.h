// The values of whole layers along the lists of an adjacency, for the steps that jump about in
// them.
#pragma once

#include <algorithm>
#include <deque>
#include <type_traits>

#include "core/ustat/run/cells.h"
#include "core/ustat/run/lanes.h"

namespace exchnet::ustat {

template <typename Number>
class LinkValues {
 public:
  // Null if the values are all 1. They last as long as this object and the lists do.
  const Number* make(const Cells& lists, const std::vector<int>& factors) {
    const auto is_unit = [&](int base) { return lists.layers[base].is_unit(); };
    if (std::all_of(factors.begin(), factors.end(), is_unit)) return nullptr;
    if constexpr (std::is_same_v<Number, double>) {
      if (factors.size() == 1) return lists.layers[factors.front()].real;
    }
    Vector<Number>& values = owned_.emplace_back(lists.stored(), Number(1));
    for (const int base : factors) {
      for (std::size_t k = 0; k < values.size(); ++k) {
        values[k] *= Number(lists.layers[base][static_cast<Offset>(k)]);
      }
    }
    return values.data();
  }

 private:
  std::deque<Vector<Number>> owned_;
};

}  // namespace exchnet::ustat
