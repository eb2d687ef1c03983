// Patterns: the small graphs whose sums make up a U-statistic.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "core/network/network.h"

namespace exchnet::ustat {

enum Side : std::uint8_t { kRows = 0, kColumns = 1 };

inline Side opposite(Side side) { return side == kRows ? kColumns : kRows; }

// A layer is a cell-by-cell product of the base layers of the data. LayerId 0 is the empty product.
using LayerId = int;
constexpr LayerId kNoEdge = 0;

class LayerTable {
 public:
  // A 0/1 base layer is its own square, which lets far more patterns coincide.
  explicit LayerTable(std::vector<bool> binary) : binary_(std::move(binary)) {}

  LayerId base(int index) { return intern({index}); }
  LayerId product(LayerId first, LayerId second);
  // The product of `forth` and the transpose of `back`. The transposes of the base layers are
  // numbered after them.
  LayerId both_ways(LayerId forth, LayerId back);
  const std::vector<int>& factors(LayerId layer) const { return factors_[layer]; }
  int size() const { return static_cast<int>(factors_.size()); }

 private:
  LayerId intern(const std::vector<int>& factors);

  std::vector<bool> binary_;
  std::vector<std::vector<int>> factors_{{}};
  std::map<std::vector<int>, LayerId> layers_;
};

constexpr int kNone = -1;

// One bit for each node of a pattern.
using NodeSet = unsigned;

inline NodeSet only(int node) { return 1U << static_cast<unsigned>(node); }
inline bool holds(NodeSet nodes, int node) { return (nodes & only(node)) != 0; }
inline int count(NodeSet nodes) { return __builtin_popcount(nodes); }
std::vector<int> members(NodeSet nodes);

// Nodes are numbered rows first. A marked node is one whose image is credited with the term.
// A one-mode pattern has only columns, and a cell for each pair of them: each ordered pair, if it
// is directed.
struct Pattern {
  static constexpr int kMostNodes = 9;
  static constexpr int kMostCells = 12;
  static constexpr int kMostOneModeNodes = 5;

  NetworkType type = NetworkType::bipartite;
  int rows = 0;
  int columns = 0;
  std::array<LayerId, kMostCells> cells{};
  std::array<int, kMostNodes> marks{};

  // Whether the engine can sum a pattern of this size. Bipartite: six nodes, or a star of eight
  // leaves. Undirected: five nodes. Directed: four.
  bool fits() const;

  bool one_mode() const { return type != NetworkType::bipartite; }
  int size() const { return rows + columns; }
  NodeSet nodes() const { return only(size()) - 1; }
  Side side(int node) const { return node < rows ? kRows : kColumns; }
  // The nodes that index the rows of the cells come first, whatever the type.
  int cell_rows() const { return one_mode() ? columns : rows; }
  int place(int row, int column) const {
    if (!one_mode()) return row * columns + column;
    if (type == NetworkType::directed) return 3 * row + column - (column > row ? 1 : 0);
    const int later = std::max(row, column);
    return later * (later - 1) / 2 + std::min(row, column);
  }
  LayerId& cell(int row, int column) { return cells[place(row, column)]; }
  LayerId cell(int row, int column) const { return cells[place(row, column)]; }
  // The cell of two nodes, or kNoEdge if they have none.
  LayerId edge(int first, int second) const;

  // The marked node if there is only one, else kNone.
  int root() const;
  NodeSet neighbours(int node) const;
  std::vector<NodeSet> components(NodeSet within) const;
  // What is left when leaves are pulled off until none remains. It is empty for a forest.
  NodeSet core(NodeSet within) const;
  // The nodes that stay joined to `root` whichever other node is removed, if `root` is no cut.
  NodeSet block(NodeSet within, int root) const;
  bool is_clique(NodeSet within) const;
  Pattern induced(NodeSet kept) const;

  bool operator<(const Pattern& other) const {
    return std::tie(rows, columns, cells, marks) <
           std::tie(other.rows, other.columns, other.cells, other.marks);
  }
};

// The same pattern for all relabellings of the rows and of the columns.
Pattern canonical(const Pattern& pattern);

// A signed sum of canonical patterns.
using Combination = std::map<Pattern, double>;

// Moebius inversion: sums over distinct nodes, as unrestricted sums of patterns with merged nodes.
// A merged node carries the marks of its parts. A loop sums to 0, so linked nodes never merge.
Combination unrestricted(const Combination& distinct, LayerTable& layers);

// The number of ways in which unrestricted() merges the nodes of a pattern.
double merge_count(const Pattern& pattern);

// The pattern with 1 - layer on each edge, multiplied out.
Combination complemented(const Pattern& pattern);

}  // namespace exchnet::ustat
