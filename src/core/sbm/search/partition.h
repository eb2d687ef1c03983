// Hard labels with their block-pair sums: the state of the search, and of the Gibbs sampler.
#pragma once

#include "core/base/random.h"
#include "core/sbm/model/tallies.h"

namespace exchnet::sbm {

struct Solution {
  Labels labels;
  Blocks blocks{};
  Nuisance nuisance;
  double score = 0;  // the ICL
};

// The labels' log-likelihood, given the weight of each class of node in each block.
using ClassSizes = std::vector<std::array<double, 2>>;
double label_fit(const ClassSizes& sizes, Index nodes);

class Partition {
 public:
  // There is room to add `spare` blocks to each side.
  Partition(const Problem& problem, const Solution& start, int spare, Executor& executor);

  const Problem& problem() const { return *problem_; }
  const Labels& labels() const { return labels_; }
  const Blocks& blocks() const { return blocks_; }
  const Nuisance& nuisance() const { return nuisance_; }
  const PairSums& pairs() const { return pairs_; }
  double size(int side, int block) const { return sizes_[side][block][0] + sizes_[side][block][1]; }
  std::vector<Index> free_members(int side, int block) const;

  bool has_room(int more) const {
    return blocks_[0] + more <= capacity_[0] && blocks_[1] + more <= capacity_[1];
  }

  double score() const;
  Solution solution() const { return {labels_, blocks_, nuisance_, score()}; }

  // Moves `nodes` to a new block, which is the last of their side.
  void split_off(int side, const std::vector<Index>& nodes);

  // Takes on labels that have as many blocks or more, by moving the nodes that differ.
  void adopt(const Solution& other);

  // The last block takes the number of `second`.
  void merge(int side, int first, int second);

  // The change in the complete log-likelihood if two blocks were one.
  double merge_gain(int side, int first, int second) const;

  // Moves each of `nodes` that can raise the likelihood, and returns the rise. No block is emptied.
  // Those that moved or nearly did are appended to `undecided`.
  double improve(int side, const std::vector<Index>& nodes,
                 std::vector<Index>* undecided = nullptr);

  // Improves all nodes and the shared parameters, until they settle.
  void climb();

  // Draws each free label in turn from its conditional distribution, raised to 1 / temperature.
  // `prior` is the parameter of the Dirichlet prior on the proportions.
  void sample(Stream& stream, double temperature, double prior);

 private:
  bool improve_all(double settled);
  void prepare_scores();
  bool can_move(int side, Index node) const;
  void read(int side, Index node);
  void rough_gains(int side, Index node);
  double pair_gain(int side, int from, int to) const;
  void move(int side, Index node, int to);
  double fit(const PairStatistics& sums) const { return problem_->model.fit(sums, nuisance_); }

  const Problem* problem_;
  Executor* executor_;
  const RowLoops* row_loops_;
  Labels labels_;
  Blocks blocks_;
  Blocks capacity_;
  Nuisance nuisance_;
  Tallies tallies_;
  PairSums pairs_;
  // Each pair's fit(), or NaN if a move has changed it since it was last asked for.
  mutable std::vector<double> fits_;
  double cached_fit(int end, int own, int far) const;
  std::array<ClassSizes, 2> sizes_;

  Scorer scorer_;
  std::array<NodeValues, 2> log_sizes_;  // by side and class
  NodeValues slack_;    // how far a block's rough gain may fall short of the true one
  Neighbourhood node_;  // the node that was last read
  std::vector<double> gains_;
};

}  // namespace exchnet::sbm
