// Variational EM, for every family, shape and design.
#pragma once

#include "core/sbm/model/dyads.h"
#include "core/sbm/search/partition.h"

namespace exchnet::sbm {

struct EmOptions {
  double tolerance = 1e-8;  // on the rise of the bound, relative to its size
  int max_iterations = 500;
};

// A model to be fitted. `dyads` is null unless it has dyad terms.
struct Model {
  const Problem& problem;
  const Dyads* dyads = nullptr;
};

// Memberships with the parameters that are best for them.
class Em {
 public:
  // `warm` is a guess at the effects and the shared parameters.
  Em(const Model& model, const Labels& labels, const Blocks& blocks, const Parameters& warm,
     Executor& executor);
  Em(const Em&) = delete;
  Em& operator=(const Em&) = delete;

  // Appends the bound after each iteration to `trace`. False if the iterations ran out.
  bool converge(const EmOptions& options, std::vector<double>& trace);

  // With hard labels, this is their complete log-likelihood.
  double bound() const { return bound_; }
  const Memberships& memberships() const { return memberships_; }
  const PairSums& pairs() const { return pairs_; }
  Parameters parameters() const;
  Problem linearised() const { return dyad_model_->linearised(); }

 private:
  bool update_memberships();
  void maximise(bool fully);

  const Problem& problem_;
  Executor& executor_;
  Memberships memberships_;
  Tallies tallies_;
  PairSums pairs_;
  std::unique_ptr<DyadModel> dyad_model_;
  Nuisance nuisance_;
  std::array<ClassSizes, 2> sizes_;
  NodeValues entropies_;  // of each node
  double bound_ = 0;
};

// The parameters of a model without dyad terms.
Parameters parameters_from_sums(const Problem& problem, const std::vector<PairStatistics>& pairs,
                                const Nuisance& nuisance);

}  // namespace exchnet::sbm
