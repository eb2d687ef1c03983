// Zeros among weights. Each block pair has a second parameter: the chance of a weight.
#pragma once

#include <algorithm>
#include <limits>

#include "core/family/defaults.h"

namespace exchnet::family {

// Such a family's level, and its draw(), are those of the weights.
struct TwoPart : Defaults {
  static constexpr int kPairParameters = 2;

  static std::vector<Ratio> ratios() { return {{kValue, kPositive}, {kPositive, kExposure}}; }

  static double other_fit(const PairStatistics& sums) {
    return share_fit(sums[kPositive], sums[kExposure]);
  }

  static void add_other_slopes(const PairStatistics& sums, double prior, PairStatistics& slopes) {
    add_share_slopes(sums, {kPositive, kExposure}, prior, slopes);
  }

  static void report(const PairStatistics& sums, NamedValues& parameters) {
    parameters["presence"].push_back(
        sums[kPositive] > kNone ? std::min(sums[kPositive] / sums[kExposure], 1.0) : 0);
  }

 protected:
  // A drawn weight can underflow to zero, which would read as an absent link.
  static double above_zero(double weight) {
    return std::max(weight, std::numeric_limits<double>::min());
  }
};

}  // namespace exchnet::family
