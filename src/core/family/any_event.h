// 0 or 1, where 1 means at least one event. The level is the log of the events' rate.
#pragma once

#include "core/family/bernoulli.h"

namespace exchnet::family {

struct AnyEvent : Bernoulli {
  static constexpr const char* kName = "any_event";

  static double link(double mean) { return std::log(-std::log1p(-mean)); }

  static Contribution start(const Dyad& dyad, double scale) { return Counts::start(dyad, scale); }

  static EXCHNET_ALWAYS_INLINE void find_terms(const Dyad& dyad, const Pack& /*linear*/,
                                               const Pack& rate, double /*dispersion*/,
                                               Terms& terms) {
    if (dyad.value == 0) {
      terms = {-rate, -rate, rate};
      return;
    }
    constexpr double kCertain = 700;
    constexpr double kRare = 1e-3;
    Pack none = rate < kCertain ? -rate : Pack{} - kCertain;
    exponentiate(none);
    // Near 0, the series avoids the difference of two numbers near 1.
    const Pack series = rate * (1 - rate * (0.5 - rate * (1.0 / 6))) + 1e-300;
    Pack inverse = 1 / (rate < kRare ? series : 1 - none);
    const Pack slope = rate < kCertain ? rate * none * inverse : Pack{};
    const Pack curvature = slope * (slope + rate - 1);
    take_log(inverse);
    terms = {-inverse, slope, curvature > 0 ? curvature : Pack{}};
  }

  // The trials with which a dyad at its pair's chance would expect as many links.
  static Contribution linearise(const Dyad& dyad, const Tangent& at) {
    return {dyad.value, chance_of_any(at.rate * at.scale) / chance_of_any(at.rate)};
  }
};

}  // namespace exchnet::family
