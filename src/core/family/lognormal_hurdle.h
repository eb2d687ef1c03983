// Zeros, and lognormal weights. The level is the mean of their logs, and the dispersion the
// variance of those.
#pragma once

#include "core/family/normal_errors.h"
#include "core/family/two_part.h"

namespace exchnet::family {

struct LognormalHurdle : NormalErrors<TwoPart, kPositive> {
  static constexpr const char* kName = "lognormal_hurdle";

  static double statistic(double value) { return std::log(value); }
  static double level_offset(double dispersion) { return dispersion / 2; }

  // Past the upper end, the square of a mean weight could overflow.
  static Range dispersion_range(double /*first*/) { return {1e-6, 100}; }

  static double best_dispersion(const PairsFit& pairs, const PairsFit& total,
                                const ValueSummary& summary, double start) {
    const Range range = dispersion_range(start);
    const double best = NormalErrors::best_dispersion(pairs, total, summary, start);
    return std::clamp(best, range.least, range.most);
  }

  static void summarise(const Dyad& link, double weight, ValueSummary& summary) {
    summary.base -= weight * std::log(link.value);
  }

  static EXCHNET_ALWAYS_INLINE void find_terms(const Dyad& dyad, const Pack& linear,
                                               const Pack& /*rate*/, double dispersion,
                                               Terms& terms) {
    if (dyad.value > 0) find_normal_terms(std::log(dyad.value), 1, linear, dispersion, terms);
  }

  static Contribution linearise(const Dyad& dyad, const Tangent& at) {
    return {dyad.value > 0 ? std::log(dyad.value) - at.offset : 0, 1};
  }

  static double draw(double mean, const Law& law, Noise& noise) {
    const double deviation = noise.normal() * std::sqrt(law.dispersion);
    return above_zero(mean * std::exp(deviation - level_offset(law.dispersion)));
  }
};

}  // namespace exchnet::family
