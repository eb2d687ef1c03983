// The likelihood of a statistic that is normal around its pair's level, with a shared variance.
#pragma once

#include <algorithm>
#include <boost/math/constants/constants.hpp>

#include "core/family/defaults.h"

namespace exchnet::family {

// `Count` is the sum that counts the dyads that have the statistic.
template <typename Base, Role Count>
struct NormalErrors : Base {
  static constexpr bool kDispersed = true;
  static constexpr bool kQuadratic = true;

  static double link(double mean) { return mean; }
  static double variance(double /*mean*/, double dispersion) { return dispersion; }

  static double mean(const PairStatistics& sums, const ValueSummary& summary) {
    const PairStatistics& own = is_empty(sums, summary) ? summary.average : sums;
    return own[kValue] / own[Count];
  }

  static double constant(const ValueSummary& summary, double dispersion) {
    return -count(summary) / 2 * std::log(boost::math::constants::two_pi<double>() * dispersion) -
           summary.squares / (2 * dispersion);
  }

  static double fit(const PairStatistics& sums, const ValueSummary& summary, double dispersion) {
    if (is_empty(sums, summary)) return 0;
    return sums[kValue] * sums[kValue] / (2 * sums[Count] * dispersion);
  }

  static void add_slopes(const PairStatistics& sums, const ValueSummary& summary, double dispersion,
                         double /*prior*/, PairStatistics& slopes) {
    const double level = mean(sums, summary);
    slopes[kValue] += level / dispersion;
    slopes[Count] -= level * level / (2 * dispersion);
  }

  static double best_dispersion(const PairsFit& pairs, const PairsFit& /*total*/,
                                const ValueSummary& summary, double /*start*/) {
    // Values that the blocks fit exactly would have an infinite likelihood.
    return std::max(summary.squares - 2 * pairs(1), 1e-9 * summary.squares) / count(summary);
  }

 protected:
  // Of a statistic whose mean is `factor` times `linear`.
  static EXCHNET_ALWAYS_INLINE void find_normal_terms(double statistic, double factor,
                                                      const Pack& linear, double dispersion,
                                                      Terms& terms) {
    const Pack residual = statistic - factor * linear;
    terms = {residual * residual * (-0.5 / dispersion), residual * (factor / dispersion),
             Pack{} + factor * factor / dispersion};
  }

 private:
  static bool is_empty(const PairStatistics& sums, const ValueSummary& summary) {
    return sums[Count] <= kNone * summary.average[kExposure];
  }
  static double count(const ValueSummary& summary) {
    return Count == kPositive ? summary.links : summary.dyads;
  }
};

}  // namespace exchnet::family
