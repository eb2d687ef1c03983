// From a list of pairs to a network's values and mask.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "core/base/executor.h"
#include "core/network/inspect.h"
#include "core/network/mask.h"

namespace exchnet {

// Node numbers start at 1. A pair with a number below 1 is skipped. With no weights, each counts 1.
struct Pairs {
  Offset count = 0;
  const Index* row = nullptr;
  const Index* column = nullptr;
  const double* weight = nullptr;     // NaN: not observed
  const int* whole_weight = nullptr;  // in place of `weight`; the lowest int: not observed
};

// How the two directions of a one-mode dyad become one value.
enum class Fold {
  none,
  mirror,  // the directions agree, or no dyad is listed in both
  either,  // the larger in size, or the only one observed
  both,    // the smaller in size
  sum
};

// Gives room for the `index` and `value` of that many links. The caller's own memory spares a copy.
using LinkAllocator = std::function<std::pair<Index*, double*>(Index links)>;

struct Assembly {
  std::vector<Index> start;  // of each column's links
  OwnedMask mask;
  Offset partly_observed = 0;     // pairs listed both with a weight and as not observed
  std::optional<Cell> asymmetry;  // set when Fold::mirror does not apply
};

// Repeated pairs add up. `shape` gives the size and says whether to drop the diagonal.
Assembly assemble(const Pairs& pairs, const Mask& shape, bool unlisted_observed, Fold fold,
                  const LinkAllocator& allocate, Executor& executor);

}  // namespace exchnet
