#include "core/simulate/values.h"

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <limits>

namespace exchnet::simulate {

namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Inversion walks the counts one by one, so it only pays for small means.
constexpr double kLargestInvertedMean = 8.0;

constexpr int kLargestCoarseMean = 2048;

// The counts that a table holds. Those left out have a probability below 1e-25.
constexpr int kFineCounts = 128;
constexpr int kCoarseCounts = 1024;

// Past this, the Poisson noise is below a part in 10^7, and its sampler loses precision.
constexpr double kLargestRandomMean = 1e15;

// log1p() and expm1() take three times as long as log() and exp(), and matter only near 0.
constexpr double kSmall = 1e-3;
double log_of_one_plus(double x) { return std::abs(x) < kSmall ? std::log1p(x) : std::log(1 + x); }
double chance_of_any(double hazard) {
  return hazard < kSmall ? -std::expm1(-hazard) : 1 - std::exp(-hazard);
}

double binomial_hazard(double mean, double trials) {
  return mean < trials ? -trials * log_of_one_plus(-mean / trials) : kInfinity;
}

int first_count(double mean, int counts) {
  return std::max(static_cast<int>(mean) - counts / 2, 0);
}

// The Poisson laws of means 0, spacing, 2 spacing, ..., each from its first_count() on.
AliasTables tabulate(double spacing, double largest, int counts) {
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

}  // namespace

bool Distribution::is_count() const {
  return family != Family::gaussian && family != Family::exponential && family != Family::gamma;
}

double Distribution::hazard(double mean) const {
  switch (family) {
    case Family::poisson:
      return mean;
    case Family::bernoulli:
      return binomial_hazard(mean, 1.0);
    case Family::binomial:
      return binomial_hazard(mean, trials);
    case Family::negative_binomial:
      return dispersion * log_of_one_plus(mean / dispersion);
    default:
      return kInfinity;
  }
}

double standard_exponential(Stream& stream) {
  return boost::random::exponential_distribution<double>()(stream);
}

const AliasTables& ValueSampler::fine_tables() {
  static const AliasTables tables = tabulate(1.0 / kStepsPerUnit, kLargestFineMean, kFineCounts);
  return tables;
}

ValueSampler::ValueSampler(const Distribution& distribution, Stream& stream)
    : distribution_(distribution),
      stream_(stream),
      tables_(fine_tables()),
      next_arrival_(standard_exponential(stream)) {}

double ValueSampler::screened(double mean, double chance) {
  const double tail = stream_.uniform() * chance;
  if (distribution_.family == Family::bernoulli) {
    return static_cast<double>(tail < mean);
  }
  if (can_invert(mean)) {
    return invert(mean, tail);
  }
  if (tail >= chance_of_any(distribution_.hazard(mean))) {
    return 0.0;
  }
  double value = 0.0;
  while (value == 0.0) {
    value = (*this)(mean);
  }
  return value;
}

double ValueSampler::large_poisson(double mean) {
  if (!(mean <= kLargestRandomMean)) {
    return std::round(mean);
  }
  if (mean > kLargestCoarseMean) {
    return static_cast<double>(
        boost::random::poisson_distribution<std::int64_t, double>(mean)(stream_));
  }
  static const AliasTables coarse = tabulate(kLargestFineMean, kLargestCoarseMean, kCoarseCounts);
  const int step = static_cast<int>(mean / kLargestFineMean);
  const int whole = step * kLargestFineMean;
  return first_count(whole, kCoarseCounts) + coarse.draw(step, stream_()) + poisson(mean - whole);
}

double ValueSampler::other(double mean) {
  switch (distribution_.family) {
    case Family::gaussian:
      return boost::random::normal_distribution<double>(
          mean, std::sqrt(distribution_.dispersion))(stream_);
    case Family::exponential:
      return mean * standard_exponential(stream_);
    case Family::gamma:
      // A tiny shape can underflow to zero, which would read as an absent link.
      return std::max(mean * unit_gamma(), std::numeric_limits<double>::min());
    default:
      return can_invert(mean) ? invert(mean, stream_.uniform()) : compound(mean);
  }
}

double ValueSampler::compound(double mean) {
  if (distribution_.family == Family::negative_binomial) {
    return poisson(mean * unit_gamma());
  }
  const double chance = std::min(mean / distribution_.trials, 1.0);
  return boost::random::binomial_distribution<int, double>(distribution_.trials, chance)(stream_);
}

double ValueSampler::unit_gamma() {
  const double shape = distribution_.dispersion;
  return boost::random::gamma_distribution<double>(shape)(stream_) / shape;
}

bool ValueSampler::can_invert(double mean) const {
  if (distribution_.family == Family::binomial && 2.0 * mean > distribution_.trials) {
    return false;
  }
  return distribution_.is_count() && mean <= kLargestInvertedMean;
}

// Lays the counts 1, 2, ... along [0, P(value > 0)) and returns the one at `tail`, or 0 beyond
// them. The three count laws share the recursion p(k) = p(k - 1) (a + b / k).
double ValueSampler::invert(double mean, double tail) const {
  // A count is above 0 with a probability of at most its mean.
  const double nonzero = tail >= mean ? 0.0 : chance_of_any(distribution_.hazard(mean));
  if (tail >= nonzero) {
    return 0.0;
  }
  double a = 0.0;
  double b = mean;
  if (distribution_.family == Family::negative_binomial) {
    a = mean / (mean + distribution_.dispersion);
    b = (distribution_.dispersion - 1.0) * a;
  } else if (distribution_.family == Family::binomial) {
    a = -mean / (distribution_.trials - mean);
    b = -(distribution_.trials + 1.0) * a;
  }
  double probability = (1.0 - nonzero) * (a + b);
  double count = 1.0;
  while (tail >= probability) {
    tail -= probability;
    probability *= a + b / (count + 1.0);
    if (probability <= 1e-17 * tail) {
      break;  // Only rounding is left.
    }
    count += 1.0;
  }
  return count;
}

}  // namespace exchnet::simulate
