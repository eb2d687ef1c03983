// Degree sampling: a node is sampled with probability logistic(intercept + slope * its degree).
#pragma once

#include "core/sbm/em/memberships.h"

namespace exchnet::sbm {

struct DegreeSampling {
  std::array<double, 2> coefficients{};
  std::vector<double> means;         // of the ordered pairs, by columns
  std::vector<double> unseen_means;  // the same, among the dyads that were not observed
  double gain = 0;                   // in the bound, over that of the observed dyads alone
};

// Corrects the block means for the design, with the memberships held still: a node's being sampled
// says little about its block that its observed dyads have not said.
DegreeSampling fit_degree_sampling(const Problem& problem, const Memberships& memberships,
                                   Executor& executor);

}  // namespace exchnet::sbm
