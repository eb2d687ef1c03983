#include "core/ustat/plan/circuit.h"

#include <algorithm>
#include <utility>

namespace exchnet::ustat {
namespace {

// The layer between two nodes, as it is read along the list of `owner`.
LayerId listed_layer(const Pattern& pattern, int neighbour, int owner, LayerTable& layers) {
  const bool directed = pattern.type == NetworkType::directed;
  return layers.both_ways(pattern.edge(neighbour, owner),
                          directed ? pattern.edge(owner, neighbour) : kNoEdge);
}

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

// A bipartite pattern in which the edges of some `others` have moved to `kept`.
Pattern joined(Pattern pattern, int kept, NodeSet others, LayerTable& layers) {
  const auto cell = [&](int first, int second) -> LayerId& {
    return pattern.cell(std::min(first, second), std::max(first, second) - pattern.rows);
  };
  for (const int other : members(others)) {
    for (const int end : members(pattern.neighbours(other))) {
      cell(kept, end) = layers.product(cell(kept, end), std::exchange(cell(other, end), kNoEdge));
    }
  }
  return pattern;
}

// Writes the steps for the forest that is left of a core once its anchors are fixed.
class ForestWriter {
 public:
  ForestWriter(const Pattern& pattern, NodeSet core, const std::vector<int>& anchors,
               const PerNode& weights, Sweep& sweep, LayerTable& layers)
      : pattern_(pattern),
        anchor_(anchors.front()),
        partner_(anchors.back()),
        forest_(core & ~only(anchor_) & ~only(partner_)),
        rings_(distances(pattern, forest_ | only(partner_), only(partner_))),
        weights_(weights),
        sweep_(sweep),
        layers_(layers) {}

  int rooted(int root) {
    std::vector<int> totals;
    if (const LayerId between = layer(anchor_, partner_); between != kNoEdge) {
      totals.push_back(sweep_.steps.add({SweepStep::kPairLink, 0, kNone, kNone, between}));
    }
    int rooted_tree = kNone;
    for (const NodeSet tree : pattern_.components(forest_)) {
      if (holds(tree, root)) {
        rooted_tree = subtree(root, kNone);
      } else {
        const int middle = count(tree) == 2 ? outer(tree) : centre(pattern_, tree);
        totals.push_back(sweep_.steps.add({SweepStep::kTotal, 0, subtree(middle, kNone)}));
      }
    }
    const int result = rooted_tree == kNone ? product(totals) : rooted_tree;
    const bool scaled = rooted_tree != kNone && !totals.empty();
    return weighted(scaled ? product(result, product(totals)) : result, anchor_);
  }

 private:
  int outer(NodeSet pair) const {
    const std::vector<int> ends = members(pair);
    return rings_[ends[0]] > rings_[ends[1]] ? ends[0] : ends[1];
  }

  LayerId layer(int neighbour, int owner) {
    return listed_layer(pattern_, neighbour, owner, layers_);
  }

