// Each node's probability of being in each block.
#pragma once

#include "core/sbm/model/tallies.h"

namespace exchnet::sbm {

class Memberships {
 public:
  Memberships() = default;

  // A node labelled kUnknown is equally likely in each block.
  Memberships(const Shape& shape, const SideLabels& labels, const Blocks& blocks);

  const Blocks& blocks() const { return blocks_; }

  // Padded with zeros.
  double* of(int side, Index node) { return &values_[side][Offset{node} * padded(blocks_[side])]; }
  const double* of(int side, Index node) const {
    return &values_[side][Offset{node} * padded(blocks_[side])];
  }

  SideLabels likeliest() const;
  Tallies tally(const Relation& relation, std::vector<Role> roles, Executor& executor) const;
  PairSums sum_pairs(const Tallies& tallies, Executor& executor) const;

 private:
  Shape shape_;
  Blocks blocks_{};
  std::array<Table, 2> values_;
};

}  // namespace exchnet::sbm
