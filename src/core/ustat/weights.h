// The mean value and the moments of the node weights, as ratios of U-statistics.
#pragma once

#include <vector>

#include "core/ustat/engine.h"

namespace exchnet::ustat {

// First one kernel for each of lambda, F2 .. F_order and G2 .. G_order: a cell, the stars on a row
// and the stars on a column. Then those that the two functions below need besides.
std::vector<Kernel> weight_kernels(int order);

// From a matrix of `lines` rows whose first columns are those kernels, to one with a column for
// each moment. `unit` is what the values were divided by.
std::vector<double> weight_moments(const std::vector<double>& means, std::size_t lines, int order,
                                   double unit);

// The means of those kernels, and of any that were put after them.
struct StarMeans {
  double cell = 0.0;
  std::vector<double> rows;  // with 2 .. order leaves
  std::vector<double> columns;
  std::vector<double> others;
};

StarMeans star_means(const std::vector<double>& means, int order);

// For each node, the means over its observed dyads of the value and of its square.
struct Margin {
  std::vector<double> mean;
  std::vector<double> square;
};

Margin weight_margin(const Statistics& statistics, Side side, int order, double unit);

}  // namespace exchnet::ustat
