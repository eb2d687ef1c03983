// Quantities of single nodes that a block model needs before it is fitted.
#pragma once

#include "core/sbm/em/em.h"

namespace exchnet::sbm {

// The number of observed dyads of each row and column.
NodeValues count_observed(const Network& network);

// Node effects for degree correction: with one block, and the effects as effort, each node's
// expected total is its observed one. They average 1 at each end. With dyads they multiply the odds
// of a trial, and otherwise the mean.
NodeValues fit_node_effects(const Model& model, Executor& executor);

}  // namespace exchnet::sbm
