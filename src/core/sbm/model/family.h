// The log-likelihood of a block pair, as a function of a few sums over its dyads.
#pragma once

#include <array>
#include <vector>

namespace exchnet::sbm {

// Bernoulli values are binomial with one trial.
enum class Family { binomial, poisson, negative_binomial, gaussian, exponential, hurdle };

enum class Design { ignorable, double_standard, block_dyad, block_node, degree };

// What is summed: values, exposure (or trials), values above 0, observed dyads, and all dyads.
enum Role : int { kValue, kExposure, kPositive, kSeen, kAll, kRoles };
using PairStatistics = std::array<double, kRoles>;

// The parameters that all block pairs share.
struct Nuisance {
  double dispersion = 1;   // negative binomial size, Gaussian variance or gamma shape
  double zero_rate = 0.5;  // double-standard sampling: the chance of observing a 0
  double one_rate = 0.5;   // and a 1
};

// What the log-likelihood needs of the observed values, whatever the labels.
struct ValueSummary {
  double dyads = 0;
  double links = 0;
  double squares = 0;
  double logs = 0;                               // over the links
  double base = 0;                               // the terms that hold no parameter
  double least_link = 1;                         // in size
  std::vector<std::array<double, 2>> histogram;  // value and count; negative binomial only
};

double x_log_x(double x);

// The highest log-likelihood of `hits` successes in `trials`.
double binomial_fit(double hits, double trials);

// Maximises ones log(p) + zeros log(1 - p) + unseen log(if_zero (1 - p) + if_one p).
double censored_probability(double ones, double zeros, double unseen, double if_zero,
                            double if_one);

struct PairModel {
  Family family = Family::binomial;
  Design design = Design::ignorable;
  bool values = true;    // false when a DyadModel holds the values' likelihood instead
  bool working = false;  // an approximation: the dispersion is given, and constants are left out
  PairStatistics average{};  // of an observed dyad: it stands in for a block pair that has none
  ValueSummary summary;

  std::vector<Role> roles() const;
  bool has_dispersion() const;
  bool has_nuisance() const;

  // The log-likelihood at the pair's best parameters, less constant().
  double fit(const PairStatistics& sums, const Nuisance& nuisance) const;
  double constant(const Nuisance& nuisance) const;

  // The log-likelihood is linear in the sums: these are its slopes at the pair's best parameters.
  // `prior` is a count of imagined links, which keeps them finite.
  PairStatistics slopes(const PairStatistics& sums, const Nuisance& nuisance, double prior) const;

  // The mean for a unit of exposure; for a hurdle, that of the values above 0.
  double mean(const PairStatistics& sums, const Nuisance& nuisance) const;
  double presence(const PairStatistics& sums) const;
  double variance(double mean, const Nuisance& nuisance) const;

  // The best shared parameters for all ordered `pairs`, each of which counts `weight`.
  Nuisance fit_nuisance(const std::vector<PairStatistics>& pairs, double weight,
                        const Nuisance& start) const;

 private:
  double value_fit(const PairStatistics& sums, const Nuisance& nuisance) const;
  const PairStatistics& or_average(const PairStatistics& sums) const;
};

// The range of a negative binomial size or a gamma shape.
constexpr double kLeastShape = 1e-4;
constexpr double kMostShape = 1e6;

}  // namespace exchnet::sbm
