#include "core/sbm/model/nodes.h"

#include <algorithm>
#include <cmath>

namespace exchnet::sbm {
namespace {

// The expected total of each node at `end`, over its own effect.
std::vector<double> expected_totals(const Model& model, int end, const NodeValues& effects) {
  const Shape& shape = model.problem.shape;
  std::vector<double> totals(shape.nodes[end], 0.0);
  if (model.dyads == nullptr) {
    model.problem.collect(kExposure, end, all_nodes(shape.nodes[end]), effects[1 - end], totals);
    return totals;
  }
  const Dyads& dyads = *model.dyads;
  const SparseMatrix& list = dyads.incident[end];
  for (Index node = 0; node < shape.nodes[end]; ++node) {
    for (Index k = list.start[node]; k < list.start[node + 1]; ++k) {
      const auto dyad = static_cast<Index>(list.value[k]);
      const double odds = dyads.effort[dyad] * effects[1 - end][list.index[k]];
      totals[node] += dyads.trials[dyad] * odds / (1 + odds * effects[end][node]);
    }
  }
  return totals;
}

NodeValues node_sums(const Problem& problem, Role role) {
  NodeValues sums;
  for (int end = 0; end < 2; ++end) {
    const std::vector<double> ones(problem.shape.nodes[1 - end], 1.0);
    problem.collect(role, end, all_nodes(problem.shape.nodes[end]), ones, sums[end]);
  }
  return sums;
}

}  // namespace

NodeValues count_observed(const Network& network) {
  if (network.mask.form != MaskForm::bits) return node_sums(mask_problem(network, {}), kSeen);
  NodeValues counts{std::vector<double>(network.rows, 0.0), {}};
  for (Index column = 0; column < network.columns; ++column) {
    Index total = 0;
    for (Index row = 0; row < network.rows; ++row) {
      const auto seen = static_cast<int>(network.mask.observed(row, column));
      counts[0][row] += seen;
      total += seen;
    }
    counts[1].push_back(total);
  }
  return counts;
}

NodeValues fit_node_effects(const Model& model, Executor& executor) {
  constexpr int kMostIterations = 200;
  // A node with no links keeps a little exposure, so that its dyads still count as observed.
  constexpr double kLeastShare = 1e-8;
  const Shape& shape = model.problem.shape;
  const NodeValues totals = node_sums(model.problem, kValue);
  const NodeValues seen = node_sums(model.problem, kSeen);
  const double least = kLeastShare * model.problem.model.values.summary.least_link;
  NodeValues effects{std::vector<double>(shape.nodes[0], 1.0),
                     std::vector<double>(shape.nodes[1], 1.0)};
  double change = 1;
  for (int iteration = 0; iteration < kMostIterations && change > 1e-10; ++iteration) {
    change = 0;
    for (int end = 0; end < shape.ends(); ++end) {
      executor.poll();
      const std::vector<double> expected = expected_totals(model, end, effects);
      for (Index node = 0; node < shape.nodes[end]; ++node) {
        if (seen[end][node] == 0 || !(expected[node] > 0)) continue;
        double& effect = effects[end][node];
        const double ratio = std::max(totals[end][node], least) / (expected[node] * effect);
        // An undirected node is at both ends, so a full step would overshoot.
        effect *= shape.undirected() ? std::sqrt(ratio) : ratio;
        change = std::max(change, std::abs(ratio - 1));
      }
      if (shape.undirected()) effects[1] = effects[0];
    }
  }
  for (int end = 0; end < 2; ++end) {
    double total = 0;
    double count = 0;
    for (Index node = 0; node < shape.nodes[end]; ++node) {
      total += seen[end][node] > 0 ? effects[end][node] : 0;
      count += seen[end][node] > 0 ? 1 : 0;
    }
    for (Index node = 0; node < shape.nodes[end]; ++node) {
      effects[end][node] = seen[end][node] > 0 ? effects[end][node] * count / total : 1;
    }
  }
  return effects;
}

}  // namespace exchnet::sbm
