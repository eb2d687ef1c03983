// Variances from leave-one-out values.
#pragma once

#include <vector>

#include "core/base/types.h"

namespace exchnet::estimates {

// The jackknife covariance of `terms` estimates. `values` is column-major, with a row for each
// deleted node. It is NaN for a term with a value that is not finite, and for fewer than two nodes.
std::vector<double> jackknife_covariance(const double* values, Index nodes, Index terms);

// One of the independent sources of a covariance. Its `df` is infinite if it is no jackknife.
struct CovariancePart {
  const double* covariance = nullptr;
  double df = 0.0;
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

// F2 or G2, and the nodes of its side. NaN marks a node that was never observed.
struct SideMoment {
  double estimate = 0.0;
  Deleted own;
  Deleted other;
  const double* mean = nullptr;    // of each node's rates
  const double* square = nullptr;  // the mean of their squares
};

// What the limits of F2 or G2 are made from, at any level: see ?heterogeneity_interval.
struct Calibration {
  double centre = 1.0;         // the estimate, or 1 if that is more
  double error = 0.0;          // of its logarithm
  double df = 0.0;             // Satterthwaite's
  Index nodes = 0;             // those that were observed
  double largest = 0.0;        // the largest node's share of the total
  double concentration = 0.0;  // the sum of the squared shares
  double growth = 0.0;         // the log of the unseen node over the largest, at level 0.95
  double lower_power = 1.0;    // scales the log of the estimate over its lower limit
  bool hidden = false;         // one node's squared cells would add over twice the estimate
  bool unsteady = false;       // the upper limit is over 10 times the estimate, by the error alone
};

Calibration calibrate(const SideMoment& side);

}  // namespace exchnet::estimates
