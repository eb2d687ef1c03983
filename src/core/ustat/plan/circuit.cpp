#include "core/ustat/plan/circuit.h"

#include <algorithm>

namespace exchnet::ustat {
namespace {

using PerNode = std::array<int, Pattern::kMostNodes>;

// Distances from the nodes `from`, along edges among `within`.
PerNode distances(const Pattern& pattern, NodeSet within, NodeSet from) {
  PerNode result{};
  NodeSet reached = from;
  for (int distance = 0; from != 0; ++distance) {
    NodeSet next = 0;
    for (const int node : members(from)) {
      result[node] = distance;
      next |= pattern.neighbours(node) & within & ~reached;
    }
    reached |= next;
    from = next;
  }
  return result;
}

// The node of a tree from which the farthest is nearest: it needs the fewest passes. Of two such,
// the column, whose cells lie together.
int centre(const Pattern& pattern, NodeSet tree) {
  const auto reach = [&](int node) {
    const PerNode all = distances(pattern, tree, only(node));
    return *std::max_element(all.begin(), all.end());
  };
  const std::vector<int> nodes = members(tree);
  return *std::min_element(nodes.rbegin(), nodes.rend(),
                           [&](int first, int second) { return reach(first) < reach(second); });
}

// Writes the steps for the forest that is left of a core once its anchors are fixed.
class ForestWriter {
 public:
  ForestWriter(const Pattern& pattern, NodeSet core, const std::vector<int>& anchors,
               const PerNode& weights, Sweep& sweep)
      : pattern_(pattern),
        anchor_(anchors.front()),
        partner_(anchors.back()),
        forest_(core & ~only(anchor_) & ~only(partner_)),
        rings_(distances(pattern, core, core & ~forest_)),
        weights_(weights),
        sweep_(sweep) {}

  int rooted(int root) {
    std::vector<int> totals;
    int rooted_tree = kNone;
    for (const NodeSet tree : pattern_.components(forest_)) {
      if (holds(tree, root)) {
        rooted_tree = subtree(root, kNone);
      } else {
        const int middle = centre(pattern_, tree);
        totals.push_back(sweep_.steps.add({SweepStep::kTotal, 0, subtree(middle, kNone)}));
      }
    }
    const int result = rooted_tree == kNone ? product(totals) : rooted_tree;
    const bool scaled = rooted_tree != kNone && !totals.empty();
    return weighted(scaled ? product(result, product(totals)) : result, anchor_);
  }

 private:
  int subtree(int node, int parent) {
    std::vector<int> factors;
    if (rings_[node] == 1) {
      const LayerId of_partner = sweep_.paired ? pattern_.edge(partner_, node) : kNoEdge;
      factors.push_back(sweep_.steps.add(
          {SweepStep::kLinks, 1, kNone, kNone, pattern_.edge(anchor_, node), of_partner}));
    }
    for (const int child : members(pattern_.neighbours(node) & forest_)) {
      if (child == parent) continue;
      const auto kind = rings_[child] < rings_[node] ? SweepStep::kOutward : SweepStep::kInward;
      factors.push_back(sweep_.steps.add(
          {kind, rings_[node], subtree(child, node), kNone, pattern_.edge(node, child)}));
    }
    return weighted(product(factors), node);
  }

  int product(int first, int second) {
    return sweep_.steps.add({SweepStep::kProduct, sweep_.steps[first].ring, first, second});
  }

  int product(std::vector<int> factors) {
    std::sort(factors.begin(), factors.end());
    int result = factors.front();
    for (std::size_t k = 1; k < factors.size(); ++k) result = product(result, factors[k]);
    return result;
  }

  // The anchor's weight is one number for a whole ring, so it goes through ring 0.
  int weighted(int step, int node) {
    if (weights_[node] == kNone) return step;
    const int ring = sweep_.steps[step].ring;
    if (node != anchor_) {
      return sweep_.steps.add({SweepStep::kWeighted, ring, step, weights_[node]});
    }
    return product(step, sweep_.steps.add({SweepStep::kWeighted, 0, kNone, weights_[node]}));
  }

  const Pattern& pattern_;
  int anchor_;
  int partner_;
  NodeSet forest_;
  PerNode rings_;
  const PerNode& weights_;
  Sweep& sweep_;
};

}  // namespace

int Circuit::rooted(const Pattern& pattern, NodeSet within, int root) {
  std::vector<int> factors;
  for (const NodeSet branch : pattern.components(within & ~only(root))) {
    const NodeSet joints = pattern.neighbours(root) & branch;
    if (count(joints) > 1) {
      factors.push_back(around_cycle(pattern, branch | only(root), root));
      continue;
    }
    const int joint = members(joints).front();
    const int source = rooted(pattern, branch, joint);
    factors.push_back(steps_.add({Step::kSpread, pattern.side(root), source, kNone,
                                  pattern.edge(root, joint), steps_[source].round + 1}));
  }
  if (factors.empty()) return ones(pattern.side(root));
  std::sort(factors.begin(), factors.end());
  int result = factors.front();
  for (std::size_t k = 1; k < factors.size(); ++k) result = product(result, factors[k]);
  return result;
}

int Circuit::any_root(const Pattern& pattern, NodeSet within) {
  const NodeSet core = pattern.core(within);
  const int root =
      core == 0 ? centre(pattern, within) : choose_anchors(pattern, core, kNone).front();
  return rooted(pattern, within, root);
}

int Circuit::product(int first, int second) {
  const int round = std::max(steps_[first].round, steps_[second].round);
  return steps_.add({Step::kProduct, steps_[first].side, first, second, kNoEdge, round});
}

// Six nodes hold one core at most, and the root is on it. Each tree that hangs from another node of
// the core becomes a weight on that node.
int Circuit::around_cycle(const Pattern& pattern, NodeSet within, int root) {
  const NodeSet core = pattern.core(within);
  PerNode weights;
  weights.fill(kNone);
  for (const int node : members(core)) {
    for (const NodeSet tree : pattern.components((within & ~core) | only(node))) {
      if (holds(tree, node) && tree != only(node)) weights[node] = rooted(pattern, tree, node);
    }
  }
  const std::vector<int> anchors = choose_anchors(pattern, core, root);
  const int sweep = anchors.size() == 2 ? 2 : int{pattern.side(anchors.front())};
  const int result = ForestWriter(pattern, core, anchors, weights, sweeps_[sweep]).rooted(root);
  return steps_.add({Step::kSwept, pattern.side(root), result, sweep, kNoEdge, Step::kSweepRound});
}

std::vector<int> Circuit::choose_anchors(const Pattern& pattern, NodeSet core, int root) const {
  std::vector<int> nodes = members(core);
  const auto rank = [&](int node) {
    return std::tuple(pattern.side(node) != preferred_, -count(pattern.neighbours(node) & core),
                      node != root);
  };
  std::stable_sort(nodes.begin(), nodes.end(),
                   [&](int first, int second) { return rank(first) < rank(second); });
  const auto cuts = [&](int node) { return pattern.core(core & ~only(node)) == 0; };
  if (at_root_ && root != kNone && cuts(root)) return {root};
  for (const int node : nodes) {
    if (cuts(node)) return {node};
  }
  // At most one edge of the 3 x 3 is absent, so the first two touch the whole other side.
  return {nodes[0], nodes[1]};
}

}  // namespace exchnet::ustat
