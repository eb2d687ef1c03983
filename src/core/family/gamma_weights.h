// The likelihood of weights that are gamma, with the dispersion as their shape. The level is the
// log of their mean.
#pragma once

#include <algorithm>

#include "core/family/defaults.h"

namespace exchnet::family {

// `Count` is the sum that counts the dyads that have a weight.
template <typename Base, Role Count>
struct GammaWeights : Base {
  static double variance(double mean, double /*shape*/) { return mean * mean; }

  static double mean(const PairStatistics& sums, const ValueSummary& summary) {
    const PairStatistics& own = sums[Count] > kNone ? sums : summary.average;
    return std::max(own[kValue] / own[Count], summary.least_link);
  }

  static double fit(const PairStatistics& sums, const ValueSummary& summary, double shape) {
    if (summary.is_unexposed(sums)) return 0;
    return -shape * sums[Count] * (std::log(mean(sums, summary)) + 1);
  }

  static void add_slopes(const PairStatistics& sums, const ValueSummary& summary, double shape,
                         double /*prior*/, PairStatistics& slopes) {
    const double level = mean(sums, summary);
    slopes[kValue] -= shape / level;
    slopes[Count] -= shape * std::log(level);
  }

  static Contribution start(const Dyad& dyad, double scale) {
    return {dyad.value / scale, dyad.value > 0 ? 1.0 : 0.0};
  }

  static EXCHNET_ALWAYS_INLINE void find_terms(const Dyad& dyad, const Pack& linear,
                                               const Pack& rate, double shape, Terms& terms) {
    if (dyad.value == 0) return;
    const Pack ratio = dyad.value / rate;
    terms = {-shape * (linear + ratio), shape * (ratio - 1), shape * ratio};
  }

  static Contribution linearise(const Dyad& dyad, const Tangent& at) {
    return {dyad.value / at.scale, 1};
  }
};

}  // namespace exchnet::family
