// Counts of independent events. Effort goes into the sums, so it needs no term for each dyad.
#pragma once

#include <boost/random/poisson_distribution.hpp>

#include "core/family/alias.h"
#include "core/family/counts.h"

namespace exchnet::family {

struct Poisson : Counts {
  static constexpr const char* kName = "poisson";
  static constexpr bool kDivisible = true;

  static double variance(double mean, double /*dispersion*/) { return mean; }

  static void summarise(const Dyad& link, double weight, ValueSummary& summary) {
    const double exposed = link.effort == 1 ? 0 : link.value * std::log(link.effort);
    summary.base += weight * (exposed - log_factorial(link.value));
  }

  static double fit(const PairStatistics& sums, const ValueSummary& summary,
                    double /*dispersion*/) {
    if (summary.is_unexposed(sums)) return 0;
    return weighted_log(sums[kValue], sums[kValue] / sums[kExposure]) - sums[kValue];
  }

  static void add_slopes(const PairStatistics& sums, const ValueSummary& /*summary*/,
                         double /*dispersion*/, double prior, PairStatistics& slopes) {
    const double rate = (std::max(sums[kValue], 0.0) + prior) / sums[kExposure];
    slopes[kValue] += std::log(rate);
    slopes[kExposure] -= rate;
  }

  static EXCHNET_ALWAYS_INLINE void find_terms(const Dyad& dyad, const Pack& linear,
                                               const Pack& rate, double /*dispersion*/,
                                               Terms& terms) {
    terms = {dyad.value * linear - rate, dyad.value - rate, rate};
  }

  static Contribution linearise(const Dyad& dyad, const Tangent& at) {
    return {dyad.value, at.scale};
  }

  static double hazard(double mean, const Law& /*law*/) { return mean; }
  static Recursion recursion(double mean, const Law& /*law*/) { return {0, mean}; }

  // The sum of a tabulated count and a small remainder.
  static EXCHNET_ALWAYS_INLINE double draw(double mean, const Law& /*law*/, Noise& noise) {
    if (mean >= kLargestFineMean) return draw_large(mean, noise);
    const int step = static_cast<int>(mean * kStepsPerUnit);
    const int count = kFineTables.draw(step, noise.stream());
    return count + noise.arrivals(mean - step * (1.0 / kStepsPerUnit));
  }

 private:
  static constexpr int kStepsPerUnit = 16;
  static constexpr int kLargestFineMean = 32;
  static constexpr int kLargestCoarseMean = 2048;

  // The counts that a table holds. Those left out have a probability below 1e-25.
  static constexpr int kFineCounts = 128;
  static constexpr int kCoarseCounts = 1024;

  // Past this, the noise is below a part in 10^7, and Boost's sampler loses precision.
  static constexpr double kLargestRandomMean = 1e15;

  static int first_count(double mean, int counts) {
    return std::max(static_cast<int>(mean) - counts / 2, 0);
  }

  // The laws of means 0, spacing, 2 spacing, ..., each from its first_count() on.
  static AliasTables tabulate(double spacing, double largest, int counts) {
    AliasTables laws(counts);
    std::vector<double> weights(counts, 1.0);
    for (int step = 0; step * spacing <= largest; ++step) {
      const double mean = step * spacing;
      for (int k = 1; k < counts; ++k) {
        weights[k] = weights[k - 1] * mean / (first_count(mean, counts) + k);
      }
      laws.add(weights);
    }
    return laws;
  }

  // Of the means 0, 1/16, 2/16, ..., kLargestFineMean.
  static inline const AliasTables kFineTables =
      tabulate(1.0 / kStepsPerUnit, kLargestFineMean, kFineCounts);

  __attribute__((noinline)) static double draw_large(double mean, Noise& noise) {
    if (!(mean <= kLargestRandomMean)) return std::round(mean);
    if (mean > kLargestCoarseMean) {
      return static_cast<double>(
          boost::random::poisson_distribution<std::int64_t, double>(mean)(noise.stream));
    }
    static const AliasTables coarse = tabulate(kLargestFineMean, kLargestCoarseMean, kCoarseCounts);
    const int step = static_cast<int>(mean / kLargestFineMean);
    const int whole = step * kLargestFineMean;
    const int count = first_count(whole, kCoarseCounts) + coarse.draw(step, noise.stream());
    return count + draw(mean - whole, {}, noise);
  }
};

}  // namespace exchnet::family
