// How the number of kinds seen grows with effort, after Chao and others (2014), "Rarefaction and
// extrapolation with Hill numbers". A kind is a link, a row or a column.
#pragma once

#include <map>
#include <vector>

#include "core/index/survey.h"

namespace exchnet::index {

// Effort is counted in draws: sampling units, or the visits of a bare matrix.
class Accumulation {
 public:
  // `frequencies` are the draws in which each kind was seen; zeros are passed over.
  Accumulation(const std::vector<double>& frequencies, double draws);

  double draws() const { return draws_; }
  double seen() const { return seen_; }

  // The kinds expected in that many draws, which may be fractional or infinite.
  double kinds_at(double draws) const;

  // The chance that the next record is of a kind that those draws have seen.
  double coverage_at(double draws) const;

  // The inverse of coverage_at(), but at least 1. Infinite if the coverage never gets there.
  double draws_for(double coverage) const;

 private:
  double missed(double frequency, double pool, double draws) const;

  std::map<double, double> kinds_;  // by frequency
  double draws_;
  double seen_ = 0;
  double records_ = 0;
  double singles_ = 0;
  double unseen_ = 0;  // Chao's lower bound
  double decay_ = 0;   // the share of the unseen kinds that one more draw leaves unseen
};

// The draws in which each link, and each row and column, was seen.
struct Frequencies {
  std::vector<double> links;
  std::array<std::vector<double>, 2> nodes;
  double draws = 0;

  explicit Frequencies(const Subsample& subsample);
};

// For each multiple of the effort in `at`: the coverage, and the links, rows and columns expected.
// At an infinite one the coverage is the subsample's own. Then, for each of `coverages`, the
// multiple that reaches it.
Statistic completeness(const std::vector<double>& at, const std::vector<double>& coverages);

}  // namespace exchnet::index
