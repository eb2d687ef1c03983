// The local search for modules: Traag, Waltman and van Eck's moves, refinement and aggregation.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/network/sparse.h"

namespace exchnet::index {

// A node is a set of rows and columns. All weights are shares of the web's total.
struct ModuleGraph {
  SparseMatrix edges;  // both ways, in no order, without those inside a node
  std::vector<double> row_weight;
  std::vector<double> column_weight;
  double inside = 0;  // the weight of the links inside nodes

  Index size() const { return static_cast<Index>(row_weight.size()); }

  // Here and below, labels are less than size().
  double modularity(const std::vector<Index>& labels) const;

  // The graph whose nodes are the groups 0 .. count - 1.
  ModuleGraph merged(const std::vector<Index>& group, Index count) const;

  // Moves nodes, and then ever larger groups of them, while that raises the modularity.
  void improve(std::vector<Index>& labels, Stream& stream) const;
};

// Numbers the labels from 0 in order of appearance, and returns their count. All are below `bound`.
Index renumber(std::vector<Index>& labels, Index bound);

}  // namespace exchnet::index
