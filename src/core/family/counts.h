// What the families of counts share. Each gives its hazard(), and the recursion() of its law.
#pragma once

#include <algorithm>

#include "core/base/pack_maths.h"
#include "core/family/defaults.h"

namespace exchnet::family {

// p(k) = p(k - 1) (a + b / k).
struct Recursion {
  double a;
  double b;
};

struct Counts : Defaults {
  static constexpr bool kCounts = true;

  static double mean(const PairStatistics& sums, const ValueSummary& /*summary*/) {
    return sums[kValue] > kNone ? sums[kValue] / sums[kExposure] : 0;
  }

  static Contribution start(const Dyad& dyad, double scale) { return {dyad.value, scale}; }

  // Inversion walks the counts one by one, so it only pays for small means.
  static bool can_invert(double mean, const Law& /*law*/) { return mean <= 8; }
};

inline double log_factorial(double count) { return count == 1 ? 0 : log_gamma(count + 1); }

// expm1() takes three times as long as exp(), and matters only near 0.
inline double chance_of_any(double hazard) {
  return hazard < 1e-3 ? -std::expm1(-hazard) : 1 - std::exp(-hazard);
}

// The terms of `hits` successes in `trials` at some `odds`, whose log moves as `linear` does.
EXCHNET_ALWAYS_INLINE void find_odds_terms(double hits, double trials, const Pack& linear,
                                           const Pack& odds, Terms& terms) {
  Pack log1p = 1 + odds;
  const Pack miss = 1 / log1p;
  const Pack lost = (odds - (log1p - 1)) * miss;
  take_log(log1p);
  const Pack expected = trials * (odds * miss);
  terms = {hits * linear - trials * (log1p + lost), hits - expected, expected * miss};
}

// Lays the counts 1, 2, ... along [0, P(value > 0)) and returns the one at `tail`, or 0 beyond
// them.
template <typename Family>
double invert(double mean, double tail, const Law& law) {
  // A count is above 0 with a probability of at most its mean.
  const double nonzero = tail >= mean ? 0.0 : chance_of_any(Family::hazard(mean, law));
  if (tail >= nonzero) return 0.0;
  const auto [a, b] = Family::recursion(mean, law);
  double probability = (1.0 - nonzero) * (a + b);
  double count = 1.0;
  while (tail >= probability) {
    tail -= probability;
    probability *= a + b / (count + 1.0);
    if (probability <= 1e-17 * tail) break;  // Only rounding is left.
    count += 1.0;
  }
  return count;
}

}  // namespace exchnet::family
