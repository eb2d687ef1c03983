// Models with a term of their own for each dyad: covariates, or effort that the sums cannot hold.
//
// Their likelihood is no function of a few sums, so each step visits every observed dyad.
#pragma once

#include "core/sbm/model/likelihood.h"

namespace exchnet::sbm {

// The observed dyads; an undirected one comes once. The pointers are the caller's.
struct Dyads {
  Index count = 0;
  std::array<std::vector<Index>, 2> node;  // at each end
  std::vector<double> value;
  const double* trials = nullptr;
  const double* effort = nullptr;
  const double* covariates = nullptr;  // by columns, centred
  int covariate_count = 0;
  std::vector<double> held;  // the effect of each covariate, or NaN if it is to be estimated

  // A zero's log-likelihood is minus its rate, so the zeros can be left to the sums of the exposure
  // layer. Those hold every observed dyad as if it were a zero, which a link's term then undoes.
  bool only_links = false;

  // For each node of an end, its partners; an entry's value is the number of the dyad.
  std::array<SparseMatrix, 2> incident;

  family::Dyad operator[](Index dyad) const { return {value[dyad], trials[dyad], effort[dyad]}; }
  void index(const Shape& shape);
};

// Takes from a link's terms those of a zero at its `rate`.
EXCHNET_ALWAYS_INLINE void undo_zero(const Pack& rate, family::Terms& terms) {
  terms = {terms.value + rate, terms.slope + rate, terms.curvature - rate};
}

// Takes from additive values a common level, which becomes relation.shift: by default their best.
void centre_values(Dyads& dyads, std::optional<double> shift, Relation& relation);

class DyadLevels final : public LevelLikelihood {
 public:
  using LevelLikelihood::LevelLikelihood;

  void set_parameters(const Parameters& parameters, double density) override;
  void add_start(std::vector<double>& tops, std::vector<double>& bottoms) const override;
  double evaluate(Derivatives* derivatives) const override;
  void add_scores(int side, Index node, const Neighbourhood& sums, double* scores) const override;
  void linearise(Relation& working) const override;

 private:
  template <typename Visit>
  void for_each_pack(const Visit& visit) const;
  template <typename Visit>
  void for_each_exposure(const Visit& visit) const;
  template <typename Family>
  void add_start_in(std::vector<double>& top, std::vector<double>& bottom) const;
  template <typename Family>
  void add_scores_in(int side, Index node, double* scores) const;
  template <typename Family>
  double evaluate_in(Derivatives* derivatives) const;

  const Dyads& dyads_ = *relation_.dyads;
  std::vector<double> effects_;
  std::vector<double> offsets_;  // of each dyad, on the link scale
  std::vector<double> scales_;   // their exponentials
};

}  // namespace exchnet::sbm
