// The block pairs of one tie under hard labels: their sums, and what a change would gain.
#pragma once

#include "core/sbm/model/problem.h"
#include "core/sbm/model/tallies.h"

namespace exchnet::sbm {

class PairFits {
 public:
  PairFits(const Tie& tie, const Blocks& blocks, const Blocks& capacity, const Nuisance& nuisance);

  const Blocks& blocks() const { return blocks_; }
  const PairSums& sums() const { return sums_; }
  const Nuisance& nuisance() const { return nuisance_; }
  const Scorer& scorer() const { return scorer_; }

  // The log-likelihood of the values.
  double total() const;

  void resize(const Blocks& blocks) { blocks_ = blocks; }
  void add_row(int block, const Neighbourhood& node);
  void move(int side, int from, int to, const Neighbourhood& node);

  // The last block takes the number of `second`.
  void merge(int side, int first, int second);

  // The exact change in total() if a node were moved, or two blocks were one.
  double move_gain(int side, int from, int to, const Neighbourhood& node) const;
  double merge_gain(int side, int first, int second) const;

  // The same if one pair's sums changed by so much.
  double change_gain(int row, int column, const PairStatistics& change) const {
    return fit(sums_.at(0, row, column) + change) - cached_fit(0, row, column);
  }

  void fit_nuisance();
  void update_scorer();

 private:
  double fit(const PairStatistics& sums) const { return tie_->model.fit(sums, nuisance_); }
  double cached_fit(int end, int own, int far) const;

  const Tie* tie_;
  Blocks blocks_;
  Nuisance nuisance_;
  double constant_;  // at that nuisance
  PairSums sums_;
  // Each pair's fit(), or NaN if a move has changed it since it was last asked for.
  mutable std::vector<double> fits_;
  Scorer scorer_;
};

}  // namespace exchnet::sbm
