// A statistic at a standard effort: its mean over subsamples of that size.
#pragma once

#include <cstdint>
#include <limits>

#include "core/base/executor.h"
#include "core/index/resample.h"

namespace exchnet::index {

struct Standard {
  // A coverage is reached by sampling units if there are any, and otherwise by visits.
  enum class Measure : std::uint8_t { units, visits, coverage };
  Measure measure = Measure::units;
  double target = std::numeric_limits<double>::infinity();

  // The units or visits to keep. For a coverage it is fractional, and may be more than there are.
  double size_for(const Subsample& subsample) const;
};

struct Draws {
  Index count = 1;
  std::uint64_t key = 0;
  bool is_statistic_random = false;  // so that the same subsample is worth taking again
};

// The statistic of random subsamples, or of all sets of units if those are fewer. Data that are too
// few are taken whole. Under one key the units or visits always come in the same orders, so that
// two calls differ by their data and hardly by chance.
Replicates subsamples(const Subsample& from, const Statistic& statistic, const Standard& standard,
                      const Draws& draws, Executor& executor);

// The mean of those values. A term is NaN if most of them are.
Statistic rarefied(const Statistic& statistic, const Standard& standard, const Draws& draws,
                   Executor& executor);

}  // namespace exchnet::index
