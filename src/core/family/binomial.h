// Successes in a known number of trials. The level is the log odds of one.
#pragma once

#include <boost/random/binomial_distribution.hpp>

#include "core/family/counts.h"

namespace exchnet::family {

struct Binomial : Counts {
  static constexpr const char* kName = "binomial";

  static double link(double mean) { return std::log(mean / (1 - mean)); }
  static double variance(double mean, double /*dispersion*/) { return mean * (1 - mean); }

  static double mean(const PairStatistics& sums, const ValueSummary& summary) {
    return std::min(Counts::mean(sums, summary), 1.0);
  }

  static void summarise(const Dyad& link, double weight, ValueSummary& summary) {
    if (link.value == link.trials) return;
    summary.base += weight * (log_factorial(link.trials) - log_factorial(link.trials - link.value) -
                              log_factorial(link.value));
  }

  static double fit(const PairStatistics& sums, const ValueSummary& /*summary*/,
                    double /*dispersion*/) {
    return share_fit(sums[kValue], sums[kExposure]);
  }

  static void add_slopes(const PairStatistics& sums, const ValueSummary& /*summary*/,
                         double /*dispersion*/, double prior, PairStatistics& slopes) {
    add_share_slopes(sums, {kValue, kExposure}, prior, slopes);
  }

  static Contribution start(const Dyad& dyad, double scale) {
    return {dyad.value, scale * (dyad.trials - dyad.value)};
  }

  static EXCHNET_ALWAYS_INLINE void find_terms(const Dyad& dyad, const Pack& linear,
                                               const Pack& rate, double /*dispersion*/,
                                               Terms& terms) {
    find_odds_terms(dyad.value, dyad.trials, linear, rate, terms);
  }

  static Contribution linearise(const Dyad& dyad, const Tangent& at) {
    return {dyad.value, at.scale * (dyad.trials * (1 + at.rate) / (1 + at.rate * at.scale))};
  }

  static double hazard(double mean, const Law& law) {
    return mean < law.trials ? -law.trials * log_of_one_plus(-mean / law.trials) : HUGE_VAL;
  }

  static Recursion recursion(double mean, const Law& law) {
    const double a = -mean / (law.trials - mean);
    return {a, -(law.trials + 1.0) * a};
  }

  static bool can_invert(double mean, const Law& law) {
    return 2.0 * mean <= law.trials && Counts::can_invert(mean, law);
  }

  // A mean above the number of trials is taken as that number.
  static double draw(double mean, const Law& law, Noise& noise) {
    if (can_invert(mean, law)) return invert<Binomial>(mean, noise.stream.uniform(), law);
    const double chance = std::min(mean / law.trials, 1.0);
    return boost::random::binomial_distribution<int, double>(law.trials, chance)(noise.stream);
  }
};

}  // namespace exchnet::family
