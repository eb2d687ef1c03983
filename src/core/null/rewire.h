// Webs with the same degrees as a given one, under the Bernoulli expected-degree model.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/network/network.h"

namespace exchnet::null {

// Runs `count` Markov chains from the links of a bipartite network. Each keeps every degree and
// every unobserved dyad. It is reversible, and its stationary law is that of independent links
// given the degrees, a link having the probability: its row's rate x its column's / the web's.
// Each chain draws those rates given the degrees, since they are not known.
std::vector<SparseMatrix> rewire(const Network& network, int count, std::uint64_t key,
                                 Executor& executor);

}  // namespace exchnet::null
