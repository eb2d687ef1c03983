#include "core/design/double_standard.h"

#include "core/design/censored.h"

namespace exchnet::design {
namespace {

using family::kAll;
using family::kExposure;
using family::kNone;
using family::kValue;
using family::weighted_log;

double zero_rate(const Nuisance& nuisance) { return nuisance.sampling[0]; }
double one_rate(const Nuisance& nuisance) { return nuisance.sampling[1]; }
Nuisance with_rates(double zero, double one) { return {1, {zero, one}}; }

double unseen_chance(double p, const Nuisance& nuisance) {
  return (1 - zero_rate(nuisance)) * (1 - p) + (1 - one_rate(nuisance)) * p;
}

double link_chance(const PairStatistics& sums, const Nuisance& nuisance, double prior) {
  return censored_probability(
      std::max(sums[kValue], 0.0) + prior, std::max(sums[kExposure] - sums[kValue], 0.0) + prior,
      std::max(sums[kAll] - sums[kExposure], 0.0), 1 - zero_rate(nuisance), 1 - one_rate(nuisance));
}

}  // namespace

double DoubleStandard::mean(const ValueModel& values, const PairStatistics& sums,
                            const Nuisance& nuisance) {
  return link_chance(values.summary.or_average(sums), nuisance, 0);
}

double DoubleStandard::fit(const ValueModel& /*values*/, const PairStatistics& sums,
                           const Nuisance& nuisance) {
  const double p = link_chance(sums, nuisance, 0);
  return weighted_log(sums[kValue], p) + weighted_log(sums[kExposure] - sums[kValue], 1 - p) +
         weighted_log(sums[kAll] - sums[kExposure], unseen_chance(p, nuisance));
}

double DoubleStandard::constant(const ValueModel& values, const Nuisance& nuisance) {
  const family::ValueSummary& summary = values.summary;
  return weighted_log(summary.links, one_rate(nuisance)) +
         weighted_log(summary.dyads - summary.links, zero_rate(nuisance));
}

PairStatistics DoubleStandard::slopes(const ValueModel& /*values*/, const PairStatistics& sums,
                                      const Nuisance& nuisance, double prior) {
  const double p = std::clamp(link_chance(sums, nuisance, prior), 1e-300, 1 - 1e-15);
  PairStatistics slopes{};
  slopes[kAll] = std::log(unseen_chance(p, nuisance));
  slopes[kValue] = std::log(p / (1 - p));
  slopes[kExposure] = std::log1p(-p) - slopes[kAll];
  return slopes;
}

Nuisance DoubleStandard::fit_nuisance(const ValueModel& values,
                                      const std::vector<PairStatistics>& pairs, double weight,
                                      const Nuisance& start) {
  if (pairs.size() == 1) {
    // One block cannot tell the two rates apart.
    const double rate = std::min(pairs[0][kExposure] / pairs[0][kAll], 1 - kNone);
    return with_rates(rate, rate);
  }
  const auto objective = [&](const Nuisance& trial) {
    double total = 0;
    for (const PairStatistics& sums : pairs) total += fit(values, sums, trial);
    return weight * total + constant(values, trial);
  };
  const auto best_zero_rate = [&](double one) {
    return maximise([&](double x) { return objective(with_rates(x, one)); }, kNone, 1 - kNone);
  };
  const double one =
      maximise([&](double x) { return best_zero_rate(x).second; }, kNone, 1 - kNone).first;
  const Nuisance best = with_rates(best_zero_rate(one).first, one);
  return objective(best) >= objective(start) ? best : start;
}

Findings DoubleStandard::conclude(const sbm::Relation& /*relation*/,
                                  const sbm::Memberships& /*memberships*/, const Nuisance& nuisance,
                                  Executor& /*executor*/) {
  return {{{"zero", {zero_rate(nuisance)}}, {"one", {one_rate(nuisance)}}}, {}};
}

}  // namespace exchnet::design
