#include "core/null/presence.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace exchnet::null {
namespace {

double events_in_link(double mean) { return mean > 0 ? -mean / std::expm1(-mean) : 1; }

// One Newton step on the log weights of a side, in which the likelihood is concave. Returns the
// longest.
double improve(const DyadTable& table, bool of_rows, Weights& weights) {
  std::vector<double>& own = of_rows ? weights.rows : weights.columns;
  const std::vector<double>& other = of_rows ? weights.columns : weights.rows;
  double rarest = std::numeric_limits<double>::max();
  for (const double weight : other) rarest = weight > 0 ? std::min(rarest, weight) : rarest;

  // For each node, the exposure of its zeros, and the slope and curvature from its links.
  std::vector<double> zeros(own.size(),
                            table.unlisted * std::accumulate(other.begin(), other.end(), 0.0));
  std::vector<double> slope(own.size());
  std::vector<double> curvature(own.size());
  table.for_each([&](Index k, Index row, Index column) {
    const Index node = of_rows ? row : column;
    const double partner = other[of_rows ? column : row];
    zeros[node] -= table.unlisted * partner;
    if (table.values.value[k] == 0) {
      zeros[node] += table.exposure[k] * partner;
      return;
    }
    const double mean = table.exposure[k] * own[node] * partner;
    const double events = events_in_link(mean);
    slope[node] += events - mean;
    curvature[node] += (events - mean) * (events - 1);
  });
  double longest = 0;
  for (std::size_t node = 0; node < own.size(); ++node) {
    if (own[node] == 0) continue;
    // Half a zero with the rarest partner keeps the weight of a node without zeros finite.
    const double missed = own[node] * (std::max(zeros[node], 0.0) + rarest / 2);
    const double step = std::clamp((slope[node] - missed) / (curvature[node] + missed), -1.0, 1.0);
    own[node] *= std::exp(step);
    longest = std::max(longest, std::abs(step));
  }
  return longest;
}

}  // namespace

Weights fit_presence(const DyadTable& table, const std::vector<double>& given_rows) {
  // A perfectly nested web has no finite optimum.
  constexpr int kMostRounds = 30;
  constexpr double kTolerance = 0.01;
  Weights weights = fit_weights(table, given_rows);
  for (int round = 0; round < kMostRounds; ++round) {
    const double moved = given_rows.empty() ? improve(table, true, weights) : 0;
    if (std::max(moved, improve(table, false, weights)) < kTolerance) break;
  }
  return weights;
}

void impute_events(DyadTable& table, const Weights& weights) {
  table.for_each([&](Index k, Index row, Index column) {
    double& value = table.values.value[k];
    if (value == 0) return;
    value = events_in_link(table.exposure[k] * weights.rows[row] * weights.columns[column]);
  });
}

}  // namespace exchnet::null
