// 0 or 1: one trial, drawn by one comparison.
#pragma once

#include "core/family/binomial.h"

namespace exchnet::family {

struct Bernoulli : Binomial {
  static constexpr const char* kName = "bernoulli";

  static bool can_invert(double /*mean*/, const Law& /*law*/) { return true; }

  static double draw(double mean, const Law& /*law*/, Noise& noise) {
    return static_cast<double>(noise.stream.uniform() < mean);
  }
};

template <>
inline double invert<Bernoulli>(double mean, double tail, const Law& /*law*/) {
  return static_cast<double>(tail < mean);
}

}  // namespace exchnet::family
