#include "core/design/degree.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/design/censored.h"
#include "core/sbm/em/memberships.h"

namespace exchnet::design {
namespace {

using namespace sbm;

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

// A node whose degree decides whether it is sampled. That of one that was not is its observed
// links, plus a normal number among its unobserved dyads.
struct Node {
  int side;
  Index index;
  bool sampled;
  double links = 0;
  std::vector<double> unseen;  // its unobserved dyads with each block
  double degree = 0;           // expected, before knowing whether this node was sampled
  double variance = 0;
  double shift = 0;  // in the log odds of its unobserved dyads: that of its blocks
};

// What a node's being sampled, or not, says about its degree.
struct Posterior {
  double evidence = 1e-300;           // the chance of that
  double offset = 0;                  // the mean degree, less the expected one
  std::array<double, 2> slope{};      // of the log chance, in the intercept and the slope
  std::array<double, 3> curvature{};  // the same as if the degree were known
};

// The trapezoid rule on whole standard deviations. Degrees are measured from `centre`.
Posterior weigh_degrees(const Node& node, const std::array<double, 2>& coefficients,
                        double centre) {
  constexpr std::array kWeights{0.398943, 0.241971, 0.053991, 0.004432, 0.000134};
  const int reach = node.variance > 0 ? 4 : 0;
  const double spacing = std::sqrt(node.variance);
  Posterior sums;
  for (int step = -reach; step <= reach; ++step) {
    const double degree = node.degree + step * spacing;
    const double linear = std::clamp(coefficients[0] + coefficients[1] * degree, -30.0, 30.0);
    const double chance = logistic(node.sampled ? linear : -linear);
    const double weight = chance * (reach == 0 ? 1 : kWeights[std::abs(step)]);
    const double residual = weight * (node.sampled ? 1 - chance : chance - 1);
    const double bend = weight * chance * (1 - chance);
    const double x = degree - centre;
    sums = {
        sums.evidence + weight,
        sums.offset + weight * step * spacing,
        {sums.slope[0] + residual, sums.slope[1] + residual * x},
        {sums.curvature[0] + bend, sums.curvature[1] + bend * x, sums.curvature[2] + bend * x * x}};
  }
  sums.offset /= sums.evidence;
  for (double& part : sums.slope) part /= sums.evidence;
  for (double& part : sums.curvature) part /= sums.evidence;
  return sums;
}

std::vector<Node> read_nodes(const Relation& relation, const Memberships& memberships,
                             const Tallies& tallies) {
  std::vector<Node> nodes;
  Neighbourhood read;
  for (int side = 0; side < relation.shape.sides(); ++side) {
    const int blocks = memberships.blocks()[1 - side];
    for (Index index = 0; index < relation.shape.nodes[side]; ++index) {
      tallies.read(side, index, memberships.of(side, index), blocks, read);
      Node node{side, index, relation.sampled[side][index] != 0, 0, {}};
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

// One Newton step of the logistic regression, and one of the shifts: a link makes a node likelier
// to be sampled, so one that was not has fewer. Returns the mask's log-likelihood before them.
double improve_design(const std::vector<Node>& nodes, const Memberships& memberships,
                      std::array<double, 2>& coefficients, NodeValues& shifts) {
  double centre = 0;
  for (const Node& node : nodes) centre += node.degree / static_cast<double>(nodes.size());
  double value = 0;
  std::array<double, 2> slope{};
  std::array<double, 3> curvature{1e-9, 0, 1e-9};
  NodeValues offsets{std::vector<double>(shifts[0].size()), std::vector<double>(shifts[1].size())};
  NodeValues variances = offsets;
  for (const Node& node : nodes) {
    const Posterior own = weigh_degrees(node, coefficients, centre);
    value += std::log(own.evidence) + node.shift * (own.offset - node.shift * node.variance / 2);
    for (int k = 0; k < 2; ++k) slope[k] += own.slope[k];
    for (int k = 0; k < 3; ++k) curvature[k] += own.curvature[k];
    const double* row = memberships.of(node.side, node.index);
    for (std::size_t q = 0; q < shifts[node.side].size(); ++q) {
      offsets[node.side][q] += row[q] * own.offset;
      variances[node.side][q] += row[q] * node.variance;
    }
  }
  for (int side = 0; side < 2; ++side) {
    for (std::size_t q = 0; q < shifts[side].size(); ++q) {
      // Half a step, since the partners' shifts push back.
      const double target = std::clamp(offsets[side][q] / (variances[side][q] + 1e-9), -5.0, 5.0);
      shifts[side][q] += (target - shifts[side][q]) / 2;
    }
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

double divergence(double from, double to) {
  const auto part = [](double a, double b) { return a > 0 && b > 0 ? a * std::log(a / b) : 0; };
  return part(from, to) + part(1 - from, 1 - to);
}

}  // namespace

Findings Degree::conclude(const Relation& relation, const Memberships& memberships,
                          const Nuisance& /*nuisance*/, Executor& executor) {
  constexpr int kMostIterations = 1000;
  const Shape& shape = relation.shape;
  const Blocks& blocks = memberships.blocks();
  const Tallies tallies = memberships.tally(relation, {kValue, kExposure, kAll}, executor);
  const std::vector<PairStatistics> pairs = memberships.sum_pairs(tallies, executor).list(blocks);
  std::vector<Node> nodes = read_nodes(relation, memberships, tallies);
  NodeValues shifts{std::vector<double>(blocks[0], 0.0), std::vector<double>(blocks[1], 0.0)};
  Findings result;
  std::vector<double>& means = result.pairs["means"] = std::vector<double>(pairs.size());
  std::vector<double>& unseen_means = result.pairs["unseen_means"] = means;
  std::array<double, 2> coefficients{};
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    executor.poll();
    double gain = 0;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
      // In a directed network the shifts of side 1 stay 0: only the sender's degree counts.
      const double odds =
          std::exp(shifts[0][at % blocks[0]] + shifts[shape.opposite(0)][at / blocks[0]]);
      const double seen = std::max(pairs[at][kExposure], 1e-12);
      const double rate = relation.model.mean(pairs[at], {});
      const double unseen = std::max(pairs[at][kAll] - seen, 0.0);
      const double p = means[at] =
          censored_probability(rate * seen, (1 - rate) * seen, unseen, 1, odds);
      unseen_means[at] = p * odds / (1 - p + p * odds);
      gain -= shape.pair_weight() *
              (seen * divergence(rate, p) + unseen * divergence(unseen_means[at], p));
    }
    for (Node& node : nodes) {
      const double* row = memberships.of(node.side, node.index);
      node.degree = node.links;
      node.variance = 0;
      for (std::size_t l = 0; l < node.unseen.size(); ++l) {
        double p = 0;
        for (std::size_t q = 0; q < shifts[node.side].size(); ++q) {
          p += row[q] * unseen_means[node.side == 0 ? l * blocks[0] + q : q * blocks[0] + l];
        }
        node.degree += node.unseen[l] * p;
        node.variance += node.unseen[l] * std::max(p * (1 - p), 0.0);
      }
      // The means above hold the node's own shift, which must not count twice.
      node.shift = std::inner_product(shifts[node.side].begin(), shifts[node.side].end(), row, 0.0);
      node.degree -= node.shift * node.variance;
    }
    gain += improve_design(nodes, memberships, coefficients, shifts);
    if (std::abs(gain - std::exchange(result.gain, gain)) < 1e-8 * (1 + std::abs(gain))) break;
  }
  result.shared = {{"intercept", {coefficients[0]}}, {"slope", {coefficients[1]}}};
  return result;
}

}  // namespace exchnet::design
