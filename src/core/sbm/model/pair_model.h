// The log-likelihood of a block pair under a family and a design, from a few sums over its dyads.
#pragma once

#include "core/design/designs.h"

namespace exchnet::sbm {

using design::Nuisance;
using family::kAll;
using family::kExposure;
using family::kPositive;
using family::kRoles;
using family::kSeen;
using family::kValue;
using family::PairStatistics;
using family::Ratio;
using family::Role;
using family::x_log_x;

struct PairModel {
  family::ValueModel values;
  design::Design design;
  bool working = false;  // an approximation: the dispersion is given, and constants are left out

  std::vector<Role> roles() const;
  std::vector<Ratio> ratios() const;
  int node_classes() const {
    return std::visit([](auto own) { return own.kNodeClasses; }, design);
  }

  // The mean of the family's statistic, for a unit of exposure.
  double mean(const PairStatistics& sums, const Nuisance& nuisance) const;

  // The log-likelihood at the pair's best parameters, less constant(), and its slopes in the sums.
  double fit(const PairStatistics& sums, const Nuisance& nuisance) const;
  double constant(const Nuisance& nuisance) const;
  PairStatistics slopes(const PairStatistics& sums, const Nuisance& nuisance, double prior) const;

  // The best shared parameters for all ordered `pairs`, each of which counts `weight`.
  bool has_nuisance() const;
  Nuisance fit_nuisance(const std::vector<PairStatistics>& pairs, double weight,
                        const Nuisance& start) const;
};

}  // namespace exchnet::sbm
