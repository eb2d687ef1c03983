// Zeros and ones are sampled at different rates, so a dyad is a seen 1, a seen 0 or unseen.
#pragma once

#include "core/design/ignorable.h"

namespace exchnet::design {

struct DoubleStandard : Ignorable {
  static constexpr const char* kName = "double-standard";

  static std::vector<family::Role> roles() { return {family::kAll}; }

  static double mean(const ValueModel& values, const PairStatistics& sums,
                     const Nuisance& nuisance);
  static double fit(const ValueModel& values, const PairStatistics& sums, const Nuisance& nuisance);
  static double constant(const ValueModel& values, const Nuisance& nuisance);
  static PairStatistics slopes(const ValueModel& values, const PairStatistics& sums,
                               const Nuisance& nuisance, double prior);

  static bool has_nuisance(const ValueModel& /*values*/) { return true; }
  static Nuisance fit_nuisance(const ValueModel& values, const std::vector<PairStatistics>& pairs,
                               double weight, const Nuisance& start);

  static double penalty(const Extent& extent) {
    return std::min(extent.pairs, 2.0) * std::log(extent.dyads);
  }

  static Findings conclude(const sbm::Relation& relation, const sbm::Memberships& memberships,
                           const Nuisance& nuisance, Executor& executor);
};

}  // namespace exchnet::design
