// Dyads are sampled at a rate for each pair of blocks.
#pragma once

#include "core/design/ignorable.h"

namespace exchnet::design {

struct BlockDyad : Ignorable {
  static constexpr const char* kName = "block-dyad";
  static constexpr Ratio kRate{family::kSeen, family::kAll};

  static std::vector<family::Role> roles() { return {kRate.top, kRate.bottom}; }
  static std::vector<Ratio> ratios() { return {kRate}; }

  static double fit(const ValueModel& values, const PairStatistics& sums,
                    const Nuisance& nuisance) {
    return Ignorable::fit(values, sums, nuisance) +
           family::share_fit(sums[kRate.top], sums[kRate.bottom]);
  }

  static PairStatistics slopes(const ValueModel& values, const PairStatistics& sums,
                               const Nuisance& nuisance, double prior) {
    PairStatistics slopes = Ignorable::slopes(values, sums, nuisance, prior);
    family::add_share_slopes(sums, kRate, prior, slopes);
    return slopes;
  }

  static double penalty(const Extent& extent) { return extent.pairs * std::log(extent.dyads); }
};

}  // namespace exchnet::design
