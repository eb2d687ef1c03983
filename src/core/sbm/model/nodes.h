// Quantities of single nodes that a block model needs before it is fitted.
#pragma once

#include "core/sbm/model/relation.h"

namespace exchnet::sbm {

// The number of observed dyads of each row and column.
NodeValues count_observed(const Network& network);

// The sum of a layer over the dyads of each row and column.
NodeValues node_sums(const Relation& relation, Role role);

}  // namespace exchnet::sbm
