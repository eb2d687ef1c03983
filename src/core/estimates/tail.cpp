#include "core/estimates/tail.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace exchnet::estimates {

Tail influence_tail(const Deleted& deleted, bool upper) {
  std::vector<double> pull(deleted.values, deleted.values + deleted.nodes);
  const double mean = std::accumulate(pull.begin(), pull.end(), 0.0) / deleted.nodes;
  if (!std::isfinite(mean)) {
    constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
    return {kUnknown, kUnknown, kUnknown};
  }
  for (double& value : pull) value = upper ? mean - value : value - mean;
  const double least = *std::min_element(pull.begin(), pull.end());
  const auto top =
      std::min(static_cast<Index>(std::ceil(std::sqrt(deleted.nodes))), deleted.nodes - 1);
  std::partial_sort(pull.begin(), pull.begin() + top + 1, pull.end(), std::greater<>());
  Tail tail{pull.front() - least, -least, 0.0};
  // Nodes that add nothing, to within rounding, are no part of the tail.
  Index above = top;
  while (above > 0 && pull[above] - least <= 1e-9 * tail.span) --above;
  for (Index k = 0; k < above; ++k) {
    tail.index += std::log((pull[k] - least) / (pull[above] - least)) / above;
  }
  return tail;
}

VarianceNoise variance_noise(const Deleted& deleted) {
  const double nodes = deleted.nodes;
  const double mean = std::accumulate(deleted.values, deleted.values + deleted.nodes, 0.0) / nodes;
  double variance = 0.0;
  double squares = 0.0;
  for (Index node = 0; node < deleted.nodes; ++node) {
    const double deviation = deleted.values[node] - mean;
    const double part = deviation * deviation * (1 - 1 / nodes);
    variance += part;
    squares += part * part;
  }
  const double square = variance * variance;
  return {variance, std::max(square / (nodes - 1), (squares - square / nodes) / 2)};
}

}  // namespace exchnet::estimates
