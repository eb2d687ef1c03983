#include "core/ustat/plan/plan.h"

#include <algorithm>

namespace exchnet::ustat {
namespace {

// Gives isomorphic pieces the same step, and plans each of them once.
class StepFinder {
 public:
  explicit StepFinder(Circuit& circuit) : circuit_(circuit) {}

  // `root` is kNone where only the total is wanted.
  int find(Pattern pattern, NodeSet component, int root) {
    pattern.marks.fill(0);
    if (root != kNone) pattern.marks[root] = 1;
    const Pattern piece = canonical(pattern.induced(component));
    const auto [place, added] = known_.try_emplace(piece, kNone);
    if (added) {
      place->second = root == kNone ? circuit_.any_root(piece, piece.nodes())
                                    : circuit_.rooted(piece, piece.nodes(), piece.root());
    }
    return place->second;
  }

 private:
  Circuit& circuit_;
  std::map<Pattern, int> known_;
};

std::vector<int> sorted(std::vector<int> steps) {
  std::sort(steps.begin(), steps.end());
  return steps;
}

// An unrestricted sum is the product of the sums of its components.
void add_term(const Pattern& pattern, double coefficient, StepFinder& finder, Expansion& sum) {
  const std::vector<NodeSet> components = pattern.components(pattern.nodes());
  std::vector<int> totals;
  totals.reserve(components.size());
  for (const NodeSet component : components) {
    totals.push_back(finder.find(pattern, component, kNone));
  }
  sum.total[sorted(totals)] += coefficient;
  for (std::size_t k = 0; k < components.size(); ++k) {
    std::vector<int> others = totals;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(k));
    for (const int node : members(components[k])) {
      if (pattern.marks[node] == 0) continue;
      const int step = finder.find(pattern, components[k], node);
      sum.by_node[step][sorted(others)] += coefficient * pattern.marks[node];
    }
  }
}

}  // namespace

Plan::Plan(const std::vector<Combination>& sums, LayerTable table, Anchoring anchoring,
           Executor& executor)
    : layers(std::move(table)), circuit(anchoring, layers), expansions(sums.size()) {
  StepFinder finder(circuit);
  for (std::size_t k = 0; k < sums.size(); ++k) {
    for (const auto& [pattern, coefficient] : unrestricted(sums[k], layers)) {
      if (coefficient != 0) add_term(pattern, coefficient, finder, expansions[k]);
    }
    executor.poll();
    const Pattern& first = sums[k].begin()->first;
    expansions[k].rooted = first.root() != kNone;
    for (const LayerId layer : first.cells) {
      const std::vector<int>& bases = layers.factors(layer);
      expansions[k].factors.insert(expansions[k].factors.end(), bases.begin(), bases.end());
    }
  }
}

bool Plan::has_cycles() const {
  return circuit.cliques().size() > 0 ||
         std::any_of(circuit.sweeps().begin(), circuit.sweeps().end(),
                     [](const Sweep& sweep) { return sweep.steps.size() > 0; });
}

}  // namespace exchnet::ustat
