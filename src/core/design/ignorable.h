// What a sampling design is: it turns the likelihood of the observed values into that of the values
// and the mask. An ignorable one changes nothing; the others derive from it.
#pragma once

#include "core/base/executor.h"
#include "core/family/value_model.h"

namespace exchnet::sbm {
struct Relation;
class Memberships;
}  // namespace exchnet::sbm

namespace exchnet::design {

using family::NamedValues;
using family::PairStatistics;
using family::Ratio;
using family::ValueModel;

// The parameters that all block pairs share.
struct Nuisance {
  double dispersion = 1;                     // the family's
  std::array<double, 2> sampling{0.5, 0.5};  // the design's
};

// What a design's parameters are counted against.
struct Extent {
  double pairs = 0;  // of blocks
  double dyads = 0;  // observed or not
  int sides = 1;
  std::array<int, 2> blocks{};  // of each side
  std::array<Index, 2> nodes{};
};

// What a design finds once the memberships have converged.
struct Findings {
  NamedValues shared;  // its parameters
  NamedValues pairs;   // a value for each ordered pair of blocks, by columns
  double gain = 0;     // in the bound
};

struct Ignorable {
  static constexpr const char* kName = "ignorable";

  // With 2, the sampled nodes have block proportions of their own.
  static constexpr int kNodeClasses = 1;

  // The sums that it reads, and the ratios of them that can tell blocks apart.
  static std::vector<family::Role> roles() { return {}; }
  static std::vector<Ratio> ratios() { return {}; }

  // Each is what ValueModel's is.
  static double mean(const ValueModel& values, const PairStatistics& sums,
                     const Nuisance& /*nuisance*/) {
    return values.mean(sums);
  }
  static double fit(const ValueModel& values, const PairStatistics& sums,
                    const Nuisance& nuisance) {
    return values.fit(sums, nuisance.dispersion);
  }
  static double constant(const ValueModel& values, const Nuisance& nuisance) {
    return values.constant(nuisance.dispersion);
  }
  static PairStatistics slopes(const ValueModel& values, const PairStatistics& sums,
                               const Nuisance& nuisance, double prior) {
    return values.slopes(sums, nuisance.dispersion, prior);
  }

  static bool has_nuisance(const ValueModel& values) { return values.has_dispersion(); }
  static Nuisance fit_nuisance(const ValueModel& values, const std::vector<PairStatistics>& pairs,
                               double weight, const Nuisance& start) {
    return {values.best_dispersion(pairs, weight, start.dispersion)};
  }

  // Twice what its parameters take from the ICL.
  static double penalty(const Extent& /*extent*/) { return 0; }

  static Findings conclude(const sbm::Relation& /*relation*/,
                           const sbm::Memberships& /*memberships*/, const Nuisance& /*nuisance*/,
                           Executor& /*executor*/) {
    return {};
  }
};

}  // namespace exchnet::design
