// Zeros, and gamma weights. The dispersion is their shape.
#pragma once

#include "core/family/gamma_weights.h"
#include "core/family/two_part.h"

namespace exchnet::family {

struct Hurdle : GammaWeights<TwoPart, kPositive> {
  static constexpr const char* kName = "hurdle";
  static constexpr bool kDispersed = true;

  static void summarise(const Dyad& link, double weight, ValueSummary& summary) {
    summary.logs += weight * std::log(link.value);
  }

  static double constant(const ValueSummary& summary, double shape) {
    return summary.links * (shape * std::log(shape) - log_gamma(shape)) +
           (shape - 1) * summary.logs;
  }

  static double draw(double mean, const Law& law, Noise& noise) {
    return above_zero(mean * noise.gamma(law.dispersion));
  }
};

}  // namespace exchnet::family
