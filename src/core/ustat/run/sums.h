// Sums over distinct nodes, accurate however much their terms cancel.
#pragma once

#include <cmath>
#include <vector>

#include "core/ustat/run/contract.h"
#include "core/ustat/run/number.h"

namespace exchnet::ustat {

constexpr double kTolerance = 1e-10;

struct Measured {
  DoubleDouble value;
  double error = 0;  // an estimate, on the large side

  double size() const { return std::abs(static_cast<double>(value)); }
  bool is_accurate() const { return error <= kTolerance * size() && std::isfinite(size()); }
};

// One sum: its total, then for each row and each column the total without it, or rooted at it.
using Sum = std::vector<Measured>;

// Holds the sums of a plan. It starts in doubles, and climbs to wider types while the sum of the
// terms' sizes says that too many digits have cancelled.
class DistinctSums {
 public:
  DistinctSums(const Plan& plan, const Source& source, bool by_node, Executor& executor);

  // Moves on from doubles, for a caller whose own signed sums cancel. False if nothing would
  // change.
  bool refine();

  const std::vector<Sum>& sums() const { return sums_; }
  bool is_exact() const;

 private:
  template <typename Number>
  void compute();
  template <typename Number>
  void assemble(const StepValues<Number>& values);
  bool settle();
  double least_term(std::size_t place);

  const Plan& plan_;
  Source source_;
  bool by_node_;
  Executor& executor_;
  StepValues<double> exact_steps_;
  std::vector<Sum> sums_;
  std::vector<double> smallest_;  // of each base layer, once it has been needed
  bool refined_ = false;
};

}  // namespace exchnet::ustat
