// What the intervals need from the core: draws of the labels, and a sample of the dyads.
#pragma once

#include "core/sbm/em/em.h"
#include "core/sbm/search/partition.h"

namespace exchnet::sbm {

// The estimates that one draw of the labels would give if it were known to be right.
struct LabelDraw {
  std::vector<Parameters> parameters;              // of each tie
  std::vector<std::vector<PairStatistics>> pairs;  // of each tie
  Labels labels;
};

// Gibbs sampling from `start`. Each draw's blocks are renumbered to match those of the start.
// A larger network gets fewer draws.
std::vector<LabelDraw> draw_labels(const Problem& problem, const Solution& start, std::uint64_t key,
                                   Executor& executor);

// An undirected dyad comes once; a directed one has the value of its reverse, or NaN.
struct DyadSample {
  std::vector<Index> row, column;
  std::vector<double> value, reverse, weight;
};

// All observed dyads if there are at most `limit`. Otherwise about that many links and as many
// zeros, at random in the `given` order, weighted to stand for the rest.
DyadSample sample_dyads(const Network& network, const NodeOrder& given, double limit,
                        std::uint64_t key, Executor& executor);

}  // namespace exchnet::sbm
