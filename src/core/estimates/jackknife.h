// Variances from leave-one-out values.
#pragma once

#include <vector>

#include "core/base/types.h"

namespace exchnet::estimates {

// The jackknife covariance of `terms` estimates. `values` is column-major, with a row for each
// deleted node. It is NaN for a term with a value that is not finite, and for fewer than two nodes.
std::vector<double> jackknife_covariance(const double* values, Index nodes, Index terms);

// One of the independent sources of a covariance.
struct CovariancePart {
  const double* covariance = nullptr;
  std::vector<double> df;  // one for all the terms, or one for each
};

struct Covariance {
  std::vector<double> total;
  std::vector<double> df;  // Satterthwaite's, for each term
};

Covariance add_parts(const std::vector<CovariancePart>& parts, Index terms);

// One term's leave-one-out values over one side.
struct Deleted {
  const double* values = nullptr;
  Index nodes = 0;
};

// A positive statistic of one side's weights, and that side's nodes. NaN marks a node that was
// never observed.
struct SideMoment {
  double estimate = 0.0;
  Deleted own;
  Deleted other;
  const double* mean = nullptr;    // of each node's rates
  const double* square = nullptr;  // the mean of their squares
};

// The sums over nodes that an interval rule needs. A weight is a node's mean over that of all.
struct SideSummary {
  double own_variance = 0.0;    // of the logarithm, from the side's own nodes
  double other_variance = 0.0;  // from the other side's
  double df = 0.0;              // Satterthwaite's
  Index nodes = 0;              // those that were observed
  double largest = 0.0;         // the largest node's share of the total
  double concentration = 0.0;   // the sum of the squared shares
  double mean_root = 0.0;       // of the weights
  double largest_square = 0.0;  // the most that one node's squared cells add to their mean square
};

SideSummary summarise(const SideMoment& side);

}  // namespace exchnet::estimates
