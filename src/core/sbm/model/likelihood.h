// One network's expected log-likelihood as a function of the levels, where the best levels have no
// closed form: with a term for each dyad, or a density of its own.
#pragma once

#include <algorithm>

#include "core/sbm/em/memberships.h"

namespace exchnet::sbm {

// Of networks that share their means. A block pair's level is on the scale of the family's link
// function, less Relation::shift.
struct Parameters {
  std::vector<double> levels;     // of the ordered pairs, by columns
  std::vector<double> effects;    // of the covariates
  std::vector<double> densities;  // what each network adds to the levels; empty if none does
  Nuisance nuisance;
};

// Keeps products of exponentials finite.
inline double bounded_exp(double x) {
  constexpr double kMostExponent = 300;
  return std::exp(std::clamp(x, -kMostExponent, kMostExponent));
}

struct Derivatives;

class LevelLikelihood {
 public:
  // The caller keeps `memberships` and `pairs` current.
  LevelLikelihood(const Relation& relation, const Memberships& memberships, const PairSums& pairs,
                  Executor& executor);
  virtual ~LevelLikelihood() = default;

  virtual void set_parameters(const Parameters& parameters, double density) = 0;

  // Adds to two sums for each pair, the log of whose ratio is where its level starts.
  virtual void add_start(std::vector<double>& tops, std::vector<double>& bottoms) const = 0;

  // The value, less PairModel::constant(). Adds to `derivatives`, unless it is null.
  virtual double evaluate(Derivatives* derivatives) const = 0;

  // Adds a node's expected log-likelihood in each block to `scores`, which is padded.
  virtual void add_scores(int side, Index node, const Neighbourhood& sums,
                          double* scores) const = 0;

  // Turns a copy of the relation into one whose sums give the slope that this has here, with
  // neither dyad terms nor a density.
  virtual void linearise(Relation& working) const = 0;

 protected:
  void set_levels(const Parameters& parameters, double density);

  // Adds a table like levels_[0] to one with a value for each pair. An undirected pair's two orders
  // are added into one.
  void gather_pairs(const double* padded_table, double* table) const;

  const Relation& relation_;
  const Memberships& memberships_;
  const PairSums& pairs_;
  Executor& executor_;
  int role_count_;
  double density_ = 0;
  double dispersion_ = 1;
  NodeValues levels_;  // with the density; for each end, a padded row for each far block
  NodeValues rates_;   // their exponentials
};

// Without dyad terms, a block pair's log-likelihood at any level is linear in two of its sums.
class SumLevels final : public LevelLikelihood {
 public:
  using LevelLikelihood::LevelLikelihood;

  void set_parameters(const Parameters& parameters, double density) override;
  void add_start(std::vector<double>& tops, std::vector<double>& bottoms) const override;
  double evaluate(Derivatives* derivatives) const override;
  void add_scores(int side, Index node, const Neighbourhood& sums, double* scores) const override;
  void linearise(Relation& working) const override;

 private:
  // Calls visit(place, value, count) for each pair that has a count. `place` is in levels_[0].
  template <typename Visit>
  void for_each_pair(const Visit& visit) const;

  // What a unit of one sum adds, in tables like levels_[0].
  struct Unit {
    std::vector<double> value, slope, curvature;
  };

  Role count_ = relation_.model.ratios().front().bottom;
  Unit of_value_;
  Unit of_count_;
};

}  // namespace exchnet::sbm
