// Models with a term of their own for each dyad: covariates, or effort that the sums cannot hold.
//
// Their likelihood is no function of a few sums, so each step visits every observed dyad.
#pragma once

#include "core/sbm/em/memberships.h"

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

// Takes from additive values their best common level, which becomes problem.shift.
void centre_values(Dyads& dyads, Problem& problem);

// Keeps products of exponentials finite.
inline double bounded_exp(double x) {
  constexpr double kMostExponent = 300;
  return std::exp(std::clamp(x, -kMostExponent, kMostExponent));
}

// One Newton step in the log of the dispersion, from differences. `evaluate` gives the value at
// `dispersion`, which is `current` at first. Returns the new value.
double step_dispersion(const Problem& problem, double& dispersion, double current,
                       const std::function<double()>& evaluate);

// A block pair's level is on the scale of the family's link function, less problem.shift.
struct Parameters {
  std::vector<double> levels;  // of the ordered pairs, by columns
  std::vector<double> effects;
  Nuisance nuisance;
};

class DyadModel {
 public:
  // `start` gives the effects, if it has any, and the dispersion. The caller keeps `pairs` current.
  DyadModel(const Problem& problem, const Dyads& dyads, const Memberships& memberships,
            const PairSums& pairs, const Parameters& start, Executor& executor);

  const Parameters& parameters() const { return parameters_; }

  // Adds a node's expected log-likelihood in each block to `scores`, which is padded.
  void add_scores(int side, Index node, double* scores) const;

  // The same for the dyads that are left to the sums. The node has `roles` lines for each view.
  void add_zero_scores(int side, const Neighbourhood& node, int roles, double* scores) const;

  // Improves the parameters, by one step or until they settle. Returns the expected log-likelihood.
  double maximise(bool fully);

  // A problem without dyad terms that has the same slope as this one at the current parameters.
  // The search runs on it.
  Problem linearised() const;

 private:
  struct Derivatives;

  void set_parameters(Parameters parameters);
  template <typename Visit>
  void for_each_pack(const Visit& visit) const;
  template <typename Visit>
  void for_each_exposure(const Visit& visit) const;
  template <typename Table>
  void gather_pairs(const double* padded_table, Table&& table) const;
  template <typename Family>
  void start_levels();
  template <typename Family>
  void add_scores_in(int side, Index node, double* scores) const;
  template <typename Family>
  double evaluate_in(Derivatives* derivatives) const;
  double evaluate(Derivatives* derivatives) const;
  double step_levels(double* gain);
  Offset pair(int q, int l) const { return Offset{l} * memberships_.blocks()[0] + q; }

  const Problem& problem_;
  const Dyads& dyads_;
  const Memberships& memberships_;
  const PairSums& pairs_;
  Executor& executor_;
  Parameters parameters_;
  int single_steps_ = 0;
  std::vector<double> offsets_;  // of each dyad, on the link scale
  std::vector<double> scales_;   // their exponentials
  NodeValues levels_;            // for each end: a padded row for each far block
  NodeValues rates_;             // their exponentials
};

}  // namespace exchnet::sbm
