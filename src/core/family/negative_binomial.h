// Counts whose rates are gamma. The dispersion is the size: the variance is mean + mean^2 / size.
#pragma once

#include "core/family/poisson.h"

namespace exchnet::family {

struct NegativeBinomial : Counts {
  static constexpr const char* kName = "negative_binomial";
  static constexpr bool kDispersed = true;

  static double variance(double mean, double size) { return mean + mean * mean / size; }

  static void summarise(const Dyad& link, double weight, ValueSummary& summary) {
    Poisson::summarise(link, weight, summary);
    summary.histogram[link.value] += weight;
  }

  static double constant(const ValueSummary& summary, double size) {
    double total = -summary.links * log_gamma(size);
    const double log_size = std::log(size);
    // Most counts follow the one before, and a logarithm is far cheaper than log_gamma().
    double last = 0;
    double at_last = log_gamma(size);
    for (const auto& [value, count] : summary.histogram) {
      at_last = value == last + 1 ? at_last + std::log(last + size) : log_gamma(value + size);
      last = value;
      total += count * (at_last - value * log_size);
    }
    return total;
  }

  static double fit(const PairStatistics& sums, const ValueSummary& summary, double size) {
    const double total = sums[kValue];
    const double exposure = sums[kExposure];
    if (summary.is_unexposed(sums) || total <= kNone) return 0;
    return total * std::log(total / exposure) -
           (total + exposure * size) * log_of_one_plus(total / (exposure * size));
  }

  static void add_slopes(const PairStatistics& sums, const ValueSummary& /*summary*/, double size,
                         double prior, PairStatistics& slopes) {
    const double rate = (std::max(sums[kValue], 0.0) + prior) / sums[kExposure];
    const double excess = log_of_one_plus(rate / size);
    slopes[kValue] += std::log(rate) - excess;
    slopes[kExposure] -= size * excess;
  }

  static EXCHNET_ALWAYS_INLINE void find_terms(const Dyad& dyad, const Pack& linear,
                                               const Pack& rate, double size, Terms& terms) {
    find_odds_terms(dyad.value, dyad.value + size, linear, rate / size, terms);
  }

  static Contribution linearise(const Dyad& dyad, const Tangent& at) {
    const double weight = (at.dispersion + at.rate) / (at.dispersion + at.rate * at.scale);
    return {dyad.value * weight, at.scale * weight};
  }

  static double hazard(double mean, const Law& law) {
    return law.dispersion * log_of_one_plus(mean / law.dispersion);
  }

  static Recursion recursion(double mean, const Law& law) {
    const double a = mean / (mean + law.dispersion);
    return {a, (law.dispersion - 1.0) * a};
  }

  static double draw(double mean, const Law& law, Noise& noise) {
    if (can_invert(mean, law)) return invert<NegativeBinomial>(mean, noise.stream.uniform(), law);
    return Poisson::draw(mean * noise.gamma(law.dispersion), law, noise);
  }
};

}  // namespace exchnet::family
