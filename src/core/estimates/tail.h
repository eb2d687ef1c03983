// The far ends of a statistic's influences, from which the next record is foretold.
#pragma once

#include "core/estimates/jackknife.h"

namespace exchnet::estimates {

// A node's influence is what adding one like it would add to the estimate. One end of the
// influences is measured from the other end, so that a tail has the same index wherever it lies.
struct Tail {
  double span = 0.0;    // from the other end to this one
  double origin = 0.0;  // the other end, as a distance from the mean
  double index = 0.0;   // Hill's, from the square root of the nodes
};

// The end that raises the estimate if `upper`, and otherwise the one that lowers it. All NaN if a
// value is not finite.
Tail influence_tail(const Deleted& deleted, bool upper);

// The jackknife variance, and half of the variance of that: never less than for normal values.
struct VarianceNoise {
  double variance = 0.0;
  double noise = 0.0;
};

VarianceNoise variance_noise(const Deleted& deleted);

}  // namespace exchnet::estimates
