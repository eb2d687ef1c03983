// The sums that a block pair's log-likelihood is a function of, and its common pieces.
#pragma once

#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

namespace exchnet::family {

// What is summed: the family's statistic, exposure, values above 0, observed dyads, and all dyads.
// A dyad's exposure is its number of trials in a family that has them, and otherwise its effort.
enum Role : int { kValue, kExposure, kPositive, kSeen, kAll, kRoles };
using PairStatistics = std::array<double, kRoles>;

// Two sums in whose ratio blocks can differ.
struct Ratio {
  Role top;
  Role bottom;
};

using NamedValues = std::map<std::string, std::vector<double>>;

// Running sums drift by rounding, so one this small is taken for 0.
constexpr double kNone = 1e-10;

// What the log-likelihood needs of the observed values, whatever the labels.
struct ValueSummary {
  double dyads = 0;
  double links = 0;
  double squares = 0;                  // of the statistic; 0 if each dyad's term holds its own
  double least_link = HUGE_VAL;        // the smallest statistic of a link, in size
  double logs = 0;                     // over the links
  double base = 0;                     // the terms that hold no parameter
  std::map<double, double> histogram;  // the count of each value
  PairStatistics average{};            // of an observed dyad

  // Takes in the values of another network.
  void absorb(const ValueSummary& other);

  bool is_unexposed(const PairStatistics& sums) const {
    return !(sums[kExposure] > kNone * average[kExposure]);
  }

  // An average dyad stands in for a block pair that has none.
  const PairStatistics& or_average(const PairStatistics& sums) const {
    return is_unexposed(sums) ? average : sums;
  }
};

inline double weighted_log(double weight, double x) {
  return weight > kNone && x > 0 ? weight * std::log(x) : 0;
}

// log1p() takes three times as long as log(), and matters only near 0, where a series serves.
inline double log_of_one_plus(double x) {
  if (std::abs(x) >= 1e-3) return std::log(1 + x);
  return x * (1 - x * (1.0 / 2 - x * (1.0 / 3 - x * (1.0 / 4 - x * (1.0 / 5)))));
}

double x_log_x(double x);

// The highest log-likelihood of `hits` successes in `trials`.
double share_fit(double hits, double trials);

// Adds the slopes of that log-likelihood in the two sums, with `prior` imagined hits and misses.
void add_share_slopes(const PairStatistics& sums, Ratio share, double prior,
                      PairStatistics& slopes);

}  // namespace exchnet::family
