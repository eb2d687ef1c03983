#include "core/ustat/run/sampled_nodes.h"

#include <algorithm>
#include <array>

namespace exchnet::ustat {
namespace {

// A node's kind has a bit for each of these.
constexpr int kRowSampled = 1;
constexpr int kColumnSampled = 2;
constexpr int kIsRow = 4;  // of a bipartite network
constexpr int kKinds = 8;

using Census = std::array<Index, kKinds>;

std::vector<int> node_kinds(const Mask& mask) {
  std::vector<int> kinds;
  const auto of_row = [&](Index node) { return mask.sampled_rows[node] != 0 ? kRowSampled : 0; };
  for (Index row = 0; row < mask.rows && !mask.one_mode; ++row)
    kinds.push_back(kIsRow | of_row(row));
  for (Index column = 0; column < mask.columns; ++column) {
    kinds.push_back((mask.sampled_columns[column] != 0 ? kColumnSampled : 0) |
                    (mask.one_mode ? of_row(column) : 0));
  }
  return kinds;
}

// Counts the ways to put a shape on distinct nodes so that all its cells are observed.
class Placements {
 public:
  // `root`, unless it is kNone, is already on a node of `root_kind` that is not among the `free`.
  Placements(const Pattern& shape, const Census& free, int root, int root_kind)
      : shape_(shape), free_(free), root_(root), root_kind_(root_kind) {}

  DoubleDouble from(int node) {
    if (node == shape_.size()) return DoubleDouble(1);
    if (node == root_) return take(node, root_kind_) ? from(node + 1) : DoubleDouble();
    DoubleDouble ways;
    for (int kind = 0; kind < kKinds; ++kind) {
      if (free_[kind] == 0 || !take(node, kind)) continue;
      const DoubleDouble choices(free_[kind]--);
      ways += choices * from(node + 1);
      ++free_[kind];
    }
    return ways;
  }

 private:
  bool is_hidden(int row, int column) const {
    return shape_.edge(row, column) != kNoEdge && (kinds_[row] & kRowSampled) == 0 &&
           (kinds_[column] & kColumnSampled) == 0;
  }

  // Gives the node this kind, and says whether its cells with the nodes before it are observed.
  bool take(int node, int kind) {
    if (((kind & kIsRow) != 0) != (shape_.side(node) == kRows)) return false;
    kinds_[node] = kind;
    for (int earlier = 0; earlier < node; ++earlier) {
      if (is_hidden(earlier, node) || (shape_.one_mode() && is_hidden(node, earlier))) return false;
    }
    return true;
  }

  const Pattern& shape_;
  Census free_;
  int root_;
  int root_kind_;
  PerNode kinds_{};
};

}  // namespace

std::vector<Sum> sampled_node_sums(const std::vector<Pattern>& shapes, const Mask& mask,
                                   bool by_node) {
  const std::vector<int> kinds = node_kinds(mask);
  Census all{};
  for (const int kind : kinds) ++all[kind];
  std::vector<Sum> sums;
  for (const Pattern& shape : shapes) {
    Sum& sum = sums.emplace_back(1, Measured{Placements(shape, all, kNone, 0).from(0)});
    if (!by_node) continue;
    std::array<Measured, kKinds> of_kind;
    for (int kind = 0; kind < kKinds; ++kind) {
      Census others = all;
      if (others[kind]-- > 0)
        of_kind[kind].value = Placements(shape, others, shape.root(), kind).from(0);
    }
    sum.reserve(1 + kinds.size());
    for (const int kind : kinds) sum.push_back(of_kind[kind]);
  }
  return sums;
}

}  // namespace exchnet::ustat
