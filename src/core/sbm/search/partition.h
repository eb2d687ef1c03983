// Hard labels with their block-pair sums: the state of the search, and of the Gibbs sampler.
#pragma once

#include "core/base/random.h"
#include "core/sbm/model/block_sizes.h"
#include "core/sbm/search/pair_fits.h"

namespace exchnet::sbm {

struct Solution {
  Labels labels;
  Sizes blocks;
  std::vector<Nuisance> nuisance;  // of each tie
  double score = 0;                // the ICL
};

class Partition {
 public:
  // There is room to add `spare` blocks to each set.
  Partition(const Problem& problem, const Solution& start, int spare, Executor& executor);

  const Problem& problem() const { return *problem_; }
  const Labels& labels() const { return labels_; }
  const Sizes& blocks() const { return blocks_; }
  const PairFits& pairs(int tie) const { return pairs_[tie]; }
  const BlockSizes& sizes(int set) const { return sizes_[set]; }
  double size(int set, int block) const { return sizes_[set].of(block); }
  std::vector<Index> free_members(int set, int block) const;

  // The sums of one relation alone.
  PairSums own_sums(int relation);

  void poll() const { executor_->poll(); }
  int room(int set) const { return capacity_[set] - blocks_[set]; }
  bool has_room(int more) const;

  double score() const;
  Solution solution() const;

  // Moves `nodes` to a new block, which is the last of their set.
  void split_off(int set, const std::vector<Index>& nodes);

  // Takes on labels that have as many blocks or more, by moving the nodes that differ.
  void adopt(const Solution& other);

  // Gives the nodes of each block, on one side of a relation, the block that `to` names.
  void renumber(int relation, int side, const std::vector<int>& to);

  // The last block takes the number of `second`.
  void merge(int set, int first, int second);

  // The change in the complete log-likelihood if two blocks were one.
  double merge_gain(int set, int first, int second) const;

  // Moves each of `nodes` that can raise the score, and returns the rise. No block is emptied.
  // Those that moved or nearly did are appended to `undecided`.
  double improve(int set, const std::vector<Index>& nodes, std::vector<Index>* undecided = nullptr);

  // Improves all nodes, the networks' numbering and the shared parameters, until they settle.
  void climb();

  // Draws each free label in turn from its conditional distribution, raised to 1 / temperature.
  // `prior` is the parameter of the Dirichlet prior on the proportions.
  void sample(Stream& stream, double temperature, double prior);

 private:
  bool improve_all(double settled);
  double fit_nuisance();
  void resize(int set, int blocks);
  void prepare_scores(int set);
  bool can_move(int set, Index node) const;
  void prefetch(int set, Index node, bool moving) const;
  void read(int set, Index node);
  void rough_gains(int set, Index node);
  double pair_gain(int set, Index node, int to) const;
  void move(int set, Index node, int to);

  const Problem* problem_;
  Executor* executor_;
  const RowLoops* row_loops_;
  Labels labels_;
  Sizes blocks_;
  Sizes capacity_;
  std::vector<Tallies> tallies_;   // of each relation
  std::vector<PairFits> pairs_;    // of each tie
  std::vector<BlockSizes> sizes_;  // of each set

  // Of the set whose scores were last prepared.
  std::vector<double> log_sizes_;  // a padded row for each class
  std::vector<double> slack_;      // how far a block's rough gain may fall short of the true one
  std::vector<double> gains_;
  std::vector<Neighbourhood> node_;  // the node that was last read, in each tie that holds it
};

}  // namespace exchnet::sbm
