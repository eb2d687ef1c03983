// From a list of pairs to a network's values and mask.
#pragma once

#include <optional>

#include "core/base/executor.h"
#include "core/base/inspect.h"
#include "core/base/mask.h"

namespace exchnet {

// Node numbers start at 1. A pair with a number below 1 is skipped.
struct Pairs {
  Offset count = 0;
  const Index* row = nullptr;
  const Index* column = nullptr;
  const double* weight = nullptr;  // null: each counts 1. NaN: not observed.
};

// How the two directions of a one-mode dyad become one value.
enum class Fold {
  none,
  mirror,  // the directions agree, or no dyad is listed in both
  either,  // the larger in size, or the only one observed
  both,    // the smaller in size
  sum
};

struct Assembly {
  SparseMatrix values;
  OwnedMask mask;
  Offset partly_observed = 0;     // pairs listed both with a weight and as not observed
  std::optional<Cell> asymmetry;  // set when Fold::mirror does not apply
};

// Repeated pairs add up. `shape` gives the size and says whether to drop the diagonal.
Assembly assemble(const Pairs& pairs, const Mask& shape, bool unlisted_observed, Fold fold,
                  Executor& executor);

}  // namespace exchnet
