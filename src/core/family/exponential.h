// Values above 0: gamma weights whose shape stays 1.
#pragma once

#include "core/family/gamma_weights.h"

namespace exchnet::family {

struct Exponential : GammaWeights<Defaults, kExposure> {
  static constexpr const char* kName = "exponential";

  static double draw(double mean, const Law& /*law*/, Noise& noise) { return mean * noise.wait(); }
};

}  // namespace exchnet::family
