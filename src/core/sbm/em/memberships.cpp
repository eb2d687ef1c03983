#include "core/sbm/em/memberships.h"

#include <algorithm>

namespace exchnet::sbm {

Memberships::Memberships(const Shape& shape, const SideLabels& labels, const Blocks& blocks)
    : shape_(shape), blocks_(blocks) {
  for (int side = 0; side < shape.sides(); ++side) {
    check_table_size(shape.nodes[side], blocks[side]);
    values_[side].assign(Offset{shape.nodes[side]} * padded(blocks[side]), 0.0);
    for (Index node = 0; node < shape.nodes[side]; ++node) {
      if (labels[side][node] == kUnknown) {
        std::fill_n(of(side, node), blocks[side], 1.0 / blocks[side]);
      } else {
        of(side, node)[labels[side][node]] = 1;
      }
    }
  }
}

SideLabels Memberships::likeliest() const {
  SideLabels labels;
  for (int side = 0; side < shape_.sides(); ++side) {
    labels[side].resize(shape_.nodes[side]);
    for (Index node = 0; node < shape_.nodes[side]; ++node) {
      const double* row = of(side, node);
      labels[side][node] = static_cast<int>(std::max_element(row, row + blocks_[side]) - row);
    }
  }
  return labels;
}

Tallies Memberships::tally(const Relation& relation, std::vector<Role> roles,
                           Executor& executor) const {
  // Counting labels is cheap, so only the nodes in doubt are shared among their blocks.
  const SideLabels labels = likeliest();
  Tallies tallies(relation, std::move(roles), labels, blocks_, executor);
  std::vector<double> change;
  for (int side = 0; side < shape_.sides(); ++side) {
    for (Index node = 0; node < shape_.nodes[side]; ++node) {
      poll_at(executor, node);
      const double* row = of(side, node);
      if (row[labels[side][node]] == 1) continue;
      change.assign(row, row + padded(blocks_[side]));
      change[labels[side][node]] -= 1;
      tallies.shift(side, node, change.data());
    }
  }
  return tallies;
}

PairSums Memberships::sum_pairs(const Tallies& tallies, Executor& executor) const {
  PairSums pairs(blocks_);
  Neighbourhood neighbourhood;
  for (Index node = 0; node < shape_.nodes[0]; ++node) {
    poll_at(executor, node);
    const double* row = of(0, node);
    tallies.read(0, node, row, blocks_[1], neighbourhood);
    for (int q = 0; q < blocks_[0]; ++q) {
      if (row[q] > 0) pairs.add(0, q, blocks_[1], tallies.roles(), neighbourhood, 0, row[q]);
    }
  }
  // Rounding must not make the two orders of an undirected pair differ.
  for (int q = 0; shape_.undirected() && q < blocks_[0]; ++q) {
    for (int l = 0; l < q; ++l) pairs.at(0, q, l) = pairs.at(0, l, q);
  }
  return pairs;
}

}  // namespace exchnet::sbm
