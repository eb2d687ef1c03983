// What the interval of F2 or G2 needs to know about one side's nodes.
#pragma once

#include "core/base/types.h"

namespace exchnet::resample {

// The largest node weights, as shares of their total.
struct Tail {
  Index nodes = 0;             // those that have a weight
  double largest = 0.0;        // the largest share
  double concentration = 0.0;  // the sum of the squared shares
  double index = 0.0;          // Hill's tail index, from the largest sqrt(nodes) weights
};

// Weights are 0 or more. NaN marks a node that was never observed, which is left out.
Tail summarise_tail(const double* weights, Index count);

// The jackknife variance of the logarithm of an estimate, from its leave-one-out values.
// It is NaN unless they are all positive.
double log_jackknife_variance(const double* values, Index count);

}  // namespace exchnet::resample
