#include "core/sbm/model/family.h"

#include <algorithm>
#include <boost/math/constants/constants.hpp>
#include <cmath>

#include "core/base/maths.h"

namespace exchnet::sbm {
namespace {

// Running sums drift by rounding, so one this small is taken for 0.
constexpr double kNone = 1e-10;
constexpr int kTabled = 1 << 14;

const std::vector<double> kXLogX = [] {
  std::vector<double> table(kTabled, 0.0);
  for (int x = 2; x < kTabled; ++x) table[x] = x * std::log(x);
  return table;
}();

bool is_tabled(double x) { return x >= 0 && x < kTabled && static_cast<int>(x) == x; }

double weighted_log(double weight, double x) {
  return weight > kNone && x > 0 ? weight * std::log(x) : 0;
}

void add_binomial_slopes(PairStatistics& slopes, const PairStatistics& sums, Role hit, Role trial,
                         double prior) {
  const double hits = std::max(sums[hit], 0.0) + prior;
  const double misses = std::max(sums[trial] - sums[hit], 0.0) + prior;
  slopes[hit] += std::log(hits / misses);
  slopes[trial] -= std::log1p(hits / misses);
}

// A dyad is a seen 1, a seen 0 or unseen; this is the chance of the last.
double unseen_chance(double p, const Nuisance& nuisance) {
  return (1 - nuisance.zero_rate) * (1 - p) + (1 - nuisance.one_rate) * p;
}

double double_standard_mean(const PairStatistics& sums, const Nuisance& nuisance, double prior) {
  return censored_probability(
      std::max(sums[kValue], 0.0) + prior, std::max(sums[kExposure] - sums[kValue], 0.0) + prior,
      std::max(sums[kAll] - sums[kExposure], 0.0), 1 - nuisance.zero_rate, 1 - nuisance.one_rate);
}

}  // namespace

double x_log_x(double x) { return is_tabled(x) ? kXLogX[static_cast<int>(x)] : weighted_log(x, x); }

double binomial_fit(double hits, double trials) {
  if (hits <= kNone || trials - hits <= kNone) return 0;
  if (is_tabled(trials) && is_tabled(hits)) {
    return kXLogX[static_cast<int>(hits)] + kXLogX[static_cast<int>(trials - hits)] -
           kXLogX[static_cast<int>(trials)];
  }
  const double p = hits / trials;
  return hits * std::log(p) + (trials - hits) * (p < 1e-3 ? std::log1p(-p) : std::log(1 - p));
}

double censored_probability(double ones, double zeros, double unseen, double if_zero,
                            double if_one) {
  // The score is a quadratic in p; each branch is the form of its root that does not cancel.
  const double gap = if_one - if_zero;
  const double square = -gap * (ones + zeros + unseen);
  const double linear = gap * (ones + unseen) - if_zero * (ones + zeros);
  const double root = std::sqrt(std::max(linear * linear - 4 * square * ones * if_zero, 0.0));
  if (linear < 0) return std::min(2 * ones * if_zero / (root - linear), 1.0);
  return square < 0 ? std::min((linear + root) / (-2 * square), 1.0) : 0.5;
}

std::vector<Role> PairModel::roles() const {
  std::vector<Role> used{kValue, kExposure};
  if (family == Family::hurdle) used.push_back(kPositive);
  if (design == Design::block_dyad) used.push_back(kSeen);
  if (design == Design::block_dyad || design == Design::double_standard) used.push_back(kAll);
  return used;
}

bool PairModel::has_dispersion() const {
  return family == Family::negative_binomial || family == Family::gaussian ||
         family == Family::hurdle;
}

bool PairModel::has_nuisance() const {
  return values && !working && (has_dispersion() || design == Design::double_standard);
}

const PairStatistics& PairModel::or_average(const PairStatistics& sums) const {
  return sums[kExposure] > kNone * average[kExposure] ? sums : average;
}

double PairModel::mean(const PairStatistics& sums, const Nuisance& nuisance) const {
  const PairStatistics& own = or_average(sums);
  if (design == Design::double_standard) return double_standard_mean(own, nuisance, 0);
  if (family == Family::hurdle) {
    const PairStatistics& linked = own[kPositive] > kNone ? own : average;
    return std::max(linked[kValue] / linked[kPositive], summary.least_link);
  }
  const double ratio = own[kValue] / own[kExposure];
  if (family == Family::gaussian) return ratio;
  if (family == Family::exponential) return std::max(ratio, summary.least_link);
  if (own[kValue] <= kNone) return 0;
  return family == Family::binomial ? std::min(ratio, 1.0) : ratio;
}

double PairModel::presence(const PairStatistics& sums) const {
  const PairStatistics& own = or_average(sums);
  return own[kPositive] > kNone ? std::min(own[kPositive] / own[kExposure], 1.0) : 0;
}

double PairModel::variance(double mean, const Nuisance& nuisance) const {
  switch (family) {
    case Family::binomial:
      return mean * (1 - mean);
    case Family::poisson:
      return mean;
    case Family::negative_binomial:
      return mean + mean * mean / nuisance.dispersion;
    case Family::gaussian:
      return nuisance.dispersion;
    default:
      return mean * mean;
  }
}

double PairModel::value_fit(const PairStatistics& sums, const Nuisance& nuisance) const {
  const double total = sums[kValue];
  const double exposure = sums[kExposure];
  if (design == Design::double_standard) {
    const double p = double_standard_mean(sums, nuisance, 0);
    return weighted_log(total, p) + weighted_log(exposure - total, 1 - p) +
           weighted_log(sums[kAll] - exposure, unseen_chance(p, nuisance));
  }
  if (family == Family::binomial) return binomial_fit(total, exposure);
  if (exposure <= kNone * average[kExposure]) return 0;
  const double shared = nuisance.dispersion;
  switch (family) {
    case Family::poisson:
      return weighted_log(total, total / exposure) - total;
    case Family::negative_binomial:
      if (total <= kNone) return 0;
      return total * std::log(total / exposure) -
             (total + exposure * shared) * std::log1p(total / (exposure * shared));
    case Family::gaussian:
      return total * total / (2 * exposure * shared);
    case Family::exponential:
      return -exposure * (std::log(mean(sums, nuisance)) + 1);
    default:
      return -shared * sums[kPositive] * (std::log(mean(sums, nuisance)) + 1);
  }
}

double PairModel::fit(const PairStatistics& sums, const Nuisance& nuisance) const {
  double total = values ? value_fit(sums, nuisance) : 0;
  if (family == Family::hurdle) total += binomial_fit(sums[kPositive], sums[kExposure]);
  if (design == Design::block_dyad) total += binomial_fit(sums[kSeen], sums[kAll]);
  return total;
}

double PairModel::constant(const Nuisance& nuisance) const {
  if (working) return 0;
  const double shared = nuisance.dispersion;
  double total = summary.base;
  if (design == Design::double_standard) {
    total += weighted_log(summary.links, nuisance.one_rate) +
             weighted_log(summary.dyads - summary.links, nuisance.zero_rate);
  } else if (family == Family::negative_binomial) {
    total -= summary.links * log_gamma(shared);
    for (const auto& [value, count] : summary.histogram) {
      total += count * (log_gamma(value + shared) - value * std::log(shared));
    }
  } else if (family == Family::gaussian) {
    total -= summary.dyads / 2 * std::log(boost::math::constants::two_pi<double>() * shared);
    if (values) total -= summary.squares / (2 * shared);
  } else if (family == Family::hurdle) {
    total += summary.links * (shared * std::log(shared) - log_gamma(shared)) +
             (shared - 1) * summary.logs;
  }
  return total;
}

PairStatistics PairModel::slopes(const PairStatistics& sums, const Nuisance& nuisance,
                                 double prior) const {
  PairStatistics result{};
  const PairStatistics& own = or_average(sums);
  const double shared = nuisance.dispersion;
  if (design == Design::block_dyad) add_binomial_slopes(result, sums, kSeen, kAll, prior);
  if (family == Family::hurdle) add_binomial_slopes(result, own, kPositive, kExposure, prior);
  if (!values) return result;
  if (design == Design::double_standard) {
    const double p = std::clamp(double_standard_mean(sums, nuisance, prior), 1e-300, 1 - 1e-15);
    result[kAll] = std::log(unseen_chance(p, nuisance));
    result[kValue] = std::log(p / (1 - p));
    result[kExposure] = std::log1p(-p) - result[kAll];
  } else if (family == Family::binomial) {
    add_binomial_slopes(result, own, kValue, kExposure, prior);
  } else if (family == Family::poisson || family == Family::negative_binomial) {
    const double rate = (std::max(own[kValue], 0.0) + prior) / own[kExposure];
    const double excess = family == Family::poisson ? 0 : std::log1p(rate / shared);
    result[kValue] = std::log(rate) - excess;
    result[kExposure] = family == Family::poisson ? -rate : -shared * excess;
  } else if (family == Family::gaussian) {
    const double level = mean(own, nuisance);
    result[kValue] = level / shared;
    result[kExposure] = -level * level / (2 * shared);
  } else {
    const bool hurdle = family == Family::hurdle;
    const double level = mean(own, nuisance);
    result[kValue] = -(hurdle ? shared : 1) / level;
    result[hurdle ? kPositive : kExposure] -= (hurdle ? shared : 1) * std::log(level);
  }
  return result;
}

Nuisance PairModel::fit_nuisance(const std::vector<PairStatistics>& pairs, double weight,
                                 const Nuisance& start) const {
  if (!has_nuisance()) return start;
  const auto explained = [&](const Nuisance& nuisance) {
    double total = 0;
    for (const PairStatistics& sums : pairs) total += value_fit(sums, nuisance);
    return weight * total;
  };
  const auto objective = [&](const Nuisance& trial) { return explained(trial) + constant(trial); };
  Nuisance best;
  if (family == Family::gaussian) {
    // Values that the blocks fit exactly would have an infinite likelihood.
    const double residual = summary.squares - 2 * explained(best);
    best.dispersion = std::max(residual, 1e-9 * summary.squares) / summary.dyads;
    return best;
  }
  if (design != Design::double_standard) {
    const auto at = [&](double x) { return objective({std::exp(x)}); };
    best.dispersion = std::exp(maximise(at, std::log(kLeastShape), std::log(kMostShape)).first);
  } else if (pairs.size() == 1) {
    // One block cannot tell the two rates apart.
    best.zero_rate = best.one_rate = std::min(pairs[0][kExposure] / pairs[0][kAll], 1 - kNone);
    return best;
  } else {
    const auto best_zero_rate = [&](double one_rate) {
      return maximise([&](double x) { return objective({1, x, one_rate}); }, kNone, 1 - kNone);
    };
    best.one_rate =
        maximise([&](double x) { return best_zero_rate(x).second; }, kNone, 1 - kNone).first;
    best.zero_rate = best_zero_rate(best.one_rate).first;
  }
  return objective(best) >= objective(start) ? best : start;
}

}  // namespace exchnet::sbm
