// The data as the engine sees it: base layers that are 0 wherever nothing is stored.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/network/sparse.h"
#include "core/ustat/plan/pattern.h"

namespace exchnet::ustat {

// One value for each stored cell. With neither pointer set, every stored cell is 1.
struct BaseLayer {
  const double* real = nullptr;
  const int* integer = nullptr;

  bool is_unit() const { return real == nullptr && integer == nullptr; }
  double operator[](Offset place) const {
    if (real != nullptr) return real[place];
    return integer != nullptr ? integer[place] : 1.0;
  }
};

// A view. Without `start`, every cell is stored, column by column.
struct Cells {
  Index rows = 0;
  Index columns = 0;
  const Index* start = nullptr;
  const Index* index = nullptr;
  std::vector<BaseLayer> layers;
  bool counts = false;  // all values are whole and not negative
  NetworkType type = NetworkType::bipartite;

  bool one_mode() const { return type != NetworkType::bipartite; }
  bool is_dense() const { return start == nullptr; }
  Index size(Side side) const { return side == kRows ? rows : columns; }
  // Values by node are laid out rows first. The nodes of a one-mode network are its columns.
  Index first_node(Side side) const { return side == kRows || one_mode() ? 0 : rows; }
  Offset nodes() const { return Offset{first_node(kColumns)} + columns; }
  Offset column_start(Index column) const {
    return is_dense() ? Offset{column} * rows : start[column];
  }
  Offset stored() const { return column_start(columns); }

  // The least absolute value in a layer that is not 0, or infinity.
  double smallest(int layer) const;
};

// The cells where some layer is not 0, listed for each node of both sides. Sweeps walk these.
// The two sides of a one-mode network are the same lists. If it is directed, they hold each pair
// that is linked either way, and the transposes of the base layers come after them.
class Adjacency {
 public:
  explicit Adjacency(const Cells& cells);
  Adjacency(const Adjacency&) = delete;
  Adjacency& operator=(const Adjacency&) = delete;

  // The "columns" of this view are the nodes of `side`, and its "rows" their neighbours.
  const Cells& of(Side side) const { return views_[side]; }

  // The sum over the nodes of `side` of their degree to this power.
  double degree_moment(Side side, int power) const;

  // The neighbours of a node as words(side) words of bits. They are kept only if every link is 1 in
  // every layer, and if they take less room than the lists.
  bool has_bits() const { return !bits_[kRows].empty(); }
  Index words(Side side) const { return (views_[side].rows + 63) / 64; }
  const std::uint64_t* bits(Side side, Index node) const {
    return bits_[side].data() + Offset{node} * words(side);
  }

 private:
  void add_transposes();
  void set_bits(Side side);

  std::array<SparseMatrix, 2> patterns_;
  std::array<std::vector<std::vector<double>>, 2> values_;
  std::array<Cells, 2> views_;
  std::array<std::vector<std::uint64_t>, 2> bits_;
};

}  // namespace exchnet::ustat
