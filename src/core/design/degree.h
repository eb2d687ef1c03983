// A node is sampled with probability logistic(intercept + slope * its degree).
#pragma once

#include "core/design/ignorable.h"

namespace exchnet::design {

struct Degree : Ignorable {
  static constexpr const char* kName = "degree";

  static double penalty(const Extent& extent) {
    return 2 * std::log(extent.nodes[0] + (extent.sides - 1.0) * extent.nodes[1]);
  }

  // Corrects the block `means` for the design, with the memberships held still: a node's being
  // sampled says little about its block that its observed dyads have not said. Also finds the
  // `unseen_means`, the `intercept` and the `slope`.
  static Findings conclude(const sbm::Relation& relation, const sbm::Memberships& memberships,
                           const Nuisance& nuisance, Executor& executor);
};

}  // namespace exchnet::design
