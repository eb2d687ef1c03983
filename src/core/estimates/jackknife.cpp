#include "core/estimates/jackknife.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace exchnet::estimates {
namespace {

// The log of the mean square of some weights over -8 times the log of their mean root, for weights
// of mean 1. It is 1 for lognormal weights of any spread, and less for a lighter upper tail.
double tail_shape(double mean_square, double mean_root) {
  constexpr double kHeaviest = 2;
  const double spread = -8 * std::log(mean_root);
  return spread > 1e-9 ? std::min(std::log(mean_square) / spread, kHeaviest) : 1;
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

Covariance add_parts(const std::vector<CovariancePart>& parts, Index terms) {
  Covariance sum{std::vector<double>(Offset{terms} * terms), std::vector<double>(terms)};
  for (const CovariancePart& part : parts) {
    for (std::size_t k = 0; k < sum.total.size(); ++k) sum.total[k] += part.covariance[k];
  }
  for (Offset term = 0; term < terms; ++term) {
    const Offset own = term * (terms + 1);
    double noise = 0.0;
    for (const CovariancePart& part : parts) {
      const double share = part.covariance[own] / sum.total[own];
      noise += share * share / part.df;
    }
    sum.df[term] = noise > 0.0 ? 1 / noise : std::numeric_limits<double>::infinity();
  }
  return sum;
}

Calibration calibrate(const SideMoment& side) {
  Calibration result;
  result.centre = std::max(side.estimate, 1.0);

  double own = log_variance(side.own);
  double other = log_variance(side.other);
  if (!std::isfinite(own + other)) {
    own = variance(side.own) / (result.centre * result.centre);
    other = variance(side.other) / (result.centre * result.centre);
  }
  result.error = std::sqrt(own + other);
  result.df = add_parts({{&own, side.own.nodes - 1.0}, {&other, side.other.nodes - 1.0}}, 1).df[0];

  double total = 0.0;
  for (Index node = 0; node < side.own.nodes; ++node) {
    if (std::isnan(side.mean[node])) continue;
    ++result.nodes;
    total += side.mean[node];
  }
  double roots = 0.0;
  double square = 0.0;
  for (Index node = 0; node < side.own.nodes; ++node) {
    if (!(side.mean[node] > 0.0)) continue;
    const double share = side.mean[node] / total;
    result.largest = std::max(result.largest, share);
    result.concentration += share * share;
    roots += std::sqrt(share);
    square = std::max(square, side.square[node]);
  }
  const double nodes = result.nodes;
  result.hidden = square / total / total * nodes / side.other.nodes > 2 * result.centre;
  result.unsteady = result.error > 1.2;

  // The constants were chosen by simulation; inst/bench/calibration.R measures the outcome.
  const double plug_in = result.concentration * nodes;
  // About 1 or less under product form, and more where a few cells make the node totals.
  const double roughness = std::clamp(std::sqrt(other * side.other.nodes), 1.0, 6.0);
  result.growth = std::max(tail_shape(plug_in, roots / std::sqrt(nodes)) + 3 / std::sqrt(nodes) +
                               0.8 * (1 - 1 / result.centre) + 0.25 * roughness - 1,
                           0.0);
  // The jackknife counts the noise of single cells up to three times, and 0.6 is about 1 / sqrt(3).
  const double skew = 0.6 * std::min(std::sqrt(own), 1.5) - 3.5 / nodes;
  result.lower_power = std::max(std::exp(skew) * std::pow(result.centre / plug_in, 1.4), 0.6);
  return result;
}

}  // namespace exchnet::estimates
