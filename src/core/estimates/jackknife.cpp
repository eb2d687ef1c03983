#include "core/estimates/jackknife.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace exchnet::estimates {
namespace {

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
      if (part.covariance[own] == 0.0) continue;
      const double share = part.covariance[own] / sum.total[own];
      noise += share * share / part.df[term % part.df.size()];
    }
    sum.df[term] = 1 / noise;
  }
  return sum;
}

SideSummary summarise(const SideMoment& side) {
  double own = log_variance(side.own);
  double other = log_variance(side.other);
  if (!std::isfinite(own + other)) {
    own = variance(side.own) / (side.estimate * side.estimate);
    other = variance(side.other) / (side.estimate * side.estimate);
  }
  const Covariance sum =
      add_parts({{&own, {side.own.nodes - 1.0}}, {&other, {side.other.nodes - 1.0}}}, 1);
  SideSummary result{own, other, sum.df[0]};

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
  result.mean_root = roots / std::sqrt(result.nodes);
  result.largest_square = square / total / total * result.nodes / side.other.nodes;
  return result;
}

}  // namespace exchnet::estimates
