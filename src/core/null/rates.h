// The residuals of a web from equal rates in all its rows, which then can be shuffled.
#pragma once

#include "core/null/permute.h"

namespace exchnet::null {

// Pearson's, with a like variance down each column. Time and memory follow the links of a sparse
// web that has no missing dyad and no effort by dyad, and otherwise the observed dyads.
ColumnValues rate_residuals(const Network& network, bool binary, bool whole, Executor& executor);

}  // namespace exchnet::null
