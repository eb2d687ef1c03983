#include "core/resample/tails.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

namespace exchnet::resample {

Tail summarise_tail(const double* weights, Index count) {
  Tail tail;
  std::vector<double> shares;
  for (Index node = 0; node < count; ++node) {
    tail.nodes += static_cast<Index>(!std::isnan(weights[node]));
    if (weights[node] > 0.0) shares.push_back(weights[node]);
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) {
    share /= total;
    tail.largest = std::max(tail.largest, share);
    tail.concentration += share * share;
  }
  const Index top = std::min(static_cast<Index>(std::ceil(std::sqrt(tail.nodes))),
                             static_cast<Index>(shares.size()) - 1);
  if (top < 1) return tail;
  std::nth_element(shares.begin(), shares.begin() + top, shares.end(), std::greater<>());
  for (Index rank = 0; rank < top; ++rank) tail.index += std::log(shares[rank] / shares[top]) / top;
  return tail;
}

double log_jackknife_variance(const double* values, Index count) {
  std::vector<double> logs(count);
  for (Index node = 0; node < count; ++node) {
    if (!(values[node] > 0.0)) return std::numeric_limits<double>::quiet_NaN();
    logs[node] = std::log(values[node]);
  }
  const double mean = std::accumulate(logs.begin(), logs.end(), 0.0) / count;
  double squares = 0.0;
  for (const double value : logs) squares += (value - mean) * (value - mean);
  return squares * (count - 1) / count;
}

}  // namespace exchnet::resample
