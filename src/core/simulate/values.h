// Random values of whichever family.
#pragma once

#include "core/family/families.h"

namespace exchnet::simulate {

using family::Noise;

// The law of a dyad's value, all but its mean.
struct Distribution {
  family::Family family;
  family::Law law;

  double hazard(double mean) const {
    return std::visit([&](auto own) { return own.hazard(mean, law); }, family);
  }

  double draw(double mean, Noise& noise) const {
    return std::visit([&](auto own) { return own.draw(mean, law, noise); }, family);
  }

  // The value of a dyad that passed a screen with probability `chance`, such that screen and value
  // together follow the distribution. `chance` must be at least P(value != 0).
  double draw_screened(double mean, double chance, Noise& noise) const {
    const double tail = noise.stream.uniform() * chance;
    const auto draw_in = [&](auto own) {
      if constexpr (decltype(own)::kCounts) {
        if (own.can_invert(mean, law)) return family::invert<decltype(own)>(mean, tail, law);
      }
      if (tail >= family::chance_of_any(own.hazard(mean, law))) return 0.0;
      double value = 0.0;
      while (value == 0.0) value = own.draw(mean, law, noise);
      return value;
    };
    return std::visit(draw_in, family);
  }
};

}  // namespace exchnet::simulate
