// What a family is. It derives from Defaults, replaces what differs, and adds:
//
//   kName                      its name in R
//   mean(sums, summary)        a block pair's best mean of the statistic, for a unit of exposure
//   variance(mean, dispersion) of the statistic, by which the search weighs residuals
//   fit(sums, summary, dispersion)
//                              the pair's log-likelihood at that mean, less constant()
//   add_slopes(sums, summary, dispersion, prior, slopes)
//                              the log-likelihood is linear in the sums: its slopes at that mean.
//                              `prior` is a count of imagined links, which keeps them finite
//   find_terms(dyad, linear, rate, dispersion, terms)
//                              one dyad's log-likelihood; `rate` is exp(`linear`)
//   linearise(dyad, at)        what the dyad adds to the sums of a model without dyad terms that
//                              has the same score at `at`
//   draw(mean, law, noise)     a random value
#pragma once

#include <functional>

#include "core/base/maths.h"
#include "core/base/vectors.h"
#include "core/family/noise.h"
#include "core/family/sums.h"

namespace exchnet::family {

// The law of a dyad's value, all but its family and its mean.
struct Law {
  double dispersion = 1;
  int trials = 1;
};

struct Dyad {
  double value;
  double trials;
  double effort;
};

// One dyad's log-likelihood in four block pairs, less constant().
struct Terms {
  Pack value{};
  Pack slope{};      // in the level
  Pack curvature{};  // minus the second derivative
};

// Where a dyad's term is linearised.
struct Tangent {
  double rate;    // exp(its pair's level)
  double offset;  // its own part of the linear predictor
  double scale;   // exp(offset)
  double dispersion;
};

// What a dyad adds to the two sums of a ratio.
struct Contribution {
  double top = 0;
  double bottom = 0;
};

struct Range {
  double least;
  double most;
};

// The sum of the pairs' fit(), at a dispersion.
using PairsFit = std::function<double(double)>;

struct Defaults {
  static constexpr bool kDispersed = false;  // all block pairs share a dispersion
  static constexpr bool kAdditive = false;   // effort multiplies the level, which covariates add to
  static constexpr bool kQuadratic = false;  // a dyad's log-likelihood is a parabola in the level
  static constexpr bool kCounts = false;     // see counts.h
  static constexpr bool kDivisible = false;  // values are their total, thrown at the dyads
  static constexpr int kPairParameters = 1;  // the level, and those of report()

  // What is summed of a value that is not 0.
  static double statistic(double value) { return value; }

  // From mean() to the level, which covariates add to.
  static double link(double mean) { return std::log(mean); }

  // From that level to the link of the mean value.
  static double level_offset(double /*dispersion*/) { return 0; }

  // Adds a link that counts `weight` to `base`, `logs` and `histogram`, where they are needed.
  static void summarise(const Dyad& /*link*/, double /*weight*/, ValueSummary& /*summary*/) {}

  // The part of the log-likelihood that the labels do not change, besides `base`.
  static double constant(const ValueSummary& /*summary*/, double /*dispersion*/) { return 0; }

  static std::vector<Ratio> ratios() { return {{kValue, kExposure}}; }

  // A pair's other parameters, on which covariates do not act: their part of fit() and of
  // add_slopes(), and their values, appended by name.
  static double other_fit(const PairStatistics& /*sums*/) { return 0; }
  static void add_other_slopes(const PairStatistics& /*sums*/, double /*prior*/,
                               PairStatistics& /*slopes*/) {}
  static void report(const PairStatistics& /*sums*/, NamedValues& /*parameters*/) {}

  // With dyad terms, a level starts at the log of the ratio of these sums.
  static Contribution start(const Dyad& /*dyad*/, double /*scale*/) { return {}; }

  static double first_dispersion(const ValueSummary& /*summary*/) { return 1; }
  static Range dispersion_range(double /*first*/) { return {1e-4, 1e6}; }

  // `total` is `pairs` plus constant().
  static double best_dispersion(const PairsFit& /*pairs*/, const PairsFit& total,
                                const ValueSummary& /*summary*/, double start) {
    const Range range = dispersion_range(start);
    const auto at = [&](double x) { return total(std::exp(x)); };
    const auto [found, value] = maximise(at, std::log(range.least), std::log(range.most));
    return value >= total(start) ? std::exp(found) : start;
  }

  // -log P(value = 0), which grows with the mean.
  static double hazard(double /*mean*/, const Law& /*law*/) { return HUGE_VAL; }
};

}  // namespace exchnet::family
