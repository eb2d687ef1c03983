// Webs with the same degrees as a given one, where a link is at least one event of product form.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/executor.h"
#include "core/base/random.h"
#include "core/null/product_fit.h"

namespace exchnet::null {

// A link is a count above 0, whose mean is the product of its nodes' weights and any effort by
// dyad, and whose variance is mean + overdispersion x mean^2.
struct EventModel {
  const Network& network;
  const Weights& weights;
  double overdispersion = 0;

  double log_odds(Index row, Index column) const;
};

// Runs a Markov chain from `start`, which keeps every degree and every unobserved dyad. It is
// reversible, and its stationary law is the model's given the degrees. The links have the value 1.
SparseMatrix rewire(const EventModel& model, SparseMatrix start, Stream& stream,
                    Executor& executor);

// `count` chains from the links of the model's network.
std::vector<SparseMatrix> rewire(const EventModel& model, int count, std::uint64_t key,
                                 Executor& executor);

}  // namespace exchnet::null
