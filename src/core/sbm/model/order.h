// The order in which the search, the EM and the sampler take the nodes.
//
// They visit nodes in turn and draw random numbers for them, so the order must follow from the
// network, and not from how it was typed.
#pragma once

#include <array>
#include <vector>

#include "core/network/network.h"

namespace exchnet::sbm {

// A number for each row and column that depends on its values, and on those of the nodes up to two
// links away, but not on the order of the nodes.
std::array<std::vector<double>, 2> node_signatures(const Network& network);

class NodeOrder {
 public:
  NodeOrder() = default;  // the network's own

  // The network's nodes at each end, in their new order. Throws unless each comes once.
  NodeOrder(std::array<std::vector<Index>, 2> nodes, const Network& network);

  bool is_given() const { return !node_[0].empty(); }
  Index node(int end, Index place) const { return is_given() ? node_[end][place] : place; }
  Index place(int end, Index node) const { return is_given() ? place_[end][node] : node; }

  // From a value for each of the network's nodes to one for each place, and back.
  template <typename Item>
  std::vector<Item> arrange(int end, const std::vector<Item>& items) const {
    return pick(items, node_[end]);
  }
  template <typename Item>
  std::vector<Item> restore(int end, const std::vector<Item>& items) const {
    return pick(items, place_[end]);
  }

  // A matrix over the network's dyads, with its rows and columns in this order.
  SparseMatrix arrange(SparseMatrix matrix, bool symmetric) const;

 private:
  template <typename Item>
  static std::vector<Item> pick(const std::vector<Item>& items, const std::vector<Index>& from) {
    if (from.empty()) return items;
    std::vector<Item> picked(items.size());
    for (std::size_t k = 0; k < items.size(); ++k) picked[k] = items[from[k]];
    return picked;
  }

  std::array<std::vector<Index>, 2> node_;
  std::array<std::vector<Index>, 2> place_;
};

}  // namespace exchnet::sbm
