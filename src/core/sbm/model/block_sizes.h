// The weight of each class of a set's nodes in each block, and the likelihood of the labels.
#pragma once

#include "core/sbm/model/problem.h"

namespace exchnet::sbm {

class BlockSizes {
 public:
  BlockSizes(const NodeSet& set, int blocks);
  BlockSizes(const NodeSet& set, int blocks, const std::vector<int>& labels);

  int blocks() const { return static_cast<int>(totals_.size()); }
  double of(int block) const { return totals_[block]; }
  double of(int block, int kind) const { return sizes_[Offset{block} * set_->classes + kind]; }

  void add(int block, int kind, double weight) {
    sizes_[Offset{block} * set_->classes + kind] += weight;
    totals_[block] += weight;
  }
  void resize(int blocks);

  // The last block takes the number of `second`.
  void merge(int first, int second);

  // The log-likelihood of the labels at the best proportions.
  double fit() const;

  // What the criteria take for the proportions; for hard labels.
  double penalty() const;

  // The change in fit() less penalty() if `count` nodes of a class were moved.
  double move_gain(int kind, int from, int to, double count) const;

  // The change in fit() if two blocks were one.
  double merge_gain(int first, int second) const;

 private:
  int held_by(int cohort) const;
  double cohort_penalty(int cohort, int held) const;

  const NodeSet* set_;
  std::vector<double> sizes_;  // by block, then class
  std::vector<double> totals_;
};

}  // namespace exchnet::sbm
