#include "core/sbm/degree_sampling.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace exchnet::sbm {
namespace {

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

// A node whose degree decides whether it is sampled. The degree of one that was not is taken as
// normal: its observed links, plus those among its unobserved dyads.
struct Node {
  int side;
  Index index;
  bool sampled;
  double links = 0;
  std::vector<double> unseen;  // its unobserved dyads with each block
  double degree = 0;
  double variance = 0;

  // Gauss-Hermite quadrature on three points.
  template <typename Visit>
  void for_each_degree(const Visit& visit) const {
    if (variance == 0) return visit(degree, 1.0);
    visit(degree, 2.0 / 3);
    for (const double sign : {-1, 1}) visit(degree + sign * std::sqrt(3 * variance), 1.0 / 6);
  }
};

std::vector<Node> read_nodes(const Problem& problem, const Memberships& memberships,
                             const Tallies& tallies) {
  std::vector<Node> nodes;
  Neighbourhood read;
  for (int side = 0; side < problem.shape.sides(); ++side) {
    const int blocks = memberships.blocks()[1 - side];
    for (Index index = 0; index < problem.shape.nodes[side]; ++index) {
      tallies.read(side, index, memberships.of(side, index), blocks, read);
      Node node{side, index, problem.sampled[side][index] != 0, 0, {}};
      for (int l = 0; l < blocks; ++l) {
        node.links += read.line(0)[l];
        if (!node.sampled) node.unseen.push_back(std::max(read.line(2)[l] - read.line(1)[l], 0.0));
      }
      node.degree = node.links;
      nodes.push_back(std::move(node));
    }
  }
  return nodes;
}

// One Newton step of the logistic regression. Returns the log-likelihood before it.
double regress(const std::vector<Node>& nodes, std::array<double, 2>& coefficients) {
  double centre = 0;
  for (const Node& node : nodes) centre += node.degree / static_cast<double>(nodes.size());
  double value = 0;
  std::array<double, 2> slope{};
  std::array<double, 3> curvature{1e-9, 0, 1e-9};
  for (const Node& node : nodes) {
    node.for_each_degree([&](double degree, double weight) {
      const double linear = coefficients[0] + coefficients[1] * degree;
      const double p = logistic(linear);
      const double x = degree - centre;
      const double residual = weight * ((node.sampled ? 1 : 0) - p);
      const double bend = weight * p * (1 - p);
      value -= weight * softplus(node.sampled ? -linear : linear);
      slope = {slope[0] + residual, slope[1] + residual * x};
      curvature = {curvature[0] + bend, curvature[1] + bend * x, curvature[2] + bend * x * x};
    });
  }
  const double determinant = curvature[0] * curvature[2] - curvature[1] * curvature[1];
  if (!(determinant > 0)) return value;
  const double tilt = (curvature[0] * slope[1] - curvature[1] * slope[0]) / determinant;
  const double lift = (curvature[2] * slope[0] - curvature[1] * slope[1]) / determinant;
  const double length = 1 / std::max({1.0, std::abs(tilt), std::abs(lift)});
  coefficients[0] += length * (lift - tilt * centre);
  coefficients[1] += length * tilt;
  return value;
}

// A link makes a node likelier to be sampled, so one that was not has fewer: this moves each
// block's shift in the log odds of its unobserved dyads towards its fixed point.
void update_shifts(const std::vector<Node>& nodes, const Memberships& memberships,
                   const std::array<double, 2>& coefficients, NodeValues& shifts) {
  struct Average {
    double weight = 1e-12;
    double chance = 0;
    double feedback = 0;
  };
  std::array<std::vector<Average>, 2> averages;
  for (int side = 0; side < 2; ++side) averages[side].resize(shifts[side].size());
  const double slope = coefficients[1];
  for (const Node& node : nodes) {
    if (node.sampled) continue;
    const double* row = memberships.of(node.side, node.index);
    node.for_each_degree([&](double degree, double weight) {
      const double p = logistic(coefficients[0] + slope * degree);
      for (std::size_t q = 0; q < averages[node.side].size(); ++q) {
        Average& average = averages[node.side][q];
        average.weight += weight * row[q];
        average.chance += weight * row[q] * p;
        average.feedback += weight * row[q] * 2 * slope * slope * p * (1 - p) * node.variance;
      }
    });
  }
  for (int side = 0; side < 2; ++side) {
    for (std::size_t q = 0; q < shifts[side].size(); ++q) {
      const Average& average = averages[side][q];
      const double target = std::clamp(-slope * average.chance / average.weight, -20.0, 20.0);
      shifts[side][q] += (target - shifts[side][q]) / (1 + average.feedback / average.weight);
    }
  }
}

double divergence(double from, double to) {
  const auto part = [](double a, double b) { return a > 0 && b > 0 ? a * std::log(a / b) : 0; };
  return part(from, to) + part(1 - from, 1 - to);
}

}  // namespace

DegreeSampling fit_degree_sampling(const Problem& problem, const Memberships& memberships,
                                   Executor& executor) {
  constexpr int kMostIterations = 1000;
  const Shape& shape = problem.shape;
  const Blocks& blocks = memberships.blocks();
  const Tallies tallies = memberships.tally(problem, {kValue, kExposure, kAll}, executor);
  const std::vector<Sums> pairs = memberships.sum_pairs(tallies, executor).list(blocks);
  std::vector<Node> nodes = read_nodes(problem, memberships, tallies);
  NodeValues shifts{std::vector<double>(blocks[0], 0.0), std::vector<double>(blocks[1], 0.0)};
  DegreeSampling result{{}, std::vector<double>(pairs.size()), std::vector<double>(pairs.size())};
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    executor.poll();
    double gain = 0;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
      // In a directed network the shifts of side 1 stay 0: only the sender's degree counts.
      const double odds =
          std::exp(shifts[0][at % blocks[0]] + shifts[shape.opposite(0)][at / blocks[0]]);
      const double seen = std::max(pairs[at][kExposure], 1e-12);
      const double rate = problem.model.mean(pairs[at], {});
      const double unseen = std::max(pairs[at][kAll] - seen, 0.0);
      const double p = result.means[at] =
          censored_probability(rate * seen, (1 - rate) * seen, unseen, 1, odds);
      result.unseen_means[at] = p * odds / (1 - p + p * odds);
      gain -= shape.pair_weight() *
              (seen * divergence(rate, p) + unseen * divergence(result.unseen_means[at], p));
    }
    for (Node& node : nodes) {
      const double* row = memberships.of(node.side, node.index);
      node.degree = node.links;
      node.variance = 0;
      for (std::size_t l = 0; l < node.unseen.size(); ++l) {
        double p = 0;
        for (std::size_t q = 0; q < shifts[node.side].size(); ++q) {
          p += row[q] * result.unseen_means[node.side == 0 ? l * blocks[0] + q : q * blocks[0] + l];
        }
        node.degree += node.unseen[l] * p;
        node.variance += node.unseen[l] * std::max(p * (1 - p), 0.0);
      }
    }
    gain += regress(nodes, result.coefficients);
    update_shifts(nodes, memberships, result.coefficients, shifts);
    if (std::abs(gain - std::exchange(result.gain, gain)) < 1e-9 * (1 + std::abs(gain))) break;
  }
  return result;
}

}  // namespace exchnet::sbm
