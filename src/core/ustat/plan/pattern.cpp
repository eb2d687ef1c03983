#include "core/ustat/plan/pattern.h"

#include <algorithm>
#include <iterator>
#include <optional>

namespace exchnet::ustat {
namespace {

struct SetPartition {
  std::vector<int> block;  // of each item
  std::vector<int> sizes;  // of each block
  double moebius = 1;      // the product over blocks of (-1)^(size - 1) (size - 1)!
};

std::vector<SetPartition> partitions(int items) {
  std::vector<SetPartition> all(1);
  for (int item = 0; item < items; ++item) {
    std::vector<SetPartition> grown;
    for (const SetPartition& partition : all) {
      for (std::size_t block = 0; block <= partition.sizes.size(); ++block) {
        SetPartition next = partition;
        if (block == partition.sizes.size()) {
          next.sizes.push_back(0);
        } else {
          next.moebius *= -next.sizes[block];
        }
        ++next.sizes[block];
        next.block.push_back(static_cast<int>(block));
        grown.push_back(std::move(next));
      }
    }
    all = std::move(grown);
  }
  return all;
}

std::optional<Pattern> merged(const Pattern& pattern, const SetPartition& rows,
                              const SetPartition& columns, LayerTable& layers) {
  Pattern result{pattern.type, static_cast<int>(rows.sizes.size()),
                 static_cast<int>(columns.sizes.size())};
  const std::vector<int>& row_block = pattern.one_mode() ? columns.block : rows.block;
  for (int row = 0; row < pattern.cell_rows(); ++row) {
    const int first = pattern.type == NetworkType::undirected ? row + 1 : 0;
    for (int column = first; column < pattern.columns; ++column) {
      const LayerId own = pattern.edge(row, pattern.rows + column);
      if (own == kNoEdge) continue;
      if (pattern.one_mode() && row_block[row] == columns.block[column]) return std::nullopt;
      LayerId& layer = result.cell(row_block[row], columns.block[column]);
      layer = layers.product(layer, own);
    }
  }
  for (int row = 0; row < pattern.rows; ++row) result.marks[rows.block[row]] += pattern.marks[row];
  for (int column = 0; column < pattern.columns; ++column) {
    result.marks[result.rows + columns.block[column]] += pattern.marks[pattern.rows + column];
  }
  return result;
}

// `order` lists the nodes to keep, rows first.
Pattern reordered(const Pattern& pattern, const std::vector<int>& order) {
  Pattern result{pattern.type};
  for (const int node : order) {
    result.marks[result.size()] = pattern.marks[node];
    ++(pattern.side(node) == kRows ? result.rows : result.columns);
  }
  for (int row = 0; row < result.cell_rows(); ++row) {
    for (int column = 0; column < result.columns; ++column) {
      const LayerId layer = pattern.edge(order[row], order[result.rows + column]);
      if (layer != kNoEdge) result.cell(row, column) = layer;
    }
  }
  return result;
}

// Tries each order in which the marks and then the degrees rise.
Pattern canonical_one_mode(const Pattern& pattern) {
  std::vector<int> order = members(pattern.nodes());
  std::array<std::pair<int, int>, Pattern::kMostOneModeNodes> rank{};
  for (const int node : order) rank[node] = {pattern.marks[node], count(pattern.neighbours(node))};
  const auto precedes = [&](int first, int second) { return rank[first] < rank[second]; };
  std::optional<Pattern> best;
  do {
    if (!std::is_sorted(order.begin(), order.end(), precedes)) continue;
    const Pattern candidate = reordered(pattern, order);
    if (!best || candidate < *best) best = candidate;
  } while (std::next_permutation(order.begin(), order.end()));
  return best.value_or(pattern);
}

}  // namespace

LayerId LayerTable::product(LayerId first, LayerId second) {
  if (first == kNoEdge || second == kNoEdge) return first + second;
  std::vector<int> both;
  std::merge(factors_[first].begin(), factors_[first].end(), factors_[second].begin(),
             factors_[second].end(), std::back_inserter(both));
  const auto repeats = [this](int left, int right) { return left == right && binary_[left]; };
  both.erase(std::unique(both.begin(), both.end(), repeats), both.end());
  return intern(both);
}

LayerId LayerTable::both_ways(LayerId forth, LayerId back) {
  if (back == kNoEdge) return forth;
  std::vector<int> both = factors_[forth];
  for (const int base : factors_[back]) both.push_back(base + static_cast<int>(binary_.size()));
  return intern(both);
}

LayerId LayerTable::intern(const std::vector<int>& factors) {
  const auto [place, added] = layers_.try_emplace(factors, size());
  if (added) factors_.push_back(factors);
  return place->second;
}

std::vector<int> members(NodeSet nodes) {
  std::vector<int> result;
  for (; nodes != 0; nodes &= nodes - 1) result.push_back(__builtin_ctz(nodes));
  return result;
}

bool Pattern::fits() const {
  if (one_mode()) return columns <= (type == NetworkType::directed ? 4 : kMostOneModeNodes);
  const int fewer = std::min(rows, columns);
  return fewer >= 1 && std::max(rows, columns) <= (fewer == 1 ? kMostNodes : 6) - fewer;
}

LayerId Pattern::edge(int first, int second) const {
  if (one_mode()) return first == second ? kNoEdge : cell(first, second);
  if (side(first) == side(second)) return kNoEdge;
  return cell(std::min(first, second), std::max(first, second) - rows);
}

int Pattern::root() const {
  if (std::count(marks.begin(), marks.end(), 1) != 1) return kNone;
  return static_cast<int>(std::find(marks.begin(), marks.end(), 1) - marks.begin());
}

NodeSet Pattern::neighbours(int node) const {
  NodeSet result = 0;
  for (int other = 0; other < size(); ++other) {
    const bool back = type == NetworkType::directed && edge(other, node) != kNoEdge;
    if (back || edge(node, other) != kNoEdge) result |= only(other);
  }
  return result;
}

std::vector<NodeSet> Pattern::components(NodeSet within) const {
  std::vector<NodeSet> result;
  while (within != 0) {
    NodeSet reached = only(__builtin_ctz(within));
    for (NodeSet visited = 0; visited != reached;) {
      const int node = __builtin_ctz(reached & ~visited);
      visited |= only(node);
      reached |= neighbours(node) & within;
    }
    result.push_back(reached);
    within &= ~reached;
  }
  return result;
}

NodeSet Pattern::core(NodeSet within) const {
  for (int node = 0; node < size(); ++node) {
    if (holds(within, node) && count(neighbours(node) & within) < 2) {
      return core(within & ~only(node));
    }
  }
  return within;
}

NodeSet Pattern::block(NodeSet within, int root) const {
  NodeSet result = within;
  for (const int node : members(within & ~only(root))) {
    for (const NodeSet part : components(within & ~only(node))) {
      if (!holds(part, root)) result &= ~part;
    }
  }
  return result;
}

bool Pattern::is_clique(NodeSet within) const {
  const std::vector<int> all = members(within);
  return std::all_of(all.begin(), all.end(),
                     [&](int node) { return (within & ~neighbours(node)) == only(node); });
}

Pattern Pattern::induced(NodeSet kept) const { return reordered(*this, members(kept)); }

// Tries each order of the shorter side, which has at most three nodes, and sorts the longer one.
Pattern canonical(const Pattern& pattern) {
  if (pattern.one_mode()) return canonical_one_mode(pattern);
  std::vector<int> order = members(pattern.nodes());
  const auto middle = order.begin() + pattern.rows;
  const bool few_rows = pattern.rows <= pattern.columns;
  const auto shorter = few_rows ? std::pair(order.begin(), middle) : std::pair(middle, order.end());
  const auto longer = few_rows ? std::pair(middle, order.end()) : std::pair(order.begin(), middle);
  const auto precedes = [&](int first, int second) {
    for (auto node = shorter.first; node != shorter.second; ++node) {
      const int difference = pattern.edge(first, *node) - pattern.edge(second, *node);
      if (difference != 0) return difference < 0;
    }
    return pattern.marks[first] < pattern.marks[second];
  };
  Pattern best = pattern;
  bool started = false;
  do {
    std::sort(longer.first, longer.second, precedes);
    const Pattern candidate = reordered(pattern, order);
    if (!started || candidate < best) best = candidate;
    started = true;
  } while (std::next_permutation(shorter.first, shorter.second));
  return best;
}

Combination unrestricted(const Combination& distinct, LayerTable& layers) {
  Combination result;
  for (const auto& [pattern, coefficient] : distinct) {
    const std::vector<SetPartition> of_columns = partitions(pattern.columns);
    for (const SetPartition& rows : partitions(pattern.rows)) {
      for (const SetPartition& columns : of_columns) {
        const std::optional<Pattern> term = merged(pattern, rows, columns, layers);
        if (term) result[canonical(*term)] += coefficient * rows.moebius * columns.moebius;
      }
    }
  }
  return result;
}

double merge_count(const Pattern& pattern) {
  constexpr std::array<double, Pattern::kMostNodes> kBell{1, 1, 2, 5, 15, 52, 203, 877, 4140};
  return kBell[pattern.rows] * kBell[pattern.columns];
}

Combination complemented(const Pattern& pattern) {
  Combination result{{pattern, 1.0}};
  for (int cell = 0; cell < Pattern::kMostCells; ++cell) {
    if (pattern.cells[cell] == kNoEdge) continue;
    Combination split;
    for (const auto& [with_edge, coefficient] : result) {
      Pattern without = with_edge;
      without.cells[cell] = kNoEdge;
      split[with_edge] = -coefficient;
      split[without] = coefficient;
    }
    result = std::move(split);
  }
  Combination gathered;
  for (const auto& [term, coefficient] : result) gathered[canonical(term)] += coefficient;
  return gathered;
}

}  // namespace exchnet::ustat
