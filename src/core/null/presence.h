// Presence as at least one event: a dyad is a link with the chance 1 - exp(-mean).
#pragma once

#include <vector>

#include "core/null/product_fit.h"

namespace exchnet::null {

// The weights that are most likely given which dyads are links. Those of the rows may be given. A
// round of the fit takes time in proportion to the table's entries.
Weights fit_presence(const DyadTable& table, const std::vector<double>& given_rows = {});

// Gives each link the number of events that it is expected to hold. Less its mean, that is the
// dyad's score, which has the expectation 0.
void impute_events(DyadTable& table, const Weights& weights);

}  // namespace exchnet::null
