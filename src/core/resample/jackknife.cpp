#include "core/resample/jackknife.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace exchnet::resample {
namespace {

// Hill's tail index, from the `top` largest of some positive values, which it reorders.
double hill_index(std::vector<double>& values, Index top) {
  top = std::min(top, static_cast<Index>(values.size()) - 1);
  if (top < 1) return 0.0;
  std::nth_element(values.begin(), values.begin() + top, values.end(), std::greater<>());
  double sum = 0.0;
  for (Index rank = 0; rank < top; ++rank) sum += std::log(values[rank] / values[top]);
  return sum / top;
}

double variance(const Deleted& deleted) {
  return jackknife_covariance(deleted.values, deleted.nodes, 1)[0];
}

double log_variance(const Deleted& deleted) {
  std::vector<double> logs(deleted.nodes);
  std::transform(deleted.values, deleted.values + deleted.nodes, logs.begin(),
                 [](double value) { return std::log(value); });
  return variance({logs.data(), deleted.nodes});
}

}  // namespace

std::vector<double> jackknife_covariance(const double* values, Index nodes, Index terms) {
  std::vector<double> covariance(Offset{terms} * terms, std::numeric_limits<double>::quiet_NaN());
  if (nodes < 2) return covariance;
  std::vector<double> centred(values, values + Offset{nodes} * terms);
  for (Offset term = 0; term < terms; ++term) {
    double* own = centred.data() + term * nodes;
    const double mean = std::accumulate(own, own + nodes, 0.0) / nodes;
    std::for_each(own, own + nodes, [mean](double& value) { value -= mean; });
    for (Offset other = 0; other <= term; ++other) {
      const double sum = std::inner_product(own, own + nodes, centred.data() + other * nodes, 0.0);
      covariance[term * terms + other] = covariance[other * terms + term] =
          sum * (nodes - 1) / nodes;
    }
  }
  return covariance;
}

Calibration calibrate(const Side& side) {
  Calibration result;
  result.centre = std::max(side.estimate, 1.0);

  double own = log_variance(side.own);
  double other = log_variance(side.other);
  if (!std::isfinite(own + other)) {
    own = variance(side.own) / (result.centre * result.centre);
    other = variance(side.other) / (result.centre * result.centre);
  }
  result.error = std::sqrt(own + other);
  const double noise = own * own / (side.own.nodes - 1) + other * other / (side.other.nodes - 1);
  result.df =
      noise > 0.0 ? (own + other) * (own + other) / noise : std::numeric_limits<double>::infinity();

  std::vector<double> shares;
  double square = 0.0;
  for (Index node = 0; node < side.own.nodes; ++node) {
    result.nodes += static_cast<Index>(!std::isnan(side.mean[node]));
    if (side.mean[node] > 0.0) {
      shares.push_back(side.mean[node]);
      square = std::max(square, side.square[node]);
    }
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) {
    share /= total;
    result.largest = std::max(result.largest, share);
    result.concentration += share * share;
  }
  result.left_out = square / total / total * result.nodes / side.other.nodes;

  // About 1 or less under product form, and more where a few cells make the node totals.
  const double roughness = std::min(std::sqrt(other * side.other.nodes), 6.0);
  const double root = std::sqrt(result.nodes);
  // The weights were chosen by simulation; inst/bench/calibration.R measures the outcome.
  result.growth = 0.8 * hill_index(shares, static_cast<Index>(std::ceil(root))) + 3.5 / root +
                  0.6 * (1.0 - 1.0 / result.centre) + 0.25 * std::max(roughness - 1.0, 0.0);
  return result;
}

}  // namespace exchnet::resample
