// Patterns: the small bipartite graphs whose sums make up a U-statistic.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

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
  const std::vector<int>& factors(LayerId layer) const { return factors_[layer]; }
  int size() const { return static_cast<int>(factors_.size()); }

 private:
  LayerId intern(const std::vector<int>& factors);

  std::vector<bool> binary_;
  std::vector<std::vector<int>> factors_{{}};
  std::map<std::vector<int>, LayerId> layers_;
};

// One bit for each node of a pattern.
using NodeSet = unsigned;

inline NodeSet only(int node) { return 1U << static_cast<unsigned>(node); }
inline bool holds(NodeSet nodes, int node) { return (nodes & only(node)) != 0; }
inline int count(NodeSet nodes) { return __builtin_popcount(nodes); }
std::vector<int> members(NodeSet nodes);

// Nodes are numbered rows first. A marked node is one whose image is credited with the term.
struct Pattern {
  static constexpr int kMostNodes = 9;
  static constexpr int kMostCells = 9;

  // Whether the engine can sum a pattern of this size: six nodes, or a star of eight leaves.
  static bool fits(int rows, int columns);

  int rows = 0;
  int columns = 0;
  std::array<LayerId, kMostCells> cells{};
  std::array<int, kMostNodes> marks{};

  int size() const { return rows + columns; }
  NodeSet nodes() const { return only(size()) - 1; }
  Side side(int node) const { return node < rows ? kRows : kColumns; }
  LayerId& cell(int row, int column) { return cells[row * columns + column]; }
  LayerId cell(int row, int column) const { return cells[row * columns + column]; }
  LayerId edge(int first, int second) const;

  NodeSet neighbours(int node) const;
  std::vector<NodeSet> components(NodeSet within) const;
  // What is left when leaves are pulled off until none remains. It is empty for a forest.
  NodeSet core(NodeSet within) const;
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
// A merged node carries the marks of its parts.
Combination unrestricted(const Combination& distinct, LayerTable& layers);

// The number of ways in which unrestricted() merges the nodes of a pattern.
double merge_count(const Pattern& pattern);

// The pattern with 1 - layer on each edge, multiplied out.
Combination complemented(const Pattern& pattern);

}  // namespace exchnet::ustat
