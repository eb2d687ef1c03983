// Random values of each family.
#pragma once

#include <cstdint>

#include "core/base/random.h"
#include "core/simulate/alias.h"

namespace exchnet::simulate {

enum class Family : std::uint8_t {
  bernoulli,
  poisson,
  negative_binomial,
  binomial,
  gaussian,
  exponential,
  gamma
};

// The law of a dyad's value, all but its mean.
struct Distribution {
  Family family = Family::poisson;
  double dispersion = 1.0;  // Negative binomial size, Gaussian variance or gamma shape.
  int trials = 1;

  bool is_count() const;

  // -log P(value = 0), which grows with the mean. Infinite where zero cannot occur.
  double hazard(double mean) const;
};

double standard_exponential(Stream& stream);

// Draws independent values whose mean changes from one call to the next. One for each task.
class ValueSampler {
 public:
  ValueSampler(const Distribution& distribution, Stream& stream);

  // A Bernoulli or binomial mean above the largest value is taken as that value.
  double operator()(double mean) {
    switch (distribution_.family) {
      case Family::poisson:
        return poisson(mean);
      case Family::bernoulli:
        return static_cast<double>(stream_.uniform() < mean);
      default:
        return other(mean);
    }
  }

  // The value of a dyad that passed a screen with probability `chance`, such that screen and value
  // together follow the distribution. `chance` must be at least P(value != 0).
  double screened(double mean, double chance);

 private:
  static constexpr int kStepsPerUnit = 16;
  static constexpr int kLargestFineMean = 32;

  // The Poisson laws of means 0, 1/16, 2/16, ..., kLargestFineMean.
  static const AliasTables& fine_tables();

  // The sum of a tabulated count and a small remainder. Remainders of successive calls share one
  // Poisson process, so that most calls need no exponential or logarithm.
  double poisson(double mean) {
    if (mean >= kLargestFineMean) {
      return large_poisson(mean);
    }
    const int step = static_cast<int>(mean * kStepsPerUnit);
    int count = tables_.draw(step, stream_());
    next_arrival_ -= mean - step * (1.0 / kStepsPerUnit);
    while (next_arrival_ < 0.0) {
      ++count;
      next_arrival_ += standard_exponential(stream_);
    }
    return count;
  }

  double large_poisson(double mean);
  double other(double mean);
  double compound(double mean);
  double unit_gamma();
  bool can_invert(double mean) const;
  double invert(double mean, double tail) const;

  Distribution distribution_;
  Stream& stream_;
  const AliasTables& tables_;
  double next_arrival_;
};

}  // namespace exchnet::simulate
