// Any numbers. The level is the mean, and the dispersion the variance.
#pragma once

#include "core/family/normal_errors.h"

namespace exchnet::family {

struct Gaussian : NormalErrors<Defaults, kExposure> {
  static constexpr const char* kName = "gaussian";
  static constexpr bool kAdditive = true;

  static double first_dispersion(const ValueSummary& summary) {
    return summary.squares / summary.dyads;
  }
  static Range dispersion_range(double first) { return {1e-12 * first, HUGE_VAL}; }

  static EXCHNET_ALWAYS_INLINE void find_terms(const Dyad& dyad, const Pack& linear,
                                               const Pack& /*rate*/, double dispersion,
                                               Terms& terms) {
    find_normal_terms(dyad.value, dyad.effort, linear, dispersion, terms);
  }

  static Contribution linearise(const Dyad& dyad, const Tangent& at) {
    return {dyad.effort * (dyad.value - dyad.effort * at.offset), dyad.effort * dyad.effort};
  }

  static double draw(double mean, const Law& law, Noise& noise) {
    return noise.normal() * std::sqrt(law.dispersion) + mean;
  }
};

}  // namespace exchnet::family