  int subtree(int node, int parent) {
    const int ring = rings_[node];
    std::vector<int> factors;
    if (const LayerId own = layer(node, anchor_); own != kNoEdge) {
      const LayerId of_partner = sweep_.paired ? layer(node, partner_) : kNoEdge;
      factors.push_back(sweep_.steps.add({SweepStep::kLinks, ring, kNone, kNone, own, of_partner}));
    }
    for (const int child : members(pattern_.neighbours(node) & forest_)) {
      if (child == parent) continue;
      SweepStep step{SweepStep::kOutward, ring, subtree(child, node), kNone, layer(node, child)};
      if (rings_[child] >= ring) {
        step.kind = rings_[child] == ring ? SweepStep::kAcross : SweepStep::kInward;
        step.layer = layer(child, node);
      }
      factors.push_back(sweep_.steps.add(step));
    }
    return factors.empty() ? kNone : weighted(product(factors), node);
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
  LayerTable& layers_;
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
    factors.push_back(
        steps_.add({Step::kSpread, pattern.side(root), source, kNone,
                    listed_layer(pattern, joint, root, layers_), steps_[source].round + 1}));
  }
  if (factors.empty()) return ones(pattern.side(root));
  std::sort(factors.begin(), factors.end());
  int result = factors.front();
  for (std::size_t k = 1; k < factors.size(); ++k)
    result = combine(Step::kProduct, result, factors[k]);
  return result;
}

int Circuit::any_root(const Pattern& pattern, NodeSet within) {
  const NodeSet core = pattern.core(within);
  if (core == 0) return rooted(pattern, within, centre(pattern, within));
  if (pattern.is_clique(core)) return rooted(pattern, within, members(core).front());
  return rooted(pattern, within, choose_anchors(pattern, core, kNone).front());
}

int Circuit::combine(Step::Kind kind, int first, int second) {
  const int round = std::max(steps_[first].round, steps_[second].round);
  return steps_.add({kind, steps_[first].side, first, second, kNoEdge, round});
}

// The core is the block of the root. What hangs from another of its nodes becomes a weight there.
int Circuit::around_cycle(const Pattern& pattern, NodeSet within, int root) {
  const NodeSet core = pattern.block(within, root);
  PerNode weights;
  weights.fill(kNone);
  for (const int node : members(core)) {
    for (const NodeSet part : pattern.components((within & ~core) | only(node))) {
      if (holds(part, node) && part != only(node)) weights[node] = rooted(pattern, part, node);
    }
  }
  if (pattern.is_clique(core)) return around_clique(pattern, core, weights, root);
  const std::vector<int> anchors = choose_anchors(pattern, core, root);
  if (anchors.size() == 2 && !pattern.one_mode())
    return around_pair(pattern, anchors, weights, root);
  return swept(pattern, core, anchors, weights, root);
}

int Circuit::swept(const Pattern& pattern, NodeSet core, const std::vector<int>& anchors,
                   const PerNode& weights, int root) {
  const int sweep = anchors.size() == 2 ? 2 : int{pattern.side(anchors.front())};
  const int result =
      ForestWriter(pattern, core, anchors, weights, sweeps_[sweep], layers_).rooted(root);
  return steps_.add({Step::kSwept, pattern.side(root), result, sweep, kNoEdge, Step::kSweepRound});
}

// Most pairs of a sparse network share only a hub or two, and the sweep leaves them out. In what it
// leaves out, some of the three nodes opposite the anchors coincide. So that is found from the
// smaller patterns in which they are joined: their whole sums, less what the sweep makes of them.
int Circuit::around_pair(const Pattern& pattern, const std::vector<int>& anchors,
                         const PerNode& weights, int root) {
  const auto left_out = [&](NodeSet together) {
    const int kept = holds(together, root) ? root : members(together).front();
    const NodeSet within = (pattern.nodes() & ~together) | only(kept);
    const Pattern smaller = joined(pattern, kept, together & ~only(kept), layers_);
    const int whole = rooted(smaller, within, root);
    return combine(Step::kDifference, whole, swept(smaller, within, anchors, weights, root));
  };
  const NodeSet three = pattern.neighbours(anchors.front());
  const int all_three = left_out(three);
  int result =
      combine(Step::kSum, swept(pattern, pattern.nodes(), anchors, weights, root), all_three);
  for (const int apart : members(three)) {
    const int just_two = combine(Step::kDifference, left_out(three & ~only(apart)), all_three);
    result = combine(Step::kSum, result, just_two);
  }
  return result;
}

// Cliques share the sweeps' round, unless one hangs from another.
int Circuit::around_clique(const Pattern& pattern, NodeSet core, const PerNode& weights, int root) {
  std::vector<int> nodes = members(core & ~only(root));
  nodes.insert(nodes.begin(), root);
  Clique clique{count(core)};
  int round = Step::kSweepRound;
  for (int row = 0; row < clique.size; ++row) {
    const int weight = clique.weights[row] = weights[nodes[row]];
    if (weight != kNone) round = std::max(round, steps_[weight].round + 1);
    for (int column = 0; column < clique.size; ++column) {
      clique.layers[row][column] = listed_layer(pattern, nodes[row], nodes[column], layers_);
    }
  }
  return steps_.add({Step::kClique, kColumns, cliques_.add(clique), kNone, kNoEdge, round});
}

std::vector<int> Circuit::choose_anchors(const Pattern& pattern, NodeSet core, int root) const {
  std::vector<int> nodes = members(core);
  // The root is best the anchor, or else opposite it, where the paths from the anchor meet.
  const PerNode from_root = distances(pattern, core, root == kNone ? 0 : only(root));
  const auto rank = [&](int node) {
    return std::tuple(pattern.side(node) != preferred_, -count(pattern.neighbours(node) & core),
                      node != root, -from_root[node]);
  };
  std::stable_sort(nodes.begin(), nodes.end(),
                   [&](int first, int second) { return rank(first) < rank(second); });
  const auto cuts = [&](int node) { return pattern.core(core & ~only(node)) == 0; };
  if (at_root_ && root != kNone && cuts(root)) return {root};
  for (const int node : nodes) {
    if (cuts(node)) return {node};
  }
  // The anchor is linked to the partner and to all its neighbours, so ring 1 is what they share.
  for (const int anchor : nodes) {
    const NodeSet reach = pattern.neighbours(anchor) | only(anchor);
    for (const int partner : members(pattern.neighbours(anchor) & core)) {
      if (partner != root && (pattern.neighbours(partner) & core & ~reach) == 0 &&
          pattern.core(core & ~only(anchor) & ~only(partner)) == 0) {
        return {anchor, partner};
      }
    }
  }
  // At most one edge of the 3 x 3 is absent, so the first two touch the whole other side.
  return {nodes[0], nodes[1]};
}

}  // namespace exchnet::ustat
