// Indices that compare every two nodes of a side, found from the pairs that share a partner.
#pragma once

#include "core/base/executor.h"
#include "core/index/survey.h"

namespace exchnet::index {

// Each is a sum over the pairs of one side's nodes.
struct Overlap {
  double pairs = 0;
  double nested = 0;        // the share of the poorer node's partners that the richer has
  double dominated = 0;     // the same, of the partners that the richer visits more often
  double similarity = 0;    // Morisita and Horn's
  double checkerboard = 0;  // the product of the partners that each has and the other lacks
};

// Takes time in proportion to the squared degrees of the other side, and memory to the nodes.
Overlap overlap(const Web& web, int side, Executor& executor);

}  // namespace exchnet::index
