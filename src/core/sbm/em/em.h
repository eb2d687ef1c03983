// Variational EM, for every family, shape, design and number of networks.
#pragma once

#include "core/sbm/model/block_sizes.h"
#include "core/sbm/model/levels.h"

namespace exchnet::sbm {

struct EmOptions {
  double tolerance = 1e-8;  // on the rise of the bound, relative to its size
  int max_iterations = 500;
};

// Memberships with the parameters that are best for them.
class Em {
 public:
  // `warm` is a guess at each tie's effects, densities and shared parameters.
  Em(const Problem& problem, const Labels& labels, const Sizes& blocks,
     const std::vector<Parameters>& warm, Executor& executor);
  Em(const Em&) = delete;
  Em& operator=(const Em&) = delete;

  // Appends the bound after each iteration to `trace`. False if the iterations ran out.
  bool converge(const EmOptions& options, std::vector<double>& trace);

  // With hard labels, this is their complete log-likelihood.
  double bound() const { return bound_; }

  // Each relation's part of it. A node's own terms are divided equally among its relations.
  std::vector<double> bound_shares() const;

  Labels likeliest() const;
  const Memberships& memberships(int relation) const { return networks_[relation].memberships; }
  const PairSums& own_pairs(int relation) const { return networks_[relation].pairs; }
  const PairSums& pairs(int tie) const { return ties_[tie].pairs; }
  std::vector<Parameters> parameters() const;

  // A problem in closed form that has the same slope as this one at the current parameters. The
  // search runs on it.
  Problem linearised() const;

 private:
  struct NetworkState {
    Memberships memberships;
    Tallies tallies;
    PairSums pairs;
    std::unique_ptr<LevelLikelihood> likelihood;  // null in closed form
  };
  struct TieState {
    PairSums pairs;
    Nuisance nuisance;
    Scorer scorer;
    std::unique_ptr<LevelModel> levels;  // null in closed form
  };

  void start_levels(int tie, const Parameters& warm);
  const double* row_of(int set, Index node) const;
  void score_node(const Seats& seats, const double* priors, double* scores);
  bool update_set(int set);
  bool update_memberships();
  void sum_pairs();
  void maximise(bool fully);

  const Problem& problem_;
  Executor& executor_;
  const RowLoops& row_loops_;
  Sizes blocks_;
  std::vector<NetworkState> networks_;
  std::vector<TieState> ties_;
  std::vector<BlockSizes> sizes_;               // of each set
  std::vector<std::vector<double>> entropies_;  // of each set's nodes
  Neighbourhood neighbourhood_;
  double bound_ = 0;
};

// Where the parameters of each tie start.
std::vector<Parameters> first_parameters(const Problem& problem);

// The parameters of a tie in closed form.
Parameters parameters_from_sums(const Tie& tie, const std::vector<PairStatistics>& pairs,
                                const Nuisance& nuisance);

}  // namespace exchnet::sbm
