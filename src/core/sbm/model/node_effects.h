// A regression of the dyads on their covariates, with a normal random effect for each node.
#pragma once

#include "core/sbm/model/dyads.h"

namespace exchnet::sbm {

// What the blocks add to each dyad's level.
struct BlockOffsets {
  SideLabels labels;
  Blocks blocks{};
  std::vector<double> levels;  // of the ordered pairs, by columns
};

// All is on the scale of the link function. The matrices are by columns.
struct NodeRegression {
  double intercept = 0;
  NodeValues nodes;  // at each end
  std::array<double, 2> variances{};
  std::vector<double> effects;
  std::vector<double> covariance;  // of the effects, by the model
  std::vector<double> clustered;   // by a sandwich in which dyads that share a node are dependent
};

// The estimates are the mode given the variances, which maximise a Laplace approximation. Without
// dyads the likelihood is the Poisson's, and time is in proportion to the nodes and the links.
NodeRegression regress_on_nodes(const Relation& relation, const BlockOffsets& offsets,
                                Executor& executor);

}  // namespace exchnet::sbm
